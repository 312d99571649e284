"""A step of the system clock counts as downtime."""

import pytest

from tests.support.running.moved_clock import STEPPABLE, set_clock
from tests.support.tables import open_table

HOUR = 3600
TURN = 4


@pytest.fixture
async def bot(new_bot):
    bot = new_bot(command=STEPPABLE)
    set_clock(bot, 0)
    return await bot.start()


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=TURN)
async def test_after_a_step_forward_clocks_start_again_and_lobbies_stay(telegram, bot, empty_club):
    lobby, table = [await open_table(telegram, start=False, tap_again_after=None) for _ in range(2)]
    await table.start()
    await empty_club.clock_started(table)
    stepped = telegram.clock.now()
    set_clock(bot, 48 * HOUR)

    assert (await table.group.expect("⏰", timeout=60)).date >= stepped + TURN
    await lobby.start()
    assert bot.log.count("stepped by +172800 s") == 1


@pytest.mark.settings(NAPOLEON_COMPUTER_SECONDS=2, NAPOLEON_TURN_SECONDS=1.5)
async def test_after_a_step_back_clocks_run_and_computers_move_also_if_no_worker_saw_it(telegram, bot, empty_club):
    table = await open_table(telegram, tap_again_after=None)
    sleeper = table.on_turn
    await empty_club.clock_started(table)
    set_clock(bot, -HOUR)
    await table.group.expect("⏰", timeout=60)

    await table.group.expect(f"{sleeper.name} is away", timeout=60)
    await bot.stop()
    set_clock(bot, -2 * HOUR)
    await bot.start()
    await table.wait_for(lambda: table.on_turn not in (None, sleeper))
    assert bot.log.count("stepped by -3600 s") == 1
