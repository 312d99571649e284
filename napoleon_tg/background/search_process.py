"""The one child process in which all searching is done, and the order in which searches get their turn in it."""

import asyncio
import heapq
import logging
import time
from collections.abc import Callable
from contextlib import ExitStack
from enum import IntEnum
from functools import partial
from importlib.util import find_spec
from itertools import count
from math import inf
from typing import Any, TypeVar

from ..tasks import cancel
from . import search_jobs
from .runner import JobFailed, Runner
from .scratch import scratch_folder

T = TypeVar("T")

log = logging.getLogger(__name__)

IDLE_SECONDS = 300
SEARCH_SECONDS = 30
"""A search that takes this long has hung."""
LOAD_SECONDS = 600
"""Enough to compile the search on a small and busy machine."""
REST_SECONDS = 600
"""If a search that has worked before fails to load, it is tried again after this long."""
_NICENESS = 5


class Priority(IntEnum):
    """A move waits only for other moves. Any other search starts only when the process has nothing else to do."""

    MOVE = 0
    HINT = 1
    PAR = 2
    VERDICT = 3


class NoSearch(Exception):
    """numba does not load on this machine."""


def can_search() -> bool:
    return find_spec("numba") is not None


class SearchProcess:
    def __init__(self) -> None:
        self._runner = Runner(_NICENESS, IDLE_SECONDS)
        self._turns = _Turns()
        self._loading: asyncio.Task[None] | None = None
        self._loaded_in: int | None = None
        """The id of the last process that loaded the search."""
        self._unable_until = -inf if can_search() else inf
        self._scratch = ExitStack()

    @property
    def able(self) -> bool:
        """Whether the search is loaded, or may still load."""
        return time.monotonic() >= self._unable_until

    @property
    def ready(self) -> bool:
        return self._loaded_in is not None and self._loaded_in == self._runner.pid

    def warm(self) -> None:
        """Starts the process, or keeps it from leaving for another while."""
        if self.ready:
            self._runner.stay()
        elif self.able and (self._loading is None or self._loading.done()):
            self._loading = asyncio.create_task(self._load())

    async def search(self, priority: Priority, call: Callable[[], T]) -> T:
        """Waits for its turn and for the process, however long that takes. Raises NoSearch, or a runner's errors."""
        await self._turns.take(priority)
        try:
            while not self.ready:
                self.warm()
                if not (self.able and self._loading):
                    raise NoSearch
                await asyncio.wait([self._loading])
            job = self._runner.run(call, SEARCH_SECONDS)
        except BaseException:
            self._turns.give_back(priority)
            raise
        # The turn lasts as long as the job does, even if its caller has stopped waiting.
        job.add_done_callback(partial(self._job_ended, priority))
        await asyncio.wait([job])
        return job.result()

    async def close(self) -> None:
        self._unable_until = inf
        if self._loading:
            await cancel(self._loading)
        await self._runner.stop()
        self._scratch.close()

    def _job_ended(self, priority: Priority, job: asyncio.Future[Any]) -> None:
        job.exception()  # Otherwise asyncio would log the failure of a job for which nobody waits.
        self._turns.give_back(priority)

    async def _load(self) -> None:
        for attempt in (self._load_from_cache, partial(self._load_from_cache, afresh=True), self._load_in_scratch):
            try:
                await attempt()
            except (JobFailed, OSError) as error:
                log.info("The search did not load: %s", error)
                await self._runner.stop()
            else:
                self._loaded_in = self._runner.pid or self._loaded_in
                log.info("Hard computers are ready to search")
                return
        self._unable_until = time.monotonic() + (REST_SECONDS if self._loaded_in else inf)
        log.error(
            "The search does not load. %s, hard computers and hints are no better than normal, Reviews come without "
            "a verdict, and there is no daily deal.",
            "For ten minutes" if self._loaded_in else "Until the next start",
        )

    async def _load_from_cache(self, *, afresh: bool = False) -> None:
        """`afresh` is for a cache that is damaged, as by a power cut."""
        if await self._runner.run(partial(search_jobs.load, afresh=afresh), LOAD_SECONDS):
            # Compiling leaves the process nearly twice as large as one that only reads the cache.
            await self._runner.stop()
            await self._runner.run(partial(search_jobs.load, afresh=False), LOAD_SECONDS)

    async def _load_in_scratch(self) -> None:
        """For a machine on which the install and the home folder are both read-only, or full."""
        self._scratch.close()
        self._runner.folder = self._scratch.enter_context(scratch_folder())
        self._runner.environment["NUMBA_CACHE_DIR"] = str(self._runner.folder)
        await self._load_from_cache()


class _Turns:
    def __init__(self) -> None:
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._running: list[Priority] = []
        self._numbers = count()

    async def take(self, priority: Priority) -> None:
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._numbers), turn))
        self._hand_out()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back(priority)
            raise

    def give_back(self, priority: Priority) -> None:
        self._running.remove(priority)
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting:
            priority, _, turn = self._waiting[0]
            if not turn.cancelled():
                if Priority.MOVE in self._running or (self._running and priority is not Priority.MOVE):
                    return
                self._running.append(priority)
                turn.set_result(None)
            heapq.heappop(self._waiting)
