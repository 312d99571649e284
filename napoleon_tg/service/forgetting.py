"""Takes a person's name and id out of everything that is stored.

All that anyone can see goes in one commit. Finished tables can be thousands, so they go a few at a time, by a timer.
"""

import logging
from collections.abc import Sequence

from msgspec.structs import replace

from ..rules import Refusal
from ..store.documents import (
    ACCOUNT,
    ERASURE,
    GROUP,
    KEEP_FINISHED_SECONDS,
    PAST,
    POINTS_LIST,
    RECORDING,
    TABLE,
    Account,
    kinds_of,
)
from ..store.kind import Owner, Unreadable
from ..table import NOBODY, Change, Ending, Stage, Table, identity, match
from . import next_game, nights
from .people import leave
from .saving import recording_id, relabel, save
from .scores.ledger_pages import open_ledgers
from .work import Work

log = logging.getLogger(__name__)

TABLES_AT_ONCE = 20


async def forget(work: Work, account: Account) -> None:
    user = account.person.id
    listed = (*map(TABLE.name, account.tables), *map(GROUP.name, account.awaits))
    own = [kind.name(user) for kind in kinds_of(Owner.PERSON) if kind is not ERASURE]
    await work.load(*own, ERASURE.name(user), *listed)
    finished = (*(await work.get(ERASURE, user) or ()), *(await work.get(PAST, user) or ()))
    await work.discard(*own)
    live = await work.tables(account.tables)
    await work.load(*(ACCOUNT.name(known) for table in live for known in table.known))
    await _forget_rounds(work, live, user)
    for id_ in (table.id for table in live):
        # Read again, since the end of one table can change the title of the next.
        table = await work.get(TABLE, id_)
        assert table is not None
        left = leave(table, user, work.now)
        change = Change(table) if isinstance(left, Refusal) else left
        if change.table.stage is Stage.LOBBY and table.opened_by == user and not change.table.people:
            # An empty lobby counts against its opener's limit, so it must not outlive the opener's account.
            change = change.then(match.end(change.table, Ending.STOPPED))
        # The name is removed before the events become letters, so that no new message holds it.
        await save(work, Change(identity.forget(change.table, user), change.events))
    for group in account.awaits:
        await next_game.withdraw(work, group, user)
    for ledger in await open_ledgers(work, account.groups):
        joined = [entry for entry in ledger.entries.values() if entry.joined_to == ledger.number_of(user)]
        for entry in joined:
            own_account = await work.account(entry.user) or Account(entry.person)
            await forget(work, replace(own_account, groups=(ledger.group,)))
        if ledger.forget(user):
            await relabel(work, ledger.group)
        await nights.forget_the_erased(work, ledger.group)
        # Any of its lines may name them, also one that could not be read.
        await work.discard(POINTS_LIST.name(ledger.group))
    await _erase_some(work, user, finished)


async def go_on(work: Work, user: str) -> None:
    await _erase_some(work, int(user), await work.get(ERASURE, user) or ())


async def _erase_some(work: Work, user: int, finished: tuple[str, ...]) -> None:
    """Takes the person out of the newest few of these tables, and leaves the rest to the timer.

    If the person comes back meanwhile, their new tables are not affected.
    """
    tables = await work.tables(finished[-TABLES_AT_ONCE:])
    await _forget_rounds(work, tables, user)
    for table in tables:
        work.put(TABLE, table.id, identity.forget(table, user))
    if rest := finished[:-TABLES_AT_ONCE]:
        work.put(ERASURE, user, rest, expires_in=KEEP_FINISHED_SECONDS)
        work.set_timer(ERASURE.name(user), work.now)
    else:
        work.delete(ERASURE, user)


async def _forget_rounds(work: Work, tables: Sequence[Table], user: int) -> None:
    ids = [recording_id(table.id, number + 1) for table in tables for number in range(len(table.sheet))]
    await work.load(*map(RECORDING.name, ids))
    for id_ in ids:
        try:
            recording = await work.get(RECORDING, id_)
        except Unreadable as error:
            log.error("%s", error)
            continue
        if recording:
            users = tuple(NOBODY if known == user else known for known in recording.users)
            work.put(RECORDING, id_, replace(recording, users=users))
