"""Computer players, which choose a move from one seat's view, with no I/O.

This package is quick to import: numba is loaded only for the hard level's first search. In these modules, "easy",
"normal" and "hard" mean the computer players of those levels.
"""

from .advice.explain import explain
from .advice.reasons import Reason
from .levels import Level
from .player import choose

__all__ = ["Level", "Reason", "choose", "explain"]
