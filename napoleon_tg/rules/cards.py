"""The deck, and the short text for a card: rank, then suit, as in `10S` or `QH`."""

from collections.abc import Iterable
from enum import IntEnum

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Numbered(IntEnum):
    """Members are all true, so that `if trump:` holds for spades too, whose number is 0."""

    def __bool__(self) -> bool:
        return True


class Suit(Numbered):
    """In the auction's order, low to high."""

    SPADES = 0
    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3

    @property
    def letter(self) -> str:
        return self.name[0]


_SUITS = tuple(Suit)


class Card(Numbered):
    """A card's number is 13 × suit + rank, so that within a suit the higher card has the higher number."""

    S2, S3, S4, S5, S6, S7, S8, S9, S10, SJ, SQ, SK, SA = range(13)
    C2, C3, C4, C5, C6, C7, C8, C9, C10, CJ, CQ, CK, CA = range(13, 26)
    D2, D3, D4, D5, D6, D7, D8, D9, D10, DJ, DQ, DK, DA = range(26, 39)
    H2, H3, H4, H5, H6, H7, H8, H9, H10, HJ, HQ, HK, HA = range(39, 52)

    def __init__(self, number: int) -> None:
        self.suit: Suit = _SUITS[number // 13]
        self.rank: int = number % 13
        """0 for the two, up to 12 for the ace."""

    def __str__(self) -> str:
        return RANKS[self.rank] + self.suit.letter

    __repr__ = __str__


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card)
_BY_TEXT = {str(card): card for card in DECK}


def parse_card(text: str) -> Card:
    try:
        return _BY_TEXT[text.upper()]
    except KeyError:
        raise ValueError(f"{text!r} is not a card") from None


def parse_cards(text: str) -> Cards:
    return tuple(parse_card(word) for word in text.split())


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorts cards by suit, high card first. Hands are always sorted, which hides the order of the deal."""
    return tuple(sorted(cards, key=lambda card: (card.suit, -card.rank)))
