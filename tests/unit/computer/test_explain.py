"""Each reason's sentence, checked against the whole round for every legal move, good or bad."""

from random import Random

import pytest

from napoleon_tg.computer import Level, Reason, choose, explain
from napoleon_tg.rules import DECK, Call, Pass, Phase, Play, legal_bids, legal_cards, winning_card
from tests.support.rounds import ALL_HOUSE_RULES, random_action
from tests.unit.computer.games import turns
from tests.unit.computer.truths import allows

pytestmark = pytest.mark.slow


def moves(view, rng):
    match view.public.phase:
        case Phase.AUCTION:
            return [Pass(), *legal_bids(view.public)]
        case Phase.CALL:
            return [Call(card) for card in DECK]
        case Phase.EXCHANGE:
            return [choose(view, Level.NORMAL, 0), *(random_action(view, rng) for _ in range(20))]
    return [Play(card) for card in legal_cards(view)]


def true_before_the_tricks(view, action, reason):
    public, hand = view.public, view.hand
    suits = [card.suit for card in hand]
    match reason:
        case Reason.TOO_WEAK:
            long = [None, *(suit for suit in suits if suits.count(suit) >= min(4, max(map(suits.count, suits))))]
            return action == Pass() and not any(
                allows(view, bid) for bid in legal_bids(public) if bid.strain.trump in long
            )
        case Reason.LONGEST_SUIT:
            return all(suits.count(action.strain.trump) >= suits.count(suit) for suit in suits)
        case Reason.STRONG_ENOUGH:
            return allows(view, action)
        case Reason.TOP_MISSING_TRUMP | Reason.TOP_MISSING_CARD:
            suit = public.trump if reason is Reason.TOP_MISSING_TRUMP else action.card.suit
            return action.card == max(card for card in DECK if card.suit is suit and card not in hand)
        case Reason.GO_ALONE:
            return action.card in hand
        case Reason.EMPTIES_SUIT:
            kept = {card.suit for card in hand if card not in action.cards}
            return kept < set(suits) and public.trump in kept
        case Reason.KEEPS_BEST:
            return all(card.suit is not public.trump and card.rank != 12 for card in action.cards)
    return reason is Reason.JUDGEMENT


def true_of_a_card(round_, view, card, reason):
    public, table, legal = view.public, view.public.trick.cards, legal_cards(view)
    others = [held for seat, hand in enumerate(round_.hands) if seat != view.seat for held in hand]

    def goes_ahead(card):
        return bool(table) and winning_card((*table, card), public.trump, public.magic) == card

    def attacks(seat):
        return seat == public.contract.general or public.magic in (*round_.hands[seat], *public.played_by(seat))

    match reason:
        case Reason.ONLY_CARD:
            return legal == (card,)
        case Reason.MAGIC_WINS:
            return card == public.magic
        case Reason.DRAWS_TRUMPS:
            unseen = (*others, *(round_.kitty if view.kitty is None else ()))
            return not table and card.suit is public.trump and any(held.suit is card.suit for held in unseen)
        case Reason.TOP_OF_SUIT:
            return not any(held.suit is card.suit and (held > card or held == public.magic) for held in others)
        case Reason.TAKES_TRICK:
            return len(table) == public.players - 1 and goes_ahead(card)
        case Reason.TRUMPS_IN:
            return (
                card.suit is public.trump and goes_ahead(card) and all(c.suit is not table[0].suit for c in view.hand)
            )
        case Reason.BEATS_TABLE:
            return goes_ahead(card)
        case Reason.PARTNER_WINNING:
            place = table.index(winning_card(table, public.trump, public.magic))
            return attacks((public.trick.leader + place) % public.players) == attacks(view.seat) and not goes_ahead(
                card
            )
        case Reason.CANNOT_WIN:
            return bool(table) and not any(map(goes_ahead, legal))
        case Reason.SAVES_MAGIC:
            return public.magic in legal and card != public.magic
        case Reason.LOW_CARD:
            suit = [held for held in view.hand if held.suit is card.suit]
            return card == min(suit) < max(suit)
    return reason is Reason.JUDGEMENT


def test_every_reason_is_given_and_only_when_it_is_true():
    rng, given = Random(1), set()
    for players in (4, 5):
        for house in ALL_HOUSE_RULES:
            for round_, view in turns(players, house, rounds=4):
                for action in moves(view, rng):
                    reason = explain(view, action)
                    given.add(reason)
                    if isinstance(action, Play):
                        assert true_of_a_card(round_, view, action.card, reason), (view, action, reason)
                    else:
                        assert true_before_the_tricks(view, action, reason), (view, action, reason)
    assert given == set(Reason)
