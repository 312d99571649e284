"""How two groups become one.

When a group is upgraded to a supergroup, Telegram gives it a new chat id. If someone uses the bot in the new chat
before the news of the upgrade arrives, the bot takes that chat for a new group. That newer group is then merged into
the older one, which keeps its id. Settings, tables and the ledger are merged here. Every other document of a group is
merged by the function that its row in store/documents.py names.
"""

from functools import cache
from typing import Any

from msgspec.structs import replace

from ..scoreboard.ledger import renumbered
from ..scoreboard.roster import Member
from ..store.documents import GROUP, LEDGER, MATCHES, SEASON, Group, kinds_of
from ..store.kind import Kind, Merge, Owner, Renumber, Timer
from ..table import Ending, Stage, Table, Terms, match
from ..table.kinds import Room
from . import daily, groups, next_game, nights
from .saving import relabel, save
from .scores import seasons
from .scores.ledger_pages import Ledger, open_ledger
from .scores.scorekeeping import note_group
from .work import Work


async def upgrade(work: Work, old: int, new: int) -> None:
    """Moves a group to its new chat id. Telegram may report an upgrade three times, but it is carried out once."""
    group = await work.group_at(old)
    if group is None or new in group.chats:
        return
    newer = await work.group_at(new)
    group = replace(group, chats=(*group.chats, new))
    await groups.link_chat(work, new, group.id)
    work.journal.append(f"group {old} became {new}")
    await (_merge_groups(work, group, newer) if newer and newer.id != group.id else groups.update(work, group))
    await nights.refresh(work, group.id)


async def merge_documents(work: Work, older_id: str, newer_id: str) -> None:
    """Adds the newer group's ledger to the end of the older group's, and merges the documents beside it."""
    newer, older = await open_ledger(work, newer_id), await open_ledger(work, older_id)

    @cache
    def renumber(number: int) -> int:
        return older.enrol(newer.entries[number].user) if number in newer.entries else older.unused_number()

    older.enrol_all(member.person for member in newer.entries.values())
    if newer.entries:
        older.put(
            *(_merged_member(older.entries[renumber(own.number)], own, renumber) for own in newer.entries.values())
        )
    await seasons.renumber_names(newer, older.book.board.season.number - 1)
    for item in await newer.items(newer.book.pages):
        await older.append(renumbered(item, renumber))
    for kind in kinds_of(Owner.GROUP):
        await _merge_by_row(work, kind, older_id, newer_id, renumber)
    await note_group(work, newer.roster.values(), older_id, instead_of=newer_id)
    await _delete_ledger(work, newer)


async def _merge_groups(work: Work, older: Group, newer: Group) -> None:
    await merge_documents(work, older.id, newer.id)
    work.delete(GROUP, newer.id)
    group = await groups.update(work, _merged_group(older, newer, work.now))
    for user in newer.waiting:
        await next_game.note(work, user, group.id, instead_of=newer.id)
    await _close_spare_lobbies(work, group)
    await relabel(work, group.id)
    await daily.refresh(work, group)
    await seasons.follow_zone(work, group)
    for topic in group.tables:
        await groups.number_matches(work, await work.tables(group.tables_in(topic)))


def _merged_group(older: Group, newer: Group, now: float) -> Group:
    """The older group's settings stay, unless nobody has ever changed them. The latest time zone chosen holds."""
    untouched = older.terms == Terms() and not (older.language_settled or older.anyone_may_set)
    group = replace(newer, id=older.id, chats=older.chats, tables=older.tables) if untouched else older
    for topic, ids in newer.tables.items():
        group = group.with_tables(topic, *ids)
    waiting = tuple(dict.fromkeys((*older.waiting, *newer.waiting)))
    calendar = older.calendar.moved_to(newer.calendar.zone, now) if newer.calendar.is_chosen else older.calendar
    return replace(group, title=newer.title, username=newer.username, greeted=True, waiting=waiting, calendar=calendar)


def _merged_member(older: Member, newer: Member, renumber: Renumber) -> Member:
    return replace(
        older,
        nickname=older.nickname or newer.nickname,
        retired=older.retired or newer.retired,
        joined_to=newer.joined_to and renumber(newer.joined_to),
        met=tuple(map(renumber, newer.met)),
    )


async def _merge_by_row(work: Work, kind: Kind[Any], older_id: str, newer_id: str, renumber: Renumber) -> None:
    if not callable(kind.merge) or (newer := await work.get(kind, newer_id)) is None:
        return
    work.put(kind, older_id, kind.merge(await work.get(kind, older_id), newer, renumber))
    work.delete(kind, newer_id)
    if kind.timer is Timer.AT_ONCE:
        work.set_timer(kind.name(older_id), work.now)  # Its chore clears the timer if no work is left.


async def _delete_ledger(work: Work, ledger: Ledger) -> None:
    book = ledger.book
    parts = ((LEDGER, book.pages), (MATCHES, book.index_pages), (SEASON, range(1, book.board.season.number)))
    await work.discard(
        *(kind.name(ledger.group) for kind in kinds_of(Owner.GROUP) if kind.merge is Merge.WITH_THE_LEDGER),
        *(kind.name(ledger.id(part)) for kind, numbers in parts for part in numbers),
    )


async def _close_spare_lobbies(work: Work, group: Group) -> None:
    """If a topic now has two lobbies for the same sort of table, the fuller one stays open. All matches go on."""
    kept: dict[tuple[int | None, Room], Table] = {}
    for table in sorted(await work.tables(group.all_tables), key=lambda table: -len(table.seats)):
        if (
            table.stage is Stage.LOBBY
            and table.venue
            and kept.setdefault((table.venue.topic, table.room), table) is not table
        ):
            await save(work, match.end(table, Ending.STOPPED, work.now))
