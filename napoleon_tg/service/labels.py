"""Keeps the names on a group's tables the same as in its roster, so that painting a table needs no roster."""

from ..table import Person, Table, identity
from .ledger_pages import open_ledger
from .scorekeeping import note_group
from .work import Work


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
    if new := [person for person in table.seated if not ledger.number_of(person.id)]:
        ledger.enrol_all(new)
        await note_group(work, new, ledger.group)
    changed = any(ledger.entries[number].tag != member.tag for number, member in before.items())
    return identity.map_people(table, ledger.labelled), changed


async def labelled(work: Work, group: str, person: Person | None) -> Person | None:
    """A person as this group's screens show them."""
    return person and (await open_ledger(work, group)).labelled(person)
