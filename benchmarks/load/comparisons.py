"""The scenarios that set bots, or ways to play, side by side. Each side has its own store and sandbox."""

import asyncio
import math
from collections import Counter
from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, TypeVar

from ..report import Figure, Report, Target, margin
from .capacity import HELD_SECONDS, Search
from .players import NAMES
from .process import Bot
from .rounds import play_rounds
from .scenarios import BUDGETED, Options, summary
from .trial import run

T = TypeVar("T")

TABLES_A_BOT = 10
"""So few that no panel waits for the overall budget."""
WAITING, AHEAD = "waiting", "playing ahead"


async def ahead(options: Options) -> Report:
    trial = options.trial(tables=40, warm_up=0, seconds=400)
    sizes = [min(TABLES_A_BOT, trial.tables - first) for first in range(0, trial.tables, TABLES_A_BOT)]
    shards = [replace(trial, tables=size, seed=1000 * trial.seed + index) for index, size in enumerate(sizes)]
    runs = await _together(play_rounds(replace(shard, ahead=early)) for early in (False, True) for shard in shards)
    kinds = {WAITING: runs[: len(shards)], AHEAD: runs[len(shards) :]}
    logs = {kind: [log for rounds in some for log in rounds.logs] for kind, some in kinds.items()}
    minutes = {kind: [log.seconds / 60 for log in some] for kind, some in logs.items()}
    sounds = {kind: [log.sounds / len(NAMES) for log in some] for kind, some in logs.items()}
    figures = [*_paired("a round", minutes, "min", 0.8), *_paired("sounds a person a round", sounds, "", 2 / 3)]
    if whole := [index for index, log in enumerate(logs[AHEAD]) if not log.players.early["Finish"]]:
        played_out = {kind: [some[index] for index in whole] for kind, some in minutes.items()}
        ratio = _paired(f"the {len(whole)} rounds not cut short", played_out, "min", 0.8)[-1]
        figures.append(replace(ratio, target=None))
    notes = []
    for kind, some in logs.items():
        calls = sum((rounds.calls for rounds in kinds[kind]), Counter[tuple[str, int]]())
        spent = sum(count for (method, _), count in calls.items() if method in BUDGETED)
        rate = spent / len(shards) / max(1, 60 * fmean(minutes[kind]))
        floods = sum(count for (_, status), count in calls.items() if status == 429)
        early = sum((log.players.early for log in some), Counter[str]())
        notes.append(
            f"{kind}: {fmean(len(log.players.timeline.moves) for log in some):.1f} moves a round, "
            f"{fmean(log.made for log in some):.0%} of bids made, "
            f"{fmean(log.settled_with >= 2 for log in some):.0%} settled with two or more tricks left; "
            f"{rate:.0f} calls a second for each bot, {floods} 429s"
            + "".join(f"; {count / len(some):.1f} early {name} taps a round" for name, count in sorted(early.items()))
        )
    title = f"Playing ahead against waiting for each prompt: the same {trial.tables} deals, {trial.think:g} s to think"
    return Report(title, figures, notes, [mishap for rounds in runs for mishap in rounds.mishaps])


async def capacity(options: Options) -> Report:
    """All sides make each try at once, from the same positions. At 30 calls a second they mostly wait."""
    trial = options.trial(tables=130, warm_up=20, seconds=60)
    sides = {
        "ours": trial,
        AHEAD: replace(trial, ahead=True),
        "baseline": replace(trial, bot=Bot.BASELINE, tables=options.baseline_tables),
    }
    if options.released:
        sides["released"] = replace(trial, bot=Bot.RELEASED, checkout=options.released)
    searches = {name: Search(side.tables, side.think) for name, side in sides.items()}
    notes: dict[str, list[str]] = {name: [] for name in sides}
    mishaps: list[str] = []
    for number in range(options.tries):
        tries = [replace(sides[name], tables=searches[name].next(), seed=trial.seed + number) for name in sides]
        for name, outcome in zip(sides, await _together(map(run, tries)), strict=True):
            if (p95 := outcome.prompts.percentile(95)) is not None:
                searches[name].tries.append((outcome.trial.tables, p95))
            notes[name].append(f"{name}, {outcome.trial.tables} tables: {summary(outcome)}")
            mishaps += outcome.mishaps
            options.progress(notes[name][-1])
    figures = [Figure(f"{name}: tables held", search.held, margin=search.margin) for name, search in searches.items()]
    targets: list[tuple[str, str, Target]] = [
        ("ours", "released", ("≥", 0.9)),
        ("ours", "baseline", ("≥", 4)),
        (AHEAD, "ours", ("≥", 0.9)),
    ]
    figures += [_ratio(f"{a} to {b}", searches[a], searches[b], target) for a, b, target in targets if b in sides]
    title = f"Tables held at prompt p95 ≤ {HELD_SECONDS} s, from {options.tries} tries of {trial.seconds:g} s"
    unmatched = [] if options.released else ["Give --released to compare with the first release too."]
    return Report(title, figures, [*(note for some in notes.values() for note in some), *unmatched], mishaps)


async def _together(jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
    return [task.result() for task in tasks]


def _paired(name: str, values: dict[str, list[float]], unit: str, most: float) -> Sequence[Figure]:
    """The ratio's interval takes a deal, played both ways, as one observation."""
    figures = [Figure(f"{name}: {kind}", fmean(some), unit, margin=margin(some)) for kind, some in values.items()]
    ratio = spread = None
    if whole := fmean(values[WAITING]):
        ratio = fmean(values[AHEAD]) / whole
        spread = margin([(a - ratio * w) / whole for a, w in zip(values[AHEAD], values[WAITING], strict=True)])
    return [*figures, Figure(f"{name}: ratio", ratio, target=("≤", most), margin=spread)]


def _ratio(name: str, one: Search, other: Search, target: Target) -> Figure:
    if not (one.held and other.held):
        return Figure(name, None, target=target)
    ratio, spread = one.held / other.held, None
    if one.margin is not None and other.margin is not None:
        spread = ratio * math.hypot(one.margin / one.held, other.margin / other.held)
    return Figure(name, ratio, target=target, margin=spread)
