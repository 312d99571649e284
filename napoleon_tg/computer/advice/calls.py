"""Why one call is better than another, with this hand and after this auction."""

from collections.abc import Iterator

from ...rules import Card, SeatView, Suit
from ..bits import LOW, pack, suit_of, top
from ..taught import ACE, KING, QUEEN, next_below, of_suit, taught_call, to_spare
from .auction import bid_by_others
from .reasons import CoversLosers, Detail, Point, Promotes, PromotesNothing, StrongPartner, kind_of

_SPARE_ALONE = {4: 1.0, 5: 0.5}
"""By the number of players, the tricks by which the count must exceed the bid for a thought of going alone."""


def is_sound(view: SeatView, card: Card) -> bool:
    """Whether this is the lessons' call, or has a reason to differ from it."""
    taught = taught_call(view).card
    return card == taught or bool(differences(view, card, taught))


def call_details(view: SeatView, card: Card, instead: Card | None = None) -> tuple[Detail, ...]:
    """What kind of call this is, if its `Reason` does not tell, and then why this card.

    It is set against `instead`, or else against the lessons' call.
    """
    taught = taught_call(view).card
    points = differences(view, card, instead or taught) if instead or card != taught else [*_merits(view, card)][:1]
    if _is_low(view, card):
        about_the_suit = any(isinstance(point, StrongPartner | CoversLosers) for point in points)
        return (Point.LOW_CALL, *points) if about_the_suit else (Point.LOW_CALL, *points, Point.ANY_LOW)
    if card == taught and card.suit is not view.public.trump and _holds_top_trumps(view):
        return (Point.TOP_TRUMPS_HELD, *points)
    return tuple(points)


def differences(view: SeatView, card: Card, instead: Card) -> list[Detail]:
    """What is wrong with calling `instead`, and the weightiest thing that speaks for `card` and not for it."""
    points: list[Detail] = []
    if instead in view.hand and card not in view.hand:
        points.append(Point.NEEDS_PARTNER)
    elif _is_low(view, card) and _is_top_missing(view, instead) and next_below(view.hand, instead) is None:
        points.append(PromotesNothing(instead))
    shared = [*map(kind_of, _merits(view, instead))]
    own = [point for point in _merits(view, card) if kind_of(point) not in shared]
    return [*points, *own[:1]][: 2 if _is_low(view, card) and instead not in view.hand else 1]


def _is_top_missing(view: SeatView, card: Card) -> bool:
    called = pack([card])
    return called == top(suit_of(called) & ~pack(view.hand))


def _is_low(view: SeatView, card: Card) -> bool:
    """Whether it is a partner's card that would hardly take a trick if it were not called."""
    return bool(pack([card]) & LOW) and card not in view.hand and not _is_top_missing(view, card)


def _merits(view: SeatView, card: Card) -> Iterator[Detail]:
    contract, held, is_trump = view.public.contract, of_suit(view.hand, card.suit), card.suit is view.public.trump
    assert contract is not None
    if card in view.hand:
        if to_spare(view, contract.bid) >= _SPARE_ALONE[view.public.players]:
            yield Point.NEEDS_NO_PARTNER
        return
    if _is_top_missing(view, card):
        if is_trump and card.rank == QUEEN:
            yield Point.THIRD_TRUMP
        if below := next_below(view.hand, card):
            yield Promotes(below)
    if bid_by_others(view, card.suit):
        yield StrongPartner(card.suit)
    if is_trump:
        return
    if _is_top_missing(view, card) and all(len(held) >= len(of_suit(view.hand, suit)) for suit in Suit):
        yield Point.OWN_LONG_SUIT
    if held and all(own.rank < KING for own in held):
        yield CoversLosers(card.suit)


def _holds_top_trumps(view: SeatView) -> bool:
    return {ACE, KING} <= {card.rank for card in of_suit(view.hand, view.public.trump)}
