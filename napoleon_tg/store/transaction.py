"""Reading and changing several documents as one step."""

import secrets
from collections import OrderedDict
from collections.abc import Iterable
from typing import Any, TypeVar

from .documents import LETTER, TABLE, kind_with_timer
from .kind import Kind
from .letter_sorts import AnyLetter, to_stored
from .outbox import Letter
from .store import ANYTHING, Commit, CommitResult, Seen, Store, Write

T = TypeVar("T")

CACHE_BYTES = 8_000_000


class Cache:
    """The bytes of documents as they were last seen.

    They may be stale, but that costs only a retry, since every commit checks all that was read.
    """

    def __init__(self) -> None:
        self._bodies: OrderedDict[str, bytes] = OrderedDict()
        self._size = 0

    def get(self, name: str) -> bytes | None:
        return self._bodies.get(name)

    def put(self, name: str, body: bytes) -> None:
        self.drop([name])
        self._bodies[name] = body
        self._size += len(body) + 100
        while self._size > CACHE_BYTES:
            self.drop([next(iter(self._bodies))])

    def drop(self, names: Iterable[str]) -> None:
        for name in names:
            if (body := self._bodies.pop(name, None)) is not None:
                self._size -= len(body) + 100


class Transaction:
    """Nothing is written until `commit`, and then only if nothing that was read has changed."""

    def __init__(self, store: Store, cache: Cache, seen: Seen | None = None) -> None:
        self._store, self._cache = store, cache
        self._commit = Commit(seen)
        self._documents: dict[str, Any] = {}
        self._stored: dict[str, Any] = {}
        self._letters: dict[str, Write] = {}
        self._dirty: dict[str, None] = {}
        self.used_cache = False

    async def load(self, *names: str) -> None:
        """Fetches several documents in one round trip, ahead of `get`."""
        known, missing = self._commit.documents, []
        for name in names:
            if name in known:
                continue
            if (body := self._cache.get(name)) is None:
                missing.append(name)
            else:
                known[name], self.used_cache = Write(body), True
        if missing:
            for name, body in zip(missing, await self._store.read(missing), strict=True):
                known[name] = Write(body)

    async def get(self, kind: Kind[T], id_: str | int) -> T | None:
        name = kind.name(id_)
        if name not in self._documents:
            await self.load(name)
            body = self._commit.documents[name].expected
            self._documents[name] = self._stored[name] = kind.decode(id_, body) if body else None
        document: T | None = self._documents[name]
        return document

    def peek(self, kind: Kind[T], id_: str | int) -> T | None:
        """A document as it stands now. It must have been read with `get` already."""
        document: T | None = self._documents[kind.name(id_)]
        return document

    async def glance(self, kind: Kind[T], ids: Iterable[str]) -> list[T | None]:
        """Reads documents that are only ever added to.

        The commit does not check them, and they do not enter the cache.
        """
        ids = list(ids)
        missing = [name for name in map(kind.name, ids) if name not in self._documents]
        bodies = dict(zip(missing, await self._store.read(missing), strict=True)) if missing else {}
        return [
            kind.decode(id_, body) if (body := bodies.get(kind.name(id_))) else self._documents.get(kind.name(id_))
            for id_ in ids
        ]

    def put(self, kind: Kind[T], id_: str | int, document: T, *, expires_in: int | None = None) -> None:
        """Writes a document.

        If it was not read first, it must be new. One that exists keeps its expiry unless `expires_in` is given, and a
        scheduled one has its timer set to match.
        """
        if self._documents.get(kind.name(id_)) != document:
            self._set(kind.name(id_), document, str(expires_in or "amend"), kind.encode(document))
        if kind.is_scheduled:
            self.set_timer(kind.name(id_), kind.due(document))

    def delete(self, kind: Kind[Any], id_: str | int) -> None:
        self._delete(kind.name(id_))

    async def discard(self, *names: str) -> None:
        """Deletes documents by name, without decoding them."""
        await self.load(*names)
        for name in names:
            self._delete(name)

    def changes(self, kind: Kind[T]) -> list[tuple[T | None, T]]:
        """Each document of this kind that has been put: as it is stored, and as it will be."""
        start = kind.name("")
        return [
            (self._stored.get(name), self._documents[name])
            for name, write in self._commit.documents.items()
            if write.body and name.startswith(start)
        ]

    def take_back(self) -> None:
        """Drops every change so far.

        The commit still checks what was read, since the decision to drop them rested on it.
        """
        read = {name: Write(write.expected) for name, write in self._commit.documents.items()}
        self._commit = Commit(self._commit.seen, read)
        self._documents, self._letters, self._dirty = {}, {}, {}

    def post(self, letter: AnyLetter | Letter, merge: str | None = None) -> None:
        """Adds to the outbox. A letter replaces an unsent one with the same `merge` key to the same chat."""
        name = LETTER.name(f"{letter.chat}:{merge or secrets.token_urlsafe(9)}")
        self._letters[name] = Write(ANYTHING, "write", LETTER.encode(to_stored(letter)))

    def mark(self, table: str) -> None:
        self._dirty[TABLE.name(table)] = None

    def set_timer(self, table: str, when: float | None) -> None:
        self._commit.timers[table] = when

    @property
    def written(self) -> list[str]:
        """The names of the documents that the commit writes or deletes."""
        return [name for name, write in self._commit.documents.items() if write.action != "check"]

    @property
    def has_paint(self) -> bool:
        return bool(self._letters or self._dirty)

    @property
    def earliest_timer(self) -> float | None:
        return min((when for when in self._commit.timers.values() if when is not None), default=None)

    async def commit(self) -> CommitResult:
        own = self._commit
        self.distrust_cache()
        # Letters go first in the queue, so that the painter never sees a table without the letters that precede it.
        commit = Commit(own.seen, own.documents | self._letters, own.timers, [*self._letters, *self._dirty])
        outcome = await self._store.commit(commit)
        if outcome is CommitResult.DONE:
            for name, write in own.documents.items():
                self._cache.put(name, write.expected if write.action == "check" else write.body)
        return outcome

    def distrust_cache(self) -> None:
        self._cache.drop(self._commit.documents)

    def _delete(self, name: str) -> None:
        self._set(name, None, "delete", b"")
        if kind_with_timer(name):
            self.set_timer(name, None)

    def _set(self, name: str, document: Any, action: str, body: bytes) -> None:
        before = self._commit.documents.get(name, Write(b""))
        if action == "amend" and before.action.isdigit():
            action = before.action
        self._documents[name] = document
        self._commit.documents[name] = Write(before.expected, action, body)
