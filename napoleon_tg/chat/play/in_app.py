"""What a player does at the drawn table. Each deed has the limit of the tap or the command that it stands for."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...rules import Action
from ...screens import Toast
from ...screens.app.deeds import Deed
from ...screens.common.buttons import Press, read_gesture
from ...screens.play import refusals, talk
from ...service import talking
from ...service.saving import save
from ...table import Change, Stage, gestures, pauses, presence
from ...table.ahead import Finish, KeepPassing, Unqueue
from ..visit import Visit
from . import playing, practice


async def move(visit: Visit, press: Press) -> Toast | None:
    """The page keeps its own draft, so a bid, the call and the exchange come whole."""
    gesture, table = read_gesture(press.argument), await visit.table(press.table)
    if not isinstance(gesture, Action | Unqueue | KeepPassing | Finish):
        return refusals.stale(visit.t)
    result = gestures.tap(table, visit.person.id, press.turn, gesture, visit.work.now, in_app=True)
    return playing.return_toast(visit, table, await visit.apply(table, result))


async def only_touch(visit: Visit, press: Press) -> None:
    """A touch brings no absent player back, since opening the app is one, and they may only want to look."""


async def leave(visit: Visit, press: Press) -> None:
    await back_in_the_chat(visit, visit.private_account().tables)


async def say(visit: Visit, press: Press) -> Toast | None:
    why = await talking.say(visit.work, await visit.table(press.table), visit.person.id, press.argument)
    return talk.unsaid(why, visit.t) if why else None


async def take_a_break(visit: Visit, press: Press) -> None:
    table = await visit.table(press.table)
    await visit.apply(table, pauses.take_a_break(table, visit.person.id, visit.work.now))


async def open_practice(visit: Visit, press: Press) -> Toast | None:
    return await practice.practice(visit, "")


async def again(visit: Visit, press: Press) -> Toast | None:
    table = await visit.table(press.table)
    if table.stage is not Stage.OVER or not table.kind.offers_private_rematch:
        return refusals.stale(visit.t)
    return await practice.again(visit, table)


async def choose_colours(visit: Visit, press: Press) -> None:
    visit.work.put_account(replace(visit.private_account(), four_colours=press.argument == Deed.FOUR_COLOURS))


async def touched(visit: Visit, press: Press) -> None:
    """Keeps the chat quiet for all of the sender's tables. If the page has shown them their turn, its clock starts."""
    work, user = visit.work, visit.person.id
    account = await work.account(user)
    for table in await work.tables(account.tables if account else ()):
        seen = (table.id, table.turn) == (press.table, press.turn)
        after = presence.in_the_app(table, user, work.now, saw_the_turn=seen)
        if after is not table:
            await save(work, Change(after), repaint=after.seats != table.seats)


async def back_in_the_chat(visit: Visit, tables: Iterable[str]) -> None:
    for table in await visit.work.tables(tables):
        if (seat := table.seat_of(visit.person.id)) is not None and table.seats[seat].in_app:
            await save(visit.work, Change(table.with_seat(seat, in_app=False)))
