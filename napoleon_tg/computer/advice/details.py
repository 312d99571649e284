"""The details that set a move apart from others for which the same reason would hold."""

from collections.abc import Iterator

from ...rules import Action, Bid, Call, Card, Discard, Pass, Play, SeatView, legal_cards
from ..bits import ALL, SUITS, above, bottom, card_of, cheapest, count, pack, rank, suit_of, top
from ..position import Position, beating, history, void_seats
from .auction import word_contrast, word_details
from .calls import call_details, differences
from .explain import explain, reasons_for_card
from .reasons import Detail, DrivesOut, Grounds, KeepsEqual, Outranked, Point, Reason, kind_of

_LONG_LEAD = 3
"""The fewest cards that may be called a long suit."""
_SAYS_ALREADY = {
    Reason.TOP_OF_SUIT: (Point.UNBEATEN,),
    Reason.LOW_CARD: (Point.LOWEST, Point.LOWEST_BUT_TRUMPS, Point.LOWEST_TO_FOLLOW),
}
"""The details that would only repeat a reason."""


def grounds(view: SeatView, action: Action) -> Grounds:
    """The reason and the details that explain a legal move. They are true whether the move is good or bad."""
    reason = explain(view, action)
    match action:
        case Pass() | Bid():
            return Grounds(reason, word_details(view, action))
        case Call(card):
            return Grounds(reason, call_details(view, card))
        case Discard():
            return Grounds(reason)
        case Play(card):
            return _with_detail(reason, next(_details_of_card(view, card, reason), None))


def contrast(view: SeatView, better: Action, move: Action) -> Grounds | None:
    """The grounds to prefer `better` to `move`, or None if all that can be said for it is just as true of `move`."""
    said = grounds(view, better)
    if isinstance(better, Bid | Pass) and isinstance(move, Bid | Pass):
        details = word_contrast(view, better, move)
        return Grounds(said.reason, details) if details else None
    if isinstance(better, Call) and isinstance(move, Call) and differences(view, better.card, move.card):
        return Grounds(said.reason, call_details(view, better.card, move.card))
    if isinstance(better, Play) and isinstance(move, Play):
        return _card_contrast(view, better.card, move.card, said)
    own = grounds(view, move)
    new_reason = said.reason not in (own.reason, Reason.JUDGEMENT)
    return said if new_reason or set(said.details) - set(own.details) else None


def _card_contrast(view: SeatView, better: Card, played: Card, said: Grounds) -> Grounds | None:
    if played == view.public.magic:
        return Grounds(Reason.SAVES_MAGIC)
    shared = [*map(kind_of, _details_of_card(view, played, explain(view, Play(played))))]
    news = (detail for detail in _details_of_card(view, better, said.reason) if kind_of(detail) not in shared)
    found = _with_detail(said.reason, next(news, None))
    return found if found.details or said.reason not in (*reasons_for_card(view, played), Reason.JUDGEMENT) else None


def _with_detail(reason: Reason, detail: Detail | None) -> Grounds:
    return Grounds(reason, () if detail is None or detail in _SAYS_ALREADY.get(reason, ()) else (detail,))


def _details_of_card(view: SeatView, played: Card, reason: Reason) -> Iterator[Detail]:
    """The details that are true of a legal card, the most telling first."""
    at, card, hand = history(view.public)[-1], pack([played]), pack(view.hand)
    unseen = ALL & ~(at.played | hand | pack(view.kitty or ()))
    winners = beating(at, pack(legal_cards(view))) if at.led else 0
    if reason is Reason.ONLY_CARD or (card == at.magic and card != winners):
        return
    if not at.led:
        yield from _details_of_lead(at, card, hand, unseen)
    elif card == winners:
        yield Point.ONLY_WINNER
    elif card & winners:
        if reason is not Reason.TAKES_TRICK and _is_master(at, card, unseen):
            yield Point.UNBEATEN
        if card == bottom(winners & ~at.magic):
            yield Point.CHEAPEST_WINNER
    elif not card & at.led:
        yield from _details_of_throw(at, card, hand, unseen)
    elif card == bottom(hand & at.led & ~at.magic):
        yield Point.LOWEST_TO_FOLLOW if card == bottom(hand & at.led) else Point.LOWEST_BUT_MAGIC
    else:
        yield from _details_of_loser(at, card, hand, unseen)


def _details_of_lead(at: Position, card: int, hand: int, unseen: int) -> Iterator[Detail]:
    suit = suit_of(card)
    if _is_master(at, card, unseen):
        yield Point.UNBEATEN
    if at.turn == at.general and unseen & suit & at.magic:
        yield Point.SEEKS_SECRETARY
    if _frees_a_trump(at, card, hand, unseen):
        yield Point.LAST_OF_SUIT
    best = top(hand & suit & ~at.magic)
    higher = above(unseen & suit, best) | unseen & suit & at.magic
    if count(higher) == 1 and card != best:
        yield DrivesOut(card_of(higher), card_of(best))
    if count(hand & suit) == max(_LONG_LEAD, *(count(hand & other) for other in SUITS)):
        yield Point.LONGEST


def _details_of_throw(at: Position, card: int, hand: int, unseen: int) -> Iterator[Detail]:
    if _frees_a_trump(at, card, hand, unseen):
        yield Point.LAST_OF_SUIT
    if rank(card) == rank(cheapest(hand)):
        yield Point.LOWEST
    if not card & at.trumps and rank(card) == rank(cheapest(hand & ~at.trumps)):
        yield Point.LOWEST_BUT_TRUMPS
    kept = hand & ~(card | at.trumps | at.magic)
    if all(_is_master(at, bottom(kept & suit), unseen) for suit in SUITS if kept & suit):
        yield Point.KEEPS_WINNERS
    yield from _details_of_loser(at, card, hand, unseen)


def _details_of_loser(at: Position, card: int, hand: int, unseen: int) -> Iterator[Detail]:
    suit = suit_of(card)
    higher = above(unseen & suit, card)
    equals = [other for other in _each(hand & suit & ~(card | at.magic)) if above(unseen & suit, other) == higher]
    if equals and count(higher) <= 1:
        yield KeepsEqual(card_of(equals[-1]))
    if higher and card == bottom(hand & suit & ~at.magic):
        yield Outranked(count(higher))


def _each(cards: int) -> list[int]:
    return [1 << place for place in range(cards.bit_length()) if cards >> place & 1]


def _is_master(at: Position, card: int, unseen: int) -> bool:
    out = unseen & suit_of(card)
    return not above(out, card) and not out & at.magic


def _frees_a_trump(at: Position, card: int, hand: int, unseen: int) -> bool:
    """Whether the hand could trump this card's suit afterwards, and somebody else may still have one to lead."""
    suit = suit_of(card)
    holders = ((1 << at.players) - 1) & ~void_seats(at, suit) & ~(1 << at.turn)
    # Those who have yet to follow to this trick will use up as many cards of the suit.
    left = count(unseen & suit) - (0 if at.led else count(holders))
    return card == hand & suit and bool(hand & at.trumps & ~card) and bool(holders) and left > 0
