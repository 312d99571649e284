"""The app's HTTP routes: its files, and the two requests of its page, each of which must prove who sends it."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

import msgspec
from aiohttp import web
from yarl import URL

from ...screens import language_of, words
from ...screens.app import notices
from .acts import Act, Acts
from .files import INDEX, Embedding, page_files, word_files
from .launch_data import LIFETIME_SECONDS, LaunchChecker
from .polls import Asked, Polls
from .refusals import Refused, unavailable
from .sockets import allow_many_sockets

T = TypeVar("T")

LARGEST_BODY = 2048
BODY_SECONDS = 5
RETRY_SECONDS = 2

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class AppRoutes:
    def __init__(
        self, url: str, embedding: Embedding, token: str, clock: Callable[[], float], polls: Polls, acts: Acts
    ) -> None:
        self._base, self._clock, self._polls, self._acts = URL(url).path_safe, clock, polls, acts
        self.host = embedding.host
        self._files, self._words = page_files(embedding), word_files(embedding)
        self._checker = LaunchChecker(token)
        self.opened = False
        """Whether the bot may write to the store. The port opens earlier, for /healthz."""

    def add_to(self, app: web.Application) -> None:
        routes = {name: ("GET", file.serve) for name, file in (self._files | {"": self._files[INDEX]}).items()}
        for name, (method, handler) in (
            routes | {"api/view": ("POST", self._view), "api/act": ("POST", self._act)}
        ).items():
            resource = web.PlainResource(self._base + name)
            resource.add_route(method, handler)
            app.router.register_resource(resource)
        app.router.add_get(self._base + "words/{tag}.json", self._page_words)
        if self._base != "/":
            app.router.add_get(self._base.removesuffix("/"), self._to_the_page)
        allow_many_sockets()
        app.on_shutdown.append(self._stop)

    async def _stop(self, app: web.Application) -> None:
        self.opened = False
        self._polls.close()
        await self._acts.close()

    async def _to_the_page(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(self._base)

    async def _page_words(self, request: web.Request) -> web.Response:
        return await self._words[language_of(request.match_info["tag"])].serve(request)

    async def _view(self, request: web.Request) -> web.Response:
        async def answer(user: int, asked: Asked) -> object:
            drawn = await self._polls.answer(user, asked)
            return drawn and {"tag": drawn.tag, "now": round(self._clock(), 2), "view": msgspec.Raw(drawn.view)}

        return await self._serve(request, Asked, answer)

    async def _act(self, request: web.Request) -> web.Response:
        return await self._serve(request, Act, self._acts.answer)

    async def _serve(
        self, request: web.Request, type_: type[T], answer: Callable[[int, T], Awaitable[object]]
    ) -> web.Response:
        launch = self._checker.check(request.headers.get("Authorization", "").removeprefix("tma "))
        try:
            if launch is None or self._clock() - launch.time > LIFETIME_SECONDS:
                raise Refused(HTTPStatus.UNAUTHORIZED, notices.reopen)
            body = await _read(request, type_)
            if not self.opened:
                raise unavailable()
            reply = await answer(launch.user, body)
        except Refused as refused:
            tag = launch.language_code if launch else request.headers.get("Accept-Language", "")[:2]
            response = _json({"say": refused.say(words(language_of(tag)))}, refused.status)
            if refused.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
                response.headers["Retry-After"] = str(RETRY_SECONDS)
            return response
        return web.Response(status=HTTPStatus.NO_CONTENT, headers=_HEADERS) if reply is None else _json(reply)


async def _read(request: web.Request, type_: type[T]) -> T:
    try:
        body = b""
        async with asyncio.timeout(BODY_SECONDS):
            while chunk := await request.content.read(LARGEST_BODY):
                if len(body := body + chunk) > LARGEST_BODY:
                    raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, notices.unreadable)
        return msgspec.json.decode(body, type=type_)
    except (ValueError, RecursionError, TimeoutError, web.RequestPayloadError):
        raise Refused(HTTPStatus.BAD_REQUEST, notices.unreadable) from None


def _json(reply: object, status: int = HTTPStatus.OK) -> web.Response:
    """Replies are not compressed: they hold another player's words beside a hand, which their length could betray."""
    return web.Response(
        body=msgspec.json.encode(reply), status=status, content_type="application/json", headers=_HEADERS
    )
