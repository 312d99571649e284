"""Of all the workers on one store, the one that holds the lease polls, ticks and paints."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from ..errors import Fatal
from ..metrics import LEADER
from ..store.store import Lease, Store, StoreDown
from ..tasks import cancel
from .backlog import LeaseLost

log = logging.getLogger(__name__)

LEASE_SECONDS = 3
HEARTBEAT_SECONDS = 0.5
CANDIDATE_SECONDS = 0.1
SILENCE_SECONDS = 20
"""A worker whose loop has not come round for this long, or has just crashed, is not healthy."""


class Leader:
    def __init__(self, store: Store, duties: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self.worker = secrets.token_hex(8)
        self._store, self._duties = store, duties
        self._term: asyncio.Task[None] | None = None
        self._holds_until = 0.0
        self._pulse = time.monotonic()
        self._crashed = float("-inf")
        self._store_down = False

    def leading(self) -> bool:
        """By this worker's own clock, so that one that was frozen stops before it hears from the store."""
        return time.monotonic() < self._holds_until

    @property
    def alive(self) -> bool:
        return self._pulse > time.monotonic() - SILENCE_SECONDS > self._crashed

    async def run(self) -> None:
        try:
            while True:
                await self._heartbeat()
                await asyncio.sleep(HEARTBEAT_SECONDS if self._term else CANDIDATE_SECONDS)
        finally:
            if self._term:
                await cancel(self._term)
            with suppress(StoreDown, TimeoutError):
                await asyncio.wait_for(self._store.lease(self.worker, 0), 1)

    async def _heartbeat(self) -> None:
        asked = self._pulse = time.monotonic()
        try:
            lease = await self._store.lease(self.worker, LEASE_SECONDS)
        except StoreDown as error:
            if not self._store_down:
                log.warning("The store does not answer (%s). Updates wait until it does.", error)
            self._store_down = True
            return
        if self._store_down:
            log.info("The store answers again")
            self._store_down = False
        # A lease that had lapsed may have been another's in between, so all that is known here is out of date.
        if self._term and (lease is not Lease.RENEWED or self._term.done()):
            await self._end_term(self._term)
        if lease is not Lease.REFUSED:
            self._holds_until = asked + LEASE_SECONDS
            if self._term is None:
                log.info("This worker leads")
                LEADER.set(1)
                self._term = asyncio.create_task(self._serve())

    async def _end_term(self, term: asyncio.Task[None]) -> None:
        self._holds_until, self._term = 0, None
        LEADER.set(0)
        await cancel(term)
        if not term.cancelled():
            term.result()

    async def _serve(self) -> None:
        try:
            await self._duties()
        except* Fatal:
            raise
        except* LeaseLost:
            log.info("This worker's lease has lapsed")
        except* Exception as error:
            self._crashed = time.monotonic()
            log.error("A loop has crashed, and starts again", exc_info=error)
