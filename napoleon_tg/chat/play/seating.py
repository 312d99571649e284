"""Getting a seat: the lobby's buttons, taking over, and coming back."""

from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Invite, Press, Verb, start_link
from ...screens.play import seats
from ...service import groups
from ...service.saving import save
from ...service.scores.labels import labelled_at
from ...store.documents import GROUP
from ...table import Presence, Stage, Table, lobby, presence
from ..visit import Membership, Visit
from . import new_lobby, playing, real_seats


async def join(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    if table.stage is Stage.PLAYING and table.seat_of(visit.person.id) is not None:
        return await return_to_seat(visit, table)
    return await new_lobby.seat_tapper(visit, table)


async def stand_up(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    await visit.apply(table, lobby.stand_up(table, visit.person.id))
    if visit.private:
        visit.show(seats.stepped_out(table.view(), visit.t), "left")
    return seats.stood_up(await labelled_at(visit.work, table, visit.person), visit.t)


async def computer(visit: Visit, press: Press) -> None:
    table = await visit.table(press.table)
    step = lobby.add_computer if press.verb is Verb.ADD_COMPUTER else lobby.remove_computer
    await visit.apply(table, step(table, visit.person.id))


async def start_match(visit: Visit, press: Press) -> Toast:
    """Starts all of the lobby's tables in one commit, so that either everyone is seated or nobody is."""
    table = await real_seats.kept_by_sender(visit, await visit.table(press.table))
    work, topic = visit.work, visit.request.topic
    anyway, new_ids = press.verb is Verb.START_ANYWAY, iter(work.new_table_id, None)
    started = lobby.start_all(table, visit.person.id, new_ids, work.now, work.rng, without_joiners=anyway)
    if not isinstance(started, list):
        return await visit.refusal(table, started)
    await real_seats.check_keeper_is_here(visit, table)
    if started[0].table.asked_start:
        await visit.apply(table, started[0])
        return seats.still_joining(table.view(), visit.t)
    running = sum(other.room is table.room and other.stage is Stage.PLAYING for other in await visit.tables_here())
    if running + len(started) > table.room.most_tables:
        return obstacles.too_many_tables(running, len(started), table.room.most_tables, visit.t)
    group = visit.group.with_tables(topic, *(change.table.id for change in started))
    work.put(GROUP, group.id, group)
    for change in started:
        await save(work, change)
        await real_seats.tell_the_placed(visit, change.table, change.table.keeping.placed)
    await groups.number_matches(work, await work.tables(group.tables_in(topic)))
    return seats.dealt(table.view(), visit.t)


async def take_seat(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    if table.seat_of(visit.person.id) is not None:
        return await return_to_seat(visit, table)
    if visit.reachable or not (table.stage is Stage.PLAYING and table.open_seats):
        return await take_over_seat(visit, table)
    await visit.apply(table, lobby.knock(table, visit.person))
    return seats.press_start(start_link(visit.request.bot, Invite.TAKE_SEAT, table.id), visit.t)


async def come_back(visit: Visit, press: Press) -> Toast:
    return await return_to_seat(visit, await visit.table(press.table), resume=press.verb is Verb.RESUME)


async def take_over_seat(visit: Visit, table: Table) -> Toast:
    user = visit.person.id
    table = await visit.apply(table, lobby.turn_away(table, user))
    table = await visit.apply(table, presence.take_over(table, visit.person, visit.work.now))
    seat = presence.waiting_for(table, user)
    assert seat is not None
    return seats.takes_over(table.view(), seat, visit.t)


async def return_to_seat(visit: Visit, table: Table, *, resume: bool = False) -> Toast:
    user = visit.person.id
    seat = table.seat_of(user)
    if seat is not None and table.stage is Stage.PLAYING:
        if table.kind.has_panels and not visit.reachable:
            return seats.press_start(start_link(visit.request.bot, Invite.HAND, table.id), visit.t)
        left = visit.private and table.seats[seat].presence is Presence.LEFT
        if left and table.venue and await visit.request.membership(table.venue.chat) is Membership.OUTSIDER:
            return obstacles.outsider(visit.t)
    step = presence.resume if resume else presence.come_back
    after = await visit.apply(table, step(table, user, visit.work.now, tapped=visit.private and visit.request.is_tap))
    return playing.return_toast(visit, table, after) or seats.goes_on(visit.t)
