"""/forgetme, and a search of the whole store afterwards."""

import asyncio
import contextlib

from tests.support.menus import ask, turn
from tests.support.waiting import TIMEOUT


async def erase(season, person):
    assert await season.traces(person)
    await turn(person, await ask(person, "/forgetme", expect="Erase"), "Erase")
    await assert_gone(season, person)


async def assert_gone(season, person):
    """The answer itself is addressed to them, and leaves the outbox a moment after it is shown."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(TIMEOUT / 2):
            while await season.traces(person):
                await asyncio.sleep(0.05)
    assert await season.traces(person) == []
