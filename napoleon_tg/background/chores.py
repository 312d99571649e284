"""What is done when the timer of a document is due. The timers of tables are served in ticker.py."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from ..service import Service, Work, forgetting, nights
from ..service.scores import evenings, recounting, seasons
from ..store.documents import ERASURE, EVENING, NIGHTS, RECOUNT, SEASON_END, SEASON_PLAN
from ..store.kind import Kind
from . import par
from .thinker import Thinker

REST_SECONDS = 0.01
"""The pause after each step of long work, so that all such work together leaves the process idle now and then."""

STEPS: dict[Kind[Any], Callable[[Work, str], Awaitable[None]]] = {
    RECOUNT: recounting.go_on,
    ERASURE: forgetting.go_on,
    NIGHTS: nights.go_on,
    EVENING: evenings.close,
    SEASON_END: seasons.end_if_ready,
    SEASON_PLAN: seasons.turn_of_the_year,
}
"""The step for each kind that has a timer, apart from a daily deal's par, which needs searches between its steps.

A step is given the document's id. It runs again and again until the timer is cleared or lies ahead.
"""


class Chores:
    def __init__(self, service: Service, thinker: Thinker) -> None:
        self._service, self._thinker = service, thinker
        self._long_work, self._playing_par, self._on_the_hour = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()

    async def do(self, kind: Kind[Any], id_: str) -> None:
        if kind in par.SHOWN_BY:
            async with self._playing_par:
                await par.play_next_deal(self._service, self._thinker, kind, id_)
        elif kind.is_scheduled:
            # Many fall due at one hour, and they must not keep a table from its turn.
            async with self._on_the_hour:
                await self._service.run(lambda work: _step_if_due(work, kind, id_))
                await asyncio.sleep(REST_SECONDS)
        else:
            async with self._long_work:
                await self._service.run(lambda work: STEPS[kind](work, id_))
                await asyncio.sleep(REST_SECONDS)


async def _step_if_due(work: Work, kind: Kind[Any], id_: str) -> None:
    """The document decides, since it may have been changed or deleted after the ticker read its timer."""
    due = kind.due(await work.get(kind, id_))
    if due is not None and due <= work.now:
        await STEPS[kind](work, id_)
    else:
        work.set_timer(kind.name(id_), due)
