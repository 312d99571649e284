"""What happens to a person, at all their tables at once: a new name, a block, leaving."""

from msgspec.structs import replace

from ..rules import Refusal
from ..store.documents import Account
from ..table import Change, Person, Presence, Result, Stage, Table, identity, lobby, presence
from ..table.real import real_cards
from . import next_game, nights
from .saving import relabel, save
from .scores.ledger_pages import open_ledgers
from .work import Work


async def update(work: Work, account: Account) -> None:
    """Saves an account, and updates the person's name and presence at each of their tables."""
    before = await work.account(account.person.id)
    if account == before:
        return
    work.put_account(account)
    user = account.person.id
    if before and _names(before.person) != _names(account.person):
        await _rename_in_groups(work, account)
    for table in await work.tables(account.tables):
        change = Change(identity.rename(table, account.person))
        seat = table.seat_of(user)
        result: Result = change
        if table.kind.has_panels and not account.reachable and before and before.reachable:
            result = presence.go_away(change.table, user, Presence.BLOCKED, work.now)
        elif account.reachable and seat is not None and table.seats[seat].presence is Presence.BLOCKED:
            result = presence.come_back(change.table, user, work.now)
        await save(work, change if isinstance(result, Refusal) else result)


def _names(person: Person) -> tuple[str, str, str]:
    return person.name, person.surname, person.username


async def _rename_in_groups(work: Work, account: Account) -> None:
    person = account.person
    for ledger in await open_ledgers(work, account.groups):
        if number := ledger.number_of(person.id):
            # A username that someone else had is theirs no more.
            wanted, entries = person.username.casefold(), ledger.entries
            lost = [
                replace(own, username="") for own in entries.values() if wanted and own.username.casefold() == wanted
            ]
            ledger.put(*lost, entries[number].named_as(person))
            if ledger.tags_changed_since(entries):
                await relabel(work, ledger.group)


async def unreachable(work: Work, user: int) -> None:
    if account := await work.account(user):
        await update(work, replace(account, reachable=False))


def leave(table: Table, user: int, now: float) -> Result:
    if table.stage is Stage.LOBBY:
        return lobby.stand_up(table, user)
    without = lobby.not_joining(table, user)
    left = presence.go_away(without, user, Presence.LEFT, now)
    if isinstance(left, Change) and not table.kind.is_dealt:
        # The pad asks who takes the seat, so it comes under the notice.
        return Change(real_cards.to_the_foot(left.table), left.events)
    return Change(without) if isinstance(left, Refusal) and without != table else left


async def left_group(work: Work, chat: int, user: int, *, removed: bool = False, by: Person | None = None) -> None:
    """Someone whom an admin has removed did not walk out, so their seat in a match is freed, as by /freeseat."""
    group = await work.group_at(chat)
    if group is None or group.chat != chat:
        return
    await next_game.withdraw(work, group.id, user)
    await nights.withdraw(work, group, user)
    for table in await work.tables(group.all_tables):
        if not isinstance(change := leave(table, user, work.now), Refusal):
            is_freed = removed and table.stage is Stage.PLAYING and table.is_seated(user)
            await save(work, presence.bar(change, table.known[user], by) if is_freed else change)
