"""What singles a move out, checked in cards against the position, for good moves and bad."""

from random import Random
from typing import get_args

import pytest

from napoleon_tg.computer import Level, Reason, choose
from napoleon_tg.computer.advice.details import contrast, grounds
from napoleon_tg.computer.advice.reasons import Detail, Grounds, Point
from napoleon_tg.computer.search.candidates import candidates
from napoleon_tg.rules import Bid, Call, Card, Discard, HouseRules, Pass, Phase, Play, legal_cards, read_round
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.learn import hints
from napoleon_tg.screens.learn.reasons import facts
from tests.support.rounds import ALL_HOUSE_RULES, random_action
from tests.unit.computer import truths
from tests.unit.computer.games import DEAL, before_the_tricks, turns

pytestmark = pytest.mark.slow


def is_true(view, move, detail, details):
    if isinstance(move, Bid | Pass):
        return truths.true_of_a_word(view, move, detail, details)
    return (truths.true_of_a_call if isinstance(move, Call) else truths.true_of_a_card)(view, move.card, detail)


def positions():
    for players in (4, 5):
        for house in ALL_HOUSE_RULES:
            yield from (view for _, view in turns(players, house, rounds=2))
        for house, rounds in (
            (HouseRules(), 50),
            (HouseRules(minimum_bid=9), 15),
            (HouseRules(kitty_exchange=True), 15),
        ):
            yield from before_the_tricks(players, house, rounds)


def statements(view, rng):
    """Each move with what a hint would say for it, and with what the coach would say for it against another."""
    if view.public.phase is Phase.TRICKS:
        moves = [*map(Play, legal_cards(view))]
        coached = [(better, said) for better in moves[1:] if (said := contrast(view, better, moves[0]))]
        return [(move, grounds(view, move)) for move in moves] + coached
    sound, wild = candidates(view)[:6], random_action(view, rng)
    hinted = [(move, grounds(view, move)) for move in (*sound, wild)]
    pairs = [(better, move) for better in sound for move in (wild, sound[0]) if move != better]
    return hinted + [(better, said) for better, move in pairs if (said := contrast(view, better, move))]


def test_every_detail_is_given_only_when_it_is_true_and_its_hint_is_shown_whole():
    rng, kinds, hinted, views = Random(1), set(), {}, list(positions())
    assert len(views) > 5000
    for view in views:
        for move, said in statements(view, rng):
            for detail in said.details:
                assert is_true(view, move, detail, said.details), (view, move, said)
            shape = tuple(detail if isinstance(detail, Point) else type(detail) for detail in said.details)
            kinds.update(shape)
            if not isinstance(move, Discard):
                hinted[said.reason, shape, len(str(move))] = move, said
    assert kinds == {*Point, *get_args(Detail)} - {Point}
    for language in LANGUAGES:
        for move, said in hinted.values():
            assert not (text := hints.hint(move, said, words(language), range(13, 14)).plain).endswith("…"), text


@pytest.mark.parametrize("players", [4, 5])
def test_every_bid_pass_and_call_that_hard_may_choose_has_a_reason_besides_its_count(players):
    for house in (HouseRules(), HouseRules(minimum_bid=9)):
        for view in before_the_tricks(players, house, rounds=30):
            for move in candidates(view):
                text = facts(grounds(view, move), words("en"))
                assert text and not text.endswith(("½ tricks.", *(f"{n} tricks." for n in range(13)))), (view, move)
                if isinstance(move, Bid) and not truths.allows(view, move):
                    assert " But " in text or "too few for" in text, (view, move)


def test_a_card_that_cannot_win_has_a_reason_of_its_own():
    losers = [
        said
        for players in (4, 5)
        for _, view in turns(players, HouseRules(), rounds=10)
        if (said := grounds(view, choose(view, Level.NORMAL, 0))).reason is Reason.CANNOT_WIN
    ]
    assert len(losers) > 100
    assert sum(not said.details for said in losers) <= len(losers) / 50


def test_a_bid_and_a_pass_give_the_hands_count():
    def hint(notation):
        round_ = read_round(notation)
        view = round_.view(round_.public.turn)
        move = choose(view, Level.NORMAL, 0)
        return hints.hint(move, grounds(view, move), words("en")).plain

    assert "trump ♠️ your hand counts 8½ tricks. A higher bid would score no more." in hint(DEAL)
    assert "counts 7½ tricks. That is too few for 10" in hint(DEAL + "auction 10S")


@pytest.mark.parametrize("reason", [Reason.CANNOT_WIN, Reason.PARTNER_WINNING, Reason.SAVES_MAGIC])
def test_a_reason_that_fits_other_cards_too_is_not_passed_off_as_the_whole_reason(reason):
    assert "best guess" in hints.hint(Play(Card.S3), Grounds(reason), words("en")).text
