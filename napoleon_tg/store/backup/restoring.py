"""Loads a backup into an empty store: all of it, or nothing."""

import math
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...errors import Fatal
from ..documents import LETTER, TABLE, kind_with_timer
from ..store import Store
from .file import Keys
from .reindexing import reindex
from .snapshot import key_names

COMMANDS_AT_ONCE = 200

_Command = tuple[str | bytes | float, ...]
_RUNNING = "A bot is running on this store, so nothing was restored: stop it, wait five seconds, and try again."


async def restore(store: Store, saved: Keys) -> Keys:
    """Returns what was written, which leaves out whatever has expired since the backup."""
    now = time.time()
    keys = Keys((name, key) for name, key in saved.items() if key.expires is None or key.expires > now)
    reindex(keys)
    async with store.on_one_server() as server:
        await _write(server, keys, now)
    return keys


async def _write(store: Store, keys: Keys, now: float) -> None:
    # One transaction, so an interruption leaves the store empty. It is sent in parts, as a pipeline
    # would have to get the whole of it across within one time-out.
    connection = await store.redis.connection_pool.get_connection()  # type: ignore[no-untyped-call]

    async def send(*commands: _Command) -> list[Any]:
        await connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        return [await connection.read_response() for _ in commands]

    try:
        # A bot that starts meanwhile takes the lease, and another restore sets the counter.
        await send(("WATCH", store.prefix + "lease", store.prefix + "counter"))
        await _require_empty(store)
        await send(("MULTI",))
        commands = _commands(keys, store.prefix, now)
        while some := list(islice(commands, COMMANDS_AT_ONCE)):
            await send(*some)
        await connection.send_command("EXEC", check_health=False)
        if await connection.read_response(timeout=math.inf) is None:
            raise Fatal(_RUNNING)
    finally:
        await connection.disconnect()
        await store.redis.connection_pool.release(connection)


async def _require_empty(store: Store) -> None:
    if await store.redis.exists(store.prefix + "lease"):
        raise Fatal(_RUNNING)
    if await anext(key_names(store), None) is not None:
        raise Fatal(
            "This store already holds the bot's data, so nothing was restored: "
            "point REDIS_URL at an empty database, or NAPOLEON_DATA_DIR at a new folder."
        )


def _commands(keys: Keys, prefix: str, now: float) -> Iterator[_Command]:
    for name, key in keys.items():
        # As a lifetime and not a date, since the server's clock may differ from this one.
        expiry = () if key.expires is None else ("PX", max(1, round(1000 * (key.expires - now))))
        yield ("SET", prefix + name, key.body, *expiry)
    live = keys.live_tables()
    for id_ in live:
        # A timer that comes too early does no harm: it sets itself again.
        yield ("ZADD", prefix + "timers", keys[TABLE.name(id_)].timer or 0, id_)
    for name in keys:
        if (due := _timer_of(keys, name)) is not None:
            yield ("ZADD", prefix + "timers", due, name)
    # Every live table is painted afresh, after the letters that were waiting.
    waiting = sorted((key for key in keys.values() if key.queued), key=lambda key: key.queued or 0)
    letters = [key.name for key in waiting if key.name.startswith(LETTER.name(""))]
    queue = dict.fromkeys([*letters, *(key.name for key in waiting), *map(TABLE.name, live)])
    for number, name in enumerate(queue, 1):
        yield ("ZADD", prefix + "queue", number, name)
    yield ("SET", prefix + "counter", len(queue))


def _timer_of(keys: Keys, name: str) -> float | None:
    """When a document's timer is due. Unless a scheduled document says otherwise, that is at once."""
    if (kind := kind_with_timer(name)) is None:
        return None
    if kind.is_scheduled and (document := keys.document(kind, name.partition(":")[2])) is not None:
        return kind.due(document)
    return 0
