"""Keeps a run on several workers short: the search is compiled once, and the longest tests start first."""

import gc

import pytest

from napoleon_tg.background.search_process import can_search

LONGEST = (
    "test_dozens_of_kills_lose_and_double_nothing",
    "test_hammering_uses_up_nobody_elses_budget_and_a_newcomer_is_answered",
    "test_what_a_move_needs_is_always_on_screen",
    "test_a_store_is_played_on",
    "test_whatever_people_do_every_table_finishes_and_the_store_is_true",
)
"""If one of these began last, the other workers would have nothing to do until it ended. See `--durations`."""


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """While the workers collect. Otherwise each would compile it, as would every bot until one lived long enough."""
    if session.config.pluginmanager.has_plugin("dsession") and can_search():
        from napoleon_tg.computer.search import hard

        hard.load()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """`--dist worksteal` gives each worker an equal stretch of the list, and an idle one takes from an end."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    if workers == 1:
        return
    longest = [test for name in LONGEST for test in items if test.originalname == name]
    rest, ordered = [test for test in items if test not in longest], []
    for worker in range(workers):
        first = longest[worker::workers]
        room = max(0, (len(items) - len(ordered)) // (workers - worker) - len(first))
        ordered += first + rest[:room]
        del rest[:room]
    items[:] = ordered + rest


def pytest_collection():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """What has been imported lives to the end, so the garbage collector need not go through it again and again."""
    gc.freeze()
