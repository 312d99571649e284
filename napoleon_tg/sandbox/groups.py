"""Groups: members, topics, privacy mode and the upgrade to a supergroup."""

import copy
import itertools
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from .chats import Access, Chat
from .errors import ApiError, Json, bad_request, forbidden, malformed
from .formatting import typed
from .members import Member, Status
from .messages import Message, User, present
from .world import World

GroupKind = Literal["group", "supergroup", "forum"]

# Telegram's shared stand-ins for a sender that is a chat.
ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL = User(136817688, "Channel", username="Channel_Bot", is_bot=True)
LINKED_CHANNEL = User(777000, "Telegram")
_OTHER_BOT = User(5000000001, "Other", username="OtherBot", is_bot=True)
A_CHANNEL: Json = {"id": -1001000000000, "type": "channel", "title": "A channel"}


def _new_id(world: World, kind: GroupKind) -> int:
    return -(4_000_000_000 if kind == "group" else 1_002_000_000_000) - next(world.serials)


class Group(Chat):
    """A group chat. An upgrade keeps the object and changes its `id`. An action that names nobody is the owner's."""

    _world: World

    def __init__(self, world: World, title: str, kind: GroupKind, owner: User, others: Iterable[User]) -> None:
        super().__init__(world, _new_id(world, kind))
        self.title = title
        self.kind = kind
        self.owner = owner
        self.username: str | None = None
        self.members = {user.id: Member(user, "member") for user in others} | {owner.id: Member(owner, "creator")}
        self.hides_members = False
        """Refuse getChatMember unless the bot is an admin, as Telegram may."""
        self.forbids: set[Literal["photos", "documents"]] = set()
        """The kinds of file that only admins may send."""
        self.topics: dict[int, Message] = {}
        self._closed_topics: set[int] = set()
        self._general_closed = False
        self._privacy_mode = True
        self._other_bot_spoke_last = False
        self._disbanded = False
        self._upgraded_to: int | None = None
        self._edits_after_upgrade = False
        if kind != "group":
            self._ids = itertools.count(2)  # 1 is the notice of its creation, and a forum's General topic.

    @property
    def type(self) -> str:
        return "group" if self.kind == "group" else "supergroup"

    def to_json(self) -> Json:
        return present(
            id=self.id, type=self.type, title=self.title, username=self.username, is_forum=self.kind == "forum"
        )

    def member(self, user: User) -> Member:
        return self.members.get(user.id) or Member(user, "left")

    # What people do to a group.

    def join(self, user: User) -> None:
        self._set_status(user, "member", by=user)
        self._notice(user, new_chat_members=[user.to_json()])

    def leave(self, user: User, *, notice: bool = True) -> None:
        """Telegram does not always send the service message. `notice=False` leaves it out."""
        if notice:
            self._notice(user, left_chat_member=user.to_json())
        self._set_status(user, "left", by=user)

    def ban(self, user: User) -> None:
        """Removes the user from the group, with no service message."""
        self._set_status(user, "kicked")

    def mute(self, user: User) -> None:
        """A muted user cannot write here, but can still tap buttons and follow links."""
        self._set_status(user, "restricted")

    def unmute(self, user: User) -> None:
        self._set_status(user, "member")

    def promote(self, user: User, *, anonymous: bool = False) -> None:
        self._set_status(user, "creator" if user is self.owner else "administrator", anonymous=anonymous)

    def demote(self, user: User) -> None:
        self._set_status(user, "member")

    def rename(self, title: str) -> None:
        self.title = title
        self._notice(self.owner, new_chat_title=title)

    def add_bot(self, by: User | None = None) -> None:
        self._privacy_mode = self._world.privacy_mode
        self._set_status(self._world.bot, "member", by=by)
        self._notice(by or self.owner, new_chat_members=[self._world.bot.to_json()])

    def remove_bot(self) -> None:
        self._notice(self.owner, left_chat_member=self._world.bot.to_json())
        self.ban(self._world.bot)

    def mute_bot(self) -> None:
        self.mute(self._world.bot)

    def unmute_bot(self) -> None:
        self.unmute(self._world.bot)

    def disband(self) -> None:
        self._disbanded = True
        self.clear()

    def other_bot_says(self, text: str) -> Message:
        """Another bot posts. In privacy mode, our bot then gets no bare command until it has posted again."""
        return self.post(_OTHER_BOT, text=text)

    def send_anonymously(self, text: str, *, topic: int | None = None) -> Message:
        return self.say(ANONYMOUS_ADMIN, text, topic=topic, extra={"sender_chat": self.to_json()})

    def send_as_channel(self, text: str, *, topic: int | None = None, linked: bool = False) -> Message:
        """Someone posts as their channel, or a post of the `linked` channel is forwarded automatically."""
        extra = present(sender_chat=A_CHANNEL, is_automatic_forward=linked)
        return self.say(LINKED_CHANNEL if linked else CHANNEL, text, topic=topic, extra=extra)

    def create_topic(self, name: str) -> int:
        if self.kind != "forum":
            raise ValueError('Only a forum has topics: create the group with kind="forum"')
        topic = next(self._ids)
        extra = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        root = Message(self.id, topic, self.owner, self._world.clock.now(), topic=topic, extra=extra)
        self.topics[topic] = self.by_id[topic] = root
        self.deliver(root)
        return topic

    def close_topic(self, topic: int) -> None:
        self._closed_topics.add(topic)
        self._notice(self.owner, topic, forum_topic_closed={})

    def reopen_topic(self, topic: int) -> None:
        self._closed_topics.discard(topic)
        self._notice(self.owner, topic, forum_topic_reopened={})

    def close_general(self) -> None:
        """A send to General now gets the 403 of a bot that was removed, while the other topics work."""
        if self.kind != "forum":
            raise ValueError('Only a forum has a General topic: create the group with kind="forum"')
        self._general_closed = True
        self._notice(self.owner, forum_topic_closed={})

    def reopen_general(self) -> None:
        self._general_closed = False
        self._notice(self.owner, forum_topic_reopened={})

    def delete_topic(self, topic: int) -> None:
        del self.topics[topic]
        self._clear_topic(topic)

    def upgrade(
        self,
        notices: Sequence[Literal["old", "new", "member"]] = ("old", "new", "member"),
        *,
        old_edits_succeed: bool = False,
    ) -> "Group":
        """Become a supergroup. `notices` are what the bot gets, in that order.

        They are the service messages of the "old" and the "new" chat, and the update that it is a "member" there.

        Returns the chat that is left behind, with its messages.
        """
        if self.kind != "group":
            raise ValueError('Only a basic group can be upgraded: create it with kind="group"')
        old = copy.copy(self)
        self.id, self.kind, self.by_id, self._ids = (
            _new_id(self._world, "supergroup"),
            "supergroup",
            {},
            itertools.count(1),
        )
        old._upgraded_to, old._edits_after_upgrade, old._watchers = self.id, old_edits_succeed, []
        self._world.chats |= {old.id: old, self.id: self}
        arrival = {"migrate_from_chat_id": old.id, "sender_chat": self.to_json()}
        posted = {
            "old": (old, old.post(self.owner, extra={"migrate_to_chat_id": self.id})),
            "new": (self, self.post(ANONYMOUS_ADMIN, extra=arrival)),
        }
        for which in notices:
            if which == "member":
                bot = self.member(self._world.bot)
                self._report_status(self.owner, Member(bot.user, "left").to_json(), bot.to_json())
            else:
                posted[which][0].deliver(posted[which][1])
        return old

    # What reaches the bot.

    def say(self, sender: User, text: str, **content: Any) -> Message:
        text, entities = typed(text, content.pop("mention", None))
        message = self.post(sender, text=text, entities=entities, **content)
        self.offer(message)
        return message

    def post(self, sender: User, **content: Any) -> Message:
        if sender is _OTHER_BOT or sender is self._world.bot:
            self._other_bot_spoke_last = sender is _OTHER_BOT
        if content.get("reply_to"):
            content["topic"] = content.get("topic") or content["reply_to"].topic
        elif content.get("topic"):
            # On the wire, a plain message in a topic is a reply to the notice that opened the topic.
            content["reply_to"] = self.topics[content["topic"]]
        return super().post(sender, **content)

    def offer(self, message: Message, kind: str = "message") -> None:
        """Deliver someone's message, unless privacy mode keeps it from the bot."""
        if not self._privacy_mode or self.member(self._world.bot).is_admin or self._is_for_bot(message):
            self.deliver(message, kind)

    def deliver(self, message: Message, kind: str = "message") -> None:
        if self.member(self._world.bot).is_present:
            super().deliver(message, kind)

    def _is_for_bot(self, message: Message) -> bool:
        bot = self._world.bot
        if message.reply_to and message.reply_to.sender in (bot, _OTHER_BOT):
            return message.reply_to.sender is bot
        if not message.entities or message.entities[0].offset or message.entities[0].type != "bot_command":
            return False
        _, _, addressee = message.text[: message.entities[0].length].partition("@")
        return addressee.lower() == str(bot.username).lower() if addressee else not self._other_bot_spoke_last

    def _notice(self, sender: User, topic: int | None = None, **fields: object) -> None:
        self.deliver(self.post(sender, topic=topic, extra=fields))

    def _set_status(self, user: User, status: Status, *, by: User | None = None, anonymous: bool = False) -> None:
        old, new = self.member(user), Member(user, status, anonymous)
        self.members[user.id] = new
        if user is self._world.bot or self.member(self._world.bot).is_admin:
            self._report_status(by or self.owner, old.to_json(), new.to_json())

    # What the bot may do.

    def check(self, access: Access) -> None:
        bot = self.members.get(self._world.bot.id)
        if bot is None:
            raise bad_request("chat not found")
        if self._disbanded:
            raise forbidden("the group chat was deleted")
        if self._upgraded_to and access != "edit":
            upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, upgraded, migrate_to_chat_id=self._upgraded_to)
        if self._upgraded_to and not self._edits_after_upgrade:
            raise bad_request("CHAT_WRITE_FORBIDDEN")
        if bot.status == "kicked":
            raise forbidden(f"bot was kicked from the {self.type} chat")
        if bot.status == "left":
            raise forbidden(f"bot is not a member of the {self.type} chat")
        if bot.status == "restricted" and access == "edit":
            raise bad_request("CHAT_WRITE_FORBIDDEN")
        muted = bot.status == "restricted" and access in ("text messages", "photos", "documents")
        if muted or (access in self.forbids and not bot.is_admin):
            raise bad_request(f"not enough rights to send {access} to the chat")

    def check_topic(self, thread_id: int) -> int | None:
        """The topic that a send with this thread id lands in. Outside a forum the id is ignored."""
        if self._general_closed and not thread_id:
            raise forbidden("bot was kicked from the supergroup chat")
        if self.kind != "forum" or not thread_id:
            return None
        if thread_id not in self.topics:
            raise (malformed if thread_id == 1 else bad_request)("message thread not found")
        if thread_id in self._closed_topics:
            raise bad_request("TOPIC_CLOSED")
        return thread_id
