"""What a host meets with the app on: `doctor`, /metrics, the store's bill and a stop."""

import asyncio

import aiohttp
import pytest

from benchmarks.app.trial import run
from benchmarks.load.trial import LATENCY_SECONDS, Trial
from napoleon_tg.bot.api.checkup import check_telegram
from napoleon_tg.bot.app import feed as following
from napoleon_tg.bot.app.feed import Feed
from napoleon_tg.config import Settings
from napoleon_tg.metrics import STORE_ROUND_TRIPS
from napoleon_tg.store.documents import TABLE
from napoleon_tg.store.store import ANYTHING, BELL, Commit, Store, Write
from napoleon_tg.tasks import cancel
from tests.support.app_client import AppClient, app_settings
from tests.support.pure_tables import new_match
from tests.support.waiting import TIMEOUT, until


async def test_doctor_says_why_panels_lack_the_button_until_a_start_with_a_good_address(telegram, new_bot, cli):
    settings = app_settings(telegram) | {"NAPOLEON_METRICS_TOKEN": "open-sesame"}
    telegram.test_environment = False
    bot = await new_bot(**settings).start()
    ann = telegram.person("Ann")
    await ann.chat.expect("Round 1", after=ann.send("/practice easy"), timeout=TIMEOUT)

    ended = await cli("doctor", **settings)
    faults = [line for line in ended.output.splitlines() if line.startswith("FAULT")]
    assert ended.status == 1 and len(faults) == 2 and "only https links are allowed" in faults[1].lower()

    settings["NAPOLEON_APP_URL"] = "https://bot.example.org"
    await bot.restart(**settings)
    assert (await ann.chat.expect(button="App", after=ann.send("/hand"), timeout=TIMEOUT)).button("App").web_app
    ended = await cli("doctor", **settings)
    assert ended.status == 0 and "Panels offer the drawn table at bot.example.org" in ended.output

    async with aiohttp.ClientSession(f"http://127.0.0.1:{settings['PORT']}") as http:
        for token, status in (("wrong", 401), ("open-sesame", 200)):
            assert (await http.get("/metrics", headers={"Authorization": f"Bearer {token}"})).status == status
        app = AppClient(http, "", ann)
        await app.until(lambda table: table["acting"])
        await app.do("touch")
        await app.look()
        waiting = asyncio.create_task(app.poll())
        await asyncio.sleep(0.2)
        assert await bot.stop() == 0 and (await waiting).status == 503


async def test_doctor_knows_that_a_host_needs_a_dot(telegram):
    settings = Settings(token=telegram.token, api_url=telegram.url, port=80, app_url="https://nas/app")
    assert "whose host has a dot" in [finding async for finding in check_telegram(settings)][-1].text


@pytest.fixture
async def followed(redis, monkeypatch):
    """A running feed, and a function by which another worker stores the table."""
    monkeypatch.setattr(following, "LISTEN_SECONDS", 0.1)
    monkeypatch.setattr(following, "KEPT_SECONDS", 0)
    own, other = Store(redis, 1), Store(redis, 1)
    own.share_changes()
    other.share_changes()

    async def store(table):
        await other.commit(Commit(documents={TABLE.name(table.id): Write(ANYTHING, "write", TABLE.encode(table))}))

    feed = Feed(own)
    running = asyncio.create_task(feed.run())
    yield feed, store
    await cancel(running)


async def arrives(watch, table):
    async with asyncio.timeout(TIMEOUT):
        while await watch.get(TABLE, [table.id]) != [table]:
            await watch.news.wait()
            watch.news.clear()


async def test_the_feed_follows_another_worker_even_if_its_keys_are_lost_and_then_falls_silent(followed, redis):
    feed, store = followed
    await store(new_match(seed=0))
    assert await redis.keys(f"*{BELL}*") == []

    with feed.watching() as watch:
        for seed in range(4):
            if seed > 1:
                await redis.delete(*await redis.keys(f"*{BELL}*{'followers' if seed == 2 else 'changes'}"))
            await store(table := new_match(seed=seed))
            await arrives(watch, table)

    await until(lambda: not feed._has_copies.is_set())
    before = STORE_ROUND_TRIPS._value.get()
    await asyncio.sleep(0.4)
    assert STORE_ROUND_TRIPS._value.get() == before


async def test_the_benchmark_sees_every_move_reach_the_next_screen():
    outcome = await run(Trial(2, 4, 0, think=0.3, round_pause=0, overtime=60))
    assert outcome.mishaps == [] and outcome.waits.open == 0
    assert outcome.waits.percentile(50) >= LATENCY_SECONDS
