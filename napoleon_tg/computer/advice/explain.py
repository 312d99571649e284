"""Finds a true reason for a move, using only what its player can see."""

from collections.abc import Iterator

from ...rules import Action, Bid, Call, Card, Cards, Discard, Pass, Play, SeatView, legal_cards
from ..bits import ACES, ALL, above, bottom, pack, suit_of, top
from ..position import beating, history, opening, void_seats
from ..tactics import partners
from ..taught import natural_bids, to_spare
from .reasons import Reason


def explain(view: SeatView, action: Action) -> Reason:
    """The most telling reason that is true of a legal move."""
    match action:
        case Pass():
            weak = all(to_spare(view, bid) < 0 for bid in natural_bids(view))
            return Reason.TOO_WEAK if weak else Reason.JUDGEMENT
        case Bid():
            return _for_bid(view, action)
        case Call(card):
            return _for_call(view, card)
        case Discard(cards):
            return _for_discards(view, cards)
        case Play(card):
            return next(reasons_for_card(view, card), Reason.JUDGEMENT)


def _for_bid(view: SeatView, bid: Bid) -> Reason:
    if to_spare(view, bid) >= 0:
        suits = [card.suit for card in view.hand]
        trump = bid.strain.trump
        longest = trump is not None and suits.count(trump) == max(map(suits.count, suits))
        return Reason.LONGEST_SUIT if longest else Reason.STRONG_ENOUGH
    return Reason.JUDGEMENT


def _for_call(view: SeatView, card: Card) -> Reason:
    if card in view.hand:
        return Reason.GO_ALONE
    called = pack([card])
    if called != top(suit_of(called) & ~pack(view.hand)):
        return Reason.JUDGEMENT
    return Reason.TOP_MISSING_TRUMP if card.suit is view.public.trump else Reason.TOP_MISSING_CARD


def _for_discards(view: SeatView, cards: Cards) -> Reason:
    kept = {card.suit for card in view.hand if card not in cards}
    if view.public.trump in kept and any(card.suit not in kept for card in cards):
        return Reason.EMPTIES_SUIT
    return Reason.JUDGEMENT if pack(cards) & (ACES | opening(view.public).trumps) else Reason.KEEPS_BEST


def reasons_for_card(view: SeatView, played: Card) -> Iterator[Reason]:
    """The reasons that are true of a legal card, the most telling first."""
    at = history(view.public)[-1]
    card, hand, kitty, legal = pack([played]), pack(view.hand), pack(view.kitty or ()), pack(legal_cards(view))
    suit, unseen = suit_of(card), ALL & ~(at.played | hand | kitty)
    others = at.waiting & ~(1 << view.seat)
    if card == legal:
        yield Reason.ONLY_CARD
    if card == at.magic:
        yield Reason.MAGIC_WINS
        return
    if not at.led:
        if card & at.trumps and unseen & suit and others & ~void_seats(at, suit):
            yield Reason.DRAWS_TRUMPS
        if not above(unseen & suit, card) and not unseen & suit & at.magic:
            yield Reason.TOP_OF_SUIT
    elif beating(at, card):
        yield Reason.TAKES_TRICK if not others else Reason.BEATS_TABLE if card & at.led else Reason.TRUMPS_IN
    elif partners(at, hand, kitty) >> at.winner & 1:
        yield Reason.PARTNER_WINNING
    elif not beating(at, legal):
        yield Reason.CANNOT_WIN
    if legal & at.magic:
        yield Reason.SAVES_MAGIC
    if card == bottom(hand & suit) and card != hand & suit:
        yield Reason.LOW_CARD
