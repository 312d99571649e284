"""The moves that are worth a search."""

from itertools import product
from random import Random

from ...rules import Action, Call, Card, Discard, Phase, Play, SeatView, Suit, check, in_order, legal_cards
from ..advice.auction import sound_words
from ..advice.calls import is_sound
from ..bits import ALL, LOW, SUITS, card_of, pack, top, unpack
from ..levels import Level
from ..position import Position, history
from ..rules_of_thumb import by_rule
from ..taught import taught_call


def candidates(view: SeatView) -> list[Action]:
    """Legal moves for the seat on turn. The lessons' bid or call comes first, or else normal's move.

    Another bid or call is tried only if there is a reason for it that a player can be told.
    """
    moves: list[Action]
    match view.public.phase:
        case Phase.AUCTION:
            moves = [*sound_words(view)]
        case Phase.CALL:
            moves = [taught_call(view), *_calls(view)]
        case Phase.EXCHANGE:
            moves = [by_rule(view, Level.NORMAL, seed=0), *_discards(view)]
        case _:
            at = history(view.public)[-1]
            others = [Play(card) for card in legal_cards(view) if not _has_twin(view, at, card)]
            moves = [by_rule(view, Level.NORMAL, seed=0), *others]
    return list(dict.fromkeys(moves))


def _calls(view: SeatView) -> list[Action]:
    missing = [top(suit & ~pack(view.hand)) for suit in SUITS]
    # Calling a card of one's own is going alone, and a low one gains a trick.
    own = [min(cards) for suit in Suit if (cards := _of_suit(view, suit))]
    calls = map(Call, (*map(card_of, missing), *own, *_decoys(view)))
    return [call for call in calls if check(view, call) is None and is_sound(view, call.card)]


def _decoys(view: SeatView) -> list[Card]:
    """A low card of each suit that the General lacks. Calling it gains a trick, and looks like going alone.

    Its rank is drawn at random to resemble the lowest card of a suit in a real hand, so that it gives nothing away.
    """
    hand = pack(view.hand)
    chance = Random(hand)
    lacking = [unpack(suit & LOW & ~hand) for suit in SUITS]
    return [min(chance.choices(cards, k=2)) for cards in lacking if cards]


def _of_suit(view: SeatView, suit: Suit) -> list[Card]:
    """The hand's cards of one suit, lowest first, without the Magic Card."""
    return sorted(card for card in view.hand if card.suit is suit and card != view.public.magic)


def _discards(view: SeatView) -> list[Action]:
    """Every way to take the discards from the bottom of the suits."""
    suits, size = [_of_suit(view, suit) for suit in Suit], view.public.kitty_size
    options: list[Action] = []
    for shares in product(*(range(min(len(cards), size) + 1) for cards in suits)):
        if sum(shares) == size:
            chosen = (card for cards, share in zip(suits, shares, strict=True) for card in cards[:share])
            options.append(Discard(in_order(chosen)))
    return options


def _has_twin(view: SeatView, at: Position, card: Card) -> bool:
    """Whether the next lower card in the hand would do just the same."""
    lower = [held for held in _of_suit(view, card.suit) if held < card]
    if not lower or card == view.public.magic:
        return False
    between = pack([card]) - 2 * pack(lower[-1:])
    live = ALL & ~(at.played | pack(view.hand) | pack(view.kitty or ()) | at.magic) | at.best
    return not between & live
