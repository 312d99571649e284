"""Whether updates come in and messages go out, judged by the calls that are made anyway."""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from ...config.proxy import Proxy
from ...health import REPEAT_SECONDS, Cause
from .errors import Failed, Trouble
from .transport import what_to_check

log = logging.getLogger(__name__)

DEAF_SECONDS = 1
MUTE_SECONDS = 10
"""How long calls for updates, or messages, must have failed with no success between them."""
STALE_SECONDS = 40
"""A call that is still wanted has been tried again by then."""
RIVAL_SECONDS = 15
"""Two pollers take turns, so a poll that works proves nothing. Only this long without a conflict does."""

REFUSED_TOKEN = Cause(
    "Telegram refused TELEGRAM_BOT_TOKEN", "copy the whole token from @BotFather again (/mybots, API Token)"
)
_ONE_PROGRAM = "stop it, or shut it out with a new token (@BotFather, /revoke)"
WEBHOOK_TAKEN = Cause(
    "another program has set a webhook, and gets the updates", f"{_ONE_PROGRAM}; then restart the bot"
)
RIVAL = Cause("another program polls with this token, and takes some of the updates", _ONE_PROGRAM)
_FLOOD = Cause("Telegram holds the bot back for too many calls", "wait, and lower NAPOLEON_CALLS_PER_SECOND")
# By a word in Telegram's report of a delivery that failed.
_DELIVERY_CURES = {
    "ssl": "give the address a valid certificate, with its whole chain",
    "resolve": "check the host name in WEBHOOK_URL, and its DNS record",
    "403": "restart the bot, and let the proxy pass on the header X-Telegram-Bot-Api-Secret-Token",
    "404": "have the proxy pass WEBHOOK_URL's path to PORT unchanged",
    "503": "check that the bot is running and that its store answers",
    "": "check that the bot is running, and that WEBHOOK_URL leads to its PORT with no redirect",
}

_FOR_UPDATES = ("getMe", "getUpdates", "deleteWebhook", "setWebhook", "getWebhookInfo")


@dataclass
class _Failures:
    """In a row."""

    first: float
    last: float
    failed: Failed
    chats: set[object] = field(default_factory=set)

    def is_stale(self, now: float) -> bool:
        return now > self.last + self.failed.wait + STALE_SECONDS

    def have_lasted(self, seconds: float, now: float) -> bool:
        return not self.is_stale(now) and (now if self.failed.wait > seconds else self.last) >= self.first + seconds


class Reach:
    def __init__(self, proxy: Proxy | None) -> None:
        self._proxy = proxy
        self._in: _Failures | None = None
        self._out: _Failures | None = None
        self._displaced_at = self._rival_until = self._told_at = -inf

    def note(self, method: str, chat: object, failed: Failed | None) -> None:
        """A refusal that will not pass is an answer too."""
        now, failed = time.monotonic(), failed if failed and failed.passing else None
        if failed and failed.trouble is Trouble.CONFLICT and "webhook" not in str(failed).lower():
            # One alone is a restart, or a worker that takes over.
            if now < self._displaced_at + REPEAT_SECONDS:
                self._rival_until = now + RIVAL_SECONDS
            self._displaced_at, self._in = now, None
        elif method in _FOR_UPDATES:
            self._in = _after(self._in, failed, chat, now)
        elif method.startswith(("send", "edit")):
            self._out = _after(self._out, failed, chat, now)
            if failed and now >= self._told_at + REPEAT_SECONDS and not any(self.causes()):
                log.warning("A message to chat %s waits: %s", chat, failed)
                self._told_at = now

    def causes(self) -> Iterator[Cause]:
        now, out = time.monotonic(), self._out
        if now < self._rival_until:
            yield RIVAL
        if self._in and self._in.have_lasted(DEAF_SECONDS, now):
            yield self._cause(self._in.failed, "cannot be reached")
        # One chat's flood limit is that chat's affair.
        elif out and out.have_lasted(MUTE_SECONDS, now) and (len(out.chats) > 1 or not out.failed.wait):
            yield self._cause(out.failed, "takes no messages")

    def _cause(self, failed: Failed, how: str) -> Cause:
        known = {Trouble.UNAUTHORISED: REFUSED_TOKEN, Trouble.CONFLICT: WEBHOOK_TAKEN, Trouble.FLOOD: _FLOOD}
        return known.get(failed.trouble) or out_of_reach(self._proxy, str(failed), how)


def out_of_reach(proxy: Proxy | None, detail: str, how: str = "cannot be reached") -> Cause:
    return Cause(f"Telegram {how}{' through the proxy' if proxy else ''}", f"check {what_to_check(proxy)}", detail)


def undelivered(said: str) -> Cause:
    cure = next(cure for sign, cure in _DELIVERY_CURES.items() if sign in said.lower())
    return Cause("Telegram cannot deliver to WEBHOOK_URL", cure, said)


def _after(failures: _Failures | None, failed: Failed | None, chat: object, now: float) -> _Failures | None:
    if failed is None:
        return None
    if failures is None or failures.is_stale(now):
        failures = _Failures(now, now, failed)
    failures.last, failures.failed = now, failed
    failures.chats.add(chat)
    return failures
