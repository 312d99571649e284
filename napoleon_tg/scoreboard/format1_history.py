"""The last few matches of a group, as format 1 kept them. opening_balance.py carries them into the ledger."""

from msgspec import Struct
from msgspec.structs import replace

from ..table import NOBODY, Entry, Presence, TableView
from ..table.identity import forget_on_sheet

KEPT_MATCHES = 10


class Summary(Struct, frozen=True):
    """One finished match. It holds user ids and no names, which are looked up when it is shown."""

    table: str
    topic: int | None
    ended: float
    users: tuple[int | None, ...]
    """Who had each seat at the end; None for a computer."""
    marshals: tuple[int, ...]
    sheet: tuple[Entry, ...]
    left: tuple[int, ...] = ()
    """The seats that had been given up."""


class History(Struct, frozen=True):
    matches: tuple[Summary, ...] = ()
    """Newest first."""

    def after(self, table: TableView, now: float) -> "History":
        topic = table.venue.topic if table.venue else None
        left = tuple(index for index, seat in enumerate(table.seats) if seat.presence is Presence.LEFT)
        summary = Summary(table.id, topic, now, table.users, table.marshals, table.sheet, left)
        return History((summary, *self.matches)[:KEPT_MATCHES])

    def without(self, user: int) -> "History":
        return History(
            tuple(
                replace(
                    match,
                    users=tuple(NOBODY if known == user else known for known in match.users),
                    sheet=forget_on_sheet(match.sheet, user),
                )
                for match in self.matches
            )
        )
