"""Limits on how many tables and groups one person may have, and how many tables one group may have.

They are checked against what a request has changed, so no route can skip them. Only growth is refused: a person or a
group that is already over a limit can play on.
"""

from ...screens import Toast
from ...screens.common import obstacles
from ...store.documents import ACCOUNT, GROUP, TABLE
from ...table import Stage, Table
from ...table.state import scorekeepers
from ..visit import Visit
from .rates import MOST_GROUPS, MOST_TABLES, MOST_TABLES_IN_A_GROUP, NEW_TABLES


async def overstepped(visit: Visit) -> Toast | None:
    """The refusal, if the step so far has gone past a limit."""
    work, sender = visit.work, visit.request.sender
    tables = work.changes(TABLE)
    if sender:
        sat_down = any(_holds(new, sender.id) and not _holds(old, sender.id) for old, new in tables)
        if sat_down and await has_too_many_tables(visit, sender.id):
            return obstacles.at_most_tables(MOST_TABLES, visit.t)
        if await _entered_a_group_too_many(visit, sender.id):
            return obstacles.at_most_groups(MOST_GROUPS, visit.t)
    for before, group in work.changes(GROUP):
        grown = len(group.all_tables) > len(before.all_tables if before else ())
        if grown and len(await work.tables(group.all_tables)) > MOST_TABLES_IN_A_GROUP:
            return obstacles.group_is_full(MOST_TABLES_IN_A_GROUP, visit.t)
    if any(old is None for old, _ in tables) and not visit.request.may(NEW_TABLES):
        return obstacles.enough_new_tables(visit.t)
    return None


async def has_too_many_tables(visit: Visit, user: int, *, one_more: bool = False) -> bool:
    account = await visit.work.account(user)
    if account is None or len(account.tables) + one_more <= MOST_TABLES:
        return False
    return sum(_holds(table, user) for table in await visit.work.tables(account.tables)) + one_more > MOST_TABLES


async def _entered_a_group_too_many(visit: Visit, user: int) -> bool:
    """A group counts as soon as the person takes a seat there, since it is too late to refuse once play begins."""
    work = visit.work
    for before, after in work.changes(ACCOUNT):
        if before and after.person.id == user and len({*after.groups, *after.awaits, *after.tables}) > MOST_GROUPS:
            return len(await work.groups_of(after)) > max(MOST_GROUPS, len(await work.groups_of(before)))
    return False


def _holds(table: Table | None, user: int) -> bool:
    if table is None or table.stage is Stage.OVER:
        return False
    opened = (table.stage is Stage.LOBBY and table.opened_by == user) or user in scorekeepers(table)
    return opened or table.has_place_for(user) or any(person.id == user for person in table.joining)
