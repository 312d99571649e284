"""Who can end a match, and what it then counts for."""

from random import Random

import pytest
from msgspec.structs import replace

from napoleon_tg.scoreboard.match_result import Status, judge, would_count
from napoleon_tg.table import Declined, Ending, Length, Presence, Stage, Why, identity, match, presence
from napoleon_tg.table.events import Bumped, StoodIn
from napoleon_tg.table.kinds import MatchKind
from napoleon_tg.table.real.keeping import Keeping
from napoleon_tg.table.shares import shares
from tests.support.pure_tables import ANN, BO, CY, DI, ED, FLO, done, finish_round, new_match


def after(rounds, people=4, length=None):
    table = new_match(people, 4 - people, length or Length(4))
    for _ in range(rounds):
        table = finish_round(table)
    return table


def voted(table, *people):
    """Each of them is an admin, which must make no difference."""
    for person in people:
        assert table.stage is Stage.PLAYING
        table = done(match.ask_to_end(table, person.id, admin=True))
    return table


def away(table, person, how=Presence.AWAY):
    return done(presence.go_away(table, person.id, how, 0))


def status(table):
    assert table.stage is Stage.OVER
    return judge(table.view()).status


@pytest.mark.parametrize(
    ("rounds", "length", "voters", "expected"),
    [
        (2, Length(4), (ANN, BO, CY, DI), Status.SHORT),
        (3, Length(4), (ANN, BO, CY), Status.COUNTED),
        (3, Length(target=100), (ANN, BO, CY, DI), Status.NO_TARGET),
    ],
)
def test_it_takes_everyone_until_the_match_is_far_enough_and_then_most(rounds, length, voters, expected):
    table = after(rounds, length=length)
    assert table.votes_to_end == len(voters)
    assert would_count(table.view()) == (expected is Status.COUNTED)
    assert status(voted(table, *voters)) is expected


@pytest.mark.parametrize("how", [Presence.AWAY, Presence.BLOCKED, Presence.LEFT])
def test_going_away_completes_no_vote_and_gets_a_stand_in(how):
    change = presence.go_away(voted(after(1, people=2), ANN), BO.id, how, 0)
    assert change.table.stage is Stage.PLAYING and StoodIn(change.table.seat_of(BO.id)) in change.events


def test_only_someone_who_has_missed_a_whole_round_is_not_asked_and_the_match_then_counts():
    table = away(done(match.deal_next(after(0, people=2, length=Length(8)), 0, Random(1))), BO)
    for _ in range(2):
        assert voted(table, ANN).stage is Stage.PLAYING
        table = finish_round(table)
    assert would_count(table.view()) and status(voted(table, ANN)) is Status.COUNTED


def test_whoever_has_left_keeps_one_vote_which_can_call_the_match_off_but_not_end_it():
    table = away(after(1, people=2), BO, Presence.LEFT)
    assert status(voted(table, ANN)) is Status.COUNTED
    assert status(voted(table, BO, ANN)) is Status.SHORT
    replaced = finish_round(done(presence.take_over(table, ED, 0)))
    assert BO.id not in replaced.users and voted(replaced, BO, ANN).stage is Stage.PLAYING


def test_an_admin_who_has_held_no_seat_ends_it_alone_and_a_place_takes_most_of_the_rounds_played():
    table = finish_round(done(presence.take_over(after(1, people=3, length=Length(8)), ED, 0)))
    assert match.ask_to_end(table, FLO.id, admin=False) == Declined(Why.MAY_NOT_END)
    for rounds, late_is_placed in ((2, False), (3, True)):
        assert len(table.sheet) == rounds
        result = judge(voted(table, FLO).view())
        places = {share.user: place for share, place in zip(shares(table.sheet), result.places, strict=True)}
        assert result.status is Status.COUNTED and all(places[person.id] for person in (ANN, BO, CY))
        assert bool(places[ED.id]) == late_is_placed
        table = finish_round(table)


@pytest.mark.parametrize(
    ("leader_is_freed", "admin_plays", "placed"), [(True, True, True), (False, True, False), (True, False, False)]
)
def test_freeing_a_seat_early_spares_an_admin_no_defeat_and_wins_them_nothing(leader_is_freed, admin_plays, placed):
    table = after(1)
    (entry,) = table.sheet
    table = replace(table, sheet=(replace(entry, outcome=replace(entry.outcome, points=(60, -60, 0, 0))),))
    freed, rival = (table.seats[seat].person for seat in ((0, 1) if leader_is_freed else (1, 0)))
    table = presence.bar(
        presence.go_away(table, freed.id, Presence.LEFT, 0), freed, rival if admin_plays else FLO
    ).table
    while table.stage is Stage.PLAYING:
        table = finish_round(table)
    places = dict(zip((share.user for share in shares(table.sheet)), judge(table.view()).places, strict=True))
    assert places[freed.id] == (1 if placed else 0)
    assert rival.id not in identity.forget(table, rival.id).freed_by


@pytest.mark.parametrize("ending", [Ending.EXPIRED, Ending.DESERTED])
def test_a_match_that_stops_by_itself_counts_as_it_stands_unless_an_older_release_stopped_it(ending):
    over = match.end(after(1), ending).table
    assert status(over) is Status.COUNTED
    assert status(replace(over, counts_as_it_stands=False)) is Status.SHORT


def test_with_real_cards_the_voters_are_those_who_tapped_join_and_the_scorekeeper():
    keeping = Keeping(admin=FLO.id, placed=(CY.id, DI.id))
    table = replace(after(1), opened_as=MatchKind.REAL_CARDS, round=None, opened_by=FLO.id, keeping=keeping)
    assert table.votes_to_end == 3 and voted(table, CY, DI, FLO, ANN).stage is Stage.PLAYING
    assert status(voted(table, FLO, ANN, BO)) is Status.SHORT


def test_whoever_is_moved_to_another_seat_is_told():
    table = done(presence.take_over(away(after(1, people=3), BO, Presence.LEFT), ED, 0))
    back = presence.come_back(table, BO.id, 0)
    assert back.events == (Bumped(ED, presence.waiting_for(back.table, ED.id)),) and back.events[0].seat is not None
