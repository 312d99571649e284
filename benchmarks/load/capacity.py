"""The search for the most tables that a bot holds. Each try takes over a minute, so there are few."""

import statistics
from dataclasses import dataclass, field

from ..report import margin

HELD_SECONDS = 2
NEAR_SECONDS = 1


@dataclass
class Search:
    """Once the budget is spent, a table's cycle of thinking and waiting grows in step with the number of tables.

    So each try gives an estimate. The next try uses the mean estimate of the tries whose p95 was near the limit.
    """

    guess: int
    think: float
    tries: list[tuple[int, float]] = field(default_factory=list)
    """Each try's number of tables, and its prompt p95."""

    def next(self) -> int:
        if not self.tries:
            return self.guess
        held = [tables for tables, p95 in self.tries if p95 <= HELD_SECONDS]
        failed = [tables for tables, p95 in self.tries if p95 > HELD_SECONDS]
        between = (max(held) + min(failed)) / 2 if held and failed else None
        return max(1, round(self.held or between or self._estimate(*self.tries[-1])))

    @property
    def estimates(self) -> list[float]:
        return [self._estimate(tables, p95) for tables, p95 in self.tries if abs(p95 - HELD_SECONDS) <= NEAR_SECONDS]

    @property
    def held(self) -> float | None:
        """The estimated number of tables held, or None if no try's p95 was near the limit."""
        return statistics.fmean(self.estimates) if self.estimates else None

    @property
    def margin(self) -> float | None:
        return margin(self.estimates)

    def _estimate(self, tables: int, p95: float) -> float:
        return tables * (self.think + HELD_SECONDS) / (self.think + p95)
