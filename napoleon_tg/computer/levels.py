"""How well a computer plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    RANDOM = "random"
    """Any legal card, with normal's bidding. It is the arena's yardstick, and never sits at a table."""
