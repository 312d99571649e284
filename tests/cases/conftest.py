import contextlib

import pytest

pytest.register_assert_rewrite("tests.cases.club")

from tests.cases.club import Club  # noqa: E402


@pytest.fixture
async def club(telegram, bot):
    """The bot, with a table in another group that must not notice anything that the test does."""
    async with contextlib.aclosing(Club(telegram, bot)) as club:
        neighbours = await club.table(title="Next door", settings=["A day"])
        await club.settled()
        chats = [neighbours.group, *(player.chat for player in neighbours.players)]
        before, mover = len(club.calls_to(*chats)), neighbours.on_turn

        yield club

        assert club.calls_to(*chats)[before:] == [], "Another table was disturbed"
        await neighbours.play_until(lambda: neighbours.on_turn not in (None, mover))
