"""Whole matches through the real bot, with some players at the drawn table and some in the chat."""

import asyncio
import contextlib

from playwright.async_api import expect

from napoleon_tg.sandbox.mini_apps import launch_address
from napoleon_tg.table.terms import DAY
from napoleon_tg.tasks import cancel
from tests.e2e.drawn_table.phone import DESKTOP, SMALL, THEMES, AppPlayer, from_npm
from tests.support.club import CaseTable
from tests.support.menus import choose
from tests.support.scores.tally import Tally
from tests.support.tables import NAMES


async def seated(telegram, count, command, *, italians=(), settings=()):
    people = [telegram.person(name) for name in NAMES[:count]]
    for index in italians:
        people[index].language_code = "it"
    table = CaseTable(telegram, telegram.group("Card night", people), tap_again_after=None)
    for label in settings:
        menu = await table.group.expect("⚙", after=people[0].send("/settings", table.group))
        await choose(people[0], menu, label)
    await table.open(people[0], command)
    for person in people:
        await table.seat(person)
    await table.start()
    return table


@contextlib.asynccontextmanager
async def playing(*players):
    """These players, in the chat or in the app, play on for as long as the block lasts."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play()) for player in players]
        yield
        for task in tasks:
            await cancel(task)


def holding(count):
    return lambda seen: seen["step"] == "hand" and len(seen["hand"]) == count


async def test_four_play_through_a_cut_connection_a_reload_and_a_kill(telegram, bot, new_phone):
    table = await seated(telegram, 4, "/new 2")
    tally = Tally(table)
    small, large = await new_phone(SMALL, "light"), await new_phone(DESKTOP, "dark")
    ann = AppPlayer(await small.open_from(table["Ann"]), table["Ann"], tally)
    bo = AppPlayer(await large.open_from(table["Bo"]), table["Bo"], tally)

    async with playing(bo, table["Cy"], table["Di"]):
        seen = await ann.play(until=holding(10))
        await small.page.context.set_offline(True)
        await expect(small.app.get_by_role("alert")).to_have_text("No connection. Trying again…")
        await small.button(seen["legal"][0]).click()
        await expect(small.app.locator("#toast")).to_contain_text("That was not sent.")
        await small.page.context.set_offline(False)
        assert await ann.turn() == seen

        seen = await ann.play(until=holding(7))
        place = await small.button(seen["hand"][-1]).bounding_box()
        await small.page.reload()
        assert await ann.turn() == seen
        assert await small.button(seen["hand"][-1]).bounding_box() == place

        seen = await ann.play(until=holding(4))
        await bot.kill()
        for phone in (small, large):
            await expect(phone.app.get_by_role("alert")).to_contain_text("No connection")
        await bot.start()
        assert await ann.turn() == seen
        await ann.play()

    assert tally.rounds == 2
    assert await small.totals() == await large.totals() == await table.score() == tally.totals
    assert len(await large.told("web_app_trigger_haptic_feedback")) == bo.moves


async def test_five_play_on_telegrams_own_script_as_a_phone_and_as_a_framed_web_app(telegram, bot, new_phone):
    script = from_npm("@twa-dev/sdk/dist/telegram-web-apps.js")
    table = await seated(telegram, 5, "/new 1", italians=[1])
    tally = Tally(table)
    web = await (await new_phone(DESKTOP, "dark", script=script, framed=True)).open_from(table["Ann"], platform="web")
    phone = await (await new_phone(SMALL, "light", script=script)).open_from(table["Bo"], platform="ios")

    for each, theme in ((web, "light"), (phone, "dark")):
        assert await each.told("web_app_ready") and await each.told("web_app_expand")
        assert (await each.told("web_app_setup_swipe_behavior"))[-1] == {"allow_vertical_swipe": False}
        await each.tell("theme_changed", theme_params=THEMES[theme])
        await expect(each.app.locator("html")).to_have_attribute("data-theme", theme)
        await each.app.locator("#score").click()
        await expect(each.app.get_by_role("dialog")).to_be_visible()
        await each.tell("back_button_pressed")
        await expect(each.app.get_by_role("dialog")).to_be_hidden()
    await phone.tell("safe_area_changed", top=0, bottom=20, left=0, right=0)
    for height in (500, SMALL[1]):
        await phone.tell("viewport_changed", height=height, is_state_stable=True, is_expanded=True)
        tool = await phone.button("Punteggio").bounding_box()
        assert tool["y"] + tool["height"] == height - 20

    ann, bo = AppPlayer(web, table["Ann"], tally), AppPlayer(phone, table["Bo"], tally)
    async with playing(bo, *table.players[2:]):
        # She puts the app away, plays one card in the chat, and comes back.
        await ann.play(until=holding(6))
        await web.tell("visibility_changed", is_visible=False)
        await table.wait_for(lambda: table["Ann"].prompt and "trick 5" in table["Ann"].prompt.text)
        await table["Ann"].tap()
        await web.tell("visibility_changed", is_visible=True)
        await expect(web.app.locator("#hand button")).to_have_count(5)
        await ann.play()

    await expect(phone.app.get_by_role("heading", name="Partita finita")).to_be_visible()
    assert tally.rounds == 1
    assert await web.totals() == await phone.totals() == await table.score() == tally.totals
    assert len(await phone.told("web_app_trigger_haptic_feedback")) == bo.moves


async def test_the_kitty_exchange_talk_a_break_and_four_colours(telegram, bot, new_phone):
    table = await seated(telegram, 4, "/new 1", settings=["Kitty exchange"])
    opener = table.on_turn
    others = table.after(opener)
    general, other = await (await new_phone()).open_from(opener), await (await new_phone()).open_from(others[0])
    for player in others:
        player.boldness = 0

    await general.button("Talk").click()
    await general.app.get_by_role("textbox").fill("<b>Good luck</b>")
    await general.button("Send").click()
    await expect(other.app.locator(".speech:visible")).to_have_text("<b>Good luck</b>")

    await other.button("Menu").click()
    await other.button("Four colours").click()
    await expect(other.button("Four colours")).to_have_attribute("aria-pressed", "true")
    await other.button("⏸ Take a break").click()
    await general.button("▶️ Resume").click()
    await other.button("Pass from now on").click()
    await expect(other.button("Pass from now on")).to_have_class("gold")

    player = AppPlayer(general, opener)
    async with playing(*others[1:]):
        exchange = await player.play(until=lambda seen: seen["step"] == "exchange")
        lead = await player.play(until=lambda seen: seen["step"] == "hand")
    put_back = [await chip.get_attribute("aria-label") for chip in await general.app.locator("#kitty .chip").all()]
    assert (len(put_back), sorted(put_back + lead["hand"])) == (4, sorted(exchange["hand"]))
    await expect(other.app.locator("#kitty")).to_be_empty()


async def test_someone_at_no_table_is_offered_a_practice_even_without_telegrams_script(telegram, bot, new_phone):
    person = telegram.person("Ann")
    await person.chat.expect(after=person.send("/start"))
    address = f"{bot.settings['NAPOLEON_APP_URL']}/"
    phone = await (await new_phone(script=None)).open(launch_address(address, person.launch_data(), "ios", "8.0", {}))
    await phone.button("Practice").click()
    await expect(phone.app.locator("#hand button")).to_have_count(12)

    await phone.open(launch_address(f"{address}?again", person.launch_data(age=3 * DAY), "ios", "8.0", {}))
    await expect(phone.app.locator("#notice")).to_contain_text("open it again")
    await expect(phone.app.get_by_role("button")).to_have_count(0)
