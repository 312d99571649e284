"""Reads the words after /tally: the length of the match, and the names of its players."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...screens import Toast, Words
from ...screens.common import obstacles
from ...screens.common.keywords import Keyword
from ...screens.common.names import as_seen
from ...table import MAX_PLAYERS, Length
from ...table.real.real_cards import MOST_GUESTS
from ..typed_words import UnreadWords, bare_list, meanings, pattern
from .new_arguments import read_length

LONGEST_GUEST = 32
MOST_WORDS = 25
"""This is enough for five long names and a length. It is limited because each word may be looked up in the roster."""

_SEPARATOR = re.compile(r"\s*(?:[;\n\t]|,(?<![0-9],(?=[0-9])))\s*")
_AND = re.compile(rf"(?:^| )(?:{pattern(Keyword.AND)}|[&+/-]) ", re.IGNORECASE)
_WITH = re.compile(rf"^(?:(?:{pattern(Keyword.WITH)}:? )|{pattern(Keyword.PLAYERS)}:)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?")
_NUMBERED = re.compile(r" [0-9]+$")
_ABOUT_THE_MATCH = {
    *(Keyword.MATCH, Keyword.TABLE, Keyword.UP_TO, Keyword.ROUNDS, Keyword.POINTS, Keyword.TOTAL, Keyword.NOW),
    *(Keyword.PLAYERS, Keyword.AND, Keyword.WITH, Keyword.ME),
}

_ORDERS = {Keyword.ORDER, Keyword.ADD, Keyword.ERASE, Keyword.RENAME, Keyword.RETIRE}

IsMember = Callable[[str], bool]


@dataclass(frozen=True)
class TallyWords:
    length: Length | None = None
    names: tuple[str, ...] = ()


def read_tally(text: str, is_member: IsMember, t: Words) -> TallyWords | Toast:
    """A member's name is taken as it is. Words that read as anything but a name never become a guest."""
    text = bare_list(text)
    pieces = [" ".join(piece.split()) for piece in _SEPARATOR.split(text)] if text else []
    if sum(len(piece.split()) or 1 for piece in pieces) > MOST_WORDS:
        return obstacles.too_many_names(t)
    lengths: list[Length] = []
    names: list[str] = []
    for piece in pieces:
        length, rest = (None, piece) if is_member(piece) else _without_length(piece)
        lengths += [length] if length else []
        names += _names(rest, is_member) if rest or not piece else []
    if len(names) == 1:
        names = _members_in(names[0].split(), is_member) or names
    guests = [name for name in names if not is_member(name)]
    if len(lengths) > 1 or any(_NUMBER.fullmatch(_first_word(name)) for name in guests):
        return obstacles.bad_tally(t)
    # "Gino 6" may be six rounds. It is a name only if the length is given too, or if it tells two Ginos apart.
    stems = [_NUMBERED.sub("", name) for name in names]
    unclear = (not lengths and name not in stems and stems.count(_NUMBERED.sub("", name)) == 1 for name in guests)
    run_together = (sum(map(is_member, name.split())) > 1 for name in guests)
    if any(unclear) or any(run_together) or not all(map(_could_be_a_name, guests)):
        raise UnreadWords
    return _refusal(names, guests, t) or TallyWords(lengths[0] if lengths else None, tuple(names))


def _without_length(piece: str) -> tuple[Length | None, str]:
    """Takes out a length that stands before the names, or one after them that is more than a bare number."""
    length, rest = read_length(piece)
    words = piece.split()
    if length or _NUMBER.fullmatch(_first_word(piece)):
        return length, rest
    for start in range(1, len(words) - 1):
        length, rest = read_length(" ".join(words[start:]))
        if length and not rest:
            return length, " ".join(words[:start])
    return None, piece


def _first_word(text: str) -> str:
    """The first word, not counting the "to" of "to 10"."""
    return re.sub(rf"^{pattern(Keyword.UP_TO)} ", "", text, flags=re.IGNORECASE).partition(" ")[0]


def _names(piece: str, is_member: IsMember) -> Iterator[str]:
    if is_member(piece) or not piece:
        yield piece
        return
    for name in filter(None, map(str.strip, _AND.split(_WITH.sub("", piece)))):
        yield from (_members_in(name.split(), is_member) if "@" in name else None) or [name]


def _members_in(words: list[str], is_member: IsMember) -> list[str] | None:
    """The members that these words name one after another, with only spaces between. None if any word is left over."""
    names = []
    while words:
        count = next((count for count in range(len(words), 0, -1) if is_member(" ".join(words[:count]))), 0)
        if not count:
            return None
        names.append(" ".join(words[:count]))
        words = words[count:]
    return names


def _could_be_a_name(name: str) -> bool:
    found = meanings(name)
    if len(name) == 1 or not found:
        return True
    about_the_match = all(isinstance(meaning, int) or meaning in _ABOUT_THE_MATCH for meaning in found)
    asks = name.startswith("/") or found[0] in _ORDERS or Keyword.SLOW in found
    return not (about_the_match or asks or _first_word(name) != name.partition(" ")[0])


def _refusal(names: list[str], guests: list[str], t: Words) -> Toast | None:
    seen = list(map(as_seen, guests))
    if not all(seen):
        return obstacles.nameless_guest(t)
    if len(guests) > MOST_GUESTS:
        return obstacles.too_many_guests(t)
    if len(names) > MAX_PLAYERS:
        return obstacles.too_many_names(t)
    if any(len(name) > LONGEST_GUEST for name in guests):
        return obstacles.long_guest(LONGEST_GUEST, t)
    return obstacles.doubled_guest(t) if len(set(seen)) < len(seen) else None
