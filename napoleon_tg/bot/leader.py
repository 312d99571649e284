"""Chooses the leader among the workers that share a store.

The worker that holds the lease polls for updates, runs the timers and sends the messages. A term is one unbroken
spell as the leader, and the other workers are standbys.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from ..errors import Fatal
from ..metrics import LEADER
from ..store.store import VACANCY, Lease, Store, StoreDown
from ..tasks import Moment, cancel
from .outbound.backlog import LeaseLost

log = logging.getLogger(__name__)

LEASE_SECONDS = 4
HEARTBEAT_SECONDS = 1.3
"""Just under a third of the lease, so that a standby that wakes when the lease would lapse finds it just renewed."""
RETRY_SECONDS = 0.1
SILENCE_SECONDS = 20
"""A worker is unhealthy if its loop has not run for this long, and for this long after one of its duties crashes."""


class Leader:
    def __init__(self, store: Store, duties: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self.worker = secrets.token_hex(8)
        self._store, self._duties = store, duties
        self._term: asyncio.Task[None] | None = None
        self._renewed: Moment | None = None
        self._last_active = time.monotonic()
        self._crashed = float("-inf")
        self._store_down = False

    def leading(self) -> bool:
        """Whether the lease still holds by this worker's own clocks, so that a frozen worker stops as soon as it wakes.

        Both clocks must agree, since the monotonic one stops while a laptop sleeps, and the wall clock can step back.
        """
        return self._renewed is not None and max(self._renewed.elapsed()) < LEASE_SECONDS

    @property
    def alive(self) -> bool:
        return self._last_active > time.monotonic() - SILENCE_SECONDS > self._crashed

    async def run(self) -> None:
        try:
            while True:
                await self._heartbeat()
                await self._rest()
        finally:
            if self._term:
                await cancel(self._term)
            with suppress(StoreDown, TimeoutError):
                async with asyncio.timeout(1):
                    await self._store.lease(self.worker, Lease.RELEASE)

    async def listen(self, on_news: Callable[[], None]) -> None:
        """Calls `on_news` whenever another worker has stored something for the leader to do."""
        while True:
            try:
                if await self._store.hear(self.worker, LEASE_SECONDS):
                    on_news()
            except StoreDown:
                await asyncio.sleep(RETRY_SECONDS)
                on_news()  # The reply that was lost may have announced new work.

    async def _rest(self) -> None:
        """Waits until the leader must renew its lease or, on a standby, until the lease may be free."""
        if self._store_down:
            await asyncio.sleep(RETRY_SECONDS)
        elif self._term:
            await asyncio.sleep(self._last_active + HEARTBEAT_SECONDS - time.monotonic())
        else:
            with suppress(StoreDown):
                while 0 < (left := await self._store.lease_left()) <= LEASE_SECONDS:
                    self._last_active = time.monotonic()
                    await self._store.hear(VACANCY, left)
            await asyncio.sleep(RETRY_SECONDS / 10)

    async def _heartbeat(self) -> None:
        asked, self._last_active = Moment.now(), time.monotonic()
        try:
            held = await self._store.lease(self.worker, Lease.RENEW if self._term else Lease.TAKE, LEASE_SECONDS)
        except StoreDown:
            self._store_down = True
            return
        self._store_down = False
        if held:
            self._renewed = asked
            if self._term is None:
                log.info("This worker leads")
                LEADER.set(1)
            if self._term is None or self._term.done():
                self._begin_term()
        elif self._term:
            await self._step_down(self._term)

    def _begin_term(self) -> None:
        if self._term:
            self._term.result()  # If the last term raised Fatal, this raises it again and ends the worker.
        self._term = asyncio.create_task(self._serve())

    async def _step_down(self, term: asyncio.Task[None]) -> None:
        """Ends the term and keeps none of its state, since another worker may have led in the meantime."""
        log.info("This worker's lease has lapsed")
        LEADER.set(0)
        self._renewed = None
        await cancel(term)
        if not term.cancelled():
            term.result()
        # The worker takes a new name, so that the store refuses any late call from the old term.
        self._term, self.worker = None, secrets.token_hex(8)

    async def _serve(self) -> None:
        try:
            await self._duties()
        except* Fatal:
            raise
        except* LeaseLost:
            pass  # The next heartbeat also finds that the lease is lost, and steps down.
        except* Exception as error:
            if self.alive:
                log.error("A loop has crashed, and starts again", exc_info=error)
            self._crashed = time.monotonic()
