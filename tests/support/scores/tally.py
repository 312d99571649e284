"""A match's score, worked out from nothing but the taps that its players made."""

import re
from collections import Counter
from typing import NamedTuple

from napoleon_tg.sandbox import Tap

from ..players import CARD, cards

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
# General, Secretary, General alone, each of the others.
POINTS = {4: (3, 1, 6, -2), 5: (2, 1, 4, -1)}


class _Note(NamedTuple):
    name: str
    step: str
    turn: str
    label: str
    cards_left: list[str]
    tap: Tap | None


class Tally:
    """An umpire who shares no code with the bot. It needs people in every seat, no house rule, and no queued card.

    A tap that gets a toast was refused, and does not count. A kill can lose the toast, so each step of a turn counts
    once as well.
    """

    def __init__(self, table):
        self.names = [player.name for player in table.players]
        self._notes = []
        for player in table.players:
            player.on_tap = self._tapped

    @property
    def rounds(self):
        return len(self._points())

    @property
    def totals(self):
        totals = Counter(dict.fromkeys(self.names, 0))
        for points in self._points():
            totals.update(points)
        return totals

    def note(self, name, step, turn, label, cards_left):
        """A step that was taken outside the chat. `turn` is anything that no other turn has."""
        self._notes.append(_Note(name, step, turn, label, cards_left, None))

    def _tapped(self, player, panel, button, tap):
        left = [CARD.search(other.text)[0] for other in cards(panel) if other is not button]
        turn = button.callback_data.split(":")[3]
        self._notes.append(_Note(player.name, player._step(panel), turn, button.text, left, tap))

    def _points(self):
        """For each finished round, by name."""
        steps = {}
        for note in self._notes:
            if not (note.tap and note.tap.answer and note.tap.answer.text):
                steps.setdefault((note.turn, note.step), note)
        finished, round_ = [], _Round(self.names)
        for note in steps.values():
            round_.add(note)
            if round_.is_over:
                finished.append(round_.points())
                round_ = _Round(self.names)
        return finished


class _Round:
    def __init__(self, names):
        self._names = names
        self._bid = self._magic = self._chosen = None
        self._plays, self._last_cards = [], {}

    @property
    def is_over(self):
        """The last trick plays itself."""
        return len(self._last_cards) == len(self._names)

    def add(self, note):
        card = CARD.search(note.label)
        if note.step == "bid" and note.label[0].isdigit():
            self._chosen = ("bid", re.match(r"(\d+) ?(.)", note.label).groups())
        elif note.step == "call":
            self._chosen = ("call", card[0])
        elif note.step == "confirm" and self._chosen[0] == "bid":
            self._bid = (note.name, int(self._chosen[1][0]), self._chosen[1][1])
        elif note.step == "confirm":
            self._magic = self._chosen[1]
        elif note.step == "card":
            self._plays.append((note.name, card[0]))
            if len(note.cards_left) == 1:
                self._last_cards[note.name] = note.cards_left[0]

    def points(self):
        count, (general, promised, _) = len(self._names), self._bid
        tricks = [self._plays[start : start + count] for start in range(0, len(self._plays), count)]
        leader = self._winner(tricks[-1])
        tricks.append(sorted(self._last_cards.items(), key=lambda play: play[0] != leader))
        holder = next((name for trick in tricks for name, card in trick if card == self._magic), general)
        sign = 1 if sum(self._winner(trick) in (general, holder) for trick in tricks) >= promised else -1
        as_general, as_secretary, alone, other = POINTS[count]
        points = {general: alone} if holder == general else {general: as_general, holder: as_secretary}
        return {name: sign * points.get(name, other) for name in self._names}

    def _winner(self, trick):
        trump, led = self._bid[2], trick[0][1][-1]
        return max(
            trick,
            key=lambda play: (
                play[1] == self._magic,
                play[1][-1] == trump,
                play[1][-1] == led,
                RANKS.index(play[1][:-1]),
            ),
        )[0]
