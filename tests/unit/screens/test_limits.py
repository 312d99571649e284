"""Telegram takes every screen, whatever people and groups call themselves."""

import re

import pytest

from napoleon_tg.chat.routes import menu
from napoleon_tg.sandbox.formatting import MAX_ENTITIES, parse
from napoleon_tg.sandbox.keyboards import parse_keyboard
from napoleon_tg.sandbox.methods.files import MAX_CAPTION
from napoleon_tg.sandbox.methods.messaging import MAX_ANSWER, MAX_TEXT
from napoleon_tg.screens import LANGUAGES, Toast, words
from napoleon_tg.screens.common.buttons import gesture_button, read_gesture, read_press
from napoleon_tg.screens.screen import plain
from tests.support.gallery.matches import buttons, gesture_of
from tests.support.gallery.odd_names import NAMES, gallery


def units(text):
    return len(text.encode("utf-16-le")) // 2


def as_json(button):
    fields = {"text": button.label, "callback_data": button.data, "url": button.url, "style": button.style}
    fields["web_app"] = button.web_app and {"url": button.web_app}
    return {name: value for name, value in fields.items() if value is not None}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", NAMES)
def test_every_screen_and_toast_fits_with_the_longest_names_title_and_match(kind, language):
    t = words(language)
    for said in set(gallery(kind).everything(t)):
        text, entities = parse(said.text, "HTML", {})
        assert 0 < units(text) <= MAX_TEXT and len(entities) < MAX_ENTITIES, text
        if isinstance(said, Toast):
            assert said.plain == text and units(text) <= MAX_ANSWER, "a toast is shown whole"
        else:
            parse_keyboard({"inline_keyboard": [list(map(as_json, row)) for row in said.keyboard]})
            assert all(len(row) <= 6 for row in said.keyboard), text
    assert all(units(plain(caption.text)) <= MAX_CAPTION for caption in gallery(kind).captions(t))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_menu_and_the_labels_in_pictures_fit(language):
    t = words(language)
    for private in (False, True):
        assert all(0 < len(usage.line) <= 256 for usage in menu(t, private=private))
    _, (_, card), *_, (_, review) = gallery("mixed").pictures(t)
    labels = [*(figure.label for figure in card.headline), review.kitty_label, review.discards_label]
    assert max(map(len, [*labels, *map(t, ("General", "Alone", "Secretary", "Defence"))])) <= 15
    assert re.findall("[◣■★]", review.legend) == ["◣", "■", "★"]


def test_every_buttons_data_reads_back_as_it_was_written():
    screens = [said for said in gallery("mixed").everything(words("en")) if not isinstance(said, Toast)]
    view, kinds = gallery("mixed").playing.view(), set()
    for shown in {shown for screen in screens for shown in buttons(screen) if shown.data}:
        assert len(shown.data.encode()) <= 64
        press = read_press(shown.data)
        assert shown.data.split(":") == ["1", press.verb, press.table, str(press.turn or ""), press.argument]
        if gesture := gesture_of(shown):
            kinds.add(type(gesture).__name__)
            assert read_press(gesture_button("", view, gesture).data).argument == press.argument
    assert len(kinds) == 16, kinds


@pytest.mark.parametrize(
    "data", ["", "1", "2:join:t::", "1:dance:t::", "1:join:T::", "1:g:t:-1:pass", "1:g:t:٣:pass", "1:g:t:1:pass\n"]
)
def test_made_up_data_is_no_press(data):
    assert read_press(data) is None


@pytest.mark.parametrize(
    "text", ["", "play", "play 1S", "play AS KS", "bid 7", "bid -1S", "suit 4", "bids x", "pass 1"]
)
def test_made_up_text_is_no_gesture(text):
    assert read_gesture(text) is None


def test_a_toast_that_is_too_long_is_cut_between_characters():
    assert Toast("𝕎" * 150).plain == "𝕎" * 99 + "…"
