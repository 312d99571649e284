"""Fills in the coach's verdict on the round that a letter describes.

The letter stays in the outbox until it is sent, so if the bot is killed, the work only starts again. The chat's other
messages are sent in the meantime.
"""

import asyncio
import time
from collections import OrderedDict, deque

from ...background.search_process import NoSearch
from ...background.thinker import Thinker
from ...computer.advice.verdict import Verdict
from ...screens import words
from ...screens.learn import coach
from ...screens.screen import outlined
from ...service.faults import set_aside
from ...store.letter_sorts import TextLetter, VerdictLetter
from ...store.outbox import Hand
from ...tasks import Background
from .backlog import Backlog
from .chat_queue import Post

LIMIT, LIMIT_SECONDS = 10, 600
"""One person may ask for this many verdicts in this many seconds. A remembered verdict does not count."""
MOST_WAITING = 30
REMEMBERED = 200


class OverLimit(Exception):
    pass


class Verdicts:
    def __init__(self, backlog: Backlog, thinker: Thinker) -> None:
        self._backlog, self._thinker = backlog, thinker
        self._tasks = Background()
        self._one_at_a_time = asyncio.Lock()
        self._waiting: dict[str, Post] = {}
        """The letters being worked on, by name. As in the outbox, a repeat replaces the earlier letter."""
        self._judging = 0
        self._asked: deque[tuple[float, int]] = deque()
        self._known: OrderedDict[Hand, Verdict] = OrderedDict()

    def begin(self, post: Post, letter: VerdictLetter) -> None:
        """Starts on the verdict. The post is then queued again as a text letter, or dropped if no search can run."""
        if post.name not in self._waiting:
            self._tasks.start(self._fill_in(post, letter))
        self._waiting[post.name] = post

    async def close(self) -> None:
        await self._tasks.close()

    async def _fill_in(self, post: Post, letter: VerdictLetter) -> None:
        coaching = letter.coaching
        t, hand = words(coaching.language), coaching.hand
        try:
            screen = coach.verdict(
                letter.screen, await self._verdict(letter.chat, hand), t, partial=bool(hand.made_for)
            )
        except NoSearch:
            self._backlog.posted(self._waiting.pop(post.name))
            return
        except OverLimit:
            screen = coach.busy(letter.screen, t)
        except Exception as error:
            set_aside("a verdict", error)
            screen = coach.failed(letter.screen, t)
        post = self._waiting.pop(post.name)
        screen = outlined(screen) if coaching.outlined else screen
        post.letter = TextLetter(letter.chat, screen, letter.topic, letter.silent)
        post.late = True
        self._backlog.add(letter.chat, post, again=True)

    async def _verdict(self, reader: int, hand: Hand) -> Verdict:
        if hand in self._known:
            return self._known[hand]
        if self._thinker.able:
            self._count_against_limit(reader)
        self._judging += 1
        try:
            async with self._one_at_a_time:
                found = self._known[hand] = await self._thinker.verdict(hand)
        finally:
            self._judging -= 1
        if len(self._known) > REMEMBERED:
            self._known.popitem(last=False)
        return found

    def _count_against_limit(self, reader: int) -> None:
        now = time.monotonic()
        while self._asked and self._asked[0][0] < now - LIMIT_SECONDS:
            self._asked.popleft()
        if self._judging >= MOST_WAITING or sum(chat == reader for _, chat in self._asked) >= LIMIT:
            raise OverLimit
        self._asked.append((now, reader))
