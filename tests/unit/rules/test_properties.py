"""What holds at every step of seeded random rounds, for four and five players under every set of house rules."""

from random import Random

import pytest
from msgspec import json

from napoleon_tg.rules import (
    DECK,
    Bid,
    Call,
    Discard,
    HouseRules,
    Pass,
    Phase,
    Play,
    Refusal,
    Round,
    Strain,
    apply,
    legal_bids,
    legal_cards,
    outcome,
    read_round,
    write_round,
)
from tests.support.rounds import ALL_HOUSE_RULES, move_hidden, random_rounds


@pytest.fixture(scope="module", params=[4, 5])
def states(request):
    rng = Random(request.param)
    return [state for house in ALL_HOUSE_RULES for state in random_rounds(rng, request.param, house)]


def all_cards(round_):
    played = (round_.public.played_by(seat) for seat in range(round_.public.players))
    return tuple(sorted(card for pile in (*round_.hands, round_.kitty, *played) for card in pile))


def allowed_cards(round_):
    """The rule for a play, written apart from the code under test."""
    public, hand = round_.public, round_.hands[round_.public.turn]
    if not public.trick.cards:
        return {card for card in hand if card.suit is public.trump and not public.tricks} or set(hand)
    following = {card for card in hand if card.suit is public.trick.cards[0].suit} or set(hand)
    return following | {card for card in hand if card == public.magic and public.house.magic_any_time}


def test_cards_are_conserved(states):
    assert {all_cards(state) for state in states} == {DECK}


def test_documents_and_notation_round_trip(states):
    for state in states:
        assert json.decode(json.encode(state), type=Round) == state
        assert read_round(write_round(state)) == state


def test_exactly_the_legal_cards_and_bids_are_taken(states):
    for state in states:
        public, seat = state.public, state.public.turn
        if public.phase is Phase.TRICKS:
            taken = {card for card in DECK if isinstance(apply(state, seat, Play(card)), Round)}
            assert taken == allowed_cards(state) == set(legal_cards(state.view(seat)))
        elif public.phase is Phase.AUCTION:
            bids = [Bid(tricks, strain) for tricks in range(-1, 14) for strain in Strain]
            taken = [bid for bid in bids if isinstance(apply(state, seat, bid), Round)]
            in_range = [bid for bid in bids if public.house.minimum_bid <= bid.tricks <= public.hand_size]
            higher = [bid for bid in in_range if all(word.bid is None or bid > word.bid for word in public.auction)]
            assert taken == higher == list(legal_bids(public))


def test_a_move_out_of_turn_or_phase_is_refused_and_changes_nothing(states):
    for state in states:
        public, before = state.public, json.encode(state)
        for seat, hand in enumerate(state.hands):
            moves = [
                (Phase.AUCTION, Pass()),
                (Phase.AUCTION, Bid(public.hand_size, Strain.NO_TRUMP)),
                (Phase.CALL, Call(DECK[0])),
                (Phase.EXCHANGE, Discard(hand[: public.kitty_size])),
                (Phase.TRICKS, Play((*hand, *DECK)[0])),
            ]
            for phase, action in moves:
                if (seat, phase) != (public.turn, public.phase):
                    assert isinstance(apply(state, seat, action), Refusal)
        assert json.encode(state) == before


def test_moving_hidden_cards_changes_no_view(states):
    rng = Random(0)
    for state in states:
        reader = rng.choice([None, *range(state.public.players)])
        moved = move_hidden(state, reader, rng)
        # Replayed, so that the views are ones that the rules themselves made from the other deal.
        replayed = read_round(write_round(moved))
        assert replayed == moved
        assert replayed.public == state.public
        if reader is not None:
            ours, theirs = state.view(reader), replayed.view(reader)
            assert (ours, ours.role, legal_cards(ours)) == (theirs, theirs.role, legal_cards(theirs))


def test_the_magic_card_is_moved_to_every_place_it_could_be():
    rng = Random(0)
    state = next(state for state in random_rounds(rng, 4, HouseRules()) if state.public.phase is Phase.TRICKS)
    deals = [move_hidden(state, None, rng) for _ in range(100)]
    places = [[state.public.magic in pile for pile in (*moved.hands, moved.kitty)].index(True) for moved in deals]
    assert set(places) == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("players", [4, 5])
def test_scores_sum_to_zero_and_follow_the_tricks(players):
    rng, kinds = Random(players), set()
    for house in ALL_HOUSE_RULES * 10:
        *_, last = random_rounds(rng, players, house)
        public = last.public
        if public.phase is Phase.PASSED_OUT:
            continue
        holders = {seat for seat, hand in enumerate(last.deal.hands) if public.magic in hand}
        side = {public.contract.general} | holders
        made = sum(map(public.taken, side)) >= public.contract.bid.tricks
        result = outcome(public)
        assert sum(map(public.taken, range(players))) == public.hand_size
        assert sum(result.points) == 0
        assert [points > 0 for points in result.points] == [(seat in side) == made for seat in range(players)]
        assert all(last.view(seat).role is result.role(seat) for seat in range(players))
        kinds.add((len(side), made))
    assert kinds == {(1, False), (1, True), (2, False), (2, True)}
