"""What counts toward the scoreboard, and for whom."""

from datetime import UTC, datetime

import pytest

from napoleon_tg.rules import Role
from napoleon_tg.scoreboard import History, Scoreboard, Standing, Tally, finishing_places
from napoleon_tg.scoreboard.counting import count
from napoleon_tg.scoreboard.ledger import Deal, Scored
from napoleon_tg.scoreboard.order import Period, Sort, in_order, standings_in
from napoleon_tg.scoreboard.records import combined
from napoleon_tg.table import NOBODY, Ending, Length, Presence, Seat, Table, Terms
from tests.support.scores.made_up_results import ANN, BO, CY, DI, ED, FOUR, NOW, after, round_


def standings(board, now=NOW, *, monthly=False):
    return {user: (own.points, own.matches, own.wins) for user, own in board.ranking(now, monthly=monthly)}


def rating(board, user):
    return board.records[user].skill.rating


def test_a_match_gives_points_a_win_and_ratings_in_finishing_order():
    board = after(round_(0, 1), round_(0, 2), round_(1, 0))
    assert list(standings(board).items()) == [(ANN, (7, 1, 1)), (BO, (2, 1, 0)), (CY, (-3, 1, 0)), (DI, (-6, 1, 0))]
    assert rating(board, ANN) > rating(board, BO) > rating(board, CY) > rating(board, DI)
    assert rating(board, ANN) > 1000 > rating(board, DI)


def test_a_round_of_one_person_with_computers_counts_for_nothing():
    assert after(round_(0, 1, holders=(ANN, None, None, None))) == Scoreboard()


def test_two_people_are_enough_and_computers_are_not_ranked():
    board = after(round_(0, 1, holders=(ANN, None, BO, None)))
    assert standings(board) == {ANN: (3, 1, 1), BO: (-2, 1, 0)}
    assert board.records[ANN].partners == {}


def test_when_a_computer_wins_nobody_does_but_people_are_rated_against_each_other():
    board = after(round_(0, 1, holders=(None, ANN, BO, None)))
    assert standings(board) == {ANN: (1, 1, 0), BO: (-2, 1, 0)}
    assert rating(board, ANN) > 1000 > rating(board, BO)


def test_leaving_does_not_dodge_the_round_that_was_dealt_and_later_rounds_are_not_theirs():
    without_ann = (None, BO, CY, DI)
    sheet = round_(0, 1, made=False), round_(0, 1, holders=without_ann), round_(0, 1, holders=without_ann)
    board = after(*sheet, left=[ANN])
    assert standings(board)[ANN] == (-3, 1, 0)
    assert rating(board, ANN) < min(rating(board, other) for other in (BO, CY, DI))


@pytest.mark.parametrize(("missed", "wins"), [(1, 1), (2, 0)])
def test_who_comes_back_is_placed_by_their_own_points_unless_they_sat_out_half(missed, wins):
    without_ann = round_(0, 1, made=False, holders=(None, BO, CY, DI))
    board = after(round_(0, None), *[without_ann] * missed, *[round_(0, 1)] * (3 - missed))
    assert standings(board)[ANN] == (6 + 3 * (3 - missed), 1, wins)
    assert (rating(board, ANN) > 1000) == bool(wins)


def test_a_newcomer_inherits_nothing_and_a_stand_in_wins_nothing():
    later = (ED, BO, CY, DI)
    board = after(round_(0, None), round_(0, None), *[round_(1, 0, holders=later)] * 3, users=later)
    assert (standings(board)[ED], standings(board)[BO]) == ((3, 1, 0), (5, 1, 1))
    board = after(round_(1, 2), *[round_(0, None, holders=(None, BO, CY, DI))] * 3, left=[ANN])
    assert standings(board)[BO] == (-3, 1, 1)


def test_who_left_places_last_and_the_best_of_the_others_wins():
    board = after(round_(0, None), round_(0, 1), round_(0, 1, holders=(None, BO, CY, DI)), left=[ANN])
    assert standings(board) == {ANN: (9, 1, 0), BO: (0, 1, 1), CY: (-6, 1, 0), DI: (-6, 1, 0)}
    assert rating(board, ANN) < min(rating(board, CY), rating(board, DI))


def test_when_everyone_has_left_nobody_wins():
    board = after(round_(0, 1), left=FOUR)
    assert [(matches, wins) for _, matches, wins in standings(board).values()] == [(1, 0)] * 4


@pytest.mark.parametrize(
    ("anns_rounds", "ann", "ed"), [(1, (3, 1, 0), (9, 1, 1)), (2, (6, 1, 0), (6, 0, 0)), (3, (9, 1, 0), (3, 0, 0))]
)
def test_a_seat_that_changes_hands_is_a_lost_match_for_who_went_and_a_match_for_who_had_most_of_it(
    anns_rounds, ann, ed
):
    later = (ED, BO, CY, DI)
    sheet = [round_(0, 1, holders=FOUR if number < anns_rounds else later) for number in range(4)]
    table = standings(after(*sheet, users=later))
    assert (table[ANN], table[ED]) == (ann, ed)


@pytest.mark.parametrize("ending", [Ending.STOPPED, Ending.EXPIRED])
@pytest.mark.parametrize(("played", "planned", "counts"), [(2, 4, 0), (3, 4, 1), (2, 5, 0), (3, 5, 1), (2, None, 0)])
def test_a_match_cut_short_keeps_its_points_but_is_won_only_past_half(played, planned, counts, ending):
    board = after(*[round_(0, 1)] * played, length=Length(planned), ending=ending)
    assert standings(board)[ANN] == (3 * played, counts, counts)
    assert (rating(board, ANN) > 1000) == bool(counts)


def test_rounds_before_a_second_person_came_do_not_bring_a_match_past_half():
    alone = round_(0, 1, holders=(ANN, None, None, None))
    board = after(alone, alone, round_(0, 1, holders=(ANN, None, BO, None)))
    assert standings(board) == {ANN: (3, 0, 0), BO: (-2, 0, 0)}


@pytest.mark.parametrize(("ending", "counts"), [(Ending.COMPLETE, 1), (Ending.STOPPED, 0)])
def test_a_match_to_a_score_is_won_only_by_finishing_it(ending, counts):
    board = after(*[round_(0, 1)] * 3, length=Length(target=9 if counts else 10), ending=ending)
    assert standings(board)[ANN] == (9, counts, counts)


def test_equal_top_scores_share_the_win_and_the_rating():
    board = after(round_(0, 1), round_(1, 0))
    assert standings(board) == {ANN: (4, 1, 1), BO: (4, 1, 1), CY: (-4, 1, 0), DI: (-4, 1, 0)}
    assert rating(board, ANN) == rating(board, BO) > 1000 > rating(board, CY) == rating(board, DI)


def test_finishing_places_share_ties_and_no_leaver_is_first():
    here, gone = Seat(), Seat(presence=Presence.LEFT)
    assert finishing_places([gone, here, here, here], [9, -2, -2, -5]) == (4, 1, 1, 3)
    assert finishing_places([Seat(presence=Presence.AWAY), here], [1, -1]) == (1, 2)
    assert finishing_places([gone, gone], [-1, 1]) == (2, 2)


def test_a_new_month_starts_from_nothing_at_midnight_utc():
    april = datetime(2026, 4, 1, tzinfo=UTC).timestamp()
    march = after(round_(0, 1), now=april - 1)
    assert standings(march, april - 1, monthly=True) == standings(march)
    assert standings(march, april, monthly=True) == {}
    assert standings(march, datetime(2027, 3, 15, tzinfo=UTC).timestamp(), monthly=True) == {}

    board = after(round_(0, 1, holders=(BO, ED, None, None)), board=march, now=april)
    assert standings(board, april, monthly=True) == {BO: (3, 1, 1), ED: (1, 1, 0)}
    assert standings(board, april)[BO] == (4, 2, 1)


def test_each_role_has_its_record():
    sheet = round_(0, 1), round_(0, 1, made=False), round_(0, None), round_(1, 0, made=False), round_(1, 2, made=False)
    assert after(*sheet).records[ANN].roles == {
        Role.GENERAL: Tally(1, 2),
        Role.ALONE: Tally(1, 1),
        Role.SECRETARY: Tally(0, 1),
        Role.DEFENDER: Tally(1, 1),
    }


def test_a_streak_runs_across_matches_and_the_best_one_stays():
    won, lost = round_(0, 1), round_(1, 2)
    alone_with_computers = round_(1, 2, holders=(ANN, None, None, None))
    board = after(won, lost, won, won)
    board = after(alone_with_computers, board=board)
    record = after(won, lost, won, board=board).records[ANN]
    assert (record.best_streak, record.streak) == (3, 1)


def test_the_best_partner_made_the_most_contracts_in_the_fewest_tries():
    with_bo, with_cy, fails_with_bo = round_(0, 1), round_(2, 0), round_(0, 1, made=False)
    assert after(fails_with_bo).records[ANN].best_partner is None
    assert after(fails_with_bo, with_bo, with_cy).records[ANN].best_partner == CY
    records = after(fails_with_bo, with_bo, with_cy, with_bo).records
    assert (records[ANN].best_partner, records[BO].best_partner, records[DI].best_partner) == (BO, ANN, None)


def test_a_rating_is_provisional_for_the_first_four_matches():
    board, marks = None, []
    for _ in range(6):
        board = after(round_(0, 1), board=board)
        marks.append(board.records[ANN].skill.provisional)
    assert marks == [True] * 4 + [False] * 2


def test_records_in_several_groups_add_up_and_the_best_founded_rating_stands():
    home = after(round_(0, 1), board=after(round_(0, 1))).records[ANN]
    club = after(round_(0, 1, made=False)).records[ANN]
    both = combined([club, home])
    assert both.standing == Standing(3, 3, 2, rounds=3)
    assert (both.roles, both.partners) == ({Role.GENERAL: Tally(2, 3)}, {BO: Tally(2, 3)})
    assert (both.skill, both.best_streak) == (home.skill, 2)


def test_tonight_is_the_latest_run_of_matches_with_no_gap_over_six_hours():
    board = None
    for hours, anns_points in ((0, 3), (6, 6), (12, 9), (18.001, 3), (19, 6)):
        board = after(round_(0, 1), board=board, now=NOW + hours * 3600)
        assert board.night.standings[ANN] == Standing(anns_points, *[anns_points // 3] * 3)


def test_a_long_break_within_a_match_does_not_end_the_night():
    board = Scoreboard()
    for number in (1, 2):
        board = count(board, Scored(int(NOW) + number * 7 * 3600, "t", number, Deal.of(round_(0, 1))))
    assert board.night.standings[ANN].points == 6


def test_an_average_and_a_rating_put_the_better_player_above_the_keener_one():
    board = None
    for _ in range(6):
        board = after(*[round_(0, 1), round_(1, 0)] * 2, round_(1, 2), board=board)
    board = after(*[round_(0, 1, holders=(ED, BO, CY, DI))] * 11, board=board)

    def order(sort):
        skills = {who: record.skill for who, record in board.records.items()}
        standings = standings_in(board, Period.ALL_TIME, NOW, (ANN, ED))
        return [row.who for row in in_order(standings, skills, sort, Period.ALL_TIME.enough_rounds)]

    assert (order(Sort.POINTS), order(Sort.AVERAGE)) == ([ANN, ED], [ANN])
    board = after(round_(1, 0, holders=(ED, BO, CY, DI)), board=board)
    assert (order(Sort.POINTS), order(Sort.AVERAGE)) == ([ANN, ED], [ED, ANN])
    assert order(Sort.RATING) == sorted((ANN, ED), key=lambda who: -rating(board, who))


def test_a_round_dealt_to_someone_since_forgotten_still_counts_for_the_other():
    board = after(round_(0, 1, holders=(NOBODY, BO, None, None)))
    assert standings(board) == {BO: (1, 1, 1)}
    assert board.records[BO].partners == {}


def test_a_history_of_format_1_keeps_the_last_ten_matches():
    history = History()
    for number in range(12):
        table = Table(id=str(number), venue=None, terms=Terms(), turn_seconds=60, sheet=(round_(0, 1),))
        history = history.after(table.view(), NOW)
    assert [int(match.table) for match in history.matches] == list(range(11, 1, -1))
    assert history.without(ANN).matches[0].sheet[0].holders == (NOBODY, BO, CY, DI)


def test_a_slow_match_is_part_of_no_night_and_a_match_resumed_next_week_starts_a_new_one():
    def scored(board, table, hours, **marks):
        return count(board, Scored(int(NOW) + hours * 3600, table, 1, Deal.of(round_(0, 1)), **marks))

    friday = scored(Scoreboard(), "live", 0)
    assert scored(friday, "slow", 8, slow=True).night == friday.night
    assert scored(friday, "live", 7 * 24).night.standings[ANN].points == 3


def test_of_two_people_the_one_behind_cannot_cancel_the_match_by_leaving():
    both, alone = round_(0, 2, holders=(ANN, BO, None, None)), round_(0, 2, holders=(ANN, None, None, None))
    board = after(both, both, alone, alone, left=[BO])
    assert standings(board) == {ANN: (6, 1, 1), BO: (-4, 1, 0)}
    assert rating(board, ANN) > 1000 > rating(board, BO)
