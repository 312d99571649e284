"""What waits to be done in one chat, and which of it comes next."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from ...chat_ids import is_group
from ...store.letter_sorts import Outgoing, is_news, target_message
from .budgets import BURST, ChatBudget
from .table_messages import Rank, TableMessages

LATE_BOARD_SECONDS = 15
BEHIND_SECONDS = 3
"""Once a letter has waited this long, a table's news no longer queues behind the replies."""
LATE_LETTER_SECONDS = 15


@dataclass(eq=False)
class Post:
    """The task of sending one letter from the outbox."""

    name: str
    number: int
    letter: Outgoing
    since: float
    png: bytes | None = None
    failures: int = 0
    late: bool = False
    """Whether the letter was held back, so that it may arrive below a prompt that was sent in the meantime."""


@dataclass(eq=False)
class Paint:
    """The task of bringing a board or a panel up to date."""

    live: TableMessages
    rank: Rank
    since: float


@dataclass(eq=False)
class Cleanup:
    """The task of deleting a table's old messages, and of removing spent buttons from its notices."""

    live: TableMessages
    since: float
    failures: int = 0


Task = Post | Paint | Cleanup


def neglect(task: Task, now: float) -> float:
    """How long a task has waited, weighted by its importance. It keeps growing, so every task is served in the end."""
    waited = now - task.since
    if isinstance(task, Post):
        return waited + 9 * max(0, waited - LATE_LETTER_SECONDS)
    return waited / 3 if isinstance(task, Cleanup) else waited


class Claim(NamedTuple):
    """A queue's claim on the next call. The claim that sorts first is served first."""

    rank: Rank
    since: float
    chat: int
    ready_at: float
    holds_until: float
    """When the claim must be worked out again, because a waiting board will have become late."""
    queue: "ChatQueue"


class ChatQueue:
    def __init__(self, chat: int, budget: ChatBudget) -> None:
        self.chat, self.budget = chat, budget
        self.posts: dict[str, Post] = {}
        self.paints: dict[TableMessages, Paint] = {}
        self.cleanups: dict[TableMessages, Cleanup] = {}
        self.busy = False
        """Whether a call other than a clean-up is in flight. Only one may be, which keeps the messages in order."""
        self.held_until = 0.0
        self.failures = 0
        self._overtook = False
        """Whether the last task was a late board that went ahead of letters. If so, a letter goes next."""

    @property
    def has_work(self) -> bool:
        return bool(self.posts or self.paints or self._next_cleanup)

    @property
    def _next_cleanup(self) -> Cleanup | None:
        """None while another clean-up runs, since several slow ones could reserve the chat's whole budget."""
        return next(iter(self.cleanups.values()), None) if self.budget.reserved is None else None

    def claim(self, now: float) -> Claim:
        best, holds_until = (Rank.DELETE, now), inf
        for paint in self.paints.values():
            best = min(best, (self._rank(paint, now), paint.since))
            if is_group(self.chat) and (late := paint.since + LATE_BOARD_SECONDS) >= now:
                holds_until = min(holds_until, late)
        for post in self.posts.values():
            best = min(best, (Rank.OUTBOX, post.since))
        if cleanup := self._next_cleanup:
            best = min(best, (Rank.DELETE, cleanup.since))
        ready_at = max(self.held_until, self.budget.ready_at(self._spare() if best[0] >= Rank.OTHER else 0))
        return Claim(*best, self.chat, ready_at, holds_until, self)

    def neglect(self, now: float) -> float:
        most = neglect(cleanup, now) if (cleanup := self._next_cleanup) else 0
        for post in self.posts.values():
            most = max(most, neglect(post, now))
        for paint in self.paints.values():
            most = max(most, neglect(paint, now))
        return most

    def take(self, now: float, *, fair: bool) -> Task:
        """Removes and returns the most urgent task. On a `fair` call, a long-neglected clean-up may go first."""
        paint = min(self.paints.values(), key=lambda paint: (self._rank(paint, now), paint.since), default=None)
        post = self._next_post(now, edits_wait=paint is not None and self._rank(paint, now) <= Rank.LATE_BOARD)
        cleanup, first = self._next_cleanup, post or paint
        may_overtake = fair and self.budget.ready_at(self._spare()) <= now
        if cleanup and (first is None or (may_overtake and neglect(cleanup, now) > neglect(first, now))):
            return self.cleanups.pop(cleanup.live)
        late = self._late_board(now) if post and not self._overtook else None
        self._overtook = late is not None
        if post and not late:
            return self.posts.pop(post.name)
        paint = late or paint
        assert paint is not None
        return self.paints.pop(paint.live)

    def add(self, task: Task, *, again: bool = False) -> bool:
        """Returns False if the task merged with one that was waiting. A task that is added `again` keeps its place."""
        match task:
            case Post():
                waiting = task.name in self.posts
                if not again:
                    self.posts.pop(task.name, None)
                    self.posts[task.name] = task
                elif not waiting:
                    self.posts = {task.name: task, **self.posts}
                return not waiting
            case Paint():
                if (other := self.paints.setdefault(task.live, task)) is not task:
                    older, newer = (task, other) if again else (other, task)
                    # A prompt's wait starts when the turn does, even if its panel was already out of date.
                    called = newer.rank is Rank.PROMPT and older.rank is not Rank.PROMPT
                    other.since, other.rank = newer.since if called else older.since, newer.rank
                return other is task
            case Cleanup():
                return self.cleanups.setdefault(task.live, task) is task

    def _next_post(self, now: float, *, edits_wait: bool) -> Post | None:
        posts = self.posts.values()
        first = next((post for post in posts if target_message(post.letter) is None), None)
        if first and now - first.since > BEHIND_SECONDS:
            return next((post for post in posts if is_news(post.letter)), first)
        return first if first or edits_wait else next(iter(posts), None)

    def _late_board(self, now: float) -> Paint | None:
        """The most overdue board that may go ahead of letters. A board that will be a new message waits for news."""
        late = [paint for paint in self.paints.values() if self._is_late(paint, now)]
        if late and any(is_news(post.letter) for post in self.posts.values()):
            late = [paint for paint in late if paint.live.board_stays(self.chat)]
        return min(late, key=lambda paint: paint.since, default=None)

    def _spare(self) -> int:
        """How many calls of the chat's budget a low-priority task must leave unspent.

        That is usually one, for a prompt or a reply. In a group with several tables, the boards would spend all that
        they are allowed, and rounds can end together. So there the whole burst is kept for results and late boards,
        which does not slow the other boards' steady pace.
        """
        shared = is_group(self.chat) and any(live.table.number for live in (*self.paints, *self.cleanups))
        return BURST - 1 if shared else 1

    def _rank(self, paint: Paint, now: float) -> Rank:
        return min(paint.rank, Rank.LATE_BOARD) if self._is_late(paint, now) else paint.rank

    def _is_late(self, paint: Paint, now: float) -> bool:
        return is_group(self.chat) and now - paint.since > LATE_BOARD_SECONDS
