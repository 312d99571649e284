import random

from msgspec.structs import replace

from napoleon_tg.rules import Bid, Pass, Strain
from napoleon_tg.table import (
    Declined,
    Draft,
    Ending,
    Length,
    Pause,
    Presence,
    Stage,
    Why,
    clock,
    gestures,
    lobby,
    match,
    pauses,
    presence,
)
from napoleon_tg.table.events import Bumped, Nudged, Paused, Resumed, StoodIn, TookOver
from napoleon_tg.table.shares import own_totals
from tests.support.pure_tables import ANN, BO, CY, DI, ED, FLO, PACE, done, finish_round, new_lobby, new_match

HOUR, WEEK = 3600, 7 * 24 * 3600


def tick(table, now, awake_since=0):
    return clock.tick(table, PACE, now, awake_since, random.Random(0))


def prompted_at(now, table=None):
    table = table or new_match()
    return clock.delivered(table, table.clock.prompt, now)


def away(table, *people, how=Presence.AWAY):
    for person in people:
        table = done(presence.go_away(table, person.id, how, 0))
    return table


def next_deal(table):
    return match.deal_next(table, 0, random.Random(0))


def test_one_nudge_after_the_time_and_a_stand_in_after_twice_that():
    table = prompted_at(10)
    seat = table.on_turn
    assert tick(table, 69).events == ()
    nudged = tick(table, 70)
    assert nudged.events == (Nudged(seat),)
    assert tick(nudged.table, 129).events == ()
    stood_in = tick(nudged.table, 130)
    assert stood_in.events == (StoodIn(seat),)
    assert clock.computer_moves_at(stood_in.table, PACE) == 131.5


def test_a_step_back_rewinds_a_turn_but_brings_no_expiry_nearer():
    table = prompted_at(HOUR)
    assert clock.due(clock.rewound(table, 10), PACE) == 70
    assert clock.rewound(table, HOUR - 0.5) is table
    for waiting in new_lobby(), done(pauses.take_a_break(table, ANN.id, HOUR)):
        assert clock.rewound(waiting, -WEEK) is waiting


def test_the_clock_waits_for_the_prompt_but_not_for_ever():
    table = new_match()
    assert tick(table, 119).table == table
    assert clock.due(tick(table, 120).table, PACE) == 180


def test_the_delivery_of_an_old_prompt_starts_no_clock():
    table = prompted_at(0)
    moved = done(gestures.tap(table, table.prompted.id, table.turn, Pass(), 1))
    assert clock.delivered(moved, table.clock.prompt, 2) == moved


def test_after_downtime_the_clock_starts_again_in_full_and_nothing_expires():
    change = tick(prompted_at(0), HOUR, awake_since=HOUR)
    assert (change.events, clock.due(change.table, PACE)) == ((), HOUR + 60)
    assert tick(new_lobby(), 2 * HOUR, awake_since=2 * HOUR).table.stage is Stage.LOBBY


def test_a_stand_in_drops_half_a_choice():
    table = prompted_at(0)
    table = done(gestures.tap(table, table.prompted.id, table.turn, gestures.PickBid(Bid(7, Strain.CLUBS)), 1))
    assert tick(tick(table, 60).table, 120).table.draft == Draft()


def test_a_move_that_just_beats_the_stand_in_counts_and_brings_the_player_back():
    table = new_match()
    person = table.prompted
    moved = done(gestures.tap(away(table, person), person.id, table.turn, Pass(), 121))
    assert (len(moved.public.auction), person in moved.present, moved.clock.started) == (1, True, None)


def test_a_table_pauses_when_more_than_half_are_away_and_one_tap_resumes_it():
    half = away(new_match(), ANN, BO)
    assert not half.paused
    change = presence.go_away(half, CY.id, Presence.BLOCKED, 0)
    assert (change.table.paused, change.events[-1], change.table.on_turn) == (Pause.ABSENCE, Paused(), None)
    assert not done(presence.come_back(change.table, DI.id, 5)).paused


def test_those_who_left_do_not_count_as_away():
    assert not away(new_match(), ANN, BO, CY, how=Presence.LEFT).paused


def test_a_lobby_expires_after_an_hour_and_a_pause_after_a_week():
    assert tick(new_lobby(), HOUR - 1).table.stage is Stage.LOBBY
    assert tick(new_lobby(), HOUR).table.ending is Ending.EXPIRED
    paused = done(pauses.take_a_break(finish_round(new_match()), ANN.id, 0))
    assert tick(paused, WEEK - 1).table == paused
    expired = tick(paused, WEEK).table
    assert (expired.ending, expired.sheet) == (Ending.EXPIRED, paused.sheet)


def test_a_takeover_starts_at_the_next_deal_with_no_points():
    table = away(new_match(), BO, how=Presence.LEFT)
    seat = table.seat_of(BO.id)
    table = finish_round(done(presence.take_over(table, ED, 0)))
    assert (table.seat_of(ED.id), table.sheet[0].holders[seat]) == (None, BO.id)
    change = next_deal(table)
    assert (change.events, change.table.seat_of(ED.id)) == ((TookOver(seat, BO),), seat)
    assert own_totals(change.table)[seat] == 0 != own_totals(table)[seat]


def test_an_absent_players_seat_opens_only_after_a_whole_round():
    table = finish_round(away(new_match(), BO))
    assert presence.take_over(table, ED, 0) == Declined(Why.NO_OPEN_SEAT)
    assert finish_round(table).open_seats == (table.seat_of(BO.id),)


def test_who_comes_back_in_time_keeps_their_seat():
    table = done(presence.take_over(away(new_match(), BO, how=Presence.LEFT), ED, 0))
    assert presence.take_over(table, FLO, 0) == Declined(Why.SEATS_PROMISED)
    back = presence.come_back(table, BO.id, 0)
    assert (back.events, back.table.round) == ((Bumped(ED),), table.round)


def test_nobody_takes_over_in_the_last_round():
    assert presence.take_over(new_match(1, 3, Length(1)), ED, 0) == Declined(Why.LAST_ROUND)


def test_a_match_with_one_person_ends_when_they_leave():
    assert away(new_match(1, 3), ANN, how=Presence.LEFT).ending is Ending.DESERTED


def test_a_leaver_cannot_swap_their_seat_for_a_better_one():
    table = away(new_match(2, 2), BO, how=Presence.LEFT)
    table = next_deal(finish_round(done(presence.take_over(table, ED, 0)))).table
    assert presence.take_over(table, BO, 0) == Declined(Why.OWN_SEAT_TAKEN)
    seat, vacated = table.seat_of(ED.id), away(table, ED, how=Presence.LEFT)
    assert done(presence.take_over(vacated, BO, 0)).seats[seat].successor == BO


def test_the_player_on_turn_cannot_stall_with_one_break_after_another():
    table = new_match()
    staller = table.prompted.id
    other = next(person.id for person in table.seated if person.id != staller)
    resumed = presence.resume(done(pauses.take_a_break(table, staller, 0)), other, 1)
    assert [type(event) for event in resumed.events] == [Resumed]
    assert pauses.take_a_break(resumed.table, staller, 2) == Declined(Why.PAUSED_THIS_TURN)
    assert done(pauses.take_a_break(resumed.table, other, 2)).paused is Pause.BREAK


def test_a_move_that_was_on_its_way_does_not_end_a_break():
    table = new_match()
    paused = done(pauses.take_a_break(table, ANN.id, 0))
    assert gestures.tap(paused, table.prompted.id, table.turn, Pass(), 0) == Declined(Why.ALREADY_PAUSED)


def test_a_player_who_was_away_can_end_their_own_paused_table():
    assert done(match.ask_to_end(away(new_match(1, 3), ANN), ANN.id, admin=False)).ending is Ending.STOPPED


def test_a_match_whose_people_cannot_be_reached_starts_paused():
    table = away(new_lobby(1, 3), ANN, how=Presence.BLOCKED)
    assert done(lobby.start(table, ANN.id, 0, random.Random(0))).paused is Pause.ABSENCE


def test_a_daily_restart_does_not_keep_a_days_clock_from_running_out():
    day, table, events = 24 * HOUR, prompted_at(0, replace(new_match(), turn_seconds=24 * HOUR)), []
    for hour in range(1, 72):
        change = tick(table, hour * HOUR, awake_since=hour * HOUR // day * day)
        table, events = change.table, events + [(hour, type(event)) for event in change.events]
    assert events == [(36, Nudged), (60, StoodIn)]
