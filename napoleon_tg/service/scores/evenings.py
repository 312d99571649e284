"""Finds an evening in the ledger, and closes the latest one with a picture of its winner."""

from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from ...scoreboard.book import PAGE_ITEMS
from ...scoreboard.evenings import Evening, evenings
from ...screens import words
from ...screens.scores import evenings as screens
from ...store.documents import EVENING, GROUP, EveningEnd, Group
from ...store.letter_sorts import Deletion, TextLetter, with_picture
from ...table import Table
from ...table.kinds import Room
from ...table.terms import DAY
from ..work import Work, under_way
from .ledger_pages import Ledger, open_ledger

RECEIPT = "evening"
QUIET_SECONDS = 30 * 60
ABANDONED_SECONDS = 2 * 3600
"""A match that is under way is waited for until no round has counted for this long."""
KEEP_SECONDS = 2 * DAY
"""Telegram lets a bot delete a message for this long."""
FEWEST_MATCHES = 2
REACHES = (2, 8, 32)
"""How many pages on each side are read to find the ends of an evening. More are read only if fewer do not show them."""


class Found(NamedTuple):
    evening: Evening
    earlier: int | None
    later: int | None
    """A position in each of the neighbouring evenings, if there is one."""


async def find(ledger: Ledger, position: int | None = None) -> Found | None:
    """The last evening that had begun at this position of the ledger, by default its end, or else the first after."""
    book = ledger.book
    position = book.length if position is None else min(position, book.length)
    for reach in REACHES:
        pages = book.pages[max(0, position // PAGE_ITEMS - reach) : position // PAGE_ITEMS + reach + 1]
        near = evenings(await ledger.items(pages), pages.start * PAGE_ITEMS, frozenset(book.void), book.joined)
        index = max(0, sum(evening.rounds[0].position <= position for evening in near) - 1)
        has_earlier, has_later = index > 0, index + 1 < len(near)
        if (has_earlier or pages.start == 0) and (has_later or pages.stop == book.pages.stop):
            break
    if not near:
        return None
    earlier = near[index - 1].rounds[-1].position if has_earlier else None
    return Found(near[index], earlier, near[index + 1].rounds[0].position if has_later else None)


async def match_ended(work: Work, table: Table, group_id: str) -> None:
    if table.venue and table.room is not Room.SLOW:
        end = await work.get(EVENING, group_id) or EveningEnd()
        end = replace(end, due=work.now + QUIET_SECONDS, topic=table.venue.topic)
        work.put(EVENING, group_id, end, expires_in=KEEP_SECONDS)


async def corrected(work: Work, group_id: str) -> None:
    if (end := await work.get(EVENING, group_id)) and end.due is None:
        work.put(EVENING, group_id, replace(end, due=work.now))


async def close(work: Work, group_id: str) -> None:
    """Posts the picture, unless play goes on or the one that was posted is still true."""
    end, group = await work.get(EVENING, group_id), await work.get(GROUP, group_id)
    ledger = await open_ledger(work, group_id)
    if end is None or group is None:
        work.delete(EVENING, group_id)
        return
    found = await find(ledger)
    quiet = work.now - found.evening.ended if found else DAY
    if quiet < ABANDONED_SECONDS and any(table.room is not Room.SLOW for table in await under_way(work, group)):
        work.put(EVENING, group_id, replace(end, due=work.now + QUIET_SECONDS), expires_in=KEEP_SECONDS)
        return
    end, evening = replace(end, due=None), found.evening if found else None
    if evening and evening.began > end.ended:
        # An earlier evening's picture stays.
        if evening.matches >= FEWEST_MATCHES and quiet < DAY:
            end = await _post(ledger, group, evening, EveningEnd(topic=end.topic))
    elif not evening or evening.matches < FEWEST_MATCHES or evening.ended < end.began:
        end = _without_picture(work, end)
    elif _gist(evening) != end.gist:
        end = await _post(ledger, group, evening, _without_picture(work, end))
    work.put(EVENING, group_id, end, expires_in=KEEP_SECONDS)


async def sent(work: Work, chat: int, which: str, message: int) -> None:
    """Records the id of the picture. If it was sent twice, or another has been posted since, the spare is deleted."""
    group_id = await work.group_id_at(chat)
    if (end := await work.get(EVENING, group_id)) is None or (end.chat, end.message) == (chat, message):
        return
    if which == end.gist:
        _without_picture(work, end)
        work.put(EVENING, group_id, replace(end, chat=chat, message=message))
    elif which.startswith(f"{end.began}:"):
        _without_picture(work, replace(end, chat=chat, message=message))


def _gist(evening: Evening) -> str:
    """This changes whenever the picture would, apart from names."""
    scores = [(row.who, row.standing.points) for row in evening.order()]
    return f"{evening.began}:{crc32(repr((len(evening.rounds), scores)).encode())}"


def _without_picture(work: Work, end: EveningEnd) -> EveningEnd:
    if end.message is not None:
        work.post(Deletion(end.chat, end.message, end.topic), f"delete:{end.message}")
    return replace(end, message=None, gist="")


async def _post(ledger: Ledger, group: Group, evening: Evening, end: EveningEnd) -> EveningEnd:
    people, gist = await ledger.people(row.who for row in evening.order()), _gist(evening)
    closing = screens.closing(evening, people, group.title, group.calendar.zone, words(group.terms.language))
    text = TextLetter(group.chat, closing.caption, end.topic, receipt=f"{RECEIPT}:{gist}")
    ledger.work.post(with_picture(text, closing.picture, closing.text), f"{RECEIPT}:{evening.began}")
    ledger.work.journal.append(f"group {group.id}: an evening is closed")
    return replace(end, began=evening.began, ended=evening.ended, gist=gist)
