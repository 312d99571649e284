import io

import pytest
from PIL import Image
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, NetworkError

from napoleon_tg.sandbox import Document

AGAIN = InlineKeyboardMarkup.from_button(InlineKeyboardButton("Again", callback_data="again"))


@pytest.fixture(params=["photos", "documents"])
def kind(request):
    return request.param


@pytest.fixture
def send(client, kind):
    Image.new("RGB", (30, 20)).save(picture := io.BytesIO(), "PNG")
    method = client.send_photo if kind == "photos" else client.send_document
    return lambda chat, **details: method(chat.id, picture.getvalue(), filename="podium.png", **details)


async def test_a_document_keeps_its_name_and_bytes(telegram, client, ann):
    group = telegram.group("Club", [ann], kind="forum")
    topic = group.create_topic("Cards")
    sent = await client.send_document(group.id, b"\0\xff", filename="Città.xlsx", message_thread_id=topic)
    assert (sent.document.file_name, sent.document.file_size) == ("Città.xlsx", 2)
    assert (group.newest().document, group.newest().topic) == (Document("Città.xlsx", b"\0\xff"), topic)


@pytest.mark.parametrize("excess", [1, 2 * 1024 * 1024])
async def test_a_document_may_have_50_megabytes(client, ann, excess):
    await client.send_document(ann.id, bytes(50 * 1024 * 1024), filename="most.bin")
    with pytest.raises(NetworkError):
        await client.send_document(ann.id, bytes(50 * 1024 * 1024 + excess), filename="more.bin")
    assert ann.chat.newest().document.name == "most.bin"


async def test_a_document_must_be_an_upload_with_something_in_it(client, refusal, ann):
    assert "no document" in await refusal("sendDocument", chat_id=ann.id)
    assert "only as an upload" in await refusal("sendDocument", chat_id=ann.id, document="an id")
    with pytest.raises(BadRequest, match="non-empty"):
        await client.send_document(ann.id, b"", filename="empty.txt")


async def test_a_file_has_a_caption_and_buttons_but_no_text_to_edit(client, news, ann, send):
    sent = await send(ann.chat, caption="<b>Ann</b> wins", parse_mode="HTML", reply_markup=AGAIN)
    assert (sent.text, sent.caption, sent.caption_entities[0].type) == (None, "Ann wins", "bold")
    ann.tap(ann.chat.newest("Ann wins"), "Again")
    assert (await news())[0].callback_query.message.caption == "Ann wins"
    with pytest.raises(BadRequest, match="no text in the message to edit"):
        await client.edit_message_text("Bo wins", ann.id, sent.id)
    await client.edit_message_reply_markup(ann.id, sent.id)
    assert (ann.chat.newest().text, ann.chat.newest().buttons) == ("Ann wins", [])
    with pytest.raises(BadRequest, match="caption is too long"):
        await send(ann.chat, caption="x" * 1025)


async def test_a_group_can_forbid_a_kind_of_file_to_all_but_admins(telegram, client, ann, send, kind):
    group = telegram.group("Club", [ann])
    group.forbids = {"photos", "documents"} - {kind}
    await send(group)
    group.forbids = {kind}
    with pytest.raises(BadRequest, match=f"enough rights to send {kind}"):
        await send(group)
    await client.send_message(group.id, "In words")
    group.promote(telegram.bot)
    await send(group)
