import io
from urllib.parse import parse_qsl

import aiohttp
import pytest
from PIL import Image
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, Forbidden, InvalidToken

from napoleon_tg.sandbox import Button, Entity

PLAY = InlineKeyboardMarkup([[InlineKeyboardButton("A♠️", callback_data="ace", style="primary")]])
TOO_OLD = "Bad Request: query is too old and response timeout expired or query ID is invalid"


def keyboard(rows=1, columns=1, **fields):
    return {"inline_keyboard": [[{"text": "x", "callback_data": "x"} | fields] * columns] * rows}


def png(width, height):
    Image.new("1", (width, height)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def test_html_becomes_entities_in_utf16_units(client, ann):
    html = f' 🃏 <b>A♠️ <i>&lt;3</i></b>\r\t<a href="tg://user?id={ann.id}">Ann</a> &nbsp;&#9829; /score\n'
    sent = await client.send_message(ann.id, html, parse_mode="HTML", reply_markup=PLAY)

    assert sent.text == "🃏 A♠️ <3 Ann &nbsp;♥ /score"
    assert list(sent.parse_entities().values()) == ["A♠️ <3", "<3", "Ann", "/score"]
    assert ann.chat.newest().entities[:3] == (
        Entity("bold", 3, 6),
        Entity("italic", 7, 2),
        Entity("text_mention", 10, 3, user=ann),
    )
    assert ann.chat.newest().buttons == [Button("A♠️", "ace", style="primary")]


async def test_times_links_and_the_hundredth_entity(client, ann):
    html = '<tg-time unix="5" format="r">soon</tg-time><a href="nowhere">x</a>' + "<b>x</b> " * 120
    sent = await client.send_message(ann.id, html, parse_mode="HTML")
    assert [entity.type for entity in sent.entities] == ["date_time"] + ["bold"] * 99


@pytest.mark.parametrize(
    ("html", "error"),
    [
        ("♠ <3 you", 'Unsupported start tag "3" at byte offset 4'),
        ("a<br>b", 'Unsupported start tag "br" at byte offset 1'),
        ("I <3", "Unclosed start tag at byte offset 2"),
        ("<b>x", 'Can\'t find end tag corresponding to start tag "b"'),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<b>x</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<span>x</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
    ],
)
async def test_broken_html_sends_nothing(telegram, refusal, ann, html, error):
    reason = await refusal("sendMessage", chat_id=ann.id, text=html, parse_mode="HTML")
    assert reason == f"Bad Request: can't parse entities: {error}"
    assert ann.chat.bot_messages == []
    assert [call.error for call in telegram.malformed] == [reason]


@pytest.mark.parametrize(
    ("params", "error"),
    [
        ({"text": "<b>" + "🃏" * 4096 + "</b>", "parse_mode": "HTML"}, None),
        ({"text": "x" * 4097}, "message is too long"),
        ({"text": "x" * 32769}, "text is too long"),
        ({"text": ""}, "message text is empty"),
        ({"text": " \n"}, "text must be non-empty"),
        ({"reply_markup": keyboard(callback_data="é" * 32)}, None),
        ({"reply_markup": keyboard(callback_data="é" * 33)}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard(columns=8)}, None),
        ({"reply_markup": keyboard(columns=9)}, "reply markup is too long"),
        ({"reply_markup": keyboard(rows=100)}, None),
        ({"reply_markup": keyboard(rows=101)}, "reply markup is too long"),
        ({"reply_markup": keyboard(rows=50, text="x" * 300)}, "reply markup is too long"),
        ({"reply_markup": keyboard(style="blue")}, "can't parse inline keyboard button: Invalid button style"),
        ({"reply_markup": keyboard(callback_data="")}, "can't parse inline keyboard button: Text buttons"),
        ({"reply_markup": "{"}, "can't parse reply_markup JSON object"),
        ({"reply_parameters": {"message_id": 99}}, "message to be replied not found"),
        ({"reply_parameters": {"message_id": 99, "allow_sending_without_reply": True}}, None),
        ({"colour": "red"}, "the sandbox does not support colour"),
        ({"chat_id": 12345}, "chat not found"),
    ],
)
async def test_limits_of_a_message(refusal, ann, params, error):
    reason = await refusal("sendMessage", **{"chat_id": ann.id, "text": "x"} | params)
    assert reason.startswith(f"Bad Request: {error}") if error else reason is None


async def test_a_photo_is_uploaded_and_checked(client, ann):
    sent = await client.send_photo(ann.id, png(40, 30), caption="<b>Won</b>", parse_mode="HTML", reply_markup=PLAY)
    assert (sent.caption, sent.photo[0].width, ann.chat.newest().photo) == ("Won", 40, png(40, 30))
    with pytest.raises(BadRequest, match="no text in the message"):
        await sent.edit_text("Lost")
    with pytest.raises(BadRequest, match="caption is too long"):
        await client.send_photo(ann.id, png(4, 3), caption="x" * 1025)
    with pytest.raises(BadRequest, match="invalid_dimensions"):
        await client.send_photo(ann.id, png(400, 3))
    with pytest.raises(BadRequest, match="process_failed"):
        await client.send_photo(ann.id, b"not a picture")


async def test_edits_are_silent_and_must_change_something(telegram, client, ann):
    changes = []
    ann.chat.watch(lambda change: changes.append(change.kind))
    sent = await client.send_message(ann.id, "Your turn", reply_markup=PLAY)
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_text(" Your turn\r\n", reply_markup=PLAY)
    with pytest.raises(BadRequest, match="too_long"):
        await sent.edit_text("x" * 4097)
    await sent.edit_text("Your turn")
    assert ann.chat.newest().keyboard == ()
    await sent.edit_reply_markup(PLAY)
    await client.send_message(ann.id, "Hush", disable_notification=True)

    assert changes == ["sent", "edited", "edited", "sent"]
    assert [call.sound for call in telegram.calls if call.message] == [True, False, False, False]
    with pytest.raises(BadRequest, match="can't be edited"):
        await client.edit_message_text("Mine", ann.id, ann.chat.messages[0].id)


@pytest.mark.parametrize(
    ("mode", "error"),
    [
        ("not found", "Bad Request: message to edit not found"),
        ("invalid id", "Bad Request: MESSAGE_ID_INVALID"),
        ("succeeds", None),
    ],
)
async def test_editing_in_a_cleared_chat(telegram, client, refusal, ann, mode, error):
    sent = await client.send_message(ann.id, "Hand")
    ann.chat.clear()
    telegram.edit_of_deleted = mode
    assert await refusal("editMessageText", chat_id=ann.id, message_id=sent.id, text="New") == error
    assert ann.chat.messages == []


async def test_deleting(telegram, client, ann):
    first, second, old = [await client.send_message(ann.id, text) for text in ("1", "2", "old")]
    await first.delete()
    with pytest.raises(BadRequest, match="to delete not found"):
        await first.delete()
    await client.delete_messages(ann.id, [first.id, second.id])
    assert [message.text for message in ann.chat.bot_messages] == ["old"]

    group = telegram.group("Club", [ann])
    with pytest.raises(BadRequest, match=r"can't be deleted$"):
        await client.delete_message(group.id, ann.send("Hi", group).id)
    telegram.clock.advance(49 * 3600)
    with pytest.raises(BadRequest, match="can't be deleted for everyone"):
        await old.delete()


async def test_a_bot_cannot_write_first_nor_when_blocked(telegram, client, news):
    bo = telegram.person("Bo")
    with pytest.raises(BadRequest, match="Chat not found"):
        await client.send_message(bo.id, "Hello")
    telegram.group("Club", [bo])
    with pytest.raises(Forbidden, match="can't initiate conversation"):
        await client.send_message(bo.id, "Hello")
    bo.follow("https://t.me/NapoleonBot?start=seat-1")
    assert (await news())[-1].message.text == "/start seat-1"

    bo.block()
    with pytest.raises(Forbidden, match="blocked by the user"):
        await client.send_message(bo.id, "Hello")
    bo.unblock()
    await client.send_message(bo.id, "Hello")
    assert [update.my_chat_member.new_chat_member.status for update in await news()] == ["kicked", "member"]
    bo.delete_account()
    with pytest.raises(Forbidden, match="deactivated"):
        await client.send_message(bo.id, "Hello")
    assert not telegram.malformed


async def test_a_tap_is_answered_once_and_in_time(telegram, client, news, refusal, ann):
    await client.send_message(ann.id, "Hand", reply_markup=PLAY)
    prompt, late = ann.tap(ann.chat.newest(), "A♠"), ann.tap_data(ann.chat.newest(), "made up")
    first, second = (update.callback_query for update in await news())
    assert (first.data, second.data, first.message.text) == ("ace", "made up", "Hand")

    assert await refusal("answerCallbackQuery", callback_query_id=first.id, text="x" * 201) is not None
    await first.answer("Follow ♣️", show_alert=True)
    assert ((await prompt).text, prompt.answer.alert) == ("Follow ♣️", True)
    assert await refusal("answerCallbackQuery", callback_query_id=first.id) == TOO_OLD
    telegram.clock.advance(11)
    assert await refusal("answerCallbackQuery", callback_query_id=second.id) == TOO_OLD
    assert await late.answered(timeout=0) is None


async def test_an_answer_may_open_only_the_bots_start_link(client, news, ann):
    await client.send_message(ann.id, "Lobby", reply_markup=PLAY)
    snapshot = ann.chat.newest()
    ann.chat.delete(snapshot)
    tap = ann.tap(snapshot, "A♠")
    query = (await news())[0].callback_query
    assert not query.message.is_accessible
    for url in ("https://example.org", "https://t.me/OtherBot?start=x", "https://t.me/NapoleonBot?start=a.b"):
        with pytest.raises(BadRequest, match="Url_invalid"):
            await query.answer(url=url)
    await query.answer(url="https://t.me/NapoleonBot?start=x")
    assert ann.follow((await tap).url).text == "/start x"


async def test_unknown_token_and_method(client, refusal):
    assert await refusal("getMe", token="1:wrong") == "Unauthorized"
    with pytest.raises(InvalidToken, match="method not found"):
        await client.send_dice(1)


async def test_the_first_menu_that_exists_wins(telegram, client, refusal, ann):
    bo = telegram.person("Bo", language_code="it-IT")
    group = telegram.group("Club", [ann, bo])
    await client.set_my_commands([("help", "Help")])
    await client.set_my_commands([("new", "Nuova")], {"type": "all_group_chats"}, language_code="it")
    await client.set_my_commands([("end", "End")], {"type": "all_chat_administrators"})

    assert (bo.menu(), bo.menu(group), ann.menu(group)) == ({"help": "Help"}, {"new": "Nuova"}, {"end": "End"})
    assert [command.command for command in await client.get_my_commands()] == ["help"]
    assert "COMMAND_INVALID" in await refusal("setMyCommands", commands=[{"command": "New", "description": "x"}])
    assert "language code" in await refusal("setMyDescription", description="x", language_code="it-IT")
    assert await refusal("setMyDescription", description="x" * 513)
    assert await refusal("setMyShortDescription", short_description="x" * 121)
    await client.set_my_description("Carte", "it")
    await client.set_my_short_description("Cards")
    assert (telegram.descriptions, telegram.short_descriptions) == ({"it": "Carte"}, {"": "Cards"})


async def test_a_form_is_decoded_as_urllib_would(telegram, ann):
    form = f"chat_id={ann.id}&&text=%E2%99%a0+a=b==41%3D%0A100%+%4_%2B%26%2541+=%0Ax"
    async with aiohttp.ClientSession(headers={"Content-Type": "application/x-www-form-urlencoded"}) as session:
        await session.post(f"{telegram.url}/bot{telegram.token}/sendMessage", data=form)
        await session.post(f"{telegram.url}/bot{telegram.token}/sendMessage", data="text=%ff")
    assert telegram.calls[0].params == dict(parse_qsl(form))
    assert telegram.calls[1].error == "Bad Request: strings must be encoded in UTF-8"
