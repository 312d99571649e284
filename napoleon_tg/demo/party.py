"""Nine people and their group, doing in the sandbox what a Telegram app would do for them."""

import re
import secrets
from functools import partial

from ..sandbox import Chat, Message, Person, Sandbox
from ..sandbox.people import START_LINK
from . import reading
from .actions import (
    NAMES,
    Arrive,
    Fill,
    Language,
    Launch,
    Open,
    PageAction,
    Profile,
    Reaction,
    Send,
    Side,
    Start,
    TapButton,
)

_TITLES: dict[Language, str] = {"en": "Card night", "it": "Serata di carte"}
_MESSAGE_LINK = re.compile(r"https://t\.me/c/[0-9]+/([0-9]+)")
_REPAINT_SECONDS = 10


class Party:
    def __init__(self, telegram: Sandbox) -> None:
        self.id = secrets.token_hex(8)
        """A new id tells an open page that the demo has been restarted."""
        self.bot = telegram.bot
        self.people = [telegram.person(name) for name in NAMES]
        self.group = telegram.group(_TITLES["en"], self.people, with_bot=False)
        self._start_links: dict[Person, str] = {}

    def chat(self, person: Person, side: Side) -> Chat:
        return self.group if side == "group" else person.chat

    def followed_link(self, person: Person) -> bool:
        """Whether a start link has brought them to the private chat, and Start is still to be pressed."""
        return person in self._start_links

    async def act(self, action: PageAction) -> Reaction:
        person = self.people[action.person]
        match action:
            case Arrive(language=language):
                self._add_bot(language)
            case Profile(name=name, language=language):
                person.rename(" ".join(name.split()))
                person.language_code = language
            case Send(chat="group", text=text):
                person.send(text, self.group)
            case Send(text=text):
                self._start_links.pop(person, None)
                person.send(text)
            case Start() if self.followed_link(person):
                person.follow(self._start_links.pop(person))
            case Start() if not person.chat.started:
                person.send("/start")
            case Open(url=url):
                return self._open(person, url)
            case Launch(message=message, dark=dark):
                return _launch(person, message, dark)
            case TapButton(chat=side, message=message, data=data):
                # The message may be gone by now, as when a phone still shows a deleted message.
                return await self._tap(person, Message(self.chat(person, side).id, message, self.bot, 0), data)
            case Fill():
                return await self._fill(person)
        return Reaction()

    def _add_bot(self, language: Language) -> None:
        """The bot joins the group at the first visit, so that the bot says hello in the visitor's language."""
        if not self.group.member(self.bot).is_present:
            self.group.title = _TITLES[language]
            for person in self.people:
                person.language_code = language
            self.group.add_bot()

    async def _tap(self, person: Person, message: Message, data: str) -> Reaction:
        answer = await person.tap_data(message, data).answered()
        if answer is None:
            return Reaction(trouble="unanswered")
        return self._open(person, answer.url) if answer.url else Reaction(answer.text, answer.alert)

    def _open(self, person: Person, url: str) -> Reaction:
        if message := _MESSAGE_LINK.fullmatch(url):
            return Reaction(show="group", message=int(message[1]))
        link = START_LINK.fullmatch(url)
        if link is None or link[1] != self.bot.username:
            return Reaction(trouble="outside")
        if link[2] == "startgroup":
            person.follow(url, self.group)
            return Reaction(show="group")
        if person.chat.started:
            person.follow(url)
        elif link[2]:
            self._start_links[person] = url
        return Reaction(show="private")

    async def _fill(self, person: Person) -> Reaction:
        while (lobby := reading.lobby(self.group)) and (data := reading.seat_to_fill(lobby)):
            outcome = await self._tap(person, lobby, data)
            if outcome != Reaction():
                return outcome
            try:
                await self.group.wait_for(partial(self._repainted, lobby), _REPAINT_SECONDS)
            except TimeoutError:
                return Reaction(trouble="unanswered")
        return Reaction(show="group")

    def _repainted(self, message: Message) -> bool:
        return self.group.by_id.get(message.id) is not message


def _launch(person: Person, message_id: int, dark: bool) -> Reaction:
    message = person.chat.by_id.get(message_id)
    if message is None or not any(button.web_app for button in message.buttons):
        return Reaction(trouble="unanswered")
    return Reaction(app=person.open_app(message, platform="web", theme={"bg_color": "#17212b" if dark else "#ffffff"}))
