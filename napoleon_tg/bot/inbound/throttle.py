"""Limits how often each person may act. The counts are kept in memory, so /forgetme does not reset them."""

from collections.abc import Hashable, Iterable

from ...chat.limits.rates import IN_ALL_GROUPS, TAPS, Limit, Rate
from ...chat.routes import BUTTONS, Command
from ...chat_ids import is_private
from ...screens.common.buttons import Press
from ..outbound.budgets import Bucket, Budgets

CHANNELS = 0
"""Stands for everyone who posts as a channel. They share the limits that apply across chats, since one person can own
any number of channels. A group's anonymous admins post as that group, and count as one person of their own."""


class Throttle:
    def __init__(self, budgets: Budgets) -> None:
        self._budgets = budgets
        self._buckets: dict[Hashable, Bucket] = {}
        self._swept = 0.0

    def may_tap(self, user: int, chat: int, press: Press, now: float) -> bool:
        return self._take((TAPS, *_rates(BUTTONS[press.verb].limit, chat)), user, chat, press, now)

    def may_send(self, user: int, chat: int, command: Command, text: str, now: float, about: int | None = None) -> bool:
        """`about` is the person whom the command replies to."""
        request = (command, (text[:64], about) if command.reads_words else None)
        return self._take(_rates(command.limit, chat), user, chat, request, now)

    def may_act(self, user: int, limit: Limit, deed: str, now: float) -> bool:
        """For a tap in the app, which shares its counts with the private chat."""
        return self._take((TAPS, *limit.in_private), user, user, deed, now)

    def may(self, user: int, chat: int, limit: Limit | Rate, now: float) -> bool:
        return self._take([limit] if isinstance(limit, Rate) else _rates(limit, chat), user, chat, None, now)

    def _take(self, rates: Iterable[Rate], user: int, chat: int, request: Hashable, now: float) -> bool:
        if now - self._swept > 60:
            self._buckets = {key: bucket for key, bucket in self._buckets.items() if bucket.full_at > now}
            self._swept = now
        for rate in rates:
            buckets = self._buckets_of(rate, user, chat, request)
            if any(bucket.ready_at() > now for bucket in buckets):
                return False
            for bucket in buckets:
                bucket.spend(now)
        return True

    def _buckets_of(self, rate: Rate, user: int, chat: int, request: Hashable) -> list[Bucket]:
        def bucket(key: Hashable, times: float = 1) -> Bucket:
            scale = times * self._budgets.scale(chat)
            return self._buckets.setdefault((rate, key), Bucket(60 / (rate.per_minute * scale), rate.burst * scale))

        person = user if user > 0 or user == chat else CHANNELS
        if rate.everywhere:
            return [bucket(person)]
        if rate.each_request or is_private(chat):
            return [bucket((user, chat, request if rate.each_request else None))]
        return [bucket((user, chat, None)), bucket(person, IN_ALL_GROUPS)]


def _rates(limit: Limit, chat: int) -> tuple[Rate, ...]:
    return limit.in_private if is_private(chat) else limit.in_group
