"""One run with everyone in the app, on the same store, sandbox and seeded tables as the chat's runs."""

import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from random import Random

import aiohttp

from napoleon_tg.store.lost_timers import set_lost_timers
from napoleon_tg.tasks import cancel

from ..direct_service import DirectService
from ..load.process import Running
from ..load.scenarios import CPU, MEMORY
from ..load.scripted.timeline import Wait, Waits, Window
from ..load.seeding import seed_playing
from ..load.trial import Stage, Trial, find_mishaps, open_stage, sleep_in_naps, start_bot
from .players import AppPlayer, Record

TOKEN = "benchmark"
APP_ON = {"NAPOLEON_APP_URL": "https://napoleon.example/", "NAPOLEON_METRICS_TOKEN": TOKEN}
"""The address only goes on buttons. The players reach the bot's port directly."""


@dataclass(frozen=True)
class Outcome:
    waits: Waits
    """From each tap to the next player's screen, or to the result on anybody's."""
    lateness: Waits
    per_move: dict[str, float]
    moves_a_second: float
    megabytes: float
    stalest_result: float
    """The longest that a round's result took, or has so far taken, to reach its group."""
    mishaps: list[str]


async def run(trial: Trial) -> Outcome:
    async with AsyncExitStack() as stack:
        stage, rng = await open_stage(stack, trial), Random(trial.seed)
        await seed_playing(DirectService(stage.store, trial.pace, rng), stage.telegram, stage.tables, rng)
        await set_lost_timers(stage.store)
        bot = await start_bot(stack, trial, stage, APP_ON)
        record, playing = await open_apps(stack, trial, stage, bot)
        await asyncio.sleep(trial.warm_up)
        before, opens = await _totals(stage, bot, record), time.monotonic()
        lateness = await sleep_in_naps(trial.seconds)
        after, window = await _totals(stage, bot, record), Window(opens, time.monotonic())
        while any(map(window.holds, record.taps.values())) and time.monotonic() < window.closes + trial.overtime:
            await asyncio.sleep(0.1)
        now = time.monotonic()
        waits = [wait for wait in (*record.waits, *map(Wait, record.taps.values())) if window.counts(wait)]
        mishaps = [f"{count} requests were refused: {why}" for why, count in record.refusals.items()]
        mishaps += [f"a player failed: {task.exception()!r}" for task in playing if task.done()][:1]
        return Outcome(
            Waits.of(waits, now),
            Waits.of(lateness, now),
            {name: (after[name] - before[name]) / max(1, len(waits)) for name in before},
            len(waits) / (window.closes - window.opens),
            (await bot.metrics(TOKEN)).get(MEMORY, 0) / 1e6,
            _stalest_result(stage, record),
            mishaps + find_mishaps(stage, bot),
        )


async def open_apps(
    stack: AsyncExitStack, trial: Trial, stage: Stage, bot: Running
) -> tuple[Record, list[asyncio.Task[None]]]:
    http = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))
    record, url = Record(), f"http://127.0.0.1:{bot.port}/api/"
    playing = [
        asyncio.create_task(AppPlayer(http, url, person, trial.think, record).play(index / trial.tables * trial.think))
        for index, players in enumerate(stage.tables)
        for person in players.people
    ]
    stack.push_async_callback(cancel, *playing)
    return record, playing


async def _totals(stage: Stage, bot: Running, record: Record) -> dict[str, float]:
    metrics = await bot.metrics(TOKEN)
    return {
        "ms of the bot's CPU": 1000 * metrics.get(CPU, 0),
        "ms of the harness's CPU": 1000 * time.process_time(),
        "Redis round trips": metrics["napoleon_store_round_trips_total"],
        "views": record.views,
        "KB of views": record.view_bytes / 1000,
        "calls to Telegram": stage.telegram.counts.total(),
    }


def _stalest_result(stage: Stage, record: Record) -> float:
    clock, waits = stage.telegram.clock.now(), [0.0]
    for players in stage.tables:
        posted = [when - clock + time.monotonic() for when in players.timeline.results]
        for number, ended in enumerate(record.round_ends.get(players.people[0].id, {}).values()):
            waits.append((posted[number] if number < len(posted) else time.monotonic()) - ended)
    return max(waits)
