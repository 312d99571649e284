"""Sending, editing and deleting messages, and answering taps."""

from dataclasses import replace

from ..chats import Access, Chat
from ..errors import bad_request, malformed
from ..formatting import parse
from ..groups import Group
from ..keyboards import parse_keyboard
from ..messages import ButtonRows, Entity, Message
from ..params import Params
from ..people import START_LINK
from ..taps import Answer
from ..world import World
from .registry import chat_of, method

MAX_TEXT = 4096
MAX_ANSWER = 200
DELETABLE_SECONDS = 48 * 3600
SENDING = "chat_id message_thread_id parse_mode disable_notification protect_content reply_parameters reply_markup"
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same as a current "
    "content and reply markup of the message"
)


def _text(world: World, params: Params, too_long: str) -> tuple[str, tuple[Entity, ...]]:
    params.object("link_preview_options")  # No previews are drawn, but a garbled value is still refused.
    if not params.text("text"):
        raise malformed("message text is empty")
    text, entities = parse(params.text("text"), params.text("parse_mode"), world.met)
    if not text.strip():
        raise malformed("text must be non-empty")
    if len(text) > MAX_TEXT:
        raise malformed(too_long)
    return text, entities


def _keyboard(world: World, params: Params) -> ButtonRows:
    private = params.text("chat_id").isdigit()
    return parse_keyboard(params.object("reply_markup"), private=private, plain_http=world.test_environment)


def send(world: World, params: Params, access: Access, **content: object) -> Message:
    keyboard = _keyboard(world, params)
    chat = chat_of(world, params, access)
    reply_to = None
    if reply := params.object("reply_parameters"):
        reply_to = chat.by_id.get(Params(reply).integer("message_id"))
        if reply_to is None and not reply.get("allow_sending_without_reply"):
            raise bad_request("message to be replied not found")
    thread_id = params.integer("message_thread_id")
    if reply_to and reply_to.topic and isinstance(chat, Group):
        thread_id = reply_to.topic
    topic = chat.check_topic(thread_id)
    sound = not params.flag("disable_notification")
    return chat.post(world.bot, keyboard=keyboard, topic=topic, reply_to=reply_to, sound=sound, **content)


@method("sendMessage", f"text link_preview_options {SENDING}", limited=True)
def send_message(world: World, params: Params) -> Message:
    text, entities = _text(world, params, "message is too long")
    return send(world, params, "text messages", text=text, entities=entities)


def _edit(world: World, params: Params, text: tuple[str, tuple[Entity, ...]] | None) -> Message:
    keyboard = _keyboard(world, params)
    chat = chat_of(world, params, "edit")
    message_id = _message_id(params)
    message = chat.by_id.get(message_id)
    if message is None:
        if world.edit_of_deleted == "succeeds":
            now = world.clock.now()
            unseen = Message(chat.id, message_id, world.bot, now, keyboard=keyboard, edit_date=now)
            return replace(unseen, text=text[0], entities=text[1]) if text else unseen
        raise bad_request("message to edit not found" if world.edit_of_deleted == "not found" else "MESSAGE_ID_INVALID")
    if message.sender is not world.bot:
        raise malformed("message can't be edited")
    if text and (message.photo or message.document):
        raise malformed("there is no text in the message to edit")
    words, entities = text or (message.text, message.entities)
    if (words, entities, keyboard) == (message.text, message.entities, message.keyboard):
        raise bad_request(_NOT_MODIFIED)
    return chat.rewrite(message, text=words, entities=entities, keyboard=keyboard)


def _message_id(params: Params) -> int:
    if (message_id := params.integer("message_id")) <= 0:
        raise malformed("message identifier is not specified")
    return message_id


@method("editMessageText", "chat_id message_id text parse_mode link_preview_options reply_markup", limited=True)
def edit_message_text(world: World, params: Params) -> Message:
    return _edit(world, params, _text(world, params, "MESSAGE_TOO_LONG"))


@method("editMessageReplyMarkup", "chat_id message_id reply_markup", limited=True)
def edit_message_reply_markup(world: World, params: Params) -> Message:
    return _edit(world, params, None)


def _delete(world: World, chat: Chat, messages: list[Message]) -> bool:
    group = chat if isinstance(chat, Group) else None
    for message in messages:
        allowed = message.sender is world.bot or group is None or group.member(world.bot).is_admin
        if not allowed or world.clock.now() - message.date > DELETABLE_SECONDS:
            in_supergroup = group and group.type == "supergroup"
            raise bad_request("message can't be deleted" + ("" if in_supergroup else " for everyone"))
    for message in messages:
        chat.delete(message)
    return True


@method("deleteMessage", "chat_id message_id", limited=True)
def delete_message(world: World, params: Params) -> bool:
    chat = chat_of(world, params, "delete")
    message = chat.by_id.get(_message_id(params))
    if message is None:
        raise bad_request("message to delete not found")
    return _delete(world, chat, [message])


@method("deleteMessages", "chat_id message_ids", limited=True)
def delete_messages(world: World, params: Params) -> bool:
    ids = params.array("message_ids", of=int)
    if not ids:
        raise malformed("message identifiers are not specified")
    if len(ids) > 100:
        raise malformed("too many message identifiers specified")
    if min(ids) <= 0:
        raise malformed("invalid message identifier specified")
    chat = chat_of(world, params, "delete")
    return _delete(world, chat, [chat.by_id[message_id] for message_id in ids if message_id in chat.by_id])


@method("answerCallbackQuery", "callback_query_id text show_alert url cache_time")
def answer_callback_query(world: World, params: Params) -> bool:
    text, url, query_id = params.text("text"), params.text("url"), params.text("callback_query_id")
    if len(text) > MAX_ANSWER:
        raise malformed("MESSAGE_TOO_LONG")
    if url:
        link = START_LINK.fullmatch(url)
        if not (link and link[1].lower() == str(world.bot.username).lower() and link[2] == "start" and link[3]):
            raise malformed("URL_INVALID")
        if not world.accepts_answer_urls:
            raise bad_request("URL_INVALID")
    now = world.clock.now()
    tap = world.open_taps.pop(query_id, None)
    if tap is None or now - tap.time > tap.window:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    tap.resolve(Answer(text, params.flag("show_alert"), url if url and not text else None, now))
    return True
