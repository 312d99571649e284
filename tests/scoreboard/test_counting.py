"""What counts toward the scoreboard, and for whom."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from napoleon_tg.rules import STAKES, Contract, Outcome, Role, parse_bid
from napoleon_tg.scoreboard import History, Scoreboard, Standing, Tally, finishing_places
from napoleon_tg.scoreboard.counting import count_match, count_round, forget
from napoleon_tg.scoreboard.records import combined
from napoleon_tg.table import NOBODY, Ending, Entry, Length, Person, Presence, Seat, Stage, Table, Terms

ANN, BO, CY, DI, ED = 11, 12, 13, 14, 15
FOUR = (ANN, BO, CY, DI)
NOW = datetime(2026, 3, 15, tzinfo=UTC).timestamp()


def round_(general, secretary, *, made=True, holders=FOUR):
    """`general` and `secretary` are seats, and a holder of None is a computer."""
    result = Outcome(Contract(general, parse_bid("8NT")), secretary, 8 if made else 7, ())
    points = tuple((1 if made else -1) * STAKES[len(holders)][result.role(seat)] for seat in range(len(holders)))
    return Entry(replace(result, points=points), holders)


def after(*sheet, board=None, users=None, left=(), length=None, ending=Ending.COMPLETE, now=NOW):
    """The scoreboard after a match with these rounds, in which `users` sat at the end."""
    board = board or Scoreboard()
    seats = tuple(
        Seat(user and Person(user, ""), presence=Presence.LEFT if user in left else Presence.HERE)
        for user in users or sheet[0].holders
    )
    terms = Terms(length=length or Length(len(sheet)))
    table = Table(id="t", venue=None, terms=terms, turn_seconds=60, stage=Stage.OVER, seats=seats, sheet=sheet)
    for entry in sheet:
        board = count_round(board, entry, now)
    return count_match(board, replace(table, ending=ending).view(), now)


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
    assert standings(board)[ANN] == (-3, 0, 0)
    assert board.records[ANN].skill.matches == 0


def test_who_left_places_last_and_the_best_of_the_others_wins():
    board = after(round_(0, None), round_(0, 1), round_(0, 1, holders=(None, BO, CY, DI)), left=[ANN])
    assert standings(board) == {ANN: (9, 1, 0), BO: (0, 1, 1), CY: (-6, 1, 0), DI: (-6, 1, 0)}
    assert rating(board, ANN) < min(rating(board, CY), rating(board, DI))


def test_when_everyone_has_left_nobody_wins():
    board = after(round_(0, 1), left=FOUR)
    assert [(matches, wins) for _, matches, wins in standings(board).values()] == [(1, 0)] * 4


@pytest.mark.parametrize(
    ("anns_rounds", "ann", "ed"), [(1, (3, 0, 0), (9, 1, 1)), (2, (6, 0, 0), (6, 0, 0)), (3, (9, 1, 0), (3, 0, 0))]
)
def test_a_seat_that_changes_hands_counts_as_a_match_for_whoever_had_it_more_than_half(anns_rounds, ann, ed):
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


def test_rounds_that_did_not_count_do_not_bring_a_match_past_half():
    alone = round_(0, 1, holders=(ANN, None, None, None))
    board = after(round_(0, 1, holders=(ANN, None, BO, None)), alone, alone, left=[BO])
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
    assert both.standing == Standing(3, 3, 2)
    assert (both.roles, both.partners) == ({Role.GENERAL: Tally(2, 3)}, {BO: Tally(2, 3)})
    assert (both.skill, both.best_streak) == (home.skill, 2)


def test_forgetting_someone_leaves_the_others_their_points_and_ratings():
    before = after(round_(0, 1), round_(1, 2))
    board = forget(before, ANN)
    assert standings(board) == standings(board, monthly=True) == {BO: (4, 1, 1), CY: (-1, 1, 0), DI: (-4, 1, 0)}
    assert board.records[BO] == replace(before.records[BO], partners={CY: Tally(1, 1)})


def test_a_round_dealt_to_someone_since_forgotten_still_counts_for_the_other():
    board = count_round(Scoreboard(), round_(0, 1, holders=(NOBODY, BO, None, None)), NOW)
    assert standings(board) == {BO: (1, 0, 0)}
    assert board.records[BO].partners == {}


def test_the_history_keeps_the_last_ten_matches():
    history = History()
    for number in range(12):
        history = history.after(Table(id=str(number), venue=None, terms=Terms(), turn_seconds=60).view(), NOW)
    assert [int(match.table) for match in history.matches] == list(range(11, 1, -1))
