"""Answers a long poll when, and only when, what its player may see has changed."""

import asyncio
import dataclasses
import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple

import msgspec

from ...chat.limits.allowed_chats import AllowedChats
from ...chat.limits.rates import MOST_POLLS, MOST_STRANGERS, POLLS
from ...screens import words
from ...screens.app.whole import as_timed_for, first_choice, shows, whole_view
from ...screens.screen import plain
from ...service import Service
from ...store.documents import ACCOUNT, TABLE, Account
from ...table import Pace, Table
from ..inbound.jobs import JobMaker
from ..inbound.throttle import Throttle
from .acts import TableId
from .feed import Feed, Watch
from .refusals import Refused, not_started, not_your_table, too_fast, unavailable

POLL_SECONDS = 25
"""Every platform and tunnel lets a request wait this long."""
READ_SECONDS = 5
RETURN_SECONDS = 3
"""Someone whose poll is cut, and who starts no other within this time, has left the app."""


class Asked(msgspec.Struct, frozen=True):
    table: TableId | None = None
    seen: str | None = None


class Sources(NamedTuple):
    """All that a view is drawn from."""

    account: Account
    tables: list[Table]
    shown: Table | None


class Drawn(NamedTuple):
    tag: str
    """A hash of the view, and of nothing else. So any worker knows it, and it counts no hidden change."""
    view: bytes


def draw(sources: Sources, pace: Pace) -> Drawn:
    account, tables, shown = sources
    person = account.person
    view = whole_view(person.id, tables, shown, pace, words(person.language), four_colours=account.four_colours)
    encoded = msgspec.json.encode(view)
    return Drawn(hashlib.blake2b(encoded, digest_size=12).hexdigest(), encoded)


@dataclass
class Viewer:
    """Someone who has a poll open, or has just had one."""

    polls: list[asyncio.Timeout] = field(default_factory=list)
    last: tuple[Sources, Drawn] | None = None
    goodbye: asyncio.TimerHandle | None = None


class Polls:
    def __init__(
        self,
        service: Service,
        feed: Feed,
        maker: JobMaker,
        throttle: Throttle,
        allowed_chats: AllowedChats | None,
        on_leaving: Callable[[int], None],
    ) -> None:
        self._service, self._feed, self._maker, self._throttle = service, feed, maker, throttle
        self._allowed_chats, self._on_leaving = allowed_chats, on_leaving
        self._viewers: dict[int, Viewer] = {}
        self._strangers = 0
        self._closed = False

    def close(self) -> None:
        self._closed = True
        for viewer in self._viewers.values():
            while viewer.polls:
                _end(viewer.polls.pop())

    async def answer(self, user: int, asked: Asked) -> Drawn | None:
        """The view, as soon as it is not the one that was seen, or None if it stays the same."""
        if not self._throttle.may(user, user, POLLS, time.monotonic()):
            raise too_fast()
        with self._viewing(user) as viewer, self._feed.watching() as watch:
            deadline = asyncio.timeout(POLL_SECONDS)
            try:
                async with deadline:
                    viewer.polls.append(deadline)
                    if len(viewer.polls) > MOST_POLLS:
                        # The oldest goes, since it may be left over from a connection that was cut.
                        _end(viewer.polls.pop(0))
                    return await self._next_view(user, viewer, watch, asked)
            except TimeoutError:
                if deadline not in viewer.polls:
                    raise (unavailable() if self._closed else too_fast()) from None
                return None
            finally:
                with suppress(ValueError):
                    viewer.polls.remove(deadline)

    async def _next_view(self, user: int, viewer: Viewer, watch: Watch, asked: Asked) -> Drawn:
        began = time.monotonic()
        sources = await self._first_sources(user, watch, asked.table)
        if self._drawn(viewer, sources).tag != asked.seen:
            # Another worker may have shown this page something newer than the copies here.
            watch.read_since = began
            sources = await self._first_sources(user, watch, asked.table)
        with self._as_a_stranger(not (sources.tables or sources.shown)):
            if sources.shown is None:
                await self._check_allowed(sources.account)
            while (drawn := self._drawn(viewer, sources)).tag == asked.seen:
                await watch.news.wait()
                watch.news.clear()
                sources = await _sources(user, watch, asked.table)
        return drawn

    async def _first_sources(self, user: int, watch: Watch, table: str | None) -> Sources:
        try:
            async with asyncio.timeout(READ_SECONDS):
                return await _sources(user, watch, table)
        except TimeoutError:
            raise unavailable() from None

    def _drawn(self, viewer: Viewer, sources: Sources) -> Drawn:
        if viewer.last is None or viewer.last[0] != sources:
            viewer.last = sources, draw(sources, self._service.pace)
        return viewer.last[1]

    async def _check_allowed(self, account: Account) -> None:
        """As in the chat, someone at a table may finish their match. So only a person with none is asked about."""
        if allowed := self._allowed_chats:
            request = dataclasses.replace(self._maker.from_the_app(account.person.id), sender=account.person)
            if toast := await self._service.run(lambda work: allowed.refusal(work, request, "", forgetting=False)):
                raise Refused(HTTPStatus.FORBIDDEN, lambda t: plain(toast.text))

    @contextmanager
    def _as_a_stranger(self, is_one: bool) -> Iterator[None]:
        """People with no table share a number of polls, so that a crowd of them takes nothing from the players."""
        if is_one and self._strangers >= MOST_STRANGERS:
            raise too_fast()
        self._strangers += is_one
        try:
            yield
        finally:
            self._strangers -= is_one

    @contextmanager
    def _viewing(self, user: int) -> Iterator[Viewer]:
        viewer, cut = self._viewers.setdefault(user, Viewer()), False
        if viewer.goodbye:
            viewer.goodbye.cancel()
        try:
            yield viewer
        except asyncio.CancelledError:
            cut = True
            raise
        finally:
            if not viewer.polls:
                # After a poll that was answered, the next may go to another worker. Only a cut one says anything.
                viewer.goodbye = asyncio.get_running_loop().call_later(RETURN_SECONDS, self._forget, user, cut)

    def _forget(self, user: int, cut: bool) -> None:
        if (viewer := self._viewers.get(user)) and not viewer.polls:
            del self._viewers[user]
            if cut and not self._closed and viewer.last and viewer.last[0].tables:
                self._on_leaving(user)


async def _sources(user: int, watch: Watch, asked: str | None) -> Sources:
    [account] = await watch.get(ACCOUNT, [user])
    if account is None or not account.reachable:
        raise not_started()
    tables = [table for table in await watch.get(TABLE, account.tables) if table]
    [shown] = await watch.get(TABLE, [asked]) if asked else [None]
    if asked and not (shown and shows(shown, user)):
        raise not_your_table()
    # Another player's touch then leaves the sources as they were, and costs no drawing.
    tables = [as_timed_for(table, user) for table in tables]
    return Sources(account, tables, as_timed_for(shown, user) if shown else first_choice(tables, user))


def _end(deadline: asyncio.Timeout) -> None:
    if not deadline.expired():
        deadline.reschedule(0)
