"""What the bot asks of the search, and how long each question may wait: moves, hints, par and verdicts."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..computer import Level, choose
from ..computer.advice.hint import Advice, advise
from ..computer.advice.verdict import Verdict, costliest
from ..rules import Action, SeatView
from ..store.outbox import Hand
from . import search_jobs
from .runner import JobFailed, again_after_a_crash
from .search_process import NoSearch, Priority, SearchProcess

T = TypeVar("T")

log = logging.getLogger(__name__)

NO_SEARCH = (
    "numba is not installed, so hard computers and hints are no better than normal, and there is no coach and no "
    "daily deal: see Platforms in the README."
)

HINT_SECONDS = 8
"""How long a hint may wait. Telegram takes the answer to a tap only for a short while."""
_FULL_EFFORT_QUEUE = 4
"""If more moves than this are waiting, each further one is searched in fewer deals."""
_LEAST_SECONDS = 0.5
"""A search that is loaded gets this long for a move, even if the computer's pause is shorter."""


class Thinker:
    def __init__(self) -> None:
        self._process = SearchProcess()
        self._moves_waiting = 0
        if not self.able:
            log.warning(NO_SEARCH)

    @property
    def able(self) -> bool:
        """Whether the search is loaded, or may still load."""
        return self._process.able

    def warm(self) -> None:
        """Gets the search ready for a table that will need it. Call it on the event loop."""
        self._process.warm()

    async def close(self) -> None:
        await self._process.close()

    async def choose(self, view: SeatView, level: Level, seed: int, seconds: float) -> Action:
        """A move that is due in `seconds`. If the search has no answer by then, hard moves as normal does."""
        if level is Level.HARD:
            self.warm()
            self._moves_waiting += 1
            effort = min(1, _FULL_EFFORT_QUEUE / self._moves_waiting)
            try:
                async with asyncio.timeout(max(seconds, _LEAST_SECONDS) if self._process.ready else seconds):
                    return await self._process.search(Priority.MOVE, partial(choose, view, level, seed, effort))
            except (TimeoutError, NoSearch):
                pass
            except (JobFailed, ChildProcessError) as error:
                log.error("A search failed, so hard made this move as normal does: %s", error)
            finally:
                self._moves_waiting -= 1
        return choose(view, level, seed, effort=0.0)

    async def in_full(self, view: SeatView, seed: int, priority: Priority = Priority.MOVE) -> Action | None:
        """A hard computer's move after a full search, however long that has to wait, or None if no search can run."""
        try:
            return await self._search(priority, partial(choose, view, Level.HARD, seed))
        except NoSearch:
            return None

    async def hint(self, view: SeatView) -> Advice | None:
        """Hard's advice, or None if it cannot be had in time. Only a bot that has no search at all goes by rule."""
        try:
            async with asyncio.timeout(HINT_SECONDS):
                return await self._search(Priority.HINT, partial(advise, view))
        except NoSearch:
            return advise(view, effort=0.0)
        except TimeoutError:
            return None
        except (JobFailed, ChildProcessError) as error:
            log.error("A search failed, so a player got no hint: %s", error)
            return None

    async def verdict(self, hand: Hand) -> Verdict:
        """Judges a decision at a time, so that other searches get in between. Raises NoSearch if none can run."""
        search = partial(self._search, Priority.VERDICT)
        decisions = await search(partial(search_jobs.list_decisions, hand.notation, hand.seat, hand.made_for))
        return costliest([await search(partial(search_jobs.judge, decision)) for decision in decisions])

    async def _search(self, priority: Priority, call: Callable[[], T]) -> T:
        return await again_after_a_crash(lambda: self._process.search(priority, call))
