"""Computer players: a seat's view in, a move out. Pure, and cheap to import: numba loads at hard's first search."""

from .advice.explain import explain
from .advice.reasons import Reason
from .levels import Level
from .player import choose

__all__ = ["Level", "Reason", "choose", "explain"]
