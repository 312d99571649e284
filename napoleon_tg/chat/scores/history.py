"""/history, and the voiding of a match."""

from ...scoreboard.ledger import Adjustment
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press, Verb
from ...screens.common.keywords import Keyword
from ...screens.play import refusals
from ...screens.scores import history
from ...screens.scores.bookmarks import EveningMark, MatchMark
from ...screens.scores.sheet import COUNT, VOID
from ...service.scores import scorekeeping
from ...service.scores.ledger_pages import open_ledger
from ..typed_words import UnreadWords, meanings
from ..visit import EarlyAnswer, Visit
from . import which_group
from .added_points import entry_of
from .evenings import evening_at
from .match_score import kept_sheets, show_sheet


async def show_history(visit: Visit, text: str) -> Toast | None:
    """Shows the newest matches. With a number after the command, the list starts at that match."""
    match meanings(text):
        case [] | [Keyword.ALL_TIME]:
            await _page(visit, MatchMark(top=0))
        case [int(number)] | [Keyword.MATCH, int(number)] if number:
            await _page(visit, MatchMark(top=number))
        case [Keyword.EVENINGS | Keyword.NIGHT]:
            return await evening_at(visit, EveningMark())
        case _:
            raise UnreadWords
    return None


async def history_button(visit: Visit, press: Press) -> Toast | None:
    if (mark := MatchMark.read(press.argument)) is None:
        return refusals.stale(visit.t)
    await _page(visit, mark)
    return None


async def correct_button(visit: Visit, press: Press) -> Toast | None:
    action, mark, group = press.argument[:1], MatchMark.read(press.argument[1:]), visit.group
    if mark is None or action not in (VOID, history.VOID_CONFIRMED, COUNT):
        return refusals.stale(visit.t)
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    ledger = await open_ledger(visit.work, group.id)
    matches = [match for match in await ledger.matches([mark.match]) if match.table == press.table and match.voidable]
    if not matches:
        return refusals.stale(visit.t)
    void = action != COUNT
    changes = void != (press.table in ledger.book.void)
    if changes and action == VOID:
        (sheet,) = await kept_sheets(visit, group, matches, mark.top)
        visit.show(history.void_question(sheet, visit.chat_words), "sheet")
        return None
    if changes:
        await scorekeeping.set_void(visit.work, group.id, press.table, void)
    (sheet,) = await kept_sheets(visit, group, matches, mark.top)
    await show_sheet(visit, sheet)
    if not changes:
        return history.unchanged(visit.t, void=void)
    visit.reply(history.corrected(sheet, await visit.labelled_sender(), visit.chat_words), f"corrected:{press.table}")
    return None


async def _page(visit: Visit, mark: MatchMark) -> None:
    group = await which_group.choose(visit, mark.group, Verb.HISTORY, lambda id_: mark._replace(group=id_))
    if group is None:
        return
    ledger = await open_ledger(visit.work, group.id)
    newest = ledger.book.matches
    if (mark.top or 0) > newest > 0 and not visit.request.is_tap:
        raise EarlyAnswer(obstacles.no_such_match(newest, visit.t))
    top = min(mark.top or newest, newest)
    named = which_group.in_buttons(visit, group)
    sheets = [
        await entry_of(ledger, item, MatchMark(named, top=top))
        if isinstance(item, Adjustment)
        else (await kept_sheets(visit, group, [item], top))[0]
        for item in await ledger.history(range(top, 0, -1)[: history.PAGE_SIZE])
    ]
    visit.show(
        history.history(sheets, visit.chat_words, title=group.title, group=named, top=top, matches=newest), "history"
    )
