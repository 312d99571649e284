"""Computer players: a seat's view in, a move out. Pure, and cheap to import: numba loads at hard's first search."""

from .explain import explain
from .levels import Level
from .player import choose
from .reasons import Reason

__all__ = ["Level", "Reason", "choose", "explain"]
