"""Measures the drawn table beside the chat, within Telegram's limits. All scenarios take about 15 minutes.

scenarios:
  size      the page, with its cards and words, compressed
  rest      requests to Redis with the app on and nobody in it, before anyone has come and after they have gone
  busy      from a tap to the next player's screen at 50 tables, in the app and in the chat
  capacity  the tables held at p95 <= 2 s: the chat's, and then 2, 3, 4 and 6 times as many in the app
  cost      what a move in the app costs, without the chat's run
"""

import argparse
import asyncio
import gc
import math
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from aiohttp import ClientError

from napoleon_tg.bot.app.feed import KEPT_SECONDS, LISTEN_SECONDS
from napoleon_tg.bot.app.files import TELEGRAM, page_files, word_files
from napoleon_tg.bot.app.sockets import allow_many_sockets
from napoleon_tg.table import Pace
from napoleon_tg.tasks import run_to_the_end

from ..direct_service import DirectService
from ..load import trial as chat
from ..load.__main__ import machine
from ..load.capacity import HELD_SECONDS, Search
from ..load.idle_bot import count_requests
from ..load.process import Profiler
from ..load.scenarios import Options, percentile, summary
from ..load.seeding import seed_playing
from ..report import Figure, Report
from .trial import APP_ON, Outcome, open_apps, run

TIMES_THE_CHAT = (2, 3, 4, 6)


async def size(options: Options) -> Report:
    files = {name: len(file.compressed) for name, file in page_files(TELEGRAM).items()}
    files["words"] = max(len(file.compressed) for file in word_files(TELEGRAM).values())
    note = ", ".join(f"{name} {length / 1000:.1f}" for name, length in sorted(files.items()))
    return Report("The page", [Figure("all files, with gzip", sum(files.values()) / 1000, "KB", ("≤", 60))], [note])


async def rest(options: Options) -> Report:
    trial, figures = replace(options.trial(tables=1, warm_up=5, seconds=60), tables=1), []
    async with AsyncExitStack() as stack:
        stage, rng = await chat.open_stage(stack, trial), Random(trial.seed)
        # The table's clock must not run out while the requests are counted.
        service = DirectService(stage.store, Pace(turn=3600), rng)
        await seed_playing(service, stage.telegram, stage.tables, rng)
        bot = await chat.start_bot(stack, trial, stage, APP_ON)

        async def count(when: str, target: float | None) -> None:
            await asyncio.sleep(trial.warm_up)
            requests = (await count_requests(stage.redis, trial.seconds))[0].total() / trial.seconds
            figures.append(Figure(f"requests a second, {when}", requests, target=("≤", target) if target else None))

        await count("with nobody in the app", 2)
        async with AsyncExitStack() as apps:
            await open_apps(apps, replace(trial, think=3600), stage, bot)
            await count("while four only look", None)
        await asyncio.sleep(KEPT_SECONDS + 2 * LISTEN_SECONDS)
        await count("after they have gone", 2)
        return Report(f"The app on, and no move: {trial.seconds:g} s", figures, [], chat.find_mishaps(stage, bot))


async def busy(options: Options) -> Report:
    trial = options.trial(tables=50, warm_up=20, seconds=60)
    in_chat, in_app = await chat.run(trial), await run(trial)
    theirs, ours = percentile("chat:", in_chat.prompts, 95), percentile("app:", in_app.waits, 95, ("≤", 100))
    ratio = ours.value / theirs.value if ours.value and theirs.value else None
    figures = [percentile("chat:", in_chat.prompts, 50), theirs, percentile("app:", in_app.waits, 50), ours]
    figures += [Figure("app's p95 to the chat's", ratio, target=("≤", 0.5)), *_costs(in_app)]
    title = f"From a tap to the next player's screen: {trial.tables} tables, {trial.seconds:g} s"
    return Report(title, figures, [f"chat: {summary(in_chat)}"], in_chat.mishaps + in_app.mishaps)


async def capacity(options: Options) -> Report:
    trial = options.trial(tables=130, warm_up=20, seconds=60)
    search, notes, mishaps, held = Search(trial.tables, trial.think), list[str](), list[str](), None
    for number in range(options.tries):
        tried = await chat.run(replace(trial, tables=search.next(), seed=trial.seed + number))
        search.tries.append((tried.trial.tables, tried.prompts.percentile(95) or 0))
        mishaps += tried.mishaps
        notes.append(f"chat, {tried.trial.tables} tables: {summary(tried)}")
        options.progress(notes[-1])
    for tables in [math.ceil(times * (search.held or search.next())) for times in TIMES_THE_CHAT]:
        try:
            outcome = await run(replace(trial, tables=tables))
        except (TimeoutError, ClientError):
            notes.append(f"app, {tables} tables: the bot was too busy to give its metrics")
            break
        figures = [percentile("tap to screen", outcome.waits, 95), *_costs(outcome)]
        said = [" ".join(figure.cells()[:2]) for figure in figures] + outcome.mishaps
        notes.append(f"app, {tables} tables: {', '.join(said)}")
        options.progress(notes[-1])
        if outcome.mishaps or not percentile("", outcome.waits, 95, ("≤", 1000 * HELD_SECONDS)).met:
            break
        held = tables
    figures = [
        Figure("chat: tables held", search.held, margin=search.margin),
        Figure("app: tables held", held, at_least=True),
        Figure("app to chat", held and search.held and held / search.held, target=("≥", 2), at_least=True),
    ]
    return Report(f"Tables held at p95 ≤ {HELD_SECONDS} s, in tries of {trial.seconds:g} s", figures, notes, mishaps)


async def cost(options: Options) -> Report:
    outcome = await run(trial := options.trial(tables=100, warm_up=10, seconds=30))
    figures = [percentile("tap to screen", outcome.waits, 95), *_costs(outcome)]
    return Report(f"Everyone in the app: {trial.tables} tables, {trial.seconds:g} s", figures, [], outcome.mishaps)


def _costs(outcome: Outcome) -> list[Figure]:
    return [
        Figure("moves a second", outcome.moves_a_second),
        *(Figure(f"{name} a move", amount) for name, amount in outcome.per_move.items()),
        Figure("slowest result in a group", outcome.stalest_result, "s"),
        Figure("the bot's memory", outcome.megabytes, "MB"),
        percentile("the harness's own lag", outcome.lateness, 95),
    ]


SCENARIOS = {scenario.__name__: scenario for scenario in (size, rest, busy, capacity, cost)}


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0 if every scenario gave valid figures, whether or not it met its targets."""
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.app", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="the first four, if none is named")
    parser.add_argument("--tables", type=int, metavar="N", help="for capacity, the chat's first try")
    for name in ("--seconds", "--warm-up", "--think"):
        parser.add_argument(name, type=float, metavar="S")
    parser.add_argument("--tries", type=int, default=3, metavar="N", help="for the chat's capacity (%(default)s)")
    parser.add_argument("--profile", choices=("cprofile", "py-spy"), help="write a profile of the bot to this folder")
    args = parser.parse_args(arguments)
    if unknown := [name for name in args.scenarios if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]!r}: choose from {', '.join(SCENARIOS)}")
    given = {name: getattr(args, name) for name in ("tables", "seconds", "warm_up", "think")}
    given["profiler"] = args.profile and Profiler(args.profile, Path.cwd())
    overrides = {name: value for name, value in given.items() if value is not None}
    options, failed = Options(overrides, 0, args.tries, 0, None, partial(print, file=sys.stderr)), False
    allow_many_sockets()
    print(f"{machine()}; {1000 * chat.LATENCY_SECONDS:g} ms of latency a call, to Telegram and to the app alike")
    for name in args.scenarios or list(SCENARIOS)[:4]:
        report = run_to_the_end(SCENARIOS[name](options))
        print(f"\n[{name}] {report}", flush=True)
        failed |= bool(report.mishaps)
    return int(failed)


if __name__ == "__main__":
    # The sandbox keeps many small objects, and a pause to collect them would count against the bot.
    gc.set_threshold(100_000)
    sys.exit(main())
