"""Entering the rounds of a match with real cards."""

from ...screens import Toast
from ...screens.common.buttons import Press, Verb
from ...screens.play import refusals
from ...screens.play.real_cards import read_entering, tapped
from ...table import real_cards
from ..visit import Visit


async def enter(visit: Visit, press: Press) -> Toast:
    entering, table = read_entering(press.argument), await visit.table(press.table)
    # Undo has a verb of its own so that it can have a stricter limit.
    if entering is None or (entering == real_cards.Undo()) != (press.verb is Verb.UNDO):
        return refusals.stale(visit.t)
    after = await visit.apply(table, real_cards.tap(table, visit.person, press.turn, entering, visit.work.now))
    return tapped(table.view(), after.view(), entering, visit.t)
