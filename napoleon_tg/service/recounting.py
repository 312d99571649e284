"""Works a group's sums out again from its ledger, a few pages in each commit, so that a kill loses one step."""

import asyncio

from msgspec.structs import replace

from ..scoreboard.book import Recount
from ..scoreboard.counting import closed_season, count
from ..scoreboard.ledger import NewSeason
from ..store.documents import RECOUNT
from .ledger_pages import open_ledger
from .work import Work

PAGES_AT_ONCE = 4


async def go_on(work: Work, group: str) -> None:
    """Play goes on meanwhile. The commit checks the book, so the step that finishes has seen the ledger's very end."""
    ledger = await open_ledger(work, group)
    book, recount = ledger.book, await work.get(RECOUNT, group) or Recount()
    board, void, until = recount.board, frozenset(book.void), recount.page + PAGES_AT_ONCE
    if book.recounting:
        for item in await ledger.items(book.pages[recount.page : until]):
            if isinstance(item, NewSeason):
                await ledger.keep_season(closed_season(board, item))
            board = count(board, item, void)
            await asyncio.sleep(0)  # A tap that arrives now waits for one item, and not for the whole step.
        if until < len(book.pages):
            work.put(RECOUNT, group, Recount(until, board))
            # At the back of the line, behind every table that is due.
            work.set_timer(RECOUNT.name(group), work.now)
            return
        ledger.keep(replace(book, board=board, recounting=False))
        work.journal.append(f"group {group}: recounted")
    work.delete(RECOUNT, group)
