"""Getting a seat: /start and its links, the lobby's buttons, taking over, and coming back."""

from ...screens import Screen, Toast
from ...screens.common import guide, obstacles
from ...screens.common.buttons import Invite, Press, Verb, read_invite, start_link
from ...screens.learn import lessons
from ...screens.play import next_game, seats
from ...service import groups
from ...service.saving import save
from ...store.documents import GROUP, TABLE
from ...table import Presence, Stage, Table, lobby, presence
from ..learn import lessons as learning
from ..learn import review
from ..visit import EarlyAnswer, Membership, Visit
from . import daily, new_lobby, playing


async def start(visit: Visit, payload: str) -> Toast | None:
    """Telegram's Start button, with what a link put after it. Anyone can type any payload."""
    if not visit.private:
        if payload == "new":
            return await new_lobby.new(visit, "")
        visit.reply(guide.greeting(visit.t), "hello")
        return None
    invite, id_, argument = read_invite(payload) or (None, "", "")
    linked = await visit.work.get(TABLE, id_) if invite else None
    # Whoever has tapped Join gets the seat, however they have found their way here.
    knocked = [table for table in await visit.own_tables() if _has_knocked(visit, table) and table.id != id_]
    greeted = not (knocked or payload)
    welcomed = any(table and table.stage is Stage.LOBBY for table in (linked, *knocked))
    if visit.first_contact and not (greeted or welcomed or invite in (Invite.LEARN, Invite.HAND)):
        # The greeting and a lobby's welcome have the offer in them. This one stands above what they came for.
        visit.reply(lessons.offer(lessons.learn_button(visit.t), visit.t), "learn")
    for table in knocked:
        try:
            toast = await _admit(visit, table, take_over=table.stage is Stage.PLAYING)
        except EarlyAnswer as answer:
            toast = answer.toast
        if toast:
            visit.reply(Screen(toast.text), table.id)
    if invite is Invite.LEARN:
        return await learning.learn(visit, id_)
    if invite is Invite.DAILY:
        return await daily.follow_link(visit, id_, argument)
    if invite is Invite.REVIEW:
        await review.send_review(visit, id_, argument)
        return None
    if invite is Invite.NEXT_GAME and visit.private_account().awaits:
        return next_game.promised(visit.t)
    if linked and linked.venue:
        return await _admit(visit, linked, take_over=invite is Invite.TAKE_SEAT)
    if greeted:
        visit.reply(guide.start(visit.request.bot, visit.t), "hello")
    return obstacles.bad_link(visit.t) if payload and not knocked else None


async def join(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    if table.stage is Stage.PLAYING and table.seat_of(visit.person.id) is not None:
        return await _come_back(visit, table)
    return await new_lobby.seat_tapper(visit, table)


async def stand_up(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    await visit.apply(table, lobby.stand_up(table, visit.person.id))
    return seats.stood_up(visit.person, visit.t)


async def computer(visit: Visit, press: Press) -> None:
    table = await visit.table(press.table)
    step = lobby.add_computer if press.verb is Verb.ADD_COMPUTER else lobby.remove_computer
    await visit.apply(table, step(table, visit.person.id))


async def start_match(visit: Visit, press: Press) -> Toast:
    """All of the lobby's tables begin in this one commit, so that nobody is half seated."""
    table, work, topic = await visit.table(press.table), visit.work, visit.request.topic
    anyway, new_ids = press.verb is Verb.START_ANYWAY, iter(work.new_table_id, None)
    started = lobby.start_all(table, visit.person.id, new_ids, work.now, work.rng, without_joiners=anyway)
    if not isinstance(started, list):
        return await visit.refusal(table, started)
    if started[0].table.asked_start:
        await visit.apply(table, started[0])
        return seats.still_joining(visit.t)
    running = sum(other.room is table.room and other.stage is Stage.PLAYING for other in await visit.tables_here())
    if running + len(started) > table.room.most_tables:
        return obstacles.too_many_tables(running, len(started), table.room.most_tables, visit.t)
    group = visit.group.with_tables(topic, *(change.table.id for change in started))
    work.put(GROUP, group.id, group)
    for change in started:
        await save(work, change)
    await groups.number_matches(work, await work.tables(group.tables_in(topic)))
    return seats.dealt(table.view(), visit.t)


async def take_seat(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    if table.seat_of(visit.person.id) is not None:
        return await _come_back(visit, table)
    if visit.reachable or not (table.stage is Stage.PLAYING and table.open_seats):
        return await _take_seat(visit, table)
    await visit.apply(table, lobby.knock(table, visit.person))
    return seats.press_start(start_link(visit.request.bot, Invite.TAKE_SEAT, table.id), visit.t)


async def come_back(visit: Visit, press: Press) -> Toast:
    return await _come_back(visit, await visit.table(press.table), resume=press.verb is Verb.RESUME)


def _has_knocked(visit: Visit, table: Table) -> bool:
    return any(person.id == visit.person.id for person in table.joining)


async def _admit(visit: Visit, table: Table, *, take_over: bool) -> Toast | None:
    """In private, to a group's table."""
    assert table.venue is not None
    user = visit.person.id
    if table.stage is Stage.PLAYING and table.seat_of(user) is not None:
        return await playing.hand(visit, "") if table.is_present(user) else await _come_back(visit, table)
    # A tap in the group vouches for someone whom Telegram will not look up, but they may have been removed since.
    membership = await visit.request.membership(table.venue.chat)
    vouched = _has_knocked(visit, table) or table.is_seated(user)
    if membership is Membership.OUTSIDER or (membership is Membership.UNKNOWN and not vouched):
        await visit.apply(table, lobby.turn_away(table, user))
        return obstacles.outsider(visit.t)
    if take_over:
        return await _take_seat(visit, table)
    await visit.apply(table, lobby.join(table, visit.person, visit.request.topic))
    return None


async def _take_seat(visit: Visit, table: Table) -> Toast:
    user = visit.person.id
    table = await visit.apply(table, lobby.turn_away(table, user))
    table = await visit.apply(table, presence.take_over(table, visit.person, visit.work.now))
    seat = presence.waiting_for(table, user)
    assert seat is not None
    return seats.takes_over(table.view(), seat, visit.t)


async def _come_back(visit: Visit, table: Table, *, resume: bool = False) -> Toast:
    user = visit.person.id
    seat = table.seat_of(user)
    if seat is not None and table.stage is Stage.PLAYING:
        if table.kind.is_dealt and not visit.reachable:
            return seats.press_start(start_link(visit.request.bot, Invite.HAND, table.id), visit.t)
        left = visit.private and table.seats[seat].presence is Presence.LEFT
        if left and table.venue and await visit.request.membership(table.venue.chat) is Membership.OUTSIDER:
            return obstacles.outsider(visit.t)
    step = presence.resume if resume else presence.come_back
    after = await visit.apply(table, step(table, user, visit.work.now, tapped=visit.private and visit.request.is_tap))
    return playing.return_toast(visit, table, after) or seats.goes_on(visit.t)
