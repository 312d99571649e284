"""The order in which a match is finished."""

from collections.abc import Sequence

from ..table import Presence, Seat


def finishing_places(seats: Sequence[Seat], totals: Sequence[int]) -> tuple[int, ...]:
    """1 for the winner. Equal totals share a place, and a seat that was given up comes after all the others."""
    marks = [(seat.presence is not Presence.LEFT, total) for seat, total in zip(seats, totals, strict=True)]
    # Where everyone has left, nobody wins.
    return tuple(max(1 + sum(other > mark for other in marks), 1 if mark[0] else 2) for mark in marks)
