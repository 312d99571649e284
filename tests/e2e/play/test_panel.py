"""What a player can do with their panel besides moving."""

import re

from tests.support.club import hand, together
from tests.support.menus import ask, turn
from tests.support.players import bids, headline
from tests.support.referee import faces


def suits_in(message):
    return {symbol for symbol in "♠♣♤♧" if symbol in str(message)}


async def test_so_far_shows_the_auction_and_the_tricks_until_back_or_a_prompt(club):
    table = await club.table()
    mover = await table.play_to_place(2, trick=4)
    await club.settled()
    reader = table.after(mover)[0]
    panel, held = reader.panel, hand(reader)
    others = [table.group, *(player.chat for player in table.players if player is not reader)]
    before = club.calls_to(*others)

    page = await turn(reader.person, panel, "So far")
    assert all(f"\n{player.name}: " in page.text for player in table.players)
    shown = [faces(line) for line in re.findall(r"^\d+\. .*", page.text, re.MULTILINE)]
    assert (await turn(reader.person, page, "Back")).text == panel.text
    await turn(reader.person, panel, "So far")
    await club.settled()
    assert club.calls_to(*others) == before

    mover.tap()
    await table.wait_for(lambda: reader.prompt)
    assert reader.step == "card" and hand(reader) == held
    await club.finish(table)
    (played,) = await club.rounds(table)
    assert shown == [set(trick) for trick in played.tricks[:3]]
    for player, points in ((player, played.points[played.users.index(player.person.id)]) for player in table.players):
        result = await player.chat.expect(button="Review")
        assert f"You {'won' if points > 0 else 'lost'} {abs(points)} point" in headline(result)


async def test_a_line_of_talk_reaches_the_other_panels_and_outlasts_a_kill(empty_club, bot):
    table = await empty_club.table()
    speaker, reader = table.after(table.on_turn)[:2]
    await speaker.person.tap(await ask(speaker.person, "well played", expect="Show this"), "Confirm")
    await table.wait_for(lambda: reader.panel and f"💬 {speaker.name}: well played" in reader.panel.text)
    await bot.kill()
    await bot.start()
    assert "well played" in (await ask(reader.person, "/hand", expect="auction")).text
    await empty_club.finish(table)
    assert "well played" not in table.group.transcript()


async def test_suits_for_a_dark_theme_are_one_persons_choice(club, bot):
    table = await club.lobby()
    ann, bo = table["Ann"], table["Bo"]
    assert "♤♧" in (await ann.person.tap(await ann.chat.expect("You have a seat"), "Dark theme")).text
    await table.start()
    await table.play_until(lambda: ann.prompt and bo.panel)
    await club.settled()

    # The grid of bids and the rules name every suit, whatever was dealt.
    assert suits_in(ann.panel) == {"♤", "♧"}
    assert suits_in(await turn(ann.person, await ask(ann.person, "/rules", expect="in short"), "Auction")) == {"♤", "♧"}
    assert not {"♠", "♣"} & set((await ann.person.tap(table.board, "Peek")).text)
    assert suits_in(await turn(bo.person, await ask(bo.person, "/rules"), "Auction")) == {"♠", "♣"}
    assert suits_in(await turn(ann.person, await table.ask("/rules"), "Auction")) == {"♠", "♣"}

    menu = await ask(ann.person, "/settings", expect="suits")
    assert menu.find("✓ Suits ♤♧")
    assert (await turn(ann.person, menu, "Suits ♠")).find("✓ Suits ♠")
    await table.wait_for(lambda: suits_in(ann.panel) == {"♠", "♣"})


async def test_the_rules_and_the_advice_are_this_tables(club):
    async def page(person, label, group=None):
        return (await turn(person, await ask(person, "/rules", group, expect="in short"), label)).text

    async def under_house_rules():
        table = await club.table(club.people(5), settings=["A pass is final", "Kitty exchange", "Bid 8+"])
        bidder = table.on_turn
        assert "Usual: 8 of 10" in bidder.panel.text
        assert bids(bidder.panel)[0].text.startswith("8")
        for group in (None, table.group):
            auction = await page(bidder.person, "Auction", group)
            assert "has passed is out" in auction and "bid again" not in auction
            assert "lowest bid is 8" in auction and not re.search(r"\b[67]\b", auction)
            call = await page(bidder.person, "Magic Card", group)
            assert "takes the kitty" in call and "exchanges nothing" not in call

    async def under_none():
        table = await club.table(club.people(5))
        assert "Usual: 6" in table.on_turn.panel.text
        assert "bid again after a pass" in await page(table["Bo"].person, "Auction")

    await together(under_house_rules, under_none)
