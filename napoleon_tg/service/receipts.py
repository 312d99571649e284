"""Stores the id of a message that will later be edited or deleted, once Telegram has given it."""

from collections.abc import Awaitable, Callable

from . import daily, nights
from .scores import evenings
from .work import Work

_NOTED_BY: dict[str, Callable[[Work, int, str, int], Awaitable[None]]] = {
    daily.RECEIPT: daily.sent,
    evenings.RECEIPT: evenings.sent,
    nights.RECEIPT: nights.sent,
}


async def note(work: Work, chat: int, receipt: str, message: int) -> None:
    """A letter's receipt is one of the words above, a colon, and whatever tells that subject's messages apart."""
    subject, _, which = receipt.partition(":")
    await _NOTED_BY[subject](work, chat, which, message)
