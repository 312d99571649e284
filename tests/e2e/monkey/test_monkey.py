"""People do whatever a phone lets them, through kills. docs/sandbox.md says how to run it longer."""

import asyncio
import os
import re
import time

import pytest
from redis.asyncio import Redis

from napoleon_tg.chat.routes import BUTTONS
from napoleon_tg.sandbox import Fault
from napoleon_tg.scoreboard.ledger import NewSeason, Voiding
from napoleon_tg.store.documents import DAILY, EVENING, LEDGER, LETTER, NIGHTS, SEASON_PLAN, TABLE
from napoleon_tg.store.outbox import Letter
from napoleon_tg.store.store import Store
from napoleon_tg.table import Ending
from tests.e2e.monkey import keys, scores
from tests.e2e.monkey.closing import Closing
from tests.e2e.monkey.monkey import REQUESTS, Monkey
from tests.e2e.monkey.stored import Stored
from tests.e2e.monkey.town import Town
from tests.support.waiting import TIMEOUT

SEEDS = os.environ.get("MONKEY_SEEDS", "1").split(",")
ACTIONS = int(os.environ.get("MONKEY_ACTIONS", "1200"))
LONG = ACTIONS // 2000
"""So many tables of each kind are played to their very end."""
ACTIONS_A_LIFE = 400
ACTIONS_A_CHECK = 100
LOST_REPLIES = [Fault("drop", method, chance=0.02, after=True) for method in ("sendMessage", "editMessageText")]


@pytest.fixture
async def store(telegram, redis_server):
    async with Redis.from_url(redis_server.url) as redis:
        yield Store(redis, telegram.bot.id)


async def inspect(bot, store):
    stored = await Stored.read(store)
    malformed = (f"{call.method}: {call.error}: {call.params!s:.500}" for call in bot.telegram.malformed)
    errors = re.findall(r"^\S+ (?:ERROR|CRITICAL) .*", bot.log, re.MULTILINE)
    if faults := [*errors, *malformed, *keys.faults(stored), *scores.faults(stored)]:
        pytest.fail("\n".join([*faults[:10], f"The log and the monkey's trail are in {bot.folder}"]), pytrace=False)
    return stored


def shortfalls(monkey, stored):
    tables = [table for table in stored[TABLE].values() if table.venue]
    items = [item for page in stored[LEDGER].values() for item in page]
    done = {
        "rounds dealt and scored in groups": (sum(len(table.sheet) for table in tables if table.kind.is_dealt), 3),
        "rounds with real cards": (sum(len(table.sheet) for table in tables if not table.kind.is_dealt), 1),
        "matches played to their end": (sum(table.ending is Ending.COMPLETE for table in tables), 2),
        "voidings": (sum(isinstance(item, Voiding) for item in items), 1),
        "new seasons": (sum(isinstance(item, NewSeason) for item in items), 1),
        "commands with no, good or bad words": (len(monkey.sent), len(REQUESTS)),
        "verbs": (len(monkey.verbs), 0.8 * len(BUTTONS)),
    }
    return done, [what for what, (count, least) in done.items() if count < least]


async def romp(monkey, bot, store, actions):
    for _ in range(actions // ACTIONS_A_CHECK):
        enough = monkey.actions + ACTIONS_A_CHECK
        while monkey.actions < enough:
            monkey.act()
            await monkey.wait(unhandled=monkey.dice.choice((0, 4, 10, 10)))
        await inspect(bot, store)


async def see_to_the_books(monkey):
    """A voiding or a new season takes several right taps in a row, which chance alone can be slow to find."""
    for _ in range(40):
        monkey.keep_the_books()
        await monkey.wait()


async def kill_and_start(monkey, bot, store):
    """It dies with work in hand, and people go on meanwhile. Each life has its own pace, so that clocks run out."""
    dice = monkey.dice
    for _ in range(8):
        monkey.act()
    await asyncio.sleep(dice.uniform(0, 0.03))
    monkey.log("kill -9")
    await bot.kill()
    await inspect(bot, store)
    for _ in range(8):
        monkey.act()
    await store.break_lease()  # It would lapse by itself, after four idle seconds.
    bot.telegram.faults[:] = dice.choice(([], [], LOST_REPLIES))
    await bot.start(
        NAPOLEON_TURN_SECONDS=dice.choice((1, 3, 3600)),
        NAPOLEON_COMPUTER_SECONDS=dice.choice((0, 0.03)),
        NAPOLEON_ROUND_PAUSE_SECONDS=dice.choice((0, 0.5)),
    )


async def comes_to_rest(store):
    """With no table left, every letter is sent and every chore is done, but for what is planned for a later hour.

    A busy machine can starve the children of low priority, so only a long run waits for a par, a verdict or an export.
    """
    deadline = time.monotonic() + (4 if LONG else 1) * TIMEOUT
    while True:
        stored = await Stored.read(store)
        letters = ((id_, letter) for id_, letter in stored[LETTER].items() if isinstance(letter, Letter))
        slow = {LETTER.name(id_) for id_, letter in letters if letter.export or letter.coaching}
        slow |= set(map(DAILY.name, stored[DAILY]))
        plans = ((kind, id_, plan) for kind in (EVENING, NIGHTS, SEASON_PLAN) for id_, plan in stored[kind].items())
        later = {kind.name(id_) for kind, id_, plan in plans if (kind.due(plan) or 0) > time.time()}
        if not (left := (stored.timers | stored.queue) - later - (set() if LONG else slow)):
            return
        assert time.monotonic() < deadline, f"The bot never gets to {left}"
        await asyncio.sleep(0.5)


@pytest.mark.timeout(400 + ACTIONS // 5)
@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_people_do_every_table_finishes_and_the_store_is_true(telegram, bot, store, seed):
    with (bot.folder / "trail.log").open("w", encoding="utf-8") as trail:
        monkey = Monkey(Town(telegram), seed, trail)
        lives = max(2, ACTIONS // ACTIONS_A_LIFE)
        upgrade_in = monkey.dice.randrange(lives)
        for life in range(lives):
            if life:
                await kill_and_start(monkey, bot, store)
            await romp(monkey, bot, store, ACTIONS_A_LIFE // 2)
            if life == upgrade_in:
                monkey.upgrade()
            await romp(monkey, bot, store, ACTIONS_A_LIFE // 2)
        # The deals are not seeded, so a run that has had bad luck goes on.
        while lacking := shortfalls(monkey, await inspect(bot, store))[1]:
            monkey.log("Not enough", lacking)
            assert monkey.actions < 6 * lives * ACTIONS_A_LIFE, f"The monkey does not get to enough {lacking}"
            if {"voidings", "new seasons"}.intersection(lacking):
                await see_to_the_books(monkey)
            await romp(monkey, bot, store, ACTIONS_A_CHECK)

        monkey.make_up(everywhere=True)
        await monkey.wait()
        await monkey.wait()
        left = (await inspect(bot, store)).live
        closing = Closing(monkey, store, left)
        monkey.log("Closing time")
        await closing.play(turns=3, whole=LONG)
        await closing.end()
        await monkey.wait()
        await comes_to_rest(store)

    stored = await inspect(bot, store)
    assert not stored.live
    done = {what: count for what, (count, _) in shortfalls(monkey, stored)[0].items()}
    untapped = [verb.name for verb in BUTTONS if verb not in monkey.verbs]
    print(f"Monkey {seed}: {monkey.actions} actions, {lives - 1} kills, {len(left)} left, {done}, not {untapped}")
