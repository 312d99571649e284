"""The search for the most tables that a bot holds. Each try takes about a minute, so there are few."""

from dataclasses import dataclass

FIRST_STEP = 1.2
CLOSE_ENOUGH = 0.03


@dataclass
class Search:
    """Steps away from a first guess, ever further, until one count holds and one fails. Then it halves the gap."""

    guess: int
    held: int = 0
    failed: int | None = None
    tries: int = 0

    def next(self) -> int | None:
        """None once there is no more to learn."""
        if not self.tries:
            return self.guess
        step = FIRST_STEP**self.tries
        if self.failed is None:
            return max(self.held + 1, round(self.held * step))
        if self.failed - self.held <= max(1, CLOSE_ENOUGH * self.held):
            return None
        return (self.held + self.failed) // 2 if self.held else max(1, int(self.failed / step))

    def note(self, tables: int, *, holds: bool) -> None:
        self.tries += 1
        if holds:
            self.held = tables
        else:
            self.failed = tables
