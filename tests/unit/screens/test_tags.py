"""Where a label must be cut, the part that tells namesakes apart stays."""

import pytest

from napoleon_tg.screens import words
from napoleon_tg.screens.common.names import person_labels, tags_of
from napoleon_tg.screens.common.tags import BUTTON_COLUMNS, for_a_button
from napoleon_tg.screens.pictures.labels import label
from napoleon_tg.screens.pictures.specs import Named
from napoleon_tg.screens.screen import plain
from napoleon_tg.table import Person


@pytest.mark.parametrize("surnames", [("Bianchi", "Rossi"), ("Rossi", "Romano"), ("", "")])
def test_namesakes_with_a_long_name_differ_on_buttons_and_in_pictures(surnames):
    people = [Person(id_, "Massimiliano Maria", surname) for id_, surname in enumerate(surnames, 1)]
    for name, tag in zip(map(plain, person_labels(people, words("en"))), tags_of(people), strict=True):
        assert for_a_button(name).endswith(tag) and len(for_a_button(name)) <= BUTTON_COLUMNS
        assert label(Named(name, "Player 1"), 220, 30, 24).text.words.endswith(tag)
    assert len(set(tags_of(people))) == 2
