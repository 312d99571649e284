"""A hint: the move that hard would make, and why."""

from msgspec import Struct

from ...rules import Action, Phase, SeatView
from ..levels import Level
from ..player import choose
from ..taught import taught_call, taught_word
from .details import grounds
from .reasons import Grounds


class Advice(Struct, frozen=True):
    move: Action
    grounds: Grounds


def advise(view: SeatView, effort: float = 1.0) -> Advice:
    """The hint for the seat on turn. It depends on the view alone, so the coach can tell what it was.

    `effort` is that of `choose`: at 0 there is no search, and numba is not loaded.
    """
    taught = {Phase.AUCTION: taught_word, Phase.CALL: taught_call}.get(view.public.phase)
    move = taught(view) if taught and not effort else choose(view, Level.HARD, view.public.moves, effort)
    return Advice(move, grounds(view, move))
