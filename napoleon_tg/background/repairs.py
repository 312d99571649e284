"""Sets the tables going again after the store has lost something."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from math import inf

from ..service import Service, Work
from ..store.lost_timers import set_lost_timers
from ..store.store import Store, StoreDown

log = logging.getLogger(__name__)

LOOK_SECONDS = 15


async def keep_timers(store: Store, on_set: Callable[[], None]) -> None:
    while True:
        with suppress(StoreDown):
            if tables := await set_lost_timers(store):
                log.warning("The store has lost its timers, so they are set again (tables: %d)", tables)
                on_set()
        await asyncio.sleep(LOOK_SECONDS)


async def repaint_all(service: Service) -> None:
    """Marks every live table. After a failover, its chats may show moves that the store no longer has."""

    async def step(work: Work) -> None:
        for name, _ in await service.store.timers(inf, -1):
            if ":" not in name:
                work.mark(name)

    await service.run(step)
