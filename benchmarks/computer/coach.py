"""Is the coach right, fair and cheap? Run as `python -m benchmarks.coach`.

Each deal is played twice among normal players, with hard and then with random in one seat, and that seat is judged.
"""

import argparse
import time
from collections import Counter
from random import Random
from statistics import fmean

from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.advice import coach
from napoleon_tg.computer.advice.verdict import Mistake, decisions
from napoleon_tg.computer.search import hard
from napoleon_tg.rules import DECK, Phase, Round, apply, deal

LARGER = 10 * (coach.SCREENING_DEALS + coach.BATCHES * coach.BATCH_DEALS) // coach.BATCH_DEALS
"""The number of batches in a search with ten times as many deals as the coach uses in all."""


def play(level: Level, number: int, seed: int) -> tuple[Round, int]:
    """A finished round, and the seat of that level. Tables of four and five alternate."""
    chance, players = Random(f"{seed}/{number}"), 4 + number % 2
    seat = chance.randrange(players)
    while True:
        round_ = deal(chance.sample(DECK, len(DECK)), players, chance.randrange(players))
        while (turn := round_.public.turn) is not None:
            move = choose(round_.view(turn), level if turn == seat else Level.NORMAL, chance.getrandbits(64))
            after = apply(round_, turn, move)
            assert isinstance(after, Round)
            round_ = after
        if round_.public.phase is Phase.FINISHED:
            return round_, seat


def measure(level: Level, rounds: int, seed: int) -> tuple[list[Mistake], list[float]]:
    named: list[Mistake] = []
    seconds, faulted = [], 0
    for number in range(rounds):
        round_, seat = play(level, number, seed)
        started = time.process_time()
        found = coach.verdict(decisions(round_, seat))
        seconds.append(time.process_time() - started)
        named += found
        faulted += bool(found)
    phases = dict(Counter(mistake.view.public.phase.value for mistake in named))
    print(f"{level}: a decision is named in {faulted} of {rounds} rounds, {faulted / rounds:.1%}; by phase {phases}")
    return named, seconds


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="for each of the two levels")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    hard.load()
    print(f"starting and loading the search: {time.process_time():.1f} s of CPU")
    (by_hard, first), (by_random, second) = (
        measure(level, options.rounds, options.seed) for level in (Level.HARD, Level.RANDOM)
    )
    print(f"CPU for one verdict: {fmean(first + second):.2f} s on average, {max(first + second):.2f} s at most")
    confirm(by_hard + by_random, options.seed)
    print(f"this run: {time.process_time() / 60:.1f} minutes of CPU")
