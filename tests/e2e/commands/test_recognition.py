"""What counts as a command, and what else turns up in a group."""

from tests.support.club import CaseTable, said, side_by_side, together


async def test_commands_are_read_as_people_write_them(club, telegram):
    async def case(command, length):
        ann = telegram.person("Ann")
        lobby = await CaseTable(telegram, telegram.group("Card night", [ann])).open(ann, command)
        assert length in lobby.text

    await side_by_side(
        case,
        [
            ("/NEW", "one round per player"),
            ("/new@NapoleonBot  6", "6 rounds"),
            ("/New@napoleonbot\n7", "7 rounds"),
            ("/new 6 rounds", "6 rounds"),
            ("/new TO 10", "first to 10 points"),
        ],
    )


async def test_a_command_sent_as_a_reply_works_as_any_other(club, telegram):
    async def case(kind):
        people = club.people()
        table = CaseTable(telegram, await club.group(people, kind=kind))
        group, chatter = table.group, people[1].send("Cards, anyone?", table.group)
        lobby = await group.expect(button="Join", after=people[0].send("/new 1", group, reply_to=chatter))
        for person in people:
            await table.seat(person)
        await table.start()
        board = await group.expect(button="Peek", after=people[2].send("/table", group, reply_to=lobby))
        assert board.topic is None
        await group.expect("No round is finished", after=people[2].send("/score", group, reply_to=board))
        await group.expect("wants to end", after=people[0].send("/end", group, reply_to=chatter))
        assert not any(call.params.get("message_thread_id") for call in club.calls_to(group))

    await side_by_side(case, ["group", "supergroup", "forum"])


async def test_what_is_not_meant_for_the_bot_is_ignored_and_acknowledged(club, telegram):
    table = await club.table()
    group = table.group
    group.promote(telegram.bot)  # An admin bot gets every message.
    mover = await table.play_to_mid_trick()
    # What the player on turn writes could hide their prompt, so that is sent again.
    admin = next(player.person for player in table.players if player is not mover)
    group.promote(admin)
    await club.settled()
    chats = [group, *(player.chat for player in table.players)]
    before = len(club.calls_to(*chats))

    telegram.updates.allowed = []  # As for updates that were queued before the bot said which kinds it wants.
    for chat in (group, None):
        admin.send("/end@OtherBot", chat)
        admin.edit(admin.send("/end@OtherBot", chat), "/leave")
        admin.send(
            "/leave", chat, extra={"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "X"}}
        )
        admin.send_sticker(chat)
        admin.send_poll("Another round?", chat)
    for text in ("/new@OtherBot", "/unknown", "let us /end this", "/", "Nice trick!"):
        admin.send(text, group, reply_to=table.board)
    group.join(telegram.person("Flo"))
    telegram.channel_post("/new")
    telegram.updates.push("kind_from_the_future", {"chat": group.to_json(), "text": "/end"})
    telegram.updates.push("poll_answer", {"poll_id": "1", "option_ids": [0], "option_persistent_ids": ["Yes"]})
    await club.settled()

    assert not telegram.updates.pending
    assert club.calls_to(*chats)[before:] == []
    await club.finish(table)


async def test_the_bot_says_hello_once_and_can_be_reached_past_another_bot(club, telegram):
    async def promoted_and_renamed():
        group = telegram.group("Card night", club.people(1))
        await group.expect(button="Open a table")
        group.promote(telegram.bot)
        group.demote(telegram.bot)
        group.rename("Poker night")
        await group.expect("No table is open", after=group.owner.send("/table", group))
        assert len(group.bot_messages) == 2

    async def added_by_its_link():
        ann = telegram.person("Ann")
        group = telegram.group("Card night", [ann], with_bot=False)
        start = await ann.chat.expect(button="Add me", after=ann.send("/start"))
        ann.follow(start.button("Add me").url, group)
        await group.expect(button="Join")
        assert len(said(group, "Open a table here")) == 1

    async def another_bot_spoke_last():
        table = await club.table()
        table.group.other_bot_says("Hi")
        await table.ask("/score@NapoleonBot", "📊")
        spoken = table.group.other_bot_says("Hi again")
        await table.group.owner.tap(table.board, "Score")
        await table.group.expect("📊", after=spoken)

    await together(promoted_and_renamed, added_by_its_link, another_bot_spoke_last)
