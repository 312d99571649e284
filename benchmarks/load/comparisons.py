"""The scenarios that compare bots, or ways to play. Each side has its own store and sandbox."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from ..report import Figure, Report, Target, margin
from .capacity import HELD_SECONDS, Search
from .checkout_trial import Totals, totals_of
from .process import Bot
from .rounds import play_rounds
from .scenarios import BUDGETED, Options, lifted_report, summary
from .scripted.players import NAMES
from .side_by_side import beside, together
from .trial import Outcome, run

TABLES_A_BOT = 10
"""With this few tables, no panel has to wait for the bot's overall budget of calls."""
WAITING, AHEAD = "waiting", "playing ahead"
OURS, RELEASED = "ours", "released"
NO_CHECKOUT = "Give --released to compare with an earlier checkout too."


async def ahead(options: Options) -> Report:
    trial = options.trial(tables=40, warm_up=0, seconds=400)
    sizes = [min(TABLES_A_BOT, trial.tables - first) for first in range(0, trial.tables, TABLES_A_BOT)]
    shards = [replace(trial, tables=size, seed=1000 * trial.seed + index) for index, size in enumerate(sizes)]
    runs = await together(play_rounds(replace(shard, ahead=early)) for early in (False, True) for shard in shards)
    kinds = {WAITING: runs[: len(shards)], AHEAD: runs[len(shards) :]}
    logs = {kind: [log for rounds in some for log in rounds.logs] for kind, some in kinds.items()}
    minutes = {kind: [log.seconds / 60 for log in some] for kind, some in logs.items()}
    sounds = {kind: [log.sounds / len(NAMES) for log in some] for kind, some in logs.items()}
    figures = [*_paired("a round", minutes, "min", 0.8), *_paired("sounds a person a round", sounds, "", 2 / 3)]
    if whole := [index for index, log in enumerate(logs[AHEAD]) if not log.players.early["Finish"]]:
        played_out = {kind: [some[index] for index in whole] for kind, some in minutes.items()}
        figures.append(_paired(f"the {len(whole)} rounds not cut short", played_out, "min")[-1])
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
    """All sides make each try at the same time. At 30 calls a second they mostly wait, so they share the CPU well."""
    trial = options.trial(tables=130, warm_up=20, seconds=60)
    sides = {
        OURS: trial,
        AHEAD: replace(trial, ahead=True),
        "baseline": replace(trial, bot=Bot.BASELINE, tables=options.baseline_tables),
    }
    if options.released:
        sides[RELEASED] = trial
    searches = {name: Search(side.tables, side.think) for name, side in sides.items()}
    notes: dict[str, list[str]] = {name: [] for name in sides}
    mishaps: list[str] = []
    for number in range(options.tries):
        tries = [replace(sides[name], tables=searches[name].next(), seed=trial.seed + number) for name in sides]
        if options.released:
            outcomes, theirs = await beside(options.released, tries[-1], tries[:-1])
            results = [*map(_totals, outcomes), theirs]
        else:
            results = [*map(_totals, await together(map(run, tries)))]
        for name, tried, totals in zip(sides, tries, results, strict=True):
            if totals.prompt_p95 is not None:
                searches[name].tries.append((tried.tables, totals.prompt_p95))
            notes[name].append(f"{name}, {tried.tables} tables: {totals.summary}")
            mishaps += totals.mishaps
            options.progress(notes[name][-1])
    figures = [Figure(f"{name}: tables held", search.held, margin=search.margin) for name, search in searches.items()]
    targets: list[tuple[str, str, Target]] = [
        (OURS, RELEASED, ("≥", 0.9)),
        (OURS, "baseline", ("≥", 4)),
        (AHEAD, OURS, ("≥", 0.9)),
    ]
    figures += [_ratio(f"{a} to {b}", searches[a], searches[b], target) for a, b, target in targets if b in sides]
    title = f"Tables held at prompt p95 ≤ {HELD_SECONDS} s, from {options.tries} tries of {trial.seconds:g} s"
    unmatched = [] if options.released else [NO_CHECKOUT]
    return Report(title, figures, [*(note for some in notes.values() for note in some), *unmatched], mishaps)


async def lifted(options: Options) -> Report:
    """What a move costs when only the CPU limits the bot. Beside a checkout, each try runs both bots at once."""
    trial = options.trial(tables=100, warm_up=5, seconds=20, overtime=5, awaits_boards=True, think=0, round_pause=0)
    trial = replace(trial, limits=False)
    if options.released is None:
        report = lifted_report(await run(trial))
        return replace(report, notes=[*report.notes, NO_CHECKOUT])
    sides: dict[str, list[Totals]] = {RELEASED: [], OURS: []}
    notes = []
    for number in range(options.tries):
        tried = replace(trial, seed=trial.seed + number)
        [outcome], theirs = await beside(options.released, tried, [tried])
        for name, totals in (RELEASED, theirs), (OURS, _totals(outcome)):
            sides[name].append(totals)
            notes.append(f"{name}, try {number + 1}: {totals.summary}")
            options.progress(notes[-1])
    figures = [
        *_compared("CPU per move", sides, lambda run: _per_move(run.cpu_seconds, run, 1000), "ms", most=1),
        *_compared("Redis round trips per move", sides, lambda run: _per_move(run.round_trips, run)),
        *_compared("moves a second", sides, lambda run: run.moves / run.seconds),
    ]
    title = f"Limits lifted, beside {options.released.root}: {trial.tables} tables, {options.tries} tries"
    mishaps = [mishap for runs in sides.values() for totals in runs for mishap in totals.mishaps]
    return Report(f"{title} of {trial.seconds:g} s", figures, notes, mishaps)


def _totals(outcome: Outcome) -> Totals:
    return totals_of(outcome, summary(outcome))


def _per_move(amount: float | None, totals: Totals, scale: float = 1) -> float | None:
    return scale * amount / totals.moves if amount is not None and totals.moves else None


def _compared(
    name: str,
    sides: dict[str, list[Totals]],
    measure: Callable[[Totals], float | None],
    unit: str = "",
    most: float | None = None,
) -> Sequence[Figure]:
    values = {side: [value for value in map(measure, runs) if value is not None] for side, runs in sides.items()}
    if any(len(values[side]) < len(runs) for side, runs in sides.items()):
        return [Figure(f"{name}: ratio", None, target=None if most is None else ("≤", most))]
    return _paired(name, values, unit, most)


def _paired(name: str, values: dict[str, list[float]], unit: str, most: float | None = None) -> Sequence[Figure]:
    """Each side's mean, and the ratio of the second to the first. Its interval takes each pair as one observation."""
    figures = [Figure(f"{name}: {kind}", fmean(some), unit, margin=margin(some)) for kind, some in values.items()]
    first, second = values.values()
    ratio = spread = None
    if whole := fmean(first):
        ratio = fmean(second) / whole
        spread = margin([(b - ratio * a) / whole for a, b in zip(first, second, strict=True)])
    return [*figures, Figure(f"{name}: ratio", ratio, target=None if most is None else ("≤", most), margin=spread)]


def _ratio(name: str, one: Search, other: Search, target: Target) -> Figure:
    if not (one.held and other.held):
        return Figure(name, None, target=target)
    ratio, spread = one.held / other.held, None
    if one.margin is not None and other.margin is not None:
        spread = ratio * math.hypot(one.margin / one.held, other.margin / other.held)
    return Figure(name, ratio, target=target, margin=spread)
