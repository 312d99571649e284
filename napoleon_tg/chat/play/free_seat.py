"""/freeseat: an admin frees a seat."""

from ...rules import Refusal
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.play import questions
from ...screens.scores.finding import nobody_fits
from ...service import people
from ...service.scores.ledger_pages import open_ledger
from ...table import Change, Declined, Person, Table, Why, presence
from ..scores.finding import members_meant
from ..typed_words import adds_nothing, meanings
from ..visit import Visit


async def kick(visit: Visit, text: str) -> Toast | None:
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    tables = await visit.tables_here()
    if not tables:
        return obstacles.no_table(visit.t)
    if text:
        found = members_meant(visit, await open_ledger(visit.work, visit.group.id), text)
        if found.members:
            return _ask(visit, tables, {member.user for member in found.members})
        if not (meanings(text) and adds_nothing(text)):
            return nobody_fits(text, visit.t)
    if whom := visit.request.replied_to:
        return _ask(visit, tables, {whom.id})
    if not (seats := [(table.view(), person) for table in tables for person in table.seated]):
        return obstacles.nobody_seated(visit.t)
    visit.reply(questions.which_seat(seats, visit.t), "kick")
    return None


async def kick_button(visit: Visit, press: Press) -> Toast | None:
    """The tap tells who an anonymous admin is. They could otherwise free their own seat, and escape last place."""
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    table = await visit.table(press.table)
    person = next((person for person in table.people if str(person.id) == press.argument), None)
    if person is None or (left := _without(table, person, visit.work.now)) is None:
        return obstacles.not_seated_here(visit.t)
    # Someone whose seat is freed does not come last, so an admin who frees their own just leaves.
    await visit.apply(table, left if person.id == visit.person.id else presence.bar(left, person, visit.person))
    visit.show(questions.seat_chosen(table.view(), person, visit.chat_words), "which")
    return None


def _ask(visit: Visit, tables: list[Table], users: set[int]) -> Toast | None:
    """A seat is freed for good, so there is always a question."""
    seats = [
        (table.view(), person)
        for table in tables
        for person in {person.id: person for person in table.people}.values()
        if person.id in users and _without(table, person, visit.work.now)
    ]
    if not seats:
        return obstacles.not_seated_here(visit.t)
    question = questions.which_seat(seats, visit.t) if seats[1:] else questions.free_seat(*seats[0], visit.t)
    visit.reply(question, "kick")
    return None


def _without(table: Table, person: Person, now: float) -> Change | None:
    """The table once this person has left it, if they have a seat to free. Leaving first does not keep it."""
    left = people.leave(table, person.id, now)
    if left == Declined(Why.ALREADY_LEFT) and person.id not in table.barred:
        return Change(table)
    return None if isinstance(left, Refusal) else left
