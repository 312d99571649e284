"""How the easy level plays its cards: it looks at the trick on the table, and does not count cards."""

from random import Random

from .bits import ACES, SUITS, bottom, cheapest, top
from .position import Position, beating, playable
from .tactics import partners


def simple_card(at: Position, hand: int, chance: Random) -> int:
    cards = playable(at, hand)
    plain = cards & ~at.magic or cards
    if not at.led:
        suit = plain & chance.choice([suit for suit in SUITS if plain & suit])
        return suit & ACES or bottom(suit)
    winners = beating(at, cards)
    if winners and not partners(at, hand, 0) >> at.winner & 1:
        # Take the trick whenever that is possible, with the Magic Card if nothing else will do.
        return top(winners & plain & at.led) or bottom(winners & plain) or winners
    return cheapest(plain & ~at.trumps or plain)
