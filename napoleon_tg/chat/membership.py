"""What happens when the bot is added to a chat or removed from it, or a group becomes a supergroup."""

from msgspec.structs import replace

from ..screens.common import guide
from ..service import Work, groups, merging
from ..store.documents import GROUP
from .visit import Visit


async def let_in(visit: Visit, _: object) -> None:
    """Greets a group that has added the bot."""
    group = visit.group
    await groups.set_silent(visit.work, group.all_tables, False)
    if not group.greeted:
        visit.work.put(GROUP, group.id, replace(group, greeted=True))
        visit.reply(guide.greeting(visit.chat_words), "hello")


async def may_speak(work: Work, chat: int) -> None:
    if group := await work.group_at(chat):
        await groups.set_silent(work, group.all_tables, False)


async def noted(visit: Visit, _: object) -> None:
    """Does nothing: `Visit.begin` has already recorded the new title, the reopened topic or the unblocked chat."""


async def upgraded(work: Work, old: int, new: int, allowed: frozenset[int] | None) -> None:
    """Moves a group to its new id. An allowed group stays allowed, even if it has never spoken to the bot."""
    if allowed and old in allowed and await work.group_at(old) is None:
        groups.found(work, old, "", None)
    await merging.upgrade(work, old, new)


async def put_out(work: Work, chat: int) -> None:
    await groups.shut_out(work, chat)
    if (group := await work.group_at(chat)) and group.chat == chat:
        work.put(GROUP, group.id, replace(group, greeted=False))
