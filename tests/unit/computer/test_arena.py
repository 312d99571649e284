"""`napoleon-tg arena`, and the order of the levels."""

import itertools
import json

import pytest

from napoleon_tg.cli import main
from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.arena import DealResult, Pairing, play_deal, summarise


@pytest.fixture
def arena(capsys):
    def run(line):
        assert main(["arena", "--json", "--jobs", "1", *line.split()]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    "line",
    [
        pytest.param("--deals 16 --players 5 hard normal", marks=pytest.mark.slow),
        "--deals 120 normal easy",
        "--deals 60 --players 5 easy random",
        "--deals 30 --kitty-exchange --pass-is-final --minimum-bid 6 --magic-any-time normal random",
    ],
)
def test_each_level_beats_the_one_below(arena, line):
    figures = arena(line)
    assert figures["points_per_round"] > figures["ci95"] > 0
    assert figures["cpu_ms_per_move"] > 0


def test_the_cpu_time_is_that_of_the_challengers_moves_alone():
    pairing, others = Pairing(Level.EASY, Level.NORMAL, players=4, seed=1), []

    def field(*arguments):
        others.append(arguments)
        return choose(*arguments)

    # A clock that gains 2 ms whenever it is read, and a second whenever someone else moves.
    readings = itertools.count()
    results = [play_deal(pairing, lambda: 0.002 * next(readings) + len(others), deal, field) for deal in range(2)]
    assert summarise(results, players=4).cpu_ms_per_move == pytest.approx(2)


def test_among_its_own_kind_a_level_scores_exactly_nothing(arena):
    figures = arena("--deals 5 easy easy")
    assert (figures["rounds"], figures["points_per_round"], figures["ci95"]) == (20, 0, 0)


@pytest.mark.slow
def test_the_result_depends_on_the_seed_and_not_on_the_number_of_processes(arena):
    results = [arena(f"--deals 12 {options} normal random") for options in ("", "--jobs 2", "--seed 2")]
    one, two, other = ((figures["points_per_round"], figures["ci95"]) for figures in results)
    assert one == two != other


def test_the_interval_counts_deals_rather_than_rounds():
    figures = summarise([DealResult(points=points) for points in (4, 8, 0, 12, -4)], players=4)
    # The deals' means are 1, 2, 0, 3 and -1. Student's t for four degrees of freedom is 2.776.
    assert figures.points_per_round == 1
    assert figures.ci95 == pytest.approx(2.776 * (2.5 / 5) ** 0.5, rel=0.005)


def test_the_figures_go_to_stdout_and_the_progress_bar_to_stderr(capsys):
    assert main(["arena", "--deals", "2", "--minimum-bid", "12", "normal", "random"]) == 0
    out, err = capsys.readouterr()
    assert all(words in out for words in ("points per round", "95%", "contracts made", "CPU per move"))
    assert "0/2" in err


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("--players 3 hard normal", "choose from 4, 5"),
        ("--deals 1 hard normal", "from 2 to"),
        ("--deals -5 hard normal", "from 2 to"),
        ("--deals many hard normal", "from 2 to"),
        ("--jobs 0 hard normal", "from 1 to"),
        ("--minimum-bid 13 hard normal", "from 1 to 12"),
        ("expert normal", "easy"),
        ("hard", "required"),
    ],
)
def test_a_bad_argument_gets_one_line(capsys, line, cure):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", *line.split()])
    (complaint,) = capsys.readouterr().err.splitlines()
    assert cure in complaint
