"""Dealing a round, and moving it on: a round and an action give the next round, or a refusal."""

from collections.abc import Sequence

from msgspec.structs import replace

from .actions import Action, Bid, Call, Discard, Pass, Play, Strain
from .cards import DECK, Card, Cards, Suit, in_order
from .house import HouseRules
from .legal import check
from .refusals import IllegalMove
from .state import HAND_SIZES, Contract, Deal, Phase, PublicView, Round, Trick, Word


def deal(deck: Sequence[Card], players: int, dealer: int = 0, house: HouseRules | None = None) -> Round:
    """A new round. The deck is cut into one hand per seat, in order, and the rest is the kitty."""
    if players not in HAND_SIZES or not 0 <= dealer < players:
        raise ValueError("a round has four or five players, one of whom deals")
    if tuple(sorted(deck)) != DECK:
        raise ValueError("a deal holds each of the 52 cards once")
    size = HAND_SIZES[players]
    hands = tuple(in_order(deck[seat * size : (seat + 1) * size]) for seat in range(players))
    kitty = in_order(deck[players * size :])
    public = PublicView(players, house or HouseRules(), dealer, Phase.AUCTION, turn=None)
    return Round(replace(public, turn=public.opener), Deal(hands, kitty), hands, kitty)


def as_dealt(round_: Round) -> Round:
    """The same round before its first move."""
    public, deck = round_.public, [card for pile in (*round_.deal.hands, round_.deal.kitty) for card in pile]
    return deal(deck, public.players, public.dealer, public.house)


def apply(round_: Round, seat: int, action: Action) -> Round | IllegalMove:
    if refusal := check(round_.view(seat), action):
        return refusal
    match action:
        case Pass():
            return replace(round_, public=_speak(round_.public, Word(seat, None)))
        case Bid():
            return replace(round_, public=_speak(round_.public, Word(seat, action)))
        case Call(card):
            return _call(round_, seat, card)
        case Discard(cards):
            return _discard(round_, seat, cards)
        case Play(card):
            return _play_last_trick(_play(round_, seat, card))


def winning_card(cards: Cards, trump: Suit | None, magic: Card | None) -> Card:
    """The card that takes a trick, or is taking it so far."""
    led = cards[0].suit
    return max(cards, key=lambda card: (card == magic, card.suit is trump, card.suit is led, card.rank))


def _speak(public: PublicView, word: Word) -> PublicView:
    public = replace(public, auction=(*public.auction, word))
    highest = public.highest
    # After a bid, those who had passed may speak again, unless the house rule makes a pass final.
    since = public.auction.index(highest) if highest and not public.house.pass_is_final else 0
    done = {said.seat for said in public.auction[since:] if said.bid is None}
    if highest:
        done.add(highest.seat)
    waiting = [seat for step in range(1, public.players) if (seat := (word.seat + step) % public.players) not in done]
    if waiting and word.bid != Bid(public.hand_size, Strain.NO_TRUMP):
        return replace(public, turn=waiting[0])
    if highest and highest.bid:
        return replace(public, phase=Phase.CALL, turn=highest.seat, contract=Contract(highest.seat, highest.bid))
    return replace(public, phase=Phase.PASSED_OUT, turn=None)


def _call(round_: Round, general: int, card: Card) -> Round:
    if round_.public.house.kitty_exchange:
        hands = _with_hand(round_, general, in_order(round_.hands[general] + round_.kitty))
        return replace(round_, public=replace(round_.public, magic=card, phase=Phase.EXCHANGE), hands=hands, kitty=())
    return replace(round_, public=replace(round_.public, magic=card, phase=Phase.TRICKS, trick=Trick(general)))


def _discard(round_: Round, general: int, cards: Cards) -> Round:
    kept = tuple(card for card in round_.hands[general] if card not in cards)
    public = replace(round_.public, phase=Phase.TRICKS, trick=Trick(general))
    return replace(round_, public=public, hands=_with_hand(round_, general, kept), kitty=in_order(cards))


def _play(round_: Round, seat: int, card: Card) -> Round:
    public = round_.public
    assert public.trick is not None
    leader, cards = public.trick.leader, (*public.trick.cards, card)
    if card == public.magic:
        public = replace(public, magic_player=seat)
    if len(cards) < public.players:
        public = replace(public, trick=Trick(leader, cards), turn=(seat + 1) % public.players)
    else:
        winner = (leader + cards.index(winning_card(cards, public.trump, public.magic))) % public.players
        public = replace(
            public, tricks=(*public.tricks, Trick(leader, cards, winner)), trick=Trick(winner), turn=winner
        )
        if len(public.tricks) == public.hand_size:
            public = replace(public, phase=Phase.FINISHED, trick=None, turn=None)
    hand = tuple(held for held in round_.hands[seat] if held != card)
    return replace(round_, public=public, hands=_with_hand(round_, seat, hand))


def _play_last_trick(round_: Round) -> Round:
    """Plays the last trick automatically. No other card is played so, or the table would learn that it was forced."""
    while (seat := round_.public.turn) is not None and len(round_.public.tricks) == round_.public.hand_size - 1:
        round_ = _play(round_, seat, round_.hands[seat][0])
    return round_


def _with_hand(round_: Round, seat: int, hand: Cards) -> tuple[Cards, ...]:
    return (*round_.hands[:seat], hand, *round_.hands[seat + 1 :])
