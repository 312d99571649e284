"""When one scripted player taps. They act from the sandbox's callbacks, with no task of their own."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from napoleon_tg.rules import Action
from napoleon_tg.sandbox import Change, Person, Tap
from napoleon_tg.table.ahead import Finish, KeepPassing
from napoleon_tg.table.gestures import Gesture

from . import policy
from .panel_reading import Sight


class Observer(Protocol):
    def saw(self, sight: Sight) -> None: ...
    def tapped(self, sight: Sight, gesture: Gesture, tap: Tap) -> None: ...
    def stepped(self) -> None: ...


class Thought:
    """A player's thinking time. It acts once, a while after a chance to move appears, unless that has gone by then."""

    def __init__(self, act: Callable[[], None]) -> None:
        self._act = act
        self._occasion: object = None
        self._timer: asyncio.TimerHandle | None = None

    def about(self, occasion: object, seconds: float = 0) -> None:
        if occasion == self._occasion:
            return
        if self._timer:
            self._timer.cancel()
        self._occasion = occasion
        self._timer = asyncio.get_running_loop().call_later(seconds, self._act) if occasion else None


class Player:
    def __init__(self, person: Person, observer: Observer, think: float, *, ahead: bool) -> None:
        self._person, self._observer, self._think, self._ahead = person, observer, think, ahead
        self._sight: Sight | None = None
        self._playing = self._drafting = self._finished = False
        self._moved: object = None
        """The last occasion that was acted on. A panel that lags may offer it again."""
        self._moving, self._finishing = Thought(self._move), Thought(self._finish)
        person.chat.watch(self._on_change)

    def start(self, delay: float) -> None:
        """A prompt that is there already is answered after the delay."""
        self._playing = True
        self._consider(delay if self._sight and self._sight.prompts else self._think)

    def stop(self) -> None:
        self._playing = self._drafting = False
        self._consider(0)

    def _on_change(self, change: Change) -> None:
        before = self._sight
        sight = None if change.kind == "deleted" else Sight.of(change.message, self._person.first_name)
        if sight is None and not (before and before.panel.id == change.message.id):
            return
        self._sight = sight
        if sight:
            self._observer.saw(sight)
        self._consider(self._think)
        if self._drafting and sight and before and sight.panel.keyboard != before.panel.keyboard:
            self._observer.stepped()
            self._drafting = False
            if sight.prompts and sight.turn == before.turn:
                asyncio.get_running_loop().call_soon(self._move)

    def _consider(self, seconds: float) -> None:
        settled = self._playing and self._ahead and self._sight is not None and Finish() in self._sight.buttons
        self._finished &= settled
        self._finishing.about(settled or None, seconds)
        # A prompt for the move that they are already thinking about does not make them start again.
        self._moving.about(self._occasion(), seconds + 0.001 * settled)

    def _occasion(self) -> object:
        sight = self._sight
        if sight is None or not self._playing or self._finished:
            return None
        if sight.prompts or (self._ahead and (sight.invites_a_card or _may_keep_passing(sight))):
            occasion = sight.in_auction, sight.turn_of(sight.reader)
            return None if occasion == self._moved else occasion
        return None

    def _move(self) -> None:
        if (sight := self._sight) is None or (occasion := self._occasion()) is None:
            return
        gesture = KeepPassing(True) if sight.in_auction and not sight.prompts else policy.choose(sight)
        self._drafting = not isinstance(gesture, Action | KeepPassing)
        if not self._drafting:
            self._moved = occasion
        self._tap(sight, gesture)

    def _finish(self) -> None:
        assert self._sight is not None
        self._finished = True
        self._tap(self._sight, Finish())

    def _tap(self, sight: Sight, gesture: Gesture) -> None:
        self._observer.tapped(sight, gesture, self._person.tap(sight.panel, sight.buttons[gesture]))


def _may_keep_passing(sight: Sight) -> bool:
    return KeepPassing(True) in sight.buttons and policy.bids_no_more(sight)
