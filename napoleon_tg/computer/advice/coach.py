"""Judges a player's decisions by hard's search. Importing this loads numba.

Of many moves tried on the same deals, one looks best by luck. So a first search only picks the best other move,
called the rival, and a second search on fresh deals measures how much better it is.
"""

from collections.abc import Iterable
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from ...rules import Action, Bid, Phase, Play, SeatView
from ..search.appraisal import appraise, try_moves
from ..search.deals import likely_deals
from .details import grounds
from .reasons import Grounds, Reason, Worth
from .verdict import Decision, Mistake, Verdict, costliest

LEAST_COST = 0.2
"""The fewest points that a mistake must cost. A smaller gap may be style, or a wrong guess at the others' play."""
SCREENING_DEALS = 1000
BATCHES, BATCH_DEALS = 16, 250
"""A deal resembles the one drawn before it, so the noise is measured between batches, each drawn afresh."""
_STANDARD_ERRORS = 4


class Comparison(NamedTuple):
    """How two moves compare on the same deals. Each pair gives the move that was made first, and then its rival."""

    gap: float
    noise: float
    """The standard error of the gap."""
    chances: tuple[float, float]
    tricks: tuple[float, float]


def verdict(decisions: Iterable[Decision]) -> Verdict:
    return costliest(judge(*each) for each in decisions)


def judge(view: SeatView, move: Action) -> Mistake | None:
    """The mistake in this move, or None if no other move is clearly better. The answer is always the same."""
    chance = Random(view.public.moves)
    prospects = appraise(view, chance.getrandbits(31), SCREENING_DEALS, [move])
    points = {each: float(prospect.points.mean()) for each, prospect in prospects.items()}
    better = max(points, key=points.__getitem__)
    if points[better] - points[move] < LEAST_COST / 2:
        return None
    found = compare(view, move, better, chance)
    if found.gap < max(LEAST_COST, _STANDARD_ERRORS * found.noise):
        return None
    mistake = Mistake(view, move, better, found.gap, found.chances, found.tricks)
    if view.public.phase is not Phase.AUCTION:
        return replace(mistake, grounds=_contrast(view, move, better))
    bids = zip((move, better), found.tricks, strict=True)
    worth = {bid.strain: Worth(bid, round(tricks)) for bid, tricks in bids if isinstance(bid, Bid)}
    return replace(mistake, worth=tuple(worth.values()))


def compare(view: SeatView, move: Action, rival: Action, chance: Random, batches: int = BATCHES) -> Comparison:
    samples = (likely_deals(view, BATCH_DEALS, chance.getrandbits(31)) for _ in range(batches))
    tried = [try_moves(view, [move, rival], deals) for deals in samples]
    gaps = [float((batch[rival].points - batch[move].points).mean()) for batch in tried]

    def chances(of: Action) -> float:
        return fmean(float((batch[of].points > 0).mean()) for batch in tried)

    def tricks(of: Action) -> float:
        return fmean(float(batch[of].tricks.mean()) for batch in tried)

    noise = stdev(gaps) / sqrt(batches)
    return Comparison(fmean(gaps), noise, (chances(move), chances(rival)), (tricks(move), tricks(rival)))


def _contrast(view: SeatView, move: Action, better: Action) -> Grounds | None:
    """The reason to prefer the better move, or None if that reason is just as true of the move that was made."""
    if view.public.magic and move == Play(view.public.magic):
        return Grounds(Reason.SAVES_MAGIC)
    said, own = grounds(view, better), grounds(view, move)
    return None if said.reason is own.reason and said.detail in (None, own.detail) else said
