"""The HTTP server, which puts each call through latency, faults and flood limits."""

import asyncio
import inspect
import math
import random
from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import Self

import msgspec
from aiohttp import web

from .calls import Call
from .errors import ApiError, flood, malformed
from .faults import Fault, draw
from .formatting import parse
from .groups import A_CHANNEL, Group, GroupKind
from .limits import Limiter, RateLimits
from .messages import Message, User
from .methods import METHODS, Method
from .mini_apps import SCRIPT
from .params import Params, read_params
from .people import Person
from .updates import Update
from .world import World

TOKEN = "7000000001:sandbox-token-that-opens-nothing_00"
MAX_BODY_BYTES = 51 * 1024 * 1024  # The largest document, and the form around it.


class Sandbox(World):
    """Telegram for one bot, on loopback. Use it as `async with Sandbox() as telegram`, all on one event loop.

    `log_size` bounds `calls` (0 turns the log off), and `history` the messages that each chat keeps.
    """

    def __init__(
        self,
        *,
        token: str = TOKEN,
        username: str = "NapoleonBot",
        port: int = 0,
        limits: RateLimits | None = None,
        latency: float = 0,
        seed: int = 0,
        log_size: int = 100_000,
        history: int | None = None,
    ) -> None:
        super().__init__(User(int(token.partition(":")[0]), "Napoleon", username=username, is_bot=True), token, history)
        self.port = port
        self.latency = latency
        """The seconds that each call takes, half on the way in and half on the way out."""
        self.faults: list[Fault] = []
        self.calls: deque[Call] = deque(maxlen=log_size)
        self.malformed: deque[Call] = deque(maxlen=100)
        self.counts: Counter[tuple[str, int]] = Counter()
        """Calls by method and status."""
        self.on_call: Callable[[Call], object] | None = None
        self._dice = random.Random(seed)
        self.set_limits(limits)
        app = web.Application(client_max_size=MAX_BODY_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        app.router.add_get(f"/{SCRIPT.name}", _serve_script)
        # Long polls and hanging calls are not worth waiting for.
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self.updates.end_poll()
        await self._runner.cleanup()
        if self.webhook:
            await self.webhook.close()

    @property
    def url(self) -> str:
        """The server's root, for TELEGRAM_API_URL."""
        return f"http://127.0.0.1:{self.port}"

    def set_limits(self, limits: RateLimits | None) -> None:
        self._limiter = Limiter(limits) if limits else None

    def inject(self, fault: Fault) -> Fault:
        self.faults.append(fault)
        return fault

    def person(
        self,
        first_name: str,
        last_name: str | None = None,
        *,
        username: str | None = None,
        language_code: str | None = "en",
    ) -> Person:
        """Makes a person whom the bot has not met yet."""
        person = Person(self, first_name)
        person.last_name, person.username, person.language_code = last_name, username, language_code
        return person

    def group(
        self, title: str, members: Iterable[User], *, kind: GroupKind = "supergroup", with_bot: bool = True
    ) -> Group:
        """Makes a group. Its first member owns it, and adds the bot."""
        owner, *others = members
        group = Group(self, title, kind, owner, others)
        if with_bot:
            group.add_bot()
        return group

    def channel_post(self, text: str) -> Update:
        text, entities = parse(text, None, {})
        post = Message(0, next(self.serials), self.bot, self.clock.now(), text, entities).to_json(A_CHANNEL)
        del post["from"]
        return self.updates.push("channel_post", post | {"sender_chat": A_CHANNEL})

    async def _handle(self, request: web.Request) -> web.Response:
        call = Call(request.match_info["method"], self.clock.now())
        try:
            body = {"ok": True, "result": await self._serve(request, call)}
        except ApiError as error:
            call.status, call.error = error.status, error.description
            call.malformed, body = error.malformed, error.to_json()
        except ConnectionError:
            call.status, call.error, body = 0, "connection closed", {}
            if request.transport:
                request.transport.abort()
        self._record(call)
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        return web.Response(body=msgspec.json.encode(body), status=call.status or 502, content_type="application/json")

    def _record(self, call: Call) -> None:
        self.counts[call.method, call.status] += 1
        self.calls.append(call)
        if call.malformed:
            self.malformed.append(call)
        if self.on_call:
            self.on_call(call)

    async def _serve(self, request: web.Request, call: Call) -> object:
        if request.match_info["token"] != self.token:
            raise ApiError(401, "Unauthorized")
        method = METHODS.get(call.method.lower())
        if method is None:
            raise ApiError(404, "Not Found: method not found", malformed=True)
        params = await read_params(request)
        call.method, call.params, call.chat_id = method.name, params.values, params.chat_id
        # Telegram would ignore a misspelt parameter. Ignoring one here could hide that the sandbox lacks a feature.
        if unknown := params.values.keys() - method.parameters:
            raise malformed(f"the sandbox does not support {', '.join(sorted(unknown))} in {method.name}")
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        fault = draw(self.faults, method.name, call.chat_id, self._dice)
        if fault is None:
            return await self._carry_out(method, params, call)
        call.fault = fault.kind
        if not fault.after:
            await _strike(fault)
        result = await self._carry_out(method, params, call)
        if fault.after:
            await _strike(fault)
        return result

    async def _carry_out(self, method: Method, params: Params, call: Call) -> object:
        if method.limited and self._limiter and call.chat_id:
            seconds_left = self._limiter.limits.sit_out_seconds
            while self._limiter and (wait := self._limiter.admit(call.chat_id, self.clock.now())):
                if (seconds_left := seconds_left - wait) < 0:
                    raise flood(math.ceil(wait))
                await asyncio.sleep(wait)
        result = method.handler(self, params)
        if isinstance(result, Message):
            call.message = result
            return result.to_json(self.chats[result.chat_id].to_json())
        return await result if inspect.iscoroutine(result) else result


async def _strike(fault: Fault) -> None:
    if fault.kind in ("hang", "slow"):
        await asyncio.sleep(fault.seconds)
    if fault.kind in ("hang", "drop"):
        raise ConnectionAbortedError
    if fault.kind == "flood":
        raise flood(math.ceil(fault.seconds))
    if fault.kind == "error":
        raise ApiError(502, "Bad Gateway")


async def _serve_script(_: web.Request) -> web.FileResponse:
    return web.FileResponse(SCRIPT)
