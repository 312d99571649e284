"""The client for a Redis Cluster. All of a bot's keys share one slot, and so lie on one shard.

While that slot moves, its keys are split between two nodes. Redis then refuses any command with several keys of which
one is missing. Whatever must see all the keys at once therefore names `ABSENT` too, and waits for the move to end.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from redis import exceptions
from redis.asyncio import ConnectionPool, Redis, SSLConnection
from redis.asyncio.cluster import ClusterNode, RedisCluster

ABSENT = "absent"
"""The name of a key that is never written."""

# The options of REDIS_URL that hold for every node.
_OPTIONS = (
    *("username", "password", "client_name", "protocol", "retry", "health_check_interval"),
    *("socket_timeout", "socket_connect_timeout", "socket_keepalive"),
    *("ssl_ca_certs", "ssl_cert_reqs", "ssl_check_hostname", "ssl_certfile", "ssl_keyfile"),
)


class Cluster(RedisCluster):
    """redis-py's cluster client, which like its plain one waits for a free connection and raises only RedisError."""

    def __init__(self, pool: ConnectionPool, nodes: list[ClusterNode], prefix: str) -> None:
        """`pool` leads to the node that REDIS_URL names, `nodes` are the others, and `prefix` starts every key."""
        self._prefix = prefix
        given = pool.connection_kwargs
        self._options = {name: given[name] for name in _OPTIONS if name in given}
        self._options["ssl"] = pool.connection_class is SSLConnection
        self._connections = asyncio.Semaphore(pool.max_connections)
        # The name in REDIS_URL stays among the nodes to ask, since it may outlive all their addresses.
        address = (given["host"], given.get("port", 6379))
        super().__init__(*address, nodes, require_full_coverage=False, dynamic_startup_nodes=False, **self._options)

    @property
    def home(self) -> ClusterNode:
        """The node that had the bot's keys at the last call."""
        node = self.get_node_from_key(self._prefix)
        assert node is not None
        return node

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        async with self._connections:
            try:
                if args[0] == "SCRIPT LOAD":  # It would go to every shard, and fail if any of them is down.
                    options["target_nodes"] = self.home
                return await super().execute_command(*args, **options)
            except exceptions.SlotNotCoveredError as error:
                # redis-py would never look again for a slot that it has once found on no node.
                with suppress(Exception):
                    await self.nodes_manager.initialize()
                raise exceptions.ClusterDownError(str(error)) from error
            except exceptions.RedisError:
                raise
            except AttributeError as error:
                # redis-py fails like this when the slot is moving to a new node, which has no slots yet.
                raise exceptions.TryAgainError("the slot is moving to a new node") from error
            except Exception as error:
                # Its other failures have many types, such as IndexError while no node has a slot.
                raise exceptions.ConnectionError(str(error)) from error

    @asynccontextmanager
    async def primary(self) -> AsyncIterator[Redis]:
        """A plain client of the one node that has the bot's keys, for SCAN, MULTI and INFO.

        It raises RedisError if the slot is moving when the block starts or ends, or has moved in between.
        """
        absent = (self._prefix + ABSENT, f"{self._prefix}{ABSENT}:2")
        await self.exists(*absent)  # This follows the slot to where it is now.
        async with Redis(host=self.home.host, port=int(self.home.port), **self._options) as client:
            yield client
            await client.exists(*absent)


async def other_nodes(client: Redis) -> list[ClusterNode] | None:
    """The nodes of the cluster to which this server belongs, or None if it belongs to none."""
    with suppress(exceptions.RedisError):
        slots = await client.execute_command("CLUSTER", "SLOTS")  # type: ignore[no-untyped-call]
        if isinstance(slots, list) and slots:
            addresses = {(host, port) for _, _, *nodes in slots for host, port, *_ in nodes if host}
            return [ClusterNode(host.decode(), port) for host, port in addresses]
    return None
