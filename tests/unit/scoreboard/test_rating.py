from itertools import permutations
from random import Random
from statistics import fmean

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from napoleon_tg.scoreboard.rating import rate
from napoleon_tg.scoreboard.records import Skill

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)

# Wider than play has stored: shown ratings from -2000 to 4000, and any sigma up to a little over a newcomer's.
any_skill = st.just(Skill()) | st.builds(Skill, st.floats(-50, 100), st.floats(0.01, 9), st.integers(0, 10_000))
any_place = st.integers(1, 6)
others = st.lists(st.tuples(any_skill, any_place), min_size=1, max_size=4)
tables = st.lists(st.tuples(any_skill, any_place), min_size=2, max_size=5)


def rated(table, keys=None):
    """The skills after a match, in the order of its (skill, place) pairs."""
    rows = dict(zip(keys or range(len(table)), table, strict=False))
    after = rate({key: row[0] for key, row in rows.items()}, {key: row[1] for key, row in rows.items()})
    return [after[key] for key in rows]


def league(skills, strengths, matches):
    """The shown ratings after each match, where luck outweighs strength and ties are common."""
    chance, history = Random(1), []
    for _ in range(matches):
        totals = [round(chance.gauss(strength, 2)) for strength in strengths]
        places = [1 + sum(other > total for other in totals) for total in totals]
        skills = rated(list(zip(skills, places, strict=True)))
        history.append([skill.rating for skill in skills])
    return history


@pytest.mark.parametrize(
    ("places", "ratings"),
    [((1, 1, 1, 4, 5), [1021, 1021, 1021, 979, 957]), ((1, 1, 3, 4), [1029, 1029, 986, 957])],
)
def test_newcomers_who_share_first_place_gain_the_most(places, ratings):
    assert [skill.rating for skill in rated([(Skill(), place) for place in places])] == ratings


@pytest.mark.parametrize("skills", [{}, {7: Skill(30, 8, 3)}])
def test_fewer_than_two_are_not_rated(skills):
    assert rate(skills, dict.fromkeys(skills, 1)) == skills


@seeded
@given(tables)
def test_a_match_is_counted_for_everyone(table):
    assert [skill.matches for skill in rated(table)] == [skill.matches + 1 for skill, _ in table]


@seeded
@given(any_skill, st.lists(any_place, min_size=2, max_size=5), others)
def test_among_equals_a_better_place_gains_more_and_equal_places_the_same(skill, places, rest):
    after = rated([*((skill, place) for place in places), *rest][:5])
    for (place, one), (other_place, other) in permutations(zip(places, after, strict=False), 2):
        if place < other_place:
            assert one.mu > other.mu
        elif place == other_place:
            assert one == other


@seeded
@given(any_skill, others)
def test_an_outright_winner_never_loses_rating(skill, rest):
    assert rated([(skill, 1), *((other, place + 1) for other, place in rest)])[0].mu >= skill.mu


@seeded
@given(any_skill, any_place, others)
@example(Skill(), 1, [(Skill(100, 0.01), 2)])
@example(Skill(), 1, [(Skill(100, 0.01), 2)] * 4)
@example(Skill(), 5, [(Skill(-50, 0.01), 1)] * 4)
def test_a_match_moves_a_newcomer_or_any_stored_skill_by_100_at_most(skill, place, rest):
    for before in (Skill(), skill):
        assert abs(rated([(before, place), *rest])[0].rating - before.rating) <= 100


@seeded
@given(tables, st.lists(st.integers(), min_size=5, max_size=5, unique=True), st.data())
def test_neither_the_order_nor_the_values_of_the_keys_matter(table, keys, data):
    order = data.draw(st.permutations(range(len(table))))
    after = rated(table)
    assert rated([table[index] for index in order], keys) == [after[index] for index in order]


@seeded
@given(tables)
def test_gaps_between_places_do_not_matter(table):
    assert rated([(skill, place * place + 1) for skill, place in table]) == rated(table)


def test_a_shared_place_lifts_the_weaker_and_lowers_the_stronger():
    # openskill has a step that would give all who tie their mean change. It has no effect in 6.2.
    weaker, stronger = rated([(Skill(20), 1), (Skill(30), 1)])
    assert 20 < weaker.mu < stronger.mu < 30


def test_a_stored_rating_goes_on_from_where_it_is():
    stored = Skill(31.5, 6.9, 12)
    assert [skill.rating for skill in rated([(stored, 1), (stored, 1)])] == [1260, 1260]


def test_ratings_that_were_stored_far_apart_meet_if_the_players_are_equal():
    history = league([Skill(mu, 3, 200) for mu in (10, 20, 30, 40)], [0] * 4, 300)
    assert all(abs(rating - 1000) < 100 for rating in history[-1])


@pytest.mark.parametrize("strengths", [(-1, 1), (-1, -0.5, 0, 0.5, 1)])
def test_ratings_neither_freeze_nor_drift_in_thousands_of_matches(strengths):
    history = league([Skill()] * len(strengths), strengths, 4000)
    assert all(700 < rating < 1300 for ratings in history for rating in ratings)
    assert all(abs(fmean(ratings) - 1000) < 10 for ratings in history)
    for ratings in zip(*history, strict=True):
        assert abs(fmean(ratings[1000:2000]) - fmean(ratings[3000:])) < 40
        assert len(set(ratings[-100:])) > 10


def test_a_regular_who_gets_better_overtakes_the_others():
    chance, skills = Random(1), [Skill()] * 4
    for _ in range(3000):
        skills = rated([(skill, chance.randint(1, 4)) for skill in skills])
    before = skills[0].rating
    for _ in range(30):
        skills = rated([(skills[0], 1), *((skill, 2) for skill in skills[1:])])
    assert skills[0].rating > max(before + 75, *(skill.rating for skill in skills[1:]))
