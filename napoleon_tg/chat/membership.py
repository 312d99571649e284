"""The bot's own comings and goings in a chat."""

from msgspec.structs import replace

from ..screens.common import guide
from ..service import Work, groups, merging
from ..store.documents import GROUP
from .visit import Visit


async def let_in(visit: Visit, _: object) -> None:
    """Telegram tells of being added in two ways, and the bot says hello once."""
    if visit.private:
        return
    group = visit.group
    await groups.set_silent(visit.work, group.all_tables, False)
    if not group.greeted:
        visit.work.put(GROUP, group.id, replace(group, greeted=True))
        visit.reply(guide.greeting(visit.chat_words), "hello")


async def noted(visit: Visit, _: object) -> None:
    """For news that beginning a visit has already acted on: a new title, a reopened topic, an unblocked chat."""


async def upgraded(work: Work, old: int, new: int, allowed: frozenset[int] | None) -> None:
    """A group that was allowed under its old id stays so, even if it has never spoken to the bot."""
    if allowed and old in allowed and await work.group_at(old) is None:
        groups.found(work, old, "", None)
    await merging.upgrade(work, old, new)


async def put_out(work: Work, chat: int) -> None:
    await groups.shut_out(work, chat)
    if (group := await work.group_at(chat)) and group.chat == chat:
        work.put(GROUP, group.id, replace(group, greeted=False))
