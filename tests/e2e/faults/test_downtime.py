"""Nobody loses their turn to the bot's own downtime."""

import asyncio
import contextlib

import pytest

from napoleon_tg.sandbox import Fault
from tests.support.tables import open_table
from tests.support.waiting import until

TURN = 6


@contextlib.asynccontextmanager
async def bot_killed(telegram, redis_server, bot):
    await bot.kill()
    yield
    await bot.start(wait=False)


@contextlib.asynccontextmanager
async def bot_frozen(telegram, redis_server, bot):
    bot.freeze()
    yield
    bot.thaw()


@contextlib.asynccontextmanager
async def redis_away(telegram, redis_server, bot):
    await redis_server.stop()
    yield
    await redis_server.start()


@contextlib.asynccontextmanager
async def redis_frozen(telegram, redis_server, bot):
    redis_server.freeze()
    yield
    redis_server.thaw()


@contextlib.asynccontextmanager
async def telegram_away(telegram, redis_server, bot):
    telegram.inject(Fault("error"))

    def a_poll_has_failed():
        telegram.updates.end_poll()
        return any(call.method == "getUpdates" and call.fault for call in telegram.calls)

    await until(a_poll_has_failed)
    yield
    telegram.faults.clear()


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=TURN)
@pytest.mark.parametrize("downtime", [bot_killed, bot_frozen, redis_away, redis_frozen, telegram_away])
async def test_waiting_taps_come_first_and_clocks_restart_in_full(telegram, redis_server, bot, empty_club, downtime):
    tables = tapping, silent = [await open_table(telegram, start=False, tap_again_after=None) for _ in range(2)]
    await asyncio.gather(*(table.start() for table in tables))
    for table in tables:
        await empty_club.clock_started(table)
    player = tapping.on_turn

    async with downtime(telegram, redis_server, bot):
        player.tap("Pass")
        await asyncio.sleep(TURN + 0.5)  # The downtime outlasts a turn.
        over = telegram.clock.now()

    nudge = await silent.group.expect("⏰", timeout=60)
    assert nudge.date >= over + TURN
    await tapping.wait_for(lambda: f"{player.name} · pass" in tapping.board.text)
    assert not tapping.group.newest(f"{player.name}, the table is waiting")
    assert not tapping.group.newest(f"{player.name} is away")
