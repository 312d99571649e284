"""The bot and its commands on a real Redis Cluster. REDIS_URL names a node that does not have the bot's keys."""

import asyncio

import pytest

from napoleon_tg.store.store import key_prefix
from tests.support.audit import audited_table
from tests.support.running.redis_cluster import PASSWORD, Node, RedisCluster
from tests.support.tables import open_table
from tests.support.waiting import until


@pytest.fixture
async def cluster(telegram):
    async with RedisCluster(key_prefix(telegram.bot.id)) as cluster:
        yield cluster


async def test_a_match_plays_to_its_end_while_its_slot_moves_and_through_a_failover(telegram, cluster, new_bot):
    bot = await new_bot(REDIS_URL=cluster.others[0].replica.url).start()
    table, audit = await audited_table(telegram, rounds=2)
    await audit.play(taps=5)
    player = await table.wait_for(lambda: table.on_turn)
    async with cluster.moving_slot():
        tap = player.tap()
        await until(lambda: "keys are moving to another node" in bot.log)
        assert tap.update.id in telegram.updates.pending and tap.answer is None

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(audit.play(taps=25))
        for _ in range(3):
            await audit.watch(taps=3)
            async with cluster.moving_slot():
                pass

    await table.wait_for(lambda: table.on_turn and not telegram.updates.pending)
    await cluster.replicated()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(cluster.fail_over())
        await until(lambda: cluster.home.replica is None and "does not answer" in bot.log)
        await audit.finish()
    assert await bot.stop() == 0 and PASSWORD not in bot.log


async def test_moves_that_the_replica_never_got_are_made_again(telegram, cluster, new_bot):
    await new_bot(REDIS_URL=cluster.home.url).start()
    await cluster.swap_with_replica()  # So the failover leads back to the node on which the bot began.
    table = await open_table(telegram, 4, "/new 1")
    await table.play_to("card")
    first = await table.wait_for(lambda: table.on_turn)
    await cluster.home.comes_to_say(f"TYPE {key_prefix(telegram.bot.id)}queue", "none")
    await cluster.replicated()
    await cluster.home.replica.say("CONFIG SET masterauth wrong")
    await cluster.home.say("CLIENT KILL TYPE replica")
    await table.play_until(lambda: table.on_turn not in (None, first))
    assert not first.prompt

    await cluster.fail_over()
    await table.wait_for(lambda: first.prompt)
    await table.play_to_end()
    assert len(table.results) == 1


async def test_an_update_waits_while_no_node_has_any_slot(telegram, new_bot):
    """Left to itself, redis-py then fails with an IndexError, and never finds the slot again."""
    async with Node() as node:
        await node.say("CLUSTER ADDSLOTSRANGE 0 16383")
        await node.comes_to_say("CLUSTER INFO", "cluster_state:ok")
        bot = await new_bot(REDIS_URL=node.url).start()
        await node.say("CLUSTER DELSLOTSRANGE 0 16383")
        ann = telegram.person("Ann")
        command = ann.send("/start")
        await until(lambda: "Games cannot go on" in bot.log or not bot.running)
        assert bot.running and telegram.updates.pending
        await node.say("CLUSTER ADDSLOTSRANGE 0 16383")
        await ann.chat.expect(after=command)
        assert await bot.stop() == 0


async def test_doctor_backup_and_restore_find_the_bots_keys(telegram, cluster, new_bot, cli, tmp_path):
    file, stranger = tmp_path / "napoleon.backup", {"REDIS_URL": cluster.others[1].url}
    bot = await new_bot(**stranger).start()
    table = await open_table(telegram, 4, "/new 1")
    await table.play_to("card")
    ended = await cli("doctor", **stranger)
    assert ended.status == 0 and "warning" not in ended.output and "Live tables: 1" in ended.output
    assert f"the bot's keys are on the node 127.0.0.1:{cluster.home.port}" in ended.output

    async with cluster.moving_slot():
        assert "keys are moving" in (await cli("backup", file, **stranger)).refusal()
        assert not file.exists()
    assert await cli("backup", file, **stranger) == (0, "Backed up (live tables: 1, groups: 1, people: 4).\n")
    await bot.stop()
    assert "already holds the bot's data" in (await cli("restore", file, **stranger)).refusal()
    await cluster.home.say("FLUSHALL")
    assert (await cli("restore", file, **stranger)).status == 0

    # A user who may not ask where the other nodes are can still play on the right one, and is told of a wrong one.
    for node in cluster.nodes:
        await node.say("ACL SETUSER bot -cluster")
    assert "keys are on another node" in (await cli("run", **stranger)).refusal()
    await bot.start(REDIS_URL=cluster.home.url)
    await table.play_to_end()
