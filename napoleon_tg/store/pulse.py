"""One call that shows whether a move could be stored now, and what else the leader says is wrong."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import msgspec

from ..health import Cause
from .outages import SILENT
from .store import HEALTH, Store, StoreDown

ANSWER_SECONDS = 2

# There is no such key, so nothing is written. But the server refuses that SET whenever it would refuse a move.
_SCRIPT = """
redis.call('SET', KEYS[1], '', 'XX')
return redis.call('GET', KEYS[1] .. (redis.call('GET', KEYS[2]) or ''))
"""


class Pulse(NamedTuple):
    cause: Cause | None
    of_leader: list[Cause]


async def take_pulse(store: Store, seconds: float = ANSWER_SECONDS) -> Pulse:
    try:
        async with asyncio.timeout(seconds):
            with store.calling():
                posted = await store.redis.register_script(_SCRIPT)([store.prefix + HEALTH, store.prefix + "lease"])
    except TimeoutError:
        return Pulse(SILENT, [])
    except StoreDown as down:
        return Pulse(down.cause, [])
    with suppress(msgspec.DecodeError):
        return Pulse(None, msgspec.json.decode(posted or b"[]", type=list[Cause]))
    return Pulse(None, [])


async def post_causes(store: Store, worker: str, causes: list[Cause], seconds: int) -> None:
    """Stores why games cannot go on.

    The key has the worker's name, so the causes count only while it holds the lease.
    """
    key = store.prefix + HEALTH + worker
    with store.calling():
        await (store.redis.set(key, msgspec.json.encode(causes), ex=seconds) if causes else store.redis.delete(key))
