"""How much there is to read, and folding what does not fit. tests/e2e/demo/test_fit.py measures in a browser."""

import re

import pytest

from napoleon_tg.sandbox.formatting import parse
from napoleon_tg.screens import LANGUAGES, Screen, words
from napoleon_tg.screens.common import guide
from napoleon_tg.screens.fit import folded
from napoleon_tg.screens.play import notices
from napoleon_tg.screens.play.board import board
from napoleon_tg.screens.play.panel import panel
from napoleon_tg.screens.screen import plain
from napoleon_tg.table import Person
from tests.support.gallery.all_screens import Gallery
from tests.support.gallery.marks import is_private
from tests.support.gallery.matches import BOT, EN, PEOPLE, buttons, new_lobby, new_match


def test_the_end_of_a_long_list_is_folded_and_no_text_is_lost():
    names = "\n".join(f"<b>Name {number}</b>" for number in range(40))
    long = Screen(f"Title\n\n{names}\n\n<code>Two\n\nlines</code>\nA warning")
    text = folded(long, in_group=True).text
    assert plain(text).split() == plain(long.text).split()
    before, after = text.split("<blockquote expandable>")[0], text.split("</blockquote>")[1]
    assert before.startswith("Title\n<b>Name 0</b>") and after == "\n<code>Two\n\nlines</code>\nA warning"
    assert "expandable_blockquote" in {entity.type for entity in parse(text, "HTML", {})[1]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_ordinary_names_nothing_of_a_match_is_folded(language):
    names = ("Francesca", "Alessandro", "Margherita", "Giuseppe", "Emanuele")
    gallery = Gallery([Person(number, name) for number, name in enumerate(names, 1)], "Card night", rounds=1)
    for said in gallery.play(words(language)):
        assert "expandable" not in folded(said, in_group=not is_private(said)).text


def test_a_newcomer_reads_at_most_210_words_up_to_their_first_cards():
    lobby, table = new_lobby(PEOPLE[:1]).view(), new_match()
    screens = [guide.greeting(EN), board(lobby, BOT, EN), Screen(guide.description(EN)), notices.welcome(lobby, EN)]
    screens.append(panel(table.player_view(table.on_turn), EN))
    text = " ".join(part for said in screens for part in (plain(said.text), *(key.label for key in buttons(said))))
    assert 150 < len(re.findall(r"[^\W\d_]{2,}|\b[aI]\b", text)) <= 210
