"""kill -9, and other ends of a process."""

import asyncio
import os
import random
import signal
import statistics

import pytest

from napoleon_tg.sandbox import Fault
from napoleon_tg.store.local.folder import try_lock
from tests.support.audit import audited_table
from tests.support.waiting import TIMEOUT, until

KILLS = 24


def has_local_server(bot):
    """The server holds this lock for exactly as long as it lives."""
    lock = try_lock(bot.folder / "data" / "server.lock")
    if lock:
        lock.close()
    return lock is None


async def kill_in_play(telegram, bot, audit, dice):
    """After a few taps or a round's last card, and then within a few calls. Returns when the first tap was made."""
    before, rounds = len(audit.taps), audit.tally.rounds
    taps, calls, delay = dice.randint(1, 7), dice.randint(0, 4), dice.choice([0, dice.uniform(0, 0.003)])
    struck = asyncio.Event()

    def count_down(call):
        nonlocal calls
        if len(audit.taps) >= before + taps or audit.tally.rounds > rounds:
            calls -= 1
        if calls < 0:
            telegram.on_call = None
            struck.set()
            if not delay:
                bot.process.kill()  # Telegram has carried out this call, and the bot never hears of it.

    telegram.on_call = count_down
    await asyncio.wait_for(struck.wait(), TIMEOUT)
    await asyncio.sleep(delay)
    await bot.kill()
    return list(audit.taps.values())[before].time


async def kill_while_it_starts(telegram, bot, dice):
    """At the latest when it first calls Telegram."""
    seconds = dice.uniform(0, 0.2) if bot.may_fork else dice.uniform(0.5, 1.2)
    calls, deadline = len(telegram.calls), telegram.clock.now() + seconds
    await until(lambda: len(telegram.calls) > calls or telegram.clock.now() > deadline)
    await bot.kill()


@pytest.mark.timeout(480)
@pytest.mark.parametrize("store", ["redis_url", "local_server"])
async def test_dozens_of_kills_lose_and_double_nothing(telegram, new_bot, store):
    bot = await (new_bot(REDIS_URL=None) if store == "local_server" else new_bot()).start()
    table, audit = await audited_table(telegram, rounds=3)
    dice, waits = random.Random(store), []
    async with asyncio.TaskGroup() as tasks:
        match = tasks.create_task(table.play_to_end())
        await kill_in_play(telegram, bot, audit, dice)
        for kill in range(1, KILLS):
            assert not match.done()
            await asyncio.sleep(0.05)  # What was on its way to Telegram lands, and is not taken for the next run's.
            started = telegram.clock.now()
            await bot.start(wait=False)
            if kill % 8:
                waits.append(await kill_in_play(telegram, bot, audit, dice) - started)
            else:
                await kill_while_it_starts(telegram, bot, dice)
        await bot.start()
    await audit.finish()
    assert await bot.stop() == 0
    assert store == "redis_url" or not has_local_server(bot)
    # A figure for docs/faults.md, not an assertion. `pytest -s --cold-starts` shows it.
    print(f"Start to next prompt: median {statistics.median(waits):.1f} s, worst {max(waits):.1f} s, of {len(waits)}")


async def test_an_update_that_was_handled_but_not_acknowledged_counts_once(telegram, bot):
    ann = telegram.person("Ann")
    group = telegram.group("Card night", [ann])
    await group.expect()
    await until(lambda: not telegram.updates.pending)
    # The poll that is waiting brings the command, and none gets through to acknowledge it.
    outage = telegram.inject(Fault("drop", "getUpdates"))
    command = ann.send("/rules@NapoleonBot", group)
    await group.expect(after=command)
    await bot.stop()
    assert telegram.updates.pending

    telegram.faults.remove(outage)
    await bot.start()
    await group.expect(button="Join", after=ann.send("/new@NapoleonBot", group))
    assert len([message for message in group.bot_messages if message.id > command.id]) == 2


async def test_a_clean_stop_in_full_play_repeats_no_result(telegram, new_bot):
    bot = await new_bot(REDIS_URL=None).start()
    table, audit = await audited_table(telegram, rounds=2)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(table.play_to_end())
        await table.wait_for(lambda: table.results)
        assert await bot.stop() == 0
        assert not has_local_server(bot)
        await bot.start()
    await audit.finish()
    assert len(table.results) == 2


async def test_a_local_server_that_dies_is_started_again(telegram, new_bot):
    bot = await new_bot(REDIS_URL=None).start()
    table, audit = await audited_table(telegram)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(table.play_to_end())
        for _ in range(3):
            await audit.watch(taps=8)
            os.kill(int((bot.folder / "data" / "server.pid").read_text()), signal.SIGKILL)
    await audit.finish()
    assert bot.log.count("starting it again") == 3
    assert await bot.stop() == 0
    assert not has_local_server(bot)
