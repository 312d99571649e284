"""The table of commands and buttons."""

import pytest

from napoleon_tg.chat.routes import BOTH, BUTTONS, Route
from napoleon_tg.screens.common.buttons import Verb


def test_every_verb_has_a_route():
    assert set(BUTTONS) == set(Verb)


def test_a_route_cannot_be_written_without_a_limit():
    with pytest.raises(TypeError, match="limit"):
        Route(BUTTONS[Verb.PEEK].handler, where=BOTH)
