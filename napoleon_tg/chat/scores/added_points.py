"""An entry of /history that /addpoints made: looking at it, voiding it, and counting it again."""

from ...scoreboard.ledger import Adjustment
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press, Verb
from ...screens.play import refusals
from ...screens.scores import added_points
from ...screens.scores.added_points import Correction, Entry
from ...screens.scores.bookmarks import MatchMark
from ...screens.scores.history import admin_name
from ...service.scores import scorekeeping
from ...service.scores.ledger_pages import Ledger, open_ledger
from ..visit import EarlyAnswer, Visit
from . import which_group


async def entry_button(visit: Visit, press: Press) -> Toast | None:
    page, _, mark = press.argument.partition(" ")
    if not (page.isdecimal() and (found := await _find(visit, press.table, mark))):
        return refusals.stale(visit.t)
    visit.show(added_points.entry_page(found[1], int(page), visit.chat_words, private=visit.private), "sheet")
    return None


async def correct_button(visit: Visit, press: Press) -> Toast | None:
    action, _, mark = press.argument.partition(" ")
    if action not in list(Correction) or not (found := await _find(visit, press.table, mark)):
        return refusals.stale(visit.t)
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    (ledger, entry), t = found, visit.chat_words
    void = action in (Correction.ASK_TO_VOID, Correction.VOID)
    if void != entry.void and action in (Correction.ASK_TO_VOID, Correction.ASK_TO_COUNT):
        visit.show(added_points.question(entry, t), "sheet")
        return None
    changes, entry = void != entry.void, entry._replace(void=void)
    visit.show(added_points.entry_page(entry, 0, t, private=False), "sheet")
    if not changes:
        return added_points.unchanged(visit.t, void=void)
    await scorekeeping.set_void(visit.work, ledger.group, press.table, void)
    admin = admin_name(await visit.labelled_sender(), t)
    visit.reply(added_points.corrected(entry, admin, t), f"corrected:{press.table}")
    return None


async def entry_of(ledger: Ledger, adjustment: Adjustment, mark: MatchMark) -> Entry:
    people, void = await ledger.people(adjustment.points), adjustment.id in ledger.book.void
    return Entry(adjustment, people, void, mark._replace(match=adjustment.number), ledger.book.board.zone)


async def _find(visit: Visit, id_: str, written_mark: str) -> tuple[Ledger, Entry] | None:
    if (mark := MatchMark.read(written_mark)) is None:
        return None
    if not (group := await which_group.choose(visit, mark.group, Verb.HISTORY, MatchMark)):
        raise EarlyAnswer(None)
    ledger = await open_ledger(visit.work, group.id)
    for item in await ledger.history([mark.match]):
        if isinstance(item, Adjustment) and item.id == id_:
            return ledger, await entry_of(ledger, item, mark)
    return None
