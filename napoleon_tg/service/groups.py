"""What happens to a group: it is renamed, upgraded, or shuts the bot out."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..store.documents import ALIAS, GROUP, Alias, Group
from ..table import Change, Venue
from .saving import save
from .work import Work


def found(work: Work, chat: int, title: str, username: str | None) -> Group:
    """A group's own id is its first chat id, which stays when the chat's id changes."""
    group = Group(str(chat), (chat,), title, username)
    work.put(GROUP, group.id, group)
    work.put(ALIAS, chat, Alias(group.id))
    return group


def venue_of(group: Group, topic: int | None) -> Venue:
    return Venue(group.id, group.chat, topic, group.title, group.username)


async def update(work: Work, group: Group) -> Group:
    """Saves a group. Its live tables carry a copy of its title and address, so that painting them needs no more."""
    work.put(GROUP, group.id, group)
    for table in await work.tables(group.tables.values()):
        assert table.venue is not None
        silent = table.venue.silent and table.venue.chat == group.chat
        await save(work, Change(replace(table, venue=replace(venue_of(group, table.venue.topic), silent=silent))))
    return group


async def upgrade(work: Work, old: int, new: int) -> None:
    """Telegram may tell of an upgrade three times, and in any order. It is carried out once."""
    group = await work.group_at(old)
    if group is None or new in group.chats:
        return
    # Something said in the supergroup may have come first, and founded it as a group of its own.
    if early := await work.group_at(new):
        for table in await work.tables(early.tables.values()):
            assert table.venue is not None
            await save(work, Change(replace(table, venue=replace(table.venue, group=group.id))))
        group = replace(group, tables=early.tables | group.tables)
        work.delete(GROUP, early.id)
    work.put(ALIAS, new, Alias(group.id))
    work.journal.append(f"group {old} became {new}")
    await update(work, replace(group, chats=(*group.chats, new)))


async def shut_out(work: Work, chat: int, topic: int | None = None) -> None:
    """Telegram refuses the bot's messages in a group, or in one topic of it. The players go on in private."""
    group = await work.group_at(chat)
    if group and group.chat == chat:
        await set_silent(work, (id_ for key, id_ in group.tables.items() if topic in (None, key)), True)


async def set_silent(work: Work, tables: Iterable[str], silent: bool) -> None:
    for table in await work.tables(tables):
        if table.venue and table.venue.silent != silent:
            await save(work, Change(replace(table, venue=replace(table.venue, silent=silent))))
