"""The scenarios of one bot: what each one runs, and the figures and targets that it reports."""

import asyncio
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ..checkout import Checkout
from ..report import Figure, Report, Target
from .capacity import HELD_SECONDS
from .process import ROOT
from .scripted.timeline import Waits
from .trial import Outcome, Trial, run

FEW_IDLE = 100
WATCHERS = 20
NIGHTS_AT_ONE_HOUR = 1000
ENDINGS = {"together": (10, 10, 10), "in a row": (10, 11, 12), "apart": (8, 12, 16)}
"""How the rounds of one group's tables end: the moves that each has left."""
BUDGETED = ("sendMessage", "sendPhoto", "editMessageText", "editMessageReplyMarkup", "deleteMessage", "deleteMessages")
SCANS = {"keys", "scan", "hscan", "sscan", "zscan", "hgetall", "hkeys", "hvals", "smembers", "sort"}
CPU, MEMORY = "process_cpu_seconds_total", "process_resident_memory_bytes"
_FILL_CACHE = "from napoleon_tg.computer.search import hard; hard.load()"


@dataclass(frozen=True)
class Options:
    overrides: dict[str, Any]
    """Fields of `Trial` that the command line has set."""
    baseline_tables: int
    tries: int
    idle_tables: int
    released: Checkout | None
    progress: Callable[[str], None]

    def trial(self, **defaults: Any) -> Trial:
        return Trial(**defaults | self.overrides)


async def busy(options: Options) -> Report:
    outcome = await run(options.trial(tables=50, warm_up=20, seconds=60, overtime=25, awaits_boards=True))
    return _steady(outcome, prompt=("≤", 500), answer=("≤", 200), board=("≤", 20))


async def crowded(options: Options) -> Report:
    outcome = await run(options.trial(tables=100, warm_up=20, seconds=60, overtime=45, awaits_boards=True))
    return _steady(outcome, prompt=("≤", 1000 * HELD_SECONDS))


async def group(options: Options) -> Report:
    """Each way to end has its own bot and sandbox. They run at once, since they mostly wait."""
    trial = options.trial(tables=3, warm_up=20, seconds=90, overtime=30, awaits_boards=True)
    async with asyncio.TaskGroup() as trials:
        runs = {
            name: trials.create_task(run(replace(trial, tables=len(left), endings=left)))
            for name, left in ENDINGS.items()
        }
    figures, notes, mishaps = list[Figure](), list[str](), list[str]()
    for name, task in runs.items():
        outcome = task.result()
        figures += [
            percentile(f"{name}: prompt", outcome.prompts, 95, ("≤", 500)),
            percentile(f"{name}: board", outcome.boards, 50),
            _worst(f"{name}: stalest board", outcome.boards, ("≤", 20)),
            _worst(f"{name}: slowest result", outcome.results, ("≤", 15)),
            Figure(f"{name}: 429s, warm-up included", outcome.floods, target=("≤", 0)),
            percentile(f"{name}: the harness's own lag", outcome.lateness, 95),
        ]
        ended = len(outcome.results.ranked)
        notes.append(f"{name}: {sum(outcome.moves)} moves and {ended} ends of a round in the window.")
        mishaps += outcome.mishaps
        if ended < outcome.trial.tables:
            mishaps.append(f"{name}: the window missed the end of a round")
    return Report(f"Three tables in one group, by how their rounds end: {trial.seconds:g} s", figures, notes, mishaps)


async def watchers(options: Options) -> Report:
    trial = options.trial(tables=1, warm_up=5, seconds=120, overtime=90, awaits_boards=True)
    outcome = await run(replace(trial, tables=1, endings=(12,), watchers=WATCHERS, readings=4))
    figures = [
        percentile("prompt", outcome.prompts, 95, ("≤", 500)),
        percentile("board", outcome.boards, 50),
        _worst("stalest board", outcome.boards, ("≤", 20)),
        _worst("slowest result", outcome.results, ("≤", 15)),
        Figure("replies to /stats", outcome.stats),
        Figure("429s, warm-up included", outcome.floods, target=("≤", 0)),
    ]
    return _report(f"{WATCHERS} watchers send /stats four times each", outcome, figures)


async def overload(options: Options) -> Report:
    outcome = await run(
        options.trial(tables=200, warm_up=20, seconds=900, overtime=120, awaits_results=True, readings=15)
    )
    slowest, median = min(outcome.moves), statistics.median(outcome.moves)
    memory = [reading.metrics[MEMORY] / 1e6 for reading in outcome.readings if MEMORY in reading.metrics]
    growth = 100 * (memory[-1] / memory[len(memory) * 2 // 3] - 1) if memory else None
    figures = [
        percentile("prompt", outcome.prompts, 95),
        _worst("longest wait for a prompt", outcome.prompts),
        _worst("stalest board", outcome.boards),
        Figure("moves of the median table", median),
        Figure("moves of the slowest table", slowest, target=("≥", max(1, median / 2))),
        Figure("growth of the bot's memory in the last third", growth, "%", ("≤", 1)),
    ]
    for where, results in ("groups", outcome.results), ("private", outcome.own_results):
        owed = len(results.ranked)
        figures += [
            Figure(f"results in {where}: owed", owed),
            Figure(f"results in {where}: delivered", owed - results.open, target=("≥", owed)),
            _worst(f"results in {where}: slowest", results),
        ]
    series = {
        "The bot's memory, in MB": memory,
        "Redis's memory, in MB": [reading.redis["used_memory"] / 1e6 for reading in outcome.readings],
        "The painter's backlog": [reading.metrics["napoleon_paint_backlog"] for reading in outcome.readings],
    }
    every = outcome.trial.seconds / outcome.trial.readings
    notes = [f"{name}, every {every:g} s: {', '.join(f'{n:.4g}' for n in values)}" for name, values in series.items()]
    return _report("Overload", outcome, [*figures, _moves(outcome), _floods(outcome)], notes)


def lifted_report(outcome: Outcome) -> Report:
    moves, first, last = sum(outcome.moves), outcome.readings[0], outcome.readings[-1]
    bot_cpu = _metric(outcome, CPU)
    redis_cpu = _redis(outcome, "used_cpu_sys") + _redis(outcome, "used_cpu_user")
    figures = [
        _moves(outcome),
        Figure("the bot's CPU per move", _share(bot_cpu, moves, 1000), "ms"),
        Figure("Redis round trips per move", _share(_metric(outcome, "napoleon_store_round_trips_total"), moves)),
        _calls(outcome),
        Figure("calls of all kinds per move", _share(outcome.calls.total(), moves)),
        percentile("prompt", outcome.prompts, 95),
        _worst("stalest board", outcome.boards),
        Figure("share of a core: the bot", _share(bot_cpu, outcome.seconds, 100), "%"),
        Figure(
            "share of a core: sandbox and players", 100 * (last.harness_cpu - first.harness_cpu) / outcome.seconds, "%"
        ),
        Figure("share of a core: Redis", 100 * redis_cpu / outcome.seconds, "%"),
    ]
    return _report("Limits lifted", outcome, figures)


async def idle(options: Options) -> Report:
    trial = options.trial(tables=20, warm_up=5, seconds=35)
    few, many = [await run(replace(trial, idle=count)) for count in (FEW_IDLE, options.idle_tables)]
    figures = []
    for percent in (50, 95):
        before, after = (
            percentile(f"{outcome.trial.idle:,} idle: prompt", outcome.prompts, percent) for outcome in (few, many)
        )
        rise = 100 * (after.value / before.value - 1) if after.value and before.value else None
        figures += [before, after, Figure(f"rise of prompt p{percent}", rise, "%", ("≤", 20))]
    figures.append(
        Figure("Redis memory per idle table", _share(many.idle_bytes, many.trial.idle, 1e-3), "KB", ("≤", 20))
    )
    # Reading all the timers would cost as much as a scan, and would show in these figures.
    for name, total in (("commands", "total_commands_processed"), ("bytes read", "total_net_output_bytes")):
        for outcome in (few, many):
            per_move = _share(_redis(outcome, total), sum(outcome.moves))
            figures.append(Figure(f"{outcome.trial.idle:,} idle: Redis {name} per move", per_move))
    stats = many.readings[-1].redis
    commands = {name[8:]: stats[name]["calls"] for name in sorted(stats) if name.startswith("cmdstat_")}
    figures.append(Figure("scans since the bot's start", sum(commands.get(name, 0) for name in SCANS), target=("≤", 0)))
    note = "Every command since then, with those in scripts: " + ", ".join(f"{k} {n:,}" for k, n in commands.items())
    report = _report(
        f"{many.trial.idle:,} idle tables against {FEW_IDLE}, beside those that play", many, figures, [note]
    )
    return replace(report, mishaps=few.mishaps + many.mishaps)


async def verdicts(options: Options) -> Report:
    trial = options.trial(tables=50, warm_up=20, seconds=90, computer=True)
    await asyncio.to_thread(subprocess.run, [sys.executable, "-c", _FILL_CACHE], cwd=ROOT, check=True)
    without, with_ = await run(trial), await run(replace(trial, verdicts=True))
    figures = []
    for percent in (50, 95):
        before = percentile("without verdicts: prompt", without.prompts, percent)
        after = percentile("with verdicts: prompt", with_.prompts, percent)
        rise = 100 * (after.value / before.value - 1) if after.value and before.value else None
        figures += [before, after, Figure(f"rise of prompt p{percent}", rise, "%", ("≤", 20))]
    figures.append(Figure("verdicts in the window", with_.verdicts, target=("≥", 1)))
    report = _report("A hard computer at each table, with verdicts and without", with_, figures)
    return replace(report, mishaps=without.mishaps + with_.mishaps)


async def nights(options: Options) -> Report:
    outcome = await run(options.trial(tables=20, warm_up=15, seconds=420, nights=NIGHTS_AT_ONE_HOUR))
    count, planned = outcome.trial.nights, outcome.nights
    figures = [
        percentile("prompt", outcome.prompts, 95, ("≤", 1000 * HELD_SECONDS)),
        _worst("longest wait for a prompt", outcome.prompts),
        Figure("lobbies posted", len(planned.lobbies), target=("≥", count)),
        Figure("the last of them, after the hour", max(planned.lobbies, default=None), "s"),
        Figure("private messages with Join", len(planned.invitations), target=("≥", 4 * count)),
        Figure("the last of those, after the hour", max(planned.invitations, default=None), "s"),
        _floods(outcome),
    ]
    return _report(f"{count:,} nights begin at one hour", outcome, figures)


def summary(outcome: Outcome) -> str:
    figures = [percentile("prompt", outcome.prompts, 95), _moves(outcome), _floods(outcome), _lateness(outcome)]
    for kind in ("send", "edit", "delete"):
        calls = sum(count for (method, status), count in outcome.calls.items() if kind in method and status != 429)
        figures.append(Figure(f"{kind}s per move", _share(calls, sum(outcome.moves))))
    return ", ".join(" ".join(figure.cells()[:2]) for figure in figures)


def _steady(outcome: Outcome, prompt: Target, answer: Target | None = None, board: Target | None = None) -> Report:
    figures = [
        percentile("prompt", outcome.prompts, 50),
        percentile("prompt", outcome.prompts, 95, prompt),
        _worst("longest wait for a prompt", outcome.prompts),
        percentile("tap answered", outcome.answers, 95, answer),
        percentile("next step of a bid or call", outcome.steps, 95),
        percentile("board", outcome.boards, 50),
        _worst("stalest board", outcome.boards, board),
        Figure("429s, warm-up included", outcome.floods, target=("≤", 0)),
        _moves(outcome),
        _calls(outcome),
    ]
    return _report("Within Telegram's limits", outcome, figures)


def _report(name: str, outcome: Outcome, figures: list[Figure], notes: list[str] | None = None) -> Report:
    info = outcome.readings[0].redis
    server = f"Valkey {info['valkey_version']}" if "valkey_version" in info else f"Redis {info['redis_version']}"
    notes = [*(notes or ()), f"{sum(outcome.moves):,} moves and {outcome.deals:,} deals in the window, on {server}."]
    unended = {"prompts": outcome.prompts, "answers": outcome.answers, "changes to a board": outcome.boards}
    if counts := [f"{waits.open} {what}" for what, waits in unended.items() if waits.open]:
        notes.append(f"Still awaited at the end, and counted with their age: {', '.join(counts)}.")
    if outcome.lapses:
        notes.append(f"The bot's lease lapsed {outcome.lapses} times.")
    title = f"{name}: {outcome.trial.tables} tables, {outcome.trial.seconds:g} s"
    return Report(title, [*figures, _lateness(outcome)], notes, outcome.mishaps)


def _lateness(outcome: Outcome) -> Figure:
    return percentile("the harness's own lag", outcome.lateness, 95)


def percentile(name: str, waits: Waits, percent: int, target: Target | None = None) -> Figure:
    seconds = waits.percentile(percent)
    value = None if seconds is None else 1000 * seconds
    return Figure(f"{name} p{percent}", value, "ms", target, at_least=waits.is_lower_bound(percent))


def _worst(name: str, waits: Waits, target: Target | None = None) -> Figure:
    return Figure(name, waits.percentile(100), "s", target, at_least=waits.is_lower_bound(100))


def _moves(outcome: Outcome) -> Figure:
    return Figure("moves a second", sum(outcome.moves) / outcome.seconds)


def _calls(outcome: Outcome) -> Figure:
    calls = sum(count for (method, status), count in outcome.calls.items() if method in BUDGETED and status != 429)
    return Figure("sends, edits and deletes per move", _share(calls, sum(outcome.moves)))


def _floods(outcome: Outcome) -> Figure:
    return Figure("429s in the window", sum(count for (_, status), count in outcome.calls.items() if status == 429))


def _metric(outcome: Outcome, name: str) -> float | None:
    """How much a metric rose over the window. The bot reports its CPU and memory only on Linux."""
    first, last = outcome.readings[0].metrics, outcome.readings[-1].metrics
    return last[name] - first[name] if name in last else None


def _redis(outcome: Outcome, name: str) -> float:
    return float(outcome.readings[-1].redis[name] - outcome.readings[0].redis[name])


def _share(amount: float | None, whole: float, scale: float = 1) -> float | None:
    return scale * amount / whole if amount is not None and whole else None
