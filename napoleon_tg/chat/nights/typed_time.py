"""Reading the words after /night: a day, a time, and whether it is weekly or with real cards."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Final, NamedTuple

from anyascii import anyascii
from babel.dates import get_day_names, get_month_names

from ...nights import Wish
from ...screens import LANGUAGES, words
from ...screens.nights.keywords import NightWord, night_keywords
from ...zones import day_number
from ..typed_words import UnreadWords, meanings

NOON = 12 * 60


class Reading(NamedTuple):
    wish: Wish
    or_afternoon: bool = False
    """The time was like "9", so it may mean twelve hours later."""
    calls_off: bool = False


def _simple(text: str) -> str:
    return anyascii(text).lower()


def _either(ways: Iterable[str], then: str = "") -> str:
    """A pattern for any one of these as a whole word, which `then` may lengthen."""
    return rf"(?<![a-z])(?:{'|'.join(map(re.escape, sorted(ways, key=len, reverse=True)))}){then}(?![a-z])"


_WIDTHS: Final = ("wide", "abbreviated")
_WEEKDAYS = {
    _simple(name): day
    for language in LANGUAGES
    for width in _WIDTHS
    for day, name in get_day_names(width, locale=language).items()
} | {"tues": 1, "thur": 3, "thurs": 3}
_MONTHS = {
    _simple(name): month
    for language in LANGUAGES
    for width in _WIDTHS
    for month, name in get_month_names(width, locale=language).items()
}
_WAYS = {
    word: [_simple(way) for language in LANGUAGES for way in night_keywords(words(language))[word]]
    for word in NightWord
}
_MINUTES = r"(?:\s*[:.,h]\s?|\s+e\s+)(?P<minute>\d\d)"
_TIMES = (
    rf"(?P<hour>\d\d?)(?:{_MINUTES})?\s*(?P<half>[ap])\.?m\b\.?",
    rf"(?P<hour>\d\d?){_MINUTES}(?!\.\d)",
    rf"{_either(_WAYS[NightWord.AT])}\s*(?P<hour>\d\d?)h?",
)
_BARE_TIME = r"(?P<hour>\d\d?)(?P<minute>\d\d)?h?"
_YEAR = r"(?:,?\s+(?P<year>20[2-9]\d))?"
_NAMED_DATES = (
    rf"(?P<day>\d\d?)(?:st|nd|rd|th)?\s*(?:of\s+)?(?P<month>{_either(_MONTHS)}){_YEAR}",
    rf"(?P<month>{_either(_MONTHS)})\s*(?P<day>\d\d?)(?:st|nd|rd|th)?{_YEAR}",
)


class _Text:
    """The words that have not been understood yet."""

    def __init__(self, text: str) -> None:
        self.rest = " ".join(_simple(re.sub(r"[^\w\s:.,/'’-]", " ", text)).split())

    def take(self, *patterns: str) -> dict[str, str] | None:
        for pattern in patterns:
            if found := re.search(rf"(?<![\d-])(?:{pattern})(?!\d)", self.rest):
                self.rest = f"{self.rest[: found.start()]} {self.rest[found.end() :]}"
                return {name: value for name, value in found.groupdict().items() if value}
        return None

    def has(self, word: NightWord) -> bool:
        self.rest, count = re.subn(_either(_WAYS[word]), " ", self.rest)
        return bool(count)


def read(typed: str, now: datetime, *, day_first: bool) -> Reading:
    """`now` is the group's local time. Without `day_first`, a date such as 7/1 is refused, since it can mean two."""
    text = _Text(typed)
    calls_off, real_cards, weekly = map(text.has, (NightWord.CALL_OFF, NightWord.REAL_CARDS, NightWord.WEEKLY))
    written = _numeric_date(text, now.date(), day_first)
    time = text.take(*_TIMES)
    # Without another time, "mar 21" is nine o'clock on an Italian Tuesday, and not a day in March.
    if written is None and (time or not re.fullmatch(r"mar \d+", text.rest.strip())):
        named = text.take(*_NAMED_DATES)
        written = _date(now.date(), named.get("year"), _MONTHS[named["month"]], int(named["day"])) if named else None
    time = time or text.take(_BARE_TIME)
    weekday = text.take(rf"(?P<name>{_either(_WEEKDAYS)})", rf"(?P<plural>{_either(_WEEKDAYS, 's')})")
    wanted = _WEEKDAYS[weekday.get("name") or weekday["plural"][:-1]] if weekday else None
    tonight = text.has(NightWord.TONIGHT)
    near = {-1: text.has(NightWord.YESTERDAY), 2: text.has(NightWord.IN_TWO_DAYS), 1: text.has(NightWord.TOMORROW)}
    near[0] = text.has(NightWord.TODAY) or tonight
    evening, morning, following = map(text.has, (NightWord.EVENING, NightWord.MORNING, NightWord.NEXT))
    minute, unsure = _minute(time, "p" if evening or tonight else "a" if morning else "") if time else (None, False)
    days = {now.date() + timedelta(days) for days, said in near.items() if said} | ({written} if written else set())
    if wanted is not None and not days:
        passed = following or (minute is not None and minute + NOON * unsure <= 60 * now.hour + now.minute)
        days = {now.date() + timedelta((wanted - now.weekday() - passed) % 7 + passed)}
    for word in (NightWord.AT, NightWord.FILLER):
        text.has(word)
    day = days.pop() if days else now.date() if time and not weekly else None
    if days or meanings(text.rest) or (day and wanted not in (None, day.weekday())):
        raise UnreadWords
    weekly = weekly or bool(weekday and "plural" in weekday)
    return Reading(Wish(day_number(day) if day else None, minute, weekly, real_cards), unsure, calls_off)


def _minute(time: dict[str, str], half: str) -> tuple[int, bool]:
    """The minutes after midnight, and whether the time could as well be twelve hours later."""
    hour, minute, half = int(time["hour"]), int(time.get("minute", 0)), time.get("half", half)
    if minute > 59 or hour * 60 + minute > 2 * NOON or (half == "a" and hour > 12):
        raise UnreadWords
    if "half" in time and hour == 12:
        hour = 0
    elif half == "p" and hour in (0, 12):
        return 2 * NOON + minute, False  # "Tonight at 12" is the midnight that ends the day.
    on_either_clock = 0 < hour < 12 and not half and not time["hour"].startswith("0")
    return hour * 60 + minute + NOON * (half == "p" and hour < 12), on_either_clock


def _numeric_date(text: _Text, today: date, day_first: bool) -> date | None:
    if iso := text.take(r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)"):
        return _date(today, iso["year"], int(iso["month"]), int(iso["day"]))
    if not (found := text.take(r"(?P<first>\d\d?)/(?P<second>\d\d?)(?:/(?P<year>\d{4}))?")):
        return None
    first, second = int(found["first"]), int(found["second"])
    if not day_first and first != second and max(first, second) <= 12:
        raise UnreadWords
    month, day = (first, second) if second > 12 else (second, first)
    return _date(today, found.get("year"), month, day)


def _date(today: date, year: str | None, month: int, day: int) -> date:
    """Without a year, the nearest such date, so that one of last week is refused as past."""
    dates = []
    for each in [int(year)] if year else range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            dates.append(date(each, month, day))
    if not dates:
        raise UnreadWords
    return min(dates, key=lambda each: abs(each - today))
