"""The score of a daily deal: one day's results, and the days won and streaks that they add up to.

People are identified by the numbers that the group gives them, as in the ledger.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import astuple, replace

from ..rules import Outcome, Role
from ..table.daily_deal import DEALS, SEAT

OWNER = 1
"""The number of the only person in the results of their own daily deal."""
SLOW_CLOCK_DAYS = 7
"""A stored day may lie this far ahead of the clock. One that lies further was opened by a clock that ran fast."""


class Score(Struct, frozen=True, array_like=True, order=True):
    """A result in the daily deal. Scores compare by points, and then by the tricks of the player's side."""

    points: int = 0
    tricks: int = 0

    @classmethod
    def of(cls, result: Outcome, tricks_in_a_round: int) -> "Score":
        defending = result.role(SEAT) is Role.DEFENDER
        return cls(result.points[SEAT], tricks_in_a_round - result.taken if defending else result.taken)


def total(scores: Iterable[Score]) -> Score:
    scores = list(scores)
    return Score(sum(score.points for score in scores), sum(score.tricks for score in scores))


class Days(Struct, frozen=True, array_like=True):
    """One person's record over all of a group's daily deals."""

    played: int = 0
    won: int = 0
    streak: int = 0
    """The number of days in a row on which they finished a try, ending on the day `last`."""
    best_streak: int = 0
    last: int = 0


class Results(Struct, frozen=True):
    day: int
    scores: dict[int, Score] = {}
    """The score of each person who has finished that day's try, in the order in which they finished."""
    par_by_deal: tuple[Score, ...] = ()
    """The computer's score on each of the day's deals that it has played so far."""
    records: dict[int, Days] = {}
    """Each person's record. It does not yet count a win on `day`, which is decided when the day is over."""

    @property
    def par(self) -> Score | None:
        return total(self.par_by_deal) if len(self.par_by_deal) == DEALS else None

    def is_current(self, today: int) -> bool:
        """Whether this day's deal is still the one to play. If the clock has stepped back, the later day stays."""
        return 0 <= self.day - today <= SLOW_CLOCK_DAYS

    def place(self, score: Score) -> int:
        return 1 + sum(other > score for other in self.scores.values())

    def has_finished(self, who: int | None) -> bool:
        """Whether they have finished a try on this day. The record knows even if a wrong clock opened the day twice."""
        return who in self.scores or (who in self.records and self.records[who].last == self.day)

    def with_score(self, who: int, score: Score) -> "Results":
        days = self.records.get(who, Days())
        streak = days.streak + 1 if days.last == self.day - 1 else 1
        days = Days(days.played + 1, days.won, streak, max(streak, days.best_streak), self.day)
        return replace(self, scores=self.scores | {who: score}, records=self.records | {who: days})

    def records_on(self, day: int) -> dict[int, Days]:
        """Each person's record as it stands on the given day.

        A day counts as played or won only once it is over. A streak ends after a whole day without a finished try.
        """
        winners, undecided = (self._winners(), {}) if day > self.day else (set(), self.scores)
        return {
            who: replace(
                days,
                played=days.played - (who in undecided),
                won=days.won + (who in winners),
                streak=days.streak if days.last >= day - 1 else 0,
            )
            for who, days in self.records.items()
        }

    def turned_to(self, day: int) -> "Results":
        """The start of another day. This day is decided, even if a wrong clock has put it after that one."""
        return Results(day, records=self.records_on(max(day, self.day + 1)))

    def renumbered(self, number: Callable[[int], int]) -> "Results":
        scores = {number(who): score for who, score in self.scores.items()}
        return replace(self, scores=scores, records={number(who): days for who, days in self.records.items()})

    def joined(self, other: "Results") -> "Results":
        """This day, with the results of a group that has turned out to be the same group."""
        if other.day != self.day:
            other = other.turned_to(self.day)
        records = dict(self.records)
        for who, theirs in other.records.items():
            both, twice = together([records.get(who, Days()), theirs]), who in self.scores and who in other.scores
            records[who] = replace(both, played=both.played - twice)
        late = {who: score for who, score in other.scores.items() if who not in self.scores}
        return replace(self, scores=self.scores | late, records=records)

    def _winners(self) -> set[int]:
        """The people with the day's best score. Someone who was the only one to finish must beat par to win."""
        best = max(self.scores.values(), default=Score())
        earned = len(self.scores) > 1 or (self.par is not None and best > self.par)
        return {who for who, score in self.scores.items() if earned and score == best}


def together(records: Iterable[Days]) -> Days:
    """Combines one person's records from several groups."""
    played, won, streak, best, last = zip(*map(astuple, (Days(), *records)), strict=True)
    return Days(sum(played), sum(won), max(streak), max(best), max(last))


def in_order(records: dict[int, Days]) -> list[tuple[int, int]]:
    """Pairs of a place and a person, best first. People who have won as many days share a place."""
    order = sorted(records, key=lambda who: (-records[who].won, -records[who].streak, -records[who].played, who))
    places: dict[int, int] = {}
    return [(places.setdefault(records[who].won, place), who) for place, who in enumerate(order, 1)]
