"""Computer moves for the running bot. Neither hard's search nor its compiling holds up the event loop."""

import asyncio
import logging
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib.util import find_spec

from ..computer import Level, choose
from ..rules import Action, SeatView

log = logging.getLogger(__name__)

NO_SEARCH = (
    "numba is not installed, so hard computers and hints are no better than normal, and there is no coach and no "
    "daily deal: see Platforms in the README."
)

_FULL_EFFORT_QUEUE = 4
"""If more searches than this are waiting, each is cut short, so that together they take as long as this many would."""
_LONGEST_WAIT_SECONDS = 0.5
"""A move that has waited this long for its search goes without one."""

# Compiling is ten seconds of Python, which in a thread would fight the event loop for the interpreter's lock.
_COMPILE = """
import os, sys
sys.path[:] = sys.argv[1:]
if hasattr(os, "nice"):
    os.nice(10)
from napoleon_tg.computer.search import hard, kernel
if not kernel.has_cache():
    sys.exit("no folder can hold numba's cache")
hard.load()
"""


def can_search() -> bool:
    return find_spec("numba") is not None


class Thinker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="thinker")
        self._warming: asyncio.Task[None] | None = None
        self._waiting = 0
        self._closed = False
        self.ready = False
        """Whether the search is loaded. Until it is, a hard computer moves as a normal one does."""
        self.able = can_search()
        """Whether the search is loaded, or may still load."""
        if not self.able:
            log.warning(NO_SEARCH)

    async def choose(self, view: SeatView, level: Level, seed: int) -> Action:
        if level is Level.HARD:
            self.warm()
            if self.ready:
                self._waiting += 1
                try:
                    loop = asyncio.get_running_loop()
                    return await loop.run_in_executor(self._thread, self._search, view, seed, time.monotonic())
                except Exception:
                    log.exception("A search failed, so hard made this move as normal does")
                finally:
                    self._waiting -= 1
        return choose(view, level, seed, effort=0.0)

    async def in_full(self, view: SeatView, seed: int) -> Action | None:
        """A hard computer's move after a full search, however long that has to wait.

        Returns None if no search is possible.
        """
        self.warm()
        if self._warming:
            await asyncio.wait([self._warming])
        if not self.ready:
            return None
        return await asyncio.get_running_loop().run_in_executor(self._thread, choose, view, Level.HARD, seed)

    def warm(self) -> None:
        """Starts to get the search ready, unless that has been done. Call it on the event loop."""
        if self.able and self._warming is None and not self._closed:
            self._warming = asyncio.create_task(self._get_ready())

    async def close(self) -> None:
        self._closed, self.ready = True, False
        if self._warming:
            self._warming.cancel()
            await asyncio.wait([self._warming])
        await asyncio.to_thread(self._thread.shutdown)

    def _search(self, view: SeatView, seed: int, asked: float) -> Action:
        late = self._closed or time.monotonic() - asked > _LONGEST_WAIT_SECONDS
        effort = 0.0 if late else _FULL_EFFORT_QUEUE / max(self._waiting, _FULL_EFFORT_QUEUE)
        return choose(view, Level.HARD, seed, effort)

    async def _get_ready(self) -> None:
        try:
            try:
                await self._compile_and_load()
            except ChildProcessError as error:
                # The install and the home folder may both be read-only, or the cache damaged.
                log.info("Compiling the search in a temporary folder: %s", error)
                with _temporary_cache():
                    await self._compile_and_load()
        except Exception as error:
            self.able = False
            log.error("Hard computers play as normal ones until the next start, as the search did not load: %s", error)

    async def _compile_and_load(self) -> None:
        await _compile()
        loading = asyncio.get_running_loop().run_in_executor(self._thread, _load)
        try:
            await asyncio.shield(loading)
        except asyncio.CancelledError:
            # A thread cannot be stopped, and without its temporary folder it would start to compile.
            await asyncio.wait([loading])
            raise
        self.ready = True
        log.info("Hard computers are ready to search")


@contextmanager
def _temporary_cache() -> Iterator[None]:
    """Points numba at a new folder, both in a child and, when it is first imported, in this process."""
    before = os.environ.get("NUMBA_CACHE_DIR", "")
    with tempfile.TemporaryDirectory(prefix="napoleon-tg-", ignore_cleanup_errors=True) as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder
        try:
            yield
        finally:
            os.environ["NUMBA_CACHE_DIR"] = before


async def _compile() -> None:
    """Fills numba's cache in a child process. numba writes it atomically, so several bots may do this at once."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _COMPILE, *sys.path),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is for the bot, which then ends the child
    )
    try:
        _, complaint = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise ChildProcessError(last_line or f"exit status {child.returncode}")


def _load() -> None:
    from ..computer.search import hard

    hard.load()
