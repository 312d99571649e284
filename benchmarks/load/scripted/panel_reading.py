"""What a player can read off their panel."""

import re
from dataclasses import dataclass
from functools import cached_property

from napoleon_tg.rules import RANKS, Bid, Card, Strain, Suit
from napoleon_tg.sandbox import Button, Message
from napoleon_tg.screens.common.buttons import Verb, read_gesture, read_press
from napoleon_tg.table.gestures import Gesture

from .timeline import ON_TURN, player_rows

SUITS = "♠♣♦♥"
_RANK = "10|[2-9JQKA]"
_CARD = f"({_RANK})([{SUITS}])"


@dataclass(frozen=True)
class Sight:
    panel: Message
    reader: str
    turn: int
    """The table's turn number when the panel was drawn."""

    @classmethod
    def of(cls, message: Message, reader: str) -> "Sight | None":
        presses = (read_press(button.callback_data or "") for row in message.keyboard for button in row)
        return next((cls(message, reader, p.turn) for p in presses if p and p.verb is Verb.GESTURE), None)

    @cached_property
    def buttons(self) -> dict[Gesture, Button]:
        presses = ((read_press(button.callback_data or ""), button) for button in self.panel.buttons)
        gestures = ((read_gesture(p.argument), button) for p, button in presses if p and p.verb is Verb.GESTURE)
        return {gesture: button for gesture, button in gestures if gesture is not None}

    @property
    def prompts(self) -> bool:
        return "Your turn" in self.panel.text.partition("\n")[0]

    @property
    def in_auction(self) -> bool:
        return "· auction" in self.panel.text

    @property
    def invites_a_card(self) -> bool:
        return "Tap a card to queue" in self.panel.text

    @cached_property
    def rows(self) -> list[str]:
        """The panel's line for each player, in order of play. The list is empty during the call."""
        return player_rows(self.panel.text)

    def turn_of(self, name: str) -> int:
        """The number of that player's next turn, if play goes on round the table."""
        places = [place for mark in (name, ON_TURN) for place, row in enumerate(self.rows) if mark in row]
        return self.turn + (places[0] - places[1]) % len(self.rows) if places else self.turn

    @property
    def highest(self) -> tuple[Bid, str] | None:
        """The highest bid and its bidder's name, without the letter that a namesake in the group has."""
        if found := re.search(rf"(\w+)(?: \(\w+\))? · .*?(\d+)([{SUITS}]?)\D* · highest", self.panel.text):
            return Bid(int(found[2]), Strain(SUITS.index(found[3])) if found[3] else Strain.NO_TRUMP), found[1]
        return None

    @property
    def listed_hand(self) -> list[Card]:
        """Before the tricks, the hand is in the text."""
        lines = re.findall(f"^([{SUITS}])(.*)", self.panel.text, re.MULTILINE)
        return [_card(rank, suit) for suit, ranks in lines for rank in re.findall(_RANK, ranks)]

    @property
    def trump(self) -> Suit | None:
        found = re.search(f"trump ([{SUITS}])", self.panel.text)
        return Suit(SUITS.index(found[1])) if found else None

    @property
    def magic(self) -> Card | None:
        found = re.search(f"✨{_CARD}", self.panel.text)
        return _card(found[1], found[2]) if found else None

    @property
    def trick(self) -> tuple[Card, ...]:
        return tuple(_card(found[1], found[2]) for row in self.rows if (found := re.match(_CARD, row)))

    @property
    def tricks_left(self) -> int:
        """The tricks still to be won, including the one being played."""
        found = re.search(r"trick (\d+) of (\d+)", self.panel.text)
        return int(found[2]) - int(found[1]) + 1 if found else 0

    @property
    def ends_the_round(self) -> bool:
        """The reader's card is the last that anyone chooses, since the last trick plays itself."""
        return self.prompts and self.tricks_left == 2 and len(self.trick) == len(self.rows) - 1

    def is_partner(self, row: str) -> bool:
        """Whether that row is the reader's partner, as far as the badges and the reader's own role show."""
        text, badged = self.panel.text, "🎩" in row or "🤝" in row
        if "You are the" in text:
            return badged
        return not badged and any("🤝" in other for other in self.rows)


def _card(rank: str, suit: str) -> Card:
    return Card(len(RANKS) * SUITS.index(suit) + RANKS.index(rank))
