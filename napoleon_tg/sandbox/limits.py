"""Flood limits, as sliding windows."""

from collections import deque
from dataclasses import dataclass


@dataclass(frozen=True)
class RateLimits:
    """Budgets that sends, edits and deletes share. Reads and answers to taps are free."""

    group_per_minute: int = 20
    private_per_minute: int = 60
    chat_per_second: int = 3
    overall_per_second: int = 30
    sit_out_seconds: float = 0
    """A wait up to this long delays the call instead of refusing it. Telegram's own figure is 8."""


class Limiter:
    def __init__(self, limits: RateLimits) -> None:
        self.limits = limits
        self._overall: deque[float] = deque()
        self._chats: dict[int, deque[float]] = {}

    def admit(self, chat_id: int, now: float) -> float:
        """Count the call and return 0, or return the seconds until there is room for it."""
        limits = self.limits
        chat = self._chats.setdefault(chat_id, deque())
        for times, horizon in ((chat, now - 60), (self._overall, now - 1)):
            while times and times[0] <= horizon:
                times.popleft()
        wait = max(
            _wait(chat, limits.group_per_minute if chat_id < 0 else limits.private_per_minute, now - 60),
            _wait(chat, limits.chat_per_second, now - 1),
            _wait(self._overall, limits.overall_per_second, now - 1),
        )
        if not wait:
            chat.append(now)
            self._overall.append(now)
        return wait


def _wait(times: deque[float], budget: int, window_start: float) -> float:
    return max(0.0, times[-budget] - window_start) if len(times) >= budget else 0.0
