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


async def test_only_a_new_lobby_and_a_nudge_make_a_sound_in_a_group(desk):
    table = await desk.lobby()
    ann, group = table["Ann"].person, table.group
    await desk.send(ann, "/table", group)
    await table.start()
    await desk.settled()
    await desk.advance(table, turns=1)
    await group.expect("the table is waiting")
    await desk.finish(table)
    for command in ("/score", "/ranking", "/stats", "/daily", "/nonsense", "/pause"):
        await desk.send(ann, command, group)
    lobby, nudge = [call.message for call in desk.calls_to(group) if call.sound]
    assert lobby.find("Join") and "the table is waiting" in nudge.text
    assert not ann.chat.newest("Match over").sound


async def test_the_board_comes_back_below_a_notice_and_the_notice_goes_when_it_is_no_longer_true(desk):
    table = await desk.table()
    await desk.settled()
    leaver, group = table.after(table.on_turn)[0], table.group
    notice, board = await desk.send(leaver.person, "/leave", group)
    assert f"{leaver.name} has left" in notice.text and board == desk.board(group) == group.messages[-1]
    await desk.tap(leaver.person, "I'm back", board)
    assert desk.current(notice) is None and "away" not in desk.board(group).text


async def test_a_group_can_have_its_own_messages_in_hollow_suits(desk):
    table = await desk.table()
    ann, group = table["Ann"].person, table.group
    await desk.tap(ann, "♤♧", await desk.ask(ann, "/settings", group))
    await desk.send(ann, "/rules auction", group)
    since = len(desk.calls_to(group))
    await desk.finish(table)
    await desk.settled()
    shown = "".join(call.message.text for call in desk.calls_to(group)[since - 1 :] if call.message)
    assert {*shown} & {*"♠♣♤♧"} == {*"♤♧"}
    assert not {*"♤♧"} & {*"".join(message.text for message in ann.chat.messages)}


async def test_the_days_message_follows_a_change_of_language(desk):
    ann = desk.person("Ann")
    group = await desk.group([ann])
    day = await desk.ask(ann, "/daily", group)
    await desk.tap(ann, "Italiano", await desk.ask(ann, "/settings", group))
    assert day.find("Play") and desk.current(day).find("Gioca")


async def test_a_reader_is_told_the_label_that_is_on_the_groups_button(desk):
    paolo, ann = desk.person("Paolo", language="it"), desk.person("Ann")
    group = desk.telegram.group("Famiglia", [paolo, ann])
    lobby = await desk.ask(paolo, "/nuova", group)
    assert "Tap Siediti first" in (await desk.tap(ann, "Inizia", lobby)).text
    ann.follow((await desk.tap(ann, "Siediti", lobby)).url)
    await ann.chat.expect(f"someone there taps {lobby.button('Inizia').text}.")
    assert f"or tap {lobby.button('Aggiungi').text}." in (await desk.tap(ann, "Inizia", lobby)).text
