"""The bot's messages are deleted, which Telegram does not report."""

from tests.support.club import boards, hand
from tests.support.players import cards


async def test_a_deleted_board_or_panel_is_sent_again_and_later_edits_go_to_the_new_one(club, telegram):
    table = await club.table()
    group = table.group

    async def each_chat_has_one_live_message_at(trick):
        await table.play_to_place(2, trick=trick)
        await club.settled()
        assert [f"trick {trick} " in board.text for board in boards(group)] == [True]
        for player in table.players:
            assert [f"trick {trick} " in message.text for message in player.chat.messages if cards(message)] == [True]

    async def delete_while_off_turn(trick):
        player = await table.play_to_place(2, trick=trick)
        await club.settled()
        first, second = [other for other in table.players if other is not player][:2]
        group.delete(table.board)
        first.chat.delete(first.panel)
        second.chat.clear()
        return first, second

    for trick, telegram.edit_of_deleted in ((1, "not found"), (3, "invalid id")):
        await delete_while_off_turn(trick)
        await each_chat_has_one_live_message_at(trick + 1)

    telegram.edit_of_deleted = "succeeds"
    for player in await delete_while_off_turn(5):
        await player.chat.expect("trick 5 ", after=player.person.send("/hand"))
    await table.ask("/table", "trick 5 ")
    await each_chat_has_one_live_message_at(6)

    # On turn, nothing is edited, so nothing can tell the bot.
    player = table.on_turn
    held = hand(player)
    player.chat.clear()
    await player.chat.expect("Your turn", after=player.person.send("/hand"))
    assert hand(player) == held
    await table.ask("/table", "trick 6 ")
    await each_chat_has_one_live_message_at(7)
    await club.finish(table)


async def test_a_deleted_lobby_or_menu_is_sent_again(club, telegram):
    people = club.people()
    table = await club.lobby(people, seated=people[:3])
    await club.settled()
    link, menu = table.lobby.button("First time").url, table.group.newest(button="Allow hints")
    table.group.clear()

    people[3].follow(link)
    await table.group.expect("4. Di", button="Join")
    await people[0].tap(menu, "Allow hints")
    await table.group.expect(button="✅ Allow hints")
