"""Hard's choice: try each move in many likely deals, and take the one that scores best."""

from math import sqrt
from random import Random

import numpy as np

from ...rules import DECK, Action, Play, SeatView, deal
from ..bits import pack, unpack
from ..position import history
from ..tactics import wasteful_leads
from .appraisal import Numbers, Prospect, appraise, try_moves
from .candidates import candidates
from .deals import likely_deals

_STAGES = (400, 1000, 2200)
"""The number of deals in each stage. Only moves that may yet prove best go on, so close decisions get the most."""
_STANDARD_ERRORS = 2.5
"""A move goes on to the next stage if it trails the best by fewer standard errors than this."""
_NEGLIGIBLE = 0.02
"""A possible gain of fewer points than this is not worth another stage."""
_HEAD_START = 0.02
"""The first candidate leads by this many points, or more in a smaller search, so that noise does not overrule it."""
_WASTEFUL_LEAD_PENALTY = 0.15
"""A lead that may waste the Magic Card must gain this many points."""
_POINTS_PER_TRICK = 0.1
"""What each trick adds to a move's score, so that hard still plays sensibly once the bid is decided."""


def best_move(view: SeatView, seed: int, effort: float) -> Action:
    """The first candidate, unless the search finds a better one."""
    moves, chance = candidates(view), Random(seed)
    head_starts = dict.fromkeys(_wasteful(view), -_WASTEFUL_LEAD_PENALTY) | {moves[0]: _HEAD_START / sqrt(effort)}
    scores = np.empty((len(moves), 0))
    for size in _STAGES:
        if len(moves) == 1:
            break
        deals = likely_deals(view, max(round(size * effort), 4), chance.getrandbits(64))
        prospects = try_moves(view, moves, deals)
        scores = np.hstack([scores, [_score(prospects[move]) + head_starts.get(move, 0) for move in moves]])
        rows = _contenders(scores)
        moves, scores = [moves[row] for row in rows], scores[rows]
    return moves[0]


def _wasteful(view: SeatView) -> list[Action]:
    cards = wasteful_leads(history(view.public)[-1], pack(view.hand), pack(view.kitty or ()))
    return [Play(card) for card in unpack(cards)]


def _score(prospect: Prospect) -> Numbers:
    return prospect.merit + _POINTS_PER_TRICK * prospect.tricks


def _contenders(scores: Numbers) -> list[int]:
    """The index of the best row of scores, followed by those of the rows that more deals might put ahead of it."""
    best = int(scores.mean(axis=1).argmax())
    leads = scores - scores[best]
    hopes = leads.mean(axis=1) + _STANDARD_ERRORS * leads.std(axis=1) / sqrt(scores.shape[1])
    return [best, *np.flatnonzero(hopes > _NEGLIGIBLE).tolist()]


def load() -> None:
    """Compiles the kernel, or loads it from numba's cache, by making one small search."""
    appraise(deal(DECK, players=4, dealer=1).view(0), seed=0, deals=1)
