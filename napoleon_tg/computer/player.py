"""A level's move in any phase of a round."""

from ..rules import Action, SeatView
from .levels import Level
from .rules_of_thumb import by_rule


def choose(view: SeatView, level: Level, seed: int, effort: float = 1.0) -> Action:
    """A legal move for the seat on turn; the same arguments give the same move.

    `effort` scales the number of deals that hard searches. At 0, hard moves as normal does.
    """
    if view.public.turn != view.seat:
        raise ValueError("a computer can move only on its own turn")
    if level is Level.HARD and effort > 0:
        from .search.hard import best_move  # loads numba, which nothing else here needs

        return best_move(view, seed, effort)
    return by_rule(view, level, seed)
