"""People who keep the coach at work. Their requests go straight into the outbox, so no Review adds to the calls."""

import asyncio
from collections.abc import Iterator
from functools import partial
from itertools import cycle

from napoleon_tg import rules
from napoleon_tg.sandbox import Change, Sandbox
from napoleon_tg.screens import Screen
from napoleon_tg.service import Service, Work
from napoleon_tg.store.letter_sorts import VerdictLetter
from napoleon_tg.store.outbox import Coaching, Hand

from .seeded_rounds import PLAYERS, courses

READERS = 300
"""So many that none of them reaches the limit on verdicts."""
WAITING = 5


class VerdictReaders:
    def __init__(self, telegram: Sandbox, number: int) -> None:
        self._now = telegram.clock.now
        self._people = [telegram.person(f"Reader {index}") for index in range(number)]
        self._room = asyncio.Semaphore(WAITING)
        self.arrivals: list[float] = []
        for person in self._people:
            person.send("/start")
            person.chat.watch(self._on_change)

    async def keep_asking(self, service: Service) -> None:
        for person, hand in zip(cycle(self._people), cycle(_hands())):
            await self._room.acquire()
            letter = VerdictLetter(person.id, Screen("The coach"), Coaching(hand, "en", False))
            await service.run(partial(_post, letter))

    def _on_change(self, change: Change) -> None:
        if change.kind == "sent":
            self.arrivals.append(self._now())
            self._room.release()


async def _post(letter: VerdictLetter, work: Work) -> None:
    work.post(letter)


def _hands() -> Iterator[Hand]:
    """There are more of them than the bot remembers verdicts."""
    for course in courses():
        last = course.positions[-1]
        assert last.public.turn is not None
        finished = rules.apply(last, last.public.turn, course.last)
        assert isinstance(finished, rules.Round)
        yield from (Hand(rules.write_round(finished), seat, ()) for seat in range(PLAYERS))
