"""Who is asking, and where: all that a command or a button has to work with."""

import dataclasses
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from ..chat_ids import is_private
from ..rules import Refusal
from ..screens import Screen, Toast, Words, words
from ..screens.common import obstacles
from ..screens.pictures.specs import Picture
from ..screens.play import refusals
from ..screens.screen import Said, outlined
from ..service import Work, groups, people
from ..service.saving import relist, save
from ..service.scores import labels
from ..store.documents import ACCOUNT, ALIAS, GROUP, TABLE, Account, Group
from ..store.letter_sorts import MenuEdit, PlayerWrote, TextLetter, with_picture
from ..table import Declined, Person, Result, Stage, Table, Terms, Why
from ..table.refusals import Refused
from ..table.state import scorekeepers
from .limits.rates import Rate


class Membership(Enum):
    ADMIN = auto()
    MEMBER = auto()
    OUTSIDER = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Request:
    bot: str
    """The bot's username."""
    chat: int
    sender: Person | None
    """None for an anonymous admin or a channel. The language is Telegram's, and empty if Telegram gives none."""
    look_up: Callable[[int, int], Awaitable[Membership]]
    """Given a chat id and a user id, asks Telegram whether that user is an admin, a member or an outsider."""
    title: str = ""
    username: str | None = None
    forum: bool = False
    topic: int | None = None
    anonymous_admin: bool = False
    replied_to: Person | None = None
    is_tap: bool = False
    is_news: bool = False
    """Whether this is a service message from Telegram, which needs no answer."""
    message: int | None = None
    """The message whose button was tapped. None for a picture or a file, which no edit can turn into text."""
    written: int | None = None
    """The id of the message that the sender wrote, if this request is one."""
    topic_name: str = ""
    backup_days: int = 0
    """How long this bot keeps backups of its own; 0 if it makes none."""
    may: Callable[[Rate], bool] = lambda rate: True
    """Counts this request against a rate, and says whether it is allowed. A step that is retried counts once."""
    mentions: tuple[tuple[str, Person], ...] = ()
    """The people whom the sender picked from Telegram's list, each with the text that stands for them."""
    prompt: int | None = None
    """The id of the bot's message that asked for what the sender has written, if this is a reply to one."""
    quotation: str = ""
    """The text that the tapped message quotes."""
    in_app: bool = False
    """Whether this is a tap at the drawn table. It counts as one in the private chat."""

    def picked(self, text: str) -> Person | None:
        """The person whose picked mention this text is. None if there is none, or if two have the same text."""
        people = {person for shown, person in self.mentions if shown.strip() == text.strip()}
        return people.pop() if len(people) == 1 else None

    @property
    def private(self) -> bool:
        return is_private(self.chat)

    async def membership(self, chat: int) -> Membership:
        return await self.look_up(chat, self.sender.id) if self.sender else Membership.UNKNOWN

    async def is_confirmed_in(self, chat: int) -> bool:
        """Whether Telegram confirms that the sender is a member. If Telegram cannot say, the answer is no."""
        return await self.membership(chat) in (Membership.ADMIN, Membership.MEMBER)


class EarlyAnswer(Exception):
    """Ends a handler early, with this answer. What it has changed so far is kept."""

    def __init__(self, toast: Toast | None) -> None:
        self.toast = toast


@dataclass
class Visit:
    work: Work
    request: Request
    account: Account | None
    """The sender's account. It is not stored for someone who has only ever spoken in a group."""
    known_group: Group | None
    first_contact: bool = False
    """The bot could not write to the sender until this request."""

    @classmethod
    async def begin(cls, work: Work, request: Request, *tables: str) -> "Visit":
        """Starts a visit, and records what the update shows: a new name or title, or a chat that is open again."""
        sender = request.sender
        names = [ACCOUNT.name(sender.id)] if sender else []
        await work.load(*names, *([] if request.private else [ALIAS.name(request.chat)]), *map(TABLE.name, tables))
        stored = await work.account(sender.id) if sender else None
        account = await _account(work, stored, sender, request.private) if sender else None
        group = None if request.private else await groups.meet(work, request.chat, request.title, request.username)
        for table in await work.tables(tables):
            if _is_unlisted(table, account, group):
                await relist(work, table)
                account = account and (await work.account(account.person.id) or account)
                group = group and await work.get(GROUP, group.id)
        if group is None:
            if request.written and account and account.tables:
                work.post(PlayerWrote(request.chat, request.written), "wrote")
            return cls(work, request, account, None, first_contact=not (stored and stored.reachable))
        request = dataclasses.replace(request, topic=_topic(request, group, tables))
        return cls(work, request, account, await _refreshed(work, request, group))

    @property
    def private(self) -> bool:
        return self.request.private

    @property
    def reachable(self) -> bool:
        return self.account is not None and self.account.reachable

    @property
    def user(self) -> int | None:
        """The sender's user id. None for an anonymous admin or a channel."""
        return self.account.person.id if self.account else None

    @property
    def person(self) -> Person:
        if self.account is None:
            raise EarlyAnswer(obstacles.needs_a_person(self.t))
        return self.account.person

    @property
    def group(self) -> Group:
        if self.known_group is None:
            raise EarlyAnswer(obstacles.group_only(self.t))
        return self.known_group

    def private_account(self) -> Account:
        if not self.private or self.account is None:
            raise EarlyAnswer(obstacles.private_only(self.request.bot, self.t))
        return self.account

    @property
    def terms(self) -> Terms:
        """The group's settings. Until its first table, it is answered in the language of whoever speaks."""
        group = self.known_group
        terms = group.terms if group else Terms()
        if self.account and not (group and group.language_settled):
            return replace(terms, language=self.account.person.language)
        return terms

    @property
    def chat_words(self) -> Words:
        """The translations for messages that the whole chat reads."""
        return words(self.terms.language)

    @property
    def t(self) -> Words:
        """The translations for the answer: the sender's language for a tap, and the chat's for a command."""
        return words(self.account.person.language) if self.account and self.request.is_tap else self.chat_words

    def reply(
        self,
        screen: Screen,
        merge: str,
        picture: Picture | None = None,
        *,
        instead: Screen | None = None,
        as_is: bool = False,
    ) -> None:
        """Posts a message in this chat. It replaces any unsent one that has the same `merge` key.

        With a picture, the screen is its caption, and `instead` is sent in a chat that refuses pictures.
        """
        chat = self.known_group.chat if self.known_group else self.request.chat
        topic, screen = self.request.topic, self._for_the_chat(screen, as_is)
        self.work.post(with_picture(TextLetter(chat, screen, topic), picture, instead), f"{topic}:{merge}")

    def show(self, screen: Screen, merge: str, *, as_is: bool = False) -> None:
        """Edits the tapped message to show this screen, or posts the screen in reply to a command.

        With `as_is`, the suit symbols are left as they are, even for someone who has chosen outlined suits.
        """
        request = self.request
        if request.message is None:
            self.reply(screen, merge, as_is=as_is)
        else:
            self.edit(request.message, screen, as_is=as_is)

    def edit(self, message: int, screen: Screen, *, as_is: bool = False) -> None:
        letter = MenuEdit(self.request.chat, self._for_the_chat(screen, as_is), message, self.request.topic)
        self.work.post(letter, f"menu{message}")

    def in_their_suits(self, said: Said) -> Said:
        return outlined(said) if self.account and self.account.person.outlined else said

    def in_the_chats_suits(self, said: Said) -> Said:
        if self.private:
            return self.in_their_suits(said)
        return outlined(said) if self.terms.outlined else said

    def _for_the_chat(self, screen: Screen, as_is: bool) -> Screen:
        return screen if as_is else self.in_the_chats_suits(screen)

    async def is_admin(self) -> bool:
        if self.request.sender is None:
            return self.request.anonymous_admin
        return await self.request.membership(self.group.chat) is Membership.ADMIN

    async def labelled_sender(self) -> Person | None:
        """The sender as this group's screens show them. None for an anonymous admin."""
        return await labels.labelled(self.work, self.group.id, self.request.sender)

    async def tables_here(self) -> list[Table]:
        """The live tables of this group and topic. If none can be read, the sender is told so."""
        ids = self.group.tables_in(self.request.topic)
        return await self.work.tables(ids) or [table for id_ in ids if (table := await self.work.get(TABLE, id_))]

    def own_among(self, tables: list[Table]) -> list[Table]:
        return [table for table in tables if self.account and table.has_place_for(self.account.person.id)]

    async def own_tables(self) -> list[Table]:
        return await self.work.tables(self.account.tables if self.account else ())

    async def find(self, id_: str) -> Table | None:
        """The table that a button names, if it belongs to this chat. Buttons can be forged or forwarded."""
        table = await self.work.get(TABLE, id_) if id_ else None
        if table and self.known_group:
            return table if table.venue and table.venue.group == self.known_group.id else None
        users = {*scorekeepers(table), *(person.id for person in table.people)} if table else ()
        return table if self.person.id in users else None

    async def table(self, id_: str) -> Table:
        if table := await self.find(id_):
            return table
        raise EarlyAnswer(refusals.stale(self.t))

    async def apply(self, table: Table, result: Result) -> Table:
        """Saves a change and returns the new table. A refusal ends the handler, and becomes its answer."""
        if isinstance(result, Refusal):
            raise EarlyAnswer(await self.refusal(table, result))
        await save(self.work, result)
        return await self.work.get(TABLE, table.id) or result.table

    async def refusal(self, table: Table, refusal: Refused) -> Toast:
        if table.venue and refusal == Declined(Why.OVER):
            group = await self.work.get(GROUP, table.venue.group)
            if group and (table.venue.topic or 0) in group.tables:
                return obstacles.superseded(self.private, self.t)
        return refusals.refused(refusal, table.view(), self.t)


async def _account(work: Work, stored: Account | None, sender: Person, private: bool) -> Account:
    account = stored or Account(sender)
    language = account.chosen_language or sender.language or account.person.language or "en"
    person = replace(sender, language=language, outlined=account.person.outlined, talks=account.person.talks)
    account = replace(account, person=person, reachable=account.reachable or private)
    if stored or private:
        await people.update(work, account)
    return account


def _is_unlisted(table: Table, account: Account | None, group: Group | None) -> bool:
    """Whether a live table is missing from its group's or its player's list, as it is after a key is lost."""
    if table.stage is Stage.OVER:
        return False
    if group and table.venue and table.venue.group == group.id and table.id not in group.all_tables:
        return True
    return account is not None and table.id not in account.tables and account.person.id in table.known


def _topic(request: Request, group: Group, named: tuple[str, ...]) -> int | None:
    """The topic that a request belongs to.

    Telegram names none for a tap on a deleted message, nor once a group has turned its topics off.
    """
    for topic, tables in group.tables.items():
        if set(tables) & set(named):
            return topic or None
    if not request.forum and 0 not in group.tables:
        return next(iter(group.tables), None)
    return request.topic


async def _refreshed(work: Work, request: Request, group: Group) -> Group:
    if group.chat != request.chat:
        return group
    if (group.title, group.username) != (request.title, request.username):
        group = await groups.update(work, replace(group, title=request.title, username=request.username))
    # Telegram may not report that the bot was unmuted, so try sending again whenever the group is active.
    await groups.set_silent(work, group.tables_in(request.topic), False)
    return group
