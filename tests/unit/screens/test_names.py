"""Names and titles are shown as text, cut to fit, told apart, and never turn a line around."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from napoleon_tg.sandbox.formatting import parse
from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.screens.common.names import group_title, label, person_labels
from napoleon_tg.screens.play import ending, questions
from napoleon_tg.screens.play.board import board
from napoleon_tg.screens.play.panel import panel
from napoleon_tg.table import Person, match
from tests.support.gallery.matches import BOT, EN, IT, PEOPLE, VENUE, buttons, done, new_lobby, new_match

MARKUP = ["<3", "<b>x", "a&b", "&amp;", "a_b*[", "{0}", "{name}", "%s", "</b>", '"x\\1']
INVISIBLE = ["", " ", "\u200b", "\u3164", "\u2800\u2800", "\u200d\ufe0f", "\u202e", "\u0301", "\U000e0041"]


def read(html):
    """The text, which must hold no markup or command of its own."""
    text, entities = parse(html, "HTML", {})
    assert entities == ()
    return text


def named(*names):
    return [Person(number, name) for number, name in enumerate(names, 1)]


def both(text):
    return read(label(Person(1, text), EN)), read(group_title(text, EN))


@pytest.mark.parametrize("name", MARKUP)
def test_markup_stays_text_on_the_board_and_the_panel(name):
    table = new_match(named(name, "Bo", "Cy", "Di"), venue=replace(VENUE, title=name))
    assert both(name) == (name, name)
    rows = parse(board(table.view(), BOT, EN).text, "HTML", {})[0].splitlines()
    assert name in [row.removeprefix("▶ ") for row in rows]
    assert parse(panel(table.player_view(0), EN).text, "HTML", {})[0].splitlines()[0].endswith(f" · {name}")


@pytest.mark.parametrize("name", INVISIBLE)
def test_an_invisible_name_gets_a_visible_one(name):
    assert both(name) == ("Player", "Group")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("W" * 64, "W" * 16 + "…"),
        ("漢" * 64, "漢" * 8 + "…"),
        ("👨‍👩‍👧‍👦" * 9, "👨‍👩‍👧‍👦" * 2 + "…"),
        ("a" + "\u0301" * 63, "a" + "\u0301" * 3),
        ("Ann\nBo +9", "Ann Bo +9"),
        ("\u202eAnn", "Ann"),
        ("🤖 Ney", "Ney"),
    ],
)
def test_a_name_is_cut_to_one_short_line_of_its_own(name, shown):
    assert both(name)[0] == shown


def test_a_title_is_cut_too():
    assert both("W" * 128)[1] == "W" * 24 + "…"


@pytest.mark.parametrize("name", ["/end", "@someone", "#tag", "example.com", "$TON", "1.1.1.1", "4111111111111111"])
def test_a_name_is_nothing_to_tap(name):
    for shown in both(name):
        assert name not in shown and shown.replace("\u2060", "") == name


@pytest.mark.parametrize("name", ["שרה", "محمد", "\u2067שרה", "\u2069\u2069שרה 1"])
def test_a_right_to_left_name_is_fenced_in(name):
    for shown in both(name):
        assert re.fullmatch("\u200e\u2068[^\u2066-\u2069]+\u2069\u200e", shown)


@pytest.mark.parametrize("t", [EN, IT], ids=["en", "it"])
def test_no_name_or_title_makes_a_panel_look_like_a_prompt(t):
    prompt = t("Your turn")
    table = new_match(named(*[prompt] * 4), venue=replace(VENUE, title=prompt))
    assert [prompt in panel(table.player_view(seat), t).text for seat in range(4)] == [True, False, False, False]


def test_namesakes_get_an_initial_or_a_letter_that_follows_the_user_not_the_seat():
    people = [Person(1, "Ann", "Rossi"), Person(2, "Ann", "Bianchi"), Person(3, "Bo"), Person(4, "BO\u200d")]
    assert person_labels(people, EN) == ["Ann R.", "Ann B.", "Bo (A)", "BO\u200d (B)"]
    assert person_labels(people[::-1], EN) == person_labels(people, EN)[::-1]


def test_namesakes_are_told_apart_wherever_they_are_named():
    ann, other = named("Ann", "Ann")
    assert "Joining: Ann (B)" in board(replace(new_lobby([ann]), joining=(other,)).view(), BOT, EN).text
    table = done(match.ask_to_end(new_match([ann, other, *PEOPLE[2:4]]), other.id, admin=False))
    assert ending.vote(table.view(), other, True, EN).text.startswith("Ann (B) wants")


def test_two_tables_under_one_title_are_told_apart_by_letter_or_topic_and_by_their_players():
    tables = [new_match(PEOPLE[:4]), new_match(PEOPLE[:1], 3)]
    tables = [table.with_seat(table.seat_of(1), letter=letter) for table, letter in zip(tables, "AB", strict=True)]
    tables.append(replace(new_match(), topic_name="<Tuesday>"))
    question = questions.which_table(
        [table.view() for table in tables], Verb.LEAVE_TABLE, PEOPLE[0].id, EN, private=True
    )
    titles = ["Card night (A)", "Card night (B)", "Card night › <Tuesday>", "Cancel"]
    assert [button.label for button in buttons(question)] == titles
    lines = question.text.splitlines()
    assert "Bo" in lines[2] and "Ney" in lines[3]


_PIECES = st.sampled_from([*MARKUP, *INVISIBLE, "Ann", "ann", " (A)", "R.", "ש", "W" * 16]) | st.text(max_size=3)
_NAMES = st.lists(_PIECES, max_size=4).map("".join)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.tuples(_NAMES, _NAMES), min_size=5, max_size=5))
def test_any_five_people_get_five_different_short_plain_labels(names):
    people = [Person(number, *name) for number, name in enumerate(names)]
    shown = [read(text) for text in person_labels(people, EN)]
    assert len({text.casefold() for text in shown}) == 5
    for text in shown:
        assert 0 < len(text) <= 48 and len(text.splitlines()) == 1
        assert not {unicodedata.bidirectional(letter) for letter in text} & {"RLO", "LRO", "RLE", "LRE", "RLI"}


def test_any_number_of_namesakes_are_told_apart():
    assert len(set(person_labels([Person(number, "Ann") for number in range(60)], EN))) == 60
