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
LAST_SMALL_HOUR = 3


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
_DAYS_AHEAD = {NightWord.YESTERDAY: -1, NightWord.IN_TWO_DAYS: 2, NightWord.TOMORROW: 1, NightWord.TODAY: 0}
_PARTS_OF_THE_DAY = (NightWord.EVENING, NightWord.AFTERNOON, NightWord.MORNING)
_MINUTES = r"(?:\s*[:.,h]\s?|\s+e\s+)(?P<minute>\d\d)"
_TIMES = (
    rf"(?P<hour>\d\d?)(?:{_MINUTES})?\s*(?P<half>[ap])\.?m\b\.?",
    rf"(?P<hour>\d\d?){_MINUTES}(?!\.\d)",
    rf"{_either(_WAYS[NightWord.AT])}\s*(?P<hour>\d\d?)h?",
)
_BARE_TIME = r"(?P<hour>\d\d?)(?P<minute>\d\d)?h?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:,?\s+(?P<year>20[2-9]\d))?"
_NAMED_DATES = (
    rf"{_DAY}\s*(?:of\s+)?(?P<month>{_either(_MONTHS)}){_YEAR}",
    rf"(?P<month>{_either(_MONTHS)})\s*{_DAY}{_YEAR}",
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

    def write_in_figures(self) -> None:
        for place, name in enumerate(_WAYS[NightWord.HOURS]):
            self.rest = re.sub(_either([name]), str(place % 12 + 1), self.rest)
        for word, figures in ((NightWord.MIDNIGHT, "24:00"), (NightWord.HALF_PAST, ":30")):
            self.rest = re.sub(_either(_WAYS[word]), figures, self.rest)


def read(typed: str, now: datetime, *, day_first: bool) -> Reading:
    """`now` is the group's local time. Without `day_first`, a date such as 7/1 is refused, since it can mean two."""
    text, today = _Text(typed), now.date()
    calls_off, real_cards, weekly = map(text.has, (NightWord.CALL_OFF, NightWord.REAL_CARDS, NightWord.WEEKLY))
    tonight = text.has(NightWord.TONIGHT)
    days = {today + timedelta(ahead) for word, ahead in _DAYS_AHEAD.items() if text.has(word)}
    text.write_in_figures()
    written = _numeric_date(text, today, day_first)
    time = text.take(*_TIMES)
    written = written or _named_date(text, today, mar_is_tuesday=day_first or not time)
    wanted, plural = _weekday(text)
    if time and wanted is not None and not written:
        written = _day_of_the_month(text, today)
    time = time or text.take(_BARE_TIME)
    parts = [word for word in _PARTS_OF_THE_DAY if text.has(word)]
    part = NightWord.EVENING if tonight else next(iter(parts), None)
    minute, unsure = _minute(time, part) if time else (None, False)
    days |= {day for day in (written, today if tonight else None) if day}
    passed = text.has(NightWord.NEXT) or (minute is not None and minute + NOON * unsure <= 60 * now.hour + now.minute)
    if wanted is not None and not days:
        days = {today + timedelta((wanted - today.weekday() - passed) % 7 + passed)}
    for word in (NightWord.AT, NightWord.FILLER):
        text.has(word)
    day = days.pop() if days else today if time and not weekly else None
    if days or meanings(text.rest) or (day and wanted not in (None, day.weekday())):
        raise UnreadWords
    return Reading(Wish(day_number(day) if day else None, minute, weekly or plural, real_cards), unsure, calls_off)


def _minute(time: dict[str, str], part: NightWord | None) -> tuple[int, bool]:
    """The minutes after midnight, and whether the time could as well be twelve hours later."""
    hour, minute, half = int(time["hour"]), int(time.get("minute", 0)), time.get("half")
    is_morning = half == "a" if half else part is NightWord.MORNING
    if minute > 59 or hour * 60 + minute > 2 * NOON or (is_morning and hour > 12):
        raise UnreadWords
    if part is NightWord.EVENING and half != "p" and hour in (12, *range(LAST_SMALL_HOUR + 1)):
        return 2 * NOON + hour % 12 * 60 + minute, False  # "Tonight at 1" comes after the midnight that ends the day.
    if half and hour == 12:
        hour = 0
    is_later = hour < 12 and bool(half or part) and not is_morning
    on_either_clock = 0 < hour < 12 and not (half or part) and not time["hour"].startswith("0")
    return hour * 60 + minute + NOON * is_later, on_either_clock


def _weekday(text: _Text) -> tuple[int | None, bool]:
    """The day of the week, if one is named, and whether it is in the plural."""
    if found := text.take(rf"(?P<name>{_either(_WEEKDAYS)})", rf"(?P<plural>{_either(_WEEKDAYS, 's')})"):
        return _WEEKDAYS[found.get("name") or found["plural"][:-1]], "plural" in found
    return None, False


def _named_date(text: _Text, today: date, *, mar_is_tuesday: bool) -> date | None:
    """In Italian, "mar 21" is a Tuesday and not a day in March."""
    patterns = _NAMED_DATES[:1] if mar_is_tuesday and text.rest.lstrip().startswith("mar ") else _NAMED_DATES
    found = text.take(*patterns)
    return _date(today, found.get("year"), _MONTHS[found["month"]], int(found["day"])) if found else None


def _day_of_the_month(text: _Text, today: date) -> date | None:
    """The next date with the number in "Friday 28 at 21"."""
    if not (found := text.take(_DAY)):
        return None
    for day in (today + timedelta(ahead) for ahead in range(62)):
        if day.day == int(found["day"]):
            return day
    raise UnreadWords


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
