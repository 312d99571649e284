"""Runs what the page posts through the same limits, allow-list, step and commit as a tap."""

import asyncio
import dataclasses
import secrets
import time
from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct

from ...background.thinker import Thinker
from ...chat.limits.allowed_chats import AllowedChats
from ...chat.limits.rates import MOST_ACTS
from ...chat.play.playing import HintWanted
from ...chat.routes import DEEDS, MOVE_IN_THE_APP, Reply
from ...chat.serving import serve
from ...chat.visit import Request
from ...screens.app.deeds import Deed
from ...screens.common import obstacles
from ...screens.common.buttons import TABLE_ID, Press, Verb, write_gesture
from ...screens.learn import hints
from ...screens.screen import plain
from ...service import Service, Work
from ...service.faults import set_aside
from ...store.documents import ACCOUNT, TABLE
from ...store.store import Seen
from ...tasks import Background
from ..inbound.jobs import JobMaker
from ..inbound.throttle import Throttle
from .refusals import Refused, not_started, not_your_table, too_fast, unavailable

COMMIT_SECONDS = 5
SEEN_SECONDS = 60
"""The page sends nothing twice, so an act is remembered only in case the reply to its commit is lost."""

TableId = Annotated[str, Meta(pattern=rf"^{TABLE_ID}\Z")]


class Act(Struct, frozen=True):
    do: str
    table: TableId | None = None
    turn: int | None = None
    text: str = ""


class Answer(Struct, frozen=True):
    say: str = ""
    table: str | None = None
    """A table that the act has opened."""
    move: str | None = None
    """The move that a hint advises."""


class Acts:
    def __init__(
        self,
        service: Service,
        maker: JobMaker,
        throttle: Throttle,
        allowed_chats: AllowedChats | None,
        thinker: Thinker,
    ) -> None:
        self._service, self._maker, self._throttle = service, maker, throttle
        self._allowed_chats, self._thinker = allowed_chats, thinker
        self._tasks = Background()
        self._waiting: dict[int, list[asyncio.Task[object]]] = {}
        """Each person's acts, which run in the order in which they came."""

    async def close(self) -> None:
        await self._tasks.close(1)

    async def answer(self, user: int, act: Act) -> Answer:
        limit, now = DEEDS.get(act.do, MOVE_IN_THE_APP).limit, time.monotonic()
        if len(self._waiting.get(user, ())) >= MOST_ACTS or not self._throttle.may_act(user, limit, act.do, now):
            raise too_fast()
        # The step runs apart from the request, so that a cut connection cannot stop it between its commit and its news.
        task = self._start(user, act)
        await asyncio.wait([task], timeout=COMMIT_SECONDS)
        if not task.done() or task.cancelled():
            raise unavailable()
        if isinstance(outcome := task.result(), Refused):
            raise outcome
        reply, opened = outcome
        if not isinstance(reply, HintWanted):
            return Answer(plain(reply.text) if reply else "", opened)
        if advice := await self._thinker.hint(reply.view):
            return Answer(plain(hints.hint(advice.move, advice.grounds, reply.t).text), move=write_gesture(advice.move))
        return Answer(plain(hints.not_ready(reply.t).text))

    def left(self, user: int) -> None:
        """For someone whose app has gone without a word."""
        if len(self._waiting.get(user, ())) < MOST_ACTS:
            self._start(user, Act(Deed.LEAVE))

    def _start(self, user: int, act: Act) -> asyncio.Task[tuple[Reply, str | None] | Refused]:
        waiting = self._waiting.setdefault(user, [])

        def finished(task: asyncio.Task[object]) -> None:
            waiting.remove(task)
            if not waiting:
                del self._waiting[user]

        waiting.append(task := self._tasks.start(self._run(user, act, waiting[-1:])))
        task.add_done_callback(finished)
        return task

    async def _run(
        self, user: int, act: Act, earlier: list[asyncio.Task[object]]
    ) -> tuple[Reply, str | None] | Refused:
        if earlier:
            await asyncio.wait(earlier)
        request, seen = self._maker.from_the_app(user), Seen(secrets.token_hex(8), SEEN_SECONDS)
        try:
            return await self._service.run(lambda work: self._step(work, request, act), seen) or (None, None)
        except Exception as error:
            set_aside("a request from the app", error)
            return Refused(HTTPStatus.INTERNAL_SERVER_ERROR, lambda t: plain(obstacles.failed(t).text))

    async def _step(self, work: Work, request: Request, act: Act) -> tuple[Reply, str | None] | Refused:
        await work.load(ACCOUNT.name(request.chat), *([TABLE.name(act.table)] if act.table else []))
        # Launch data can be two days old. So it neither renames anyone, nor stores again someone who was forgotten.
        account = await work.account(request.chat)
        if account is None or not account.reachable:
            return not_started()
        if act.table and act.do != Deed.LEAVE:
            table = await work.get(TABLE, act.table)
            if table is None or request.chat not in table.users or not table.kind.has_panels:
                return not_your_table()
        verb = Verb.RESUME if act.do == Deed.RESUME else Verb.GESTURE
        # Someone who is no member any more can still leave the app.
        allowed_chats = None if act.do == Deed.LEAVE else self._allowed_chats
        press = Press(verb, act.table or "", act.turn or 0, act.text if act.do == Deed.SAY else act.do)
        request = dataclasses.replace(request, sender=account.person)
        reply = await serve(work, request, DEEDS.get(act.do, MOVE_IN_THE_APP), press, allowed_chats)
        return reply, next((table.id for before, table in work.changes(TABLE) if before is None), None)
