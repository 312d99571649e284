"""The page in headless Chromium, used as a visitor uses it."""

import re

from playwright.async_api import expect

DESKTOP, PHONE = 1280, 360
CARD = re.compile(r"^(10|[2-9JQKA])[♠♥♣♦]")
HAND_LINE = re.compile(r"^[♠♥♣♦]\ufe0f?((?:[^\S\n]+(?:10|[2-9JQKA]))+)$", re.MULTILINE)
MARKUP = "<b>&amp;<img src=x>"


def button(page, side, label):
    return page.locator(f"#{side} .keyboard").get_by_role("button", name=label).last


def bubble(page, side, text):
    return page.locator(f"#{side} .theirs .bubble", has_text=text).last


def person(page, name):
    return page.locator("#people").get_by_role("button", name=name)


async def send(page, side, text):
    await page.locator(f"#{side} input").fill(text)
    await page.locator(f"#{side} input").press("Enter")


async def follow_the_guide(page, until, press=False):
    """Taps whatever is pointed at, and nothing else, until `until` shows. Gives the labels of those taps."""
    # A link changes chat a moment before the guide hears of it, so the switch between chats is not to be trusted.
    pointed, tapped = page.locator(".pointed:visible:not(#sides *)"), []
    while True:
        fresh = pointed.filter(has_not_text=re.compile(f"^{re.escape(tapped[-1])}$")) if tapped else pointed
        await expect(fresh.or_(until).first).to_be_visible()
        if await until.is_visible():
            return tapped
        tapped.append(await fresh.text_content())
        await (fresh.press("Enter") if press else fresh.click())


async def cards_shown(text):
    return sum(len(ranks.split()) for ranks in HAND_LINE.findall(await text.inner_text()))


async def play_until(page, done):
    """Plays for whoever is awaited: opens with 6♠ or else passes, calls the ace of spades, and plays any lit card."""
    other, panel = page.locator("#people .pointed"), page.locator("#private li", has_text="Your turn").last
    moves = 0
    while True:
        await expect(done.or_(other).or_(panel).first).to_be_visible()
        if await done.count():
            return moves
        if await other.count():
            name = await other.locator(".name").inner_text()
            await person(page, name).click()
            await expect(page.locator("#private header")).to_contain_text(name)
            continue
        if not await panel.count():
            continue
        before = await panel.text_content()
        labels = await panel.get_by_role("button").all_text_contents()
        if "Confirm" in labels:
            choice = button(page, "private", "Confirm")
        elif "Pass" in labels:
            choice = button(page, "private", "6♠" if "highest" not in before else "Pass")
        elif "Back" in labels or any(label.startswith("♠") for label in labels):
            choice = button(page, "private", re.compile("^A?♠"))
        else:
            choice = panel.locator("[data-style=primary]", has_text=CARD).first
            moves += 1
        await choice.click()
        await expect(panel.filter(has_text=re.compile(f"^{re.escape(before)}$"))).to_have_count(0)


async def test_two_people_and_two_computers_play_a_round(visit):
    page = await visit(DESKTOP)
    await expect(button(page, "group", "Open a table")).to_be_visible()
    await send(page, "group", "/settings")
    easy = button(page, "group", "Easy")  # Hard would spend the test compiling its search.
    await easy.click()
    await expect(easy).to_have_attribute("data-style", "primary")
    await send(page, "group", "/new 1")
    await expect(page.locator("#advice")).to_contain_text("Join")
    seated = bubble(page, "private", "You have a seat")
    assert await follow_the_guide(page, seated) == ["Join", "Start"]
    await person(page, "Bruno").click()
    await expect(seated).to_have_count(0)
    hand = bubble(page, "private", "Round 1")
    assert await follow_the_guide(page, seated) == ["Join", "Start"]
    await page.get_by_role("button", name="Fill the seats with computers").click()
    await expect(button(page, "group", "Start match")).to_have_attribute("data-style", "success")
    await button(page, "group", "Start match").click()
    assert await cards_shown(hand) == 12
    await expect(person(page, "Anna")).to_have_accessible_name(re.compile("1 unread"))
    await expect(person(page, "to move")).to_have_count(1)

    await button(page, "group", "Peek").click()
    assert await cards_shown(page.get_by_role("alertdialog")) == 12
    await page.keyboard.press("Escape")
    await expect(button(page, "group", "Peek")).to_be_focused()

    await page.reload()
    await expect(person(page, "Bruno")).to_have_attribute("aria-pressed", "true")
    assert await cards_shown(hand) == 12

    # The last trick plays itself.
    assert await play_until(page, bubble(page, "group", "Match over")) == 2 * 11
    await expect(bubble(page, "group", re.compile("Bid (made|failed)"))).to_be_visible()
    await send(page, "group", "/stats")
    await page.locator("#group .own ~ .theirs").get_by_role("button", name="Picture").last.click()
    picture = page.get_by_role("dialog", name="Picture").locator("img")
    assert await picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 300


async def test_a_newcomer_on_a_phone_has_cards_within_five_taps(visit):
    page = await visit(PHONE)
    group, private, hand = page.locator("#group"), page.locator("#private"), bubble(page, "private", "Round 1")
    await expect(page.locator("#advice")).to_contain_text("Tap Open a table")
    await expect(private).to_be_hidden()
    taps = await follow_the_guide(page, hand)
    assert taps == ["Open a table", "Join", "Start", "Fill the seats with computers", "Start match"]
    assert await cards_shown(hand) == 12
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE

    await button(page, "private", "Group ↗").click()
    await expect(private).to_be_hidden()
    await button(page, "group", "My hand ↗").click()
    await expect(group).to_be_hidden()
    await page.reload()
    await expect(hand).to_be_visible()

    await page.get_by_role("button", name="Group chat").click()
    await person(page, "Carla").click()
    await expect(page.locator("#advice")).not_to_contain_text("Anna is to move")
    # A toast is gone in seconds, so the page's own clock is stopped for a busy machine to see it.
    await page.clock.install()
    await page.clock.pause_at("2100-01-01")
    await button(page, "group", "Peek").click()
    await expect(group.get_by_role("status")).to_contain_text("seat")


async def test_an_italian_visitor_with_a_keyboard_and_an_odd_name(visit):
    page = await visit(DESKTOP, "it-IT")
    await expect(page.locator("#advice")).to_contain_text("Tocca Apri")
    await page.get_by_role("button", name="Nome e lingua").press("Enter")
    await page.get_by_role("textbox", name="Nome").fill(MARKUP[:8])
    await page.keyboard.press("Enter")
    await expect(person(page, MARKUP[:8])).to_be_visible()
    await send(page, "group", MARKUP)
    await expect(page.locator("#group .own .text")).to_have_text(MARKUP)

    hand = bubble(page, "private", "Round 1")
    assert len(await follow_the_guide(page, hand, press=True)) == 5
    await expect(hand).to_contain_text("asta")
    await expect(hand).to_contain_text(MARKUP[:8])
    await expect(page.locator(".text img")).to_have_count(0)

    await page.get_by_role("button", name="Nome e lingua").press("Enter")
    await page.get_by_role("combobox").select_option("English")
    await page.get_by_role("button", name="Salva").press("Enter")
    await page.locator("#private input").fill("/he")
    await page.locator("#private .menu").get_by_role("button", name="/help What I can do").press("Enter")
    await bubble(page, "private", "/practice").get_by_role("button", name="/rules").press("Enter")
    await expect(bubble(page, "private", "in short").locator("b").first).to_contain_text("Napoleon in short")


async def test_the_drawn_table_opens_inside_the_phone_and_the_chat_takes_over_again(visit):
    page = await visit(DESKTOP)
    await expect(button(page, "group", "Open a table")).to_be_visible()
    await page.locator("#private .start").click()
    await send(page, "private", "/practice easy")
    # Her turn may come as a new message, which takes the place of the first panel.
    await expect(bubble(page, "private", "Your turn")).to_be_visible()
    await expect(page.locator("#private .keyboard").get_by_role("button", name="App")).to_have_count(1)
    await button(page, "private", "App").click()
    app = page.frame_locator("#private iframe")
    await expect(app.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(12)
    await expect(page.locator("#advice")).to_contain_text("Anna is at the drawn table")
    await page.emulate_media(color_scheme="dark")
    await expect(app.locator("html")).to_have_attribute("data-theme", "dark")

    while await (more := app.get_by_role("button", name="More tricks")).is_enabled():
        await more.click()
    for group, name in (("Your bid", "NT"), ("The deck", "ace of spades")):
        await app.get_by_role("group", name=group).get_by_role("button", name=name).click()
        await app.get_by_role("button", name="Confirm").click()
    await expect(app.locator("#instruction")).to_have_text("Lead any card.")
    await page.locator("#private").get_by_role("button", name="Close").click()
    await expect(bubble(page, "private", "Your turn")).to_contain_text("Lead any card.")
