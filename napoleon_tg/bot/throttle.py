"""How much one person may ask for, so that hammering uses up nobody else's budget."""

from collections.abc import Hashable

from .budgets import Bucket, Budgets

TAP_BURST, TAPS_PER_SECOND = 30, 5
ASK_BURST, ASK_SHARE = 8, 1 / 4
"""What makes the bot post or turn a page: so many at once, then this share of the chat's budget."""
REPEAT_BURST, REPEAT_SHARE = 3, 1 / 8
"""The same for one and the same request."""


class Throttle:
    def __init__(self, budgets: Budgets) -> None:
        self._budgets = budgets
        self._buckets: dict[Hashable, Bucket] = {}
        self._swept = 0.0

    def may_tap(self, user: int, chat: int, now: float) -> bool:
        scale = self._budgets.scale(chat)
        return self._take((user, chat), 1 / (TAPS_PER_SECOND * scale), TAP_BURST * scale, now)

    def may_ask(self, user: int, chat: int, what: str, now: float, *, urgent: bool = False) -> bool:
        """Something urgent, such as leaving, is refused only as a repeat."""
        scale, interval = self._budgets.scale(chat), 60 / self._budgets.per_minute(chat)
        return self._take((user, chat, what), interval / REPEAT_SHARE, REPEAT_BURST * scale, now) and (
            urgent or self._take((user, chat, None), interval / ASK_SHARE, ASK_BURST * scale, now)
        )

    def _take(self, key: Hashable, interval: float, burst: float, now: float) -> bool:
        if now - self._swept > 60:
            self._buckets = {key: bucket for key, bucket in self._buckets.items() if bucket.full_at > now}
            self._swept = now
        bucket = self._buckets.setdefault(key, Bucket(interval, burst))
        if bucket.ready_at() > now:
            return False
        bucket.spend(now)
        return True
