"""Users and messages, and their JSON in the Bot API."""

from __future__ import annotations

from dataclasses import dataclass, field

from .errors import Json
from .links import CARD_NUMBER


def present(**fields: object) -> Json:
    """The fields without those that are None or False, which Telegram leaves out."""
    return {name: value for name, value in fields.items() if value is not None and value is not False}


@dataclass(eq=False)
class User:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None
    is_bot: bool = False

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}" if self.last_name else self.first_name

    def to_json(self) -> Json:
        return {"id": self.id, "is_bot": self.is_bot, "first_name": self.first_name} | present(
            last_name=self.last_name, username=self.username, language_code=self.language_code
        )


@dataclass(frozen=True, slots=True)
class Entity:
    """A formatted stretch of text. `offset` and `length` count UTF-16 units, as JavaScript's strings do."""

    type: str
    offset: int
    length: int
    url: str | None = None
    user: User | None = None
    custom_emoji_id: str | None = None
    unix_time: int | None = None
    date_time_format: str | None = None

    def to_json(self) -> Json:
        body = {"type": self.type, "offset": self.offset, "length": self.length}
        if not (self.url or self.user or self.custom_emoji_id or self.unix_time is not None):
            return body
        return body | present(
            url=self.url,
            user=self.user and self.user.to_json(),
            custom_emoji_id=self.custom_emoji_id,
            unix_time=self.unix_time,
            date_time_format=self.date_time_format,
        )


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    callback_data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: str | None = None
    """The address of the Mini App that it opens."""

    def to_json(self) -> Json:
        web_app = {"url": self.web_app} if self.web_app else None
        return present(
            text=self.text, url=self.url, callback_data=self.callback_data, web_app=web_app, style=self.style
        )


ButtonRows = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Message:
    """A message at one moment. An edit makes a new value, so an old one is a snapshot whose buttons can be tapped."""

    chat_id: int
    id: int
    sender: User
    date: float
    text: str = ""
    """The text without markup, or the caption of a photo or a document."""
    entities: tuple[Entity, ...] = ()
    keyboard: ButtonRows = ()
    photo: bytes | None = None
    topic: int | None = None
    reply_to: Message | None = None
    sound: bool = True
    edit_date: float | None = None
    extra: Json | None = None
    """Further fields as they go on the wire: a sticker, a service notice, `sender_chat`."""
    document: Document | None = None

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    def find(self, label: str) -> Button | None:
        """The button with exactly this label, else the first whose label contains it."""
        matches = [button for button in self.buttons if label in button.text]
        return min(matches, key=lambda button: button.text != label, default=None)

    def button(self, label: str) -> Button:
        if found := self.find(label):
            return found
        raise LookupError(f"No button {label!r} on:\n{self}")

    def __str__(self) -> str:
        rows = (" ".join(f"[{button.text}]" for button in row) for row in self.keyboard)
        return "\n".join([self.text or ", ".join(self.extra or ()), *rows])

    def to_json(self, chat: Json) -> Json:
        body: Json = {"message_id": self.id, "from": self.sender.to_json(), "chat": chat, "date": int(self.date)}
        has_file = self.photo or self.document
        if self.text:
            body["caption" if has_file else "text"] = self.text
        if entities := [entity.to_json() for entity in self.entities if entity.type != CARD_NUMBER]:
            body["caption_entities" if has_file else "entities"] = entities
        if self.keyboard:
            body["reply_markup"] = {"inline_keyboard": [[button.to_json() for button in row] for row in self.keyboard]}
        if self.edit_date:
            body["edit_date"] = int(self.edit_date)
        if self.reply_to:
            body["reply_to_message"] = self.reply_to.to_json(chat)
        if self.topic:
            body |= {"message_thread_id": self.topic, "is_topic_message": True}
        elif self.reply_to and chat["type"] == "supergroup" and "is_forum" not in chat:
            body["message_thread_id"] = self.reply_to.id
        return body | self.extra if self.extra else body
