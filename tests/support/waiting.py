"""Waiting for what no chat announces."""

import asyncio

TIMEOUT = 60
"""Seconds. Generous, because the machine may be busy; a passing test never waits this long."""


async def until(condition, timeout=TIMEOUT):
    """The condition's first true value."""
    async with asyncio.timeout(timeout):
        while not (value := condition()):
            await asyncio.sleep(0.01)
    return value
