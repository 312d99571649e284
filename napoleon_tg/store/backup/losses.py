"""Finds data that an older backup holds and the store has lost. Such a backup must not be replaced by a new one."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ...scoreboard.ledger import Item, Scored
from ..documents import DAILY, GROUP, KINDS, LEDGER, SCOREBOARD, Daily
from ..kind import Kind, Unreadable
from .file import Copy, Saved, salvage


def lost_groups(older: Path, now: Copy) -> set[str]:
    """The ids of the groups that have lost a document which is kept for good.

    A group that was founded again after a loss has its old id, so its ledger must also begin with the old entries.
    """
    groups = filter(None, (now.document(GROUP, id_) for id_ in now.ids(GROUP)))
    merged = {str(chat) for group in groups for chat in group.chats} - set(now.ids(GROUP))
    lost = set()
    for key in salvage(older):
        prefix, _, id_ = key.name.partition(":")
        kind = KINDS.get(prefix)
        if kind and kind.for_good and key.expires is None and not _is_still_stored(key, kind, id_, now):
            lost.add(id_.partition(":")[0])
    return lost - merged


def _is_still_stored(old: Saved, kind: Kind[Any], id_: str, now: Copy) -> bool:
    new = now.get(old.name)
    if new and new.body == old.body:
        return True
    with suppress(Unreadable):
        if kind is LEDGER:
            before = _times(LEDGER.decode(id_, old.body))
            return _times(now.document(LEDGER, id_) or ())[: len(before)] == before
        if kind is DAILY and (daily := now.document(DAILY, id_)):
            # The next /daily after a loss makes a new one, without the days that were played.
            return _tries(daily) >= _tries(DAILY.decode(id_, old.body))
        if kind is SCOREBOARD and not new:
            # Format 1's sums become the start of a ledger. One that starts afresh has a round there.
            start = now.document(LEDGER, f"{id_}:0")
            return not isinstance(start[0], Scored) if start else not SCOREBOARD.decode(id_, old.body).records
        # One that is damaged now is as good as gone, unless it was damaged then too.
        kind.decode(id_, old.body)
        return now.document(kind, id_) is not None
    return new is not None


def _times(page: tuple[Item, ...]) -> list[float | None]:
    return [getattr(item, "time", None) for item in page]


def _tries(daily: Daily) -> int:
    return sum(days.played for days in daily.results.records.values())
