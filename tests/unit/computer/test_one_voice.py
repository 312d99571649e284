"""Lessons, Hint and the coach agree, on hands where they could easily differ."""

from itertools import islice

import pytest

from napoleon_tg.computer import Level, Reason, choose
from napoleon_tg.computer.advice import coach
from napoleon_tg.computer.advice.details import contrast, grounds
from napoleon_tg.computer.advice.hint import Advice, advise
from napoleon_tg.computer.advice.reasons import Count, Point, PromotesNothing
from napoleon_tg.computer.search.appraisal import appraise
from napoleon_tg.computer.search.candidates import candidates
from napoleon_tg.computer.taught import taught_call, taught_word
from napoleon_tg.rules import Bid, Call, Card, HouseRules, Pass, Play, Strain, read_round
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.learn import hints, lessons
from napoleon_tg.screens.learn.reasons import sentence
from tests.unit.computer.games import DEAL, before_the_tricks, view_of

WON = "auction {} pass pass pass"


def test_hint_and_coach_give_the_same_count_of_a_hand():
    view, bid = view_of("AS QS JS 8S 6H 3H 10C 9C 3C 2C KD QD", "auction 8D", dealer=1), Bid(8, Strain.NO_TRUMP)
    assert taught_word(view) == Pass()
    assert grounds(view, Pass()).details[0] == contrast(view, Pass(), bid).details[0] == Count(bid.strain, 7)


def test_seven_spades_and_no_ace_are_never_bid_in_no_trump():
    view = view_of("KS JS 8S 7S 6S 3S 2S JH 4H KC 9C 6C", "auction 7NT", dealer=1)
    assert candidates(view) == [Bid(8, Strain.SPADES)]


@pytest.mark.parametrize(
    ("hand", "bid", "card"),
    [
        ("KS JS 8S 7S 6S AH 4H 9C 6C 5D 4D 3D", "7S", Card.SA),
        ("AS JS 8S 7S 6S KH 4H 9C 6C 5D 4D 3D", "7S", Card.SK),
        ("AS KS 8S 7S 6S KH 4H 9C 6C 5D 4D 3D", "7S", Card.HA),
        ("AS JS 8S AH 7H 4H AC 6C QD 5D 4D 3D", "7NT", Card.DA),
    ],
)
def test_the_lessons_call_is_a_top_trump_or_else_the_highest_card_lacking(hand, bid, card):
    assert taught_call(view_of(hand, WON.format(bid), dealer=2)) == Call(card)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_low_call_is_explained_in_the_words_of_the_last_lesson(language):
    t, view = words(language), view_of("9S 7S 5S AC 10C 6C 4C 2D AH KH JH 6H", WON.format("7H"), dealer=2)
    low = next(call for call in candidates(view) if call.card.rank < Card.SJ.rank and call.card not in view.hand)
    said = sentence(Point.LOW_CALL, t)
    assert said in lessons.finished(t).text and said in hints.hint(low, grounds(view, low), t).text


@pytest.mark.slow
def test_where_the_coach_prefers_a_low_call_it_says_what_makes_the_hand_different():
    view = view_of("9S 7S 5S AC 10C 6C 4C 2D AH KH JH 6H", WON.format("7H"), dealer=2)
    mistake = coach.judge(view, taught_call(view))
    assert mistake.grounds.details[:2] == (Point.LOW_CALL, PromotesNothing(taught_call(view).card))


@pytest.mark.slow
def test_going_alone_for_a_small_gain_is_neither_hinted_nor_marked():
    view = view_of("AS 9S 4S QC 3C AD KD 8D 5D 4D AH KH", WON.format("7NT"), dealer=2)
    hinted, alone = advise(view).move, Call(Card.C3)
    prospects = appraise(view, 1, 2000, [alone])
    assert 0.2 < prospects[alone].points.mean() - prospects[hinted].points.mean() < 1.5
    assert hinted.card not in view.hand
    assert coach.judge(view, hinted) is None and coach.judge(view, alone) is None


@pytest.mark.slow
@pytest.mark.parametrize("players", [4, 5])
def test_the_coach_names_no_bid_or_call_of_hards(players):
    views = islice(before_the_tricks(players, HouseRules(), rounds=10), 30)
    assert [view for view in views if coach.judge(view, choose(view, Level.HARD, 1))] == []


@pytest.mark.slow
def test_the_coach_does_not_blame_a_player_for_a_poor_hint(monkeypatch):
    view, blunder = read_round(DEAL).view(0), Bid(12, Strain.DIAMONDS)
    assert coach.judge(view, blunder)
    monkeypatch.setattr(coach, "advise", lambda view: Advice(blunder, grounds(view, blunder)))
    assert coach.judge(view, blunder) is None


def test_a_better_card_with_no_reason_of_its_own_is_not_named():
    view = read_round(DEAL + "auction 7S pass pass pass\ncall KS").view(0)
    assert contrast(view, Play(Card.S8), Play(Card.S7)) is None
    secretary = read_round(DEAL + "auction 7S pass pass pass\ncall KS\ntrick AS 2S").view(2)
    assert contrast(secretary, Play(Card.S3), Play(Card.SK)).reason is Reason.SAVES_MAGIC


def test_a_lead_is_not_faulted_for_a_reason_that_is_as_true_of_it():
    """Both suits have four cards, though the first thing to say of the club is that it seeks the Secretary."""
    view = view_of("10S 7S 5S AC KC JC 3C QD 9D 5D 2D QH", "auction 7NT pass pass pass\ncall QC", dealer=2)
    assert grounds(view, Play(Card.D5)).details == (Point.LONGEST,)
    assert contrast(view, Play(Card.D5), Play(Card.C3)) is None


def test_a_hand_of_nothing_is_told_whose_tricks_it_counts_and_where_its_bid_is():
    view, bid = view_of("JS 6S 2S 9H 5H 3H 10C 7C 6C 10D 7D 4D", "", dealer=2), Bid(5, Strain.SPADES)
    text = hints.hint(bid, grounds(view, bid), words("en"), range(6, 9)).plain
    assert "(tap Lower)" in text and "includes a partner's" in text and "usually outbid" in text
