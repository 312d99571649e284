"""A table around the rounds: lobby, seats, match and clock. Pure: time and randomness come in as arguments."""

from .events import Change, Event, Result
from .refusals import Declined, Why
from .state import (
    NOBODY,
    Draft,
    Ending,
    Entry,
    Pause,
    Person,
    PlayerView,
    Presence,
    Seat,
    Stage,
    Table,
    TableView,
    Venue,
    places,
    totals,
)
from .terms import MAX_PLAYERS, MAX_ROUNDS, MAX_TARGET, MIN_PLAYERS, Length, Pace, Speed, Terms

__all__ = [
    "MAX_PLAYERS", "MAX_ROUNDS", "MAX_TARGET", "MIN_PLAYERS", "NOBODY", "Change", "Declined", "Draft", "Ending",
    "Entry", "Event", "Length", "Pace", "Pause", "Person", "PlayerView", "Presence", "Result", "Seat", "Speed",
    "Stage", "Table", "TableView", "Terms", "Venue", "Why", "places", "totals",
]  # fmt: skip
