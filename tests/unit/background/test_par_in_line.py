"""Many groups ask for the daily deal at once, as they may at midnight."""

import asyncio
from types import SimpleNamespace

from napoleon_tg.background import ticker
from napoleon_tg.service import Service, daily, groups
from napoleon_tg.store.documents import GROUP
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace, Terms
from tests.support.waiting import TIMEOUT


async def test_no_table_waits_behind_the_groups_that_wait_for_their_par(redis_server, monkeypatch):
    monkeypatch.setattr(ticker, "AT_ONCE", 4)
    monkeypatch.setattr(ticker, "LOOK_SECONDS", 0.1)  # Each look takes in only AT_ONCE more of those that wait.
    served = asyncio.Event()

    async def ask(work):
        for chat in range(-10, 0):
            groups.found(work, chat, "Card night", None)
            await daily.post(work, await work.get(GROUP, chat), Terms(), None)
        work.set_timer("atable", work.now + 0.001)

    async def tick(work, table, awake_since):
        work.set_timer(table, None)
        served.set()

    monkeypatch.setattr(ticker.timers, "tick", tick)
    stuck = SimpleNamespace(in_full=lambda view, seed, priority: asyncio.Event().wait())
    source = SimpleNamespace(cut_off=False, catch_up=lambda: asyncio.sleep(0))
    async with redis_server.client() as redis:
        service = Service(Store(redis, 42), Pace())
        await service.run(ask)
        running = asyncio.create_task(ticker.Ticker(service, stuck, source, lambda: True).run())
        try:
            await asyncio.wait_for(served.wait(), TIMEOUT)
        finally:
            running.cancel()
            await asyncio.wait([running])
