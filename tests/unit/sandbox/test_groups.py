import pytest
from telegram.error import BadRequest, ChatMigrated, Forbidden


@pytest.fixture
def make_group(telegram, ann):
    def make(kind="supergroup", others=()):
        group = telegram.group("Club", [ann, *others], kind=kind)
        telegram.updates.pending.clear()
        return group

    return make


async def test_adding_the_bot_tells_it_twice(telegram, news, ann):
    group = telegram.group("Club", [ann], with_bot=False)
    ann.send("/new", group)
    ann.follow("https://t.me/NapoleonBot?startgroup=go", group)
    status, notice, start = await news()
    assert status.my_chat_member.new_chat_member.status == "member"
    assert notice.message.new_chat_members[0].username == "NapoleonBot"
    assert start.message.text == "/start@NapoleonBot go"


async def test_privacy_mode(telegram, client, news, make_group, ann):
    group = make_group()
    await client.send_message(group.id, "Hello")
    for text in ("chatter", "see /new", "/new@OtherBot", "/bare"):
        ann.send(text, group)
    other = group.other_bot_says("Me too")
    ann.send("/missed", group)
    ann.send("/named@napoleonbot", group)
    ann.send("/stolen@NapoleonBot", group, reply_to=other)
    ann.send("a reply", group, reply_to=group.newest("Hello"))
    assert [update.message.text for update in await news()] == ["/bare", "/named@napoleonbot", "a reply"]

    group.promote(telegram.bot)
    ann.send("/new@OtherBot", group)
    assert (await news())[-1].message.text == "/new@OtherBot"


async def test_privacy_off_needs_the_bot_added_again(telegram, news, make_group, ann):
    group = make_group()
    telegram.privacy_mode = False
    ann.send("unheard", group)
    assert await news() == ()
    group.remove_bot()
    group.add_bot()
    ann.send_sticker(group)
    ann.send_poll("Tonight?", group)
    telegram.channel_post("/new")
    *_, sticker, poll, post = await news()
    assert (sticker.message.sticker.width, poll.message.poll.question) == (512, "Tonight?")
    assert (post.channel_post.text, post.effective_user) == ("/new", None)


async def test_senders_that_are_chats_and_edited_commands(news, make_group, ann):
    group = make_group()
    group.send_anonymously("/end")
    group.send_as_channel("/end")
    group.send_as_channel("/end", linked=True)
    senders = [(update.message.from_user.id, update.message.sender_chat.type) for update in await news()]
    assert senders == [(1087968824, "supergroup"), (136817688, "channel"), (777000, "channel")]

    command = ann.send("/new", group)
    ann.rename("Anna")
    ann.edit(command, "/new 6")
    edited = (await news())[-1].edited_message
    assert (edited.text, edited.entities[0].type, edited.from_user.first_name) == ("/new 6", "bot_command", "Anna")


async def test_topics(client, news, make_group, ann):
    group = make_group("forum")
    topic = group.create_topic("Cards")
    ann.send("/new", group, topic=topic)
    ann.send("/new", group)
    _, inside, general = (update.message for update in await news())
    assert (inside.is_topic_message, inside.message_thread_id, general.message_thread_id) == (True, topic, None)
    assert inside.reply_to_message.forum_topic_created.name == "Cards"

    with pytest.raises(BadRequest, match="thread not found"):
        await client.send_message(group.id, "Board", message_thread_id=1)
    group.close_topic(topic)
    with pytest.raises(BadRequest, match="Topic_closed"):
        await client.send_message(group.id, "Board", message_thread_id=topic)
    group.reopen_topic(topic)
    await client.send_message(group.id, "Board", message_thread_id=topic)
    assert group.newest("Board").topic == topic
    group.delete_topic(topic)
    assert group.newest("Board") is None
    with pytest.raises(BadRequest, match="thread not found"):
        await client.send_message(group.id, "Board", message_thread_id=topic)


async def test_a_reply_has_a_thread_but_no_topic(client, news, make_group, ann):
    group = make_group()
    chatter = ann.send("Cards?", group)
    ann.send("/new", group, reply_to=chatter)
    reply = (await news())[0].message
    assert (reply.message_thread_id, bool(reply.is_topic_message)) == (chatter.id, False)
    assert (await client.send_message(group.id, "Lobby", message_thread_id=chatter.id)).message_thread_id is None


@pytest.mark.parametrize("notices", [("old", "new"), ("new", "old"), ("new",), ()])
async def test_upgrade(client, news, refusal, make_group, notices):
    group = make_group("group")
    board = await client.send_message(group.id, "Board")
    old = group.upgrade(notices, old_edits_succeed=not notices)

    told = [(u.message.chat_id, u.message.migrate_to_chat_id or u.message.migrate_from_chat_id) for u in await news()]
    assert told == [(old.id, group.id) if which == "old" else (group.id, old.id) for which in notices]
    with pytest.raises(ChatMigrated) as moved:
        await client.send_message(old.id, "Result")
    assert moved.value.new_chat_id == group.id
    edit_error = await refusal("editMessageText", chat_id=old.id, message_id=board.id, text="New")
    assert edit_error == ("Bad Request: CHAT_WRITE_FORBIDDEN" if notices else None)
    assert (await client.send_message(group.id, "Result")).link.startswith("https://t.me/c/")


async def test_muted_kicked_and_gone(client, news, make_group):
    group = make_group()
    group.mute_bot()
    with pytest.raises(BadRequest, match="enough rights to send text messages"):
        await client.send_message(group.id, "Board")
    group.unmute_bot()
    await client.leave_chat(group.id)
    with pytest.raises(Forbidden, match="not a member of the supergroup chat"):
        await client.send_message(group.id, "Board")
    group.add_bot()
    group.remove_bot()
    with pytest.raises(Forbidden, match="kicked from the supergroup chat"):
        await client.send_message(group.id, "Board")
    statuses = [update.my_chat_member.new_chat_member.status for update in await news() if update.my_chat_member]
    assert statuses == ["restricted", "member", "left", "member", "kicked"]
    group.disband()
    with pytest.raises(Forbidden, match="group chat was deleted"):
        await client.get_chat(group.id)


async def test_members_and_admins(telegram, client, news, make_group, ann):
    bo, cy = telegram.person("Bo"), telegram.person("Cy")
    group = make_group(others=[bo])
    group.join(cy)
    group.promote(bo)
    group.promote(cy, anonymous=True)
    assert [admin.user.id for admin in await client.get_chat_administrators(group.id)] == [bo.id, ann.id]
    assert (await client.get_chat_member(group.id, cy.id)).is_anonymous
    group.demote(bo)
    group.leave(cy)
    group.rename("Den")
    assert [(await client.get_chat_member(group.id, user.id)).status for user in (bo, cy)] == ["member", "left"]
    _, left, renamed = (update.message for update in await news())
    assert (left.left_chat_member.id, renamed.new_chat_title) == (cy.id, "Den")
    assert (await client.get_chat(group.id)).title == "Den"
    group.hides_members = True
    with pytest.raises(BadRequest, match="admin_required"):
        await client.get_chat_member(group.id, bo.id)


async def test_a_closed_general_topic_looks_like_a_removal(client, refusal, make_group):
    group, other = make_group("forum"), make_group()
    topic = group.create_topic("Cards")
    board = await client.send_message(group.id, "Board", message_thread_id=topic)
    group.close_general()
    other.remove_bot()
    locked, removed = [await refusal("sendMessage", chat_id=chat.id, text="Help") for chat in (group, other)]
    assert locked == removed == "Forbidden: bot was kicked from the supergroup chat"
    await client.send_message(group.id, "Result", message_thread_id=topic)
    await client.send_message(group.id, "Reply", reply_to_message_id=board.id)
    assert (await client.get_chat_member(group.id, client.id)).status == "member"
    group.reopen_general()
    await client.send_message(group.id, "Help")


@pytest.mark.parametrize("admin", [False, True])
@pytest.mark.parametrize("asked", [False, True])
async def test_only_an_admin_that_asked_hears_of_a_ban(telegram, client, news, make_group, admin, asked):
    group = make_group(others=[bo := telegram.person("Bo")])
    if admin:
        group.promote(telegram.bot)
    await client.get_updates(allowed_updates=["message", "chat_member"] if asked else [])
    telegram.updates.pending.clear()
    group.ban(bo)
    assert [update.chat_member.new_chat_member.status for update in await news()] == ["kicked"] * (admin and asked)
    assert (await client.get_chat_member(group.id, bo.id)).status == "kicked"


async def test_a_muted_member_cannot_write_but_can_tap_and_follow(telegram, client, news, make_group):
    group = make_group(others=[bo := telegram.person("Bo")])
    await client.send_message(group.id, "Lobby")
    group.mute(bo)
    with pytest.raises(ValueError, match="muted"):
        bo.send("/new", group)
    bo.tap_data(group.newest("Lobby"), "join")
    bo.follow("https://t.me/NapoleonBot?start=seat")
    assert [update.effective_user.id for update in await news()] == [bo.id, bo.id]
    member = await client.get_chat_member(group.id, bo.id)
    assert (member.status, member.is_member, member.can_send_messages) == ("restricted", True, False)
    group.unmute(bo)
    bo.send("/new", group)
