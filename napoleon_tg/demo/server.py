"""The page's web server: its files, its actions, and a socket that tells it of every change."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from io import BytesIO
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from PIL import Image

from ..sandbox import Message
from ..sandbox.errors import ApiError
from ..tasks import cancel
from .actions import NAMES, PageAction
from .party import Party
from .snapshot import snapshot

_PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src {app}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_MESSAGE = "{chat:-?[0-9]{1,16}}/{message:[0-9]{1,16}}"
OWN_NAMES = ("127.0.0.1", "localhost")
_MAX_BODY_BYTES = 64 * 1024
_GATHER_SECONDS = 0.03
"""One move changes several chats. Waiting this long lets the changes reach the page together."""


@asynccontextmanager
async def serving(party: Party, listener: socket.socket, app_url: str = "'none'") -> AsyncIterator[None]:
    """`app_url` is the address of the drawn table, which is all that the page may put in a frame."""

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(app=app_url)})

    site = _Site(party)
    app = web.Application(middlewares=[_only_own_page], client_max_size=_MAX_BODY_BYTES)
    app.on_response_prepare.append(add_headers)
    app.router.add_post("/act", site.act)
    app.router.add_get(f"/watch/{{person:[0-{len(NAMES) - 1}]}}", site.watch)
    app.router.add_get(f"/photos/{_MESSAGE}", site.photo)
    app.router.add_get(f"/documents/{_MESSAGE}", site.document)
    app.router.add_get("/{name:[a-z.]*}", site.file)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


@web.middleware
async def _only_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses requests that do not come from the demo's own page.

    Any site can make a browser call loopback, even under that site's own name, but it cannot forge Host or Origin.
    """
    host = request.headers.get("Host", "")
    # A browser names the origin of every POST and every socket, but not of a page's own GET.
    plain_get = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
    origin = request.headers.get("Origin", f"http://{host}" if plain_get else None)
    if host.partition(":")[0] not in OWN_NAMES or origin != f"http://{host}":
        raise web.HTTPForbidden(text="The demo answers only its own page, at the address that it printed.")
    return await handler(request)


class _Site:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._files = {path.name: path for path in _PAGE.iterdir() if path.suffix in _TYPES}
        self._chats = {chat.id: chat for chat in (party.group, *(person.chat for person in party.people))}
        self._watchers: set[asyncio.Event] = set()
        for chat in self._chats.values():
            chat.watch(lambda _: self._changed())

    async def file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"] or "index.html")
        if path is None:
            raise web.HTTPNotFound
        return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")

    async def photo(self, request: web.Request) -> web.Response:
        message = self._message(request)
        if message.photo is None:
            raise web.HTTPNotFound
        kind = Image.open(BytesIO(message.photo)).get_format_mimetype()
        return web.Response(body=message.photo, content_type=kind)

    async def document(self, request: web.Request) -> web.Response:
        document = self._message(request).document
        if document is None:
            raise web.HTTPNotFound
        # Always a download, so that no file can run as a page of this site. The page's link supplies the file name.
        return web.Response(body=document.content, headers={"Content-Disposition": "attachment"})

    def _message(self, request: web.Request) -> Message:
        chat = self._chats.get(int(request.match_info["chat"]))
        if chat and (message := chat.by_id.get(int(request.match_info["message"]))):
            return message
        raise web.HTTPNotFound

    async def act(self, request: web.Request) -> web.Response:
        try:
            outcome = await self._party.act(msgspec.json.decode(await request.read(), type=PageAction))
        except (msgspec.DecodeError, UnicodeError, ApiError) as error:
            raise web.HTTPBadRequest(text=f"Not an action of the demo's page: {error}") from None
        self._changed()
        return web.Response(body=msgspec.json.encode(outcome), content_type="application/json")

    async def watch(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(compress=False, max_msg_size=_MAX_BODY_BYTES)
        await page.prepare(request)
        telling = asyncio.create_task(self._keep_telling(page, int(request.match_info["person"])))
        try:
            async for _ in page:  # The page sends nothing. This loop ends when it disconnects.
                pass
        finally:
            await cancel(telling)
        return page

    async def _keep_telling(self, page: web.WebSocketResponse, person: int) -> None:
        changed, told = asyncio.Event(), b""
        self._watchers.add(changed)
        try:
            with suppress(ConnectionError):
                while True:
                    changed.clear()
                    if (state := msgspec.json.encode(snapshot(self._party, person))) != told:
                        told = state
                        await page.send_str(state.decode())
                    await changed.wait()
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._watchers.remove(changed)

    def _changed(self) -> None:
        for watcher in self._watchers:
            watcher.set()
