"""Keeps a person's practice record."""

from ...scoreboard.practice import PracticeRecord
from ...store.documents import PRACTICE
from ...table import Table
from ..work import Work


async def round_ended(work: Work, table: Table) -> None:
    if not table.counts_as_practice:
        return
    entry = table.sheet[-1]
    for seat, user in enumerate(entry.holders):
        if user:
            record = await work.get(PRACTICE, user) or PracticeRecord()
            work.put(PRACTICE, user, record.with_round(table.terms.level, entry.outcome, seat))
