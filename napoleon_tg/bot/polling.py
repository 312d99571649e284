"""Our own poll loop. The library's acknowledges an update before it is handled, so a crash would lose taps."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from .gateway import Failed, Gateway
from .handlers import UPDATE_KINDS
from .intake import Intake
from .setup import Patience, persist

log = logging.getLogger(__name__)

POLL_SECONDS = 10
BATCH = 100
STRAGGLER_SECONDS = 0.1
"""A slow update holds up its acknowledgement, but after this long not the updates behind it."""


class Poller:
    def __init__(self, gateway: Gateway, intake: Intake, leading: Callable[[], bool]) -> None:
        self._gateway, self._intake, self._leading = gateway, intake, leading
        self._drained = asyncio.Event()
        self._taken: dict[int, asyncio.Task[None] | None] = {}
        """The updates that are not acknowledged yet, in the order in which they came."""

    @property
    def cut_off(self) -> bool:
        return not self._drained.is_set()

    async def catch_up(self) -> None:
        await self._drained.wait()
        await self._intake.jobs.wait()

    async def run(self) -> None:
        await persist("remove the webhook", lambda: self._gateway.call("deleteWebhook"))
        patience = Patience("get updates")
        while True:
            if not self._leading():
                self._drained.clear()
                await asyncio.sleep(STRAGGLER_SECONDS)
                continue
            try:
                batch = await self._poll()
            except Failed as failed:
                self._drained.clear()
                await patience.wait(failed)
                continue
            patience.reset()
            if not self._leading():
                continue  # This worker was frozen, and the batch may be long out of date.
            known, self._taken = self._taken, {}
            for raw in batch:
                id_ = raw["update_id"]
                self._taken[id_] = known[id_] if id_ in known else self._intake.accept(raw)
            if len(batch) < BATCH:
                self._drained.set()
            if running := [task for task in self._taken.values() if task and not task.done()]:
                await asyncio.wait(running, timeout=STRAGGLER_SECONDS)

    async def _poll(self) -> list[dict[str, Any]]:
        # With nothing to acknowledge there is no offset, since after a quiet week ids may start again lower.
        offset = None
        for id_, task in self._taken.items():
            if task and (not task.done() or task.cancelled()):
                offset = id_
                break
            offset = id_ + 1
        wait = POLL_SECONDS if self._drained.is_set() else 0
        batch: list[dict[str, Any]] = await self._gateway.call(
            "getUpdates", seconds=wait + 5, offset=offset, limit=BATCH, timeout=wait, allowed_updates=UPDATE_KINDS
        )
        return batch
