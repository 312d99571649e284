"""A test's folder decides whether it gets real processes, and so whether `pytest -m quick` runs it."""

import gc
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
IN_PROCESS = ("unit", "handlers")
"""Here the fixtures give fakeredis, and a bot inside the test's own process."""
MIXED = ("formats", "surface")
"""Here they give real ones, and a test that asks for neither is quick."""


def is_in_process(test):
    return _folder(test) in IN_PROCESS


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: starts no process; given by folder, in tests/support/lanes.py")
    config.addinivalue_line("markers", "starts_a_process: not quick, though it belongs beside tests that are")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        fits = is_in_process(test) or (_folder(test) in MIXED and "redis_server" not in test.fixturenames)
        if fits and not test.get_closest_marker("starts_a_process"):
            test.add_marker("quick")


def pytest_collection():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """What has been imported lives to the end, so the garbage collector need not go through it again and again."""
    gc.freeze()


def _folder(test):
    return test.path.relative_to(TESTS).parts[0]
