"""What happens to a group: it is first met, is renamed, or shuts the bot out. Upgrades are in merging.py."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..store.documents import ALIAS, GROUP, TABLE, Alias, Group, spare_alias
from ..table import Change, Stage, Table, Terms, Venue, lobby
from ..table.draw import numbered
from ..table.kinds import MatchKind, Room
from .saving import save
from .work import Work


def found(work: Work, chat: int, title: str, username: str | None, first_chat: int | None = None) -> Group:
    group = Group(str(first_chat or chat), tuple(dict.fromkeys((first_chat or chat, chat))), title, username)
    work.put(GROUP, group.id, group)
    work.put(ALIAS, chat, Alias(group.id))
    return group


async def meet(work: Work, chat: int, title: str, username: str | None) -> Group:
    """Finds this chat's group, or founds it.

    If the group or its alias was lost, it is written again under the same id.
    """
    id_ = await work.group_id_at(chat)
    group = await work.get(GROUP, id_) or found(work, chat, title, username, int(id_))
    await link_chat(work, chat, id_)
    return group


def venue_of(group: Group, topic: int | None) -> Venue:
    return Venue(group.id, group.chat, topic, group.title, group.username)


def new_lobby(work: Work, group: Group, topic: int | None, terms: Terms, room: Room, opener: int | None) -> Table:
    """An empty lobby, which is not saved yet."""
    table = lobby.open_table(work.new_table_id(), venue_of(group, topic), terms, work.pace, opener, work.now)
    return replace(table, opened_as=MatchKind.REAL_CARDS if room is Room.REAL_CARDS else None)


async def update(work: Work, group: Group) -> Group:
    """Saves a group. Its live tables carry a copy of its title and address, so that painting them needs no more."""
    work.put(GROUP, group.id, group)
    for table in await work.tables(group.all_tables):
        assert table.venue is not None
        silent = table.venue.silent and table.venue.chat == group.chat
        await save(work, Change(replace(table, venue=replace(venue_of(group, table.venue.topic), silent=silent))))
    return group


async def shut_out(work: Work, chat: int, topic: int | None = None) -> None:
    """Telegram refuses the bot's messages in a group, or in one topic of it. The players go on in private."""
    group = await work.group_at(chat)
    if group and group.chat == chat:
        await set_silent(work, group.all_tables if topic is None else group.tables_in(topic), True)


async def set_silent(work: Work, tables: Iterable[str], silent: bool) -> None:
    for table in await work.tables(tables):
        if table.venue and table.venue.silent != silent:
            await save(work, Change(replace(table, venue=replace(table.venue, silent=silent))))


async def link_chat(work: Work, chat: int, group: str) -> None:
    for id_ in (str(chat),) if group == str(chat) else (str(chat), spare_alias(chat)):
        await work.get(ALIAS, id_)
        work.put(ALIAS, id_, Alias(group))


async def number_matches(work: Work, tables: Iterable[Table]) -> None:
    for table in numbered([table for table in tables if table.stage is Stage.PLAYING]):
        if (stored := await work.get(TABLE, table.id)) and stored.number != table.number:
            await save(work, Change(replace(stored, number=table.number)))
