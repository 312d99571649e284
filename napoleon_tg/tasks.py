"""Small tools for asyncio."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

log = logging.getLogger(__name__)


class Background:
    """Tasks that nobody awaits. One that fails is logged, and harms no other."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._tasks)

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def wait(self, seconds: float | None = None) -> None:
        """Waits for the tasks that are running now, but not for any that start later."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    async def close(self, grace: float = 0) -> None:
        await self.wait(grace)
        await cancel(*self._tasks)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)


class Alarm:
    """Wakes a loop early. A ring that comes while the loop is busy is not lost."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def sleep(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(max(seconds, 0.001), self._rung.set)
        try:
            await self._rung.wait()
        finally:
            timer.cancel()
            self._rung.clear()


class Moment(NamedTuple):
    """A time read from both the wall clock and the monotonic clock.

    The two drift apart when the wall clock is set, or the machine sleeps.
    """

    wall: float
    steady: float

    @classmethod
    def now(cls) -> "Moment":
        return cls(time.time(), time.monotonic())

    def elapsed(self) -> tuple[float, float]:
        return time.time() - self.wall, time.monotonic() - self.steady


def backoff(failures: int, first: float, longest: float) -> float:
    """The seconds to wait after this number of failures in a row."""
    return min(longest, first * 2.0 ** min(failures - 1, 20))


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    """Cancels the tasks again and again until they end, since a library's timeout can swallow a cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=5)


def run_until_signal(work: Coroutine[Any, Any, None]) -> None:
    """Runs the work until it ends, or Ctrl-C or SIGTERM cancels it. Further signals do not interrupt its clean-up."""

    async def main() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

        stopping = False

        def stop() -> None:
            nonlocal stopping
            if not stopping:
                stopping = task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM):
            if sys.platform == "win32":
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
            else:
                loop.add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    try:
        import uvloop
    except ImportError:  # It is only faster, and some machines have no wheel of it.
        runner = asyncio.Runner()
    else:
        runner = asyncio.Runner(loop_factory=uvloop.new_event_loop)
    with runner:
        runner.run(main())


def run_to_the_end(work: Coroutine[Any, Any, T]) -> T:
    """Runs a command that ends by itself, and returns its result.

    After a signal the command first cleans up, so that no local server is left behind. Then KeyboardInterrupt is
    raised.
    """
    results: list[T] = []

    async def finish() -> None:
        results.append(await work)

    run_until_signal(finish())
    if not results:
        raise KeyboardInterrupt
    return results[0]
