"""One person, and computers in the other seats."""

import pytest

from napoleon_tg.screens.common.names import MARSHALS
from tests.support.players import CARD, playable
from tests.support.tables import Table, open_table


@pytest.mark.parametrize("computers", [3, 4])
async def test_one_person_plays_a_match_with_computers(telegram, empty_club, computers):
    table = await open_table(telegram, 1, "/new 2", computers=computers)
    board = await table.wait_for(lambda: table.board)
    assert sum(name in board.text for name in MARSHALS) == computers and "🤖" not in board.text
    await table.play_to_end()

    score, rounds = await table.score(), await empty_club.rounds(table)
    assert len(table.results) == len(rounds) == 2
    by_seat = [first + second for first, second in zip(*(played.points for played in rounds), strict=True)]
    assert len(score) == computers + 1
    assert sorted(score.values()) == sorted(by_seat)
    assert score["Ann"] == (await empty_club.expected(table))["Ann"]


async def test_computers_make_way(telegram, bot):
    ann, bo = telegram.person("Ann"), telegram.person("Bo")
    table = await open_table(telegram, [ann], group=telegram.group("Card night", [ann, bo]), computers=4, start=False)
    await table.seat(bo)
    await table.wait_for(lambda: "Bo" in table.lobby.text and table.lobby.text.count("🤖") == 3)
    await ann.tap(table.lobby, "Remove")
    await table.wait_for(lambda: table.lobby.text.count("🤖") == 2)


@pytest.mark.parametrize(("command", "players"), [("/practice", 4), ("/practice 5", 5)])
async def test_practice_starts_at_once_and_gives_hints(telegram, bot, command, players):
    ann = telegram.person("Ann")
    ann.send(command)
    table = Table(telegram)
    player = table.add(ann)

    await table.play_to("card")
    while "Tap Hint again" in (hint := await player.tap("Hint")).text:
        pass  # The search is being compiled.
    move, reason = hint.text.split("\n")
    assert hint.alert
    assert reason
    suggested = next(button for button in playable(player.panel) if button.text.startswith(CARD.search(move)[0]))
    assert not (await player.tap(suggested)).text

    await table.play_round()
    assert len(await table.score()) == players
    ann.send("/leave")
    await ann.tap(await table.wait_for(lambda: table.podium), "Rematch")
    await table.wait_for(lambda: player.prompt)
