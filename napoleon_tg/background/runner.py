"""Runs functions in another process. All of the bot's Python children are started here.

The child starts with the first job, and again with the next one after it has ended. It is ended when a job takes too
long, and when it has been idle for a while. It also ends with its parent, even if that is killed: see child.py.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from . import child
from .child import Job, Outcome

T = TypeVar("T")

log = logging.getLogger(__name__)

AGAIN_SECONDS = 1

_PROGRAM = f"""
import sys
sys.path[:] = sys.argv[3:]
from {child.__name__} import main
main(int(sys.argv[1]), sys.argv[2])
"""
_SAVES_MEMORY = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


class JobFailed(Exception):
    """The function raised an exception, and the child lives on. If the child ends, the error is ChildProcessError."""


class Runner:
    """`niceness` lowers the child's priority, so that the event loop gets the CPU first."""

    def __init__(self, niceness: int, idle_seconds: float) -> None:
        self._niceness, self._idle_seconds = niceness, idle_seconds
        self._child: _Child | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self.environment: dict[str, str] = {}
        """Added to the environment of the next child."""
        self.folder: Path | None = None
        """A folder that the next child deletes if it outlives its parent."""

    @property
    def pid(self) -> int | None:
        """The id of the child, or None if the next job would start one."""
        return self._child.process.pid if self._child and not self._child.ending else None

    def run(self, call: Callable[[], T], seconds: float) -> asyncio.Future[T]:
        """Starts a job at once, beside any others. `call` and its result must be picklable, as a `partial` is.

        If it has not ended after `seconds`, the child is killed. Cancelling the future does not stop the job.
        """
        if self._child is None or self._child.ending:
            self._child = _Child(self._niceness, self.folder, self.environment)
        future = self._child.run(call, seconds)
        future.add_done_callback(lambda _: self.stay())
        return future

    def stay(self) -> None:
        """Counts the child's idle time from now."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self.pid:
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle_seconds, self._end_if_idle)

    async def stop(self) -> None:
        """Ends the child, and waits until it has gone."""
        if ending := self._child:
            ending.kill("was stopped")
            self.stay()
            await ending.gone.wait()

    def _end_if_idle(self) -> None:
        if self._child and not self._child.jobs:
            self._child.kill("was idle")


async def again_after_a_crash(work: Callable[[], Awaitable[T]]) -> T:
    """Does work that uses a runner, and does it once more if the child ended or hung."""
    try:
        return await work()
    except ChildProcessError as error:
        log.warning("Trying again, as %s", error)
    # The signal that stops the bot can reach the child first. The pause lets the bot stop, and keep the work for its
    # next start.
    await asyncio.sleep(AGAIN_SECONDS)
    return await work()


class _Child:
    """One process. Threads use its pipes, since uvloop would start it by copying the whole bot with `fork`."""

    def __init__(self, niceness: int, folder: Path | None, environment: dict[str, str]) -> None:
        self._loop = asyncio.get_running_loop()
        self._numbers = count()
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="to-child")
        self.jobs: dict[int, tuple[asyncio.Future[Any], asyncio.TimerHandle]] = {}
        self.ending = ""
        """Why it ends, once that is known."""
        self.gone = asyncio.Event()
        self.process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, str(niceness), str(folder or ""), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _SAVES_MEMORY | environment,
            start_new_session=True,  # Ctrl-C is for the bot, which then ends the child.
        )
        Thread(target=self._read, name="from-child", daemon=True).start()

    def run(self, call: Callable[[], T], seconds: float) -> asyncio.Future[T]:
        job = Job(next(self._numbers), pickle.dumps(call))
        future: asyncio.Future[T] = self._loop.create_future()
        self.jobs[job.number] = future, self._loop.call_later(seconds, self.kill, f"gave no answer in {seconds:.0f} s")
        self._writer.submit(self._write, job)  # If the pipe is broken, the reader finds that the child has ended.
        return future

    def kill(self, why: str) -> None:
        self.ending = self.ending or why
        self.process.kill()

    def _write(self, job: Job) -> None:
        assert self.process.stdin
        self.process.stdin.write(pickle.dumps(job))
        self.process.stdin.flush()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as outcomes, suppress(Exception):
            while True:
                self._loop.call_soon_threadsafe(self._settle, pickle.load(outcomes))
        self.process.kill()
        self.process.wait()
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._ended)

    def _settle(self, outcome: Outcome) -> None:
        self._finish(outcome.number, outcome.result, JobFailed(outcome.error) if outcome.error else None)

    def _ended(self) -> None:
        assert self.process.stdin
        self.ending = self.ending or f"ended with status {self.process.returncode}"
        self._writer.submit(self.process.stdin.close)
        self._writer.shutdown(wait=False)
        for number in list(self.jobs):
            self._finish(number, None, ChildProcessError(f"a child process {self.ending}"))
        self.gone.set()

    def _finish(self, number: int, result: object, error: Exception | None) -> None:
        future, timer = self.jobs.pop(number)
        timer.cancel()
        if future.cancelled():
            return
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)
