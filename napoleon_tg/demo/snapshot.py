"""Everything that the page shows to one person, as JSON."""

from ..chat_ids import is_private
from ..sandbox import Chat, Message, Person
from ..sandbox.errors import Json
from . import reading
from .guide import next_step
from .party import Party


def snapshot(party: Party, index: int) -> Json:
    person, lobby = party.people[index], reading.lobby(party.group)
    return {
        "party": party.id,
        "person": index,
        "people": [_person(party, other) for other in party.people],
        "bot": {"name": party.bot.name, "username": party.bot.username, "description": person.description()},
        "group": _chat(party, party.group) | {"title": party.group.title, "menu": person.menu(party.group)},
        "private": _chat(party, person.chat) | {"start": not person.chat.started, "menu": person.menu()},
        "canFill": bool(lobby and reading.is_seated(person, lobby) and reading.seat_to_fill(lobby)),
        "step": next_step(party, person),
    }


def _person(party: Party, person: Person) -> Json:
    return {
        "name": person.name,
        "language": person.language_code,
        "awaited": reading.prompt(person) is not None,
        "received": [message.id for message in person.chat.bot_messages],
    }


def _chat(party: Party, chat: Chat) -> Json:
    return {"messages": [_message(party, message) for message in chat.messages]}


def _message(party: Party, message: Message) -> Json:
    body: Json = {
        "id": message.id,
        "sender": party.people.index(message.sender) if isinstance(message.sender, Person) else "bot",
        "date": int(message.date),
        "text": message.text,
        "entities": [entity.to_json() for entity in message.entities],
        "keyboard": [[button.to_json() for button in row] for row in message.keyboard],
    }
    extra = message.extra or {}
    if is_private(message.chat_id) and message.sender is not party.bot and message.text.startswith("/start "):
        body["text"] = "/start"  # Telegram's apps hide the payload that a link puts after /start.
    if message.photo:
        size = extra["photo"][0]
        # The hash keeps a browser from showing the picture that an earlier demo had at this address.
        url = f"/photos/{message.chat_id}/{message.id}?{size['file_unique_id']}"
        body["photo"] = {"url": url, "width": size["width"], "height": size["height"]}
    if document := message.document:
        url = f"/documents/{message.chat_id}/{message.id}"
        body["document"] = {"url": url, "name": document.name, "size": len(document.content)}
    if "new_chat_members" in extra:
        body["notice"] = "addedBot"
    return body
