"""Receives updates by webhook, and keeps the webhook registered with Telegram."""

import asyncio
import hashlib
import hmac
import json
import logging
import time
from contextlib import suppress

from aiohttp import web
from yarl import URL

from ...errors import Fatal
from ...health import Cause
from ..api.errors import Failed, Trouble
from ..api.gateway import Gateway
from ..api.reach import RIVAL, WEBHOOK_TAKEN, undelivered
from ..api.retries import persist
from .intake import Intake
from .jobs import UPDATE_KINDS

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
COMMIT_SECONDS = 20
CATCH_UP_SECONDS = 10
WATCH_SECONDS = 15
RETRY_SECONDS = 150
"""Telegram tries a failing webhook again at least this often."""

log = logging.getLogger(__name__)


class Webhook:
    def __init__(self, url: str, gateway: Gateway, intake: Intake) -> None:
        self._url, self._gateway, self._intake = url, gateway, intake
        # The secret is a hash of the token, so all workers share it without storing it, and it cannot reveal the token.
        self._secret = hmac.new(gateway.bot.token.encode(), b"napoleon-tg webhook", hashlib.sha256).hexdigest()
        self._reachable = asyncio.Event()
        self._heard = self._was_removed = False
        self.cause: Cause | None = None
        self.opened = asyncio.Event()
        """Set once the bot may write to the store. Updates wait for it, as the port opens earlier for /healthz."""
        self._handling: dict[int, asyncio.Task[None]] = {}

    @property
    def cut_off(self) -> bool:
        return not self._reachable.is_set()

    async def run(self) -> None:
        try:
            await self._register()
            while True:
                self._heard = False
                await asyncio.sleep(WATCH_SECONDS)
                await self._check()
        finally:
            self.cause = None

    async def _check(self) -> None:
        cause, answered = None, True
        try:
            cause = await self._obstacle()
        except Failed as failed:
            if failed.trouble is Trouble.UNAUTHORISED:
                await self._register()  # This stops the bot if the token has been revoked.
            answered = False
        # As long as other updates arrive, one that keeps failing is no reason to stop every table's clock.
        self.cause = None if self._heard and cause is not RIVAL else cause
        if self._heard or (answered and cause is None):
            self._reachable.set()
        else:
            self._reachable.clear()

    async def _obstacle(self) -> Cause | None:
        info = await self._gateway.call("getWebhookInfo")
        again, self._was_removed = self._was_removed, not info["url"]
        if self._was_removed:
            # Any program that polls with this token removes the webhook, and nobody is told.
            if not again:
                log.warning("Another program has removed the webhook; registering it again")
            await self._register()
            return RIVAL if again else None
        if URL(info["url"]) != URL(self._url):
            return WEBHOOK_TAKEN
        if info["pending_update_count"] and info.get("last_error_date", 0) > time.time() - RETRY_SECONDS:
            return undelivered(str(info.get("last_error_message")))
        return None

    async def _register(self) -> None:
        """Sets the webhook and keeps the updates that are waiting, so that a switch from polling loses none."""
        try:
            await persist(
                lambda: self._gateway.call(
                    "setWebhook", url=self._url, secret_token=self._secret, allowed_updates=UPDATE_KINDS
                ),
            )
        except Failed as failed:
            raise Fatal(
                f"Telegram refused WEBHOOK_URL ({failed}): it must be public https, on port 443, 80, 88 or 8443."
            ) from None
        self._reachable.set()

    async def catch_up(self) -> None:
        """Waits a short while for pending updates, which Telegram retries at its own pace.

        Giving up is harmless, since every turn's clock then starts again with its full time.
        """
        await self._reachable.wait()
        with suppress(Failed, TimeoutError):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                while (await self._gateway.call("getWebhookInfo"))["pending_update_count"]:
                    await asyncio.sleep(0.25)
        await self._intake.jobs.wait()

    async def receive(self, request: web.Request) -> web.Response:
        if not hmac.compare_digest(
            request.headers.get(SECRET_HEADER, "").encode(errors="replace"), self._secret.encode()
        ):
            raise web.HTTPForbidden
        try:
            raw = json.loads(await request.read())
        except (ValueError, RecursionError, web.RequestPayloadError):
            raise web.HTTPBadRequest(text="The body is not JSON.") from None
        if not isinstance(raw, dict) or type(id_ := raw.get("update_id")) is not int:
            raise web.HTTPBadRequest(text="The body is not an update.")
        try:
            async with asyncio.timeout(COMMIT_SECONDS):
                await self.opened.wait()
        except TimeoutError:
            raise web.HTTPServiceUnavailable(text="The bot is starting.") from None
        self._heard = True
        self._reachable.set()
        # While the store is down, Telegram's retries join the attempt that is already waiting for it.
        if task := self._handling.get(id_) or self._intake.accept(raw):
            self._handling[id_] = task
            task.add_done_callback(lambda _: self._handling.pop(id_, None))
            await asyncio.wait([task], timeout=COMMIT_SECONDS)
            if not task.done() or task.cancelled():
                raise web.HTTPServiceUnavailable(text="The update is not stored yet.")
        return web.Response()
