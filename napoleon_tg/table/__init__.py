"""A table around the rounds: lobby, seats, match and clock. Pure: time and randomness come in as arguments."""

from .drafts import Draft
from .events import Change, Event, Result
from .people import NOBODY, Person, Presence, Seat
from .refusals import Declined, Why
from .sheet import Entry, places, totals
from .state import Ending, Pause, PlayerView, Stage, Table, TableView, Venue
from .terms import MAX_PLAYERS, MAX_ROUNDS, MAX_TARGET, MIN_PLAYERS, Length, Pace, Speed, Terms

__all__ = [
    "MAX_PLAYERS", "MAX_ROUNDS", "MAX_TARGET", "MIN_PLAYERS", "NOBODY", "Change", "Declined", "Draft", "Ending",
    "Entry", "Event", "Length", "Pace", "Pause", "Person", "PlayerView", "Presence", "Result", "Seat", "Speed",
    "Stage", "Table", "TableView", "Terms", "Venue", "Why", "places", "totals",
]  # fmt: skip
