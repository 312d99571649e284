"""A card that is tapped before its turn."""

import asyncio

from napoleon_tg.table.ahead import DOUBLE_TAP_SECONDS
from tests.support.club import hand, together
from tests.support.players import cards
from tests.support.referee import faces, moment, on_the_table


def legal(player):
    """The buttons that follow the suit led."""
    led = on_the_table(player.panel.text)[0][-1]
    return [card for card in cards(player.panel) if led in card.text] or cards(player.panel)


def queued(player):
    return faces(" ".join(card.text for card in cards(player.panel) if card.text.endswith("✓")))


async def a_trick_is_led(club, suits=lambda third: True):
    """A table at which the second card is due, and its players from the second on. It plays until `suits` holds."""
    table = await club.table(command="/new 5")
    while True:
        second = await table.play_until(lambda: second_on_turn(table))
        await club.settled()
        third, fourth, leader = table.after(second)
        if suits(third):
            return table, second, third, fourth, leader
        await second.tap()


def second_on_turn(table):
    player = table.on_turn
    led = player and player.step == "card" and len(on_the_table(player.panel.text)) == 1
    return player if led and moment(player.panel.text)[1] < 9 else None


async def queue(table, player, card):
    assert not (await player.tap(card)).text
    await table.wait_for(lambda: queued(player) == faces(card.text))


async def is_played_unprompted(club, table, card, second, third, fourth):
    before = len(club.calls_to(third.chat))
    second.tap()
    await table.wait_for(lambda: fourth.prompt)
    await club.settled()
    assert faces(on_the_table(fourth.panel.text)[2]) == faces(card.text)
    for call in club.calls_to(third.chat)[before:]:
        assert not call.sound and not (call.message and "Your turn" in call.message.text)
    assert not queued(third)


async def test_a_queued_card_is_played_with_no_prompt_and_nobody_else_hears_of_it(club):
    async def unseen():
        table, second, third, fourth, leader = await a_trick_is_led(club)
        others, card = [table.group, second.chat, fourth.chat, leader.chat], legal(third)[0]
        before = club.calls_to(*others)
        await queue(table, third, card)
        await club.settled()
        assert club.calls_to(*others) == before
        await is_played_unprompted(club, table, card, second, third, fourth)
        await table.end()
        await club.finish(table, without=table.players)

    async def replaced():
        table, second, third, fourth, _ = await a_trick_is_led(club, lambda third: len(legal(third)) > 1)
        first, other = legal(third)[:2]
        await queue(table, third, first)
        await queue(table, third, other)
        await is_played_unprompted(club, table, other, second, third, fourth)

    async def tapped_twice():
        table, second, third, fourth, _ = await a_trick_is_led(club)
        panel, card = third.panel, legal(third)[0]
        # The second tap lands on the same button, or on the one that the first has turned it into.
        undo = card.callback_data.replace("play", "unqueue")
        await asyncio.gather(*(third.person.tap_data(panel, data) for data in (card.callback_data,) * 2 + (undo,)))
        await is_played_unprompted(club, table, card, second, third, fourth)

    async def taken_back():
        table, second, third, _, _ = await a_trick_is_led(club)
        held = hand(third)
        await queue(table, third, legal(third)[0])
        await asyncio.sleep(DOUBLE_TAP_SECONDS)
        await third.tap("✓")
        await table.wait_for(lambda: not queued(third))
        second.tap()
        await table.wait_for(lambda: third.prompt)
        assert hand(third) == held

    async def arrives_on_turn():
        table, second, third, fourth, _ = await a_trick_is_led(club)
        lagging, card = third.panel, legal(third)[0]
        await second.tap()
        assert not (await third.person.tap(lagging, card)).text
        await table.wait_for(lambda: fourth.prompt)
        assert faces(on_the_table(fourth.panel.text)[2]) == faces(card.text)

    await together(unseen, replaced, tapped_twice, taken_back, arrives_on_turn)


async def test_a_card_that_cannot_be_queued_gets_a_toast_and_changes_nothing(club):
    async def is_refused(table, player, panel, card, why):
        await club.settled()
        shown = [table.board, *(other.panel.text for other in table.players)]
        assert why in (await player.person.tap(panel, card)).text
        await club.settled()
        assert [table.board, *(other.panel.text for other in table.players)] == shown

    async def of_another_suit():
        table, second, third, fourth, _ = await a_trick_is_led(club, lambda third: legal(third) != cards(third.panel))
        card, illegal = legal(third)[0], next(card for card in cards(third.panel) if card not in legal(third))
        await queue(table, third, card)
        await is_refused(table, third, third.panel, illegal, "must follow suit")
        await is_played_unprompted(club, table, card, second, third, fourth)

    async def before_the_lead_or_after_ones_own_card():
        table = await club.table()
        leader = await table.play_to("card")
        await club.settled()
        second = table.after(leader)[0]
        await is_refused(table, second, second.panel, cards(second.panel)[0], "Not yet")
        await leader.tap()
        await club.settled()
        await is_refused(table, leader, leader.panel, cards(leader.panel)[0], "Not yet")

    async def drawn_in_an_earlier_trick():
        table = await club.table()
        await table.play_to_place(2)
        await club.settled()
        old = {player: player.panel for player in table.players}
        second = await table.play_to_place(2, trick=3)
        await club.settled()
        third = table.after(second)[0]
        card = next(card for card in cards(old[third]) if faces(card.text) == faces(legal(third)[0].text))
        await is_refused(table, third, old[third], card, "That trick is over")
        second.tap()
        await table.wait_for(lambda: third.prompt)

    await together(of_another_suit, before_the_lead_or_after_ones_own_card, drawn_in_an_earlier_trick)


async def test_a_queued_card_survives_a_kill(empty_club, bot):
    table, second, third, fourth, _ = await a_trick_is_led(empty_club)
    card = legal(third)[0]
    await queue(table, third, card)
    await bot.kill()
    await bot.start()
    await empty_club.settled()
    await is_played_unprompted(empty_club, table, card, second, third, fourth)
