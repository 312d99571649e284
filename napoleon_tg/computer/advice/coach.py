"""Judges a player's decisions by hard's search. Importing this loads numba.

Of many moves tried on the same deals, one looks best by luck. So a first search only picks the best other move,
called the rival, and a second search on fresh deals measures how much better it is.
"""

from collections.abc import Iterable
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ...rules import Action, SeatView
from ..search.appraisal import Prospect, appraise, try_moves
from ..search.deals import likely_deals
from .details import contrast
from .hint import advise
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
    """The points that the rival gains."""
    noise: float
    """The standard error of the gap."""
    merit_gap: float
    """The gap by hard's measure, which charges for going alone and for no trump."""
    chances: tuple[float, float]


def verdict(decisions: Iterable[Decision]) -> Verdict:
    return costliest(judge(*each) for each in decisions)


def judge(view: SeatView, move: Action) -> Mistake | None:
    """The mistake in this move, or None if no other is clearly better, for a reason. The answer is always the same.

    A rival must gain by hard's measure, to agree with Hint, and also in real points, so that the cost is true.
    """
    chance = Random(view.public.moves)
    prospects = appraise(view, chance.getrandbits(31), SCREENING_DEALS, [move])
    gaps = {each: min(_gaps(prospects[move], prospect)) for each, prospect in prospects.items()}
    rivals = sorted(
        (each for each in gaps if gaps[each] >= LEAST_COST / 2), key=lambda each: -prospects[each].merit.mean()
    )
    for better in rivals:
        if said := contrast(view, better, move):
            found = compare(view, move, better, chance)
            clear = min(found.gap, found.merit_gap) >= max(LEAST_COST, _STANDARD_ERRORS * found.noise)
            # Hint's search is smaller, and can miss a better move. The player is not to blame for that.
            if not clear or move == advise(view).move:
                return None
            return Mistake(view, move, better, found.gap, found.chances, said)
    return None


def compare(view: SeatView, move: Action, rival: Action, chance: Random, batches: int = BATCHES) -> Comparison:
    samples = (likely_deals(view, BATCH_DEALS, chance.getrandbits(31)) for _ in range(batches))
    tried = [try_moves(view, [move, rival], deals) for deals in samples]
    gaps, merit_gaps = zip(*(_gaps(batch[move], batch[rival]) for batch in tried), strict=True)

    def chances(of: Action) -> float:
        return fmean(float((batch[of].points > 0).mean()) for batch in tried)

    return Comparison(fmean(gaps), stdev(gaps) / sqrt(batches), fmean(merit_gaps), (chances(move), chances(rival)))


def _gaps(own: Prospect, rival: Prospect) -> tuple[float, float]:
    """What the rival gains, in points and by hard's measure."""
    return float((rival.points - own.points).mean()), float((rival.merit - own.merit).mean())
