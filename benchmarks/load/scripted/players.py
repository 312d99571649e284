"""Four scripted players at one table, or three beside a computer, and the record of what they saw and did."""

from collections import Counter
from functools import partial

from napoleon_tg.rules import Action
from napoleon_tg.sandbox import Change, Group, Sandbox, Tap
from napoleon_tg.table import Pace
from napoleon_tg.table.ahead import Finish, KeepPassing
from napoleon_tg.table.gestures import Gesture

from .panel_reading import Sight
from .player import Player
from .timeline import Timeline, Wait
from .turns import Turns, TurnsBesideComputer

NAMES = ("Annalisa", "Bruno", "Carlotta", "Dario")
RESULTS = ("Bid made", "Bid failed")


class Players:
    def __init__(
        self,
        telegram: Sandbox,
        venue: str | Group,
        think: float,
        pace: Pace,
        *,
        ahead: bool = False,
        number: int = 0,
        computer: bool = False,
    ) -> None:
        """The venue is the title of a group of their own, or else a group in which their table has that number."""
        self.people = [telegram.person(name) for name in NAMES[computer:]]
        if isinstance(venue, str):
            venue = telegram.group(venue, self.people)
        else:
            for person in self.people:
                venue.join(person)
        self.group, self.number = venue, number
        self.timeline = Timeline()
        self.refused = 0
        self.early: Counter[str] = Counter()
        """Taps that did not wait for a prompt, by their kind."""
        self._now, self._turns = (
            telegram.clock.now,
            (TurnsBesideComputer if computer else Turns)(self.timeline.moves, pace),
        )
        self._taps: list[tuple[Tap, bool]] = []
        """The unanswered taps, each with whether the bot may rightly refuse it as too late."""
        self.group.watch(self._on_group)
        for person in self.people:
            person.send("/start")
            person.chat.watch(partial(self._on_private, self.timeline.own_results.setdefault(person.id, {})))
        self._players = [Player(person, self, think, ahead=ahead) for person in self.people]

    def start(self, delay: float) -> None:
        for player in self._players:
            player.start(delay)

    def stop(self) -> None:
        for player in self._players:
            player.stop()

    def answers(self) -> list[Wait]:
        self._collect_answers()
        return [*self.timeline.answers, *(Wait(tap.time) for tap, _ in self._taps)]

    def saw(self, sight: Sight) -> None:
        if sight.prompts:
            self._turns.prompted(sight, self._now())

    def tapped(self, sight: Sight, gesture: Gesture, tap: Tap) -> None:
        self._collect_answers()
        late = isinstance(gesture, KeepPassing | Finish) or self._turns.is_overtaken(sight)
        self._taps.append((tap, late))
        if isinstance(gesture, Finish) or not sight.prompts:
            self.early[type(gesture).__name__] += 1
        if sight.ends_the_round and isinstance(gesture, Action):
            self.timeline.last_cards.append(tap.time)
        if isinstance(gesture, Action | KeepPassing | Finish):
            self._turns.tapped(sight, gesture, tap.time)
        else:
            self.timeline.steps.append(Wait(tap.time))

    def stepped(self) -> None:
        self.timeline.steps[-1] = Wait(self.timeline.steps[-1].began, self._now())

    def _on_group(self, change: Change) -> None:
        heading = f"Table {self.number}\n" if self.number else ""
        if change.kind == "deleted" or not (text := change.message.text).startswith(heading):
            return
        if change.message.find("Peek"):
            self.timeline.boards.append((self._now(), text.removeprefix(heading)))
        elif change.kind == "sent" and any(result in text for result in RESULTS):
            self.timeline.results.append(self._now())

    def _on_private(self, results: dict[int, float], change: Change) -> None:
        if change.kind != "deleted" and any(result in change.message.text for result in RESULTS):
            results.setdefault(change.message.id, self._now())

    def _collect_answers(self) -> None:
        """A tap holds its whole message, so only those that are still unanswered are kept."""
        for tap, late in self._taps:
            if tap.answer:
                self.timeline.answers.append(Wait(tap.time, tap.answer.time))
                self.refused += bool(tap.answer.text) and not late
        self._taps = [(tap, late) for tap, late in self._taps if tap.answer is None]
