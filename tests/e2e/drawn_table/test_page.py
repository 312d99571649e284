"""The page by itself, shown prepared views: how every phase fits and reads, and what taps and keys do."""

import io
import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.async_api import expect

from napoleon_tg.sandbox.mini_apps import launch_address
from napoleon_tg.table import Length
from tests.e2e.drawn_table.phone import DESKTOP, ON_ITS_SIDE, SMALL, THEMES, UNDER_A_HEADER, from_npm
from tests.e2e.drawn_table.scenes import LONG_NAMES, SHORT_NAMES, scenes, seen_by, states_of
from tests.support.gallery.matches import EN, IT, PEOPLE, course, new_match
from tests.support.waiting import until

LOOKS = Path(__file__).with_name("looks.js").read_text()
SHEETS = {"finish": ("so_far", "score"), "two tables": ("talk", "tables", "menu")}
LAYOUTS = (
    (UNDER_A_HEADER, LONG_NAMES, EN),
    (ON_ITS_SIDE, SHORT_NAMES, EN),
    (DESKTOP, LONG_NAMES, EN),
    (SMALL, SHORT_NAMES, IT),
    (SMALL, LONG_NAMES, IT),
)
HIDE_TEXT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { -webkit-text-fill-color: transparent } #toast, .pip { visibility: hidden }");
  document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture
def open_on(stage, new_phone):
    async def open_(view, *arguments, **options):
        phone = await new_phone(*arguments, **options)
        await stage.show(view)
        launch = f'user={{"language_code":"{view.language}"}}'
        await phone.open(launch_address(stage.url, launch, "android", "8.0", THEMES[phone.theme]))
        await expect(phone.app.locator("#game")).to_be_visible()
        return phone

    return open_


async def every_scene(stage, phone, views):
    """Shows each view and each sheet in turn, and gives its name."""
    for name, view in views.items():
        await stage.show(view)
        await stage.drawn()
        yield name
        for sheet in SHEETS.get(name, ()):
            await phone.page.evaluate("id => document.getElementById(id).click()", sheet)
            yield sheet
            await phone.tell("back_button_pressed")


def contrast(*colours):
    def luminance(colour):
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(luminance([part / 255 for part in colour[:3]]) for colour in colours)
    return lighter / darker


async def faint_texts(phone):
    """Each piece of text is held against the pixel behind it, since the felt and the cards are gradients."""
    _, texts = await phone.page.evaluate(LOOKS)
    assert texts
    ground = Image.open(io.BytesIO(await phone.page.screenshot()))
    for text, colour, (x, y) in texts:
        ink = [int(part) for part in re.findall(r"\d+", colour)]
        if (ratio := contrast(ink, ground.getpixel((int(x), int(y))))) < 4.5:
            yield f"{text!r} has a contrast of {ratio:.1f}"


async def test_every_phase_fits_and_its_text_stands_out_in_both_themes(stage, open_on):
    phone, wrong = await open_on(scenes(SHORT_NAMES, EN)["bid"]), []
    for size, names, t in LAYOUTS:
        await phone.page.set_viewport_size({"width": size[0], "height": size[1]})
        async for name in every_scene(stage, phone, scenes(names, t)):
            complaints, _ = await phone.page.evaluate(LOOKS)
            wrong += [f"{size}, {len(names)} players, {name}: {complaint}" for complaint in complaints]
            assert not await phone.page.evaluate("document.images.length"), "A name became markup"

    await phone.page.evaluate(HIDE_TEXT)
    views = {name: scenes(LONG_NAMES, IT)[name] for name in ("bid", "call", "follow", "two tables", "result")}
    for theme in THEMES:
        await phone.tell("theme_changed", theme_params=THEMES[theme])
        async for name in every_scene(stage, phone, views):
            wrong += [f"{theme}, {name}: {complaint}" async for complaint in faint_texts(phone)]
    assert not wrong, "\n".join(wrong)


async def test_it_works_with_a_screen_reader_and_a_keyboard(stage, open_on):
    views = {name: scenes(SHORT_NAMES, EN)[name] for name in ("bid", "call", "finish", "over")}
    phone = await open_on(views["bid"])
    await phone.page.evaluate(from_npm("axe-core/axe.min.js").read_text())
    check = """async () => {
      const options = { runOnly: ["wcag2a", "wcag2aa", "wcag21a"], rules: { "color-contrast": { enabled: false } } };
      const { violations } = await axe.run({ ...options, preload: false });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    }"""
    async for name in every_scene(stage, phone, views):
        assert await phone.page.evaluate(check) == [], name

    await stage.show(view := scenes(SHORT_NAMES, EN)["follow"])
    await phone.page.reload()
    await expect(phone.app.locator("#hand")).to_be_visible()
    hand = view.table.hand
    illegal, legal = (next(index for index, held in enumerate(hand) if bool(held.why) is why) for why in (True, False))
    await phone.page.keyboard.press("Tab")
    for key in [*["ArrowRight"] * illegal, "Enter"]:
        await phone.page.keyboard.press(key)
    await expect(phone.app.locator("#toast")).to_contain_text(re.match(r"[\w ]+", hand[illegal].why)[0])
    for key in [*["ArrowLeft"] * ((illegal - legal) % len(hand)), "Enter"]:
        await phone.page.keyboard.press(key)
    assert await until(lambda: stage.acts) == [f"play {hand[legal].card}"]


async def test_a_hint_makes_its_move_ready_and_the_player_makes_it(stage, open_on):
    views = scenes(SHORT_NAMES, EN)
    put_back = " ".join([held.card for held in views["exchange"].table.hand if not held.why][:4])
    phone = await open_on(views["bid"])
    for name, move in (("bid", "bid 11D"), ("call", "call 10S"), ("exchange", f"discard {put_back}")):
        await stage.show(views[name])
        await stage.drawn()
        stage.acts, stage.answer = [], {"say": f"Try {name}.", "table": None, "move": move}
        await expect(phone.button("Confirm")).to_be_disabled()
        await phone.button("Hint").click()
        await expect(phone.app.locator("#toast")).to_have_text(f"Try {name}.")
        await phone.button("Confirm").click()
        assert await until(lambda: stage.acts[1:]) == [move]


async def test_the_second_tap_of_a_double_tap_neither_unqueues_a_card_nor_plays_one(stage, open_on):
    states = states_of(SHORT_NAMES, 0)
    views = (seen_by(table, seat, EN) for table in states for seat in range(4))
    view = next(view for view in views if not view.table.acting and any(held.do for held in view.table.hand))
    index, held = next((index, held) for index, held in enumerate(view.table.hand) if held.do)
    hand = [
        replace(held, do=f"unqueue {held.card}", queued=True) if other is held else other for other in view.table.hand
    ]
    phone = await open_on(view)
    await phone.page.clock.install()
    await phone.page.clock.pause_at("2100-01-01")
    card = phone.app.locator("#hand button").nth(index)

    await card.click()
    await stage.show(replace(view, table=replace(view.table, hand=hand)))
    await expect(card).to_have_attribute("aria-pressed", "true")
    await card.click()
    await phone.button("Score").click()
    assert await until(lambda: stage.acts) == [f"play {held.card}"]
    await phone.button("Close").click()
    await phone.page.clock.run_for(1000)
    await card.click()
    assert await until(lambda: stage.acts[1:]) == [f"unqueue {held.card}"]

    views, stage.acts = scenes(SHORT_NAMES, EN), []
    await stage.show(views["call"])
    confirm = await phone.button("Confirm").bounding_box()
    await stage.show(views["lead"])
    await stage.drawn()
    assert confirm["y"] + confirm["height"] < (await phone.app.locator("#hand").bounding_box())["y"]

    await phone.button("Menu").click()
    await phone.button("⏸ Take a break").dblclick()
    assert await until(lambda: stage.acts) == ["break"]
    await expect(phone.app.locator("#hand")).to_have_css("pointer-events", "none")


async def test_a_card_that_was_not_taken_on_its_turn_can_be_tapped_again_at_once(stage, open_on):
    phone = await open_on(scenes(SHORT_NAMES, EN)["lead"])
    await phone.page.clock.install()
    await phone.page.clock.pause_at("2100-01-01")
    for _ in range(2):
        await phone.app.locator("#hand [aria-disabled=false]").first.click()
        await expect(phone.app.locator("#hand .sent")).to_have_count(0)
    assert [act.split()[0] for act in stage.acts] == ["play"] * 2


async def test_a_finished_trick_stays_to_be_read_and_the_magic_card_is_announced(stage, open_on):
    views = [seen_by(table, 0, EN) for table in states_of(SHORT_NAMES, 0) if table.deals == 1]
    after = next(view for view in views if view.table.tricks and view.table.magic in view.table.tricks[-1].cards)
    before = next(view for view in views if view.table.trick and len(view.table.tricks) == len(after.table.tricks) - 1)
    winner = after.table.seats[after.table.tricks[-1].winner].name
    phone = await open_on(before, motion="no-preference")
    await phone.page.clock.install()
    await phone.page.clock.pause_at("2100-01-01")

    await stage.show(after)
    await expect(phone.app.locator("#moment")).to_contain_text(f"{winner} is the Secretary")
    await expect(phone.app.get_by_role("log")).to_contain_text(f"{winner} takes the trick.")
    await phone.page.clock.run_for(1000)
    await expect(phone.app.locator("#trick li")).to_have_count(4)
    await expect(phone.app.locator("#trick .winning")).to_contain_text(winner)
    await phone.page.clock.run_for(2000)
    await expect(phone.app.locator("#trick li")).to_have_count(0)
    await expect(phone.app.locator("#last .won.magic")).to_be_visible()


async def test_the_table_that_waits_is_named_and_two_taps_away(stage, open_on):
    view = scenes(SHORT_NAMES, EN)["two tables"]
    phone = await open_on(replace(view, tabs=[view.tabs[0], replace(view.tabs[1], title="Sunday")]))
    await expect(phone.app.locator("#toast")).to_have_text("Sunday is waiting for you.")
    await phone.button("Sunday").click()
    async with phone.page.expect_request("**/api/view") as poll:
        await phone.button("Sunday your move").click()
    assert (await poll.value).post_data_json == {"table": "elsewhere", "seen": None}


async def test_a_line_that_is_not_passed_on_is_kept_and_not_shown_as_said(stage, open_on):
    phone = await open_on(scenes(SHORT_NAMES, EN)["auction"])
    await phone.page.clock.install()
    await phone.page.clock.pause_at("2100-01-01")
    await expect(phone.button("Pass from now on")).to_have_attribute("aria-pressed", "false")
    line, bubble = phone.app.get_by_role("textbox"), phone.app.locator("#me .speech")
    stage.answer = stage.answer | {"say": "That was not passed on."}
    await phone.button("Talk").click()
    await line.fill("Well played")
    await phone.button("Send").click()
    await expect(phone.app.locator("#toast")).to_have_text("That was not passed on.")
    await expect(line).to_have_value("Well played")
    await expect(bubble).to_be_empty()

    stage.answer = stage.answer | {"say": ""}
    await phone.button("Send").click()
    await expect(bubble).to_have_text("Well played")
    await expect(phone.app.locator("#felt")).to_have_css("pointer-events", "none")


async def test_an_error_in_place_of_the_words_is_not_taken_for_them(stage, new_phone):
    phone = await new_phone()
    await phone.page.route("**/words/*", lambda route: route.fulfill(status=502, json={"code": 502}), times=1)
    await stage.show(scenes(SHORT_NAMES, EN)["bid"])
    await phone.open(launch_address(stage.url, 'user={"language_code":"en"}', "android", "8.0", {}))
    await expect(phone.button("Pass")).to_be_visible()


async def test_the_result_gives_computers_their_points_too(open_on):
    first = new_match(PEOPLE[:1], computers=3, length=Length(1))
    *_, over = course(first, Random(0))
    view = seen_by(over, over.seat_of(PEOPLE[0].id), EN)
    phone = await open_on(view)
    points = [f"{row.total:+}".replace("-", "−") for row in view.table.standings]
    await expect(phone.app.locator("#result td:not(.total)")).to_have_text(points)
