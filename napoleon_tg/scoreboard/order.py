"""Who stands where in a ranking."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from .records import Scoreboard, Skill, Standing


class Period(StrEnum):
    ALL_TIME = "a"
    MONTH = "m"
    NIGHT = "n"
    SEASON = "s"

    @property
    def enough_rounds(self) -> int:
        """How many rounds a person must have played in this period to be ranked by their average."""
        return 4 if self is Period.NIGHT else 12


class Sort(StrEnum):
    POINTS = ""
    AVERAGE = "v"
    RATING = "r"


class Placed(NamedTuple):
    place: int
    who: int
    standing: Standing
    skill: Skill


def standings_in(board: Scoreboard, period: Period, now: float, among: Container[int]) -> dict[int, Standing]:
    standings = {
        Period.ALL_TIME: {who: record.standing for who, record in board.records.items()},
        Period.MONTH: board.this_month(now),
        Period.NIGHT: board.night.standings,
        Period.SEASON: board.season.standings,
    }[period]
    return {who: own for who, own in standings.items() if who in among}


def in_order(
    standings: Mapping[int, Standing], skills: Mapping[int, Skill], sort: Sort = Sort.POINTS, enough_rounds: int = 1
) -> list[Placed]:
    """The ranking, in which ties share a place. Ranking by average needs enough rounds, and by rating one match."""
    marks: dict[int, float] = {who: own.points for who, own in standings.items()}
    if sort is Sort.AVERAGE:
        marks = {who: own.average for who, own in standings.items() if own.rounds >= enough_rounds}
    elif sort is Sort.RATING:
        marks = {who: skills[who].rating for who in standings if skills[who].matches}
    order = sorted(marks, key=lambda who: (-marks[who], -standings[who].wins, who))
    places: dict[float, int] = {}
    return [
        Placed(places.setdefault(marks[who], place), who, standings[who], skills[who])
        for place, who in enumerate(order, 1)
    ]
