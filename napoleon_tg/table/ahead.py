"""Playing ahead: a queued card, passes for the rest of an auction, and finishing a round that is settled."""

from msgspec import Struct
from msgspec.structs import replace

from ..rules import Card, Pass, Phase, Play, PublicView, SeatView
from ..rules.legal import check_ahead
from ..rules.settled import is_settled_for
from .drafts import Ahead
from .events import Change, Result
from .match import move, play_out
from .refusals import Declined, Why
from .state import Table, TableView

DOUBLE_TAP_SECONDS = 1
"""A second tap within this time is ignored. Otherwise a double tap could queue a move and take it back at once."""


class Unqueue(Struct, frozen=True):
    card: Card


class KeepPassing(Struct, frozen=True):
    on: bool


class Finish(Struct, frozen=True):
    pass


def tap_card(table: Table, seat: int, drawn_at: int, gesture: Play | Unqueue, now: float) -> Result:
    """Plays the card on that seat's turn, and otherwise queues it or takes it back."""
    assert table.round is not None
    view, play = table.round.view(seat), Play(gesture.card)
    public = view.public
    if public.trick is None:
        return Declined(Why.STALE)
    if not _oldest_accepted_turn(table, public, seat) <= drawn_at <= table.turn:
        return Declined(Why.TRICK_OVER)
    if public.turn == seat:
        return move(table, seat, play, now)
    return check_ahead(view, gesture.card) or Change(_with_queued(table, seat, play, isinstance(gesture, Play), now))


def keep_passing(table: Table, seat: int, drawn_at: int, on: bool, now: float) -> Result:
    public = table.public
    if public is None or public.phase is not Phase.AUCTION or not 0 <= table.turn - drawn_at <= len(public.auction):
        return Declined(Why.AUCTION_OVER)
    table = _with_queued(table, seat, Pass(), on, now)
    return move(table, seat, Pass(), now) if on and public.turn == seat else Change(table)


def can_finish(table: Table | TableView, own: SeatView) -> bool:
    return table.kind.offers_finish and is_settled_for(own)


def finish(table: Table, seat: int, drawn_at: int, now: float) -> Result:
    assert table.round is not None
    public = table.round.public
    played = public.players * len(public.tricks) + len(public.trick.cards if public.trick else ())
    if not can_finish(table, table.round.view(seat)) or not 0 <= table.turn - drawn_at <= played:
        return Declined(Why.STALE)
    return play_out(replace(table, finished_by=seat), now)


def _oldest_accepted_turn(table: Table, public: PublicView, seat: int) -> int:
    """The oldest turn number for which a card's button is still accepted.

    Panels lag behind the table, so any button drawn since this trick was led is accepted. A player who is on turn to
    follow may even use a button drawn just after their own last card. A player who leads may not.
    """
    assert public.trick is not None
    led_at = table.turn - len(public.trick.cards)
    if public.turn == seat and public.trick.cards and public.tricks:
        return led_at - (public.tricks[-1].leader - 1 - seat) % public.players
    return led_at


def _with_queued(table: Table, seat: int, move: Play | Pass, on: bool, now: float) -> Table:
    before = table.ahead.get(seat)
    if before and before.move == move:
        if before.on == on or now - before.at < DOUBLE_TAP_SECONDS:
            return table
    elif not on:
        return table
    return replace(table, ahead=table.ahead | {seat: Ahead(move, on, now)})
