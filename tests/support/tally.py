"""A match's score, worked out from nothing but the taps that its players made."""

import re
from collections import Counter

from .players import CARD, cards

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
# General, Secretary, General alone, each of the others.
POINTS = {4: (3, 1, 6, -2), 5: (2, 1, 4, -1)}


class Tally:
    """An umpire who shares no code with the bot. It needs people in every seat, and no house rule."""

    def __init__(self, table):
        self.names = [player.name for player in table.players]
        self.totals = Counter(dict.fromkeys(self.names, 0))
        self.rounds = 0
        self._new_round()
        for player in table.players:
            player.on_tap = self._tapped

    def _new_round(self):
        self._bid = self._magic = self._chosen = None
        self._plays, self._last_cards = [], {}

    def _tapped(self, player, panel, button, tap):
        step, card = player._step(panel), CARD.search(button.text)
        if step == "bid" and button.text[0].isdigit():
            self._chosen = ("bid", re.match(r"(\d+) ?(.)", button.text).groups())
        elif step == "call":
            self._chosen = ("call", card[0])
        elif step == "confirm" and self._chosen[0] == "bid":
            self._bid = (player.name, int(self._chosen[1][0]), self._chosen[1][1])
        elif step == "confirm":
            self._magic = self._chosen[1]
        elif step == "card":
            self._plays.append((player.name, card[0]))
            left = [CARD.search(other.text)[0] for other in cards(panel) if other is not button]
            if len(left) == 1:
                self._last_cards[player.name] = left[0]
            if len(self._last_cards) == len(self.names):
                self._score()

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

    def _score(self):
        count, (general, promised, _) = len(self.names), self._bid
        tricks = [self._plays[start : start + count] for start in range(0, len(self._plays), count)]
        leader = self._winner(tricks[-1])
        tricks.append(sorted(self._last_cards.items(), key=lambda play: play[0] != leader))
        holder = next((name for trick in tricks for name, card in trick if card == self._magic), general)
        sign = 1 if sum(self._winner(trick) in (general, holder) for trick in tricks) >= promised else -1
        as_general, as_secretary, alone, other = POINTS[count]
        points = {general: alone} if holder == general else {general: as_general, holder: as_secretary}
        self.totals.update({name: sign * points.get(name, other) for name in self.names})
        self.rounds += 1
        self._new_round()
