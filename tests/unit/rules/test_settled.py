"""When a round may be finished early, against a brute-force check."""

from itertools import product
from random import Random

import pytest

from napoleon_tg.rules import Phase, outcome
from napoleon_tg.rules.settled import is_settled
from tests.support.rounds import ALL_HOUSE_RULES, random_rounds

MOST_TRICKS_LEFT = 5


def outcomes(public):
    """Whether the bid is made, for every place of the Magic Card and every way that the tricks left could fall."""
    seats, general = range(public.players), public.contract.general
    places = [*seats, "kitty"] if public.magic_player is None else [public.magic_player]
    won = [trick.winner for trick in public.tricks]
    left = public.hand_size - len(won)
    # Early on, it is enough that one seat takes all that is left.
    futures = product(seats, repeat=left) if left <= MOST_TRICKS_LEFT else ([seat] * left for seat in seats)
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
