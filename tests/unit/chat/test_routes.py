"""The table of commands and buttons."""

import re

import pytest

from napoleon_tg.chat.routes import BOTH, BUTTONS, BY_ANY_NAME, COMMANDS, Route, listed_in_help, menu
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.screens.common.commands import usages


def test_every_verb_has_a_route():
    assert set(BUTTONS) == set(Verb)


def test_a_route_cannot_be_written_without_a_limit():
    with pytest.raises(TypeError, match="limit"):
        Route(BUTTONS[Verb.PEEK].handler, where=BOTH)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_has_a_name_of_its_own_that_telegram_accepts(language):
    names = {english: usage.name for english, usage in usages(words(language)).items()}
    assert names.keys() == COMMANDS.keys()
    for english, name in names.items():
        assert re.fullmatch("/[a-z]{1,32}", name) and BY_ANY_NAME[name[1:]] is COMMANDS[english]
        assert (name == f"/{english}") == (language == "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_groups_menu_has_eight_commands_at_most_and_help_has_the_rest(language):
    t = words(language)
    short, whole = menu(t, private=False), listed_in_help(t, private=False)
    assert len({usage.line for usage in short}) == len(short) <= 8
    assert set(short) < set(whole)
    assert {BY_ANY_NAME[usage.name[1:]].name for usage in whole} == {
        name for name, command in COMMANDS.items() if command.works(private=False) and name != "start"
    }
