"""A simulated Telegram user, and what they can do in their app."""

import re

from . import mini_apps
from .chats import Chat, PrivateChat
from .errors import Json
from .formatting import typed
from .groups import Group
from .messages import Button, Message, User
from .taps import Tap
from .world import World

START_LINK = re.compile(r"(?:https?://)?t\.me/(\w+)(?:\?(start|startgroup)(?:=([A-Za-z0-9_-]{0,64}))?)?")

_STICKER = {"file_id": "sticker", "file_unique_id": "sticker", "type": "regular", "width": 512, "height": 512}
_POLL = {"id": "1", "type": "regular", "total_voter_count": 0} | dict.fromkeys(
    ("is_closed", "is_anonymous", "allows_multiple_answers", "allows_revoting", "members_only"), False
)


class Person(User):
    """Actions take effect at once. Without a `group`, they happen in `chat`, the private chat with the bot."""

    def __init__(self, world: World, first_name: str) -> None:
        super().__init__(6_000_000_000 + next(world.serials), first_name)
        self._world = world
        self.chat = PrivateChat(world, self)

    def rename(self, first_name: str, last_name: str | None = None) -> None:
        """The bot finds out with this person's next update."""
        self.first_name, self.last_name = first_name, last_name

    def send(
        self,
        text: str,
        group: Group | None = None,
        *,
        topic: int | None = None,
        reply_to: Message | None = None,
        extra: Json | None = None,
        mention: User | None = None,
    ) -> Message:
        """Sends a message.

        In a private chat, `topic` may be any number. The first name of `mention` in the text becomes a link to that
        user.
        """
        if group:
            if not group.member(self).is_present:
                raise ValueError(f"{self.name} must join {group.title} before writing there")
            if group.member(self).status == "restricted":
                raise ValueError(f"{self.name} is muted in {group.title}")
            return group.say(self, text, topic=topic, reply_to=reply_to, extra=extra, mention=mention)
        self.unblock()  # In the apps, you must unblock a bot before you can write to it.
        self.chat.started = True
        if topic := topic or (reply_to.topic if reply_to else None):
            self.chat.topics.add(topic)
        text, entities = typed(text, mention)
        message = self.chat.post(self, text=text, entities=entities, topic=topic, reply_to=reply_to, extra=extra)
        self.chat.deliver(message)
        return message

    def send_sticker(self, group: Group | None = None, *, reply_to: Message | None = None) -> Message:
        sticker = _STICKER | {"is_animated": False, "is_video": False}
        return self.send("", group, reply_to=reply_to, extra={"sticker": sticker})

    def send_poll(self, question: str, group: Group | None = None, *, reply_to: Message | None = None) -> Message:
        options = [{"persistent_id": text, "text": text, "voter_count": 0} for text in ("Yes", "No")]
        poll = _POLL | {"question": question, "options": options}
        return self.send("", group, reply_to=reply_to, extra={"poll": poll})

    def edit(self, message: Message, text: str) -> Message:
        chat = self._world.chats[message.chat_id]
        text, entities = typed(text)
        edited = chat.rewrite(message, text=text, entities=entities)
        (chat.offer if isinstance(chat, Group) else chat.deliver)(edited, "edited_message")
        return edited

    def follow(self, url: str | None, group: Group | None = None, *, press_start: bool = True) -> Message | None:
        """Open a link to the bot, and return the /start that this sends, if any.

        A chat that is new or blocked shows a Start button, and sends nothing unless it is pressed. In any other, a
        `start` link sends /start at once, and a bare link only opens it. A `startgroup` link needs the `group` to pick.
        """
        bot = self._world.bot
        link = START_LINK.fullmatch(url or "")
        if not link or link[1].lower() != str(bot.username).lower():
            raise ValueError(f"Not a link to @{bot.username}: {url!r}")
        payload = link[3] or ""
        if link[2] != "startgroup":
            shows_start = self.chat.blocked or not self.chat.started
            return self.send(f"/start {payload}") if (press_start if shows_start else link[2]) else None
        if group is None:
            raise ValueError("A startgroup link needs a group to add the bot to")
        if not group.member(bot).is_present:
            group.add_bot(by=self)
        return self.send(f"/start@{bot.username} {payload}", group)

    def tap(self, message: Message, button: Button | str) -> Tap:
        """Tap a button, or the one whose label contains this text. `message` may be an old snapshot."""
        if isinstance(button, str):
            button = message.button(button)
        if button.callback_data is None:
            how = "opens a Mini App: use open_app(message)" if button.web_app else "is a link: use follow(button.url)"
            raise ValueError(f"{button.text!r} {how}")
        return self.tap_data(message, button.callback_data)

    def tap_data(self, message: Message, data: str) -> Tap:
        """Tap with any data at all, as a modified app can."""
        world = self._world
        now = world.clock.now()
        query_id = str(4_000_000_000_000_000_000 + next(world.serials))
        query = {"id": query_id, "from": self.to_json(), "chat_instance": str(message.chat_id), "data": data}
        query["message"] = _as_it_stands(world.chats[message.chat_id], message)
        world.met[self.id] = self
        while world.open_taps and next(iter(world.open_taps.values())).time < now - world.answer_seconds:
            world.open_taps.popitem(last=False)
        tap = Tap(world.updates.push("callback_query", query, self.id), now, world.answer_seconds)
        world.open_taps[query_id] = tap
        return tap

    def launch_data(self, age: float = 0) -> str:
        """What Telegram gives the bot's Mini App when this person opens it, or gave it so many seconds ago."""
        return mini_apps.launch_data(self, self._world.token, self._world.clock.now() - age)

    def open_app(
        self, message: Message, *, platform: str = "android", version: str = "8.0", theme: Json | None = None
    ) -> str:
        """Tap the message's `web_app` button, and return the address that this person's app loads."""
        address = next((button.web_app for button in message.buttons if button.web_app), None)
        if address is None:
            raise ValueError(f"No button opens a Mini App:\n{message}")
        return mini_apps.launch_address(address, self.launch_data(), platform, version, theme or {})

    def block(self) -> None:
        self.chat.set_blocked(True)

    def unblock(self) -> None:
        self.chat.set_blocked(False)

    def delete_account(self) -> None:
        self.chat.deactivated = True

    def description(self, *, short: bool = False) -> str:
        """What this person's app shows in an empty chat with the bot. The `short` one is on the bot's profile."""
        texts = self._world.short_descriptions if short else self._world.descriptions
        return texts.get((self.language_code or "")[:2]) or texts.get("", "")

    def menu(self, group: Group | None = None) -> dict[str, str]:
        """The commands that this person's app offers in a chat: the most specific list that the bot has set."""
        if group is None:
            scopes = [("chat", self.id, 0), ("all_private_chats", 0, 0)]
        else:
            scopes = [("chat_member", group.id, self.id), ("chat_administrators", group.id, 0), ("chat", group.id, 0)]
            scopes += [("all_chat_administrators", 0, 0), ("all_group_chats", 0, 0)]
            if not group.member(self).is_admin:
                scopes = [scope for scope in scopes if "administrators" not in scope[0]]
        for scope in [*scopes, ("default", 0, 0)]:
            for language in ((self.language_code or "")[:2], ""):
                if commands := self._world.menus.get((*scope, language)):
                    return {command["command"]: command["description"] for command in commands}
        return {}


def _as_it_stands(chat: Chat, snapshot: Message) -> Json:
    if current := chat.by_id.get(snapshot.id):
        return current.to_json(chat.to_json())
    return {"chat": chat.to_json(), "message_id": snapshot.id, "date": 0}
