"""What a long ledger costs: a group with 100,000 rounds against one with 1,000. It takes under five minutes.

python -m benchmarks.ledger
"""

import argparse
import asyncio
import gc
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from random import Random

from napoleon_tg import sandbox
from napoleon_tg.errors import Fatal
from napoleon_tg.sandbox import Sandbox
from napoleon_tg.service import Work
from napoleon_tg.service.scores import scorekeeping
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import BOOK, LEDGER, MATCHES, RECOUNT, ROSTER
from napoleon_tg.store.store import Store
from napoleon_tg.table import Person
from napoleon_tg.tasks import run_to_the_end

from ..direct_service import DirectService
from ..load.scripted.players import Players
from ..load.scripted.timeline import Waits, Window
from ..load.seeding import seed_playing
from ..load.trial import Trial, open_stage, start_bot
from ..report import Figure, Report
from .long_ledger import fill_ledger
from .requests import Requests, median_costs

NAMES = ("Ada", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Ivo", "Lia", "Marco", "Nina", "Oreste")
SLACK = 1.2
LONGEST_SECONDS = 180


@dataclass(frozen=True)
class Club:
    group: sandbox.Group
    people: list[sandbox.Person]
    rounds: int

    @property
    def players(self) -> list[Person]:
        return [Person(person.id, person.first_name) for person in self.people]


async def run(options: argparse.Namespace) -> list[Report]:
    async with AsyncExitStack() as stack:
        trial = Trial(options.tables, options.seconds, warm_up=options.seconds / 3)
        stage = await open_stage(stack, trial)
        telegram, tables, service = stage.telegram, stage.tables, DirectService(stage.store, trial.pace, Random(1))
        sizes = (options.rounds // 100, options.rounds // 20, options.rounds)
        short, middling, long = [await _club(telegram, service, rounds) for rounds in sizes]
        reports = [await _memory(service.store, long), await _requests(service.store, short, long, options.repeats)]

        await seed_playing(service, telegram, tables, Random(2))
        telegram.updates.pending.clear()
        bot = await start_bot(stack, trial, stage)
        for index, players in enumerate(tables):
            players.start(index / len(tables) * trial.think)
        await asyncio.sleep(trial.warm_up)
        reports.append(await _beside_play(telegram, service, tables, middling, long, options.seconds))
        bot.check()
        if " ERROR " in bot.log or any(players.refused for players in tables):
            reports.append(Report("The run", [], mishaps=[f"a tap was refused, or the bot logged:\n{bot.log[-2000:]}"]))
        return reports


async def _club(telegram: Sandbox, service: DirectService, rounds: int) -> Club:
    people = [telegram.person(name) for name in NAMES]
    club = Club(telegram.group("The club", people), people, rounds)
    await fill_ledger(service, club.group.id, club.group.title, club.players, rounds)
    return club


async def _memory(store: Store, club: Club) -> Report:
    group = club.group.id
    keys = [store.prefix + kind.name(group) for kind in (BOOK, ROSTER)]
    for kind in (LEDGER, MATCHES):
        keys += [key async for key in store.redis.scan_iter(f"{store.prefix}{kind.name(group)}:*", count=1000)]
    used = sum([await store.redis.memory_usage(key) or 0 for key in keys])
    figure = Figure("the ledger's memory in Redis, a round", used / club.rounds, "bytes", ("≤", 200))
    return Report(f"{club.rounds:,} rounds, in matches of four", [figure])


async def _requests(store: Store, short: Club, long: Club, repeats: int) -> Report:
    clubs = [Requests(store, club.group.id, club.group.title, club.players) for club in (short, long)]
    figures, notes = [], []
    for name, (few, many) in (await median_costs(clubs, repeats)).items():
        figures.append(Figure(f"{name}: round trips", many.round_trips, "", ("≤", few.round_trips)))
        figures.append(Figure(f"{name}: time", many.seconds / few.seconds, "times", ("≤", SLACK)))
        notes.append(f"{name}: {1000 * many.seconds:.2f} ms against {1000 * few.seconds:.2f} ms")
    notes.append(f"Medians of {repeats}, served in this process with nothing cached.")
    return Report(f"{long.rounds:,} rounds against {short.rounds:,}", figures, notes)


async def _beside_play(
    telegram: Sandbox, service: DirectService, tables: Sequence[Players], middling: Club, long: Club, seconds: float
) -> Report:
    async def timed(work: Awaitable[None]) -> Window:
        opens = telegram.clock.now()
        await work
        return Window(opens, telegram.clock.now())

    def p95(window: Window) -> float | None:
        waits = (wait for players in tables for wait in players.timeline.prompts(window))
        return Waits.of(waits, telegram.clock.now()).percentile(95)

    quiet = await timed(asyncio.sleep(seconds))
    jobs: dict[str, Callable[[Club], Awaitable[None]]] = {"rebuild": partial(_rebuild, service), "export": _export}
    windows = {name: [await timed(job(club)) for club in (middling, long)] for name, job in jobs.items()}
    await asyncio.sleep(1)
    usual = p95(quiet) or 0
    figures = [Figure("prompt p95, with neither", 1000 * usual, "ms")]
    for name, (first, second) in windows.items():
        took, meanwhile = [window.closes - window.opens for window in (first, second)], p95(second)
        growth = (took[1] / long.rounds) / (took[0] / middling.rounds)
        figures += [
            Figure(f"{name} of {middling.rounds:,} rounds", took[0], "s"),
            Figure(f"{name} of {long.rounds:,} rounds", took[1], "s"),
            Figure(f"{name}: time a round, the longer against the shorter", growth, "times", ("≤", SLACK)),
            Figure(f"{name}: prompt p95 meanwhile", meanwhile and 1000 * meanwhile, "ms", ("≤", 1000 * SLACK * usual)),
        ]
    return Report(f"The real bot, while {len(tables)} other tables play within Telegram's limits", figures)


async def _rebuild(service: DirectService, club: Club) -> None:
    group = str(club.group.id)

    async def void(work: Work) -> None:
        (first,) = await (await open_ledger(work, group)).matches([1])
        await scorekeeping.set_void(work, group, first.table, True)

    async def done() -> bool:
        return not any(await service.store.read([RECOUNT.name(group)]))

    await service.run(void)
    await _until(done, "the rebuild")


async def _export(club: Club) -> None:
    async def done() -> bool:
        return any(message.document for message in club.group.bot_messages)

    club.people[-1].send("/export", club.group)
    await _until(done, "the export")


async def _until(done: Callable[[], Awaitable[bool]], what: str) -> None:
    deadline = time.monotonic() + LONGEST_SECONDS
    while not await done():
        if time.monotonic() > deadline:
            raise Fatal(f"{what} took more than {LONGEST_SECONDS} s")
        await asyncio.sleep(0.05)


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0 if the figures are valid, whether or not it met its targets."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ledger", description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=100_000, help="in the long ledger, 2,000 or more (%(default)s)")
    parser.add_argument("--tables", type=int, default=20, help="that play beside it (%(default)s)")
    parser.add_argument("--seconds", type=float, default=21, help="of play with nothing else to do (%(default)s)")
    parser.add_argument("--repeats", type=int, default=100, help="of each request (%(default)s)")
    options = parser.parse_args(arguments)
    if options.rounds < 2000 or min(options.tables, options.seconds, options.repeats) <= 0:
        parser.error("give 2,000 rounds or more, and more than 0 of everything else")
    began = time.monotonic()
    try:
        reports = run_to_the_end(run(options))
    except Fatal as error:
        reports = [Report("Failed", [], mishaps=[str(error)])]
    met = [figure.met for report in reports for figure in report.figures]
    print(*reports, sep="\n\n")
    print(f"\n{met.count(True)} targets met, {met.count(False)} missed, in {time.monotonic() - began:.0f} s")
    return int(any(report.mishaps for report in reports))


if __name__ == "__main__":
    gc.set_threshold(100_000)
    sys.exit(main())
