"""A set of cards as one integer, with 16 bits to a suit. A single card is one bit, and no card is 0.

Within a suit, the higher card is the greater number. A set of seats is an integer too, with a bit for each.
"""

from collections.abc import Iterable

from ..rules import DECK, Card, Cards, Suit

SPADES = 0x1FFF
SUITS = tuple(SPADES << 16 * suit for suit in Suit)
TRUMPS = (*SUITS, 0)
"""The trumps of each strain."""
ALL = sum(SUITS)
TWOS = ALL & ~(ALL << 1)
JACKS, QUEENS, KINGS, ACES = (TWOS << rank for rank in range(9, 13))
LOW = JACKS - TWOS
"""The tens and below."""

_BITS = tuple(1 << 16 * card.suit + card.rank for card in DECK)
_CARDS = dict(zip(_BITS, DECK, strict=True))


def pack(cards: Iterable[Card]) -> int:
    return sum(_BITS[card] for card in cards)


def unpack(cards: int) -> Cards:
    return tuple(card for bit, card in _CARDS.items() if bit & cards)


def card_of(bit: int) -> Card:
    return _CARDS[bit]


def count(cards: int) -> int:
    return cards.bit_count()


def place(cards: int) -> int:
    """The number of the highest bit."""
    return cards.bit_length() - 1


def top(cards: int) -> int:
    """The highest of some cards of one suit."""
    return 1 << place(cards) if cards else 0


def bottom(cards: int) -> int:
    """The lowest of some cards of one suit."""
    return cards & -cards


def rank(card: int) -> int:
    return place(card) & 15


def suit_of(card: int) -> int:
    return SPADES << (place(card) & 48)


def above(cards: int, card: int) -> int:
    """Those of the cards that rank higher than this one. All are of one suit."""
    return cards & -(card << 1) if card else cards


def cheapest(cards: int) -> int:
    """The card of the lowest rank, in any suit."""
    ranks = (cards | cards >> 16 | cards >> 32 | cards >> 48) & SPADES
    return bottom(cards & TWOS * bottom(ranks))
