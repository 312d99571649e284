"""What singles a move out, checked in cards against the position, for every legal move."""

from random import Random

import pytest

from napoleon_tg.computer import Level, Reason, choose
from napoleon_tg.computer.advice.details import grounds
from napoleon_tg.computer.advice.reasons import DrivesOut, Grounds, KeepsEqual, Outranked, Point, Worth
from napoleon_tg.computer.bidding import reaches
from napoleon_tg.rules import DECK, Bid, Card, HouseRules, Play, legal_bids, legal_cards, read_round, winning_card
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.learn import hints
from tests.support.rounds import ALL_HOUSE_RULES
from tests.unit.computer.games import DEAL, turns
from tests.unit.computer.test_explain import moves

pytestmark = pytest.mark.slow


def true_of_a_card(view, card, detail):
    public, table, hand, trump = view.public, view.public.trick.cards, view.hand, view.public.trump
    seen = {*hand, *(view.kitty or ()), *(each for seat in range(public.players) for each in public.played_by(seat))}
    plain = [held for held in hand if held != public.magic]

    def unseen(own):
        return [other for other in DECK if other not in seen and other.suit is own.suit]

    def over(own):
        return [other for other in unseen(own) if other > own or other == public.magic]

    def length(suit):
        return sum(held.suit is suit for held in hand)

    ahead = [own for own in legal_cards(view) if table and winning_card((*table, own), trump, public.magic) == own]
    match detail:
        case Point.LOWEST_TO_FOLLOW:
            return card == min(held for held in plain if held.suit is table[0].suit)
        case Point.LAST_OF_SUIT:
            return length(card.suit) == 1 and card.suit is not trump and length(trump) > 0
        case Point.LOWEST:
            return card.rank == min(held.rank for held in hand)
        case Point.LOWEST_BUT_TRUMPS:
            return card.suit is not trump and card.rank == min(held.rank for held in hand if held.suit is not trump)
        case Point.KEEPS_WINNERS:
            return all(held.suit is trump or not over(held) for held in plain if held != card)
        case Point.CHEAPEST_WINNER:
            return card == min(own for own in ahead if own != public.magic)
        case Point.ONLY_WINNER:
            return ahead == [card]
        case Point.UNBEATEN:
            return not over(card)
        case Point.SEEKS_SECRETARY:
            return not table and view.seat == public.contract.general and public.magic in unseen(card)
        case Point.LONGEST:
            return all(length(card.suit) >= length(held.suit) for held in hand)
        case Outranked(by):
            return by == sum(other > card for other in unseen(card)) > 0
        case KeepsEqual(kept):
            return kept in plain and kept != card and kept.suit is card.suit and over(kept) == over(card)
        case DrivesOut(high, own):
            return not table and own in hand and own != card and own.suit is card.suit and over(own) == [high]
    return detail is None


def true_before_the_tricks(view, action, detail):
    if not isinstance(detail, Worth):
        return detail is None or (detail is Point.ANY_RANK and view.public.magic is None)
    about = abs(detail.tricks - min(reaches(view)[detail.bid.strain], view.public.hand_size)) < 1
    return about and (detail.bid == action if isinstance(action, Bid) else detail.bid in legal_bids(view.public))


def test_every_detail_is_given_only_when_it_is_true_and_its_hint_is_shown_whole():
    rng, given = Random(1), {}
    for players in (4, 5):
        for house in ALL_HOUSE_RULES:
            for _, view in turns(players, house, rounds=2):
                for action in moves(view, rng)[:13]:
                    said = grounds(view, action)
                    if isinstance(action, Play):
                        assert true_of_a_card(view, action.card, said.detail), (view, action, said)
                    else:
                        assert true_before_the_tricks(view, action, said.detail), (view, action, said)
                    given[said] = Play(Card.H10) if isinstance(action, Play) else action
    kinds = {said.detail if isinstance(said.detail, Point) else type(said.detail) for said in given}
    assert kinds == {*Point, Worth, Outranked, KeepsEqual, DrivesOut, type(None)}
    for language in LANGUAGES:
        for said, action in given.items():
            assert not (text := hints.hint(action, said, words(language)).plain).endswith("…"), text


def test_a_card_that_cannot_win_has_a_reason_of_its_own():
    losers = [
        said
        for players in (4, 5)
        for _, view in turns(players, HouseRules(), rounds=10)
        if (said := grounds(view, choose(view, Level.NORMAL, 0))).reason is Reason.CANNOT_WIN
    ]
    assert len(losers) > 100
    assert sum(said.detail is None for said in losers) <= len(losers) / 50


def test_a_bid_and_a_pass_say_what_the_hand_is_worth():
    def hint(notation):
        round_ = read_round(notation)
        view = round_.view(round_.public.turn)
        move = choose(view, Level.NORMAL, 0)
        return hints.hint(move, grounds(view, move), words("en")).plain

    assert "trump ♠️, your hand is worth about 9 tricks. A higher bid would score no more." in hint(DEAL)
    assert "about 7 tricks. That is too few for 10" in hint(DEAL + "auction 10S")


@pytest.mark.parametrize("reason", [Reason.CANNOT_WIN, Reason.PARTNER_WINNING, Reason.SAVES_MAGIC])
def test_a_reason_that_fits_other_cards_too_is_not_passed_off_as_the_whole_reason(reason):
    assert "best guess" in hints.hint(Play(Card.S3), Grounds(reason), words("en")).text
