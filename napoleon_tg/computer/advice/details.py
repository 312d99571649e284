"""The details that set a move apart from others for which the same reason would hold."""

from ...rules import Action, Bid, Call, Card, Discard, Pass, Play, SeatView, legal_cards
from ..bits import ALL, SUITS, above, bottom, card_of, cheapest, count, pack, rank, suit_of, top
from ..position import Position, beating, history, void_seats
from .auction import word_contrast, word_details
from .calls import call_details, differences
from .explain import explain
from .reasons import Detail, DrivesOut, Grounds, KeepsEqual, Outranked, Point, Reason

_LONG_LEAD = 3
"""The fewest cards that may be called a long suit."""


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
            detail = None if reason is Reason.ONLY_CARD else _detail_of_card(view, card, reason)
            return Grounds(reason, (detail,) if detail else ())


def contrast(view: SeatView, better: Action, move: Action) -> Grounds | None:
    """The grounds to prefer `better` to `move`, or None if all that can be said for it is just as true of `move`."""
    said, own = grounds(view, better), grounds(view, move)
    if isinstance(better, Bid | Pass) and isinstance(move, Bid | Pass):
        details = word_contrast(view, better, move)
        return Grounds(said.reason, details) if details else None
    if isinstance(better, Call) and isinstance(move, Call) and differences(view, better.card, move.card):
        return Grounds(said.reason, call_details(view, better.card, move.card))
    if view.public.magic and move == Play(view.public.magic):
        return Grounds(Reason.SAVES_MAGIC)
    new_reason = said.reason not in (own.reason, Reason.JUDGEMENT)
    return said if new_reason or set(said.details) - set(own.details) else None


def _detail_of_card(view: SeatView, played: Card, reason: Reason) -> Detail | None:
    at, card, hand = history(view.public)[-1], pack([played]), pack(view.hand)
    unseen = ALL & ~(at.played | hand | pack(view.kitty or ()))
    if not at.led:
        return None if reason in (Reason.MAGIC_WINS, Reason.TOP_OF_SUIT) else _detail_of_lead(at, card, hand, unseen)
    winners = beating(at, pack(legal_cards(view)))
    if card == winners:
        return Point.ONLY_WINNER
    if card & winners:
        if card == at.magic:
            return None
        if reason is not Reason.TAKES_TRICK and _is_master(at, card, unseen):
            return Point.UNBEATEN
        return Point.CHEAPEST_WINNER if card == bottom(winners & ~at.magic) else None
    if not card & at.led:
        throw = _detail_of_throw(at, card, hand, unseen)
        return None if reason is Reason.LOW_CARD and throw in (Point.LOWEST, Point.LOWEST_BUT_TRUMPS) else throw
    if card == bottom(hand & at.led & ~at.magic):
        if card != bottom(hand & at.led):
            return Point.LOWEST_BUT_MAGIC
        return None if reason is Reason.LOW_CARD else Point.LOWEST_TO_FOLLOW
    return _detail_of_loser(at, card, hand, unseen)


def _detail_of_lead(at: Position, card: int, hand: int, unseen: int) -> Detail | None:
    suit = suit_of(card)
    if _is_master(at, card, unseen):
        return Point.UNBEATEN
    if at.turn == at.general and unseen & suit & at.magic:
        return Point.SEEKS_SECRETARY
    if _frees_a_trump(at, card, hand, unseen):
        return Point.LAST_OF_SUIT
    best = top(hand & suit & ~at.magic)
    higher = above(unseen & suit, best) | unseen & suit & at.magic
    if count(higher) == 1 and card != best:
        return DrivesOut(card_of(higher), card_of(best))
    longest = max(_LONG_LEAD, *(count(hand & other) for other in SUITS))
    return Point.LONGEST if count(hand & suit) == longest else None


def _detail_of_throw(at: Position, card: int, hand: int, unseen: int) -> Detail | None:
    if _frees_a_trump(at, card, hand, unseen):
        return Point.LAST_OF_SUIT
    if rank(card) == rank(cheapest(hand)):
        return Point.LOWEST
    if not card & at.trumps and rank(card) == rank(cheapest(hand & ~at.trumps)):
        return Point.LOWEST_BUT_TRUMPS
    kept = hand & ~(card | at.trumps | at.magic)
    if all(_is_master(at, bottom(kept & suit), unseen) for suit in SUITS if kept & suit):
        return Point.KEEPS_WINNERS
    return _detail_of_loser(at, card, hand, unseen)


def _detail_of_loser(at: Position, card: int, hand: int, unseen: int) -> Detail | None:
    suit = suit_of(card)
    higher = above(unseen & suit, card)
    equals = [other for other in _each(hand & suit & ~(card | at.magic)) if above(unseen & suit, other) == higher]
    if equals and count(higher) <= 1:
        return KeepsEqual(card_of(equals[-1]))
    return Outranked(count(higher)) if higher and card == bottom(hand & suit & ~at.magic) else None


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
