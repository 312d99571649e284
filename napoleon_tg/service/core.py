"""Runs a step until its commit goes through."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeVar

from ..store.store import CommitResult, Seen, Store, StoreDown
from ..store.transaction import Cache
from ..table import Pace
from ..tasks import backoff
from .work import Work

T = TypeVar("T")

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
MOST_CONFLICTS = 100
"""The most attempts at one step.

No real race lasts this long, but a step that tries to create a document which exists would go on for ever.
"""


@dataclass
class Service:
    store: Store
    pace: Pace
    clock: Callable[[], float] = time.time
    rng: random.Random = field(default_factory=random.SystemRandom)
    on_commit: Callable[[Work], None] = lambda work: None
    on_outage: Callable[[], None] = lambda: None
    cache: Cache = field(default_factory=Cache)
    _: KW_ONLY
    on_recovery: Callable[[], None] = lambda: None
    """Called after an outage.

    A commit whose reply was lost may have gone through, and then `on_commit` was never called for it.
    """
    can_search: Callable[[], bool] = lambda: True
    bot: str = ""
    """The bot's username, once Telegram has told it."""

    async def run(self, step: Callable[[Work], Awaitable[T]], seen: Seen | None = None) -> T | None:
        """Runs a step, and returns its result, or None if this update was handled before.

        If the store is down, this waits until it is back.
        """
        conflicts, reread, interrupted = 0, False, False
        while True:
            work = Work(self.store, self.cache, seen, pace=self.pace, now=self.clock(), rng=self.rng)
            work.can_search, work.bot = self.can_search(), self.bot
            try:
                result = await step(work)
                outcome = await work.commit()
            except StoreDown:
                interrupted = True
                self.on_outage()
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception:
                # Cached documents of different ages need not fit together, so fresh ones get one more try.
                work.distrust_cache()
                if work.used_cache and not reread:
                    reread = True
                    continue
                raise
            if interrupted:
                self.on_recovery()
            if outcome is CommitResult.SEEN:
                return None
            if outcome is CommitResult.DONE:
                for line in work.journal:
                    log.info(line)
                self.on_commit(work)
                return result
            conflicts += 1
            if conflicts == MOST_CONFLICTS:
                raise RuntimeError("a step conflicts with what is stored, however often it is tried")
            if conflicts > 2:
                await asyncio.sleep(random.uniform(0, backoff(conflicts, 0.0015, 0.1)))
