"""Every screen of the gallery fits a phone 360 by 640, from its first line to its last button."""

import re
from itertools import product

import pytest
from msgspec.structs import replace

from napoleon_tg.scoreboard import Standing
from napoleon_tg.scoreboard.order import Placed, Sort
from napoleon_tg.scoreboard.records import Skill
from napoleon_tg.screens import LANGUAGES, Button, Screen, words
from napoleon_tg.screens.common.names import label
from napoleon_tg.screens.fit import folded
from napoleon_tg.screens.scores.bookmarks import RankingMark
from napoleon_tg.screens.scores.ranking import PAGE_SIZE, Ranking, ranking
from napoleon_tg.screens.screen import plain
from napoleon_tg.table import Person
from tests.e2e.demo.phone import Phone
from tests.support.gallery.all_screens import Gallery
from tests.support.gallery.marks import in_private, is_private
from tests.support.gallery.scores import LAST_MATCH

LONG_NAMES = ("Massimiliano Alberto", "Maria Antonietta", "Maria Antonietta", "Gianfrancesco Maria", "Wolfgang Amadeus")
LONG_TITLE = "Associazione Amici del Mercoledì"
PEOPLE = [Person(number, name, "MW"[number % 2]) for number, name in enumerate(LONG_NAMES, 1)]
MAY_BE_CUT = (*(label(person, words("en")) for person in PEOPLE), str(LAST_MATCH))
"""A button may lose the end of a long name, but not the tag after it. No group will have a millionth match."""
ORDINARY_NAMES = ("Francesca", "Alessandro", "Marco B.", "Margherita", "Giuseppe", "Emanuele")


@pytest.fixture
async def phone(browser):
    return await Phone.open(browser)


def as_sent(said):
    return folded(said, in_group=not is_private(said)) if isinstance(said, Screen) else said


async def misfits(phone, screens):
    """A description of each screen that is too high or has a label cut, the highest first."""
    found = []
    for private in (False, True):
        # Screens that differ only in their cards take the same room.
        shapes = {_shape(said): said for said in screens if is_private(said) == private}
        for said, measure in zip(shapes.values(), await phone.measure(shapes.values(), private=private), strict=True):
            excess = 0 if getattr(said, "scrolls", False) else max(0, measure.excess)
            cut = [text for text in measure.cut if not text.endswith(MAY_BE_CUT)]
            if excess or cut:
                where = "in private" if private else "in a group"
                found.append((excess, f"{excess} px too high {where}, labels cut: {cut}\n{_written(said)}"))
    return [description for _, description in sorted(found, reverse=True)]


def _written(said):
    rows = (" ".join(f"[{key.label}]" for key in row) for row in getattr(said, "keyboard", ()))
    return "\n".join([plain(said.text), *rows])


def _shape(said):
    return re.sub("[1-9]", "0", re.sub("[JQKA2-9]?[♠♣♦♥]", "0♠", _written(said)))


async def test_every_screen_fits_with_long_names_in_every_language(phone):
    gallery = Gallery(PEOPLE, LONG_TITLE, rounds=1)
    screens = [said for language in LANGUAGES for said in gallery.everything(words(language))]
    found = await misfits(phone, list(map(as_sent, screens)))
    assert not found, f"{len(found)} screens do not fit:\n\n" + "\n\n".join(found[:20])
    # Only the rules and a sheet may scroll.
    assert {said.text.lstrip("<b>")[0] for said in screens if getattr(said, "scrolls", False)} == {"📖", "📊"}


async def test_no_line_of_a_full_ranking_wraps_with_an_ordinary_name(phone):
    people = {who: Person(who, ORDINARY_NAMES[who % len(ORDINARY_NAMES)], tag="") for who in range(PAGE_SIZE)}
    for language, sort, wins in product(LANGUAGES, Sort, (3, 48)):
        rows = [Placed(who + 1, who, Standing(wins * 3, 99, wins, 400), Skill()) for who in people]
        page = ranking(Ranking(RankingMark(sort=sort), rows, people, pages=2, daily=True), words(language))
        lines = re.findall(r"^\d+\. .*", page.text, re.MULTILINE)
        whole, alone = await phone.measure([page, Screen("\n".join([*lines, "."]))], private=False)
        assert (len(lines), alone.lines) == (PAGE_SIZE, PAGE_SIZE + 1), page.text
        assert whole.excess <= 0 and as_sent(page) == page, page.text


async def test_the_measure_finds_a_screen_that_is_one_line_too_high_and_a_label_that_is_cut(phone):
    def lines(count):
        return Screen("\n".join(["A line"] * count))

    wide = Screen("A row", ((Button("Far too long a label", "x"),) * 3,))
    screens = [
        in_private(lines(25)),
        lines(24),
        in_private(lines(26)),
        lines(25),
        wide,
        replace(lines(40), scrolls=True),
    ]
    assert [description.partition("\n")[0] for description in await misfits(phone, screens)] == [
        "2 px too high in private, labels cut: []",
        "2 px too high in a group, labels cut: []",
        f"0 px too high in a group, labels cut: {['Far too long a label'] * 3}",
    ]
