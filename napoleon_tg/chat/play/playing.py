"""What a player does with their cards: moves, hints, a look at the hand, and /hand."""

from dataclasses import dataclass

from msgspec.structs import replace

from ...rules import Phase, SeatView
from ...screens import Toast, Words
from ...screens.common import obstacles
from ...screens.common.buttons import Invite, Press, read_gesture, start_link
from ...screens.play import moves, notices, panel, refusals, seats
from ...service.saving import save
from ...store.letter_sorts import TextLetter
from ...store.outbox import Offer, Recheck
from ...table import Change, Declined, Stage, Table, Why, gestures, presence
from ..limits.rates import MOST_TABLES
from ..visit import EarlyAnswer, Visit


@dataclass(frozen=True)
class HintWanted:
    """A request for a hint. Working one out takes a moment, so it is done after the commit."""

    view: SeatView
    t: Words
    outlined: bool
    bids_shown: range | None


async def gesture(visit: Visit, press: Press) -> Toast | None:
    tapped, table = read_gesture(press.argument), await visit.find(press.table)
    if tapped is None:
        return refusals.stale(visit.t)
    if table is None or table.stage is Stage.OVER or press.turn != table.turn:
        _recheck_panels(visit, press)
    if table is None:
        return refusals.stale(visit.t)
    result = gestures.tap(table, visit.person.id, press.turn, tapped, visit.work.now)
    return return_toast(visit, table, await visit.apply(table, result))


def return_toast(visit: Visit, before: Table, after: Table) -> Toast | None:
    """The toast for a tap that has brought its player back or ended a pause, or None for any other tap."""
    user = visit.person.id
    sits_out = user not in after.holders and (after.in_round or not after.kind.is_dealt)
    if sits_out and user in after.users and after.has_place_for(user):
        return seats.back_at_the_deal(visit.t)
    if after.is_present(user) and not before.is_present(user):
        return seats.welcome_back(after.view(), visit.t)
    return seats.goes_on(visit.t) if before.paused and not after.paused else None


async def to_my_hand(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    await _seat(visit, table)
    return seats.press_start(start_link(visit.request.bot, Invite.HAND, table.id), visit.t)


async def gap(visit: Visit, press: Press) -> None:
    await touch(visit, await visit.table(press.table))


async def touch(visit: Visit, table: Table) -> Table:
    """Marks an absent player as back, since they have tapped a button on their panel."""
    user = visit.person.id
    if visit.private and table.is_seated(user) and not table.is_present(user):
        return await visit.apply(table, presence.come_back(table, user, visit.work.now, tapped=True))
    return table


async def peek(visit: Visit, press: Press) -> Toast:
    table = await visit.table(press.table)
    seat = await _seat(visit, table)
    if table.round is None or not table.in_round:
        return obstacles.no_cards_yet(visit.t)
    return panel.peek(table.round.view(seat), visit.t)


async def hint(visit: Visit, press: Press) -> Toast | HintWanted:
    table = await touch(visit, await visit.table(press.table))
    seat = await _seat(visit, table)
    if not table.has_hints or table.round is None:
        return refusals.stale(visit.t)
    if refusal := gestures.check_turn(table, seat, press.turn):
        return refusals.refused(refusal, table.view(), visit.t)
    if table.counts_as_practice:
        await save(visit.work, Change(replace(table, hinted_deal=table.deals)), repaint=False)
    view = table.player_view(seat)
    shown = moves.bids_shown(view, visit.t) if view.own.public.phase is Phase.AUCTION else None
    return HintWanted(view.own, visit.t, visit.person.outlined, shown)


async def hand(visit: Visit, text: str) -> Toast | None:
    user = visit.private_account().person.id
    own = await visit.own_tables()
    known = [table for table in own if table.kind.has_panels]
    tables = [table for table in known if table.is_seated(user)]
    # If they have more tables than the limit, send first the panels of those where it is their turn.
    for table in sorted(tables, key=lambda table: not (table.prompted and table.prompted.id == user))[:MOST_TABLES]:
        await save(visit.work, send_again(visit, table))
    if any(table.in_round or table.paused for table in tables):
        return None
    for table in known:
        if user in table.users and table not in tables and presence.waiting_for(table, user) is None:
            if table.bars(user):
                return refusals.refused(Declined(Why.BARRED), table.view(), visit.t)
            offer = Offer(table.id, notices.away_key(table.users.index(user)))
            letter = TextLetter(user, notices.you_left(table.view(), visit.t), visit.request.topic, offer=offer)
            visit.work.post(letter, f"left:{table.id}")
            visit.work.mark(table.id)
            return None
    waiting = any(presence.waiting_for(table, user) is not None for table in known)
    if tables or waiting:
        return obstacles.no_cards_yet(visit.t)
    return obstacles.cards_are_real(visit.t) if visit.own_among(own) else obstacles.not_playing(visit.t)


def send_again(visit: Visit, table: Table) -> Change:
    """The change that sends the sender's panel again, in the topic in which they asked for it."""
    seat = table.seat_of(visit.person.id)
    assert seat is not None
    return Change(table.with_fresh_panel(seat).with_seat(seat, topic=visit.request.topic))


async def _seat(visit: Visit, table: Table) -> int:
    seat = table.seat_of(visit.person.id)
    if table.stage is Stage.OVER or seat is None or table.seats[seat].holder is None:
        refusal = Declined(Why.OVER if table.stage is Stage.OVER else Why.NOT_SEATED)
        raise EarlyAnswer(await visit.refusal(table, refusal))
    return seat


def _recheck_panels(visit: Visit, press: Press) -> None:
    """Has the sender's panels checked, since someone who taps an old button may have lost the current panel."""
    for table in visit.private_account().tables:
        tapped = visit.request.message if table == press.table else None
        visit.work.post(Recheck(visit.person.id, table, tapped), f"{table}:recheck")
        visit.work.mark(table)
