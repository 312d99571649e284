"""The painter's copy, in memory, of its queue in Redis. An entry stays in Redis until it has been served."""

import time
from collections import OrderedDict
from collections.abc import Callable

from ...chat_ids import is_private
from ...service.faults import set_aside
from ...store.documents import LETTER, LIVE_MESSAGES, TABLE, Unreadable
from ...store.letter_sorts import PlayerWrote, from_stored
from ...store.outbox import Recheck, Shown
from ...store.store import Queued, Store
from ...table import Stage, Table
from .budgets import Budgets, ChatBudget
from .chat_queue import ChatQueue, Claim, Cleanup, Paint, Post, Task
from .last_messages import LastMessages
from .table_messages import TableMessages

PAGE = 500
RESTING_TABLES = 1000


class LeaseLost(Exception):
    pass


class Backlog:
    def __init__(self, store: Store, worker: str, budgets: Budgets) -> None:
        self._store, self._worker, self._budgets = store, worker, budgets
        self._queues: dict[int, ChatQueue] = {}
        self.waiting: dict[int, Claim] = {}
        """The queues that have work, and no call in flight."""
        self.tables: dict[str, TableMessages] = {}
        self._resting: OrderedDict[str, None] = OrderedDict()
        self._cursor = 0
        self._inherited: int | None = None
        """Entries up to this number were queued before this painter began."""
        self._done: dict[str, int] = {}
        self._unsaved: set[TableMessages] = set()
        self._rechecks: dict[str, list[Recheck]] = {}
        self._tidied = 0.0
        self.last_messages = LastMessages()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._done or self._unsaved)

    async def exchange(self) -> bool:
        """Saves what has been done, and fetches a page of new entries. Returns True if there may be more."""
        done, unsaved, self._done, self._unsaved = self._done, self._unsaved, {}, set()
        stored = {LIVE_MESSAGES.name(live.table.id): _stored_messages(live) for live in unsaved if live.may_save}
        try:
            feed = await self._store.exchange(self._worker, self._cursor, PAGE, done, stored)
        except BaseException:
            self._done, self._unsaved = done | self._done, unsaved | self._unsaved
            raise
        # A counter that has run backwards means that Redis has lost data, so nothing known here can be trusted.
        if feed is None or feed.head < self._cursor:
            raise LeaseLost
        if self._inherited is None:
            self._inherited = feed.head
        now = time.monotonic()
        for item in feed.items:
            self._cursor = item.number
            try:
                self._take_on(item, now)
            except Exception as error:
                set_aside(f"the painting of {item.name}", error)
        self._tidy(now)
        return len(feed.items) == PAGE

    def add(self, chat: int, task: Task, *, again: bool = False) -> None:
        queue = self._queues.get(chat) or self._queues.setdefault(
            chat, ChatQueue(chat, ChatBudget(self._budgets, chat))
        )
        if queue.add(task, again=again) and not isinstance(task, Post):
            task.live.open_tasks += 1
        self.release(queue, busy=queue.busy)

    def release(self, queue: ChatQueue, *, busy: bool = False) -> None:
        queue.busy = busy
        if queue.has_work and not busy:
            self.waiting[queue.chat] = queue.claim(time.monotonic())
        else:
            self.waiting.pop(queue.chat, None)

    def posted(self, post: Post) -> None:
        """Marks a letter as done. The highest number is kept, since a letter can finish after its replacement."""
        self._done[post.name] = max(post.number, self._done.get(post.name, 0))

    def messages_changed(self, live: TableMessages, chat: int) -> None:
        self._unsaved.add(live)
        if live.needs_cleaning(chat):
            self.add(chat, Cleanup(live, time.monotonic()))

    def resend_prompts(self, chat: int, wanted: Callable[[TableMessages, int], bool]) -> None:
        """Sends the `wanted` prompts in this chat again as new messages, so that they are last in the chat."""
        for live in filter(None, map(self.tables.get, self.last_messages[chat].tables)):
            if wanted(live, chat):
                live.unsure.add(chat)
                self.add(chat, Paint(live, live.rank(chat), time.monotonic()))

    def close_task(self, live: TableMessages) -> None:
        live.open_tasks -= 1
        if not live.open_tasks:
            self._done[TABLE.name(live.table.id)] = live.number
            self._unsaved.add(live)
            self._resting[live.table.id] = None

    def _take_on(self, item: Queued, now: float) -> None:
        kind, _, id_ = item.name.partition(":")
        rechecks = self._rechecks.pop(id_, [])
        if not item.body:
            self._done[item.name] = item.number
        elif kind == TABLE.prefix:
            self._take_on_table(id_, item, rechecks, now)
        else:
            self._take_on_letter(id_, item, now)

    def _take_on_letter(self, id_: str, item: Queued, now: float) -> None:
        match letter := from_stored(LETTER.decode(id_, item.body)):
            case PlayerWrote(chat, message):
                self.last_messages[chat].saw(message)
                self.resend_prompts(chat, TableMessages.crossed)
                self._done[item.name] = item.number
            case Recheck():
                self._rechecks.setdefault(letter.table, []).append(letter)
                self._done[item.name] = item.number
            case _:
                self.add(letter.chat, Post(item.name, item.number, letter, now))

    def _take_on_table(self, id_: str, item: Queued, rechecks: list[Recheck], now: float) -> None:
        table = TABLE.decode(id_, item.body)
        live = self.tables.get(id_) or self._new_table(table, item)
        live.table = table
        # If the table's state is inconsistent, this raises before any task has been counted as open.
        paints = {chat: Paint(live, live.rank(chat), now) for chat in live.chats()}
        self.tables[id_], live.number = live, item.number
        self._resting.pop(id_, None)
        for recheck in rechecks:
            live.recheck(recheck.chat, recheck.tapped)
        live.open_tasks += 1
        for chat, paint in paints.items():
            if not live.is_in_the_app(chat):
                self.add(chat, paint)
            if live.needs_cleaning(chat):
                self.add(chat, Cleanup(live, now))
        self.close_task(live)

    def _new_table(self, table: Table, item: Queued) -> TableMessages:
        live = TableMessages(table, {})
        try:
            live.by_chat = LIVE_MESSAGES.decode(table.id, item.messages) if item.messages else {}
        except Unreadable as error:
            set_aside(f"the messages of table {table.id}", error)
            live.may_save = False
        if item.number <= (self._inherited or 0):
            # The last painter may have sent a panel, and died before it could note that down.
            live.unsure.update(chat for chat in live.by_chat if is_private(chat))
        return live

    def _tidy(self, now: float) -> None:
        """Forgets idle tables and chats, so that memory grows only with the number of active tables."""
        while (
            len(self._resting) > RESTING_TABLES
            and self.tables[oldest := next(iter(self._resting))] not in self._unsaved
        ):
            del self._resting[oldest]
            if not self.tables[oldest].open_tasks:
                del self.tables[oldest]
        if now - self._tidied > 10:
            self._tidied = now
            self._queues = {
                chat: queue
                for chat, queue in self._queues.items()
                if queue.busy or queue.has_work or not queue.budget.rested(now)
            }


def _stored_messages(live: TableMessages) -> bytes:
    finished = live.table.stage is Stage.OVER and not live.open_tasks
    # An empty entry would keep the user id of someone who has asked to be forgotten.
    kept = {chat: shown for chat, shown in live.by_chat.items() if shown != Shown()}
    return b"" if finished else LIVE_MESSAGES.encode(kept)
