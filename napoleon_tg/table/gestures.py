"""Taps on a panel. A card or a pass is one tap; a bid, the call and the exchange are drafted, then confirmed."""

from msgspec import Struct
from msgspec.structs import replace

from .. import rules
from ..rules import Action, Bid, Call, Card, Discard, Pass, Phase, Play, Refusal, SeatView, Suit, in_order
from ..rules.refusals import NotYourTurn, WrongDiscardCount, WrongPhase
from . import ahead
from .ahead import Finish, KeepPassing, Unqueue
from .drafts import Draft
from .events import Change, Result
from .match import move
from .presence import come_back
from .refusals import Declined, Refused, Why
from .state import Stage, Table


class ShowBids(Struct, frozen=True):
    lowest: int


class PickBid(Struct, frozen=True):
    bid: Bid


class PickSuit(Struct, frozen=True):
    suit: Suit


class PickCard(Struct, frozen=True):
    card: Card


class PutBack(Struct, frozen=True):
    card: Card


class Keep(Struct, frozen=True):
    card: Card


class Back(Struct, frozen=True):
    pass


class SoFar(Struct, frozen=True):
    """Opens or closes the panel's page that shows the round so far."""

    open: bool


Gesture = (
    Action | ShowBids | PickBid | PickSuit | PickCard | PutBack | Keep | Back | SoFar | Unqueue | KeepPassing | Finish
)


def tap(table: Table, user: int, turn: int, gesture: Gesture, now: float, *, in_app: bool = False) -> Result:
    """Applies a tap on a panel or in the app. Any tap brings an absent player back, even if its move is refused."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    seat = table.seat_of(user)
    if seat is None or table.seats[seat].holder is None:
        return Declined(Why.NOT_SEATED)
    back = come_back(table, user, now, tapped=True)
    if isinstance(back, Refusal):
        return _tap(table, seat, turn, gesture, now, in_app)
    result = _tap(back.table, seat, turn, gesture, now, in_app)
    return back if isinstance(result, Refusal) else back.then(result)


def check_turn(table: Table, seat: int, turn: int) -> Refused | None:
    """Why this seat may not use a button that was drawn for this turn number, or None if it may."""
    if table.public is None or table.public.turn is None:
        return Declined(Why.STALE)
    if table.public.turn != seat:
        return NotYourTurn(table.public.turn)
    return None if turn == table.turn else Declined(Why.STALE)


def _tap(table: Table, seat: int, turn: int, gesture: Gesture, now: float, in_app: bool) -> Result:
    if table.round is None or not table.in_round:
        return Declined(Why.ALREADY_PAUSED if table.paused else Why.STALE)
    if not in_app:
        table = table.with_seat(seat, tapped_at=now, reading=gesture == SoFar(True))
    match gesture:
        case SoFar():
            return Change(table)
        case _ if table.paused:
            return Declined(Why.ALREADY_PAUSED)
        case Play() | Unqueue():
            return ahead.tap_card(table, seat, turn, gesture, now)
        case KeepPassing(on):
            return ahead.keep_passing(table, seat, turn, on, now)
        case Finish():
            return ahead.finish(table, seat, turn, now)
    if refusal := check_turn(table, seat, turn):
        return refusal
    assert table.round is not None
    if isinstance(gesture, Action):
        confirmed = in_app or _matches_draft(table.draft, gesture)
        return move(table, seat, gesture, now) if confirmed else Declined(Why.STALE)
    draft = _redraft(table.round.view(seat), table.draft, gesture)
    return draft if isinstance(draft, Refusal) else Change(replace(table, draft=draft))


def _matches_draft(draft: Draft, action: Action) -> bool:
    """Whether the action matches the draft. Confirm counts only for the choice that is on the panel now."""
    match action:
        case Pass() | Play():
            return True
        case Bid():
            return draft.bid == action
        case Call(card):
            return draft.card == card
        case Discard(cards):
            return draft.discards == cards


def _redraft(view: SeatView, draft: Draft, gesture: Gesture) -> Draft | Refused:
    public = view.public
    match public.phase, gesture:
        case Phase.AUCTION, ShowBids(lowest) if 1 <= lowest <= public.hand_size:
            return Draft(bids_from=lowest)
        case Phase.AUCTION, PickBid(bid):
            return rules.check(view, bid) or replace(draft, bid=bid)
        case Phase.AUCTION, Back():
            return replace(draft, bid=None)
        case Phase.CALL, PickSuit(suit):
            return Draft(suit=suit)
        case Phase.CALL, PickCard(card):
            return rules.check(view, Call(card)) or Draft(suit=card.suit, card=card)
        case Phase.CALL | Phase.EXCHANGE, Back():
            return Draft(suit=draft.suit) if draft.card else Draft()
        case Phase.EXCHANGE, PutBack(card):
            discards = in_order({*draft.discards, card})
            if len(discards) > public.kitty_size:
                return WrongDiscardCount(public.kitty_size)
            return rules.check_put_back(view, card) or Draft(discards=discards)
        case Phase.EXCHANGE, Keep(card):
            return Draft(discards=tuple(other for other in draft.discards if other != card))
    return WrongPhase()
