"""Which moves are allowed. Each rule is decided here, from what the player can see, and everything else asks."""

from .actions import Action, Bid, Call, Discard, Pass, Play, Strain
from .cards import Card, Cards
from .refusals import (
    BidOutOfRange,
    BidTooLow,
    IllegalMove,
    MustCallPartner,
    MustFollowSuit,
    MustKeepMagicCard,
    MustLeadTrump,
    NothingToFollow,
    NotInHand,
    NotYourTurn,
    WrongDiscardCount,
    WrongPhase,
)
from .state import Phase, PublicView, SeatView


def check(view: SeatView, action: Action) -> IllegalMove | None:
    """Why this seat may not do this now, or None if it may."""
    public = view.public
    if public.turn is None:
        return WrongPhase()
    if public.turn != view.seat:
        return NotYourTurn(public.turn)
    match public.phase, action:
        case Phase.AUCTION, Pass():
            return None
        case Phase.CALL, Call(card):
            return MustCallPartner(card) if public.house.always_partner and card in view.hand else None
        case Phase.AUCTION, Bid() as bid:
            return _check_bid(public, bid)
        case Phase.EXCHANGE, Discard(cards):
            return _check_discard(view, cards)
        case Phase.TRICKS, Play(card):
            return _check_play(view, card)
    return WrongPhase()


def legal_bids(public: PublicView) -> tuple[Bid, ...]:
    """The bids open to whoever speaks next, lowest first."""
    bids = (Bid(tricks, strain) for tricks in range(1, public.hand_size + 1) for strain in Strain)
    return tuple(bid for bid in bids if _check_bid(public, bid) is None)


def legal_cards(view: SeatView) -> Cards:
    """The cards that this seat may play now. There are none when it is not the seat's turn."""
    if view.public.phase is not Phase.TRICKS or view.public.turn != view.seat:
        return ()
    return tuple(card for card in view.hand if _check_play(view, card) is None)


def check_ahead(view: SeatView, card: Card) -> IllegalMove | None:
    """Why this card may not be queued for the seat's turn in this trick, or None if it may.

    Only the lead decides which cards may follow, so the answer holds until that turn.
    """
    public = view.public
    if public.turn is None or public.trick is None:
        return WrongPhase()
    if not may_queue(view):
        return NothingToFollow()
    return _check_play(view, card)


def may_queue(view: SeatView) -> bool:
    """Whether the seat may queue a card: the trick has been led, and the seat has yet to play to it."""
    trick = view.public.trick
    return trick is not None and bool(trick.cards) and view.public.card_of(trick, view.seat) is None


def check_put_back(view: SeatView, card: Card) -> IllegalMove | None:
    """Why this card may not be among the General's discards."""
    if card not in view.hand:
        return NotInHand(card)
    if card == view.public.magic:
        return MustKeepMagicCard(card)
    return None


def _check_bid(public: PublicView, bid: Bid) -> IllegalMove | None:
    lowest = max(1, min(public.house.minimum_bid, public.hand_size))
    if not lowest <= bid.tricks <= public.hand_size:
        return BidOutOfRange(lowest, public.hand_size)
    highest = public.highest
    if highest and highest.bid and bid <= highest.bid:
        return BidTooLow(highest.bid)
    return None


def _check_discard(view: SeatView, cards: Cards) -> IllegalMove | None:
    for card in cards:
        if refusal := check_put_back(view, card):
            return refusal
    if not len(cards) == len(set(cards)) == view.public.kitty_size:
        return WrongDiscardCount(view.public.kitty_size)
    return None


def _check_play(view: SeatView, card: Card) -> IllegalMove | None:
    public = view.public
    if card not in view.hand:
        return NotInHand(card)
    if public.trick and public.trick.cards:
        led = public.trick.cards[0].suit
        excused = public.house.magic_any_time and card == public.magic
        if card.suit is not led and not excused and any(held.suit is led for held in view.hand):
            return MustFollowSuit(led)
    elif not public.tricks and (trump := public.trump) is not None:
        holds_trump = any(held.suit is trump for held in view.hand)
        return MustLeadTrump(trump) if holds_trump and card.suit is not trump else None
    return None
