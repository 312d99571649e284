"""The place in which each seat finishes a match."""

from collections.abc import Sequence

from ..table import Presence, Seat


def finishing_places(seats: Sequence[Seat], totals: Sequence[int]) -> tuple[int, ...]:
    """Each seat's place, with 1 for the winner. Equal totals share a place, and seats that were given up come last."""
    marks = [(seat.presence is not Presence.LEFT, total) for seat, total in zip(seats, totals, strict=True)]
    # Where everyone has left, nobody wins.
    return tuple(max(1 + sum(other > mark for other in marks), 1 if mark[0] else 2) for mark in marks)
