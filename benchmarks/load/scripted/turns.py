"""Works out from the taps when each move was made, since a move that was tapped ahead is made later."""

from napoleon_tg.rules import Action, Bid
from napoleon_tg.table import Pace
from napoleon_tg.table.ahead import Finish, KeepPassing
from napoleon_tg.table.clock import REDEAL_SECONDS
from napoleon_tg.table.gestures import Gesture

from .panel_reading import Sight
from .timeline import Move

PLAYERS = 4


class Turns:
    def __init__(self, moves: list[Move], pace: Pace) -> None:
        self._moves, self._pace = moves, pace
        self._turn = 0
        """The first turn whose move has not been tapped."""
        self._auction = range(0)
        """The turns of the auction, if nobody bids again."""
        self._queued: set[int] = set()
        self._passing: set[int] = set()
        """Who has tapped Pass from now on, as turn numbers modulo the number of players."""
        self._finishing = False
        """Finish round has been tapped, and the next deal has not prompted anyone yet."""

    def prompted(self, sight: Sight, now: float) -> None:
        if sight.turn < self._turn or (self._finishing and not sight.in_auction):
            return
        if self._moves and (move := self._moves[-1]).prompted is None:
            move.prompted, move.prompt, move.queued = now, f"{sight.panel.text}\n", False
            # A deal takes a turn number of its own.
            if sight.turn > move.turn and sight.in_auction:
                pause, passed_out = self._pace.between_rounds, move.turn == self._auction.stop
                move.dealt, move.pause = True, min(pause, REDEAL_SECONDS) if passed_out else pause
        if sight.turn > self._turn and sight.in_auction:
            unheard = sum("pass" not in row for row in sight.rows)
            ends = sight.turn_of(sight.highest[1]) if sight.highest else sight.turn + unheard
            self._auction = range(sight.turn, ends)
        self._turn, self._finishing = sight.turn, False

    def is_overtaken(self, sight: Sight) -> bool:
        """Somebody has finished the round that this panel still shows."""
        return self._finishing or (not sight.in_auction and sight.turn < self._auction.start)

    def tapped(self, sight: Sight, gesture: Gesture, now: float) -> None:
        turn = sight.turn_of(sight.reader)
        if self.is_overtaken(sight):
            return
        if isinstance(gesture, Finish):
            self._finish(now)
            return
        if isinstance(gesture, KeepPassing):
            if self._turn not in self._auction:
                return
            self._passing.add(turn % PLAYERS)
        else:
            self._queued.add(turn)
        if isinstance(gesture, Bid):
            self._auction = range(self._auction.start, turn + PLAYERS)
        while self._turn in self._queued or self._turn % PLAYERS in self._passing:
            self._make(now)

    def _make(self, now: float) -> None:
        last = self._moves[-1] if self._moves else None
        if last and last.prompted is None:
            last.prompted, last.queued = max(now, last.time), last.time >= now
        self._queued.discard(self._turn)
        self._turn += 1
        self._moves.append(Move(last.time + self._pace.computer if last and last.queued else now, self._turn))
        if self._turn not in self._auction:
            self._passing.clear()

    def _finish(self, now: float) -> None:
        while self._moves and self._moves[-1].time > now:
            self._moves.pop()
        if self._moves and self._moves[-1].prompted is None:
            self._moves[-1].prompted = now
        self._moves.append(Move(now, self._turn))
        self._queued.clear()
        self._finishing = True


class TurnsBesideComputer:
    """The same for a table with a computer, at which nobody plays ahead. A computer's pause is no part of a wait."""

    def __init__(self, moves: list[Move], pace: Pace) -> None:
        self._moves, self._pace = moves, pace
        self._in_auction = False

    def prompted(self, sight: Sight, now: float) -> None:
        if self._moves and (move := self._moves[-1]).prompted is None and sight.turn >= move.turn:
            move.prompted, move.pause = now, (sight.turn - move.turn) * self._pace.computer
            # Across a deal, the panel does not tell how many pauses there were, so that wait is left out.
            move.dealt = move.queued = sight.in_auction and not self._in_auction

    def is_overtaken(self, sight: Sight) -> bool:
        return False

    def tapped(self, sight: Sight, gesture: Gesture, now: float) -> None:
        assert isinstance(gesture, Action)
        self._in_auction = sight.in_auction
        self._moves.append(Move(now, sight.turn + 1))
