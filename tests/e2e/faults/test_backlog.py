"""The bot was down, and much has piled up."""

import asyncio

import pytest

from tests.support.club import boards, hand, said
from tests.support.players import cards, playable
from tests.support.referee import faces
from tests.support.running.bot_process import FULL_SPEED

TURN = 4


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=TURN)
async def test_a_hundred_old_taps_and_commands_do_no_harm_and_nobody_has_timed_out(club, telegram, bot):
    table = await club.table()
    player = await table.play_to_place(2, trick=2)
    await club.settled()
    await bot.stop()
    group, held, newest = table.group, hand(player), table.group.messages[-1]

    def pester():
        for other in table.players:
            for command in ("/score", "/table", "/new", "/help"):
                table.send(command, other.person)
            other.person.send("/hand")
            other.person.tap(table.board, "Score")
            if other is not player:
                other.person.tap(other.panel, cards(other.panel)[0])

    # The clock is short, so that the test need not wait an hour for it to run out. Telegram's own hour passes at once.
    for _ in range(4):
        pester()
        telegram.clock.advance(900)
    for _ in range(2):
        pester()
    chosen = playable(player.panel)[0]
    taps = [player.person.tap(player.panel, card) for card in (chosen, chosen, cards(player.panel)[-1])]
    telegram.clock.advance(60)
    await asyncio.sleep(2 * TURN)
    assert len(telegram.updates.pending) > 100

    await bot.start(NAPOLEON_GROUP_CALLS_PER_MINUTE=None)
    await club.handled()
    player.person.send("/pause")
    await table.wait_for(lambda: "Paused" in player.panel.text)
    await group.expect("has paused")

    assert [tap.answer for tap in taps] == [None] * 3
    assert held - hand(player) == faces(chosen.text)
    assert not said(group, "stands in until")
    assert 2 <= sum(message.id > newest.id for message in group.bot_messages) <= 10, "The repeats did not merge"

    await bot.restart(**FULL_SPEED)
    await player.tap("Resume")
    await club.settled()
    assert len(boards(group)) == 1
    await club.finish(table)
