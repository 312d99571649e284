"""Redis goes away, stands still, forgets its scripts or takes no writes."""

import asyncio
import contextlib

from redis.asyncio import Redis

from napoleon_tg.store.store import key_prefix
from tests.support.audit import audited_table
from tests.support.waiting import until


@contextlib.asynccontextmanager
async def stopped(server):
    await server.stop()
    yield
    await server.start()


@contextlib.asynccontextmanager
async def killed(server):
    await server.kill()
    yield
    await server.start()


@contextlib.asynccontextmanager
async def frozen(server):
    server.freeze()
    yield
    server.thaw()


@contextlib.asynccontextmanager
async def full(server):
    async with Redis.from_url(server.url) as redis:
        await redis.config_set("maxmemory", 1)
        yield
        await redis.config_set("maxmemory", 0)


async def test_updates_wait_unacknowledged_through_every_kind_of_outage(telegram, redis_server, bot):
    table, audit = await audited_table(telegram)

    def thinks_it_is_down():
        return bot.log.count("The store does not answer") > bot.log.count("Games go on again")

    # The lease lasts 3 s, and a call to the store times out after 5. Some outages also last until they are noticed.
    outages = [(killed, 0.5, True), (stopped, 4, True), (frozen, 1, False), (frozen, 6, True), (full, 1, False)]
    for outage, seconds, noticed in outages:
        await audit.play(taps=5)
        player = await table.wait_for(lambda: table.on_turn)
        await until(lambda: not telegram.updates.pending and not thinks_it_is_down())
        async with outage(redis_server):
            tap = player.tap()
            await asyncio.sleep(seconds)
            if noticed:
                await until(thinks_it_is_down)
            assert tap.update.id in telegram.updates.pending, outage.__name__
            assert tap.answer is None, outage.__name__
    await audit.finish()
    await until(lambda: not thinks_it_is_down())


async def test_full_play_outlasts_restarts_lost_scripts_and_cut_connections(telegram, redis_server, bot):
    table, audit = await audited_table(telegram, rounds=2)
    async with asyncio.TaskGroup() as tasks, Redis.from_url(redis_server.url) as redis:
        tasks.create_task(table.play_to_end())
        for _ in range(4):
            await audit.watch(taps=4)
            await redis.script_flush()
            await audit.watch(taps=4)
            await redis.client_kill_filter(_type="normal")
            await audit.watch(taps=4)
            await redis.connection_pool.disconnect()
            await redis_server.kill()
            await redis_server.start()
    await audit.finish()


async def test_no_error_of_the_store_gets_an_update_acknowledged_or_half_stored(telegram, redis_server, new_bot):
    bot = await new_bot().start()
    table, audit = await audited_table(telegram)
    prefix = key_prefix(telegram.bot.id)
    async with redis_server.client() as redis:

        @contextlib.asynccontextmanager
        async def spoilt(name, *command):
            key = prefix + name
            async with redis.pipeline() as atomic:
                await atomic.copy(key, "aside").delete(key).execute_command(command[0], key, *command[1:]).execute()
            yield
            await redis.pipeline().delete(key).copy("aside", key).delete("aside").execute()

        @contextlib.asynccontextmanager
        async def forbidden(command):
            await redis.execute_command("ACL", "SETUSER", "default", f"-{command}")
            yield
            await redis.execute_command("ACL", "SETUSER", "default", f"+{command}")

        for fault in (
            spoilt(f"table:{table.id}", "LPUSH", "x"),
            spoilt("timers", "SET", "x"),
            spoilt("counter", "SET", "many"),
            forbidden("zadd"),
        ):
            await audit.play(taps=2)
            player = await table.wait_for(lambda: table.on_turn)
            await until(lambda: not telegram.updates.pending)
            async with fault:
                tap = player.tap()
                await asyncio.sleep(1)
                assert tap.update.id in telegram.updates.pending and tap.answer is None
    await audit.finish()
    assert bot.running
