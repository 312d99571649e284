"""Reads the words after /new: the match's length, and a slow clock."""

import re
from dataclasses import dataclass

from ...screens import Toast, Words
from ...screens.common import obstacles
from ...screens.common.keywords import Keyword
from ...table import MAX_ROUNDS, MAX_TARGET, Length
from ...table.kinds import Room
from ..typed_words import adds_nothing, pattern

_LENGTH = re.compile(
    rf"(?P<to>{pattern(Keyword.UP_TO)} )?(?P<number>[-+]?[0-9]+)(?![.,][0-9])"
    rf" ?(?:(?P<rounds>{pattern(Keyword.ROUNDS)})|(?P<points>{pattern(Keyword.POINTS)}))?(?:[.!]*$| ?, ?| )",
    re.IGNORECASE,
)
_SLOW = re.compile(rf",? ?\b{pattern(Keyword.SLOW)},?")
_SPARE = re.compile(rf"\b{pattern(Keyword.MATCH, Keyword.COURTESY)}")


@dataclass(frozen=True)
class NewArguments:
    """Whatever is not given here comes from the group's settings."""

    length: Length | None = None
    room: Room | None = None

    def __str__(self) -> str:
        """The text that a button carries."""
        length = self.length or Length()
        return f"{self.room or ''} {f'to {length.target}' if length.target else length.rounds or ''}"


def read_button(text: str) -> NewArguments | None:
    room, _, rest = text.partition(" ")
    length, rest = read_length(rest)
    return None if rest or room not in ("", *Room) else NewArguments(length, Room(room) if room else None)


def read_new(text: str, t: Words) -> NewArguments | Toast:
    others, slow = _SLOW.subn(" ", _SPARE.sub("", text.lower()))
    length, rest = read_length(" ".join(others.split()))
    return NewArguments(length, Room.SLOW if slow else None) if adds_nothing(rest) else obstacles.bad_length(t)


def read_length(text: str) -> tuple[Length | None, str]:
    """The match length at the start of the text, if there is one and it is in range, and the remaining text."""
    match = _LENGTH.match(text)
    if match is None or len(match["number"]) > 4:
        return None, text
    number, rest = int(match["number"]), text[match.end() :]
    if match["points"] or (match["to"] and not match["rounds"]):
        return (Length(target=number), rest) if 1 <= number <= MAX_TARGET else (None, text)
    return (Length(rounds=number), rest) if 1 <= number <= MAX_ROUNDS else (None, text)
