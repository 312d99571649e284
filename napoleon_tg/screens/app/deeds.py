"""What the page can ask for, besides the moves that a panel's buttons carry."""

from enum import StrEnum


class Deed(StrEnum):
    TOUCH = "touch"
    LEAVE = "leave"
    """The app is out of sight."""
    HINT = "hint"
    SAY = "say"
    BREAK = "break"
    RESUME = "resume"
    BACK = "back"
    PRACTICE = "practice"
    AGAIN = "again"
    FOUR_COLOURS = "four colours"
    TWO_COLOURS = "two colours"
