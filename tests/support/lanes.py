"""A test's folder decides whether it gets real processes, and so whether `pytest -m quick` runs it."""

from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
IN_PROCESS = ("unit", "handlers")
"""Here the fixtures give fakeredis, and a bot inside the test's own process."""
MIXED = ("formats", "surface")
"""Here they give real ones, and a test that asks for neither is quick."""


def is_in_process(test):
    return _folder(test.path) in IN_PROCESS


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: starts no process; given by folder, in tests/support/lanes.py")
    config.addinivalue_line("markers", "slow: not quick though its folder is, as it starts a process or takes long")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """A plain `pytest -m quick` uses every core."""
    if _is_whole_quick_lane(config) and config.option.numprocesses is None and not hasattr(config, "workerinput"):
        config.option.numprocesses, config.option.dist = "auto", "worksteal"


def pytest_ignore_collect(collection_path, config):
    if _is_whole_quick_lane(config) and collection_path.parent == TESTS:
        return collection_path.name not in IN_PROCESS + MIXED or None
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        fits = is_in_process(test) or (_folder(test.path) in MIXED and "redis_server" not in test.fixturenames)
        if fits and not test.get_closest_marker("slow"):
            test.add_marker("quick")


def _is_whole_quick_lane(config):
    return config.option.markexpr == "quick" and not config.option.file_or_dir


def _folder(path):
    return path.relative_to(TESTS).parts[0]
