"""One run: a fresh store, sandbox and bot, a warm-up, and a window in which everything is measured."""

import asyncio
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from redis.asyncio import Redis

from napoleon_tg.sandbox import Person, RateLimits, Sandbox
from napoleon_tg.service import Service
from napoleon_tg.store.local.server import local_server
from napoleon_tg.store.lost_timers import set_lost_timers
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace
from napoleon_tg.tasks import cancel

from ..direct_service import DirectService
from .planned_nights import PlannedNights
from .process import Bot, Profiler, Running, running
from .scripted.players import Players
from .scripted.timeline import Wait, Waits, Window
from .seeding import seed_endings, seed_idle, seed_playing
from .verdict_readers import READERS, VerdictReaders

LATENCY_SECONDS = 0.05
THINK_SECONDS = 4.0
HISTORY = 100
"""Messages that a chat keeps. The board must outlast the results of a whole match."""
WATCHER = "Watcher"
NAP_SECONDS = 0.1
REDIS_SECONDS = 60
LIFTED = {
    "NAPOLEON_GROUP_CALLS_PER_MINUTE": 600_000,
    "NAPOLEON_PRIVATE_CALLS_PER_MINUTE": 600_000,
    "NAPOLEON_CALLS_PER_SECOND": 100_000,
}


@dataclass(frozen=True)
class Trial:
    tables: int
    seconds: float
    warm_up: float
    bot: Bot = Bot.OURS
    limits: bool = True
    think: float = THINK_SECONDS
    round_pause: float = Pace().between_rounds
    computer_pause: float = Pace().computer
    idle: int = 0
    """Further tables, at which nobody moves."""
    overtime: float = 10
    """How long play may go on after the window, so that the waits which began in it can end under the same load."""
    awaits_boards: bool = False
    """Whether overtime also lasts until the boards have caught up."""
    awaits_results: bool = False
    """Whether overtime also lasts until every result has come."""
    readings: int = 6
    watchers: int = 0
    """People in the first table's group, who all send /stats whenever the totals are read."""
    seed: int = 1
    profiler: Profiler | None = None
    ahead: bool = False
    """Whether the players queue their moves and finish settled rounds."""
    endings: tuple[int, ...] = ()
    """If set, the tables share one group, and each begins so many moves before the end of its round."""
    computer: bool = False
    """Whether each table has a hard computer in one seat."""
    verdicts: bool = False
    """Whether the coach is kept at work all the time."""
    nights: int = 0
    """Further groups, each with a weekly night. They all begin in the first minute after the warm-up."""

    @property
    def pace(self) -> Pace:
        return Pace(computer=self.computer_pause, between_rounds=self.round_pause)

    @property
    def name(self) -> str:
        marks = "-ahead" * self.ahead + "-lifted" * (not self.limits) + f"-idle{self.idle}" * bool(self.idle)
        return "-".join(map(str, (self.bot, self.tables, *self.endings))) + marks + "-verdicts" * self.verdicts


@dataclass(frozen=True)
class Reading:
    """All the running totals at one moment."""

    time: float
    calls: Counter[tuple[str, int]]
    harness_cpu: float
    redis: dict[str, Any]
    metrics: dict[str, float]
    """The bot's /metrics. The baseline has none."""


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    prompts: Waits
    answers: Waits
    steps: Waits
    boards: Waits
    results: Waits
    """Waits for a round's result in the group. They are measured only for players who do not play ahead."""
    own_results: Waits
    """Waits for a round's result in the private chats."""
    stats: int
    """How many replies the watchers have had."""
    verdicts: int
    """How many verdicts arrived in the window."""
    nights: PlannedNights
    moves: list[int]
    """The number of moves at each table."""
    deals: int
    readings: list[Reading]
    """Readings at even steps, from the start of the window to its end."""
    lateness: Waits
    """How late the harness's own timers fired. If this is high, the machine was too busy for good figures."""
    floods: int
    """429s in the whole run, warm-up included."""
    lapses: int
    """How often the bot was too slow to renew its lease, and began to paint afresh."""
    idle_bytes: int
    mishaps: list[str]
    """Anything that casts doubt on the figures."""

    @property
    def seconds(self) -> float:
        return self.readings[-1].time - self.readings[0].time

    @property
    def calls(self) -> Counter[tuple[str, int]]:
        return self.readings[-1].calls - self.readings[0].calls


@dataclass(frozen=True)
class Stage:
    """The store, sandbox and players that a bot runs against."""

    folder: Path
    url: str
    redis: Redis
    store: Store
    telegram: Sandbox
    tables: list[Players]
    watchers: list[Person]
    readers: VerdictReaders
    nights: PlannedNights


async def open_stage(stack: AsyncExitStack, trial: Trial) -> Stage:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nap-")))
    url = f"unix://{await stack.enter_async_context(local_server(folder / 'data', own=True))}"
    redis = await stack.enter_async_context(Redis.from_url(url, protocol=2, socket_timeout=REDIS_SECONDS))
    # As a hosted Redis is set up. With a sync for every write, the figures would be the disk's.
    await redis.config_set("appendfsync", "everysec")
    limits = RateLimits() if trial.limits else None
    telegram = Sandbox(limits=limits, latency=LATENCY_SECONDS, log_size=0, history=HISTORY)
    await stack.enter_async_context(telegram)
    # The bot's last calls end by themselves before the sandbox closes.
    stack.push_async_callback(asyncio.sleep, 2 * LATENCY_SECONDS)
    stack.callback(telegram.updates.end_poll)
    club = telegram.group("Card night", [telegram.person("Host")]) if len(trial.endings) > 1 else None
    seat = partial(Players, telegram, think=trial.think, pace=trial.pace, ahead=trial.ahead, computer=trial.computer)
    tables = [seat(club, number=index + 1) if club else seat(f"Card night {index}") for index in range(trial.tables)]
    watchers = [telegram.person(f"{WATCHER} {index}") for index in range(trial.watchers)]
    for watcher in watchers:
        tables[0].group.join(watcher)
    readers = VerdictReaders(telegram, READERS if trial.verdicts else 0)
    nights = PlannedNights(telegram, trial.nights)
    telegram.updates.pending.clear()
    return Stage(folder, url, redis, Store(redis, telegram.bot.id), telegram, tables, watchers, readers, nights)


async def start_bot(stack: AsyncExitStack, trial: Trial, stage: Stage, more: Mapping[str, str] = {}) -> Running:
    settings: dict[str, object] = {"REDIS_URL": stage.url, "NAPOLEON_ROUND_PAUSE_SECONDS": trial.round_pause}
    settings["NAPOLEON_COMPUTER_SECONDS"] = trial.computer_pause
    settings |= {**more} if trial.limits else {**more, **LIFTED}
    python = trial.profiler.python(trial.name) if trial.profiler and trial.bot is Bot.OURS else None
    bot = await stack.enter_async_context(running(trial.bot, stage.telegram, stage.folder, settings, python))
    for players in stage.tables:
        stack.callback(players.stop)
    return bot


async def run(trial: Trial) -> Outcome:
    async with AsyncExitStack() as stack:
        stage = await open_stage(stack, trial)
        telegram, redis, tables = stage.telegram, stage.redis, stage.tables
        idle_bytes = await _seed(trial, stage)
        # As on any store that a bot has run on, which it need not scan.
        await redis.incr(stage.store.prefix + "counter")
        await set_lost_timers(stage.store)
        await redis.config_resetstat()
        bot = await start_bot(stack, trial, stage)
        for index, players in enumerate(tables):
            players.start(index / len(tables) * (trial.think or trial.warm_up / 4))
        if trial.verdicts:
            asking = asyncio.create_task(stage.readers.keep_asking(Service(stage.store, trial.pace)))
            stack.push_async_callback(cancel, asking)
        await asyncio.sleep(trial.warm_up)
        readings = [await _read(trial, telegram, redis, bot)]
        lateness: list[Wait] = []
        for index in range(1, trial.readings + 1):
            for watcher in stage.watchers:
                watcher.send("/stats", tables[0].group)
            lateness += await sleep_in_naps(
                readings[0].time + trial.seconds * index / trial.readings - telegram.clock.now()
            )
            readings.append(await _read(trial, telegram, redis, bot))
        window = Window(readings[0].time, readings[-1].time)
        while telegram.clock.now() < window.closes + trial.overtime and not _settled(trial, tables, window):
            await asyncio.sleep(0.5)
        bot.check()
        now, timelines = telegram.clock.now(), [players.timeline for players in tables]
        return Outcome(
            trial,
            prompts=Waits.of((wait for line in timelines for wait in line.prompts(window)), now),
            answers=Waits.of((wait for players in tables for wait in players.answers() if window.counts(wait)), now),
            steps=Waits.of((wait for line in timelines for wait in line.steps if window.counts(wait)), now),
            boards=Waits.of((wait for line in timelines for wait in line.stale_boards(window)), now),
            results=Waits.of((wait for line in timelines for wait in line.awaited_results(window)), now),
            own_results=Waits.of((wait for line in timelines for wait in line.awaited_own_results(window)), now),
            stats=sum(WATCHER in message.text for message in tables[0].group.bot_messages),
            verdicts=sum(map(window.holds, stage.readers.arrivals)),
            nights=stage.nights,
            moves=[sum(window.holds(move.time) for move in line.moves) for line in timelines],
            deals=sum(move.dealt and window.holds(move.time) for line in timelines for move in line.moves),
            readings=readings,
            lateness=Waits.of(lateness, now),
            floods=sum(count for (_, status), count in telegram.counts.items() if status == 429),
            lapses=bot.log.count("lease has lapsed"),
            idle_bytes=idle_bytes,
            mishaps=find_mishaps(stage, bot) + (_puzzles(tables) if not (trial.ahead or trial.computer) else []),
        )


async def _seed(trial: Trial, stage: Stage) -> int:
    """Seeds all the tables. Returns the bytes of Redis's memory that the idle ones take."""
    telegram, before = stage.telegram, await _memory(stage.redis)
    # Idle tables have their own random source, so that their number does not change the other tables' deals.
    service = DirectService(stage.store, trial.pace, Random(f"idle {trial.seed}"))
    await seed_idle(service, trial.idle, str(telegram.bot.username))
    idle_bytes = await _memory(stage.redis) - before
    if trial.endings:
        service = DirectService(stage.store, trial.pace, Random(trial.seed))
        await seed_endings(service, telegram, stage.tables, trial.endings)
    else:
        rng = Random(trial.seed)
        await seed_playing(DirectService(stage.store, trial.pace, rng), telegram, stage.tables, rng)
    await stage.nights.seed(service, time.time(), trial.warm_up)
    return idle_bytes


async def _memory(redis: Redis) -> int:
    memory = await redis.info("memory")
    return int(memory["used_memory"] - memory["mem_not_counted_for_evict"])


async def sleep_in_naps(seconds: float) -> list[Wait]:
    """Sleeps in short naps. Returns when each nap should have ended, and when it did."""
    naps, wakes_at = [], time.monotonic() + seconds
    while (now := time.monotonic()) < wakes_at:
        nap = min(NAP_SECONDS, wakes_at - now)
        await asyncio.sleep(max(nap, 0.001))
        naps.append(Wait(now + nap, time.monotonic()))
    return naps


async def _read(trial: Trial, telegram: Sandbox, redis: Redis, bot: Running) -> Reading:
    bot.check()
    metrics = await bot.metrics() if trial.bot is Bot.OURS else {}
    now, calls, cpu = telegram.clock.now(), telegram.counts.copy(), time.process_time()
    return Reading(now, calls, cpu, await redis.info("all"), metrics)


def _settled(trial: Trial, tables: Sequence[Players], window: Window) -> bool:
    for players in tables:
        waits = [*players.timeline.prompts(window), *filter(window.counts, players.answers() + players.timeline.steps)]
        if trial.awaits_boards:
            waits += players.timeline.stale_boards(window)
        if trial.endings or trial.awaits_results:
            waits += (*players.timeline.awaited_results(window), *players.timeline.awaited_own_results(window))
        if any(wait.ended is None for wait in waits):
            return False
    return True


def _puzzles(tables: Sequence[Players]) -> list[str]:
    """Reports boards that match no prompt. This check works only if nobody plays ahead and no computer sits."""
    puzzling = sum(players.timeline.puzzling_boards() for players in tables)
    return [f"{puzzling} boards match no prompt, so their staleness is overstated"] if puzzling else []


def find_mishaps(stage: Stage, bot: Running) -> list[str]:
    telegram, tables = stage.telegram, stage.tables
    mishaps = [f"malformed call to {call.method}: {call.error}" for call in list(telegram.malformed)[:1]]
    if refused := sum(players.refused for players in tables):
        mishaps.append(f"{refused} taps were refused")
    if ended := sum(players.group.newest(button="Rematch") is not None for players in tables):
        mishaps.append(f"{ended} matches ended early: use more tables or a shorter window")
    log = bot.log
    if (start := log.find("Traceback (most recent call last)")) >= 0:
        mishaps.append(f"the bot logged an error:\n{log[start : start + 3000]}")
    return mishaps
