"""Reads the lines of /addpoints, as pasted from a spreadsheet, a note or a chat. What is in doubt is never guessed."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

import regex

from ...scoreboard.points_list import MOST_POINTS, Flaw
from ...screens.common.keywords import Keyword
from ..typed_words import meanings, pattern

_TRUE_MINUS = "\u2212\u2796"
_DASH = rf"[-\u2010-\u2015\ufe58\ufe63\uff0d{_TRUE_MINUS}]"
_PLUS = r"[+\uff0b\u2795]"
_BETWEEN = r"\t,;:|=\uff0c\uff1a"
"""What stands between two cells, apart from spaces."""
_QUOTES = r"\"'“”‘’*_`~"
"""Quotation marks, and what a chat puts around bold or italic text."""
_UNIT = pattern(Keyword.POINTS)

_UNSEEN = regex.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BLANK = regex.compile(rf"(?:[\s{_BETWEEN}{_QUOTES}+.─-╿]|{_DASH})*")
_NUMBER = regex.compile(rf"(?<![^\W_]_*|#)\d++(?:[.,/'’]\d++)*+[¼-¾]?+(?:(?![^\W_])|(?={_UNIT}))", regex.IGNORECASE)
_WHOLE = regex.compile(r"(\d+)(?:[.,]00?)?")
_DATE = regex.compile(r"(?:\d\d?[./-]){0,2}(?:19|20)\d\d(?:[./-]\d{2,4}){0,2}|\d\d?[./-]\d\d?[./-]\d\d")
_BULLET = regex.compile(rf"(?:[\s{_BETWEEN}{_QUOTES}•·◦▪‣>🥇🥈🥉🏆\ufe0f]|{_DASH}(?!\s*\d+\D*$))*")
_PLACE = regex.compile(
    rf"[#(]?\d{{1,3}}(?:st|nd|rd|th|[°ºª^]|\ufe0f?\u20e3|(?![^\W_]))(?![.,]\d)(?:[\s.){_BETWEEN}{_QUOTES}]|{_DASH})*"
)
_GAP = regex.compile(rf"(?:[\s{_BETWEEN}{_QUOTES}(>→…·\ufe0f]|\.\.+|{_DASH}|{_PLUS})*$")
_AFTER = regex.compile(rf"\s*(?:{_UNIT})?(?:(?!{_DASH}|{_PLUS})[^\w%]|_)*", regex.IGNORECASE)
_LONGEST_LINE = 200
_NEAR_A_YEAR = 500
"""In a table where someone has this many points, "Gino 2025" may be a score."""
_TITLES = ([Keyword.SEASON], [Keyword.ROUNDS], [Keyword.MATCH], [Keyword.TABLE])


class Line(NamedTuple):
    text: str
    name: str = ""
    points: int = 0
    flaw: Flaw | None = None


def read_table(text: str, is_member: Callable[[str], bool]) -> list[Line]:
    """Every line that is not blank. `is_member` is asked about names that could be taken for something else."""
    texts = [line.strip() for line in _UNSEEN.sub("", text).splitlines() if not _BLANK.fullmatch(line)]
    # A line such as "Bruno - -5" shows that in this table a lone dash only parts the name from the number.
    dash_parts = any(regex.search(rf"{_DASH}\s+(?:{_DASH}|{_PLUS})\d", line) for line in texts)
    lines = [_line(line, dash_parts, is_member) for line in texts]
    headings = list(takewhile(lambda line: not is_member(line.name) and _could_be_a_heading(line), lines[:-1]))
    rows = lines[len(headings) :]
    large = any(abs(row.points) >= _NEAR_A_YEAR for row in rows)
    doubtful = [line for line in headings if large and line.name and line.points and not _is_title(line)]
    return [*(Line(line.text, flaw=Flaw.YEAR if line in doubtful else Flaw.HEADING) for line in headings), *rows]


def _could_be_a_heading(line: Line) -> bool:
    return _is_title(line) or not (regex.search(r"\d", _DATE.sub("", line.text)) or regex.search(r"\+\d", line.text))


def _is_title(line: Line) -> bool:
    """Whether the line is one such as "Season 3"."""
    return meanings(line.name) in _TITLES


def _line(text: str, dash_parts: bool, is_member: Callable[[str], bool]) -> Line:
    if len(text) > _LONGEST_LINE:
        return Line(text, flaw=Flaw.LONG_NAME)
    body = _without(_BULLET, text)
    if not (numbers := list(_NUMBER.finditer(body))):
        return Line(text, _tidy(body), flaw=Flaw.NO_POINTS)
    number, before, after = numbers[-1][0], body[: numbers[-1].start()], body[numbers[-1].end() :]
    name = _GAP.sub("", before, count=1)
    gap, name = regex.sub(rf"[{_QUOTES}\ufe0f]", "", before[len(name) :]), _tidy(name)
    if not is_member(name):
        name = _tidy(_without(_BULLET, _without(_PLACE, name)))
    known, whole, sign = is_member(name), _WHOLE.fullmatch(number), _sign(gap, dash_parts) if name else _own_sign(gap)
    flaws = {
        Flaw.TOTAL: not known and set(meanings(name)) - {Keyword.POINTS} == {Keyword.TOTAL},
        Flaw.TWO_NUMBERS: (not known and _NUMBER.search(name)) or ("," in gap and "," in number),
        Flaw.NO_POINTS: not _AFTER.fullmatch(after),
        Flaw.FRACTION: not whole or (before.endswith(".") and not gap),
        Flaw.NO_NAME: not name and len(numbers) > 1,
        Flaw.UNCLEAR_SIGN: sign is None and whole and int(whole[1]),
        Flaw.TOO_LARGE: whole and int(whole[1]) > MOST_POINTS,
    }
    flaw = next((flaw for flaw, found in flaws.items() if found), None)
    return Line(text, name, int(whole[1]) * (sign or 1) if whole and not flaw else 0, flaw)


def _sign(gap: str, dash_parts: bool) -> int | None:
    """The sign that the gap between a name and its number gives, or None if it can be read either way."""
    if dash := regex.search(rf"({_DASH})(\s*)$", gap):
        parted = regex.search(rf"[{_BETWEEN}]|{_DASH}", gap[: dash.start()]) and "\t" not in dash[2]
        if dash[1] in _TRUE_MINUS or parted or (dash.start() and not dash[2]):
            return -1
        return 1 if dash_parts else None
    # Some spreadsheets show a negative number in brackets.
    return None if gap.rstrip().endswith("(") else 1


def _own_sign(gap: str) -> int:
    """The sign of a number that stands alone, as it does in a reply to the person who gets the points."""
    return -1 if regex.search(_DASH, gap) else 1


def _without(start: regex.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := start.match(text)) else text


def _tidy(name: str) -> str:
    """A name that was in several cells, or in quotation marks, as plain words."""
    return " ".join(regex.sub(rf"[{_BETWEEN}\"“”]", " ", name).split())
