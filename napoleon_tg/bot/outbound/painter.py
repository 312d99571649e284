"""Makes the chats match the stored state, spending Telegram's budget where it matters most."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from ...background.thinker import Thinker
from ...service import Service
from ...store.letter_sorts import PictureLetter
from ...store.store import StoreDown
from ...tasks import Alarm, Background
from ..api.gateway import Gateway
from .backlog import Backlog, LeaseLost
from .budgets import Budgets
from .chat_queue import ChatQueue, Cleanup, Paint, Post
from .sender import Sender, Sending
from .table_messages import Rank, TableMessages

log = logging.getLogger(__name__)

SAVE_SECONDS = 0.05
"""How often the painter saves what it has sent."""
LOOK_SECONDS = 30
"""How often the painter looks in the store for work that nobody has announced."""
IN_FLIGHT = 200
LOW_PRIORITY_IN_FLIGHT = 48
"""With this many calls in flight, the CPU or the network is the bottleneck, so repaints wait and merge."""
FAIR_EVERY = 10
STOP_SECONDS = 2


class Painter:
    def __init__(
        self,
        service: Service,
        gateway: Gateway,
        budgets: Budgets,
        thinker: Thinker,
        worker: str,
        leading: Callable[[], bool],
    ) -> None:
        self._backlog = Backlog(service.store, worker, budgets)
        self._sender = Sender(service, gateway, self._backlog, thinker)
        self._overall = budgets.overall()
        self._leading = leading
        self._news, self._work = Alarm(), Alarm()
        self._calls = Background()
        self._spent = 0
        self._store_is_current = False
        self._looks_at = 0.0
        self.laps: Counter[str] = Counter()

    def committed(self) -> None:
        self._looks_at = 0
        self._news.ring()

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as loops:
                loops.create_task(self._follow())
                loops.create_task(self._spend())
        finally:
            # Calls in flight get a moment to land and be noted down, so that a clean stop repeats nothing.
            grace = STOP_SECONDS if self._leading() else 0
            await self._calls.close(grace)
            await self._sender.close(grace / 2)
            with suppress(StoreDown, LeaseLost, TimeoutError):
                async with asyncio.timeout(1):
                    await self._backlog.exchange()

    async def _follow(self) -> None:
        while True:
            self.laps["the painter's reading"] += 1
            if self._looks_at <= time.monotonic() or self._backlog.has_unsaved or not self._store_is_current:
                await self._exchange()
            if self._backlog.waiting:
                self._work.ring()
            await self._news.sleep(SAVE_SECONDS)

    async def _exchange(self) -> None:
        self._looks_at = time.monotonic() + LOOK_SECONDS
        try:
            while await self._backlog.exchange():
                self._store_is_current = False
            self._store_is_current = True
        except StoreDown:
            self._store_is_current = False

    async def _spend(self) -> None:
        while True:
            self.laps["the painter's sending"] += 1
            # Without the store, a message could be sent but not noted down.
            wakes_at = self._dispatch() if self._store_is_current and self._leading() else None
            await self._work.sleep(1 if wakes_at is None else min(1, wakes_at - time.monotonic()))

    def _dispatch(self) -> float | None:
        """Starts as many calls as the budgets allow, and returns the time at which more may be possible."""
        now = time.monotonic()
        if (ready_at := self._overall.ready_at()) > now:
            return ready_at
        if len(self._calls) >= IN_FLIGHT:
            return None
        waiting = self._backlog.waiting.values()
        for queue in [claim.queue for claim in waiting if claim.holds_until < now]:
            self._backlog.release(queue)
        ready = sorted([claim for claim in waiting if claim.ready_at <= now], reverse=True)
        later = [claim.ready_at for claim in waiting if claim.ready_at > now]
        neglect = cache(lambda queue: queue.neglect(now))  # Serving one queue changes no other.
        while ready and self._overall.ready_at() <= time.monotonic():
            if len(self._calls) >= (IN_FLIGHT if ready[-1].rank < Rank.MOVER else LOW_PRIORITY_IN_FLIGHT):
                return min(later, default=None)  # The loop is also woken when a call ends.
            # Every tenth call goes to whatever is most neglected, so that nothing starves.
            fair = self._spent % FAIR_EVERY == FAIR_EVERY - 1
            index = max(range(len(ready)), key=lambda index: neglect(ready[index].queue)) if fair else -1
            queue = ready.pop(index).queue
            self._serve(queue, now, fair=fair)
            if not queue.busy and queue.has_work:
                later.append(now)
        return self._overall.ready_at() if ready else min(later, default=None)

    def _serve(self, queue: ChatQueue, now: float, *, fair: bool) -> None:
        task = queue.take(now, fair=fair)
        if isinstance(task, Post) and isinstance(task.letter, PictureLetter) and task.png is None:
            self._start(queue, self._sender.draw(queue, task, task.letter), spends=False)
        elif call := self._sender.prepare(queue, task):
            if isinstance(task, Cleanup):
                self._start_cleanup(queue, call)
            elif isinstance(task, Paint):
                self._start(queue, self._paint(queue.chat, task.live, call), spends=True)
            else:
                self._start(queue, call, spends=True)
        else:
            self._backlog.release(queue)

    async def _paint(self, chat: int, live: TableMessages, call: Sending) -> None:
        """Makes the call, and resends the prompt if the player wrote a message while its edit was in flight.

        The backlog cannot catch that case, since it hears of the message before the edit has been recorded.
        """
        last = self._backlog.last_messages[chat]
        before = last.message
        await call
        if last.message != before and live.crossed(chat):
            self._backlog.resend_prompts(chat, lambda other, _: other is live)

    def _start(self, queue: ChatQueue, call: Sending, *, spends: bool) -> None:
        def finished(_: object) -> None:
            if spends:
                queue.budget.spend(time.monotonic())
            self._backlog.release(queue)
            self._work.ring()

        self._backlog.release(queue, busy=True)
        (self._call if spends else self._calls.start)(call).add_done_callback(finished)

    def _start_cleanup(self, queue: ChatQueue, call: Sending) -> None:
        """Runs a clean-up beside the chat's other calls, so that no prompt waits for a slow one."""

        def finished(_: object) -> None:
            queue.budget.spend_reserved(time.monotonic())
            self._backlog.release(queue, busy=queue.busy)
            self._work.ring()

        queue.budget.reserved = time.monotonic()
        self._backlog.release(queue)
        self._call(call).add_done_callback(finished)

    def _call(self, call: Sending) -> asyncio.Task[None]:
        self._overall.spend(started := time.monotonic())
        self._spent += 1
        task = self._calls.start(call)
        task.add_done_callback(lambda _: self._overall.returned(started, time.monotonic()))
        return task
