"""The coach's judgement, apart from the bot."""

from itertools import islice, starmap
from random import Random

import pytest

from napoleon_tg.computer import Reason
from napoleon_tg.computer.advice import coach
from napoleon_tg.computer.advice.reasons import Count, TooFew
from napoleon_tg.computer.advice.verdict import decisions
from napoleon_tg.rules import Bid, Card, Phase, Play, Strain, apply, read_round, write_round
from tests.support.rounds import ALL_HOUSE_RULES, move_hidden, random_rounds
from tests.unit.computer.games import DEAL, play_on

pytestmark = pytest.mark.slow

WASTED_MAGIC = DEAL + "auction 7S pass pass pass\ncall KS\ntrick AS 2S KS 4S"
"""The Secretary, in the third seat, drops the Magic Card on the General's ace, which was winning."""


def test_a_bid_far_beyond_the_hand_is_named_with_the_count_that_a_hint_gives():
    round_ = play_on(read_round(DEAL + "auction 7S pass pass 11H pass pass pass"))
    mistake = coach.verdict(decisions(round_, 3))[0]
    assert mistake.move == Bid(11, Strain.HEARTS) and mistake.cost > 1
    assert mistake.grounds.details[-2:] == (Count(Strain.HEARTS, 6.5), TooFew(mistake.move))
    assert mistake.chances[0] < 0.1 < mistake.chances[1]


def test_a_wasted_magic_card_is_named_unless_it_was_played_for_them():
    round_ = play_on(read_round(WASTED_MAGIC))
    (mistake,) = (each for each in coach.verdict(decisions(round_, 2)) if not each.view.public.tricks)
    assert (mistake.move, mistake.better, mistake.grounds.reason) == (Play(Card.SK), Play(Card.S3), Reason.SAVES_MAGIC)
    made_for = [mistake.view.public.moves]
    assert mistake.move not in [each.move for each in coach.verdict(decisions(round_, 2, made_for))]


@pytest.fixture
def small_search(monkeypatch):
    for name, size in {"SCREENING_DEALS": 100, "BATCHES": 4, "BATCH_DEALS": 100}.items():
        monkeypatch.setattr(coach, name, size)


def test_of_many_mistakes_the_three_costliest_are_named(small_search):
    rounds = (list(random_rounds(Random(seed), 4))[-1] for seed in range(50))
    played = (
        each for round_ in rounds if round_.public.magic for each in decisions(round_, 0) if each.view.public.magic
    )
    found = list(islice(filter(None, starmap(coach.judge, played)), 5))
    named = coach.verdict((mistake.view, mistake.move) for mistake in found)
    assert len(found) == 5 and list(named) == sorted(found, key=lambda mistake: -mistake.cost)[:3]


def test_the_verdict_on_a_decision_stays_when_the_hidden_cards_move(small_search):
    rng, named, moved = Random(1), set(), 0

    def judged(before, move):
        """From the finished round's notation, as the bot does it."""
        seat = before.public.turn
        finished = read_round(write_round(play_on(apply(before, seat, move))))
        (decision,) = (each for each in decisions(finished, seat) if each.view.public.moves == before.public.moves)
        return coach.judge(*decision)

    for number, house in enumerate(ALL_HOUSE_RULES[::4]):
        states = list(random_rounds(rng, 4 + number % 2, house))
        if states[-1].public.phase is not Phase.FINISHED:
            continue
        own = decisions(states[-1], states[-1].public.contract.general)
        other = decisions(states[-1], rng.randrange(4))
        for view, move in (*own[:8], *rng.sample(other, min(2, len(other)))):
            before = states[view.public.moves]
            elsewhere = move_hidden(before, view.seat, rng)
            moved += elsewhere.hands != before.hands
            mistake = judged(before, move)
            assert judged(elsewhere, move) == mistake
            named |= {view.public.phase} if mistake else set()
    assert moved > 20 and named == {Phase.AUCTION, Phase.CALL, Phase.EXCHANGE, Phase.TRICKS}
