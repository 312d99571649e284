"""Four scripted players at one table. They act from the sandbox's callbacks, with no task of their own."""

import asyncio
from collections.abc import Sequence
from functools import partial
from random import Random

from napoleon_tg.rules import Action, Pass, Play
from napoleon_tg.sandbox import Button, Change, Message, Person, Sandbox, Tap
from napoleon_tg.screens.buttons import Press, Verb, read_gesture, read_press
from napoleon_tg.table import Pace
from napoleon_tg.table.clock import REDEAL_SECONDS
from napoleon_tg.table.gestures import Gesture, PickBid, PickCard, PickSuit

from .timeline import Move, Timeline, Wait

NAMES = ("Annalisa", "Bruno", "Carlotta", "Dario")
YOUR_TURN = "Your turn"
BOLDNESS = 0.3
"""The chance that a player bids, and does not pass."""
LOWEST_BIDS = 3


class Players:
    def __init__(self, telegram: Sandbox, title: str, think: float, pace: Pace, rng: Random) -> None:
        self.people = [telegram.person(name) for name in NAMES]
        self.group = telegram.group(title, self.people)
        self.timeline = Timeline()
        self.refused = 0
        self._now, self._think, self._pace, self._rng = telegram.clock.now, think, pace, rng
        self._turn = 0
        self._prompt: tuple[Person, Message] | None = None
        self._passed = False
        self._drafting: Message | None = None
        """The panel on which a step was tapped, while the next step has yet to show."""
        self._taps: list[Tap] = []
        self._timer: asyncio.TimerHandle | None = None
        self.group.watch(self._on_group)
        for person in self.people:
            person.send("/start")
            person.chat.watch(partial(self._on_private, person))

    def start(self, delay: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(delay, self._act)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._drafting = None

    def answers(self) -> list[Wait]:
        self._collect_answers()
        return [*self.timeline.answers, *(Wait(tap.time) for tap in self._taps)]

    def _on_group(self, change: Change) -> None:
        if change.kind != "deleted" and _first_press(change.message, Verb.PEEK):
            self.timeline.boards.append((self._now(), change.message.text))

    def _on_private(self, person: Person, change: Change) -> None:
        panel = change.message
        if change.kind == "deleted" or YOUR_TURN not in panel.text.partition("\n")[0]:
            return
        press = _first_press(panel, Verb.GESTURE)
        if press is None or press.turn < self._turn:
            return
        self._prompt = person, panel
        if press.turn > self._turn:
            self._turn = press.turn
            self._prompted(panel)
        elif self._drafting and panel.keyboard != self._drafting.keyboard:
            self._drafting = None
            self.timeline.steps[-1] = Wait(self.timeline.steps[-1].began, self._now())
            self.start(0)

    def _prompted(self, panel: Message) -> None:
        if self._timer is None:
            return
        move = self.timeline.moves[-1]
        move.prompted, move.prompt = self._now(), f"{panel.text}\n"
        # A deal takes a turn number of its own.
        if self._turn > move.turn:
            pause = self._pace.between_rounds
            move.dealt, move.pause = True, min(pause, REDEAL_SECONDS) if self._passed else pause
        self.start(self._think)

    def _act(self) -> None:
        assert self._prompt is not None
        person, panel = self._prompt
        gesture, button = self._choose(panel)
        self._collect_answers()
        tap = person.tap(panel, button)
        self._taps.append(tap)
        if isinstance(gesture, Action):
            self._passed = isinstance(gesture, Pass)
            self.timeline.moves.append(Move(tap.time, self._turn + 1))
        else:
            self._drafting = panel
            self.timeline.steps.append(Wait(tap.time))

    def _choose(self, panel: Message) -> tuple[Gesture, Button]:
        """Confirm if that is asked for, else a legal move at random. The tables have no house rule."""
        buttons = panel.buttons
        if confirm := _gestures([button for button in buttons if button.style == "success"]):
            return confirm[0]
        playable = _gestures([button for button in buttons if button.style == "primary"])
        if playable and isinstance(playable[0][0], Play):
            return self._rng.choice(playable)
        options = _gestures(buttons)
        bids = [option for option in options if isinstance(option[0], PickBid)]
        if bids and self._rng.random() < BOLDNESS:
            return self._rng.choice(bids[:LOWEST_BIDS])
        return self._rng.choice([option for option in options if isinstance(option[0], Pass | PickSuit | PickCard)])

    def _collect_answers(self) -> None:
        """A tap holds its whole message, so only those that are still unanswered are kept."""
        for tap in self._taps:
            if tap.answer:
                self.timeline.answers.append(Wait(tap.time, tap.answer.time))
                self.refused += bool(tap.answer.text)
        self._taps = [tap for tap in self._taps if tap.answer is None]


def _first_press(message: Message, verb: Verb) -> Press | None:
    presses = (read_press(button.callback_data or "") for row in message.keyboard for button in row)
    return next((press for press in presses if press and press.verb is verb), None)


def _gestures(buttons: Sequence[Button]) -> list[tuple[Gesture, Button]]:
    found = []
    for button in buttons:
        press = read_press(button.callback_data or "")
        if press and press.verb is Verb.GESTURE and (gesture := read_gesture(press.argument)) is not None:
            found.append((gesture, button))
    return found
