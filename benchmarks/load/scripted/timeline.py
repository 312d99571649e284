"""What happened at one table, by the sandbox's clock, and the waits that follow from it."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

ON_TURN = "▶"
_AUCTION_ROWS = re.compile(r"· auction\n(?:[🔄💤🔁].*\n)*((?:[\w▶].*\n)+)")
_TRICK_ROW = re.compile(r"^(?:▶|▫|(?:10|[2-9JQKA])[♠♣♦♥]).*", re.MULTILINE)


def player_rows(text: str) -> list[str]:
    """A board's or a panel's line for each player, in order of play. There are none during the call."""
    auction = _AUCTION_ROWS.search(f"{text}\n")
    return auction[1].splitlines() if auction else _TRICK_ROW.findall(text)


class Wait(NamedTuple):
    began: float
    ended: float | None = None


class Window(NamedTuple):
    opens: float
    closes: float

    def holds(self, time: float) -> bool:
        return self.opens <= time < self.closes

    def counts(self, wait: Wait) -> bool:
        """Whether the wait began in the window, or lasted all through it, as at a table that is stuck."""
        return wait.began < self.closes and (wait.began >= self.opens or (wait.ended or math.inf) >= self.closes)

    def overlaps(self, wait: Wait) -> bool:
        return wait.began < self.closes and (wait.ended or math.inf) > self.opens


@dataclass(frozen=True)
class Waits:
    """Waits, shortest first. A wait that has not ended counts with its age, which is a lower bound."""

    ranked: list[tuple[float, bool]]
    """Each wait's seconds, and whether it is still open."""

    @classmethod
    def of(cls, waits: Iterable[Wait], now: float) -> "Waits":
        return cls(sorted((max(0, (wait.ended or now) - wait.began), wait.ended is None) for wait in waits))

    @property
    def open(self) -> int:
        return sum(is_open for _, is_open in self.ranked)

    def percentile(self, percent: float) -> float | None:
        return self.ranked[self._rank(percent) - 1][0] if self.ranked else None

    def is_lower_bound(self, percent: float) -> bool:
        """Whether that percentile could still grow."""
        return any(is_open for _, is_open in self.ranked[: self._rank(percent)])

    def _rank(self, percent: float) -> int:
        return math.ceil(percent * len(self.ranked) / 100)


@dataclass(slots=True)
class Move:
    time: float
    """When it was tapped or, for a queued move, when the bot should have made it."""
    turn: int
    """The table's turn number after it."""
    pause: float = 0
    """If it ended the round: the bot's deliberate wait before the next deal."""
    dealt: bool = False
    prompted: float | None = None
    """When the next player got their prompt, or moved without it."""
    prompt: str = ""
    """The text of the next player's prompt."""
    queued: bool = False
    """The next move was queued already, so no prompt was due."""


@dataclass
class Timeline:
    moves: list[Move] = field(default_factory=list)
    boards: list[tuple[float, str]] = field(default_factory=list)
    answers: list[Wait] = field(default_factory=list)
    steps: list[Wait] = field(default_factory=list)
    """From a tap that only drafts a move to the panel that shows its next step."""
    last_cards: list[float] = field(default_factory=list)
    """When each round was ended by a player who had waited for their prompt."""
    results: list[float] = field(default_factory=list)
    """When each round's result reached the group."""
    own_results: dict[int, dict[int, float]] = field(default_factory=dict)
    """The same for each player's private chat, by the id of the message."""

    def prompts(self, window: Window) -> Iterator[Wait]:
        """From each move to the next player's prompt, less the pause between rounds."""
        for move in self.moves:
            if not move.queued and window.counts(Wait(move.time, move.prompted)):
                yield Wait(move.time + move.pause, move.prompted)

    def awaited_results(self, window: Window) -> Iterator[Wait]:
        """From each round's last card to its result in the group."""
        return self._awaited(self.results, window)

    def awaited_own_results(self, window: Window) -> Iterator[Wait]:
        for results in self.own_results.values():
            yield from self._awaited(list(results.values()), window)

    def _awaited(self, results: list[float], window: Window) -> Iterator[Wait]:
        for index, time in enumerate(self.last_cards):
            if window.counts(wait := Wait(time, *results[index : index + 1])):
                yield wait

    def stale_boards(self, window: Window) -> Iterator[Wait]:
        """From each move and each deal until the group's board shows it, or something later."""
        changes = []
        for move in self.moves:
            changes.append((move.turn, move.time))
            if move.dealt:
                changes.append((move.turn + 1, move.time + move.pause))
        boards = ((time, self._turn_shown(time, text)) for time, text in self.boards)
        shown_at, shown = 0.0, 0
        for turn, time in changes:
            while shown < turn and (board := next(boards, None)):
                shown_at, shown = board
            if window.overlaps(wait := Wait(time, shown_at if shown >= turn else None)):
                yield wait

    def puzzling_boards(self) -> int:
        """Counts the boards that match no prompt. One for each deal and one for the seeded position are expected."""
        prompted = [move.time for move in self.moves if move.prompted]
        boards = [(time, text) for time, text in self.boards if prompted and prompted[0] < time < prompted[-1]]
        unmatched = sum(self._move_shown(time, text) is None for time, text in boards)
        return max(0, unmatched - 1 - sum(move.dealt for move in self.moves))

    def _turn_shown(self, time: float, board: str) -> int:
        """A board that matches no prompt is the one between two rounds."""
        if move := self._move_shown(time, board):
            return move.turn + move.dealt
        return max((move.turn for move in self.moves if move.dealt and move.time <= time), default=0)

    def _move_shown(self, time: float, board: str) -> Move | None:
        """A board may arrive long after it was drawn, so its text says what it shows, and its time does not.

        The prompt of the same turn has the same heading, and the same rows of players.
        """
        marks = [f"\n{text}\n" for text in (board.partition("\n")[0], "\n".join(player_rows(board))) if text]
        earlier = self.moves[: bisect_right(self.moves, time, key=lambda move: move.time)]
        return next((move for move in reversed(earlier) if all(mark in move.prompt for mark in marks)), None)
