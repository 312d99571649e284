"""A group's record across matches, with no I/O. The ledger holds the record, and the book holds its sums."""

from .finish import finishing_places
from .format1_history import History, Summary
from .records import Record, Scoreboard, Standing, Tally

__all__ = ["History", "Record", "Scoreboard", "Standing", "Summary", "Tally", "finishing_places"]
