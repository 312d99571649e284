"""What a host relies on: clocks that survive a lost key, a health check that sees a hang, and true figures."""

import asyncio

import aiohttp
import pytest

from napoleon_tg.background import repairs
from napoleon_tg.background.ticker import Ticker
from napoleon_tg.bot import watch
from napoleon_tg.bot.inbound.polling import Poller
from napoleon_tg.bot.outbound.painter import Painter
from napoleon_tg.demo.ports import free_port
from napoleon_tg.health import Stalls
from tests.support.waiting import TIMEOUT, until


async def test_the_loss_of_the_timers_is_noticed_while_the_bot_runs(desk, bot, monkeypatch):
    monkeypatch.setattr(repairs, "LOOK_SECONDS", 0.02)
    await bot.restart()
    table = await desk.table()
    await desk.settled()
    waiting, store = table.on_turn, bot._worker._service.store
    before = await store.timers(float("inf"), -1)

    # Another commit makes the key anew before anyone has looked.
    await store.redis.pipeline().delete(store.prefix + "timers").zadd(store.prefix + "timers", {"gone": 0}).execute()
    await until(lambda: "has lost its timers" in bot.log)
    await desk.settled()
    assert await store.timers(float("inf"), -1) == before and table.on_turn is waiting


@pytest.mark.parametrize(
    ("loop", "method", "name"),
    [(Ticker, "_look", "the ticker"), (Painter, "_exchange", "the painter's reading"), (Poller, "_take", "polling")],
)
async def test_a_loop_that_hangs_fails_the_health_check(telegram, new_bot, monkeypatch, loop, method, name):
    monkeypatch.setattr(watch, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr(watch, "STALL_SECONDS", 1.2)
    port, freed, real = free_port(), asyncio.Event(), getattr(loop, method)

    async def hang(*arguments, **options):
        await freed.wait()
        await real(*arguments, **options)

    async def health_becomes(expected):
        async with aiohttp.ClientSession() as session, asyncio.timeout(TIMEOUT):
            while True:
                async with session.get(f"http://127.0.0.1:{port}/healthz") as response:
                    if (response.status, await response.text()) == expected:
                        return
                telegram.person("Ann").send("/help")  # Or a long poll would outlast this short limit.
                await asyncio.sleep(0.2)

    bot = await new_bot(PORT=port).start()
    await until(lambda: bot._worker._ticker.laps > 1)
    monkeypatch.setattr(loop, method, hang)
    bot.look_for_work()
    await health_becomes((503, "a loop has stalled\n"))
    assert name in bot.log.partition("A loop has stalled (")[2].partition(")")[0]
    freed.set()
    await health_becomes((200, "ok\n"))


def test_only_a_loop_that_stands_still_through_so_many_checks_has_stalled():
    stalls = Stalls(2)
    assert [stalls.check({"quick": lap, "hung": 7}) for lap in range(4)] == [[], [], ["hung"], ["hung"]]
    assert stalls.check({}) == stalls.check({"hung": 7}) == [], "It may have waited for the store, or for Telegram"


async def test_only_tables_count_as_tables(intake):
    await intake.send(101, "/daily", -1)
    assert await intake.store.timers(float("inf"), -1) and (await intake.store.sizes())[0] == 0
    await intake.lobby(101, -1)
    assert (await intake.store.sizes())[0] == 1


async def anonymous_answers(intake, sender_of):
    """What 120 groups are told, when somebody who posts as a chat sends /rules in each."""
    answers = []
    for chat in range(-1, -121, -1):
        message = intake.message(1087968824, chat, None) | {"text": "/rules"}
        message |= {
            "sender_chat": sender_of(message["chat"]),
            "entities": [{"type": "bot_command", "offset": 0, "length": 6}],
        }
        if not intake._maker.is_flood({"message": message}):
            await intake.take(message=message)
        answers.append(any("trump" in letter.screen.text for letter in await intake.letters() if letter.screen))
    return answers


async def test_each_groups_anonymous_admins_have_their_own_allowance(strict):
    assert all(await anonymous_answers(strict, lambda group: group))


async def test_those_who_post_as_channels_share_one(strict):
    answers = await anonymous_answers(strict, lambda group: {"id": group["id"] - 1000, "type": "channel"})
    assert answers[0] and not any(answers[30:])
