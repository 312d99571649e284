"""The benchmark still runs, and its arithmetic is right. Nothing here depends on speed."""

import asyncio
import json
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.load import __main__ as load
from benchmarks.load.capacity import Search
from benchmarks.load.process import ROOT, Bot
from benchmarks.load.rounds import play_rounds
from benchmarks.load.scripted.timeline import Move, Timeline, Wait, Waits, Window
from benchmarks.load.scripted.turns import Turns
from benchmarks.load.trial import Trial, run
from benchmarks.report import Figure, margin
from napoleon_tg.rules import Card, Play
from napoleon_tg.table import Pace


@pytest.mark.parametrize("bot", [Bot.OURS, Bot.BASELINE])
async def test_every_move_gets_its_answer_its_prompt_and_its_board(bot):
    # With no warm-up, the first moves fall in the window however slow the machine is.
    outcome = await run(Trial(3, 2, 0, bot, think=0.5, round_pause=0, idle=2, overtime=120, awaits_boards=True))
    assert outcome.mishaps == []
    assert len(outcome.prompts.ranked) >= sum(outcome.moves)
    assert outcome.prompts.ranked and outcome.boards.ranked
    assert (outcome.prompts.open, outcome.answers.open, outcome.boards.open) == (0, 0, 0)


async def test_tables_that_share_a_group_are_told_apart_through_the_ends_of_their_rounds():
    trial = Trial(3, 2, 0, limits=False, think=0.5, round_pause=0, overtime=120, awaits_boards=True, endings=(1, 1, 2))
    outcome = await run(replace(trial, watchers=2))
    assert outcome.mishaps == []
    assert outcome.results.ranked
    assert len(outcome.own_results.ranked) == 4 * len(outcome.results.ranked)
    assert (outcome.results.open, outcome.own_results.open, outcome.boards.open) == (0, 0, 0)
    assert outcome.stats


async def test_both_kinds_of_player_end_a_round_and_only_one_taps_ahead():
    trials = [Trial(2, 300, 0, limits=False, think=0.05, computer_pause=0, ahead=ahead) for ahead in (False, True)]
    waiting, ahead = await asyncio.gather(*map(play_rounds, trials))
    assert waiting.mishaps == ahead.mishaps == []
    assert all(log.seconds > 0 and log.sounds > 0 for log in waiting.logs + ahead.logs)
    assert not any(log.players.early for log in waiting.logs)
    assert all(log.players.early for log in ahead.logs)


def test_the_wait_for_a_prompt_begins_when_the_queued_moves_have_been_made():
    def sight(turn):
        panel = SimpleNamespace(text="")
        return SimpleNamespace(turn=turn, turn_of=lambda name: turn, reader="", in_auction=False, panel=panel)

    timeline = Timeline()
    turns = Turns(timeline.moves, Pace(computer=1.5))
    turns.prompted(sight(20), 1)
    for turn, time in (21, 4), (20, 5), (22, 6):
        turns.tapped(sight(turn), Play(Card.SA), time)
    turns.prompted(sight(23), 8.5)
    assert [move.time for move in timeline.moves] == [5, 6.5, 8]
    assert list(timeline.prompts(Window(0, 30))) == [Wait(8, 8.5)]


def test_the_command_runs_another_checkout_beside_this_one_and_prints_the_target(capsys, tmp_path):
    (tmp_path / "benchmarks").symlink_to(ROOT / "benchmarks")
    (tmp_path / ".venv").symlink_to(sys.prefix)
    arguments = ["--tables", "4", "--seconds", "1", "--warm-up", "0", "--tries", "1", "--released", str(tmp_path)]
    assert load.main(["lifted", "--json", *arguments]) == 0
    printed = capsys.readouterr()
    figures = json.loads(printed.out)["scenarios"]["lifted"]["figures"]
    ours, released, ratio = (figures[f"moves a second: {side}"]["value"] for side in ("ours", "released", "ratio"))
    assert ratio == pytest.approx(ours / released)
    cpu = figures["CPU per move: ratio"]
    assert cpu["target"] == {"at_most": 1}
    assert cpu["met"] is (cpu["value"] is not None and cpu["value"] <= 1)
    assert "≤ 1" in printed.err


@pytest.mark.parametrize(
    "arguments", [["fast"], ["--tables", "0"], ["--seconds", "nan"], ["--think", "soon"], ["--released", "/"]]
)
def test_a_bad_argument_is_named(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        load.main(arguments)
    assert arguments[0] in capsys.readouterr().err.splitlines()[-1]


def test_prompts_leave_out_the_warm_up_and_the_pause_but_not_what_is_outstanding():
    warm_up, plain = Move(9, 1, prompted=11), Move(12, 2, prompted=13)
    last_card, outstanding = Move(14, 3, pause=8, dealt=True, prompted=24), Move(25, 5)
    stuck_since_the_warm_up = Timeline([Move(5, 1)])
    timelines = Timeline([warm_up, plain, last_card, outstanding]), stuck_since_the_warm_up
    waits = Waits.of((wait for timeline in timelines for wait in timeline.prompts(Window(10, 30))), now=40)
    assert waits.ranked == [(1, False), (2, False), (15, True), (35, True)]
    assert (waits.percentile(50), waits.is_lower_bound(50)) == (2, False)
    assert (waits.percentile(95), waits.is_lower_bound(95)) == (35, True)


def test_a_board_is_stale_until_it_shows_the_move_however_late_an_older_one_arrives():
    boards = {turn: f"Round 1\n\n▶ Player {turn}" for turn in (1, 2, 4, 5)}
    prompts = {turn: f"Your turn\n\n{board}\n\nLead any card.\n" for turn, board in boards.items()}
    moves = [Move(1, 1, 0, False, 1.5, prompts[1]), Move(2, 2, 0, False, 2.5, prompts[2])]
    moves += [Move(6, 3, 8, True, 14.5, prompts[4]), Move(20, 5, 0, False, 20.5, prompts[5])]
    timeline = Timeline(moves, [(3, boards[1]), (5, boards[2]), (7, "Round 2 · shuffling"), (21, boards[4])])
    assert list(timeline.stale_boards(Window(0, 30))) == [Wait(1, 3), Wait(2, 5), Wait(6, 7), Wait(14, 21), Wait(20)]
    assert timeline.puzzling_boards() == 0
    timeline.boards += [(15, "A board of a new design"), (16, "Another")]
    assert timeline.puzzling_boards() == 1


def test_a_result_that_has_not_come_is_still_awaited():
    timeline = Timeline(last_cards=[5, 12, 25], results=[6, 14])
    assert list(timeline.awaited_results(Window(10, 30))) == [Wait(12, 14), Wait(25)]


def test_a_lower_bound_or_no_figure_at_all_cannot_meet_a_ceiling():
    assert Figure("wait", 1, "s", ("≤", 2)).met
    assert Figure("wait", 1, "s", ("≤", 2), at_least=True).met is False
    assert Figure("wait", None, "s", ("≤", 2)).met is False


@pytest.mark.parametrize("limit", [60, 130, 200])
@pytest.mark.parametrize("steepness", [0.7, 1, 1.5])
def test_the_search_finds_the_capacity_even_if_waits_grow_otherwise_than_it_expects(limit, steepness):
    search = Search(guess=130, think=4)
    for _ in range(7):
        tables = search.next()
        search.tries.append((tables, max(0.1, 2 + 6 * steepness * (tables / limit - 1))))
    assert search.held == pytest.approx(limit, rel=0.02)


def test_an_interval_needs_two_observations():
    assert margin([5]) is None
    assert margin([1, 2, 3]) == pytest.approx(2.48, abs=0.01)
