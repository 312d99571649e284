"""How well a computer plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    RANDOM = "random"
    """Plays any legal card, and bids as normal does. It is the arena's baseline, and never sits at a table."""
