"""Hints at a group's table, through the real bot."""

from tests.support.menus import ask, set_up
from tests.support.players import CARD, playable

ALLOWED = "Hints are allowed"


async def test_a_group_can_allow_hints_and_nobody_sees_who_asks(empty_club, telegram):
    club, people = empty_club, empty_club.people()
    table = await club.lobby(people)
    assert ALLOWED not in table.lobby.text
    await set_up(people[0], table.group, "Allow hints")
    await table.wait_for(lambda: ALLOWED in table.lobby.text)
    await table.start()
    await set_up(people[0], table.group, "Allow hints")
    assert ALLOWED in (await ask(people[0], "/rules", table.group, expect="in short")).text, "a match keeps them"

    player = await table.play_to_mid_trick()
    await club.settled()
    other, panel, before = table.after(player)[0], player.panel, len(telegram.calls)
    asking = panel.button("Hint").callback_data
    while "Tap Hint again" in (hint := await player.person.tap_data(panel, asking)).text:
        pass  # The search is being compiled.
    assert other.panel.find("Group") and not other.panel.find("Hint")
    for message in (other.panel, table.board):
        assert "Not yet" in (refused := await other.person.tap_data(message, asking)).text
        assert "💡" not in refused.text
    await club.settled()
    assert [call.method for call in list(telegram.calls)[before:] if call.chat_id] == []

    card = CARD.search(hint.text)[0]
    assert hint.alert and hint.text.startswith("💡")
    assert not (await player.tap(next(key for key in playable(panel) if key.text.startswith(card)))).text
    assert "💡" not in (await player.person.tap_data(panel, asking)).text

    await table.end()
    table = await club.table(people, group=table.group)
    player = await table.play_to("bid")
    forged = player.panel.button("Pass").callback_data.replace(":g:", ":hint:").removesuffix("pass")
    assert not player.panel.find("Hint")
    assert "out of date" in (await player.person.tap_data(player.panel, forged)).text
