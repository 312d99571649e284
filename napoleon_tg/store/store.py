"""One bot's keys in Redis, and the few operations on them. Documents are opaque bytes here."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from importlib.resources import files
from math import inf
from typing import NamedTuple, cast

from redis import exceptions
from redis.asyncio import Redis
from redis.commands.core import AsyncScript

from ..health import Cause
from ..metrics import STORE_ROUND_TRIPS
from .cluster import ABSENT, Cluster
from .outages import FORBIDDEN, SILENT, UNKNOWN, cause_of

log = logging.getLogger(__name__)

OLDEST_SERVER = (6, 2)

BELL = "bell:"
"""A worker waits on a bell in one blocking call, where it would otherwise have to ask again and again."""
VACANCY = "vacancy"
"""The name of the bell that rings when the lease is given up. The leader's own bell has the worker's name."""
FOLLOW_SECONDS = 30
"""For how long after `follow` other workers note their changes for this one."""
POLL_SECONDS = 0.1
"""How often a worker asks for work, on a server that does not allow blocking calls."""
PROOF_SECONDS = 30
"""How often a renewal of the lease proves that the server still runs scripts and takes new data."""

ANYTHING = b"*"
"""As an expected body, this means that the document is written whatever it holds now."""

HEALTH = "health:"
"""The prefix of the key in which a worker says why games cannot go on. Its name follows."""


class StoreDown(Exception):
    """Redis does not answer, or answers with an error. The outcome of the call is unknown; wait, and ask again."""

    def __init__(self, cause: Cause = SILENT) -> None:
        super().__init__(cause.what)
        self.cause = cause


class CommitResult(Enum):
    DONE = b"done"
    SEEN = b"seen"
    CONFLICT = b"conflict"


class Lease(StrEnum):
    TAKE = "take"
    RENEW = "renew"
    RELEASE = "release"


class Seen(NamedTuple):
    """The mark that an update was handled, and for how many seconds Telegram might send it again."""

    key: str
    seconds: int


class Write(NamedTuple):
    """A document's version is its own bytes: it is written only if it still holds what was read."""

    expected: bytes
    action: str = "check"
    """check, write, amend (keeps the expiry), delete, or the seconds after which it expires."""
    body: bytes = b""


@dataclass
class Commit:
    seen: Seen | None = None
    documents: dict[str, Write] = field(default_factory=dict)
    timers: dict[str, float | None] = field(default_factory=dict)
    queue: list[str] = field(default_factory=list)
    """What is added to the painter's queue, in order: the names of letters, and of tables that have changed."""


class Queued(NamedTuple):
    name: str
    number: int
    body: bytes
    messages: bytes
    """For a table, the document with the ids of its live messages."""


class Feed(NamedTuple):
    head: int
    """The highest number given out so far."""
    items: list[Queued]


def key_prefix(bot_id: int) -> str:
    return f"{{nap:{bot_id}}}:"


class Store:
    def __init__(self, redis: Redis | Cluster, bot_id: int) -> None:
        # Commands that name keys are the same on both clients. Any other command needs `on_one_server`.
        self.redis = cast(Redis, redis)
        self.prefix = key_prefix(bot_id)
        self._bot_id = bot_id
        self.cluster = redis if isinstance(redis, Cluster) else None
        self.failure: Cause | None = None
        """The latest failure. It stays here until whoever watches the store takes it."""
        self._commit, self._exchange, self._lease = map(self._script, ("commit", "exchange", "lease"))
        self._follow = self._script("follow")
        self.follower = ""
        """The name of the bell that rings when there is something to `follow`. It is empty until `share_changes`."""
        self._worker = ""
        """The name under which this process last held the lease."""
        self._proved_until = 0.0
        self._cannot_block = False

    @property
    def node(self) -> str | None:
        """In a cluster, the address of the node that had the keys at the last call."""
        with suppress(exceptions.RedisClusterException):
            return self.cluster.home.name if self.cluster else None
        return None

    @asynccontextmanager
    async def on_one_server(self) -> AsyncIterator["Store"]:
        """This store, with a client of only the server that has its keys. In a cluster it fails if they move."""
        if self.cluster is None:
            yield self
        else:
            async with self.cluster.primary() as redis:
                yield Store(redis, self._bot_id)

    async def read(self, names: Sequence[str]) -> list[bytes]:
        """The body of each document; empty if there is none."""
        with self.calling():
            bodies = await self.redis.mget([self.prefix + name for name in names])
        return [body if isinstance(body, bytes) else b"" for body in bodies]

    async def commit(self, commit: Commit) -> CommitResult:
        seen = commit.seen
        keys = ["counter", "timers", "queue", f"seen:{seen.key if seen else ''}", "lease", *commit.documents]
        args: list[bytes | str | float] = [seen.seconds if seen else ""]
        for write in commit.documents.values():
            args += write
        args += (self.prefix + BELL if commit.timers or commit.queue else "", self._worker)
        args += (self.prefix, self.follower)
        for table, when in commit.timers.items():
            args += (table, "" if when is None else when)
        with self.calling():
            return CommitResult(await self._commit([self.prefix + key for key in keys], [*args, "", *commit.queue]))

    def share_changes(self) -> None:
        """From now on, each commit tells the workers that follow which tables and accounts it has changed."""
        self.follower = f"feed{secrets.token_hex(8)}"

    async def follow(self) -> list[str] | None:
        """The documents that other workers have changed since the last call, or None if any may have been missed."""
        keys = [self.prefix + BELL + name for name in ("followers", f"{self.follower}:changes")]
        with self.calling():
            names = await self._follow(keys, [self.follower, FOLLOW_SECONDS])
        return [name.decode().removeprefix(self.prefix) for name in names if name] if b"" in names else None

    async def timers(self, until: float, limit: int) -> list[tuple[str, float]]:
        """The timers that are due by `until`, earliest first, each as its name and time.

        A limit of -1 means no limit.
        """
        with self.calling():
            due = await self.redis.zrangebyscore(self.prefix + "timers", 0, until, 0, limit, withscores=True)
        return [(table.decode(), when) for table, when in cast(list[tuple[bytes, float]], due)]

    async def exchange(
        self, worker: str, after: int, limit: int, done: dict[str, int], live_messages: dict[str, bytes]
    ) -> Feed | None:
        """Saves message ids, clears what was served, and reads the next items in the queue.

        Returns None if another worker holds the lease.
        """
        args: list[bytes | str | int] = [worker, self.prefix, after, limit]
        for name, body in live_messages.items():
            args += ("canvas", name, body)
        for name, number in done.items():
            args += ("done", name, number)
        with self.calling():
            reply = await self._exchange([self.prefix + key for key in ("lease", "counter", "queue", ABSENT)], args)
        if not reply:
            return None
        head, *items = reply
        return Feed(int(head), [Queued(name.decode(), int(float(number)), *bodies) for name, number, *bodies in items])

    async def lease(self, worker: str, action: Lease, seconds: float = 0) -> bool:
        """False if the lease is not this worker's to take, renew or release."""
        key, milliseconds = self.prefix + "lease", round(1000 * seconds)
        with self.calling():
            if action is Lease.RENEW and worker == self._worker and time.monotonic() < self._proved_until:
                # Some hosts bill each command, so this is only one. At worst it renews another worker's lease once.
                return bool(await self.redis.getex(key, px=milliseconds) == worker.encode())
            held = await self._lease([key, self.prefix + BELL + VACANCY], [worker, action.value, milliseconds])
        if held:
            self._worker, self._proved_until = worker, time.monotonic() + PROOF_SECONDS
        return bool(held)

    async def lease_left(self) -> float:
        """The seconds until the lease lapses. If nobody holds it, this is 0 or less."""
        with self.calling():
            return float(await self.redis.pttl(self.prefix + "lease")) / 1000

    async def hear(self, bell: str, seconds: float) -> bool:
        """Waits up to `seconds` for a bell to ring. Returns True if it may have rung."""
        if not self._cannot_block:
            options = self.redis.get_connection_kwargs()  # type: ignore[no-untyped-call]
            socket_timeout = options.get("socket_timeout") or inf
            timeout = round(max(0.01, min(seconds, 0.8 * socket_timeout)), 3)
            try:
                with self.calling():
                    return bool(await self.redis.bzpopmin(self.prefix + BELL + bell, timeout))
            except StoreDown as down:
                if down.cause.what not in (FORBIDDEN.what, UNKNOWN.what):
                    raise
                # An error that every command gets is an outage, and says nothing about blocking calls.
                await self.lease_left()
                self._cannot_block = True
                log.warning("The store refuses BZPOPMIN, so the bot asks it for work many times a second")
        await asyncio.sleep(POLL_SECONDS)
        return True

    async def break_lease(self) -> None:
        """Deletes the lease. Only a worker that knows that the holder is dead may do this."""
        with self.calling():
            await self.redis.delete(self.prefix + "lease")

    async def sizes(self) -> tuple[int, int]:
        """How many tables are live, and how many items wait for the painter."""
        timers = self.prefix + "timers"
        with self.calling():
            # Every live table has a timer, named by its bare id. Any other timer has the name of its document.
            others = {name async for name, _ in self.redis.zscan_iter(timers, "*:*", count=1000)}
            return await self.redis.zcount(timers, 0, inf) - len(others), await self.redis.zcard(self.prefix + "queue")

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Counts a round trip, and turns every failure of Redis, known or not, into StoreDown."""
        STORE_ROUND_TRIPS.inc()
        task = asyncio.current_task()
        assert task is not None
        cancellations = task.cancelling()
        try:
            yield
        except exceptions.DataError:
            raise  # The client has refused an argument, which is a bug of ours that no wait would mend.
        except (exceptions.RedisError, OSError) as error:
            self.failure = cause = cause_of(error)
            self._proved_until = 0
            raise StoreDown(cause) from error
        finally:
            # redis-py sends under `wait_for`, which on Python 3.11 swallows a cancellation that comes as it ends.
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    def _script(self, name: str) -> AsyncScript:
        return self.redis.register_script(files(__package__).joinpath(f"{name}.lua").read_text(encoding="utf-8"))
