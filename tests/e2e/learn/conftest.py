import pytest

from tests.support.club import Club


@pytest.fixture
async def club_of(telegram):
    """The club's helpers, for a bot that the test has set up itself."""
    clubs = []
    yield lambda bot: clubs.append(Club(telegram, bot)) or clubs[-1]
    for club in clubs:
        await club.aclose()
