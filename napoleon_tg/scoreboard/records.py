"""Each person's sums in one group."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..rules import Role
from ..zones import UTC, local

K = TypeVar("K")
V = TypeVar("V", "Tally", "Standing")

PROVISIONAL_MATCHES = 5
OTHER_MONTHS = 2


class Tally(Struct, frozen=True, array_like=True):
    """How many rounds were won, and how many were played."""

    won: int = 0
    played: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.won + other.won, self.played + other.played)


class Standing(Struct, frozen=True, array_like=True):
    points: int = 0
    matches: int = 0
    wins: int = 0
    rounds: int = 0
    carried: int = 0
    """How many of the points came with no number of rounds: from an opening balance, or added by an admin."""

    def __add__(self, other: "Standing") -> "Standing":
        return Standing(
            self.points + other.points,
            self.matches + other.matches,
            self.wins + other.wins,
            self.rounds + other.rounds,
            self.carried + other.carried,
        )

    @property
    def average(self) -> float:
        """The mean points per round."""
        return (self.points - self.carried) / self.rounds if self.rounds else 0


class Skill(Struct, frozen=True, array_like=True):
    """openskill's estimate of a person's skill, and the number of matches that it rests on."""

    mu: float = 25
    sigma: float = 25 / 3
    matches: int = 0

    @property
    def rating(self) -> int:
        """The skill as players see it, on a scale on which everyone starts at 1000."""
        return round(40 * self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class Record(Struct, frozen=True):
    standing: Standing = Standing()
    skill: Skill = Skill()
    roles: dict[Role, Tally] = {}
    partners: dict[int, Tally] = {}
    """Rounds as General and Secretary together, by partner."""
    streak: int = 0
    best_streak: int = 0
    """The current and the longest run of rounds won in a row."""

    @property
    def best_partner(self) -> int | None:
        """The partner with whom they made the most contracts. A tie goes to the one who needed fewer rounds."""
        winners = [user for user, tally in self.partners.items() if tally.won]
        return max(winners, key=lambda user: (self.partners[user].won, -self.partners[user].played), default=None)


class Night(Struct, frozen=True):
    """The latest run of matches that were played without a long gap."""

    began: int = 0
    last_round: int = 0
    tables: tuple[str, ...] = ()
    """The tables of this night's matches that are still under way."""
    standings: dict[int, Standing] = {}


class Season(Struct, frozen=True):
    number: int = 1
    began: int = 0
    """When the season began. It is 0 for the first season, which includes everything before it."""
    standings: dict[int, Standing] = {}
    ended: int = 0
    skills: dict[int, Skill] = {}
    """Each person's skill when the season ended."""


class Scoreboard(Struct, frozen=True):
    """A group's sums. People are identified by the numbers that the group gives them, or in format 1 by user id."""

    records: dict[int, Record] = {}
    month: str = ""
    monthly: dict[int, Standing] = {}
    """The month that was last added to, and its sums."""
    night: Night = Night()
    season: Season = Season()
    other_months: dict[str, dict[int, Standing]] = {}
    """The months that were added to before `month`, the latest last. After a wrong clock, one of them is today's."""
    zone: str = UTC
    """The time zone that months follow."""

    @property
    def months(self) -> dict[str, dict[int, Standing]]:
        return self.other_months | ({self.month: self.monthly} if self.month else {})

    def this_month(self, now: float) -> dict[int, Standing]:
        return self.months.get(month_of(now, self.zone), {})

    def adding_to_month(self, month: str, gains: dict[int, Standing]) -> "Scoreboard":
        others = self.months
        monthly = added(others.pop(month, {}), gains)
        return replace(self, month=month, monthly=monthly, other_months=dict(list(others.items())[-OTHER_MONTHS:]))

    def ranking(self, now: float, *, monthly: bool) -> list[tuple[int, Standing]]:
        """People with their standings, the most points first."""
        standings = self.this_month(now) if monthly else {user: own.standing for user, own in self.records.items()}
        return sorted(standings.items(), key=lambda item: (-item[1].points, -item[1].wins, item[0]))


def month_of(now: float, zone: str = UTC) -> str:
    return local(now, zone).isoformat()[:7]


def combined(records: Iterable[Record]) -> Record:
    """Adds up one person's records in several groups. Ratings cannot be added, so it keeps that of most matches."""
    total = Record()
    for record in records:
        total = Record(
            total.standing + record.standing,
            max(total.skill, record.skill, key=lambda skill: skill.matches),
            added(total.roles, record.roles),
            added(total.partners, record.partners),
            best_streak=max(total.best_streak, record.best_streak),
        )
    return total


def added(first: dict[K, V], second: dict[K, V]) -> dict[K, V]:
    return first | {key: first[key] + more if key in first else more for key, more in second.items()}
