"""What a group hears and sees of its tables: sounds, notices, suits, and the bot's greeting."""

from itertools import permutations

import pytest

from napoleon_tg.screens.common.buttons import GAP


@pytest.mark.parametrize("notices", list(permutations(["member", "old", "new"]))[::2])
async def test_a_group_that_becomes_a_supergroup_is_not_greeted_again(desk, notices):
    ann = desk.person("Ann")
    group = desk.telegram.group("Family", [ann], kind="group")
    await desk.settled()
    assert len(group.bot_messages) == 1
    group.upgrade(notices)
    await desk.settled()
    assert group.bot_messages == [] and len(await desk.keys("group:")) == 1


async def test_a_button_that_cannot_be_read_is_answered_in_the_chosen_language(desk):
    ann = desk.person("Ann")
    menu = await desk.ask(ann, "/settings")
    english = (await ann.tap_data(menu, GAP)).text
    await desk.tap(ann, "Italiano", menu)
    assert (await ann.tap_data(menu, GAP)).text not in ("", english)
