"""Days and times, in the time zone of the group or the person that reads them."""

from babel.dates import format_date, format_interval, format_skeleton

from ...zones import UTC, Calendar, date_of, local
from ..words import Words
from .places import city

SMALL_HOURS_SECONDS = 4 * 3600


def day(time: float, t: Words, zone: str = UTC) -> str:
    return format_skeleton("yMMMd", local(time, zone).date(), locale=t.language)


def moment(time: float, t: Words, zone: str = UTC) -> str:
    return f"{day(time, t, zone)} {local(time, zone):%H:%M}"


def stretch(began: float, ended: float, t: Words, zone: str) -> str:
    """From month to month, or within one month from day to day."""
    first, last = local(began, zone).date(), local(ended, zone).date()
    skeleton = "yMMMd" if first.replace(day=1) == last.replace(day=1) else "yMMM"
    return " ".join(format_interval(first, last, skeleton, locale=t.language).split())


def evening_day(began: float, t: Words, zone: str) -> str:
    """Play that begins in the small hours belongs to the evening before."""
    return format_skeleton("yMMMEd", local(began - SMALL_HOURS_SECONDS, zone).date(), locale=t.language)


def numbered_day(number: int, t: Words, *, with_year: bool = True) -> str:
    return format_skeleton("yMMMd" if with_year else "MMMd", date_of(number), locale=t.language)


def short_day(number: int, t: Words) -> str:
    return format_date(date_of(number), "E d", locale=t.language)


def weekday(number: int, t: Words) -> str:
    return format_date(date_of(number), "EEEE", locale=t.language)


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def weekday_and_time(time: float, t: Words, zone: str) -> str:
    there = local(time, zone)
    return f"{format_skeleton('MMMEd', there.date(), locale=t.language)}, {there:%H:%M}"


def zone_name(zone: str, t: Words) -> str:
    return UTC if zone == UTC else t("{city} time", city=city(zone, t))


def end_of_day(number: int, calendar: Calendar, t: Words) -> str:
    """This is midnight, except just after a change of zone."""
    time = f"{local(calendar.end_of(number), calendar.zone):%H:%M}"
    return " ".join([t("midnight") if time == "00:00" else time, zone_name(calendar.zone, t)])
