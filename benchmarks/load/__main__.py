"""Measures the real bot and a real Redis under load, against the sandbox. All scenarios take about 70 minutes.

scenarios:
  busy      50 tables within Telegram's limits
  crowded   100 tables
  group     three tables in one group, through the ends of their rounds
  capacity  the most tables held at prompt p95 <= 2 s, by this bot, the baseline and the --released checkout
  ahead     a round's time and sounds, playing ahead against waiting for each prompt
  watchers  20 people send /stats during a match
  overload  200 tables for 15 minutes: fairness, memory and results
  lifted    no limits and no pauses: what a move costs, here and in the checkout given by --released
  idle      10,000 idle tables against 100, beside 20 that play
  rest      no table in play and 10,000 weekly nights ahead: requests to Redis, and replacing a dead worker
  nights    1,000 nights begin at one hour, beside 20 tables that play
  stranger  one person sends 2,000 commands in 200 groups
  forgetme  /forgetme from someone who has played 300 or 5,000 matches, with Redis 10 ms away
  verdicts  50 tables with a hard computer each, while the coach works without a break, and while it rests
  memory    one group's evening from a cold cache: the peak, and ten minutes later (Linux only)
  backup    what the daily backup of 80,000 keys takes and leaves behind (Linux only)
"""

import argparse
import gc
import json
import os
import platform
import shutil
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import ClientError
from redis import RedisError

from napoleon_tg.errors import Fatal
from napoleon_tg.tasks import run_until_signal

from ..checkout import Checkout
from ..report import Report
from .comparisons import ahead, capacity, lifted
from .idle_bot import rest
from .memory import backup, memory
from .one_person import forgetme, stranger
from .process import Profiler
from .scenarios import Options, busy, crowded, group, idle, nights, overload, verdicts, watchers
from .trial import LATENCY_SECONDS

SCENARIOS: dict[str, Callable[[Options], Awaitable[Report]]] = {
    scenario.__name__: scenario
    for scenario in (
        *(busy, crowded, group, capacity, ahead, watchers, overload, lifted, idle, rest, stranger, forgetme),
        *(nights, verdicts, memory, backup),
    )
}
_OVERRIDES = ("tables", "seconds", "warm_up", "think", "overtime", "seed", "nights")


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0 if every scenario gave valid figures, whether or not it met its targets."""
    parser = _parser()
    args = parser.parse_args(arguments)
    if unknown := [name for name in args.scenarios if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]!r}: choose from {', '.join(SCENARIOS)}")
    if args.profile == "py-spy" and not shutil.which("py-spy"):
        parser.error("py-spy is not on PATH: install it, or use --profile cprofile")
    overrides = {name: value for name in _OVERRIDES if (value := getattr(args, name)) is not None}
    if args.profile:
        overrides["profiler"] = Profiler(args.profile, Path.cwd())
    say = partial(print, file=sys.stderr if args.json else sys.stdout, flush=True)
    progress = partial(print, file=sys.stderr)
    options = Options(overrides, args.baseline_tables, args.tries, args.idle_tables, args.released, progress)
    names, reports = list(dict.fromkeys(args.scenarios or SCENARIOS)), dict[str, Report]()

    async def run_all() -> None:
        for name in names:
            reports[name] = await _run(name, options)
            say(f"\n[{name}] {reports[name]}")

    where, began = machine(), time.monotonic()
    say(f"{where}; {1000 * LATENCY_SECONDS:g} ms of latency a call")
    run_until_signal(run_all())
    met = [figure.met for report in reports.values() for figure in report.figures]
    say(f"\n{met.count(True)} targets met, {met.count(False)} missed, in {time.monotonic() - began:.0f} s")
    if args.json:
        scenarios = {name: report.to_json() for name, report in reports.items()}
        print(json.dumps({"machine": where, "scenarios": scenarios}, indent=2))
    return int(len(reports) < len(names) or any(report.mishaps for report in reports.values()))


async def _run(name: str, options: Options) -> Report:
    """If a bot or a server dies, only its own scenario fails."""
    failures: list[str] = []
    try:
        return await SCENARIOS[name](options)
    except* (Fatal, OSError, ClientError, RedisError) as errors:
        failures = [str(error) or type(error).__name__ for error in errors.exceptions]
    return Report("Failed", [], mishaps=failures)


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text("utf-8").splitlines() if cpuinfo.exists() else []
    model = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), None)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return f"{cores} cores of {model or platform.machine()}, {platform.system()}, Python {platform.python_version()}"


def _between(kind: Callable[[str], Any], lowest: float, highest: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not lowest <= (value := kind(text)) <= highest:
            raise argparse.ArgumentTypeError(f"must be from {lowest:,} to {highest:,}")
        return value

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.load", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add, tables, pause = parser.add_argument, _between(int, 1, 5000), _between(float, 0, 600)
    add("scenarios", nargs="*", metavar="SCENARIO", help="all of them, if none is named")
    add("--json", action="store_true", help="print one JSON object at the end, and the tables to stderr")
    add(
        "--tables", type=tables, metavar="N", help="tables that play; for capacity, the first try; for ahead, the deals"
    )
    add("--seconds", type=_between(float, 0.1, 3600), metavar="S", help="the measured window")
    add("--warm-up", type=pause, metavar="S", help="play before the window")
    add("--overtime", type=pause, metavar="S", help="the most play after it, for its last waits to end")
    add("--think", type=_between(float, 0, 30), metavar="S", help="from a prompt to its move (4, or 0 for lifted)")
    add("--baseline-tables", type=tables, default=26, metavar="N", help="the baseline's first try (%(default)s)")
    add("--tries", type=_between(int, 1, 20), default=7, metavar="N", help="for comparisons (%(default)s)")
    add("--released", type=Checkout.at, metavar="PATH", help="for capacity and lifted: an earlier checkout")
    add("--idle-tables", type=_between(int, 101, 100_000), default=10_000, metavar="N", help="for idle (%(default)s)")
    add("--nights", type=_between(int, 0, 100_000), metavar="N", help="groups with a weekly night")
    add("--seed", type=int, metavar="N", help="for the first deals")
    add("--profile", choices=("cprofile", "py-spy"), help="write a profile of each run of the bot to this folder")
    return parser


if __name__ == "__main__":
    # The sandbox keeps many small objects, and a pause to collect them would count against the bot.
    gc.set_threshold(100_000)
    sys.exit(main())
