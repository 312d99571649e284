"""The events of a change to a table: news that someone must be told, beyond the board and the panels."""

from msgspec import Struct

from .people import Person
from .refusals import Refused
from .sheet import Entry
from .state import Table


class Joined(Struct, frozen=True):
    person: Person


class RoundEnded(Struct, frozen=True):
    """A round has been scored. It is the last entry on the sheet and, if the bot dealt it, still `table.round`."""


class Undone(Struct, frozen=True):
    """The round that was the last on the sheet is taken back."""

    by: Person
    entry: Entry
    serial: int


class PassedOut(Struct, frozen=True):
    pass


class Ended(Struct, frozen=True):
    pass


class Nudged(Struct, frozen=True):
    seat: int


class StoodIn(Struct, frozen=True):
    seat: int


class Paused(Struct, frozen=True):
    by: Person | None = None


class Resumed(Struct, frozen=True):
    by: Person | None = None


class Voted(Struct, frozen=True):
    """Someone has voted to end the table, or has withdrawn their vote. The table has not ended."""

    person: Person
    agrees: bool


class Freed(Struct, frozen=True):
    person: Person
    admin: Person | None
    """The admin who freed the seat, or None if they are anonymous."""


class TookOver(Struct, frozen=True):
    seat: int
    before: Person | None


class Bumped(Struct, frozen=True):
    """This person was waiting to take over a seat, but its player has come back."""

    person: Person
    seat: int | None = None
    """The seat that they get instead, if another is open to them."""


Event = (
    Joined
    | RoundEnded
    | PassedOut
    | Ended
    | Nudged
    | StoodIn
    | Paused
    | Resumed
    | TookOver
    | Bumped
    | Voted
    | Freed
    | Undone
)


class Change(Struct, frozen=True):
    table: Table
    events: tuple[Event, ...] = ()

    def then(self, later: "Change") -> "Change":
        return Change(later.table, self.events + later.events)


Result = Change | Refused
