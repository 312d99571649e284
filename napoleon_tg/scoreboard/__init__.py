"""A group's record across matches. Pure. The ledger is the record, and the sums beside it make reading it cheap."""

from .finish import finishing_places
from .format1_history import History, Summary
from .records import Record, Scoreboard, Standing, Tally

__all__ = ["History", "Record", "Scoreboard", "Standing", "Summary", "Tally", "finishing_places"]
