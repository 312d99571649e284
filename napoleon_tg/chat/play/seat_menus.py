"""The buttons that arrange the seats at real cards: seating members, taking people off, the order, and new members."""

import re
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from ...scoreboard.finding import find, name_key
from ...screens import Screen, Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.common.names import seat_labels
from ...screens.play import real_lobby, refusals
from ...screens.play.real_lobby import Act, Menu
from ...screens.scores import player_changes
from ...service.scores import members
from ...service.scores.ledger_pages import open_ledger
from ...store.letter_sorts import Deletion
from ...table import NOBODY, Change, Declined, Person, Stage, Table, Why
from ...table.real import real_cards, real_seats
from ..scores.player_changes import check_name
from ..visit import EarlyAnswer, Visit
from .real_seats import check_may_change, kept_by_sender, may_seat, sit, why_not_seated

_ARGUMENT = re.compile(rf"({'|'.join(Act)}) (g?[0-9a-f]{{1,20}}) (-?[0-9]{{1,3}})")


async def open_menu(visit: Visit, press: Press) -> Toast | None:
    table = await _table_to_arrange(visit, press, in_a_match=press.argument == Menu.MEMBERS)
    match press.argument:
        case Menu.MEMBERS:
            menu = await _members_menu(visit, table, 0)
        case Menu.ORDER if len(table.seats) < 2:
            return real_lobby.too_few_to_order(visit.t)
        case Menu.ORDER:
            menu = real_lobby.order_menu(table.view(), 0, visit.chat_words)
        case Menu.GUESTS if not await visit.is_admin():
            return obstacles.admins_only(visit.t)
        case Menu.GUESTS if any(table.guests):
            menu = real_lobby.guests_menu(table.view(), visit.chat_words)
        case _:
            return refusals.stale(visit.t)
    visit.reply(menu, f"seats:{table.id}")
    return None


async def arrange(visit: Visit, press: Press) -> Toast | None:
    if (found := _ARGUMENT.fullmatch(press.argument)) is None:
        return refusals.stale(visit.t)
    act, number = Act(found[1]), int(found[3])
    if act is Act.DONE:
        await _done(visit, await visit.find(press.table))
        return None
    table = await _table_to_arrange(visit, press, in_a_match=act in (Act.PAGE, Act.PICK, Act.MEANT))
    return await _ACTS[act](visit, table, found[2], max(0, len(table.seats) + 1 + number) if number < 0 else number)


async def _table_to_arrange(visit: Visit, press: Press, *, in_a_match: bool) -> Table:
    table = await visit.table(press.table)
    if table.kind.is_dealt:
        raise EarlyAnswer(refusals.stale(visit.t))
    if table.stage is not Stage.LOBBY and not (in_a_match and real_cards.empty_seat(table) is not None):
        why = Why.OVER if table.stage is Stage.OVER else Why.STARTED
        raise EarlyAnswer(await visit.refusal(table, Declined(why)))
    await check_may_change(visit, table)
    return await kept_by_sender(visit, table)


async def _turn_page(visit: Visit, table: Table, key: str, page: int) -> None:
    visit.show(await _members_menu(visit, table, page), "seats")


async def _pick(visit: Visit, table: Table, key: str, page: int) -> Toast:
    person, table = await _seat_member(visit, table, key, len(table.seats))
    if table.stage is Stage.LOBBY:
        await _turn_page(visit, table, key, page)
    else:
        _close_menu(visit)
    return real_lobby.has_a_seat(person, visit.t)


async def _meant(visit: Visit, table: Table, key: str, place: int) -> Toast:
    person, table = await _seat_member(visit, table, key, place)
    await _done(visit, table)
    return real_lobby.has_a_seat(person, visit.t)


async def _take_off(visit: Visit, table: Table, key: str, _: int) -> Toast:
    if (index := real_seats.index_of(table, key)) is None or index not in real_seats.removable(table):
        return refusals.stale(visit.t)
    await visit.apply(table, real_seats.take_off(table, index))
    return real_lobby.is_off(seat_labels(table.seats, visit.t)[index], visit.t)


async def _move(visit: Visit, table: Table, key: str, place: int) -> Toast | None:
    if (index := real_seats.index_of(table, key)) is None or index < place:
        return refusals.stale(visit.t)
    table = await visit.apply(table, real_seats.move(table, index, place))
    visit.show(real_lobby.order_menu(table.view(), place + 1, visit.chat_words), "seats")
    return None


async def _enrol(visit: Visit, table: Table, key: str, _: int) -> Toast:
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    if (index := real_seats.index_of(table, key)) is None or not (name := table.seats[index].guest):
        return refusals.stale(visit.t)
    ledger = await open_ledger(visit.work, visit.group.id)
    check_name(visit, name)
    if (found := find(name, ledger.entries)).exact:
        return player_changes.name_is_taken(found.members[0], visit.t)
    if not members.has_room(ledger):
        return player_changes.roster_is_full(visit.t)
    (member,) = await members.add(ledger, name)
    table = await visit.apply(table, real_seats.as_member(table, index, member.person))
    visit.show(real_lobby.guests_menu(table.view(), visit.chat_words), "seats")
    return real_lobby.is_a_member(member.person, visit.t)


_ACTS: dict[Act, Callable[[Visit, Table, str, int], Awaitable[Toast | None]]] = {
    Act.PAGE: _turn_page,
    Act.PICK: _pick,
    Act.MEANT: _meant,
    Act.TAKE_OFF: _take_off,
    Act.MOVE: _move,
    Act.ENROL: _enrol,
}


async def _done(visit: Visit, table: Table | None) -> None:
    """Closes a menu. An edit notifies nobody, so a lobby that mentions someone is posted again."""
    if table and table.stage is Stage.LOBBY:
        await check_may_change(visit, table)
        after = replace(table, keeping=replace(table.keeping, questions=max(0, table.keeping.questions - 1)))
        await visit.apply(table, Change(real_cards.to_the_foot(after) if table.keeping.placed else after))
    _close_menu(visit)


def _close_menu(visit: Visit) -> None:
    request = visit.request
    visit.work.post(Deletion(request.chat, request.message, request.topic), f"menu{request.message}")


async def _members_menu(visit: Visit, table: Table, page: int) -> Screen:
    """Those without Telegram come first, since the others can tap Join."""
    ledger = await open_ledger(visit.work, visit.group.id)
    people = [member.person for member in ledger.members.values() if not member.retired]
    if not people:
        raise EarlyAnswer(real_lobby.no_members(visit.t))
    people.sort(key=lambda person: (person.has_telegram, name_key(person.full_label)))
    return real_lobby.members_menu(table.view(), people, page, visit.chat_words)


async def _seat_member(visit: Visit, table: Table, key: str, place: int) -> tuple[Person, Table]:
    ledger, user = await open_ledger(visit.work, visit.group.id), int(key) if key.isdecimal() else NOBODY
    member = ledger.member_of(user)
    person = ledger.labelled(visit.person) if user == visit.person.id else member.person if member else None
    if person is None:
        raise EarlyAnswer(refusals.stale(visit.t))
    if table.is_seated(person.id):
        raise EarlyAnswer(real_lobby.has_a_seat(person, visit.t))
    if not await may_seat(visit, person):
        raise EarlyAnswer(await why_not_seated(visit, table, [person]))
    return person, await sit(visit, table, person, place)
