"""A match with a real deck."""

from random import Random

import pytest
from msgspec.structs import replace

from napoleon_tg.chat.play.new_arguments import NewArguments, read_button, read_new
from napoleon_tg.screens import words
from napoleon_tg.screens.play.real_cards import score_pad
from napoleon_tg.screens.screen import plain
from napoleon_tg.service.people import leave
from napoleon_tg.table import Declined, Ending, Length, Stage, Why, clock, lobby, pauses, presence
from napoleon_tg.table.kinds import MatchKind, Room
from napoleon_tg.table.real import real_cards, real_seats
from napoleon_tg.table.real.real_cards import (
    AllPassed,
    Alone,
    Confirm,
    Finished,
    General,
    LeaversPlayed,
    Secretary,
    Undo,
)
from tests.support.pure_tables import ANN, BO, CY, FLO, PACE, done, new_lobby

DAY = 24 * 3600
MADE = (General(0), Secretary(1), Finished(True))
EN = words("en")


def real(people=3, guests=("Nonna",), length=None):
    table = replace(new_lobby(people, length=length or Length(3)), opened_as=MatchKind.REAL_CARDS)
    return done(lobby.start(done(real_seats.sit_named(table, guests, ANN.id)), ANN.id, 0, Random(0)))


def tap(table, tapped, by=ANN, turn=None, now=0):
    return real_cards.tap(table, by, table.turn if turn is None else turn, tapped, now)


def pad(table):
    return plain(score_pad(table.view(), EN).text)


def entered(table, *taps, **options):
    for tapped in taps:
        table = done(tap(table, tapped, **options))
    return table


@pytest.mark.parametrize(
    ("people", "taps", "points"),
    [
        (3, MADE, (3, 1, -2, -2)),
        (3, (Secretary(0), General(3), Finished(False)), (-1, 2, 2, -3)),
        (3, (General(2), Secretary(1), Alone(), Finished(True)), (-2, -2, 6, -2)),
        (3, (*MADE[:2], General(1), Secretary(0), Finished(True)), (1, 3, -2, -2)),
        (3, (*MADE[:2], Secretary(0), General(1), Finished(True)), (1, 3, -2, -2)),
        (4, MADE, (2, 1, -1, -1, -1)),
        (4, (General(4), Alone(), Finished(False)), (1, 1, 1, 1, -4)),
    ],
)
def test_three_taps_score_a_round_by_the_rules(people, taps, points):
    (entry,) = entered(real(people), *taps).sheet
    assert entry.outcome.points == points and entry.outcome.made == taps[-1].made
    assert entry.holders.count(None) == 1, "The guest is not ranked"


@pytest.mark.parametrize(
    ("before", "tapped", "why"),
    [
        ((General(1), Secretary(1)), Finished(True), Why.NO_GENERAL),
        ((Secretary(1), General(1)), Finished(True), Why.NO_SECRETARY),
        ((), LeaversPlayed(), Why.ENTERED_MEANWHILE),
        ((Alone(),), Finished(True), Why.NO_GENERAL),
        ((General(1),), Finished(False), Why.NO_SECRETARY),
        ((), General(4), Why.STALE),
        ((), Confirm(True), Why.STALE),
        ((), Undo(), Why.NOTHING_TO_UNDO),
    ],
)
def test_a_wrong_tap_is_refused(before, tapped, why):
    assert tap(entered(real(), *before), tapped) == Declined(why)


def test_a_bystander_enters_nothing_and_there_is_no_clock_computer_or_takeover():
    table = real()
    assert tap(table, General(0), by=FLO) == Declined(Why.NOT_SEATED)
    assert pauses.take_a_break(table, ANN.id, 0) == Declined(Why.NO_CLOCK)
    assert presence.take_over(table, FLO, 0) == Declined(Why.NO_OPEN_SEAT)
    assert not table.readers and not lobby.computers(table)


def test_the_latest_tap_wins_whoever_makes_it_and_a_round_counts_once():
    both = entered(entered(real(), *MADE[:2]), General(2), Secretary(3), by=BO)
    first = entered(both, Finished(True))
    assert first.totals == (-2, -2, 3, 1)
    assert tap(first, Finished(True), by=BO, turn=both.turn) == Declined(Why.ENTERED_MEANWHILE)
    assert tap(first, Finished(True), by=BO) == Declined(Why.NO_GENERAL)


def test_undo_takes_back_one_round_however_often_it_is_tapped():
    two = entered(real(), *MADE, *MADE)
    one = entered(two, Undo(), by=CY)
    assert one.sheet == two.sheet[:1] and tap(one, Undo(), turn=two.turn) == Declined(Why.ENTERED_MEANWHILE)
    assert len({*two.serials, *entered(one, *MADE).serials}) == 3


@pytest.mark.parametrize("length", [Length(2), Length(target=6)])
def test_the_round_that_would_end_the_match_asks_first(length):
    asked = entered(real(length=length), *MADE, *MADE)
    assert (len(asked.sheet), asked.stage) == (1, Stage.PLAYING) and tap(asked, Undo()) == Declined(Why.CONFIRM_FIRST)
    assert entered(asked, Confirm(False)).last_round is None
    ended = entered(asked, Confirm(True), by=BO)
    assert (ended.totals, ended.ending) == ((6, 2, -4, -4), Ending.COMPLETE)


def test_nothing_is_entered_beside_an_empty_seat_but_the_round_that_its_player_had_begun():
    left = done(leave(real(), BO.id, 0))
    assert "Who takes seat 2?\nBo has left it." in pad(left)
    assert tap(left, General(0)) == tap(left, AllPassed()) == Declined(Why.ENTERED_MEANWHILE)
    first = entered(left, LeaversPlayed(), *MADE)
    again = entered(first, Undo(), *MADE)
    assert BO.id in first.sheet[0].holders == again.sheet[0].holders
    assert "Who takes seat 2?" in pad(again) and tap(again, LeaversPlayed()) == Declined(Why.STALE)
    assert BO.id in entered(done(presence.come_back(again, BO.id, 0)), *MADE).sheet[1].holders


def test_a_deal_that_everyone_passes_moves_the_dealer_on_and_can_be_undone():
    one = entered(real(), *MADE)
    passed = entered(one, General(0), AllPassed())
    assert "Cy deals" in pad(one) and "Round 2 of 3" in pad(passed) and "Nonna deals" in pad(passed)
    assert "Ann deals" in pad(entered(passed, *MADE)) and pad(entered(passed, *MADE, Undo())) == pad(passed)
    assert pad(entered(passed, Undo())) == pad(one)


def test_whoever_opened_the_table_needs_no_seat():
    table = replace(real(), opened_by=FLO.id)
    assert entered(table, *MADE, by=FLO).totals == (3, 1, -2, -2)


def test_a_match_that_is_left_idle_for_a_day_ends_and_keeps_its_rounds():
    table = entered(real(), *MADE, now=100)
    assert clock.tick(table, PACE, DAY + 99, 0, Random(0)).table == table
    ended = clock.tick(table, PACE, DAY + 100, 0, Random(0)).table
    assert (ended.ending, ended.sheet) == (Ending.EXPIRED, table.sheet)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("", NewArguments()),
        ("slow", NewArguments(None, Room.SLOW)),
        ("Lenta 6", NewArguments(Length(6), Room.SLOW)),
        ("to 10 slow", NewArguments(Length(target=10), Room.SLOW)),
    ],
)
def test_new_reads_a_length_and_a_slow_clock_and_a_button_carries_them(text, arguments):
    assert read_new(text, EN) == arguments == read_button(str(arguments))


def test_undo_lets_nobody_dodge_a_round_that_they_played():
    undone = entered(real(length=Length(9)), *MADE, *MADE, Undo(), Undo())
    dodged = entered(done(leave(undone, BO.id, 0)), *MADE * 2)
    assert [BO.id in entry.holders for entry in dodged.sheet] == [True, True]
    assert "Ann +6 · Bo +2 👋\nCy -4 · Nonna -4" in pad(dodged) and "Who takes seat 2?" in pad(dodged)
