"""A daily deal's cards and the computers' luck, which follow from that day's secret."""

import hmac
from random import Random

from msgspec import Struct

from ..rules import DECK, HouseRules, PublicView, deal, write_round
from .terms import MIN_PLAYERS

DEALS = 4
SEAT = 0


class DailyDeal(Struct, frozen=True):
    """Names one daily deal, by its group and its day."""

    group: str
    """Empty for a person's own deal."""
    day: int
    title: str
    """The title of the group."""


def new_secret(rng: Random) -> str:
    return rng.randbytes(32).hex()


def deals(secret: str, house: HouseRules) -> tuple[str, ...]:
    """The day's deals, in the notation. The dealer moves on each time, so the player bids from each position once."""
    decks = (Random(_digest(secret, f"deck {number}")).sample(DECK, len(DECK)) for number in range(DEALS))
    return tuple(
        write_round(deal(deck, MIN_PLAYERS, (number + 1) % MIN_PLAYERS, house)) for number, deck in enumerate(decks)
    )


def seed(secret: str, number: int, public: PublicView) -> int:
    """The seed for a computer's move in deal `number`, counted from 1.

    Within a deal it depends only on how many moves have been made, so every player meets the same luck.
    """
    return int(_digest(secret, f"move {number} {public.moves}")[:8], 16)


def round_number(passed: tuple[int, ...], on_sheet: int) -> int:
    """The number that players know a round by, given its place on the sheet. Both count from 1.

    They differ because the deals in `passed`, which everyone passed, count as rounds but are not on the sheet.
    """
    number = on_sheet
    for skipped in passed:
        number += skipped <= number
    return number


def ticket(secret: str, user: int) -> str:
    """A key that stands for one person on one day, without revealing their id."""
    return _digest(secret, f"try {user}")[:32]


def _digest(secret: str, purpose: str) -> str:
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()
