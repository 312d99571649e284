"""The fixtures are in support/fixtures/, and support/lanes.py says which tests are quick."""

import pytest

pytest.register_assert_rewrite("tests.support.club", "tests.support.forgetting", "tests.support.secrecy")

pytest_plugins = [
    "tests.support.lanes",
    "tests.support.scheduling",
    "tests.support.fixtures.bots",
    "tests.support.fixtures.browser",
    "tests.support.fixtures.clubs",
    "tests.support.fixtures.settings",
]
