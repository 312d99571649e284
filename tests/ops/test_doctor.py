import socket

import pytest

from napoleon_tg.bot.api.checkup import check_telegram
from napoleon_tg.bot.api.transport import make_bot
from napoleon_tg.config import Settings
from napoleon_tg.store.checkup import check_store
from tests.support.tables import open_table
from tests.support.waiting import until


async def complaints(check, **settings):
    return [f"{severity} {text}" async for severity, text in check(Settings(**settings)) if severity != "ok"]


@pytest.mark.settings(REDIS_URL=None)
async def test_a_healthy_bot_is_examined_while_it_runs(telegram, bot, cli):
    table = await open_table(telegram, 1, start=False)
    ended = await cli("doctor", NAPOLEON_DATA_DIR=bot.settings["NAPOLEON_DATA_DIR"])
    assert ended.status == 0
    assert {line.split()[0] for line in ended.output.splitlines()} == {"ok"}
    for fact in ("@NapoleonBot", "may join groups", "polls", "append-only", "noeviction", "A bot is running"):
        assert fact in ended.output
    assert "Live tables: 1" in ended.output and "backup" in ended.output
    assert not any(status == 409 for _, status in telegram.counts)
    await table.ask("/help")


async def test_every_fault_is_told_at_once_with_its_cure(telegram, cli, redis):
    telegram.can_join_groups = False
    await redis.config_set("appendonly", "no")
    await redis.config_set("maxmemory-policy", "allkeys-lru")
    ended = await cli("doctor")
    faults = [line for line in ended.output.splitlines() if line.startswith("FAULT")]
    assert ended.status == 1
    for line, cure in zip(faults, ("/setjoingroups", "appendonly yes", "maxmemory-policy noeviction"), strict=True):
        assert cure in line
    assert await redis.dbsize() == 0


@pytest.mark.parametrize(("token", "cure"), [(None, "/newbot"), ("7:wrong-token", "/mybots")])
async def test_a_bad_token_does_not_keep_the_store_from_being_examined(cli, token, cure):
    ended = await cli("doctor", TELEGRAM_BOT_TOKEN=token)
    assert ended.status == 1 and cure in ended.output and "noeviction" in ended.output
    assert "wrong-token" not in ended.output


async def test_servers_that_do_not_answer(telegram):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        (api,) = await complaints(check_telegram, token=telegram.token, api_url=f"http://{place}")
        (store,) = await complaints(check_store, redis_url=f"redis://:hush@{place}")
    assert api.startswith("FAULT") and "TELEGRAM_API_URL" in api and telegram.token not in api
    assert store.startswith("FAULT") and "REDIS_URL" in store and "hush" not in store


async def test_the_states_of_a_webhook(telegram):
    async def said(url):
        return await complaints(check_telegram, token=telegram.token, api_url=telegram.url, webhook_url=url, port=80)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/private-path"
        assert "not registered yet" in (await said(url))[0]
        async with make_bot(telegram.token, telegram.url) as bot:
            await bot.set_webhook(url)
        assert await said(url) == []
        assert "WEBHOOK_URL is not set" in (await said(None))[0]
        (other,) = await said(url + "2")
        assert "restart the bot" in other and "private-path" not in other

        telegram.person("Ann").send("/help")
        await until(lambda: telegram.webhook.last_error)
        (error,) = await said(url)
        assert error.startswith("FAULT") and "'Connection refused': check that the bot is running" in error
        await telegram.webhook.close()
    telegram.updates.pending.clear()
    assert (await said(url))[0].startswith("warning")
    telegram.webhook.last_error["last_error_date"] -= 3600
    assert await said(url) == []


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["CONFIG SET appendonly no", "CONFIG SET save 60\t1"], ["warning Persistence is by snapshots"]),
        (["CONFIG SET maxmemory-policy volatile-lru"], ["FAULT The eviction policy is volatile-lru"]),
        (["CONFIG SET maxmemory 1"], ["FAULT The store is out of memory"]),
        (["ACL SETUSER default -config"], []),
        (["ACL SETUSER default -@scripting"], ["FAULT The store will not run the bot's Lua"]),
        (["ACL SETUSER default -info -config"], ["warning"] * 3),
        (["ACL SETUSER default resetkeys"], ["FAULT The store will not run"]),
    ],
)
async def test_the_states_of_a_store(telegram, redis, redis_server, commands, expected):
    for command in commands:
        await redis.execute_command(*(word.replace("\t", " ") for word in command.split(" ")))
    said = await complaints(check_store, token=telegram.token, redis_url=redis_server.url)
    assert len(said) == len(expected) and all(map(str.startswith, said, expected)), said
