"""When a round may be finished early, against a brute-force check."""

from itertools import pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

from napoleon_tg.rules import Phase, Play, Role, check, outcome
from napoleon_tg.rules.settled import is_settled, is_settled_for
from tests.support.rounds import ALL_HOUSE_RULES, random_rounds

MOST_TRICKS_LEFT = 5


def outcomes(public, places=None, most_tricks=MOST_TRICKS_LEFT):
    """Whether the bid is made, for every place of the Magic Card and every way that the tricks left could fall."""
    seats, general = range(public.players), public.contract.general
    places = places or ([*seats, "kitty"] if public.magic_player is None else [public.magic_player])
    won = [trick.winner for trick in public.tricks]
    left = public.hand_size - len(won)
    # Early on, it is enough that one seat takes all that is left.
    futures = product(seats, repeat=left) if left <= most_tricks else ([seat] * left for seat in seats)
    return {
        sum(winner in (general, place) for winner in (*won, *future)) >= public.contract.bid.tricks
        for future in futures
        for place in places
    }


@pytest.mark.parametrize("players", [4, 5])
def test_a_round_is_settled_exactly_when_no_place_of_the_magic_card_and_no_play_could_change_the_outcome(players):
    rng, seen = Random(players), set()
    for house in ALL_HOUSE_RULES * 3:
        states = [round_.public for round_ in random_rounds(rng, players, house)]
        distinct = {(len(public.tricks), public.magic_player): public for public in states if public.trick}
        assert not any(is_settled(public) for public in states if public.phase is not Phase.TRICKS)
        for public in distinct.values():
            possible = outcomes(public)
            assert is_settled(public) == (len(possible) == 1)
            if is_settled(public):
                assert possible == {outcome(states[-1]).made}
                seen.add((*possible, public.magic_player is None))
    assert seen >= {(True, False), (False, False), (False, True)}


def places_for(reader, states):
    """Where the Magic Card may lie: where the reader sees it, or wherever it would have made no play illegal."""
    now = states[-1]
    public, view = now.public, now.view(reader)
    if public.magic_player is not None:
        return [public.magic_player]
    if public.magic in view.hand or public.magic in (view.kitty or ()):
        return [reader if public.magic in view.hand else "kitty"]

    def could_hold(seat):
        return not any(
            check(replace(before.view(seat), hand=(card, public.magic)), Play(card))
            for before, after in pairwise(states)
            if before.public.trick and before.public.turn == seat and len(before.public.tricks) < len(public.tricks)
            for card in {*before.hands[seat]} - {*after.hands[seat]}
        )

    unseen_kitty = ["kitty"] * (view.kitty is None and not public.house.kitty_exchange)
    return [seat for seat in range(public.players) if seat != reader and could_hold(seat)] + unseen_kitty


@pytest.mark.parametrize("players", [4, 5])
def test_a_round_is_settled_for_a_seat_exactly_when_nothing_that_it_cannot_rule_out_could_change_the_outcome(players):
    rng, ahead_of_the_table = Random(players), set()
    for house in ALL_HOUSE_RULES * 2:
        states = list(random_rounds(rng, players, house))
        distinct = {
            (len(at.public.tricks), at.public.magic_player): n for n, at in enumerate(states) if at.public.trick
        }
        for reader in range(players):
            assert not any(is_settled_for(at.view(reader)) for at in states if not at.public.trick)
            for number in distinct.values():
                view = states[number].view(reader)
                possible = outcomes(view.public, places_for(reader, states[: number + 1]), most_tricks=2)
                assert outcome(states[-1].public).made in possible
                assert is_settled_for(view) == (len(possible) == 1)
                if is_settled_for(view) and not is_settled(view.public):
                    ahead_of_the_table.add(view.role)
    assert ahead_of_the_table >= {Role.ALONE, Role.SECRETARY, Role.DEFENDER}
