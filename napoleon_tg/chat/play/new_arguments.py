"""Reads the words after /new and /tally: the match's length, a slow clock, and the names of guests."""

import re
from dataclasses import dataclass

from ...screens import Toast, Words
from ...screens.common import obstacles
from ...screens.common.names import as_seen
from ...table import MAX_ROUNDS, MAX_TARGET, Length
from ...table.kinds import Room
from ...table.real_cards import MOST_GUESTS

LONGEST_GUEST = 32

_LENGTH = re.compile(
    r"(?P<to>(?:first )?to |(?:fino )?a )?(?P<number>[-+]?[0-9]+)"
    r" ?(?:rounds?|(?P<points>points?|punt[io]))?(?:$| ?, ?| )",
    re.IGNORECASE,
)
_SLOW = ("slow", "lenta")


@dataclass(frozen=True)
class NewArguments:
    """Whatever is not given here comes from the group's settings."""

    length: Length | None = None
    room: Room | None = None
    guests: tuple[str, ...] = ()

    def __str__(self) -> str:
        """The text that a button carries. It leaves out the guests, for whom a button has no room."""
        length = self.length or Length()
        return f"{self.room or ''} {f'to {length.target}' if length.target else length.rounds or ''}"


def read_button(text: str) -> NewArguments | None:
    room, _, rest = text.partition(" ")
    length, rest = _length(rest)
    return None if rest or room not in ("", *Room) else NewArguments(length, Room(room) if room else None)


def read_new(text: str, t: Words) -> NewArguments | Toast:
    words = text.lower().split()
    others = [word for word in words if word not in _SLOW]
    length, rest = _length(" ".join(others))
    return obstacles.bad_length(t) if rest else NewArguments(length, Room.SLOW if others != words else None)


def read_tally(text: str, t: Words) -> NewArguments | Toast:
    length, rest = _length(text := " ".join(text.split()))
    if length is None and _LENGTH.match(text):
        return obstacles.bad_tally(t)
    guests = tuple(name.strip() for name in rest.split(",")) if rest else ()
    seen = list(map(as_seen, guests))
    if not all(seen):
        return obstacles.nameless_guest(t)
    if len(guests) > MOST_GUESTS:
        return obstacles.too_many_guests(t)
    if any(len(name) > LONGEST_GUEST for name in guests):
        return obstacles.long_guest(LONGEST_GUEST, t)
    return obstacles.doubled_guest(t) if len(set(seen)) < len(seen) else NewArguments(length, Room.REAL_CARDS, guests)


def _length(text: str) -> tuple[Length | None, str]:
    """The match length at the start of the text, if there is one and it is in range, and the remaining text."""
    match = _LENGTH.match(text)
    if match is None or len(match["number"]) > 4:
        return None, text
    number, rest = int(match["number"]), text[match.end() :]
    if match["to"] or match["points"]:
        return (Length(target=number), rest) if 1 <= number <= MAX_TARGET else (None, text)
    return (Length(rounds=number), rest) if 1 <= number <= MAX_ROUNDS else (None, text)
