"""Notices that the key `timers` has been lost, and sets the timers again from the documents.

Any commit creates that key anew, so its presence proves nothing. The proof is a mark inside it, which lies before
every time and so is never due.
"""

from typing import cast

from .documents import TABLE, kind_with_timer
from .store import Store

MARK = "(whole)"
_WHOLE, _FILLING = -1, -2
KEYS_AT_ONCE = 1000


async def set_lost_timers(store: Store) -> int:
    """Returns how many live tables had no timer. While nothing is lost, this is one command."""
    timers, tables = store.prefix + "timers", 0
    with store.calling():
        # A store that has never been used stays empty, so that a backup can still be restored into it.
        if await store.redis.zscore(timers, MARK) == _WHOLE or not await store.redis.exists(store.prefix + "counter"):
            return 0
        await store.redis.zadd(timers, {MARK: _FILLING})
        async with store.on_one_server() as server:
            cursor = None
            while cursor != 0:
                cursor, keys = await server.redis.scan(cursor or 0, match=f"{store.prefix}*", count=KEYS_AT_ONCE)
                names = [key.decode(errors="replace").removeprefix(store.prefix) for key in cast(list[bytes], keys)]
                tables += await _set(server, names)
        # If the key has been lost again in the meantime, so has the mark, and the next call starts over.
        await store.redis.zadd(timers, {MARK: _WHOLE}, xx=True)
    return tables


async def _set(store: Store, names: list[str]) -> int:
    """Makes each missing timer due at once. One that comes too early does no harm: it sets itself again."""
    timers, tables = store.prefix + "timers", [name for name in names if name.startswith(TABLE.name(""))]
    async with store.redis.pipeline(transaction=False) as lifetimes:
        for name in tables:
            lifetimes.ttl(store.prefix + name)
        live = [
            name.partition(":")[2] for name, ttl in zip(tables, await lifetimes.execute(), strict=True) if ttl == -1
        ]
    if chores := list(filter(kind_with_timer, names)):
        await store.redis.zadd(timers, dict.fromkeys(chores, 0), nx=True)
    return int(await store.redis.zadd(timers, dict.fromkeys(live, 0), nx=True) or 0) if live else 0
