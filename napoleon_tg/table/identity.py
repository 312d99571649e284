"""Renaming and forgetting the people at a table. A person is identified by user id, never by name."""

from collections.abc import Callable

from msgspec.structs import replace

from .people import NOBODY, Person, Presence
from .sheet import Entry
from .state import Stage, Table

FORGOTTEN = Person(NOBODY, "")


def rename(table: Table, person: Person) -> Table:
    return map_people(table, lambda known: person if known.id == person.id else known)


def forget(table: Table, user: int) -> Table:
    """Takes a person's name and id out of a table. Their seat and its points stay, without a name."""
    if (seat := table.seat_of(user)) is not None and table.stage is not Stage.OVER:
        table = table.with_seat(seat, presence=Presence.LEFT)
    stays_barred = user in table.barred and table.stage is not Stage.OVER
    table = replace(
        table,
        joining=tuple(person for person in table.joining if person.id != user),
        end_votes=tuple(voter for voter in table.end_votes if voter != user),
        barred=(*(other for other in table.barred if other != user), *[table.fingerprint(user)] * stays_barred),
        freed_by=tuple(admin for admin in table.freed_by if admin != user),
        keeping=table.keeping.forgetting(user),
        opened_by=None if table.opened_by == user else table.opened_by,
        holders=_without(table.holders, user),
        last_round=table.last_round and forget_on_sheet((table.last_round,), user)[0],
        dealt_ahead=tuple(_without(holders, user) for holders in table.dealt_ahead),
        sheet=forget_on_sheet(table.sheet, user),
    )
    return map_people(table, lambda known: FORGOTTEN if known.id == user else known)


def forget_on_sheet(sheet: tuple[Entry, ...], user: int) -> tuple[Entry, ...]:
    return tuple(replace(entry, holders=_without(entry.holders, user)) for entry in sheet)


def _without(holders: tuple[int | None, ...], user: int) -> tuple[int | None, ...]:
    return tuple(NOBODY if holder == user else holder for holder in holders)


def map_people(table: Table, change: Callable[[Person], Person]) -> Table:
    seats = tuple(
        replace(seat, person=seat.person and change(seat.person), successor=seat.successor and change(seat.successor))
        for seat in table.seats
    )
    return replace(
        table, seats=seats, joining=tuple(map(change, table.joining)), former=tuple(map(change, table.former))
    )
