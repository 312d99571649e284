"""One person's record in practice, which is kept apart from every group's."""

from collections.abc import Iterable

from msgspec import Struct

from ..computer import Level
from ..rules import Outcome, Role


class Sums(Struct, frozen=True, array_like=True):
    rounds: int = 0
    points: int = 0

    @property
    def average(self) -> float:
        """The mean points per round."""
        return self.points / self.rounds if self.rounds else 0


def added(sums: Iterable[Sums]) -> Sums:
    sums = list(sums)
    return Sums(sum(each.rounds for each in sums), sum(each.points for each in sums))


class PracticeRecord(Struct, frozen=True):
    by_level: dict[Level, dict[Role, Sums]] = {}
    """The rounds against each level of computer, by the person's role in them."""

    def with_round(self, level: Level, outcome: Outcome, seat: int) -> "PracticeRecord":
        roles, role = self.by_level.get(level, {}), outcome.role(seat)
        sums = added([roles.get(role, Sums()), Sums(1, outcome.points[seat])])
        return PracticeRecord(self.by_level | {level: roles | {role: sums}})
