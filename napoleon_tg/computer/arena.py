"""Measures strength: one challenger plays the same deal from every seat, against computers of another level."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from msgspec import Struct
from msgspec.structs import astuple

from ..rules import DECK, Action, HouseRules, Phase, Round, SeatView, apply, deal, outcome
from .levels import Level
from .player import choose

Chooser = Callable[[SeatView, Level, int], Action]


class Pairing(Struct, frozen=True):
    challenger: Level
    field: Level
    players: int
    seed: int
    house: HouseRules = HouseRules()


class DealResult(Struct):
    """The challenger's results on one deal."""

    points: int = 0
    contracts: int = 0
    made: int = 0
    field_contracts: int = 0
    field_made: int = 0
    auction_turns: int = 0
    moves: int = 0
    cpu_seconds: float = 0.0


class Figures(Struct, frozen=True):
    deals: int
    rounds: int
    points_per_round: float
    ci95: float
    """Half the width of the 95% confidence interval of `points_per_round`."""
    contracts_made: float | None
    """The share of its contracts that the challenger made, or None if it was never General."""
    field_contracts_made: float | None
    auction_turns: float
    cpu_ms_per_move: float


def play_deal(pairing: Pairing, cpu_clock: Callable[[], float], number: int, field: Chooser = choose) -> DealResult:
    """Plays one deal once with the challenger in each seat. A round in which everyone passes scores 0."""
    chance = Random(f"{pairing.seed}/{number}")
    dealt = deal(chance.sample(DECK, len(DECK)), pairing.players, number % pairing.players, pairing.house)
    moves_seed = chance.getrandbits(64)
    figures = DealResult()
    for seat in range(pairing.players):
        round_, seeds = dealt, Random(moves_seed)
        while (turn := round_.public.turn) is not None:
            view, level = round_.view(turn), pairing.challenger if turn == seat else pairing.field
            started = cpu_clock()
            action = (choose if turn == seat else field)(view, level, seeds.getrandbits(64))
            if turn == seat:
                figures.cpu_seconds += cpu_clock() - started
                figures.moves += 1
            after = apply(round_, turn, action)
            assert isinstance(after, Round), f"{level} chose {action!r}, which is refused: {after!r}"
            round_ = after
        _count(figures, round_, seat)
    return figures


def _count(figures: DealResult, round_: Round, seat: int) -> None:
    figures.auction_turns += len(round_.public.auction)
    if round_.public.phase is Phase.FINISHED:
        result = outcome(round_.public)
        figures.points += result.points[seat]
        if result.contract.general == seat:
            figures.contracts += 1
            figures.made += result.made
        else:
            figures.field_contracts += 1
            figures.field_made += result.made


def summarise(results: Sequence[DealResult], players: int) -> Figures:
    """Sums up two or more deals. The rounds of a deal share their cards, so each deal is one sample."""
    deals = len(results)
    means = [figures.points / players for figures in results]
    total = DealResult(*map(sum, zip(*map(astuple, results), strict=True)))
    return Figures(
        deals=deals,
        rounds=deals * players,
        points_per_round=fmean(means),
        ci95=_student_95(deals - 1) * stdev(means) / sqrt(deals),
        contracts_made=total.made / total.contracts if total.contracts else None,
        field_contracts_made=total.field_made / total.field_contracts if total.field_contracts else None,
        auction_turns=total.auction_turns / (deals * players),
        cpu_ms_per_move=1000 * total.cpu_seconds / max(total.moves, 1),
    )


def _student_95(freedom: int) -> float:
    """Student's t for a two-sided 95% interval, to within 0.5%: two exact values, then its series in 1/freedom."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 1.590 / freedom**4
