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

NO_UPDATES_SECONDS = 1
"""Calls for updates are reported as failing once they have failed for this long, with no success between them."""
NO_MESSAGES_SECONDS = 10
"""The same, for calls that send or edit messages."""
STALE_SECONDS = 40
"""A failure is forgotten after this long, since a call that still mattered would have been tried again by then."""
RIVAL_SECONDS = 15
"""Another poller is taken to be gone after this long without a conflict. One good poll is no proof: two take turns."""

REFUSED_TOKEN = Cause(
    "Telegram refused TELEGRAM_BOT_TOKEN", "copy the whole token from @BotFather again (/mybots, API Token)"
)
_ONE_PROGRAM = "stop it, or shut it out with a new token (@BotFather, /revoke)"
WEBHOOK_TAKEN = Cause(
    "another program has set a webhook, and gets the updates", f"{_ONE_PROGRAM}; then restart the bot"
)
RIVAL = Cause("another program polls with this token, and takes some of the updates", _ONE_PROGRAM)
_FLOOD = Cause("Telegram holds the bot back for too many calls", "wait, and lower NAPOLEON_CALLS_PER_SECOND")
# Each key is a word to look for in Telegram's report of a failed delivery.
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
    """A run of failed calls, with no success between them."""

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
        self._conflict_at = self._rival_until = self._logged_at = -inf

    def note(self, method: str, chat: object, failed: Failed | None) -> None:
        """Records how a call ended. A permanent refusal counts as a success, since it shows that Telegram answers."""
        now, failed = time.monotonic(), failed if failed and failed.passing else None
        if failed and failed.trouble is Trouble.CONFLICT and "webhook" not in str(failed).lower():
            # A single conflict only means a restart, or that another worker has taken over.
            if now < self._conflict_at + REPEAT_SECONDS:
                self._rival_until = now + RIVAL_SECONDS
            self._conflict_at, self._in = now, None
        elif method in _FOR_UPDATES:
            self._in = _updated(self._in, failed, chat, now)
        elif method.startswith(("send", "edit")):
            self._out = _updated(self._out, failed, chat, now)
            if failed and now >= self._logged_at + REPEAT_SECONDS and not any(self.causes()):
                log.warning("A message to chat %s waits: %s", chat, failed)
                self._logged_at = now

    def causes(self) -> Iterator[Cause]:
        now, out = time.monotonic(), self._out
        if now < self._rival_until:
            yield RIVAL
        if self._in and self._in.have_lasted(NO_UPDATES_SECONDS, now):
            yield self._cause(self._in.failed, "cannot be reached")
        # A flood wait in a single chat is no fault of the whole bot.
        elif out and out.have_lasted(NO_MESSAGES_SECONDS, now) and (len(out.chats) > 1 or not out.failed.wait):
            yield self._cause(out.failed, "takes no messages")

    def _cause(self, failed: Failed, how: str) -> Cause:
        known = {Trouble.UNAUTHORISED: REFUSED_TOKEN, Trouble.CONFLICT: WEBHOOK_TAKEN, Trouble.FLOOD: _FLOOD}
        return known.get(failed.trouble) or out_of_reach(self._proxy, str(failed), how)


def out_of_reach(proxy: Proxy | None, detail: str, how: str = "cannot be reached") -> Cause:
    return Cause(f"Telegram {how}{' through the proxy' if proxy else ''}", f"check {what_to_check(proxy)}", detail)


def undelivered(said: str) -> Cause:
    cure = next(cure for sign, cure in _DELIVERY_CURES.items() if sign in said.lower())
    return Cause("Telegram cannot deliver to WEBHOOK_URL", cure, said)


def _updated(failures: _Failures | None, failed: Failed | None, chat: object, now: float) -> _Failures | None:
    if failed is None:
        return None
    if failures is None or failures.is_stale(now):
        failures = _Failures(now, now, failed)
    failures.last, failures.failed = now, failed
    failures.chats.add(chat)
    return failures


def refused_app_url(said: str) -> str:
    return (
        f"Telegram has refused NAPOLEON_APP_URL ({said}), so panels go out without the app's button: "
        "give it a public https address, and restart the bot."
    )
