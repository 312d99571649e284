import random

from msgspec.structs import replace

from napoleon_tg.rules import HouseRules
from napoleon_tg.table import Declined, Length, Speed, Stage, Terms, Why, lobby
from tests.support.pure_tables import ANN, BO, ED, FLO, PACE, done, new_lobby, new_match


def start(table, **options):
    return lobby.start(table, ANN.id, 0, random.Random(0), **options)


def test_a_table_takes_four_to_start_and_five_at_most():
    assert start(new_lobby(3)) == Declined(Why.TOO_FEW)
    assert lobby.add_computer(new_lobby(5), ANN.id) == Declined(Why.FULL)
    assert lobby.add_computer(new_lobby(2, 3), ANN.id) == Declined(Why.FULL)


def test_joining_twice_changes_nothing():
    assert lobby.join(new_lobby(2), BO) == Declined(Why.ALREADY_SEATED)


def test_only_a_seated_player_adds_computers_or_starts():
    table = new_lobby(4)
    assert lobby.add_computer(table, FLO.id) == Declined(Why.NOT_SEATED)
    assert lobby.start(table, FLO.id, 0, random.Random(0)) == Declined(Why.NOT_SEATED)


def test_a_person_replaces_a_computer_only_in_a_full_lobby():
    assert done(lobby.join(new_lobby(1, 3), BO)).users == (ANN.id, None, None, None, BO.id)
    assert done(lobby.join(new_lobby(1, 4), BO)).users == (ANN.id, None, None, None, BO.id)


def test_a_computer_can_be_taken_out_again():
    table = done(lobby.remove_computer(new_lobby(1, 1), ANN.id))
    assert table.users == (ANN.id,)
    assert lobby.remove_computer(table, ANN.id) == Declined(Why.NO_COMPUTER)


def test_starting_without_someone_who_is_joining_asks_first():
    table = done(lobby.knock(new_lobby(4), ED))
    asked = done(start(table, without_joiners=True))
    assert (asked.stage, asked.asked_start) == (Stage.LOBBY, True)
    assert done(start(asked)).stage is Stage.LOBBY, "a doubled Start is no answer to the question"
    assert done(start(asked, without_joiners=True)).stage is Stage.PLAYING
    assert not done(lobby.join(asked, ED)).asked_start


def test_seats_are_drawn_at_the_start():
    assert {new_match(seed=seed).seat_of(ANN.id) for seed in range(30)} == {0, 1, 2, 3}


def test_nobody_joins_after_the_start():
    assert lobby.join(new_match(), ED) == Declined(Why.STARTED)


def test_a_lobby_follows_new_settings_and_a_match_only_their_language():
    changed = Terms("it", Length(6), Speed.QUICK, house=HouseRules(pass_is_final=True))
    waiting = lobby.follow_settings(new_lobby(), Terms(), changed, PACE)
    assert (waiting.terms, waiting.turn_seconds) == (changed, 30)
    assert lobby.follow_settings(new_lobby(length=Length(2)), Terms(), changed, PACE).terms.length == Length(2)
    assert lobby.follow_settings(new_match(), Terms(), changed, PACE).terms == replace(Terms(), language="it")
