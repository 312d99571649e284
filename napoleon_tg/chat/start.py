"""/start: the greeting, and the links that open a private chat with the bot."""

from ..screens import Screen, Toast
from ..screens.common import guide, obstacles
from ..screens.common.buttons import Invite, Press, read_invite
from ..screens.learn import lessons
from ..screens.nights import call
from ..screens.play import next_game, refusals, seats
from ..store.documents import TABLE
from ..table import Stage, Table, lobby
from .learn import review
from .learn.lessons import learn
from .play import daily, new_lobby, playing, seating
from .visit import EarlyAnswer, Membership, Visit


async def start(visit: Visit, payload: str) -> Toast | None:
    """Handles Telegram's Start button. The payload comes from a link, but anyone can type any payload."""
    if not visit.private:
        if payload == "new":
            return await new_lobby.new(visit, "")
        visit.reply(guide.greeting(visit.t), "hello")
        return None
    invite, id_, argument = read_invite(payload) or (None, "", "")
    linked = await visit.work.get(TABLE, id_) if invite else None
    # Someone who has tapped Join gets that seat, whether or not they came here by its link.
    knocked = [table for table in await visit.own_tables() if _has_knocked(visit, table) and table.id != id_]
    # The same goes for Play on a daily deal.
    if not payload and (deal := await daily.tapped_before_starting(visit)):
        invite, id_, argument = Invite.DAILY, deal.group.lstrip("-"), str(deal.day)
    greeted = not (knocked or payload or invite)
    welcomed = any(table and table.stage is Stage.LOBBY for table in (linked, *knocked))
    if visit.first_contact and not (greeted or welcomed or invite in (Invite.LEARN, Invite.HAND)):
        # The greeting and a lobby's welcome already offer the lessons. Other newcomers get the offer first.
        visit.reply(lessons.offer(lessons.learn_button(visit.t), visit.t), "learn")
    for table in knocked:
        try:
            toast = await _admit(visit, table, take_over=table.stage is Stage.PLAYING)
        except EarlyAnswer as answer:
            toast = answer.toast
        if toast:
            visit.reply(Screen(toast.text), table.id)
    if invite is Invite.LEARN:
        return await learn(visit, id_)
    if invite is Invite.DAILY:
        return await daily.follow_link(visit, id_, argument)
    if invite is Invite.REVIEW:
        await review.send_review(visit, id_, argument)
        return None
    if invite is Invite.NEXT_GAME and visit.private_account().awaits:
        return next_game.promised(visit.t)
    if invite is Invite.NIGHT:
        return call.will_write(visit.t)
    if linked and linked.venue:
        return await _admit(visit, linked, take_over=invite is Invite.TAKE_SEAT)
    if greeted:
        visit.reply(guide.start(visit.request.bot, visit.t), "hello")
    return obstacles.bad_link(visit.t) if payload and not knocked else None


async def join_button(visit: Visit, press: Press) -> Toast | None:
    """Join on the private message that a card night has begun."""
    table = await visit.work.get(TABLE, press.table) if press.table else None
    if table is None or table.venue is None:
        return refusals.stale(visit.t)
    return await _admit(visit, table, take_over=False) or seats.joined(table.view(), visit.t)


def _has_knocked(visit: Visit, table: Table) -> bool:
    return any(person.id == visit.person.id for person in table.joining)


async def _admit(visit: Visit, table: Table, *, take_over: bool) -> Toast | None:
    """Seats the sender at a group's table, or brings them back to it, from their private chat."""
    assert table.venue is not None
    user = visit.person.id
    if table.stage is Stage.PLAYING and table.seat_of(user) is not None:
        return await playing.hand(visit, "") if table.is_present(user) else await seating.return_to_seat(visit, table)
    # If Telegram cannot say, a tap in the group shows membership. Still ask: they may have been removed since.
    membership = await visit.request.membership(table.venue.chat)
    vouched = _has_knocked(visit, table) or table.is_seated(user)
    if membership is Membership.OUTSIDER or (membership is Membership.UNKNOWN and not vouched):
        await visit.apply(table, lobby.turn_away(table, user))
        return obstacles.outsider(visit.t)
    if take_over:
        return await seating.take_over_seat(visit, table)
    await visit.apply(table, lobby.join(table, visit.person, visit.request.topic))
    return None
