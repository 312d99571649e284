"""A bot with no table in play: what it asks of the store, and how soon a dead worker is replaced."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from random import Random

from redis.asyncio import Redis

from ..direct_service import DirectService
from ..report import Figure, Report
from .process import START_SECONDS, Running
from .scenarios import Options
from .trial import find_mishaps, open_stage, start_bot

MONTH_SECONDS = 30 * 24 * 3600
NIGHTS_AHEAD = 10_000


async def rest(options: Options) -> Report:
    trial = replace(options.trial(tables=0, warm_up=5, seconds=60, nights=NIGHTS_AHEAD), tables=0)
    figures, notes, workers = list[Figure](), list[str](), list[Running]()
    async with AsyncExitStack() as stack:
        stage = await open_stage(stack, trial)
        await stage.nights.seed(DirectService(stage.store, trial.pace, Random(trial.seed)), time.time(), 24 * 3600)
        for name in ("one worker", "two workers"):
            (folder := stage.folder / name).mkdir()
            workers.append(await start_bot(stack, trial, replace(stage, folder=folder)))
            await _logs(workers[-1], "Running as")
            await asyncio.sleep(trial.warm_up)
            requests, scripted = await count_requests(stage.redis, trial.seconds)
            commands = requests + scripted
            figures += [
                Figure(f"{name}: requests a second", requests.total() / trial.seconds, target=("≤", 2)),
                Figure(f"{name}: with commands in scripts", commands.total() / trial.seconds, target=("≤", 2)),
                Figure(f"{name}: in 30 days", commands.total() / trial.seconds * MONTH_SECONDS / 1e6, "million"),
            ]
            notes.append(f"{name}: {', '.join(f'{command} {count}' for command, count in commands.most_common())}")
        leader, standby = workers
        await _renewal(stage.redis)
        leader.process.kill()
        killed = time.monotonic()
        await _logs(standby, "This worker leads")
        figures.append(Figure("a killed worker is replaced in", time.monotonic() - killed, "s", ("≤", 5)))
        mishaps = [mishap for worker in workers for mishap in find_mishaps(stage, worker)]
    return Report(
        f"No table in play, and {trial.nights:,} weekly nights ahead: {trial.seconds:g} s", figures, notes, mishaps
    )


async def count_requests(redis: Redis, seconds: float) -> tuple[Counter[str], Counter[str]]:
    """Counts the bot's requests to Redis, and separately the commands that its scripts ran."""
    requests, scripted = Counter[str](), Counter[str]()
    async with redis.monitor() as monitor:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                async for seen in monitor.listen():
                    (scripted if seen["client_type"] == "lua" else requests)[seen["command"].split()[0]] += 1
    return requests, scripted


async def _renewal(redis: Redis) -> None:
    """Waits until the lease is renewed. A worker that dies just then takes the longest to replace."""
    async with redis.monitor() as monitor, asyncio.timeout(START_SECONDS):
        while not (await monitor.next_command())["command"].startswith("GETEX"):
            pass


async def _logs(worker: Running, words: str) -> None:
    async with asyncio.timeout(START_SECONDS):
        while words not in worker.log:
            worker.check()
            await asyncio.sleep(0.02)
