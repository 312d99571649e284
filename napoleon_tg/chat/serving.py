"""What happens around every handler: the check of allowed chats, the limits, and posting the answer."""

import zlib
from typing import TypeVar

from ..screens import Screen, Toast, words
from ..screens.app.deeds import Deed
from ..screens.common import obstacles
from ..screens.common.buttons import Press, Verb
from ..screens.play import refusals
from ..service import Work
from ..store.documents import GROUP
from ..store.letter_sorts import TextLetter
from .limits import holdings
from .limits.allowed_chats import AllowedChats
from .limits.rates import NEW_GROUPS
from .play import in_app
from .routes import BUTTONS, COMMANDS, DEEDS, NOTED, Reply, Route
from .visit import EarlyAnswer, Request, Visit

T = TypeVar("T")

NAMED_GROUPS = 3
_FORGETTING = (COMMANDS["forgetme"], BUTTONS[Verb.FORGET])
_STARTING = (DEEDS[Deed.PRACTICE], *(BUTTONS[verb] for verb in (Verb.PRACTICE, Verb.DAILY, Verb.REMATCH, Verb.REPLAY)))
"""A seat lets someone who is no member any more finish that match, but not start another."""


async def serve(
    work: Work, request: Request, route: Route[T], argument: T, allowed_chats: AllowedChats | None
) -> Reply:
    """Runs a request's handler, and returns the answer for a tap. The answer to a command is posted in the chat."""
    table, forgetting = argument.table if isinstance(argument, Press) else "", route in _FORGETTING
    seat = "" if route in _STARTING else table
    reply: Reply = await allowed_chats.refusal(work, request, seat, forgetting=forgetting) if allowed_chats else None
    if reply is None:
        reply = await _visit(work, request, route, argument, [table] if table else [])
    elif route is NOTED:
        return None
    if isinstance(reply, Toast) and not request.is_tap:
        post_reply(work, request, reply)
    return reply


async def unreadable_tap(work: Work, user: int, language: str) -> Toast:
    """The answer to a button that cannot be read. `language` is Telegram's, for someone who has chosen none."""
    account = await work.account(user)
    return refusals.stale(words((account and account.chosen_language) or language))


async def _visit(work: Work, request: Request, route: Route[T], argument: T, tables: list[str]) -> Reply:
    visit = await Visit.begin(work, request, *tables)
    if any(before is None for before, _ in work.changes(GROUP)) and not request.may(NEW_GROUPS):
        work.take_back()
        return None if request.is_news else obstacles.enough_new_groups(visit.t)
    if request.private and request.is_tap and not request.in_app:
        await in_app.back_in_the_chat(visit, tables)
    try:
        reply = await route.handle(visit, argument) if route.works(private=visit.private) else await _wrong_chat(visit)
    except EarlyAnswer as answer:
        reply = answer.toast
    if refusal := await holdings.overstepped(visit):
        work.take_back()
        await Visit.begin(work, request, *tables)
        return refusal
    if not isinstance(reply, Toast):
        return reply
    return visit.in_their_suits(reply) if request.is_tap else visit.in_the_chats_suits(reply)


def post_reply(work: Work, request: Request, toast: Toast) -> None:
    """Posts a toast as a message. If the same text is still waiting to go to that chat, only one is sent."""
    merge = f"{request.topic}:{zlib.crc32(toast.text.encode()):x}"
    work.post(TextLetter(request.chat, Screen(toast.text), request.topic), merge)


async def _wrong_chat(visit: Visit) -> Toast:
    if visit.request.is_tap:
        return refusals.stale(visit.t)
    if not visit.private:
        return obstacles.private_only(visit.request.bot, visit.t)
    titles = [table.venue.title for table in await visit.own_tables() if table.venue]
    for id_ in () if titles else visit.private_account().groups[-NAMED_GROUPS:]:
        titles += [group.title] if (group := await visit.work.get(GROUP, id_)) else []
    named = list(dict.fromkeys(titles))[-NAMED_GROUPS:]
    return obstacles.send_it_there(named, visit.t) if named else obstacles.group_only(visit.t)
