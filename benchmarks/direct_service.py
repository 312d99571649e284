"""The service without its painter, for seeding a store and for the baseline."""

import time
from collections.abc import Awaitable, Callable
from random import Random
from typing import TypeVar

from napoleon_tg.service import Work
from napoleon_tg.store.letter_sorts import AnyLetter, MessageLetter
from napoleon_tg.store.outbox import Letter
from napoleon_tg.store.store import CommitResult, Store
from napoleon_tg.store.transaction import Cache
from napoleon_tg.table import Pace

T = TypeVar("T")

TRIES = 10


class Unqueued(Work):
    """Keeps its letters and its changed tables for the caller, instead of queueing them for the painter."""

    def __init__(self, store: Store, cache: Cache, pace: Pace, rng: Random) -> None:
        super().__init__(store, cache, None, pace=pace, now=time.time(), rng=rng)
        self.letters: list[MessageLetter] = []
        self.changed: set[str] = set()

    def post(self, letter: AnyLetter | Letter, merge: str | None = None) -> None:
        if isinstance(letter, MessageLetter):
            self.letters.append(letter)

    def mark(self, table: str) -> None:
        self.changed.add(table)


class DirectService:
    def __init__(self, store: Store, pace: Pace, rng: Random) -> None:
        self.store, self.pace, self._rng, self._cache = store, pace, rng, Cache()

    async def run(self, step: Callable[[Work], Awaitable[T]]) -> tuple[T, Unqueued]:
        for _ in range(TRIES):
            work = Unqueued(self.store, self._cache, self.pace, self._rng)
            result = await step(work)
            if await work.commit() is CommitResult.DONE:
                return result, work
        raise RuntimeError(f"A commit met a conflict {TRIES} times")
