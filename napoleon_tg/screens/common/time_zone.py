"""What /timezone asks and answers."""

from collections.abc import Sequence

from ...zones import UTC, Calendar, local
from ..screen import Screen, Toast, bold, in_rows, screen
from ..words import Words
from . import dates
from .buttons import Verb, button
from .places import city


def chosen(calendar: Calendar, now: float, t: Words, *, private: bool) -> Screen:
    """Shows the local time, so that a slip is seen."""
    follows = t("Your daily deal follows it.") if private else t("Dates, months, nights and the daily deal follow it.")
    ends = t("Today's deal ends at {time}.", time=dates.end_of_day(calendar.day_at(now), calendar, t))
    return screen(_now(calendar.zone, now, t), [follows, ends])


def which(zone: str, choices: Sequence[str], now: float, t: Words, *, why: str = "") -> Screen:
    keys = [button(f"{city(each, t)} {local(now, each):%H:%M}", Verb.ZONE, "", each) for each in choices]
    return screen(
        _now(zone, now, t),
        [
            why,
            t("Tap a place, or name a large city: <code>/timezone Rome</code>"),
        ],
        keyboard=in_rows(keys, 2 if all(len(key.label) <= 15 for key in keys) else 1),
    )


def misread(t: Words) -> str:
    return t("I am not sure which place you mean.")


def setting(zone: str, t: Words) -> str:
    return t("🌍 /timezone: {place}", place=city(zone, t))


def admins_only(t: Words) -> Toast:
    return Toast(t("Only an admin can set the group's time zone."))


def _now(zone: str, now: float, t: Words) -> list[str]:
    when = dates.weekday_and_time(now, t, zone)
    heading = bold(t("🌍 Time zone: {place}", place=city(zone, t)))
    return [heading, t("It is now {time} UTC.", time=when) if zone == UTC else t("It is now {time} there.", time=when)]
