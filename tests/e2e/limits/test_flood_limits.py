"""The real bot at its default budgets, against a Telegram that enforces them."""

import asyncio

import pytest

from napoleon_tg.sandbox import RateLimits
from tests.support.tables import open_table


@pytest.mark.settings(
    NAPOLEON_GROUP_CALLS_PER_MINUTE=None, NAPOLEON_PRIVATE_CALLS_PER_MINUTE=None, NAPOLEON_CALLS_PER_SECOND=None
)
async def test_tables_that_play_flat_out_get_no_429(telegram, bot):
    telegram.set_limits(RateLimits())
    telegram.latency = 0.05

    async def play():
        table = await open_table(telegram)
        await table.play_until(lambda: table.players[0].chat.newest("trick 3 of"))

    # Together they would like far more than 30 calls a second.
    await asyncio.gather(*(play() for _ in range(6)))
    assert not [call for call in telegram.calls if call.status == 429]
