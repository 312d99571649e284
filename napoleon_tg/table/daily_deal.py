"""A group's daily deal: which day it is, and the cards and the computers' luck that follow from that day's secret."""

import hmac
from random import Random

from msgspec import Struct

from ..rules import DECK, HouseRules, PublicView, deal, write_round
from .terms import DAY, MIN_PLAYERS

DEALS = 4
SEAT = 0


class DailyDeal(Struct, frozen=True):
    group: str
    day: int
    title: str
    """The group's."""


def day_of(time: float) -> int:
    """Days turn at midnight UTC."""
    return int(time // DAY)


def new_secret(rng: Random) -> str:
    return rng.randbytes(32).hex()


def deals(secret: str, house: HouseRules) -> tuple[str, ...]:
    """In the notation. The deal goes round, so the player speaks first in one, second in the next, and so on."""
    decks = (Random(_digest(secret, f"deck {number}")).sample(DECK, len(DECK)) for number in range(DEALS))
    return tuple(
        write_round(deal(deck, MIN_PLAYERS, (number + 1) % MIN_PLAYERS, house)) for number, deck in enumerate(decks)
    )


def seed(secret: str, number: int, public: PublicView) -> int:
    """For a computer's move in that deal, counted from 1. It depends on nothing but how far the deal has come."""
    return int(_digest(secret, f"move {number} {public.moves}")[:8], 16)


def round_number(passed: tuple[int, ...], on_sheet: int) -> int:
    """What players call the round that has this place on the sheet, where `passed` deals have none. All from 1."""
    number = on_sheet
    for skipped in passed:
        number += skipped <= number
    return number


def ticket(secret: str, user: int) -> str:
    """Stands for one person on one day, without their id."""
    return _digest(secret, f"try {user}")[:32]


def _digest(secret: str, purpose: str) -> str:
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()
