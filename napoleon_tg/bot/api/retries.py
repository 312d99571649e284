"""Retries the calls that the bot cannot do without, however long Telegram takes to recover."""

import asyncio
from collections.abc import Awaitable, Callable

from ...errors import Fatal
from .errors import Failed, Trouble
from .reach import REFUSED_TOKEN

LONGEST_WAIT_SECONDS = 3
TOKEN_TRIES = 5
"""One stray refusal of a token that has worked does not stop the bot."""


class Backoff:
    """Waits longer after each failure in a row. It logs nothing, since `Reach` reports why calls fail."""

    def __init__(self) -> None:
        self._failures = 0

    async def wait(self, failed: Failed) -> None:
        if failed.trouble is Trouble.UNAUTHORISED and self._failures >= TOKEN_TRIES:
            raise Fatal(str(REFUSED_TOKEN))
        self._failures += 1
        await asyncio.sleep(failed.pause(self._failures, LONGEST_WAIT_SECONDS))

    def reset(self) -> None:
        self._failures = 0


async def persist(call: Callable[[], Awaitable[object]]) -> None:
    """Repeats a call until it works. A failure that is not temporary is raised."""
    backoff = Backoff()
    while True:
        try:
            await call()
            return
        except Failed as failed:
            if not failed.passing:
                raise
            await backoff.wait(failed)
