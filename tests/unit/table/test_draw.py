"""One lobby, and the tables that it makes."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from napoleon_tg.table import Declined, Person, Speed, Stage, Terms, Why, lobby
from napoleon_tg.table.draw import numbered, table_sizes
from tests.support.pure_tables import ANN, PACE, done, new_lobby, new_match

CROWD = [ANN, *(Person(number, f"P{number}") for number in range(2, 17))]


def lobby_of(people, computers=0):
    table = new_lobby(1, computers)
    for person in CROWD[1:people]:
        table = done(lobby.join(table, person))
    return table


def started(table, seed=0):
    return [change.table for change in lobby.start_all(table, ANN.id, map(str, count()), 0, Random(seed))]


@pytest.mark.parametrize(
    ("people", "sizes"), [(5, (5,)), (6, (3, 3)), (7, (4, 3)), (9, (5, 4)), (11, (4, 4, 3)), (15, (5, 5, 5))]
)
def test_people_make_the_fewest_tables_as_even_as_can_be_with_computers_up_to_four(people, sizes):
    tables = started(lobby_of(people))
    assert table_sizes(people) == tuple(len(table.seated) for table in tables) == sizes
    assert [len(table.seats) for table in tables] == [max(4, size) for size in sizes]
    assert sorted(person.id for table in tables for person in table.seated) == list(range(1, people + 1))
    assert tables[0].id == "t" and len({table.id for table in tables}) == len(sizes)
    assert all(table.stage is Stage.PLAYING for table in tables)
    assert len({table.round.deal for table in tables}) == len(sizes), "Each table has its own shuffle"


def test_tables_are_drawn_by_lot():
    companies = {frozenset(started(lobby_of(9), seed)[0].users) for seed in range(20)}
    assert len(companies) > 10


def test_people_replace_computers_before_a_second_table_is_needed_and_a_sixteenth_is_refused():
    assert [len(lobby_of(people, 3).seats) for people in (2, 5, 6)] == [5, 5, 6]
    assert lobby.join(lobby_of(15), CROWD[15]) == Declined(Why.LOBBY_FULL)


def test_only_one_of_several_matches_has_a_number_and_it_keeps_it():
    def numbers(*had):
        return [table.number for table in numbered([replace(new_match(), number=number) for number in had])]

    assert (numbers(0), numbers(0, 0), numbers(2), numbers(2, 0, 0)) == ([0], [1, 2], [2], [2, 1, 3])


def test_a_slow_lobby_stays_slow_when_the_groups_clock_changes():
    slow = replace(new_lobby(), terms=Terms(speed=Speed.DAILY))
    followed = [lobby.follow_settings(table, Terms(), Terms(speed=Speed.QUICK), PACE) for table in (slow, new_lobby())]
    assert [table.turn_seconds for table in followed] == [24 * 3600, 30]
