"""A score sheet by player. A seat can change hands, and each round belongs to whoever it was dealt to."""

from collections.abc import Sequence

from msgspec import Struct

from .sheet import Entry
from .state import Table, TableView


class Share(Struct, frozen=True):
    """What one player has scored in one seat."""

    seat: int
    user: int | None
    """The player's id. It is None for a computer, including one that was dealt the cards of someone who had left."""
    points: tuple[int | None, ...]
    """The points for each round of the sheet, with None where someone else held the seat."""

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))

    @property
    def rounds(self) -> int:
        return sum(points is not None for points in self.points)


def shares(sheet: Sequence[Entry], holders: Sequence[int | None] = ()) -> tuple[Share, ...]:
    """Every player's share, in order of seat, and within a seat in the order in which they held it.

    `holders` are the players of a round that is under way. They get a share even if they have not scored yet.
    """
    deals = [*(entry.holders for entry in sheet), *([holders] if holders else [])]
    players = dict.fromkeys(player for deal in deals for player in enumerate(deal))
    return tuple(
        Share(seat, user, tuple(entry.outcome.points[seat] if entry.holders[seat] == user else None for entry in sheet))
        for seat, user in sorted(players, key=lambda player: player[0])
    )


def own_totals(table: Table | TableView) -> tuple[int, ...]:
    """For each seat, the total of the player who was dealt its latest hand."""
    totals = {(share.seat, share.user): share.total for share in shares(table.sheet, table.holders)}
    return tuple(totals[player] for player in enumerate(table.holders))
