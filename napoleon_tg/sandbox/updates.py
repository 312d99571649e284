"""The updates that wait for the bot, and long polling."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from .clock import SandboxClock
from .errors import Json, conflict

TAP_RETENTION = 150
RETENTION = 24 * 3600
_OPT_IN = {"chat_member", "message_reaction", "message_reaction_count"}
# Telegram ignores an offset that is more than this far past the newest update.
_OFFSET_SLACK = 10


@dataclass(frozen=True, slots=True)
class Update:
    id: int
    kind: str
    body: Json
    expires: float
    lane: tuple[str, int]
    """A webhook gets the updates of one lane in order, one at a time."""

    def to_json(self) -> Json:
        return {"update_id": self.id, self.kind: self.body}


class UpdateQueue:
    def __init__(self, clock: SandboxClock) -> None:
        self.next_id = 700_000_001
        """Set it, while nothing is pending, to restart the ids as Telegram does after a quiet week."""
        self.allowed: list[str] = []
        self.polls = 0
        self.newest: Update | None = None
        self.pending: OrderedDict[int, Update] = OrderedDict()
        self.courier: Callable[[Update], None] | None = None
        self._clock = clock
        self._repeats: list[Update] = []
        self._last_poll = (0, float("-inf"))
        self._poll: asyncio.Future[str | None] | None = None

    def push(self, kind: str, body: Json, source: int = 0) -> Update:
        """Queue an update, unless the bot has opted out of its kind. `source` is its chat, or the user of a tap."""
        retention = TAP_RETENTION if kind == "callback_query" else RETENTION
        lane = (kind.removeprefix("edited_"), source)
        update = Update(self.next_id, kind, body, self._clock.now() + retention, lane)
        if kind in self.allowed if self.allowed else kind not in _OPT_IN:
            self.next_id += 1
            self.newest = self.pending[update.id] = update
            self._announce(update)
        return update

    def repeat(self, update: Update) -> None:
        """Hand an update over once more, under its old id, even if it was acknowledged."""
        if not self.courier:
            self._repeats.append(update)
        self._announce(update)

    def _announce(self, update: Update) -> None:
        if self.courier:
            self.courier(update)
        else:
            self.end_poll()

    def end_poll(self, conflict_reason: str | None = None) -> None:
        if self._poll and not self._poll.done():
            self._poll.set_result(conflict_reason)

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Update]:
        self.polls += 1
        # Telegram slows down a bot that keeps asking for the same updates.
        if offset == self._last_poll[0] and self._clock.now() < self._last_poll[1] + 0.5:
            limit = 1
        self._last_poll = (offset, self._clock.now())
        self._acknowledge(offset)
        if (batch := self._batch(limit)) or not timeout:
            return batch
        self.end_poll("terminated by other getUpdates request; make sure that only one bot instance is running")
        self._poll = poll = asyncio.get_running_loop().create_future()
        await asyncio.wait([poll], timeout=timeout)
        if poll.done() and (reason := poll.result()):
            raise conflict(reason)
        return self._batch(limit)

    def _acknowledge(self, offset: int) -> None:
        if offset < 0:
            while len(self.pending) > -offset:
                self.pending.popitem(last=False)
        elif offset <= self.next_id + _OFFSET_SLACK:
            while self.pending and next(iter(self.pending)) < offset:
                self.pending.popitem(last=False)

    def _batch(self, limit: int) -> list[Update]:
        now = self._clock.now()
        batch: list[Update] = []
        expired: list[Update] = []
        for update in self.pending.values():
            if len(batch) == limit:
                break
            (batch if update.expires > now else expired).append(update)
        for update in expired:
            del self.pending[update.id]
        while self._repeats and len(batch) < limit:
            batch.append(self._repeats.pop())
        return sorted(batch, key=lambda update: update.id)
