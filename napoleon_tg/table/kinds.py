"""The kinds of match, with one row of behaviours for each. All kinds share seats, the sheet and the score rules.

Other code asks for a behaviour, such as `table.kind.offers_finish`, rather than which kind a match is.
"""

from enum import StrEnum
from inspect import get_annotations
from typing import Self


class Behaviours:
    """Everything that differs from one kind of match to another."""

    is_in_group: bool
    """The match belongs to a group, which sees its board. Otherwise one person plays it in their private chat."""
    is_ranked: bool
    """The match can count for its group's scoreboard."""
    is_dealt: bool
    """The bot deals the cards and follows every move. Otherwise the players only enter the result of each round."""
    has_panels: bool
    """Each player gets their cards and the table's news in private, so the bot must be able to write to them."""
    has_computers: bool
    """Computers can fill seats and stand in for absent players, and a newcomer can take such a seat over."""
    draws_seats: bool
    """Seats are drawn by lot, and a large lobby is split into tables. Otherwise people sit in the order they joined."""
    has_clock: bool
    """A turn can run out, and a computer then stands in. Without a clock, a table that is left alone expires."""
    offers_hints: bool
    """Players can ask for a hint. In a group, its settings must allow hints too."""
    offers_finish: bool
    """Once a round is settled, a player can have computers play the remaining tricks at once."""
    has_podium: bool
    """The end of the match is announced with its podium."""
    offers_private_rematch: bool
    """A player can start the rematch from their private chat."""
    has_one_try: bool
    """The match cannot be started again, so the bot asks before it lets a player leave it or end it."""
    seeds_computers: bool
    """The computers' luck comes from the table's secret, so the same position always gets the same move."""


class MatchKind(Behaviours, StrEnum):
    """Each kind is the word under which it is stored, and a row that must give a value for every behaviour."""

    GROUP = "group", {
        "is_in_group": True,
        "is_ranked": True,
        "is_dealt": True,
        "has_panels": True,
        "has_computers": True,
        "draws_seats": True,
        "has_clock": True,
        "offers_hints": True,
        "offers_finish": True,
        "has_podium": True,
        "offers_private_rematch": False,
        "has_one_try": False,
        "seeds_computers": False,
    }  # fmt: skip
    """The usual match, which /new opens in a group."""

    PRACTICE = "practice", {
        "is_in_group": False,
        "is_ranked": False,
        "is_dealt": True,
        "has_panels": True,
        "has_computers": True,
        "draws_seats": True,
        "has_clock": True,
        "offers_hints": True,
        "offers_finish": True,
        "has_podium": True,
        "offers_private_rematch": True,
        "has_one_try": False,
        "seeds_computers": False,
    }  # fmt: skip
    """One person plays against computers. Replaying a finished round is practice too."""

    REAL_CARDS = "real", {
        "is_in_group": True,
        "is_ranked": True,
        "is_dealt": False,
        "has_panels": False,
        "has_computers": False,
        "draws_seats": False,
        "has_clock": False,
        "offers_hints": False,
        "offers_finish": False,
        "has_podium": True,
        "offers_private_rematch": False,
        "has_one_try": False,
        "seeds_computers": False,
    }  # fmt: skip
    """People play round a real table, and the bot only keeps the score."""

    DAILY = "daily", {
        "is_in_group": False,
        "is_ranked": False,
        "is_dealt": True,
        "has_panels": True,
        "has_computers": True,
        "draws_seats": False,
        "has_clock": False,
        "offers_hints": False,
        "offers_finish": False,
        "has_podium": False,
        "offers_private_rematch": False,
        "has_one_try": True,
        "seeds_computers": True,
    }  # fmt: skip
    """One member's try at their group's daily deal.

    Tricks break ties between members, so the player must play every one. The match ends with the day's ranking.
    """

    def __new__(cls, stored: str, row: dict[str, bool]) -> Self:
        kind = str.__new__(cls, stored)
        kind._value_ = stored
        for behaviour in get_annotations(Behaviours):
            setattr(kind, behaviour, row[behaviour])
        return kind


class Room(StrEnum):
    """A sort of table in a group. Each sort has its own lobby and its own limit, so none crowds out another."""

    LIVE = "live"
    SLOW = "slow"
    REAL_CARDS = "real"

    @property
    def most_tables(self) -> int:
        """How many may play at once in a group or topic. Telegram's budget keeps only three live boards up to date."""
        return 3 if self is Room.LIVE else 6
