"""Two workers on one Redis."""

import asyncio

from tests.support.audit import audited_table
from tests.support.waiting import until


def terms(worker):
    return worker.log.count("This worker leads")


async def two_workers(new_bot):
    first, second = await new_bot().start(), await new_bot().start(wait=False)
    await until(lambda: "Running as" in second.log)
    return first, second


async def test_either_worker_may_be_killed(telegram, new_bot):
    first, second = await two_workers(new_bot)
    table, audit = await audited_table(telegram)
    await audit.play(taps=5)
    await second.kill()
    await audit.play(taps=5)
    await second.start(wait=False)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(table.play_to_end())
        await audit.watch(taps=10)
        await first.kill()
    await audit.finish()
    assert terms(second)


async def test_either_worker_may_be_frozen_past_its_lease(telegram, new_bot):
    first, second = await two_workers(new_bot)
    # A worker that wakes may still send an old prompt. Whoever taps that is told so, and taps again.
    table, audit = await audited_table(telegram, rounds=2, tap_again_after=1)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(table.play_to_end())
        for sleeper in (first, second, first):
            await audit.watch(taps=8)
            sleeper.freeze()
            await audit.watch(taps=12)
            sleeper.thaw()
    await audit.finish()
    await until(lambda: "lease has lapsed" in first.log and "lease has lapsed" in second.log)
    assert terms(first) >= 2
    assert terms(second) >= 2


async def test_a_frozen_worker_that_outlives_its_successor_keeps_nothing_that_it_knew(telegram, new_bot):
    first, second = await two_workers(new_bot)
    table, audit = await audited_table(telegram, rounds=2, tap_again_after=1)
    async with asyncio.TaskGroup() as tasks:
        round_ = tasks.create_task(table.play_round())
        await audit.watch(taps=8)
        first.freeze()
        await round_
    await audit.play(taps=4)
    assert await second.stop() == 0
    first.thaw()
    await audit.finish()
    assert terms(first) >= 2
