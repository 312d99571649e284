"""Serves the timers that are due: the clocks of tables, computers' moves, the next deal, and chores."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from ..rules import Action
from ..service import Service, Work, rewinding, timers
from ..service.faults import set_aside
from ..store.documents import kind_with_timer
from ..store.store import StoreDown
from ..table.clock import SKEW_SECONDS, THINKING_SECONDS
from ..tasks import Alarm, Background, Moment
from .chores import Chores
from .thinker import Thinker

log = logging.getLogger(__name__)

WATCH_SECONDS = 0.25
"""How often the ticker checks whether downtime has begun or ended.

While all is well, this makes no call to the store.
"""
LOOK_SECONDS = 15
"""How often the ticker reads the timers unasked, in case one was set without its being told."""
AT_ONCE = 256
PAGE = 32
SET_ASIDE_SECONDS = 60


class Source(Protocol):
    """Where the updates come from."""

    @property
    def cut_off(self) -> bool: ...

    async def catch_up(self) -> None:
        """Returns once the updates that were waiting have been handled."""


class Ticker:
    def __init__(self, service: Service, thinker: Thinker, source: Source, leading: Callable[[], bool]) -> None:
        self._service, self._thinker, self._source, self._leading = service, thinker, source, leading
        self._alarm = Alarm()
        self._tasks = Background()
        self._serving: set[str] = set()
        self._looks_at = 0.0
        self._watched = Moment.now()
        self._chores = Chores(service, thinker)
        self._awake_since = 0.0
        self._down_since: float | None = 0.0
        self.laps = 0

    def timer_set(self, when: float) -> None:
        if when < self._looks_at:
            self._looks_at = when
            self._alarm.ring()

    def look(self) -> None:
        self.timer_set(0)

    def store_down(self) -> None:
        if self._down_since is None:
            self._down_since = self._service.clock()

    async def run(self) -> None:
        clock = self._service.clock
        self._tasks.start(rewinding.rewind_if_needed(self._service))
        try:
            while True:
                self.laps += 1
                if not self._clocks_may_run() or self._looks_at <= clock():
                    await self._look()
                await self._alarm.sleep(min(WATCH_SECONDS, self._looks_at - clock()))
        finally:
            await self._tasks.close()

    async def _look(self) -> None:
        """Serves what is due, and finds out when to look again."""
        self._looks_at = horizon = self._service.clock() + LOOK_SECONDS
        # Chores wait in line while they stay due, and must not take the places of tables.
        most = AT_ONCE + sum(":" in name for name in self._serving)
        limit = min(len(self._serving) + PAGE, most)
        try:
            due = await self._service.store.timers(horizon, limit)
        except StoreDown:
            self.store_down()
            return
        await self._recover()
        if self._clocks_may_run():
            self._serve(due)
            if len(due) == limit < most:
                self.timer_set(due[-1][1])

    def _clocks_may_run(self) -> bool:
        """Whether clocks may run.

        This is False from the first sign that a tap could be waiting unseen, until `_recover` has run.
        """
        if self._source.cut_off or not self._leading():
            self.store_down()
        self._watch_the_clock()
        return self._down_since is None

    def _watch_the_clock(self) -> None:
        before, self._watched = self._watched, Moment.now()
        step = (self._watched.wall - before.wall) - (self._watched.steady - before.steady)
        if abs(step) > SKEW_SECONDS:
            log.warning("The system clock has stepped by %+.0f s, which counts as downtime", step)
            self._down_since = 0
            self.look()
            if step < 0:
                self._tasks.start(rewinding.rewind(self._service))

    async def _recover(self) -> None:
        """Ends downtime. The waiting updates are handled first, and then every clock starts again in full."""
        self._clocks_may_run()
        if self._down_since is None or not self._leading():
            return
        await self._source.catch_up()
        self._watch_the_clock()  # A step in the meantime belongs to this downtime.
        now = self._service.clock()
        # A brief outage does not restart the clocks. Otherwise, on a shaky network, a slow one would never run out.
        if now - self._down_since > self._service.pace.turn / 30:
            self._awake_since = now
        self._down_since = None

    def _serve(self, due: list[tuple[str, float]]) -> None:
        now = self._service.clock()
        for name, when in due:
            if when > now:
                self._looks_at = min(self._looks_at, when)
            elif name not in self._serving:
                self._serving.add(name)
                self._tasks.start(self._tick(name))

    async def _tick(self, name: str) -> None:
        service = self._service
        try:
            if kind := kind_with_timer(name):
                await self._chores.do(kind, name.partition(":")[2])
            elif question := await service.run(lambda work: self._step(work, name)):
                action = await self._think(question)
                await asyncio.sleep(self._pause_left(question))
                await service.run(lambda work: timers.computer_move(work, name, question, action))
        except Exception as error:
            set_aside(f"the timer of table {name}", error)
            await service.run(lambda work: timers.postpone(work, name, SET_ASIDE_SECONDS))
        finally:
            self._serving.discard(name)
            self.look()

    async def _think(self, question: timers.Question) -> Action | None:
        if question.seed is not None:
            return await self._thinker.in_full(question.view, question.seed)
        seed = self._service.rng.getrandbits(32)
        return await self._thinker.choose(question.view, question.level, seed, self._pause_left(question))

    def _pause_left(self, question: timers.Question) -> float:
        return min(question.moves_at - self._service.clock(), THINKING_SECONDS)

    async def _step(self, work: Work, table: str) -> timers.Question | None:
        # A step that has waited out an outage must not run a clock before the updates have had their turn.
        return await timers.tick(work, table, self._awake_since) if self._clocks_may_run() else None
