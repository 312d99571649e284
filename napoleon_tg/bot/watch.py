"""Gathers the causes that stop games. It logs them, gives them to /healthz, and stores them for `doctor`."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf

from ..config import Settings
from ..health import Cause, HealthLog, Stalls
from ..store.local.trouble import local_trouble
from ..store.outages import SILENT
from ..store.pulse import post_causes, take_pulse
from ..store.store import Store, StoreDown

LOOK_SECONDS = 0.5
LOOKS_IN_A_ROW = 4
"""If a call to the store fails before each of this many checks, that is reported even though other calls work."""
POST_SECONDS = 30
STALL_SECONDS = 30
"""A loop has stalled if it has not gone round for this long, while nothing else was wrong that it could wait for."""

STALLED = Cause("a loop has stalled", "restart the bot, and report this line as a bug")


class Watch:
    """Checks the worker's health. While all is well, it calls the store only when someone requests /healthz."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        own: Callable[[], Iterable[Cause]],
        term: Callable[[], str | None],
        laps: Callable[[], dict[str, int]] = dict,
    ) -> None:
        """`own` gives the causes outside the store, and `term` this worker's name while it leads.

        `laps` says how often each of the leader's loops has gone round.
        """
        self._laps, self._stalls = laps, Stalls(round(STALL_SECONDS / LOOK_SECONDS))
        self._stalled: list[Cause] = []
        self._settings, self._store, self._own, self._term = settings, store, own, term
        self._log = HealthLog()
        self._store_causes: list[Cause] = []
        self._failures: deque[Cause | None] = deque([None], LOOKS_IN_A_ROW)
        self._posted: list[str] = []
        self._posted_at = -inf

    async def run(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            failure, self._store.failure = self._store.failure, None
            self._failures.append(failure)
            if failure or self._store_causes:
                await self._examine_store()
            own = list(self._own())
            stalled = self._stalls.check({} if own or self._store_causes else self._laps())
            self._stalled = [STALLED._replace(detail=", ".join(stalled))] if stalled else []
            own += self._stalled
            self._log.tell([*self._store_causes, *own], time.monotonic())
            with suppress(StoreDown):
                await self._post(own)

    async def causes(self) -> list[Cause]:
        """Why games cannot go on. A standby adds the leader's causes to its own, since both serve the same games."""
        leader_causes = await self._examine_store()
        return [*self._store_causes, *self._own(), *self._stalled, *([] if self._term() else leader_causes)]

    async def _examine_store(self) -> list[Cause]:
        cause, leader_causes = await take_pulse(self._store)
        if cause is None and all(self._failures):
            cause = self._failures[-1]
        if self._settings.redis_url is None:
            cause = await self._local_server_cause(cause)
        self._store_causes = [cause] if cause else []
        return leader_causes

    async def _local_server_cause(self, cause: Cause | None) -> Cause | None:
        """Finds the real cause when the store is the bot's own server, which is restarted whenever it stops.

        A server that cannot write still answers for a moment after each start, so an answer does not clear a cause.
        A server that is starting does not answer yet, so its silence does not replace a cause that is already known.
        """
        folder, known = self._settings.data_dir, next(iter(self._store_causes), None)
        if (cause or known) and (trouble := await asyncio.to_thread(local_trouble, folder)):
            return trouble
        if cause and cause.what == SILENT.what:
            return known or cause._replace(cure=f"if the bot does not mend that, read server.log in {folder}")
        return cause

    async def _post(self, causes: list[Cause]) -> None:
        problems, now = [cause.what for cause in causes], time.monotonic()
        due = problems != self._posted or (problems and now >= self._posted_at + POST_SECONDS)
        if due and not self._store_causes and (worker := self._term()):
            masked = [cause._replace(detail=self._settings.mask(cause.detail)) for cause in causes]
            await post_causes(self._store, worker, masked, 3 * POST_SECONDS)
            self._posted, self._posted_at = problems, now
