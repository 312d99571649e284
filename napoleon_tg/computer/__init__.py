"""Computer players: a seat's view in, a move out."""

from .levels import Level
from .reasons import Reason

__all__ = ["Level", "Reason"]
