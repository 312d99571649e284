"""The page as a 360 by 640 phone. There is no bot here: the tests draw its messages and answer its taps."""

import io
import re
import socket

import pytest
from PIL import Image
from playwright.async_api import expect

from napoleon_tg.demo.party import Party
from napoleon_tg.demo.server import serving
from napoleon_tg.sandbox import Button, Document
from napoleon_tg.sandbox.methods import METHODS
from napoleon_tg.sandbox.params import Params
from tests.e2e.demo.sight import next_prompt
from tests.support.players import ENGLISH
from tests.support.waiting import TIMEOUT, until

LINK = "https://t.me/NapoleonBot?start=seat"
IS_CUT = "node => node.scrollWidth > node.clientWidth"


def keys(*rows):
    return tuple(tuple(Button(label, label) for label in row) for row in rows)


@pytest.fixture
def party(telegram):
    telegram.answer_seconds = TIMEOUT
    return Party(telegram)


@pytest.fixture
async def phone(party, open_page):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with serving(party, listener):
            page = await open_page(f"http://127.0.0.1:{listener.getsockname()[1]}", 360, height=640)
            await expect(page.locator("#group .notice")).to_be_visible()
            yield page
            await page.close()


@pytest.fixture
def tap(telegram, party, phone):
    """Taps a new button in the group, and answers as the bot."""

    async def tap_and_answer(**answer):
        label = f"Button {len(party.group.messages)}"
        party.group.post(telegram.bot, text="Lobby", keyboard=keys([label]))
        await phone.get_by_role("button", name=label).click()
        [query] = await until(lambda: list(telegram.open_taps))
        METHODS["answercallbackquery"].handler(telegram, Params({"callback_query_id": query, **answer}))

    return tap_and_answer


async def test_a_start_link_waits_for_start_only_the_first_time(telegram, party, phone, tap):
    anna, start = party.people[0], phone.get_by_role("button", name="Start", exact=True)
    telegram.descriptions[""] = "A card game"
    await tap(url=LINK)
    await expect(phone.locator("#private .intro")).to_contain_text("A card game")
    await expect(phone.locator("#private input")).to_be_hidden()
    assert anna.chat.messages == []
    await start.click()
    await expect(phone.locator("#private .intro")).to_be_hidden()

    await phone.get_by_role("button", name="Group chat").click()
    await tap(url=LINK)
    await expect(phone.locator("#private .own .text")).to_have_text(["/start", "/start"])
    await expect(start).to_be_hidden()
    assert [message.text for message in anna.chat.messages] == ["/start seat"] * 2


async def test_text_with_a_link_is_a_toast_of_one_line_and_opens_nothing(phone, tap):
    await phone.clock.install()
    await phone.clock.pause_at("2100-01-01")
    await tap(text="Press Start in the private chat.\nThen come back here to see the table.", url=LINK)
    toast = phone.locator("#group .toast")
    await expect(toast).to_contain_text("Press Start")
    assert await toast.evaluate(IS_CUT)
    await expect(phone.locator("#private")).to_be_hidden()


async def test_enter_space_and_escape_close_an_alert(phone, tap):
    for key in ("Enter", "Space", "Escape"):
        await tap(text="Your cards", show_alert="true")
        await expect(phone.get_by_role("button", name="OK")).to_be_focused()
        await phone.keyboard.press(key)
        await expect(phone.get_by_role("alertdialog")).to_be_hidden()


async def test_a_document_is_saved_and_a_photo_has_its_caption_and_buttons(telegram, party, phone):
    party.group.post(telegram.bot, text="All rounds", document=Document("Città <b>.xlsx", b"PK\0\xff" * 512))
    async with phone.expect_download() as started:
        await phone.get_by_role("link", name="Città <b>.xlsx 2 KB").click()
    saved = await started.value
    assert saved.suggested_filename.startswith("Città") and saved.suggested_filename.endswith(".xlsx")
    assert (await saved.path()).read_bytes() == b"PK\0\xff" * 512

    Image.new("RGB", (300, 200)).save(picture := io.BytesIO(), "PNG")
    markup = {"inline_keyboard": [[{"text": "Rematch", "callback_data": "again"}]]}
    podium = {"chat_id": party.group.id, "photo": picture.getvalue(), "caption": "Anna wins", "reply_markup": markup}
    METHODS["sendphoto"].handler(telegram, Params(podium, {"photo": "podium.png"}))
    message = phone.locator("#group li", has_text="Anna wins")
    await expect(message.get_by_role("img")).to_be_in_viewport(ratio=1)
    await message.get_by_role("button", name="Rematch").click()
    await until(lambda: telegram.open_taps)


async def test_the_chat_and_its_buttons_have_the_apps_measures(telegram, party, phone):
    anna = party.people[0]
    anna.send("/start")
    rows = keys(["Finish this round at once", "Score", "Back"], *[["A♠️", "10♠️"]] * 4)
    panel = anna.chat.post(telegram.bot, text="Your turn", keyboard=rows)
    await phone.get_by_role("button", name="Private chat").click()
    long, short = (phone.locator("#private").get_by_role("button", name=name) for name in ("Finish", "Score"))
    box = await long.bounding_box()
    assert (round(box["width"]), box["height"]) == (112, 44)
    assert (await long.evaluate(IS_CUT), await short.evaluate(IS_CUT)) == (True, False)
    assert await phone.locator("#private .history").bounding_box() == {"x": 0, "y": 84, "width": 360, "height": 508}

    message = phone.locator("#private li").last
    anna.chat.rewrite(panel, text="\n".join(["Twelve"] * 12))
    await expect(message).to_contain_text("Twelve")
    await expect(message).to_be_in_viewport(ratio=1)
    anna.chat.rewrite(panel, text="\n".join(["Fifteen"] * 15))
    await expect(message).to_contain_text("Fifteen")
    await expect(message).not_to_be_in_viewport(ratio=1)
    await expect(message.get_by_role("button").last).to_be_in_viewport(ratio=1)


async def test_in_the_dark_the_black_suits_stay_dark_and_the_hollow_ones_turn_light(telegram, party, phone):
    async def brightest(suits):
        party.group.post(telegram.bot, text=suits)
        picture = await phone.locator("#group .text", has_text=suits).screenshot()
        return Image.open(io.BytesIO(picture)).convert("L").getextrema()[1]

    assert await brightest("♣️♠️") == 255
    await phone.emulate_media(color_scheme="dark")
    assert await brightest("♠️♣️") < 160 < await brightest("♤♧")


async def test_a_look_at_a_prompt_finds_what_is_off_screen_or_cut(telegram, party, phone):
    anna, needed = party.people[0], re.compile("Trump")
    anna.send("/start")
    await phone.get_by_role("button", name="Private chat").click()
    panel = anna.chat.post(telegram.bot, text="Your turn\nTrump", keyboard=keys(["10♠️"] * 5))
    sight = await next_prompt(phone, ENGLISH)
    assert sight.lost(needed) == []

    anna.chat.rewrite(panel, text="Your turn\nTrump" + "\nMore" * 25, keyboard=keys(["10♠️✨", *"23456"]))
    sight = await next_prompt(phone, ENGLISH, sight)
    assert sight.lost(needed) == ["Trump", "10♠️✨"]

    anna.chat.rewrite(panel, text="Your turn\nTrump", keyboard=keys(["A♠️"]))
    anna.chat.post(telegram.bot, text="Below" + "\nMore" * 25)
    await expect(phone.locator("#private li").last).to_contain_text("Below")
    assert (await next_prompt(phone, ENGLISH, sight)).lost(needed) == ["Trump", "A♠️"]
