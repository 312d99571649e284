"""The worth of each move, from one seat's view."""

from random import Random

import numpy as np
import pytest

from napoleon_tg.computer.advice.hint import advise
from napoleon_tg.computer.search.appraisal import appraise
from napoleon_tg.rules import Bid, Card, Pass, Play, Strain, check, read_round
from tests.support.rounds import move_hidden, random_action
from tests.unit.computer.games import DEAL, every_table, turns


@every_table
def test_an_appraisal_has_the_move_by_rule_and_the_one_named_and_ignores_the_hidden_cards(players, house):
    rng = Random(1)
    for round_, view in list(turns(players, house, rounds=1))[:24]:
        named = random_action(view, rng)
        prospects = appraise(view, 1, 5, [named])
        again = appraise(move_hidden(round_, view.seat, rng).view(view.seat), 1, 5, [named])
        assert next(iter(prospects)) == advise(view, effort=0).move
        assert named in prospects
        for move, prospect in prospects.items():
            assert check(view, move) is None
            assert np.shape(prospect) == (3, 5)
            assert np.array_equal(prospect, again[move])


def test_a_sound_bid_wins_and_an_absurd_one_loses():
    sound, absurd = Bid(7, Strain.SPADES), Bid(12, Strain.DIAMONDS)
    prospects = appraise(read_round(DEAL).view(0), 1, 400, [absurd, Pass()])
    assert prospects[absurd].points.mean() < -2.5 < 0 < prospects[sound].points.mean()


def test_an_illegal_move_is_not_appraised():
    with pytest.raises(ValueError, match="legal moves"):
        appraise(read_round(DEAL).view(0), 1, 10, [Play(Card.SA)])
