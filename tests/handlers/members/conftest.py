import pytest

from tests.support.scores.roster import League


@pytest.fixture
def league(desk):
    return League(desk, [desk.person(name) for name in ("Ada", "Bruno", "Carla", "Giuseppina")])
