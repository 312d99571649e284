"""A match's score sheet: its finished rounds, and the totals and places that follow from them."""

from msgspec import Struct

from ..rules import Outcome


class Entry(Struct, frozen=True, array_like=True):
    """One finished round on the score sheet."""

    outcome: Outcome
    holders: tuple[int | None, ...]
    """The user id of whoever held each seat at the deal."""


def totals(sheet: tuple[Entry, ...], seats: int) -> tuple[int, ...]:
    return tuple(sum(entry.outcome.points[seat] for entry in sheet) for seat in range(seats))


def places(scores: tuple[int, ...]) -> tuple[int, ...]:
    """The place of each score, with 1 for the highest. Equal scores share a place."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)
