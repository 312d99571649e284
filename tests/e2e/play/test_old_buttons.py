"""Buttons stay in a chat, and on a phone that has not caught up."""

import copy

from napoleon_tg.screens.common.settings import OUTLINED
from tests.support.club import hand
from tests.support.players import cards, playable
from tests.support.referee import faces, moment

FILE = {"file_id": "file", "file_unique_id": "file"}


async def test_an_old_button_for_a_card_held_again_changes_nothing_and_brings_the_panel_back(club, telegram):
    table = await club.table(command="/new 2")
    shown = []

    def remember(player, panel, button, tap):
        if moment(panel.text):
            shown.append(panel)

    async def tap_a_button_from(panels):
        def found():
            player = table.on_turn
            if not player or player.step != "card":
                return None
            legal = faces(" ".join(button.text for button in playable(player.panel)))
            theirs = (panel for panel in panels if panel.chat_id == player.chat.id)
            return next(((player, old, key) for old in theirs for key in cards(old) if faces(key.text) <= legal), None)

        player, old, button = await table.play_until(found)
        await player.chat.expect("Your turn", after=player.person.send("/hand"))
        await club.settled()
        live, board, held = player.panel, table.board, hand(player)

        assert (await player.person.tap(old, button)).text
        await club.settled()
        assert (player.panel, table.board) == (live, board)

        player.chat.delete(live)
        assert (await player.person.tap(old, button)).text
        await table.wait_for(lambda: player.prompt)
        assert (hand(player), table.board) == (held, board)

    for player in table.players:
        player.on_tap = remember
    await table.play_to_place(1, trick=2)
    first_trick = list(shown)
    await tap_a_button_from(first_trick)
    await table.play_round()
    await tap_a_button_from(list(shown))
    await club.finish(table)
    first_match, earlier = copy.copy(table), list(shown)

    await table.rematch()
    await table.start()
    await tap_a_button_from(earlier)
    await table.end()
    assert await club.ranking(table) == await club.expected(first_match, table)


async def test_another_tables_buttons_and_made_up_data_get_a_toast(club, telegram):
    people = club.people()
    table, stranger = await club.lobby(people), telegram.person("Flo")
    elsewhere = await club.lobby([stranger], title="Elsewhere")
    lobby = table.lobby
    await table.start()
    player = await table.play_to("card")
    await club.settled()
    card, board = playable(player.panel)[0].callback_data, table.board
    off_turn = next(other for other in table.players if other is not player)
    before = len(club.calls_to(table.group))

    taps = [people[0].tap(lobby, label) for label in ("Leave", "Add computer", "Start")]
    taps += [player.person.tap_data(board, card), off_turn.person.tap_data(off_turn.panel, card)]
    taps += [player.person.tap_data(player.panel, data) for data in ("", "x", card + "x", "9" + card, "1:g:::pass")]
    for message in (elsewhere.lobby, stranger.chat.messages[-1]):
        taps += [stranger.tap_data(message, data) for data in (card, board.button("Peek").callback_data)]
    table.group.join(stranger)
    taps.append(stranger.tap(board, "Peek"))

    for tap in taps:
        answer = await tap
        assert answer.text and not faces(answer.text)
    await club.settled()
    assert club.calls_to(table.group)[before:] == []
    assert faces((await off_turn.person.tap(board, "Peek")).text) >= hand(off_turn)
    await club.finish(table)


async def test_a_menu_that_is_asked_for_from_a_picture_or_a_file_comes_as_a_new_message(telegram, bot):
    ann = telegram.person("Ann")
    await ann.chat.expect(after=ann.send("/start"))
    for extra in ({"photo": [FILE | {"width": 1, "height": 1}]}, {"document": FILE}):
        file = ann.chat.post(telegram.bot, extra=extra)
        await ann.tap_data(file, "1:suits:::" + OUTLINED)
        await ann.chat.expect(button="Italiano", after=file)
    assert not [call for call in telegram.calls if call.method == "editMessageText"]
