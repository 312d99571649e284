"""A real Redis Cluster on loopback: three primaries, each with a replica."""

import asyncio
import contextlib
import itertools

from redis.asyncio import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from napoleon_tg.demo.ports import free_port
from tests.support.waiting import TIMEOUT

from .redis_server import RedisServer

PASSWORD = "hunter2"
PATIENT, HASTY = 60_000, 1000
"""The milliseconds after which a silent node counts as dead. A busy machine must not cause a failover."""


class Node(RedisServer):
    def __init__(self):
        self.port, self.bus = free_port(), free_port()
        options = {"port": self.port, "bind": "127.0.0.1", "cluster-enabled": "yes", "cluster-port": self.bus}
        options |= {"cluster-node-timeout": PATIENT, "cluster-replica-validity-factor": 0}
        options |= {"cluster-allow-replica-migration": "no", "repl-diskless-sync-delay": 0}
        super().__init__(options=options)
        self.url = f"redis://bot:{PASSWORD}@127.0.0.1:{self.port}"
        self.admin = Redis(unix_socket_path=str(self.socket), protocol=2, decode_responses=True)
        self.admin.response_callbacks.clear()
        self.id = self.replica = None

    async def __aenter__(self):
        await super().__aenter__()
        await self.say("ACL SETUSER bot on +@all ~{nap:*", f">{PASSWORD}")
        self.id = await self.say("CLUSTER MYID")
        return self

    async def __aexit__(self, *_):
        await self.admin.aclose()
        await super().__aexit__()

    async def say(self, command, *arguments):
        return await self.admin.execute_command(*command.split(), *arguments)

    async def comes_to_say(self, command, text):
        async with asyncio.timeout(TIMEOUT):
            while text not in str(await self.say(command)):
                await asyncio.sleep(0.05)


class RedisCluster:
    """`home` is the primary that has the keys with this prefix, and `others` are the other two."""

    def __init__(self, prefix):
        self.slot = key_slot(prefix.encode())
        self.nodes = []
        self._stack = contextlib.AsyncExitStack()

    async def __aenter__(self):
        async with contextlib.AsyncExitStack() as stack:
            self.nodes = [await stack.enter_async_context(Node()) for _ in range(6)]
            await self._form(self.nodes[:3], self.nodes[3:])
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def _form(self, primaries, replicas):
        shares = [range(REDIS_CLUSTER_HASH_SLOTS * n // 3, REDIS_CLUSTER_HASH_SLOTS * (n + 1) // 3) for n in range(3)]
        for epoch, (node, share) in enumerate(zip(primaries, shares, strict=True), 1):
            await node.say("CLUSTER ADDSLOTSRANGE", share[0], share[-1])
            await node.say("CLUSTER SET-CONFIG-EPOCH", epoch)
            if self.slot in share:
                self.home, self.others = node, [other for other in primaries if other is not node]
        await self._meet()
        for node, other in itertools.permutations(self.nodes, 2):
            await node.comes_to_say("CLUSTER NODES", other.id)
        for primary, replica in zip(primaries, replicas, strict=True):
            primary.replica = replica
            await replica.say("CLUSTER REPLICATE", primary.id)
        await self._meet()
        # A primary ignores a failover that is asked for by a node which it does not yet know as its replica.
        for node, primary in itertools.product(self.nodes, primaries):
            await node.comes_to_say("CLUSTER NODES", f"slave {primary.id}")
        for node in self.nodes:
            await node.comes_to_say("CLUSTER INFO", "cluster_state:ok")
        for replica in replicas:
            await replica.comes_to_say("INFO replication", "master_link_status:up")

    async def _meet(self):
        """Each node tells every other of itself now. Left alone, it talks to only one of them a second."""
        for node, other in itertools.permutations(self.nodes, 2):
            await node.say("CLUSTER MEET 127.0.0.1", other.port, other.bus)

    @contextlib.asynccontextmanager
    async def moving_slot(self):
        """Moves the slot to another primary. Inside the block, half of its keys are on each side."""
        source, target = self.home, self.others[0]

        async def migrate(count):
            if keys := await source.say("CLUSTER GETKEYSINSLOT", self.slot, count):
                await source.say("MIGRATE 127.0.0.1", target.port, "", 0, 1000 * TIMEOUT, "KEYS", *keys)
            return keys

        await target.say("CLUSTER SETSLOT", self.slot, "IMPORTING", source.id)
        await source.say("CLUSTER SETSLOT", self.slot, "MIGRATING", target.id)
        await migrate(await source.say("CLUSTER COUNTKEYSINSLOT", self.slot) // 2)
        yield
        while await migrate(3):
            pass
        for node in (target, source, self.others[1]):
            await node.say("CLUSTER SETSLOT", self.slot, "NODE", target.id)
        self.home, self.others = target, [self.others[1], source]

    async def swap_with_replica(self):
        """A planned failover, which loses nothing."""
        old, self.home = self.home, self.home.replica
        self.home.replica, old.replica = old, None
        await self.home.say("CLUSTER FAILOVER")
        await old.comes_to_say("INFO replication", "master_link_status:up")

    async def fail_over(self):
        """Kills the primary that has the slot, and waits until the cluster has elected its replica."""
        dead, self.home = self.home, self.home.replica
        self.nodes.remove(dead)
        await dead.kill()
        for node in self.nodes:
            await node.say("CONFIG SET cluster-node-timeout", HASTY)
        await self.home.comes_to_say("ROLE", "master")
        for node in self.nodes:
            await node.say("CONFIG SET cluster-node-timeout", PATIENT)

    async def replicated(self):
        """Waits until the replica has everything that the primary has now."""
        _, offset, _ = await self.home.say("ROLE")
        async with asyncio.timeout(TIMEOUT):
            while (await self.home.replica.say("ROLE"))[4] < offset:
                await asyncio.sleep(0.01)
