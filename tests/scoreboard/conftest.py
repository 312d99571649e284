import pytest

from tests.scoreboard.season import Season


@pytest.fixture
async def season(redis_server, telegram):
    async with Season.at(redis_server, telegram) as season:
        yield season


@pytest.fixture
def people(telegram):
    return [telegram.person(name) for name in ("Ann", "Bo", "Cy", "Di")]


@pytest.fixture
def group(telegram, people):
    return telegram.group("Card night", people)
