"""Copies a bot's data while it plays: a few groups at a time, so that the store is never held up for long."""

import re
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from functools import partial
from typing import cast

from msgspec.structs import replace

from ...scoreboard.book import Book
from ...scoreboard.ledger import Match
from ..documents import (
    ACCOUNT,
    ALIAS,
    BOOK,
    ERASURE,
    GROUP,
    LEDGER,
    LETTER,
    MATCHES,
    RECORDING,
    SEASON,
    TABLE,
    TRY,
    kinds_of,
)
from ..kind import Owner
from ..outbox import Letter
from ..store import BELL, HEALTH, Store
from .draft import Draft
from .file import Keys, Saved
from .packed_names import PackedNames

GROUPS_AT_ONCE = 20
KEYS_AT_ONCE = 500

_NOT_COPIED = {"timers", "queue", "counter", "lease"}
_SEEN = "seen:"
_LAST_PAGES = 2
"""So many pages at the end of a ledger are read at one moment with its group."""
_FORMAT = re.compile(rb'{"format":(\d{1,9}),')


async def copy_store(store: Store, into: Draft | Keys) -> None:
    async with store.on_one_server() as server:
        await _Snapshot(server, into).take()


async def key_names(store: Store, start: str = "") -> AsyncIterator[str]:
    async for key in store.redis.scan_iter(match=f"{store.prefix}{start}*", count=1000):
        if not (name := key.decode(errors="replace").removeprefix(store.prefix)).startswith((BELL, HEALTH)):
            yield name


async def formats_stored(store: Store) -> AsyncIterator[set[int]]:
    """The format numbers of the stored documents, a batch at a time."""
    cursor = None
    while cursor != 0:
        cursor, keys = await store.redis.scan(cursor or 0, match=f"{store.prefix}*", count=KEYS_AT_ONCE)
        bodies = await store.redis.mget(keys) if keys else []
        yield {int(found[1]) for body in bodies if isinstance(body, bytes) and (found := _FORMAT.match(body))}


class _Snapshot:
    """One copy of the store.

    The reads are ordered so that nothing in the copy is newer than the group that it belongs to.
    """

    def __init__(self, store: Store, into: Draft | Keys) -> None:
        self._store, self._keys = store, into
        self._left = PackedNames()
        """The keys that the store had at first, and that have not been read since."""
        self._heads = PackedNames()
        """For each table and chat, the highest number in the painter's queue at the moment when it was read."""

    async def take(self) -> None:
        _, first_head = await self._read([])
        async for name in key_names(self._store):
            if name not in _NOT_COPIED:
                self._left[name] = 0
        # Erasures are copied before tables, so any table that still has a forgotten name is listed in one.
        await self._copy_each(name for name in self._left if name.startswith(ERASURE.name("")))
        # Tries at a daily deal are copied before their groups, so one that has ended in the copy has its score there.
        for tickets in _batches(await self._ids(TRY.name("")), GROUPS_AT_ONCE):
            await self._copy(partial(_of_tries, tickets))
        # Groups are listed after the other keys were, so the group of every listed table is among them.
        for groups in _batches(await self._ids(GROUP.name("")), GROUPS_AT_ONCE):
            await self._copy(partial(_of_groups, groups))
        # Only the end of a ledger changes, and that was read with its group.
        for group in self._keys.ids(BOOK):
            if book := self._keys.document(BOOK, group):
                await self._copy_each(LEDGER.name(f"{group}:{page}") for page in book.pages[:-_LAST_PAGES])
                await self._copy_each(MATCHES.name(f"{group}:{page}") for page in book.index_pages[:-1])
        # Practice tables, and those that no group lists any more.
        tables = (name.partition(":")[2] for name in self._left if name.startswith(TABLE.name("")))
        for some in _batches(tables, GROUPS_AT_ONCE):
            await self._copy(partial(_of_tables, some))
        # Accounts are listed anew, to take in whoever has sat down in the meantime.
        await self._copy_each(name for name in self._left if not name.startswith((LETTER.name(""), _SEEN)))
        await self._copy_each(await self._names(ACCOUNT.name("")))
        await self._copy_queue(first_head)
        # The marks of handled updates come last, so every update whose effect is in the copy has its mark.
        await self._copy_each(await self._names(_SEEN))

    async def _copy(self, wanted: Callable[[Keys], Iterable[str]]) -> None:
        """Copies documents that refer to others.

        They are all read again until one atomic read holds every document that they refer to.
        """
        names: set[str] = set()
        keys, head = Keys(), 0
        while more := set(wanted(keys)) - names:
            names |= more
            keys, head = await self._read(list(names))
        self._keep(names, keys)
        self._heads.update((name, head) for name in keys if name.startswith((TABLE.name(""), ALIAS.name(""))))

    async def _copy_each(self, names: Iterable[str]) -> None:
        for some in _batches(names, KEYS_AT_ONCE):
            found, _ = await self._read([name for name in some if name not in self._keys])
            self._keep(some, found)

    def _keep(self, asked: Iterable[str], found: Keys) -> None:
        self._keys.update(found)
        for name in asked:
            self._left.pop(name, None)

    async def _copy_queue(self, first_head: int) -> None:
        """A letter that is newer than the copy of its table is left out: it could give away a round still in play."""
        queue = await self._store.redis.zrange(self._store.prefix + "queue", 0, -1, withscores=True)
        numbers = {name.decode(): int(number) for name, number in cast(list[tuple[bytes, float]], queue)}
        for some in _batches(numbers, KEYS_AT_ONCE):
            waiting, _ = await self._read([name for name in some if name.startswith(LETTER.name(""))])
            for id_ in waiting.ids(LETTER):
                letter, head = waiting.document(LETTER, id_), first_head
                if isinstance(letter, Letter):
                    source = TABLE.name(letter.retires) if letter.retires else ALIAS.name(letter.chat)
                    head = self._heads.get(source, head)
                if numbers[LETTER.name(id_)] > head:
                    del waiting[LETTER.name(id_)]
            waiting.update((name, self._keys[name]) for name in some if name in self._keys)
            self._keys.update({name: replace(key, queued=numbers[name]) for name, key in waiting.items()})

    async def _read(self, names: list[str]) -> tuple[Keys, int]:
        """One atomic read: those of the keys that exist, and the head of the painter's queue."""
        prefix = self._store.prefix
        tables = [name for name in names if name.startswith(TABLE.name(""))]
        async with self._store.redis.pipeline(transaction=True) as atomic:
            atomic.mget([prefix + name for name in ("counter", *names)])
            for name in names:
                atomic.pttl(prefix + name)
            for name in tables:
                atomic.zscore(prefix + "timers", name.partition(":")[2])
            (head, *bodies), *rest = await atomic.execute()
        now, timers = time.time(), dict(zip(tables, rest[len(names) :], strict=True))
        keys = Keys()
        for name, body, lifetime in zip(names, bodies, rest[: len(names)], strict=True):
            if body is not None:
                key = Saved(name, expires=None if lifetime < 0 else round(now + lifetime / 1000, 3))
                keys[name] = replace(key, timer=timers.get(name), **_content(body))
        return keys, int(head or 0)

    async def _names(self, start: str) -> set[str]:
        return {name async for name in key_names(self._store, start)}

    async def _ids(self, start: str) -> list[str]:
        return [name.removeprefix(start) for name in await self._names(start)]


def _of_groups(groups: list[str], keys: Keys) -> Iterator[str]:
    for id_ in groups:
        yield from (kind.name(id_) for kind in kinds_of(Owner.GROUP))
        if group := keys.document(GROUP, id_):
            yield from map(ALIAS.name, group.chats)
            yield from _of_tables(group.all_tables, keys)
        if book := keys.document(BOOK, id_):
            yield from _of_ledger(id_, book, keys)


def _of_ledger(group: str, book: Book, keys: Keys) -> Iterator[str]:
    yield from (SEASON.name(f"{group}:{number}") for number in range(1, book.board.season.number))
    yield from (MATCHES.name(f"{group}:{page}") for page in book.index_pages[-1:])
    for page in book.pages[-_LAST_PAGES:]:
        yield LEDGER.name(f"{group}:{page}")
        items = keys.document(LEDGER, f"{group}:{page}") or ()
        yield from _of_tables((item.table for item in items if isinstance(item, Match)), keys)


def _of_tries(tickets: list[str], keys: Keys) -> Iterator[str]:
    yield from map(TRY.name, tickets)
    yield from _of_tables(filter(None, (keys.document(TRY, ticket) for ticket in tickets)), keys)


def _of_tables(tables: Iterable[str], keys: Keys) -> Iterator[str]:
    for id_ in tables:
        yield from (kind.name(id_) for kind in kinds_of(Owner.TABLE))
        if table := keys.document(TABLE, id_):
            yield from (RECORDING.name(f"{id_}:{number + 1}") for number in range(len(table.sheet)))


def _content(body: bytes) -> dict[str, str | bytes]:
    try:
        return {"text": body.decode()}
    except UnicodeDecodeError:
        return {"binary": body}


def _batches(items: Iterable[str], size: int) -> Iterator[list[str]]:
    ordered = sorted(items)
    return (ordered[start : start + size] for start in range(0, len(ordered), size))
