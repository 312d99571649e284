"""Pass from now on."""

import asyncio

from napoleon_tg.table.ahead import DOUBLE_TAP_SECONDS
from tests.support.club import together
from tests.support.players import bids

LABEL = "Pass from now on"


async def auction(club):
    """A table that has just been dealt to, and its players from the opener on."""
    table = await club.table(command="/new 2")
    await club.settled()
    return table, table.on_turn, *table.after(table.on_turn)


async def switch_on(table, player):
    assert not (await player.tap(LABEL)).text
    await table.wait_for(lambda: player.panel.find(f"✓ {LABEL}"))


async def bid(table, player):
    await table.wait_for(lambda: player.step == "bid")
    player.tap(bids(player.panel)[0])
    await table.wait_for(lambda: player.step == "confirm")
    await player.tap("Confirm")


async def passes(table, player):
    await table.wait_for(lambda: player.step == "bid")
    await player.tap("Pass")


def was_disturbed(calls):
    return any(call.sound or (call.message and "Your turn" in call.message.text) for call in calls)


async def test_passes_are_made_with_no_prompt_until_the_auction_ends_or_it_is_tapped_again(club):
    async def for_two_laps_and_no_further():
        table, first, second, third, fourth = await auction(club)
        others, old = [table.group, first.chat, third.chat, fourth.chat], second.panel
        before = club.calls_to(*others)
        await switch_on(table, second)
        await club.settled()
        assert club.calls_to(*others) == before

        since = len(club.calls_to(second.chat))
        for _ in range(2):
            await bid(table, first)
            await bid(table, third)
            await passes(table, fourth)
        await passes(table, first)
        await table.wait_for(lambda: third.step == "suit")
        await club.settled()
        assert not was_disturbed(club.calls_to(second.chat)[since:])

        await table.play_until(lambda: second.step == "bid")
        assert "Round 2" in second.panel.text
        assert "auction is over" in (await second.person.tap(old, LABEL)).text
        await club.settled()
        assert second.step == "bid"

    async def tapped_twice():
        table, first, second, third, _ = await auction(club)
        panel, on = second.panel, second.panel.button(LABEL).callback_data
        await asyncio.gather(
            *(second.person.tap_data(panel, data) for data in (on, on, on.replace("passes", "no passes")))
        )
        await bid(table, first)
        await table.wait_for(lambda: third.prompt)

    async def tapped_again():
        table, first, second, _, _ = await auction(club)
        await switch_on(table, second)
        await asyncio.sleep(DOUBLE_TAP_SECONDS)
        await second.tap(LABEL)
        await bid(table, first)
        await table.wait_for(lambda: second.prompt)
        assert not second.panel.find(LABEL)

    async def arrives_on_turn():
        table, first, second, third, _ = await auction(club)
        lagging = second.panel
        await bid(table, first)
        await second.person.tap(lagging, LABEL)
        await table.wait_for(lambda: third.prompt)
        assert f"{second.name} · pass" in third.panel.text

    await together(for_two_laps_and_no_further, tapped_twice, tapped_again, arrives_on_turn)


async def test_it_survives_a_kill(empty_club, bot):
    table, first, second, third, _ = await auction(empty_club)
    await switch_on(table, second)
    await bot.kill()
    since = len(empty_club.calls_to(second.chat))
    await bot.start()
    await bid(table, first)
    await table.wait_for(lambda: third.prompt)
    await empty_club.settled()
    assert f"{second.name} · pass" in third.panel.text
    assert not was_disturbed(empty_club.calls_to(second.chat)[since:])
