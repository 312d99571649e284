"""Whether a match counts, and who placed where. The podium and the ledger both ask here, and so agree."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from operator import or_

from msgspec import Struct

from ..table import Ending, TableView
from ..table.match import deals_if_ended, is_called_off
from ..table.shares import Share, shares
from ..table.state import asked_to_end, is_far_enough


class Status(StrEnum):
    COUNTED = "counted"
    ALONE = "alone"
    """No round was dealt to two people."""
    FEW_SHARED = "few"
    """The second person came when half of it had been played."""
    SHORT = "short"
    """It was called off before more than half of its rounds were played."""
    NO_TARGET = "target"
    """It was called off before anyone had reached its target."""
    PRACTICE = "practice"
    CARRIED = "carried"
    """It is from before the ledger, and whatever it counted for is in the opening balance."""


class MatchResult(Struct, frozen=True, array_like=True):
    status: Status
    places: tuple[int, ...]
    """The place of each share of the sheet. 1 is a win, equal totals have the same place, and 0 is unplaced."""
    left: tuple[int, ...] = ()
    """The shares, by index, of those who walked out. They are last, and get no medal."""


def round_counts(holders: Sequence[int | None]) -> bool:
    """Whether a round counts for the record, which it does if it was dealt to two people or more."""
    return len(holders) - holders.count(None) > 1


def judge(table: TableView) -> MatchResult:
    players = shares(table.sheet)
    if not table.kind.is_ranked:
        finished = table.ending is Ending.COMPLETE
        return MatchResult(Status.PRACTICE, tuple(_place(share, players) if finished else 0 for share in players))
    planned = len(table.sheet) if table.ending is Ending.COMPLETE else table.rounds
    shared = _shared(table, [entry.holders for entry in table.sheet])
    if table.counts_as_it_stands:
        status = _status_as_it_stands(shared, planned)
        planned, shared = len(shared), [True] * len(shared)
    else:
        status = _status(shared, planned)

    def has_seat(share: Share) -> bool:
        seat = table.seats[share.seat]
        if share.user is None:
            return seat.person is None
        # Someone whose seat was freed by an admin did not walk out.
        return share.user in table.barred or bool(seat.holder and seat.holder.id == share.user)

    def rounds(share: Share) -> int:
        return sum(counts and points is not None for counts, points in zip(shared, share.points, strict=True))

    def is_ahead_of_who_freed_them(share: Share) -> bool:
        """An admin could otherwise free the seat of whoever is beating them, and so lose to nobody."""
        admins = (other for other in players if other.user in table.freed_by)
        return share.user in table.barred and any(share.total > admin.total for admin in admins)

    if status is not Status.COUNTED or planned is None:
        left = tuple(index for index, share in enumerate(players) if share.user is not None and not has_seat(share))
        return MatchResult(status, (0,) * len(players), left)
    contenders = [
        share
        for share in players
        if (has_seat(share) and 2 * rounds(share) > planned) or is_ahead_of_who_freed_them(share)
    ]
    # People count as having left however early they went. Otherwise a loser could save their rating by sitting out half
    # of the match.
    left = tuple(
        index
        for index, share in enumerate(players)
        if share.user is not None
        and share not in contenders
        and (not has_seat(share) or _sat_out(share))
        and share.user not in table.barred
    )
    last = max(len(contenders), 1) + 1
    places = tuple(
        _place(share, contenders) if share in contenders else last if index in left and rounds(share) else 0
        for index, share in enumerate(players)
    )
    return MatchResult(status, places, left)


def would_count(table: TableView) -> bool:
    """Whether the match would count if everyone who is asked voted to end it now."""
    return counts_if_stopped(table) and not is_called_off(table, {*table.end_votes} | asked_to_end(table))


def counts_if_stopped(table: TableView) -> bool:
    """Whether the match would count if it stopped now without being called off."""
    shared = _shared(table, deals_if_ended(table))
    return table.kind.is_ranked and _status_as_it_stands(shared, table.rounds) is Status.COUNTED


def _shared(table: TableView, deals: Sequence[Sequence[int | None]]) -> list[bool]:
    """Which rounds count toward the match.

    Once two people have played, later rounds count even if only one stays. Otherwise the player who is behind could
    cancel the match by leaving.
    """
    met = accumulate((round_counts(holders) and not table.keeping.unranked for holders in deals), or_)
    return [two and holders.count(None) < len(holders) for two, holders in zip(met, deals, strict=True)]


def _status_as_it_stands(shared: list[bool], planned: int | None) -> Status:
    """A match that has stopped counts, unless the second person came so late that it could never have counted."""
    if not any(shared):
        return Status.ALONE
    too_late = planned is not None and not is_far_enough(planned - shared.count(False), planned)
    return Status.FEW_SHARED if too_late else Status.COUNTED


def _status(shared: list[bool], planned: int | None) -> Status:
    if not any(shared):
        return Status.ALONE
    if planned is None:
        return Status.NO_TARGET
    if not is_far_enough(len(shared), planned):
        return Status.SHORT
    return Status.COUNTED if is_far_enough(sum(shared), planned) else Status.FEW_SHARED


def _place(share: Share, among: Sequence[Share]) -> int:
    return 1 + sum(other.total > share.total for other in among)


def _sat_out(share: Share) -> bool:
    """Whether they missed a round after their first one. Someone who only joined late did not."""
    return None in share.points[-share.rounds :]
