"""Are hard computers good company? Every seat is hard, and each round has a fresh deal."""

import argparse
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.bits import LOW, pack
from napoleon_tg.computer.taught import count_hand
from napoleon_tg.rules import HAND_SIZES, Round, outcome, write_round
from napoleon_tg.rules.play import as_dealt

from ..report import Figure, Report, Target, margin
from .rounds import finished_round


def calls_own(round_: Round) -> bool:
    return round_.public.magic in round_.deal.hands[outcome(round_.public).contract.general]


def calls_low(round_: Round) -> bool:
    return bool(round_.public.magic and pack([round_.public.magic]) & LOW)


def is_made(round_: Round) -> bool:
    return outcome(round_.public).made


def has_no_trump(round_: Round) -> bool:
    return round_.public.trump is None


def share(name: str, rounds: Sequence[Round], holds: Callable[[Round], bool], target: Target | None = None) -> Figure:
    found = sum(map(holds, rounds))
    return Figure(f"{name}, {found} of {len(rounds)}", 100 * found / len(rounds) if rounds else None, "%", target)


def beyond_count(name: str, rounds: Sequence[Round]) -> Figure:
    """The tricks that the General's side took, less the lessons' count of the General's hand."""
    errors = []
    for round_ in rounds:
        public, contract = round_.public, outcome(round_.public).contract
        side = {contract.general, contract.general if public.magic_player is None else public.magic_player}
        errors.append(
            sum(map(public.taken, side)) - count_hand(as_dealt(round_).view(contract.general), contract.bid.strain)
        )
    return Figure(name, fmean(errors) if errors else None, margin=margin(errors))


def report(players: int, rounds: Sequence[Round]) -> Report:
    partnered = [round_ for round_ in rounds if not calls_own(round_)]
    figures = [
        share("own card called", rounds, calls_own, ("≤", 10)),
        share("of those, made", [*filter(calls_own, rounds)], is_made, ("≥", 70)),
        share("no trump", rounds, has_no_trump, ("≤", 40)),
        share("all contracts made", rounds, is_made),
        share("low calls of an own card", [*filter(calls_low, rounds)], calls_own, ("≤", 75)),
        Figure("turns in an auction", fmean(len(round_.public.auction) for round_ in rounds), target=("≤", 10)),
        beyond_count("tricks beyond the count, with a trump", [each for each in partnered if not has_no_trump(each)]),
        beyond_count("tricks beyond the count, with no trump", [*filter(has_no_trump, partnered)]),
    ]
    return Report(f"{players} hard computers", figures)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.company", description=__doc__)
    parser.add_argument("--rounds", type=int, default=400, help="for each size of table (default: 400)")
    parser.add_argument("--players", type=int, choices=sorted(HAND_SIZES), help="only this size of table")
    parser.add_argument("--seed", type=int, default=2028)
    parser.add_argument("--show", type=int, default=0, metavar="ROUNDS", help="print the first rounds, to read them")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    for players in [options.players] if options.players else sorted(HAND_SIZES):
        rounds = []
        for number in range(options.rounds):
            chance = Random(f"{options.seed}/{players}/{number}")
            rounds.append(finished_round(players, chance, lambda view, seed: choose(view, Level.HARD, seed)))
            if number < options.show:
                print(write_round(rounds[-1]), flush=True)
        print(report(players, rounds), flush=True)
