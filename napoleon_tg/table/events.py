"""What a change to a table has to tell someone, beyond the board and the panels."""

from msgspec import Struct

from .people import Person
from .refusals import Refused
from .sheet import Entry
from .state import Table


class Joined(Struct, frozen=True):
    person: Person


class RoundEnded(Struct, frozen=True):
    """The round is the table's own, and the last on its sheet."""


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
    """To end the table, or no longer. It has not ended."""

    person: Person
    agrees: bool


class Freed(Struct, frozen=True):
    person: Person
    admin: Person | None
    """None for an anonymous one."""


class TookOver(Struct, frozen=True):
    seat: int
    before: Person | None


class Bumped(Struct, frozen=True):
    """The seat that this person was waiting for has its player back."""

    person: Person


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
