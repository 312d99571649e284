"""Entering the rounds of a match with real cards, and disputing such a match."""

from msgspec.structs import replace

from ...screens import Toast
from ...screens.common.buttons import Press, Verb
from ...screens.play import real_lobby, refusals
from ...screens.play.real_cards import read_entering, tapped
from ...service.scores.ledger_pages import open_ledger
from ...store.documents import TABLE
from ...table.real import real_cards
from ..visit import Visit
from .real_seats import table_as_kept

RECENT_MATCHES = 200
"""How many matches are searched for the number of a disputed one."""


async def enter(visit: Visit, press: Press) -> Toast:
    entering, table = read_entering(press.argument), await table_as_kept(visit, press.table)
    # Undo has a verb of its own so that it can have a stricter limit.
    if entering is None or (entering == real_cards.Undo()) != (press.verb is Verb.UNDO):
        return refusals.stale(visit.t)
    ledger = await open_ledger(visit.work, visit.group.id) if press.verb is Verb.UNDO else None
    person = ledger.labelled(visit.person) if ledger else visit.person
    after = await visit.apply(table, real_cards.tap(table, person, press.turn, entering, visit.work.now))
    return tapped(table.view(), after.view(), entering, visit.t)


async def dispute(visit: Visit, press: Press) -> Toast:
    """Tells the group, once for each person. It changes no score."""
    table, person = await visit.table(press.table), visit.person
    if person.id not in table.keeping.placed or not table.deals:
        return real_lobby.cannot_dispute(visit.t)
    if person.id not in table.keeping.disputed:
        keeping = replace(table.keeping, disputed=(*table.keeping.disputed, person.id))
        visit.work.put(TABLE, table.id, replace(table, keeping=keeping))
        ledger = await open_ledger(visit.work, visit.group.id)
        matches = await ledger.latest(RECENT_MATCHES) if table.ending else []
        number = next((match.number for match in matches if match.table == table.id), 0)
        said = real_lobby.disputed(table.view(), ledger.labelled(person), number, visit.chat_words)
        visit.work.announce(table.view(), said)
    return real_lobby.group_is_told(visit.t)
