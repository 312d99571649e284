"""What a hand is worth as the General's, and the call and discards that go with it."""

from typing import NamedTuple

from .bits import ACES, ALL, JACKS, KINGS, QUEENS, SUITS, above, bottom, count, rank, top


class Worth(NamedTuple):
    """Tricks for each feature of a hand: a least-squares fit to rounds between normal players."""

    base: float
    exchange: float
    length: float
    """For each trump, or with no trump each card of the longest suit, which is called the main suit here."""
    main_ace: float
    main_king: float
    main_queen: float
    main_jack: float
    ace: float
    king: float
    queen: float
    shortness: float
    """For each card by which another suit falls short of two."""


_WORTH = (
    Worth(3.45, 1.14, 0.58, 0.44, 0.43, 0.29, 0.15, 0.70, 0.43, 0.20, 0.24),  # four players, trumps
    Worth(3.69, 0.83, 0.25, 0.74, 0.61, 0.47, 0.30, 1.00, 0.59, 0.26, 0.02),  # four players, no trump
    Worth(2.00, 0.62, 0.60, 0.44, 0.42, 0.30, 0.17, 0.76, 0.36, 0.14, 0.25),  # five players, trumps
    Worth(2.50, 0.42, 0.19, 0.70, 0.61, 0.50, 0.35, 1.11, 0.52, 0.20, 0.06),  # five players, no trump
)
_OPTIMISM = 0.4
"""Added to the expected tricks. In self-play, neither a higher nor a lower value scores better."""


def main_suit(hand: int, trumps: int) -> int:
    """The trump suit, or with no trump the longest suit. Of two equally long, the one with the higher top card."""
    if trumps:
        return trumps
    best, most = 0, -1
    for suit in SUITS:
        size = 16 * count(hand & suit) + rank(top(hand & suit))
        if hand & suit and size > most:
            best, most = suit, size
    return best


def reach(hand: int, trumps: int, players: int, exchange: bool) -> float:
    """About how many tricks this hand takes with a Secretary, and so the highest bid that is as good as a pass."""
    worth = _WORTH[2 * (players - 4) + (trumps == 0)]
    main = main_suit(hand, trumps)
    long, side = hand & main, hand & ~main
    tricks = worth.base + worth.exchange * exchange + worth.length * count(long)
    tricks += worth.main_ace * count(long & ACES) + worth.main_king * count(long & KINGS)
    tricks += worth.main_queen * count(long & QUEENS) + worth.main_jack * count(long & JACKS)
    tricks += worth.ace * count(side & ACES) + worth.king * count(side & KINGS) + worth.queen * count(side & QUEENS)
    for suit in SUITS:
        if suit != main:
            tricks += worth.shortness * max(0, 2 - count(hand & suit))
    return tricks + _OPTIMISM


def sound_call(hand: int, trumps: int) -> int:
    """The highest card missing from the main suit."""
    return top(main_suit(hand, trumps) & ~hand)


def likely_call(hand: int, trumps: int, fancied: int) -> int:
    """The card that a General might call: the missing ace or king of the suit `fancied`, or else normal's call.

    The two are about equally good, so the search has to expect either.
    """
    card = top(fancied & ~hand)
    return card if card & (ACES | KINGS) and hand & fancied else sound_call(hand, trumps)


def lone_call(hand: int, trumps: int) -> int:
    """The card to call in order to play alone: the lowest of the shortest side suit that has a losing card.

    As the Magic Card, it then takes a trick.
    """
    best, least = bottom(hand), 1000
    for suit in SUITS:
        card = bottom(hand & suit)
        value = 16 * count(hand & suit) + rank(card) + 200 * (suit == main_suit(hand, trumps))
        if card and above(suit & ~hand, card) and value < least:
            best, least = card, value
    return best


def sound_discards(hand: int, trumps: int, magic: int, number: int) -> int:
    """The cards to put back: low ones of short side suits, so that those suits can be trumped early."""
    main = main_suit(hand, trumps)
    out = ALL & ~hand
    discards = 0
    for _ in range(number):
        worst, least = 0, 1000
        for suit in SUITS:
            held = hand & suit & ~discards
            card = bottom(held & ~magic)
            if card:
                value = rank(card) + (4 * count(held) if trumps else 0)
                value += 200 * (suit == main) + 100 * (above(out & suit, card) == 0)
                if value < least:
                    worst, least = card, value
        discards |= worst
    return discards
