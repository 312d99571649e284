"""Is the coach right, fair and cheap, and does it agree with Hint and the lessons?

One seat is judged, among normal players: one that takes every hint, one that plays random cards, and one that bids and
calls as the lessons say. Tables of four and five alternate.
"""

import argparse
import time
from collections import Counter
from random import Random
from statistics import fmean

from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.advice import coach
from napoleon_tg.computer.advice.hint import advise
from napoleon_tg.computer.advice.verdict import Mistake, decisions
from napoleon_tg.computer.search import hard
from napoleon_tg.rules import HAND_SIZES, Phase

from .rounds import Player, among_normal

LARGER = 10 * (coach.SCREENING_DEALS + coach.BATCHES * coach.BATCH_DEALS) // coach.BATCH_DEALS
"""The number of batches in a search with ten times as many deals as the coach uses in all."""


def measure(name: str, player: Player, rounds: int, seed: int) -> tuple[list[Mistake], list[float]]:
    named: list[Mistake] = []
    seconds, faulted = [], 0
    for number in range(rounds):
        round_, seat = among_normal(player, number, seed)
        started = time.process_time()
        found = coach.verdict(decisions(round_, seat))
        seconds.append(time.process_time() - started)
        named += found
        faulted += bool(found)
    phases = dict(Counter(mistake.view.public.phase.value for mistake in named))
    print(f"{name}: a decision is named in {faulted} of {rounds} rounds, {faulted / rounds:.1%}; by phase {phases}")
    return named, seconds


def follow_lessons(rounds: int, seed: int) -> None:
    """The cards are not judged, so no costlier mistake can push a bid or a call out of the verdict."""
    played: Counter[int] = Counter()
    named: Counter[tuple[int, Phase]] = Counter()
    for number in range(rounds):
        round_, seat = among_normal(lambda view, seed: advise(view, effort=0).move, number, seed)
        players = round_.public.players
        played[players] += 1
        found = coach.verdict(each for each in decisions(round_, seat) if each.view.public.magic is None)
        named.update((players, mistake.view.public.phase) for mistake in found)
    for players in sorted(HAND_SIZES.keys() & played.keys()):
        bids, calls = (named[players, phase] / played[players] for phase in (Phase.AUCTION, Phase.CALL))
        print(f"lessons, {played[players]} rounds of {players}: bid or pass named in {bids:.1%}, call in {calls:.1%}")


def confirm(named: list[Mistake], seed: int) -> None:
    chance, confirmed, errors = Random(f"confirm/{seed}"), 0, []
    for mistake in named:
        again = coach.compare(mistake.view, mistake.move, mistake.better, chance, LARGER)
        confirmed += again.gap > max(2 * again.noise, mistake.cost / 2)
        errors.append(abs(again.gap - mistake.cost))
    if named:
        print(f"confirmed: {confirmed} of {len(named)}, {confirmed / len(named):.1%}")
        print(f"a cost is off by {fmean(errors):.2f} points on average, and {max(errors):.2f} at most")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coach", description=__doc__)
    parser.add_argument(
        "--rounds", type=int, default=200, help="of random cards; hints get twice, and lessons 4 times as many"
    )
    parser.add_argument("--seed", type=int, default=2028)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    hard.load()
    print(f"starting and loading the search: {time.process_time():.1f} s of CPU")
    rounds, seed = options.rounds, options.seed
    follow_lessons(4 * rounds, seed)
    by_hint, first = measure("hints", lambda view, seed: advise(view).move, 2 * rounds, seed)
    by_random, second = measure("random", lambda view, seed: choose(view, Level.RANDOM, seed), rounds, seed)
    print(f"CPU for one verdict: {fmean(first + second):.2f} s on average, {max(first + second):.2f} s at most")
    confirm(by_hint + by_random, seed)
    print(f"this run: {time.process_time() / 60:.1f} minutes of CPU")
