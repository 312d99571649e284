"""Local time: the time zone of a group or a person, and the numbered days of their daily deals."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

UTC = "UTC"
NOTICE_SECONDS = 3 * 3600
"""A change of zone may shorten the current day only if it leaves this much of it."""
SHORTEST_DAY_SECONDS = 12 * 3600
"""After a change of zone, days are at least this long until they have caught up with the local date."""

_FIRST_DATE = date(1970, 1, 1)


def local(time: float, zone: str) -> datetime:
    return datetime.fromtimestamp(time, ZoneInfo(zone))


def date_of(day: int) -> date:
    return _FIRST_DATE + timedelta(days=day)


def day_number(day: date) -> int:
    return (day - _FIRST_DATE).days


def moment_of(day: int, minute: int, zone: str) -> float:
    """When the clocks show that minute of that day.

    A time that summer time skips comes as much later as the clocks jump. Of one that comes twice, this is the first.
    """
    return (datetime.combine(date_of(day), datetime.min.time(), ZoneInfo(zone)) + timedelta(minutes=minute)).timestamp()


class Calendar(Struct, frozen=True):
    """A time zone, and what keeps its days in order when the zone changes.

    Days are numbered from 1 January 1970, and end at local midnight. Whatever zones are chosen, and whenever, each day
    comes exactly once and leaves time to play. So a change of zone repeats no daily deal, and breaks no streak.
    """

    zone: str = UTC
    changed_on: int = -1
    """The day on which the zone was last changed."""
    that_day_ends: float = 0

    @property
    def is_chosen(self) -> bool:
        return self != Calendar()

    def day_at(self, time: float) -> int:
        if time < self.that_day_ends:
            return self.changed_on
        by_the_date = day_number(local(time, self.zone).date())
        at_most = self.changed_on + 1 + int((time - self.that_day_ends) // SHORTEST_DAY_SECONDS)
        return max(self.changed_on + 1, min(by_the_date, at_most))

    def end_of(self, day: int) -> float:
        if day == self.changed_on:
            return self.that_day_ends
        earliest = self.that_day_ends + (day - self.changed_on) * SHORTEST_DAY_SECONDS
        return max(moment_of(day + 1, 0, self.zone), earliest)

    def moved_to(self, zone: str, now: float) -> "Calendar":
        """Today ends at the new zone's midnight. If that is past or too near, today ends when it would have."""
        if zone == self.zone and self.is_chosen:
            return self
        today = self.day_at(now)
        as_told, midnight = self.end_of(today), moment_of(today + 1, 0, zone)
        return Calendar(zone, today, midnight if midnight >= min(as_told, now + NOTICE_SECONDS) else as_told)
