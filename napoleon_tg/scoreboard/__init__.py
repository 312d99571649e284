"""A group's record across matches. Pure. It keeps running sums, so reading it costs the same after any number."""

from .finish import finishing_places
from .history import History, Summary
from .records import Record, Scoreboard, Standing, Tally

__all__ = ["History", "Record", "Scoreboard", "Standing", "Summary", "Tally", "finishing_places"]
