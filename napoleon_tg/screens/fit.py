"""Estimates how much of a small phone a message takes, and leaves things out or folds them away until it fits.

The measures are in pixels, on a phone 360 by 640: docs/sandbox.md says where they come from. An estimate errs on the
large side, and tests/e2e/demo/test_fit.py checks the outcome in a browser.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise

from msgspec.structs import replace

from .screen import Button, Keyboard, Row, Screen, plain, screen

PRIVATE_LINE, GROUP_LINE = 280, 228
"""The width of a line of text."""
BLANK, BOX, END_BOX = "<blank>", "<blockquote>", "</blockquote>"
"""Items among the lines for `fitted`: an empty line, and the start and end of lines that are set apart in a box."""

Saving = tuple[str, str]
"""A line as it was first given, and a shorter one that may take its place. An empty one leaves the line out."""

_FOLD = "<blockquote expandable>"
_CHAT_HEIGHT, _BUBBLE_PADDING, _LINE_HEIGHT, _ROW_HEIGHT = 504, 12, 19, 48
_BOX_HEIGHT, _BOX_PADDING, _FOLD_HEIGHT, _TIME_WIDTH = 14, 19, 84, 42
_KEYBOARD_WIDTH, _WIDEST_KEYBOARD, _BUTTON_PADDING, _BUTTON_GAP = 330, 345, 15, 5
_SPACE, _EMOJI = 4, 20
_WIDTHS = {
    letter: pixels
    for pixels, letters in {
        0: "\u200d\u200e\u2060\u2068\u2069\ufe0e\ufe0f",
        _SPACE: " \u00a0ijlI!.:,;'|·ì",
        5.5: 'frt"()-[]›‹',
        8.4: "ceksvxyzè?/*",
        10.4: "ABCDKPRSTUVXYZ#&",
        11.4: "GHNOQ…",
        14.2: "mwMW@%",
    }.items()
    for letter in letters
}


def fitted(
    lines: Iterable[str], keyboard: Keyboard | tuple[Row, ...], savings: Iterable[Saving], *, in_group: bool = False
) -> Screen:
    """Builds a screen of the lines that are not empty, with as many of the savings, in order, as it takes to fit."""
    whole, rows = list(filter(None, lines)), screen(keyboard=keyboard).keyboard
    line_width = GROUP_LINE if in_group else PRIVATE_LINE
    room = _room(len(rows), in_group)
    kept, height = whole, _height(whole, line_width)
    made: dict[str, str] = {}
    for long, short in savings if height > room else ():
        tried = made | {long: short} | ({END_BOX: ""} if long == BOX else {})
        shorter = list(filter(None, (tried.get(line, line) for line in whole)))
        if (less := _height(shorter, line_width)) < height:
            kept, height, made = shorter, less, tried
        if height <= room:
            break
    text = "\n".join(kept).replace(f"{BOX}\n", BOX).replace(f"\n{END_BOX}", END_BOX).replace(BLANK, "")
    return Screen(text.strip("\n"), rows)


def folded(said: Screen, *, in_group: bool) -> Screen:
    """Makes any message fit, and loses no text. Every letter and board goes through this as it is sent.

    First the empty lines go. Then as little as will do is put in a quotation that opens at a tap: the end of the
    longest paragraph, then what follows it, and last what comes before it.
    """
    width, room = GROUP_LINE if in_group else PRIVATE_LINE, _room(len(said.keyboard), in_group)
    text, fold, rest = said.text.partition(_FOLD)
    room -= _FOLD_HEIGHT if fold else 0
    if said.scrolls or BOX in text or _height(text.split("\n"), width) <= room:
        return said
    return replace(said, text=_folded_text(text.rstrip("\n"), width, room) + (fold and f"\n{fold}{rest}"))


def _folded_text(text: str, width: int, room: int) -> str:
    paragraphs = [_whole_lines(paragraph) for paragraph in _whole_lines(text, "\n\n")]
    lines = list(chain(*paragraphs))
    heights = [_LINE_HEIGHT * sum(_wrapped(part, width)[0] for part in line.split("\n")) for line in lines]
    if _height("\n".join(lines).split("\n"), width) <= room:
        return "\n".join(lines)
    bounds = pairwise(accumulate(map(len, paragraphs), initial=0))
    first, last = max(bounds, key=lambda bound: sum(heights[slice(*bound)]))
    folds = [
        *((start, last) for start in reversed(range(max(1, first), last))),
        *((max(1, first), end) for end in range(last, len(lines) + 1)),
        *((start, len(lines)) for start in reversed(range(1, first))),
    ]
    excess = sum(heights) + _FOLD_HEIGHT + _LINE_HEIGHT - room
    start, end = next((fold for fold in folds if sum(heights[slice(*fold)]) >= excess), folds[-1])
    quotation = _FOLD + "\n".join(lines[start:end]) + END_BOX
    return "\n".join([*lines[:start], quotation, *lines[end:]]) if start < end else text


def fits_a_line(text: str, *, in_group: bool = False) -> bool:
    return _wrapped(text, GROUP_LINE if in_group else PRIVATE_LINE)[0] == 1


def fits_a_button(label: str, in_a_row: int) -> bool:
    """Whether a private chat shows this label whole, in a row of so many buttons."""
    return _label_width(label) <= _label_room(_WIDEST_KEYBOARD, in_a_row)


def full_width(row: Sequence[Button | None]) -> list[Button]:
    """Pads a row's first label, so that the keyboard is wider than any bubble.

    A keyboard is otherwise as wide as its bubble, and its buttons would move whenever the longest line changed.
    """
    first, *others = filter(None, row)
    missing = _label_room(_KEYBOARD_WIDTH, 1 + len(others)) - _label_width(first.label)
    padding = "\u00a0" * round(missing / (2 * _SPACE))
    return [replace(first, label=f"{padding}{first.label}{padding}"), *others]


def _room(rows: int, in_group: bool) -> int:
    """The height that is left for text. In a group, the bubble's first line is the bot's name."""
    return _CHAT_HEIGHT - _BUBBLE_PADDING - _ROW_HEIGHT * rows - _LINE_HEIGHT * in_group


def _whole_lines(text: str, separator: str = "\n") -> list[str]:
    """Splits the text, but never inside a tag."""
    parts: list[str] = []
    for part in text.split(separator):
        if parts and parts[-1].count("<") > 2 * parts[-1].count("</"):
            parts[-1] += separator + part
        else:
            parts.append(part)
    return parts


def _height(lines: Iterable[str], line_width: int) -> int:
    height, room, last = 0, line_width, 0.0
    for line in lines:
        if line == BOX:
            height, room = height + _BOX_HEIGHT, line_width - _BOX_PADDING
        elif line == END_BOX:
            room, last = line_width, line_width
        else:
            count, last = _wrapped(line, room)
            height += count * _LINE_HEIGHT
    # The time stands at the end of the last line, or else on a line of its own.
    return height + _LINE_HEIGHT * (last + _TIME_WIDTH > line_width)


@lru_cache(maxsize=4096)
def _wrapped(line: str, room: int) -> tuple[int, float]:
    """How many lines this one wraps to, and the width of the last."""
    count, used = 1, -float(_SPACE)
    for word in map(_width, plain(line).split(" ")):
        if used > 0 and used + _SPACE + word > room:
            count, used = count + 1, -_SPACE
        used += _SPACE + word
        while used > room:
            count, used = count + 1, used - room + _EMOJI
    return count, used


@lru_cache(maxsize=4096)
def _width(word: str) -> float:
    return sum(_WIDTHS.get(letter, _other_width(letter)) for letter in word)


def _other_width(letter: str) -> float:
    if letter.isascii():
        return 9.1
    return _EMOJI if unicodedata.category(letter) == "So" or unicodedata.east_asian_width(letter) in "WF" else 10.4


def _label_width(label: str) -> float:
    return _width(label) * 15 / 16


def _label_room(keyboard: int, in_a_row: int) -> float:
    return (keyboard - _BUTTON_GAP * (in_a_row - 1)) / in_a_row - _BUTTON_PADDING
