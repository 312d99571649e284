"""What a group has decided about its seasons, which year a season stands for, and who its champions are."""

from datetime import date

from msgspec import Struct

from ..zones import UTC, day_number, local, moment_of
from .order import Placed, in_order
from .records import Season

LONGEST_NAME = 32
NEW_YEAR_SECONDS = 14 * 24 * 3600
"""A season that begins or ends this near to 1 January is taken to do so with the year."""


class SeasonPlan(Struct, frozen=True):
    names: dict[int, str] = {}
    """The names that admins have given, by the season's number."""
    turns_in: int | None = None
    """The year at whose start the season next ends by itself, if seasons turn each year."""
    zone: str = UTC
    topic: int | None = None
    """Where an admin last dealt with seasons, which is where their news goes."""

    def due(self) -> float | None:
        return None if self.turns_in is None else new_year(self.turns_in, self.zone)

    def merged_into(self, older: "SeasonPlan | None") -> "SeasonPlan":
        if older is None:
            return self
        turning = self if self.turns_in else older
        return SeasonPlan(self.names | older.names, turning.turns_in, turning.zone, self.topic)


class Span(Struct, frozen=True):
    """What a season is called after."""

    number: int
    began: int
    """For the first season, this is when the group first scored."""
    ended: int
    """0 while it goes on."""
    zone: str
    now: float
    name: str = ""

    @property
    def years(self) -> range:
        """The years that it has a real part of. A few days beyond either end of a year do not count."""
        end = self.ended or self.now
        first = local(self.began + (NEW_YEAR_SECONDS if self.number > 1 else 0), self.zone).year
        last = local(end - NEW_YEAR_SECONDS, self.zone).year
        return range(first, last + 1) or range(year := local(end, self.zone).year, year + 1)

    @property
    def year(self) -> int | None:
        """The year that it stands for, if it runs from one New Year to the next. The first may begin late."""
        first = self.number == 1
        year = local(self.began + (0 if first else NEW_YEAR_SECONDS), self.zone).year
        late = (self.ended or self.now) - new_year(year + 1, self.zone)
        begins_with_it = first or self.began - new_year(year, self.zone) <= NEW_YEAR_SECONDS
        return year if begins_with_it and (abs(late) if self.ended else late) <= NEW_YEAR_SECONDS else None


def new_year(year: int, zone: str) -> float:
    return moment_of(day_number(date(year, 1, 1)), 0, zone)


def final_order(season: Season) -> list[Placed]:
    return in_order(season.standings, season.skills)


def champions(season: Season) -> list[Placed]:
    """Those with the most points in a season that has ended."""
    return [row for row in final_order(season) if row.place == 1]
