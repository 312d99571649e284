"""/freeseat: an admin frees a seat."""

from ...rules import Refusal
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.play import questions
from ...screens.scores.finding import nobody_fits
from ...service import people
from ...service.ledger_pages import open_ledger
from ...table import Change, Declined, Table, Why, presence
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
        if visit.account is None:
            # The tap tells who an anonymous admin is. They could otherwise free their own seat, and escape last place.
            return _ask(visit, tables, {whom.id})
        refusals = [await _free(visit, table, whom.id) for table in tables]
        return refusals[0] if all(refusals) else None
    if not any(table.seated for table in tables):
        return obstacles.nobody_seated(visit.t)
    visit.reply(questions.which_seat([table.view() for table in tables], visit.t), "kick")
    return None


async def kick_button(visit: Visit, press: Press) -> Toast | None:
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    table = await visit.table(press.table)
    refusal = await _free(visit, table, int(press.argument) if press.argument.isdecimal() else 0)
    if refusal is None:
        visit.show(questions.chosen(table.view(), False, visit.chat_words), "which")
    return refusal


def _ask(visit: Visit, tables: list[Table], users: set[int]) -> Toast | None:
    """A seat is freed for good, and a name can be mistyped, so a name always gets a question, even in a reply."""
    if not any(person.id in users for table in tables for person in table.seated):
        return obstacles.not_seated_here(visit.t)
    visit.reply(questions.which_seat([table.view() for table in tables], visit.t, users), "kick")
    return None


async def _free(visit: Visit, table: Table, user: int) -> Toast | None:
    person = next((person for person in table.people if person.id == user), None)
    left = people.leave(table, user, visit.work.now)
    if left == Declined(Why.ALREADY_LEFT) and user not in table.barred:
        left = Change(table)
    if person is None or isinstance(left, Refusal):
        return obstacles.not_seated_here(visit.t)
    admin = visit.person if visit.account else None
    # A kicked player keeps their place in the results, so an admin who kicks themself just leaves.
    await visit.apply(table, left if admin and admin.id == user else presence.bar(left, person, admin))
    return None
