"""The pages of /history that each show one evening."""

from ...screens import Toast
from ...screens.common.buttons import Press, Verb
from ...screens.play import refusals
from ...screens.scores import evenings
from ...screens.scores.bookmarks import EveningMark
from ...service.scores.evenings import find
from ...service.scores.ledger_pages import open_ledger
from ..visit import Visit
from . import which_group


async def evening_button(visit: Visit, press: Press) -> Toast | None:
    mark = EveningMark.read(press.argument)
    return await evening_at(visit, mark) if mark else refusals.stale(visit.t)


async def evening_at(visit: Visit, mark: EveningMark) -> Toast | None:
    if not (group := await which_group.choose(visit, mark.group, Verb.EVENING, EveningMark)):
        return None
    ledger = await open_ledger(visit.work, group.id)
    if (found := await find(ledger, mark.position)) is None:
        return evenings.none_yet(visit.t)
    evening, earlier, later = found
    people, named = await ledger.people(row.who for row in evening.order()), which_group.in_buttons(visit, group)
    page = evenings.page(
        evening, people, group.title, group.calendar.zone, visit.chat_words, group=named, earlier=earlier, later=later
    )
    visit.show(page, "history")
    return None
