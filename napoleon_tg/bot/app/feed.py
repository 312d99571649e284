"""Keeps a fresh copy of each table and account that an open app shows. With no app open it makes no call.

A commit only says which documents have changed. One loop then reads them, so a copy never goes back in time.
"""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ...store.documents import Unreadable
from ...store.kind import Kind
from ...store.store import Store, StoreDown

T = TypeVar("T")

log = logging.getLogger(__name__)

LISTEN_SECONDS = 4
"""How long the feed waits for news before it tells the store that it still follows."""
KEPT_SECONDS = 3
"""How long a copy outlives its last poll, to serve the next one."""
TRUSTED_SECONDS = 20
"""A new poll has an older copy read again, since a restore or a lost key is announced by no commit."""
RETRY_SECONDS = 0.25


class Copy:
    def __init__(self, kind: Kind[Any], id_: str | int) -> None:
        self.kind, self.id, self.name = kind, id_, kind.name(id_)
        self.body = b""
        self.document: Any = None
        self.read_at = float("-inf")
        """When the read that gave this body began."""
        self.used_at = 0.0
        self.watches: set[Watch] = set()

    def update(self, body: bytes, read_at: float) -> None:
        if body != self.body:
            try:
                self.document = self.kind.decode(self.id, body) if body else None
            except Unreadable as error:
                log.error("%s", error)
                self.document = None
        self.body, self.read_at = body, read_at
        for watch in self.watches:
            watch.news.set()


class Watch:
    """One poll's hold on the documents that it has asked for."""

    def __init__(self, feed: "Feed") -> None:
        self._feed = feed
        self.copies: set[Copy] = set()
        self.news = asyncio.Event()
        self.read_since = time.monotonic() - TRUSTED_SECONDS
        """Only a copy that was read after this is given out."""

    async def get(self, kind: Kind[T], ids: Iterable[str | int]) -> list[T | None]:
        copies = [self._feed.copy(kind, id_) for id_ in ids]
        for copy in copies:
            copy.watches.add(self)
        self.copies.update(copies)
        self._feed.changed(copy.name for copy in copies if copy.read_at < self.read_since)
        while any(copy.read_at < self.read_since for copy in copies):
            self.news.clear()
            await self.news.wait()
            self.news.set()  # It may have been for a document that the caller has taken already.
        return [copy.document for copy in copies]


class Feed:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._copies: dict[str, Copy] = {}
        self._stale: set[str] = set()
        self._tidied = 0.0
        self._has_copies, self._has_stale = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as loops:
            loops.create_task(self._read())
            loops.create_task(self._follow())

    @contextmanager
    def watching(self) -> Iterator[Watch]:
        watch = Watch(self)
        try:
            yield watch
        finally:
            for copy in watch.copies:
                copy.watches.discard(watch)
                copy.used_at = time.monotonic()

    def copy(self, kind: Kind[Any], id_: str | int) -> Copy:
        if (name := kind.name(id_)) not in self._copies:
            self._copies[name] = Copy(kind, id_)
            self._has_copies.set()
        return self._copies[name]

    def changed(self, names: Iterable[str]) -> None:
        self._stale.update(name for name in names if name in self._copies)
        if self._stale:
            self._has_stale.set()

    def distrust(self) -> None:
        self.changed(self._copies)

    async def _read(self) -> None:
        while await self._has_stale.wait():
            self._has_stale.clear()
            names, self._stale, began = list(self._stale), set(), time.monotonic()
            try:
                bodies = await self._store.read(names)
            except StoreDown:
                await asyncio.sleep(RETRY_SECONDS)
                self.changed(names)
                continue
            for name, body in zip(names, bodies, strict=True):
                if copy := self._copies.get(name):
                    copy.update(body, began)

    async def _follow(self) -> None:
        """Hears of other workers' commits. This worker's own come through `changed`."""
        missed = False
        while await self._has_copies.wait():
            try:
                names = await self._store.follow()
                self.changed(self._copies if missed or names is None else names)
                missed = False
                await self._store.hear(self._store.follower, LISTEN_SECONDS)
            except StoreDown:
                missed = True
                await asyncio.sleep(RETRY_SECONDS)
            self._forget_unused()

    def _forget_unused(self) -> None:
        if (now := time.monotonic()) - self._tidied > 1:
            self._tidied, oldest = now, now - KEPT_SECONDS
            self._copies = {name: copy for name, copy in self._copies.items() if copy.watches or copy.used_at > oldest}
        if not self._copies:
            self._has_copies.clear()
