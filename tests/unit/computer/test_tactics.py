"""The rules of thumb, one short game record each."""

import pytest

from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.bits import pack
from napoleon_tg.computer.position import history, void_seats
from napoleon_tg.computer.tactics import partners
from napoleon_tg.rules import (
    Bid,
    Call,
    Card,
    Discard,
    HouseRules,
    Pass,
    Phase,
    Play,
    Strain,
    Suit,
    parse_cards,
    read_round,
)
from tests.unit.computer.games import DEAL, turns

CALLED = "auction 8S pass pass pass\ncall KS\n"


def move(record, level=Level.NORMAL, house=""):
    round_ = read_round(f"house {house}{DEAL}{record}")
    return choose(round_.view(round_.public.turn), level, seed=1)


def test_a_strong_hand_jumps_in_its_long_suit():
    assert move("") == Bid(7, Strain.SPADES)


@pytest.mark.parametrize("level", Level)
def test_nobody_outbids_an_absurd_bid(level):
    assert move("auction 11H", level) == Pass()


def test_the_general_calls_the_highest_missing_trump():
    assert move("auction 8S pass pass pass") == Call(Card.SK)


def test_the_general_puts_back_low_side_cards_and_empties_a_suit():
    assert move(CALLED, house="exchange") == Discard(parse_cards("6D 4D 5H 4H"))


def test_the_general_draws_trumps_with_a_master():
    assert move("auction 8S pass pass pass\ncall AD") == Play(Card.SA)


def test_the_general_leads_low_to_the_magic_card_rather_than_a_master_that_it_might_fall_on():
    assert move("auction 8S pass pass pass\ncall KS") == Play(Card.S7)


def test_the_secretary_keeps_the_magic_card_while_the_general_is_winning():
    assert move(CALLED + "trick AS 2S") == Play(Card.S3)


def test_the_secretary_plays_the_magic_card_when_the_trick_is_in_danger():
    assert move(CALLED + "trick 7S 2S") == Play(Card.SK)


def test_a_defender_takes_a_trick_with_the_cheapest_card_that_counting_shows_to_be_sure():
    assert move(CALLED + "trick AS 2S 3S 4S\ntrick AH 2H 3H 6H\ntrick 4H") == Play(Card.HQ)


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_a_defender_does_not_trump_a_known_partners_winner(level):
    record = CALLED + "trick 7S 2S KS 4S\ntrick 2D 5D 6D AD\ntrick KC 5C"
    assert move(record, level).card.suit is not Suit.SPADES


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_a_defender_trumps_the_secretarys_winner(level):
    assert move(CALLED + "trick 7S 2S KS 4S\ntrick QC", level) in (Play(Card.S5), Play(Card.S10))


@pytest.mark.parametrize("players", [4, 5])
def test_no_trump_is_led_from_choice_when_only_a_known_ally_can_hold_any(players):
    leads = []
    for _, view in turns(players, HouseRules(), rounds=250):
        if view.public.phase is not Phase.TRICKS:
            continue
        at, hand, kitty = history(view.public)[-1], pack(view.hand), pack(view.kitty or ())
        cleared = partners(at, hand, kitty) | void_seats(at, at.trumps) | 1 << view.seat
        out = at.trumps & ~(at.played | hand | kitty)
        if not at.led and out and cleared == at.waiting and hand & at.trumps and hand & ~(at.trumps | at.magic):
            leads.append(choose(view, Level.NORMAL, 0).card.suit is view.public.trump)
    assert len(leads) >= 10
    assert not any(leads)
