"""What each move is worth to the seat on turn, judged from its view alone. Importing this loads numba.

Every move is played out on the same imagined deals, so the differences between two moves, deal by deal, give both
their gap and its noise.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules import Action, Bid, Call, Discard, Pass, Phase, Play, SeatView, Strain, check
from ..bidding import auctions, number_of
from ..bits import TRUMPS, pack
from ..position import Position, advance, history, opening
from ..strength import lone_call
from .candidates import candidates
from .deals import likely_deals
from .kernel import Deals, bid_out, play_out

Numbers = NDArray[np.float64]

ALONE_CHARGE = 1.75
"""The points by which going alone must beat calling a partner. The secret partner is what makes the game fun."""
NO_TRUMP_CHARGE = {4: 0.2, 5: 0.1}
"""By the number of players, the points by which a contract with no trump must beat any other move."""


class Prospect(NamedTuple):
    """What a move leads to in each deal, if everyone then plays as the normal level does."""

    points: Numbers
    """The seat's points for the round. In the auction, these are expected points."""
    tricks: Numbers
    """The tricks of the seat's side, or 0 in the auction."""
    charges: Numbers
    """What the seat is charged for going alone or for playing with no trump. These are no part of its real points."""

    @property
    def merit(self) -> Numbers:
        """The measure by which hard, Hint and the coach all compare moves."""
        return self.points - self.charges


def appraise(view: SeatView, seed: int, deals: int, extra: Iterable[Action] = ()) -> dict[Action, Prospect]:
    """Tries the candidate moves, in their order, and the `extra` ones. The same arguments give the same figures."""
    moves = list(dict.fromkeys([*candidates(view), *extra]))
    if deals < 1 or any(check(view, move) for move in moves):
        raise ValueError("an appraisal needs at least one deal, and legal moves")
    return try_moves(view, moves, likely_deals(view, deals, seed)[:deals])


def try_moves(view: SeatView, moves: Sequence[Action], deals: Deals) -> dict[Action, Prospect]:
    if view.public.phase is Phase.AUCTION:
        return _try_words(view, moves, deals)
    at = history(view.public)[-1]
    return {move: _try(view, at, move, deals) for move in moves}


def _try(view: SeatView, at: Position, move: Action, deals: Deals) -> Prospect:
    if isinstance(move, Call):
        at = at._replace(magic=pack([move.card]))
    elif isinstance(move, Discard):
        deals = deals.copy()
        deals[:, view.seat] ^= pack(move.cards)
        deals[:, at.players] = pack(move.cards)
    elif isinstance(move, Play):
        at = advance(at, pack([move.card]))
    tricks, stakes = play_out(deals, at, view.seat, isinstance(move, Call) and view.public.house.kitty_exchange)
    own_tricks = np.where(stakes > 0, tricks, view.public.hand_size - tricks)
    charges = np.full(len(deals), ALONE_CHARGE * (isinstance(move, Call) and move.card in view.hand))
    return Prospect(np.where(tricks >= at.bid, stakes, -stakes), own_tricks, charges)


def _try_words(view: SeatView, words: Sequence[Action], deals: Deals) -> dict[Action, Prospect]:
    """Tries bids and passes. Normal's play ignores the number bid, so one playout serves all bids in a strain."""
    public, me = view.public, view.seat
    numbers = np.array([number_of(word) for word in words if isinstance(word, Bid | Pass)], np.int64)
    generals, bids = bid_out(deals, auctions(public)[-1], numbers)
    points = np.zeros(bids.shape)
    charges = NO_TRUMP_CHARGE[public.players] * ((generals == me) & (bids % 5 == Strain.NO_TRUMP))

    def played(general: int, strain: int, rows: NDArray[np.bool_], magic: int = 0) -> Numbers:
        start = opening(public)._replace(general=general, turn=general, trumps=TRUMPS[strain], magic=magic)
        results = np.zeros((2, len(deals)))
        results[:, rows] = play_out(deals[rows], start, me, public.house.kitty_exchange)
        return results

    for strain, trumps in enumerate(TRUMPS):
        for general in range(public.players):
            won = (generals == general) & (bids % 5 == strain)
            rows = won.any(axis=0)
            if not rows.any():
                continue
            tricks, stakes = played(general, strain, rows)
            points[won] = _expected_points(tricks - bids // 5, stakes)[won]
            if general == me and not public.house.always_partner:
                tricks, stakes = played(me, strain, rows, lone_call(pack(view.hand), trumps))
                alone = _expected_points(tricks - bids // 5, stakes)
                # The General calls without seeing the deal, so one call must do for all that end in the same bid.
                for bid in np.unique(bids[won]):
                    same = won & (bids == bid)
                    better = ((alone - ALONE_CHARGE - points) * same).sum(axis=1, keepdims=True) > 0
                    points = np.where(same & better, alone, points)
                    charges += ALONE_CHARGE * (same & better)
    return {word: Prospect(points[row], np.zeros(len(deals)), charges[row]) for row, word in enumerate(words)}


def _expected_points(spare: Numbers, stakes: Numbers) -> Numbers:
    """The real call and play will differ from the playout's, so a near miss or a narrow win counts only in part."""
    return stakes * np.tanh(spare + 0.6)
