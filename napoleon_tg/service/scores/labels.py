"""Keeps the names on a group's tables the same as in its roster, so that painting a table needs no roster."""

from msgspec.structs import asdict, replace

from ...table import Person, Stage, Table, identity
from ...table.events import Event
from ..work import Work
from .ledger_pages import open_ledger
from .scorekeeping import note_group


def needs_labels(table: Table, before: Table | None) -> bool:
    """Whether the people of a group's table have changed. If not, a move has no need of the roster."""
    if table.venue is None:
        return False
    return before is None or table.people != before.people or any(person.tag is None for person in table.seated)


async def with_labels(work: Work, table: Table) -> tuple[Table, bool]:
    """Makes members of all who sit at a group's table, and gives everyone there their label.

    Also returns whether that has changed the label of an earlier member, as the coming of a namesake does.
    """
    assert table.venue is not None
    ledger = await open_ledger(work, table.venue.group)
    before = ledger.entries
    if table.stage is Stage.LOBBY:
        # A rematch can bring an entry that has since been joined to a member, who has a seat of their own to take.
        joined = {entry.user for entry in before.values() if entry.joined_to}
        seats = tuple(seat for seat in table.seats if not (seat.person and seat.person.id in joined))
        table = replace(table, seats=seats)
    if new := [person for person in table.seated if not ledger.number_of(person.id)]:
        ledger.enrol_all(new)
        await note_group(work, new, ledger.group)
    return identity.map_people(table, ledger.labelled), ledger.tags_changed_since(before)


async def labelled(work: Work, group: str, person: Person | None) -> Person | None:
    """A person as this group's screens show them."""
    return person and (await open_ledger(work, group)).labelled(person)


async def labelled_event(work: Work, table: Table, event: Event) -> Event:
    """The event with labels for its people. They may have no seat, as an admin who frees one need not."""
    people = {field: value for field, value in asdict(event).items() if isinstance(value, Person) and value.tag is None}
    if table.venue is None or not people:
        return event
    ledger = await open_ledger(work, table.venue.group)
    return replace(event, **{field: ledger.labelled(person) for field, person in people.items()})


async def labelled_at(work: Work, table: Table, person: Person) -> Person:
    """A person as this table's screens show them, whether or not they have a seat there."""
    return (await open_ledger(work, table.venue.group)).labelled(person) if table.venue else person
