"""A group's /settings."""

import pytest

from tests.support.menus import ask, choose, page_with, set_up, turn
from tests.support.tables import NAMES, open_table


@pytest.fixture
def people(telegram):
    return [telegram.person(name) for name in NAMES[:4]]


@pytest.fixture
def group(telegram, people):
    return telegram.group("Card night", people)


async def chosen(person, menu):
    pages = [await page_with(person, menu, label) for label in ("English", "Bid 1+", "Anyone")]
    return [button.text[2:] for page in pages for button in page.buttons if button.text.startswith(("✓", "✅"))]


async def test_settings_are_for_admins_or_for_anyone_where_the_group_allows_it(bot, people, group):
    admin, member, *_ = people
    await ask(member, "/settings", group, expect="Only admins can change")
    menu = await set_up(admin, group)
    defaults = await chosen(member, menu)
    assert defaults == ["English", "One each", "Standard", "Hard", "Bid 1+"]
    for label in ("Kitty exchange", "Allow hints", "Anyone"):
        assert "Only an admin" in (await choose(member, menu, label)).text

    await turn(admin, menu, "Anyone")
    menu = await set_up(member, group, "Quick", "First to 20", "Easy", "A pass is final")
    assert "Only an admin" in (await choose(member, menu, "Anyone")).text

    # A doubled tap sets the same value again, and a value that the menu does not offer sets nothing.
    button = (await page_with(member, menu, "Kitty exchange")).button("Kitty exchange")
    for _ in range(2):
        assert (await member.tap(menu, button)).text == "Saved."
    for choice in ("minimum=13", "minimum=-1", "language=xx", "level=beginner", "exchange=2", "hints=2", "anyone=", ""):
        answer = await admin.tap_data(menu, button.callback_data.replace("exchange=1", choice))
        assert answer.text not in ("", "Saved.")

    menu = await set_up(admin, group, "Anyone")
    assert "Only an admin" in (await choose(member, menu, "Standard")).text
    await bot.restart()
    assert await chosen(admin, await set_up(admin, group)) == [
        *("English", "First to 20", "Quick", "Easy", "Kitty exchange", "A pass is final", "Bid 1+")
    ]


async def test_a_lobby_follows_the_settings_and_a_match_keeps_its_own(telegram, bot, people, group):
    ann = people[0]
    table = await open_table(telegram, people, "/new", group=group, start=False)
    assert "At this table" not in (await ask(ann, "/rules", group, expect="in short")).text
    assert not any(mark in table.lobby.text for mark in "🏠⏱🤖")

    menu = await set_up(ann, group, "6 rounds", "A day", "Easy", "Bid 8+")
    begun_with = ("6 rounds", "A day a move", "Easy", "Minimum bid: 8")
    await table.wait_for(lambda: all(words in table.lobby.text for words in begun_with))
    await table.start()

    for label in ("First to 10", "Quick", "Normal", "Bid 1+", "Kitty exchange"):
        await turn(ann, await page_with(ann, menu, label), label)
    for chat in (group, None):
        here = (await ask(ann, "/rules", chat, expect="in short")).text.partition("At this table")[2]
        assert all(words in here for words in begun_with) and "Kitty exchange" not in here
    await table.play_round()
    bidder = await table.play_to("bid")
    assert "Round 2 of 6" in bidder.panel.text and not bidder.panel.find("7")

    # Only the language reaches a match that is under way, and only the group's messages.
    await turn(ann, await page_with(ann, menu, "Italiano"), "Italiano")
    await group.expect(button="Sbircia")
    assert bidder.step == "bid"
    await turn(ann, menu, "English")

    await table.end()
    here = (await ask(ann, "/rules", group, expect="in short")).text.partition("At this table")[2]
    lobby = await table.open(ann, "/new")
    for words in ("first to 10", "Quick", "Normal", "Kitty exchange"):
        assert words in lobby.text and words in here
    assert "Minimum" not in lobby.text + here


async def test_a_lobby_keeps_the_length_that_was_asked_for(telegram, bot, people, group):
    table = await open_table(telegram, people[:1], "/new 3", group=group, start=False)
    await set_up(people[0], group, "10 rounds", "Quick")
    await table.wait_for(lambda: "Quick" in table.lobby.text)
    assert "3 rounds" in table.lobby.text


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=1)
async def test_the_clock_setting_is_the_one_that_runs(telegram, bot, people):
    slow, quick = (telegram.group(title, people) for title in ("Slow", "Quick"))
    for group, clock in ((slow, "A day"), (quick, "Quick")):
        await set_up(people[0], group, clock, "Easy")
        await open_table(telegram, people, group=group)
    await quick.expect("is away")
    assert not slow.newest("waiting for you")
