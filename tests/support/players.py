"""Scripted players, who know nothing but what their phone shows."""

import asyncio
import contextlib
import itertools
import random
import re
import time
from collections import namedtuple
from dataclasses import dataclass

from .waiting import TIMEOUT

SUITS = ("♠", "♣", "♦", "♥", "♤", "♧")
CARD = re.compile(r"(?<!\w)(10|[2-9JQKA])[♠♣♦♥♤♧]")
# How far back in the chat a player looks for the panel.
SCROLLBACK = 30

_Try = namedtuple("_Try", "keyboard tap time")


@dataclass(frozen=True)
class Words:
    your_turn: str = "Your turn"
    pass_: str = "Pass"
    confirm: str = "Confirm"
    back: str = "Back"
    off_turn: tuple[str, ...] = ("Score", "I'm back", "Resume")
    """The buttons that mark a panel which shows neither a prompt nor cards."""
    practice: str = "Practice"
    peek: str = "Peek"
    join: str = "Join"
    add_computer: str = "Add computer"
    start: str = "Start"
    rematch: str = "Rematch"
    results: tuple[str, ...] = ("Bid made", "Bid failed")
    match_over: str = "Match over"


ENGLISH = Words()
ITALIAN = Words(
    your_turn="Tocca a te",
    pass_="Passo",
    confirm="Conferma",
    back="Indietro",
    off_turn=("Punteggio", "Eccomi", "Riprendi"),
    practice="Allenamento",
    peek="Sbircia",
    join="Siediti",
    add_computer="Aggiungi computer",
    start="Inizia",
    rematch="Rivincita",
    results=("Contratto fatto", "Contratto fallito"),
    match_over="Partita finita",
)


def headline(message):
    return message.text.partition("\n")[0]


def cards(panel):
    return [button for button in panel.buttons if CARD.search(button.text)]


def playable(panel):
    return [button for button in cards(panel) if button.style == "primary" and not button.text.startswith("✓")]


def bids(panel):
    """Lowest first, also in a language whose no trump has a row of its own."""
    return sorted((button for button in panel.buttons if button.text[0].isdigit()), key=tricks_of)


def tricks_of(bid):
    return int(re.match(r"\d+", bid.text)[0])


def suits(panel):
    return [button for button in panel.buttons if button.text.startswith(SUITS)]


class Player:
    """One person at one table.

    `titles` gives the names by which a panel's first line may call that table; with none, any panel will do.
    `think` is the seconds from a prompt to the first tap; the further steps of a move follow at once.
    A tap that is refused or unanswered is made again after `tap_again_after` seconds, or never if that is None.
    """

    def __init__(self, person, *, titles=tuple, seed=0, think=0.0, tap_again_after=3.0, boldness=0.3, words=None):
        self.person = person
        self.titles = titles
        self.think = think
        self.tap_again_after = tap_again_after
        self.boldness = boldness
        self.words = words or (ITALIAN if (person.language_code or "").startswith("it") else ENGLISH)
        self.random = random.Random(seed)
        self.on_tap = None
        """Called with the player, the panel, the button and the tap."""
        self._tried = {}

    @property
    def name(self):
        return self.person.name

    @property
    def chat(self):
        return self.person.chat

    @property
    def panel(self):
        """The live panel. After a send with an unknown outcome there can be two: the one drawn last counts."""
        recent = itertools.islice(reversed(self.chat.by_id.values()), SCROLLBACK)
        drawn = sorted(recent, key=lambda message: message.edit_date or message.date, reverse=True)
        return next(filter(self._is_panel, drawn), None)

    @property
    def prompt(self):
        """The live panel, if it says that this player must act and they have not just done so."""
        panel = self._called()
        tried = panel and self._last_try(panel)
        return panel if not tried or (tried.tap.answer and tried.tap.answer.text) else None

    @property
    def step(self):
        """What the prompt asks for: "bid", "suit", "call", "card" or "confirm". None when off turn."""
        prompt = self.prompt
        return prompt and self._step(prompt)

    def choose(self, panel):
        """The button to tap on a prompt. Replace this to script a player's moves."""
        match self._step(panel):
            case "confirm":
                return panel.button(self.words.confirm)
            case "bid":
                bold = bids(panel) and self.random.random() < self.boldness
                return self.random.choice(bids(panel)[:3]) if bold else panel.button(self.words.pass_)
            case "suit":
                options = suits(panel)
            case "call":
                options = cards(panel)
            case _:
                options = playable(panel)
        assert options, f"{self.name} is on turn, but has nothing to tap:\n{panel}"
        return self.random.choice(options)

    def tap(self, button=None):
        """Tap this button or label on the live panel, or one of the player's own choice. Await it for the answer."""
        panel = self.panel
        assert panel, f"{self.name} has no panel:\n{self.chat.transcript(3)}"
        button = panel.button(button) if isinstance(button, str) else button or self.choose(panel)
        tap = self.person.tap(panel, button)
        self._tried = {number: tried for number, tried in self._tried.items() if number in self.chat.by_id}
        self._tried[panel.id] = _Try(panel.keyboard, tap, time.monotonic())
        if self.on_tap:
            self.on_tap(self, panel, button, tap)
        return tap

    async def tap_when_shown(self, label):
        """The same for a button that the panel is about to get."""
        await self.chat.wait_for(lambda: self.panel and self.panel.find(label), TIMEOUT)
        return await self.tap(label)

    async def play(self, hold=bool):
        """Answer every prompt until cancelled, except while `hold()` is true."""
        changed = asyncio.Event()
        unwatch = self.chat.watch(lambda _: changed.set())
        try:
            while True:
                changed.clear()
                if (delay := self._delay()) == 0 and self.think and not self._is_mid_move():
                    await asyncio.sleep(self.think)
                    delay = self._delay()
                if delay == 0 and not hold():
                    self.tap()
                    continue
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(0.1 if delay == 0 else delay):
                        await changed.wait()
        finally:
            unwatch()

    def _delay(self):
        """Seconds until a tap is due, or None if only a change in the chat can call for one."""
        panel = self._called()
        if panel is None or self.chat.blocked:
            return None
        tried = self._last_try(panel)
        if tried is None:
            return 0
        # An answer without a toast means that the move counted, and that the panel merely lags.
        if self.tap_again_after is None or (tried.tap.answer and not tried.tap.answer.text):
            return None
        return max(0, tried.time + self.tap_again_after - time.monotonic())

    def _called(self):
        panel = self.panel
        return panel if panel and self.words.your_turn in headline(panel) else None

    def _last_try(self, panel):
        tried = self._tried.get(panel.id)
        return tried if tried and tried.keyboard == panel.keyboard else None

    def _is_panel(self, message):
        if not any(button.callback_data for row in message.keyboard for button in row):
            return False
        first_line, titles = headline(message), self.titles()
        if titles and not any(title in first_line for title in titles):
            return False
        return self.words.your_turn in first_line or cards(message) or any(map(message.find, self.words.off_turn))

    def _is_mid_move(self):
        panel = self.panel
        return self._step(panel) in ("confirm", "call") or panel.find("✓")

    def _step(self, panel):
        if panel.find(self.words.confirm):
            return "confirm"
        if panel.find(self.words.pass_):
            return "bid"
        if suits(panel):
            return "suit"
        return "call" if panel.find(self.words.back) else "card"
