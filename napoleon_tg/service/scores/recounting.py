"""Works a group's sums out again from its ledger.

Each commit covers a few pages, so a killed bot loses only one step.
"""

import asyncio

from msgspec.structs import replace

from ...scoreboard.book import Recount
from ...scoreboard.counting import closed_season, count
from ...scoreboard.ledger import NewSeason
from ...store.documents import RECOUNT
from ..work import Work
from . import champions, evenings
from .ledger_pages import open_ledger

PAGES_AT_ONCE = 4


async def go_on(work: Work, group: str) -> None:
    """Takes one step of a recount, while play goes on.

    The commit checks that the book is unchanged, so the last step cannot miss a new item.
    """
    ledger = await open_ledger(work, group)
    book, recount = ledger.book, await work.get(RECOUNT, group) or Recount()
    board, void, until = recount.board, frozenset(book.void), recount.page + PAGES_AT_ONCE
    if book.recounting:
        for item in await ledger.items(book.pages[recount.page : until]):
            if isinstance(item, NewSeason):
                await champions.keep_recounted(ledger, closed_season(board, item))
            board = count(board, item, void, book.joined)
            await asyncio.sleep(0)  # A tap that arrives now waits for one item, and not for the whole step.
        if until < len(book.pages):
            work.put(RECOUNT, group, Recount(until, board))
            # The next step waits behind every table that is already due.
            work.set_timer(RECOUNT.name(group), work.now)
            return
        ledger.keep(replace(book, board=board, recounting=False))
        await evenings.corrected(work, group)
        work.journal.append(f"group {group}: recounted")
    work.delete(RECOUNT, group)
