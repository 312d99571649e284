"""Polls for updates. The library's own loop acknowledges an update before it is handled, so a crash would lose taps."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from ..api.errors import Failed
from ..api.gateway import Gateway
from ..api.retries import Backoff, persist
from .intake import Intake
from .jobs import UPDATE_KINDS

POLL_SECONDS = 10
BATCH = 100
SLOW_UPDATE_SECONDS = 0.1
"""The next poll waits at most this long for a slow update, which stays unacknowledged until it is done."""
REPEAT_SECONDS = 0.6
"""If it is asked for the same offset twice within half a second, Telegram returns only one update."""


class Poller:
    def __init__(self, gateway: Gateway, intake: Intake, leading: Callable[[], bool]) -> None:
        self._gateway, self._intake, self._leading = gateway, intake, leading
        self._drained = asyncio.Event()
        self._taken: dict[int, asyncio.Task[None] | None] = {}
        """The updates that are not acknowledged yet, in the order in which they came."""
        self._offset: int | None = None
        self._asked_at = float("-inf")
        self.laps = 0

    @property
    def cut_off(self) -> bool:
        return not self._drained.is_set()

    async def catch_up(self) -> None:
        await self._drained.wait()
        await self._intake.jobs.wait()

    async def run(self) -> None:
        await persist(lambda: self._gateway.call("deleteWebhook"))
        backoff = Backoff()
        while True:
            self.laps += 1
            if not self._leading():
                self._drained.clear()
                await asyncio.sleep(SLOW_UPDATE_SECONDS)
                continue
            offset, now = self._next_offset(), time.monotonic()
            too_soon = offset == self._offset and now < self._asked_at + REPEAT_SECONDS
            if too_soon and offset is not None and (unfinished := self._taken.get(offset)):
                await asyncio.wait([unfinished], timeout=self._asked_at + REPEAT_SECONDS - now)
                continue
            self._offset, self._asked_at = offset, now
            try:
                batch = await self._poll(offset)
            except Failed as failed:
                self._drained.clear()
                await backoff.wait(failed)
                continue
            backoff.reset()
            # A worker that was frozen may hold a batch that is long out of date.
            if self._leading():
                await self._take(batch, drained=len(batch) < BATCH and not (too_soon and len(batch) == 1))

    async def _take(self, batch: list[dict[str, Any]], *, drained: bool) -> None:
        known, self._taken = self._taken, {}
        for raw in batch:
            id_ = raw["update_id"]
            self._taken[id_] = known[id_] if id_ in known else self._intake.accept(raw)
        if drained:
            self._drained.set()
        if running := [task for task in self._taken.values() if task and not task.done()]:
            await asyncio.wait(running, timeout=SLOW_UPDATE_SECONDS)

    def _next_offset(self) -> int | None:
        """The first update not yet handled, or None if none is known, since ids may drop after a quiet week."""
        offset = None
        for id_, task in self._taken.items():
            if task and not task.done():
                return id_
            offset = id_ + 1
        return offset

    async def _poll(self, offset: int | None) -> list[dict[str, Any]]:
        wait = POLL_SECONDS if self._drained.is_set() else 0
        batch: list[dict[str, Any]] = await self._gateway.call(
            "getUpdates", seconds=wait + 5, offset=offset, limit=BATCH, timeout=wait, allowed_updates=UPDATE_KINDS
        )
        return batch
