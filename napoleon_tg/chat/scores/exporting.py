"""/export: sends a group's whole record as a spreadsheet."""

from math import ceil

from ...screens import Toast
from ...screens.common.buttons import Press, Verb
from ...screens.scores import export
from ...service.scores.ledger_pages import open_ledger
from ...store.documents import EXPORTS
from ...store.letter_sorts import ExportLetter
from ...store.outbox import Export
from ..visit import Visit
from . import which_group

LIMIT, LIMIT_SECONDS = 6, 1800
"""A group may have LIMIT exports in LIMIT_SECONDS, whoever asks for them."""
LONG_LEDGER = 10_000


async def export_command(visit: Visit, text: str) -> Toast | None:
    return await _export(visit, "")


async def export_button(visit: Visit, press: Press) -> Toast | None:
    return await _export(visit, press.argument)


async def _export(visit: Visit, named: str) -> Toast | None:
    work, request, t = visit.work, visit.request, visit.chat_words
    if not (group := await which_group.choose(visit, named, Verb.EXPORT, str)):
        return None
    length = (await open_ledger(work, group.id)).book.length
    if not length:
        return export.nothing_yet(visit.t)
    recent = [when for when in await work.get(EXPORTS, group.id) or () if 0 <= work.now - when < LIMIT_SECONDS]
    if len(recent) >= LIMIT:
        return export.too_many(ceil((recent[0] + LIMIT_SECONDS - work.now) / 60), visit.t)
    work.put(EXPORTS, group.id, (*recent, work.now), expires_in=LIMIT_SECONDS)
    order = Export(group.id, t.language, request.sender.id if request.sender else None)
    chat = request.chat if visit.private else group.chat
    work.post(ExportLetter(chat, export.caption(group.title, t), order, request.topic), f"export:{group.id}")
    return export.takes_a_while(visit.t) if length > LONG_LEDGER else None
