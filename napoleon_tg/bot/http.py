"""What the bot serves on PORT: /healthz, /metrics, the webhook's path and the app."""

import asyncio
import hmac
import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.http import HttpProcessingError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from yarl import URL

from .. import metrics
from ..config import Settings
from ..errors import Fatal
from ..health import Cause
from ..store.pulse import ANSWER_SECONDS
from ..store.store import Store, StoreDown
from .app.routes import AppRoutes
from .inbound.webhook import Webhook

LARGEST_BODY = 1024 * 1024
BACKLOG = 1024
"""How many connections may wait to be accepted. After a restart, every open app comes back at once."""

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")

_log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(
    settings: Settings,
    store: Store,
    causes: Callable[[], Awaitable[list[Cause]]],
    webhook: Webhook | None,
    drawn_table: AppRoutes | None = None,
) -> AsyncIterator[None]:
    async def healthz(request: web.Request) -> web.Response:
        if problems := dict.fromkeys(cause.what for cause in await causes()):
            raise web.HTTPServiceUnavailable(text="".join(f"{what}\n" for what in problems))
        return web.Response(text="ok\n")

    async def show_metrics(request: web.Request) -> web.Response:
        _check_access(request, settings)
        with suppress(StoreDown, TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                tables, backlog = await store.sizes()
            metrics.TABLES.set(tables)
            metrics.PAINT_BACKLOG.set(backlog)
        return web.Response(body=generate_latest(metrics.REGISTRY), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application(client_max_size=LARGEST_BODY)
    app.router.add_get("/healthz", healthz)
    app.router.add_get("/metrics", show_metrics)
    if webhook and settings.webhook_url:
        resource = web.PlainResource(URL(settings.webhook_url).path_safe)
        resource.add_route("POST", webhook.receive)
        app.router.register_resource(resource)
    if drawn_table:
        drawn_table.add_to(app)
    _log.addFilter(_is_worth_logging)
    # The app learns that a player has gone from the cancelling of their poll.
    runner = web.AppRunner(
        app, access_log=None, logger=_log, shutdown_timeout=2, handler_cancellation=bool(drawn_table)
    )
    await runner.setup()
    try:
        try:
            host = drawn_table.host if drawn_table else None
            await web.TCPSite(runner, host, settings.port, backlog=BACKLOG).start()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else "no address is free"
            raise Fatal(f"Cannot listen on PORT {settings.port} ({reason}): choose another.") from None
        yield
    finally:
        await runner.cleanup()


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Keeps malformed requests out of the log. Anyone can send one, and aiohttp would quote its secret headers."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)


def _check_access(request: web.Request, settings: Settings) -> None:
    if settings.metrics_token:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {settings.metrics_token.get_secret_value()}".encode()):
            raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})
    elif settings.app_url:  # A tunnel calls from loopback, and need not say so in a header.
        raise web.HTTPForbidden(text="With the app on, set NAPOLEON_METRICS_TOKEN to read this.\n")
    # A reverse proxy on this machine calls from loopback on behalf of the whole internet.
    elif not ip_address(request.remote or "0.0.0.0").is_loopback or any(
        name in request.headers for name in _PROXY_HEADERS
    ):
        raise web.HTTPForbidden(text="Set NAPOLEON_METRICS_TOKEN to read this from another machine.\n")
