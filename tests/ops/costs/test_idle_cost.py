"""An idle bot asks little of a store that is billed by the command, and still nothing is late."""

import asyncio
import sys
from collections import Counter

import pytest
from redis.asyncio import Redis

from napoleon_tg.bot.leader import HEARTBEAT_SECONDS
from napoleon_tg.screens import Screen
from napoleon_tg.service import Service
from napoleon_tg.store.outbox import Letter
from napoleon_tg.store.store import Commit, Lease, Seen, Store, StoreDown
from napoleon_tg.table import Pace
from tests.support.waiting import TIMEOUT, until

RENEWALS = 6


async def post(redis, telegram, person, text):
    """As a worker does that is not the leader."""

    async def step(work):
        work.post(Letter(person.id, Screen(text)))

    await Service(Store(redis, telegram.bot.id), Pace()).run(step)


async def test_two_idle_workers_make_two_commands_a_second_between_them(telegram, redis_server, new_bot):
    """Counted between renewals of the lease. A slow machine stretches those, and the rest with them."""
    leader, standby = await new_bot().start(), await new_bot().start(wait=False)
    await until(lambda: "Running as" in standby.log)
    anna = telegram.person("Anna")
    await anna.chat.expect(after=anna.send("/help"))

    requests = Counter()
    async with Redis.from_url(redis_server.url) as redis, redis.monitor() as monitor, asyncio.timeout(TIMEOUT):
        renewals = 0
        while renewals <= RENEWALS:
            command = await monitor.next_command()
            name = command["command"].split()[0]
            renewals += name == "GETEX"
            if renewals > 1:
                requests[name] += 1
    # The slower rounds, with the commands in their scripts, fall into so short a count either whole or not at all.
    assert requests.total() <= 2 * HEARTBEAT_SECONDS * (RENEWALS - 1) + 8, requests
    assert "This worker leads" not in standby.log

    await leader.kill()
    await anna.chat.expect(after=anna.send("/rules"))


@pytest.mark.parametrize("may_block", [True, False])
async def test_the_leader_is_told_of_what_others_store(telegram, redis_server, new_bot, may_block):
    """With the slow round of looking out of the way, so that only being told can bring it."""
    never_looks = (
        "from napoleon_tg import cli; from napoleon_tg.background import ticker;"
        "from napoleon_tg.bot.outbound import painter;"
        "ticker.LOOK_SECONDS = painter.LOOK_SECONDS = 3600; cli.main(['run'])"
    )
    anna = telegram.person("Anna")
    async with Redis.from_url(redis_server.url, protocol=2) as redis:
        if not may_block:
            await redis.execute_command("ACL", "SETUSER", "default", "-@blocking")
        bot = await new_bot(command=(sys.executable, "-c", never_looks)).start()
        await anna.chat.expect(after=anna.send("/help"))
        store = Store(redis, telegram.bot.id)
        for text in ("the first letter", "the second letter"):
            await post(redis, telegram, anna, text)
            await anna.chat.expect(text)
        await store.commit(Commit(timers={"gone": 0}))
        async with asyncio.timeout(TIMEOUT):
            while await store.sizes() != (0, 0):
                await asyncio.sleep(0.01)
    assert bot.log.count("refuses BZPOPMIN") == (not may_block)


async def test_a_commit_whose_reply_is_lost_is_still_announced(telegram, redis_server):
    heard = []
    async with Redis.from_url(redis_server.url, protocol=2) as redis:
        store = Store(redis, telegram.bot.id)
        commit = store.commit

        async def lose_the_reply(what):
            store.commit = commit
            await commit(what)
            raise StoreDown

        async def step(work):
            work.post(Letter(1, Screen("a reply")))

        store.commit = lose_the_reply
        await Service(store, Pace(), on_recovery=lambda: heard.append(True)).run(step, Seen("1", 60))
        assert (heard, await store.sizes()) == ([True], (0, 1))


async def test_a_lease_that_a_step_of_the_servers_clock_has_stretched_is_cut_back(telegram, redis_server):
    async with Redis.from_url(redis_server.url, protocol=2) as redis:
        store = Store(redis, telegram.bot.id)
        await store.lease("dead", Lease.TAKE, 3600)
        assert not await store.lease("standby", Lease.TAKE, 4)
        assert await store.lease_left() <= 4
