"""Saves a changed table, with all that must change in the same commit: timer, indexes and ledger."""

from msgspec.structs import replace

from ..computer import Level
from ..rules import write_round
from ..scoreboard.ledger import round_key
from ..store.documents import (
    ACCOUNT,
    GROUP,
    KEEP_FINISHED_SECONDS,
    PAST,
    RECORDING,
    TABLE,
    Account,
    Recording,
)
from ..table import Change, Stage, Table, clock, identity, lobby
from ..table.events import Ended, RoundEnded, Undone
from ..table.talk import Talk
from . import daily, titles
from .letters import buries_the_board, tell
from .scores import evenings, labels, practice, scorekeeping, seasons
from .scores.ledger_pages import open_ledger
from .work import Work


async def save(work: Work, change: Change, *, repaint: bool = True) -> None:
    table = change.table
    before = await work.get(TABLE, table.id)
    work.set_timer(table.id, clock.due(table, work.pace))
    if table == before:
        return
    moved = before is not None and before.in_round and before.turn != table.turn
    if before and table.talk != Talk():
        mover = before.users[before.public.turn or 0] if moved and before.public else None
        table = replace(table, talk=table.talk.among(table.talkers, mover))
    if buries_the_board(table, change.events):
        table = replace(table, reposts=table.reposts + 1)
    if labels.needs_labels(table, before):
        table, others_changed = await labels.with_labels(work, table)
        if others_changed and table.venue:
            await relabel(work, table.venue.group, but=table.id)
    ended = Ended() in change.events
    work.put(TABLE, table.id, table, expires_in=KEEP_FINISHED_SECONDS if ended else None)
    if repaint:
        work.mark(table.id)
    work.moves += moved
    work.needs_search |= table.has_hints or (table.terms.level is Level.HARD and lobby.computers(table) > 0)
    if before is None or before.stage is not table.stage:
        work.journal.append(f"table {table.id}: {table.ending or table.stage}")
    await _index(work, before, table, ended)
    if RoundEnded() in change.events:
        await _record_round(work, table)
    for event in change.events:
        if isinstance(event, Undone) and table.venue:
            await scorekeeping.set_void(work, table.venue.group, round_key(table.id, event.serial), True)
    if ended and table.venue:
        await _close(work, table, table.venue.group)
    view = table.view()
    for event in change.events:
        tell(work, table, view, await labels.labelled_event(work, table, event))
    if ended and table.contest:
        await daily.try_ended(work, table, table.contest)


async def relabel(work: Work, group_id: str, but: str = "") -> None:
    """Brings the names on a group's live tables up to date with its roster."""
    group, ledger = await work.get(GROUP, group_id), await open_ledger(work, group_id)
    for table in await work.tables(id_ for id_ in (group.all_tables if group else ()) if id_ != but):
        if (labelled := identity.map_people(table, ledger.labelled)) != table:
            work.put(TABLE, table.id, labelled)
            work.mark(table.id)


async def relist(work: Work, table: Table) -> None:
    """Puts a live table back in the lists of its people and its group."""
    for user, person in table.known.items():
        account = await work.account(user) or Account(person.unlabelled)
        work.put_account(replace(account, tables=tuple(dict.fromkeys((*account.tables, table.id)))))
    if table.venue and (group := await work.get(GROUP, table.venue.group)):
        work.put(GROUP, group.id, group.with_tables(table.venue.topic, table.id))


def recording_id(table: str, number: int | str) -> str:
    return f"{table}:{number}"


async def _index(work: Work, before: Table | None, table: Table, ended: bool) -> None:
    """Keeps each person's lists of the tables that hold their name, so that nothing ever has to search for those."""
    was, known = before.known if before else {}, table.known
    changed = was.keys() | known.keys() if ended else was.keys() ^ known.keys()
    await work.load(*map(ACCOUNT.name, changed), *map(PAST.name, known if ended else ()))
    for user in changed:
        if account := await work.account(user) or (Account(known[user].unlabelled) if user in known else None):
            others = tuple(id_ for id_ in account.tables if id_ != table.id)
            live = user in known and table.stage is not Stage.OVER
            work.put_account(replace(account, tables=(*others, table.id) if live else others))
    for user in filter(None, {*table.users} if ended else {*(before.users if before else ())} ^ {*table.users}):
        if (account := await work.account(user)) and set(account.tables) - {table.id}:
            await titles.assign(work, account)
    # Finished tables are not listed in the account. Every request reads that, so it must stay small.
    for user in known if ended else ():
        past = await work.get(PAST, user) or {}
        kept = {id_: when for id_, when in past.items() if when > work.now - KEEP_FINISHED_SECONDS}
        work.put(PAST, user, kept | {table.id: work.now}, expires_in=KEEP_FINISHED_SECONDS)


async def _record_round(work: Work, table: Table) -> None:
    group = table.venue.group if table.venue else None
    if table.round is not None:
        holders = table.sheet[-1].holders
        stand_ins = tuple(seat for seat, user in enumerate(table.users) if holders[seat] is None and user is not None)
        recording = Recording(
            write_round(table.round), group, holders, table.marshals, stand_ins, time=work.now, made_for=table.made_for
        )
        recording = replace(recording, played_out_from=table.played_out_from)
        if table.contest:
            recording = replace(recording, group=table.contest.group or None, contest=table.contest, deal=table.deals)
        work.put(RECORDING, recording_id(table.id, len(table.sheet)), recording, expires_in=KEEP_FINISHED_SECONDS)
    work.journal.append(f"table {table.id}: round {len(table.sheet)} scored")
    if group is not None:
        await scorekeeping.round_ended(work, table, group)
    await practice.round_ended(work, table)


async def _close(work: Work, table: Table, group_id: str) -> None:
    if group := await work.get(GROUP, group_id):
        work.put(GROUP, group_id, group.without_table(table.id))
    await seasons.table_ended(work, group_id)
    if table.sheet:
        await evenings.match_ended(work, table, group_id)
        number, last = await scorekeeping.match_ended(work, table, group_id), recording_id(table.id, len(table.sheet))
        if recording := await work.get(RECORDING, last):
            work.put(RECORDING, last, replace(recording, match=number), expires_in=KEEP_FINISHED_SECONDS)
