"""A type for each sort of letter, and how each is written to and read from the stored record.

The store keeps every sort in one flat record, `Letter`, whose fields are a released format. Code that posts or sends a
letter uses the types here instead, each of which has only the fields that make sense for it.
"""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from ..chat_ids import is_group
from ..screens import Screen
from ..screens.pictures.specs import Picture
from .outbox import Coaching, Export, Letter, Offer, Recheck


class TextLetter(Struct, frozen=True):
    """A new text message, such as a reply, a notice or a round's result in a group."""

    chat: int
    screen: Screen
    topic: int | None = None
    silent: bool = False
    offer: Offer | None = None
    news: bool = False
    """Whether a table is telling its group something unasked. In a busy group, news goes ahead of replies."""
    calls: bool = False
    """Whether it calls people to come. No other letter makes a sound in a group."""
    receipt: str = ""
    """If this is set, the id of the new message is reported to service/receipts.py."""


class PictureLetter(Struct, frozen=True):
    """A picture, with the screen as its caption. It is drawn just before it is sent."""

    chat: int
    screen: Screen
    picture: Picture
    topic: int | None = None
    silent: bool = False
    offer: Offer | None = None
    news: bool = False
    instead: Screen | None = None
    """The text to send if the picture cannot be sent. By default that is the caption."""
    needs_picture: bool = False
    """Whether to send nothing if the picture cannot be sent. Only letters from an earlier release ask for that."""
    receipt: str = ""


class MenuEdit(Struct, frozen=True):
    """New content for a menu that someone has tapped, or for another message whose id is known."""

    chat: int
    screen: Screen
    message: int
    topic: int | None = None
    """Where to send the screen as a new message, if the menu cannot be edited."""
    receipt: str = ""


class FinalPanel(Struct, frozen=True):
    """A message, such as a round's result, that takes the place of a player's panel and then stays in the chat."""

    chat: int
    screen: Screen
    table: str
    topic: int | None = None
    silent: bool = False


class ExportLetter(Struct, frozen=True):
    """A spreadsheet, with the screen as its caption. It is built just before it is sent."""

    chat: int
    screen: Screen
    export: Export
    topic: int | None = None


class VerdictLetter(Struct, frozen=True):
    """The coach's verdict, which is worked out just before it is sent. The screen gives its heading and buttons."""

    chat: int
    screen: Screen
    coaching: Coaching
    topic: int | None = None
    silent: bool = False


class Deletion(Struct, frozen=True):
    """A request to delete one of the bot's messages."""

    chat: int
    message: int | None
    """None if there is nothing left to delete, as when the group has moved to a new chat."""
    topic: int | None = None


class PlayerWrote(Struct, frozen=True):
    """Tells the painter that a player has written in their private chat, so that no panel is the last message there."""

    chat: int
    message: int


MessageLetter = TextLetter | PictureLetter | MenuEdit | FinalPanel
"""The sorts whose content is ready when they are posted."""
Outgoing = MessageLetter | ExportLetter | VerdictLetter | Deletion
"""The sorts that lead to a call to Telegram."""
AnyLetter = Outgoing | Recheck | PlayerWrote
"""Everything that can wait in the outbox. The last two only tell the painter something."""


def to_stored(letter: AnyLetter | Letter) -> Letter | Recheck:
    """The record that the store keeps for a letter. A record is returned as it is."""
    match letter:
        case TextLetter(chat, screen, topic, silent, offer, news, calls, receipt):
            return Letter(chat, screen, topic, silent, offer=offer, news=news, calls=calls, receipt=receipt)
        case PictureLetter(chat, screen, picture, topic, silent, offer, news, instead, needs_picture, receipt):
            text = Letter(chat, screen, topic, silent, offer=offer, news=news, receipt=receipt)
            return replace(text, picture=picture, instead=instead, needs_picture=needs_picture)
        case MenuEdit(chat, screen, message, topic, receipt):
            return Letter(chat, screen, topic, edits=message, receipt=receipt)
        case FinalPanel(chat, screen, table, topic, silent):
            return Letter(chat, screen, topic, silent, retires=table)
        case ExportLetter(chat, screen, export, topic):
            return Letter(chat, screen, topic, export=export)
        case VerdictLetter(chat, screen, coaching, topic, silent):
            return Letter(chat, screen, topic, silent, coaching=coaching)
        case Deletion(chat, message, topic):
            return Letter(chat, Screen(""), topic, edits=message)
        case PlayerWrote(chat, message):
            return Recheck(chat, "", None, message)
        case Letter() | Recheck():
            return letter
        case _:
            assert_never(letter)


def from_stored(stored: Letter | Recheck) -> AnyLetter:
    """The letter that a stored record stands for. If it has the fields of several sorts, the first here wins."""
    if isinstance(stored, Recheck):
        return PlayerWrote(stored.chat, stored.wrote) if stored.wrote else stored
    chat, screen, topic, silent = stored.chat, stored.screen, stored.topic, stored.silent
    if stored.export:
        return ExportLetter(chat, screen, stored.export, topic)
    if stored.coaching:
        return VerdictLetter(chat, screen, stored.coaching, topic, silent)
    if not screen.text:
        return Deletion(chat, stored.edits, topic)
    receipt = stored.receipt if stored.day is None else f"daily:{stored.day}"
    if stored.picture:
        return PictureLetter(
            chat,
            screen,
            stored.picture,
            topic,
            silent,
            stored.offer,
            stored.news,
            stored.instead,
            stored.needs_picture,
            receipt,
        )
    if stored.retires:
        return FinalPanel(chat, screen, stored.retires, topic, silent)
    if stored.edits is not None:
        return MenuEdit(chat, screen, stored.edits, topic, receipt)
    return TextLetter(chat, screen, topic, silent, stored.offer, stored.news, stored.calls, receipt)


def with_picture(
    text: TextLetter, picture: Picture | None, instead: Screen | None = None
) -> TextLetter | PictureLetter:
    """Makes the text the caption of the picture, if there is one."""
    if picture is None:
        return text
    return PictureLetter(
        text.chat, text.screen, picture, text.topic, text.silent, text.offer, text.news, instead, receipt=text.receipt
    )


def without_picture(letter: PictureLetter) -> TextLetter | None:
    """What to send if the picture cannot be drawn or is refused, or None if nothing should be sent."""
    if letter.needs_picture:
        return None
    screen = letter.instead or letter.screen
    return TextLetter(
        letter.chat, screen, letter.topic, letter.silent, letter.offer, letter.news, receipt=letter.receipt
    )


def is_news(letter: Outgoing) -> bool:
    return isinstance(letter, TextLetter | PictureLetter) and letter.news


def is_silent(letter: MessageLetter) -> bool:
    if is_group(letter.chat):
        return not (isinstance(letter, TextLetter) and letter.calls)
    return isinstance(letter, TextLetter | PictureLetter | FinalPanel) and letter.silent


def target_message(letter: Outgoing) -> int | None:
    """The id of the message that the letter edits or deletes, if it names one."""
    return letter.message if isinstance(letter, MenuEdit | Deletion) else None


def without_target(letter: Outgoing) -> Outgoing:
    """What a letter becomes when the message that it names is out of reach: an edit becomes a new message."""
    if isinstance(letter, MenuEdit):
        return TextLetter(letter.chat, letter.screen, letter.topic, receipt=letter.receipt)
    return replace(letter, message=None) if isinstance(letter, Deletion) else letter
