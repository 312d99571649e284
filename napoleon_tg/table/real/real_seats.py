"""Who sits where at real cards. One person can arrange all the seats, before the start and when one is left empty."""

import zlib
from collections.abc import Sequence

from msgspec.structs import replace

from ..events import Change, Result
from ..people import Person, Seat
from ..refusals import Declined, Why
from ..state import Stage, Table, TableView, joined
from ..terms import MAX_PLAYERS
from .real_cards import empty_seat, next_entry, to_the_foot

Sitter = Person | str
"""A member, or the name of a guest."""


def key_of(seat: Seat) -> str:
    """What a button carries for whoever has this seat. It stays the same when the order changes."""
    return str(seat.person.id) if seat.person else f"g{zlib.crc32(seat.guest.encode()):x}"


def index_of(table: Table | TableView, key: str) -> int | None:
    return next((index for index, seat in enumerate(table.seats) if key_of(seat) == key), None)


def removable(table: Table | TableView) -> list[int]:
    """The seats that others may empty. Whoever has tapped Join gives up their seat themselves."""
    return [index for index, seat in enumerate(table.seats) if seat.person not in joined(table)]


def sit(table: Table, sitter: Sitter, by: int | None, now: float, place: int = MAX_PLAYERS) -> Result:
    """Seats someone in the lobby at this place, or in the empty seat of a match. `by` is the user who asks for it."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    seat, user = _seat_for(sitter), sitter.id if isinstance(sitter, Person) else None
    if user and table.bars(user):
        return Declined(Why.BARRED)
    if seat.guest and index_of(table, key_of(seat)) is not None:
        return Declined(Why.ALREADY_SEATED)
    if user and table.is_seated(user):
        agrees = user == by and user in table.keeping.placed and table.stage is Stage.LOBBY
        return Change(replace(table, keeping=table.keeping.unplaced(user))) if agrees else Declined(Why.ALREADY_SEATED)
    if table.stage is Stage.PLAYING:
        result = _take_empty_seat(table, seat, now)
    else:
        result = _arranged(table, [*table.seats[:place], seat, *table.seats[place:]])
    return Change(_placed(result.table, [sitter], by)) if isinstance(result, Change) else result


def sit_named(table: Table, sitters: Sequence[Sitter], by: int | None) -> Result:
    """Seats a typed list in the lobby. If it has guests, they replace the lobby's.

    Whoever is seated already keeps their place, unless the list names them all, and so gives the order.
    """
    named = {key_of(seat): seat for seat in map(_seat_for, sitters)}
    replaces_guests = any(seat.guest for seat in named.values())
    kept = {key_of(seat): seat for seat in table.seats if seat.person or key_of(seat) in named or not replaces_guests}
    order = named if kept.keys() <= named.keys() else kept | named
    result = _arranged(table, [kept.get(key) or named[key] for key in order])
    new = [sitter for sitter in sitters if key_of(_seat_for(sitter)) not in kept]
    return Change(_placed(result.table, new, by)) if isinstance(result, Change) else result


def take_off(table: Table, index: int) -> Change:
    gaps, person = table.keeping.gaps, table.seats[index].person
    places = (place for place in range(len(table.seats) + len(gaps)) if place not in gaps)
    place = dict(zip(removable(table), places, strict=False))[index]
    keeping = replace(
        table.keeping.unplaced(person.id) if person else table.keeping, gaps=tuple(sorted((*gaps, place)))
    )
    return Change(replace(table, seats=table.seats[:index] + table.seats[index + 1 :], keeping=keeping))


def move(table: Table, index: int, place: int) -> Result:
    others = table.seats[:index] + table.seats[index + 1 :]
    return _arranged(table, [*others[:place], table.seats[index], *others[place:]])


def as_member(table: Table, index: int, member: Person) -> Change:
    """Gives a guest's seat to the member that they have become."""
    return Change(table.with_seat(index, person=member, guest=""))


def _seat_for(sitter: Sitter) -> Seat:
    return Seat(sitter) if isinstance(sitter, Person) else Seat(guest=sitter)


def _arranged(table: Table, seats: Sequence[Seat]) -> Result:
    if len(seats) > MAX_PLAYERS:
        return Declined(Why.FULL)
    return Change(replace(table, seats=tuple(seats), keeping=replace(table.keeping, gaps=())))


def _placed(table: Table, sitters: Sequence[Sitter], by: int | None) -> Table:
    users = (sitter.id for sitter in sitters if isinstance(sitter, Person) and sitter.has_telegram and sitter.id != by)
    return replace(table, keeping=replace(table.keeping, placed=tuple(dict.fromkeys((*table.keeping.placed, *users)))))


def _take_empty_seat(table: Table, seat: Seat, now: float) -> Result:
    """Whoever has played in this match can only have their own seat back, so that they have one total."""
    if (index := empty_seat(table)) is None:
        return Declined(Why.STARTED)
    if person := seat.person:
        deals = (table.users, *(entry.holders for entry in table.sheet))
        index = next((users.index(person.id) for users in deals if person.id in users), index)
        if table.seats[index].holder or table.seats[index].guest:
            return Declined(Why.NO_OPEN_SEAT)
    former = (known for known in (*table.former, table.seats[index].person) if known)
    table = replace(
        table,
        seats=(*table.seats[:index], seat, *table.seats[index + 1 :]),
        former=tuple(known for known in former if not person or known.id != person.id),
    )
    return Change(to_the_foot(replace(next_entry(table, now), holders=table.users)))
