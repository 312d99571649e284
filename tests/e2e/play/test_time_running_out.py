"""The clock runs out at an awkward moment."""

import asyncio

import pytest

from tests.support.club import hand, side_by_side
from tests.support.players import bids, cards, suits
from tests.support.referee import on_the_table

TURN = 3
pytestmark = pytest.mark.settings(NAPOLEON_TURN_SECONDS=TURN)


async def test_a_card_played_as_time_runs_out_is_one_move_and_the_next_player_has_their_time(club, telegram):
    async def case(early):
        table = await club.table()
        leader = await table.play_to("card")
        panel, held, newest = leader.panel, hand(leader), table.group.messages[-1]
        nudge = await table.group.expect(f"{leader.name}, the table is waiting", after=newest)
        await asyncio.sleep(nudge.date + TURN - early - telegram.clock.now())
        await leader.person.tap(panel, next(card for card in cards(panel) if card.style))

        second = await table.wait_for(lambda: table.on_turn is not leader and table.on_turn)
        await table.wait_for(lambda: len(hand(leader)) == len(held) - 1)
        assert len(on_the_table(second.panel.text)) == 1
        prompted = next(call.time for call in club.calls_to(second.chat) if is_prompt_for_a_card(call))
        next_nudge = await table.group.expect(f"{second.name}, the table is waiting", after=nudge)
        assert next_nudge.date - prompted >= TURN - 0.05
        await club.finish(table)

    def is_prompt_for_a_card(call):
        return call.message and call.message.text.startswith("Your turn") and "trick 1 " in call.message.text

    await side_by_side(case, [0.1, 0.01, -0.1])


async def test_a_stand_in_goes_on_from_half_a_choice(club, telegram):
    async def case(step, picks):
        table = await club.table()
        player = await table.play_to(step)
        for pick in picks:
            before = player.panel
            await player.tap(pick(before)[-1])
            await table.wait_for(lambda before=before: player.panel.keyboard != before.keyboard)
        half_done = player.panel

        await table.group.expect(f"{player.name} is away, so")
        await table.play_to("card", without=[player])
        late = half_done.find("Confirm") or cards(half_done)[0]
        assert "Welcome back" in (await player.person.tap(half_done, late)).text
        await club.finish(table)
        assert len(club.ever_said(table.group, f"{player.name} is away, so")) == 1

    await side_by_side(case, [("bid", [bids]), ("suit", [suits]), ("suit", [suits, cards])])
