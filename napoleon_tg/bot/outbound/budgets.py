"""Spreads calls evenly within Telegram's budgets. Nothing here reads a clock: the time is passed in."""

from bisect import bisect_left, insort
from collections import deque
from dataclasses import dataclass

from ...chat_ids import is_private

GROUP_CALLS, PRIVATE_CALLS = 20, 60
"""The default calls a minute to one chat. A higher setting raises bursts and people's limits in proportion."""
CALLS_IN_A_SECOND = 3
BURST = 5
MARGIN = 1.05
"""A second is taken to be this long, since calls do not reach Telegram as evenly as they leave."""
STALL_SECONDS = 1
"""A call in flight is assumed to reach Telegram after this long. If it were longer, hung calls would stop the rest."""


@dataclass(frozen=True)
class Budgets:
    group_per_minute: float = GROUP_CALLS
    private_per_minute: float = PRIVATE_CALLS
    per_second: float = 30

    def per_minute(self, chat: int) -> float:
        return self.private_per_minute if is_private(chat) else self.group_per_minute

    def scale(self, chat: int) -> float:
        return max(1, self.per_minute(chat) / (PRIVATE_CALLS if is_private(chat) else GROUP_CALLS))

    def overall(self) -> "OverallBudget":
        return OverallBudget(self.per_second)


class Bucket:
    """Allows `burst` events at once, and then one every `interval` seconds (the generic cell rate algorithm)."""

    def __init__(self, interval: float, burst: float) -> None:
        self._interval, self._burst = interval, burst
        self.full_at = 0.0

    @classmethod
    def within(cls, calls: float, seconds: float, burst: float) -> "Bucket":
        """The fastest even pace at which no window of that length holds more than this many calls."""
        calls = int(calls) or calls  # There is no room for half a call.
        burst = max(1, min(burst, calls / 4))
        return cls(seconds / (calls - burst + 1), burst)

    def ready_at(self, spare: int = 0, reserved: float | None = None) -> float:
        """When the next call is allowed, leaving `spare` calls unspent. `reserved` is when a call in flight began."""
        full_at = self.full_at if reserved is None else max(self.full_at, reserved) + self._interval
        return full_at - max(0, self._burst - 1 - spare) * self._interval

    def spend(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self._interval


class OverallBudget:
    """The budget of calls a second to all chats together. Calls start at an even pace.

    A stall can make calls reach Telegram in a bunch, so each call is also counted at the latest time when it can have
    arrived. That is when it returned, less the time that the quickest calls take, so a slow network costs no pace.
    """

    def __init__(self, per_second: float) -> None:
        self._pace = Bucket.within(per_second, MARGIN, burst=max(1.5, per_second / 20))
        self._per_second = max(1, int(per_second))
        self._arrivals: list[float] = []
        self._durations: deque[float] = deque(maxlen=100)

    def ready_at(self) -> float:
        second = self._arrivals[-self._per_second] + 1 if len(self._arrivals) >= self._per_second else 0
        return max(self._pace.ready_at(), second)

    def spend(self, now: float) -> None:
        self._pace.spend(now)
        del self._arrivals[: bisect_left(self._arrivals, now - 1)]
        insort(self._arrivals, now + STALL_SECONDS)

    def returned(self, started: float, now: float) -> None:
        self._durations.append(now - started)
        at = bisect_left(self._arrivals, guess := started + STALL_SECONDS)
        if self._arrivals[at : at + 1] == [guess]:
            del self._arrivals[at]
        insort(self._arrivals, now - min(self._durations))


class ChatBudget:
    """The budget of calls to one chat. A call is counted when it returns, so Telegram never sees a shorter gap.

    A clean-up runs beside other calls and could reach Telegram at any moment, so it reserves a place until it returns.
    """

    def __init__(self, budgets: Budgets, chat: int) -> None:
        scale = budgets.scale(chat)
        self._minute = Bucket.within(budgets.per_minute(chat), 61, BURST * scale)
        self._in_a_second = int(CALLS_IN_A_SECOND * scale)
        self._recent: deque[float] = deque()
        self.reserved: float | None = None
        """When the clean-up in flight began, if there is one. Only one may be in flight."""

    def ready_at(self, spare: int = 0) -> float:
        """When the next call is allowed, leaving `spare` calls of the minute's budget and up to one of the second's."""
        back = self._in_a_second - min(spare, 1) - (self.reserved is not None)
        second = self._recent[-back] + MARGIN if len(self._recent) >= back else 0
        return max(self._minute.ready_at(spare, self.reserved), second)

    def spend(self, now: float) -> None:
        self._minute.spend(now)
        self._recent.append(now)
        while self._recent[0] < now - MARGIN:
            self._recent.popleft()

    def spend_reserved(self, now: float) -> None:
        self.reserved = None
        self.spend(now)

    def rested(self, now: float) -> bool:
        quiet = self.reserved is None and (not self._recent or self._recent[-1] + MARGIN <= now)
        return quiet and self._minute.full_at <= now
