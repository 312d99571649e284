"""Whole matches through the real bot, played by reading labels and tapping."""

import signal

import pytest

from tests.support.scores.tally import Tally
from tests.support.tables import open_table


@pytest.mark.parametrize("people", [4, 5])
async def test_a_default_match_scores_as_the_taps_say(telegram, bot, people):
    table = await open_table(telegram, people, "/new", tap_again_after=None)
    tally = Tally(table)
    await table.play_round()
    assert await table.score() == tally.totals
    podium = await table.play_to_end()

    assert len(table.results) == tally.rounds == people
    assert await table.score() == tally.totals
    winners = podium.text.split("\n\n")[0]
    assert [name in winners for name in tally.names] == [
        total == max(tally.totals.values()) for total in tally.totals.values()
    ]


async def test_a_match_to_a_target_and_its_rematch(telegram, bot):
    table = await open_table(telegram, 4, "/new to 3", tap_again_after=None)
    tally = Tally(table)
    await table.play_to_end()
    assert max(tally.totals.values()) >= 3
    assert await table.score() == tally.totals

    table.group.leave(table["Di"].person, notice=False)
    lobby = await table.rematch()
    assert "first to 3" in lobby.text
    assert [name in lobby.text for name in tally.names] == [True, True, True, False]


@pytest.mark.parametrize(("how", "store"), [(signal.SIGINT, {"REDIS_URL": None}), (signal.SIGTERM, {})])
async def test_a_restart_goes_on_with_the_game(telegram, new_bot, how, store):
    bot = await new_bot(**store).start()
    table = await open_table(telegram, 4, "/new 1", tap_again_after=None)
    tally = Tally(table)
    await table.play_until(lambda: table.board and "trick 4" in table.board.text)

    assert await bot.stop(how) == 0
    await bot.start()
    await table.play_to_end()
    assert await table.score() == tally.totals


@pytest.mark.settings(NAPOLEON_ROUND_PAUSE_SECONDS=3600)
async def test_the_lobby_becomes_the_board_and_each_panel_the_result(telegram, bot):
    table = await open_table(telegram, 4, "/new 2", start=False)
    lobby = table.lobby
    await table.start()
    assert (await table.wait_for(lambda: table.board)).id == lobby.id

    result = await table.play_round()
    for player in table.players:
        own = await player.chat.expect(result.text.partition("\n")[0].lstrip("✅❌ "))
        assert own.text.endswith(result.text.rpartition("\n\n")[2])
        await table.wait_for(lambda player=player: player.panel is None)
