"""Text in a private chat that is no command. A seated player's is passed on to their table, if they agree."""

from msgspec.structs import replace

from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.play import refusals, talk
from ...service import talking
from ...service.saving import save
from ...store.documents import PAST
from ...table import Change, Stage, Table
from ...table.talk import Unsaid
from ..visit import EarlyAnswer, Visit
from .playing import send_again

AFTERMATH_SECONDS = 15 * 60


async def typed(visit: Visit, text: str) -> Toast | None:
    user, tables = visit.person.id, await _tables_with_others(visit)
    tables = [table for table in tables if user not in table.talk.declined]
    if text.startswith("/"):
        return obstacles.not_understood(visit.t)
    if not tables:
        return talk.too_late(visit.t) if await _has_just_played(visit) else obstacles.not_understood(visit.t)
    if why := talking.obstacle(tables[0], user) or talking.fault(text):
        return talk.unsaid(why, visit.t)
    tables = [table for table in tables if table.seats[table.users.index(user)].topic == visit.request.topic] or tables
    if len(tables) == 1 and user in tables[0].talk.speakers:
        await _say(visit, tables[0], text)
    else:
        visit.reply(talk.question([table.view() for table in tables], user, text, visit.t), "talk", as_is=True)
    return None


async def answer(visit: Visit, press: Press) -> Toast | None:
    user = visit.person.id
    if press.argument == talk.YES and visit.request.quotation:
        table = await visit.table(press.table)
        await _say(visit, table, visit.request.quotation)
        visit.show(talk.passed_on(table.view(), user, visit.t), "talk")
        return None
    if press.argument not in (talk.NO, talk.AFTER_ALL) or not (tables := await _tables_with_others(visit)):
        return refusals.stale(visit.t)
    declines = press.argument == talk.NO
    # At a table where they have spoken, No is only about this line.
    for table in (asked := [table for table in tables if user not in table.talk.speakers]):
        await save(visit.work, Change(replace(table, talk=table.talk.answered(user, declines))), repaint=False)
    if not declines:
        visit.show(talk.type_it_again(visit.t), "talk")
    else:
        visit.show(talk.declined(tables[0].view(), visit.t) if asked == tables else talk.kept_back(visit.t), "talk")
    return None


async def _tables_with_others(visit: Visit) -> list[Table]:
    tables = await visit.own_tables()
    return [table for table in tables if talking.obstacle(table, visit.person.id) is not Unsaid.NOBODY_HEARS]


async def _has_just_played(visit: Visit) -> bool:
    """Whether this person plays nowhere now, and has just finished a match with other people."""
    if any(table.stage is Stage.PLAYING for table in await visit.own_tables()):
        return False
    past = await visit.work.get(PAST, visit.person.id) or {}
    recent = [id_ for id_, ended in past.items() if ended > visit.work.now - AFTERMATH_SECONDS]
    return any(table.sheet and len(table.readers) > 1 for table in await visit.work.tables(recent[-1:]))


async def _say(visit: Visit, table: Table, text: str) -> None:
    """The speaker's own message has pushed their panel up, so it is sent again, with the line."""
    if why := await talking.say(visit.work, table, visit.person.id, text):
        raise EarlyAnswer(talk.unsaid(why, visit.t))
    said = await visit.table(table.id)
    await visit.apply(said, send_again(visit, said))
