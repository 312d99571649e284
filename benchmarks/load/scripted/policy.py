"""How a scripted player chooses: from the panel alone, with no memory and no chance."""

from napoleon_tg.computer.bits import TRUMPS, card_of, pack
from napoleon_tg.computer.strength import reach, sound_call
from napoleon_tg.rules import Bid, Call, Card, Pass, Play, Strain, winning_card
from napoleon_tg.table.gestures import Gesture, PickBid, PickCard, PickSuit

from .panel_reading import Sight

LOWEST_BID, HIGHEST_JUMP = 6, 7
"""The first row of the grid, and how high a player goes without being pushed."""


def choose(sight: Sight) -> Gesture:
    """The next tap of a move. The tables have no house rule."""
    if confirm := next((gesture for gesture in sight.buttons if isinstance(gesture, Bid | Call)), None):
        return confirm
    if sight.in_auction:
        return PickBid(bid) if (bid := _bid(sight)) else Pass()
    if sight.rows:
        return Play(_card(sight))
    magic = card_of(sound_call(pack(sight.listed_hand), TRUMPS[sight.trump] if sight.trump else 0))
    return PickCard(magic) if PickCard(magic) in sight.buttons else PickSuit(magic.suit)


def bids_no_more(sight: Sight) -> bool:
    """The auction has passed this hand's limit, and somebody else leads it."""
    return _bid(sight) is None and not (sight.highest and sight.highest[1] == sight.reader)


def _bid(sight: Sight) -> Bid | None:
    """As a normal computer bids."""
    hand, highest = pack(sight.listed_hand), sight.highest
    limits = [reach(hand, trumps, len(sight.rows), False) for trumps in TRUMPS]
    lowest = [
        Bid(highest[0].tricks + (strain <= highest[0].strain) if highest else LOWEST_BID, strain) for strain in Strain
    ]
    bid = max(lowest, key=lambda bid: limits[bid.strain] - bid.tricks)
    limit = min(int(limits[bid.strain]), len(sight.listed_hand))
    return Bid(max(bid.tricks, min(limit, HIGHEST_JUMP)), bid.strain) if limit >= bid.tricks else None


def _card(sight: Sight) -> Card:
    """Leads high. Takes a trick that no known partner is winning, and otherwise throws the lowest card."""
    trick, trump, magic = sight.trick, sight.trump, sight.magic
    hand = {gesture.card: button for gesture, button in sight.buttons.items() if isinstance(gesture, Play)}
    if not trick:
        legal = [card for card, button in hand.items() if button.style == "primary"]
        draws_trumps = "You are the General" in sight.panel.text
        return max(legal, key=lambda card: (card != magic, (card.suit is trump) == draws_trumps, card.rank))
    legal = [card for card in hand if card.suit is trick[0].suit] or list(hand)
    legal.sort(key=lambda card: (card == magic, card.suit is trump, card.rank))
    winners = [card for card in legal if winning_card((*trick, card), trump, magic) == card]
    if not winners or sight.is_partner(sight.rows[trick.index(winning_card(trick, trump, magic))]):
        return legal[0]
    is_last = len(trick) == len(sight.rows) - 1
    return winners[0] if is_last or winners[0].suit is not trick[0].suit else winners[-1]
