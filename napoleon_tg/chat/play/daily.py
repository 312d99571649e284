"""/daily, and a person's one try at their group's deal or at their own."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ...computer import Level
from ...scoreboard.daily import OWNER
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Invite, Press, start_link
from ...screens.play import daily as screens
from ...screens.play import own_daily as own_screens
from ...screens.play import refusals, seats
from ...service import daily, own_daily, par
from ...service.letters import to_player
from ...service.saving import save
from ...service.scores.ledger_pages import open_ledger
from ...service.work import words_of
from ...store.documents import DAILY, GROUP, TABLE, TAPPED_PLAY, TRY, DaysDeals, Group, Recording
from ...table import Table, daily_deal, lobby
from ...table.daily_deal import DailyDeal
from ...table.kinds import MatchKind
from ...zones import Calendar
from ..visit import EarlyAnswer, Membership, Visit
from . import playing, practice

SPARE_SECONDS = 27 * 3600
"""A try is remembered for this long after its day, which a change of time zone can make up to 26 hours longer."""
MOST_OFFERED = 6
"""How many groups' deals fit in one message. Those that the person has tried are not among them."""


class _Today(NamedTuple):
    """A deal that the sender may try."""

    name: DailyDeal
    day: DaysDeals
    calendar: Calendar


async def show(visit: Visit, text: str) -> Toast | None:
    if not visit.work.can_search:
        return screens.unavailable(visit.t)
    if visit.private:
        return await _offer(visit)
    await daily.post(visit.work, visit.group, visit.terms, visit.request.topic)
    return None


async def play_button(visit: Visit, press: Press) -> Toast | None:
    """In a group, this takes the tapper to their private chat. If the bot may write to them, their cards are there."""
    if not (asked := re.fullmatch(r"([0-9]+)(?:-([0-9]+))?" if visit.private else "([0-9]+)", press.argument)):
        return refusals.stale(visit.t)
    if visit.private:
        return await follow_link(visit, asked[2], asked[1]) if asked[2] else await _play_own(visit, int(asked[1]))
    group, day = visit.group, int(asked[1])
    if not await _try_under_way(visit, group, day):
        today = await _untried(visit, group, day)
        if visit.reachable:
            await _begin(visit, today)
        else:
            _note_try(visit, today, "")
            await visit.work.discard(TAPPED_PLAY.name(visit.person.id))
            visit.work.put(TAPPED_PLAY, visit.person.id, today.name, expires_in=_seconds_to_keep(visit, today))
    return seats.press_start(start_link(visit.request.bot, Invite.DAILY, group.id.lstrip("-"), str(day)), visit.t)


async def follow_link(visit: Visit, number: str, day: str) -> Toast | None:
    group = await visit.work.group_at(-int(number)) if number.isdigit() and day else None
    if group is None:
        return obstacles.bad_link(visit.t)
    if table := await _try_under_way(visit, group, int(day)):
        await save(visit.work, playing.send_again(visit, table))
        return None
    today = await _untried(visit, group, int(day))
    if not await _is_in(visit, group, today.day):
        return obstacles.outsider(visit.t)
    await _begin(visit, today)
    return None


async def tapped_before_starting(visit: Visit) -> DailyDeal | None:
    """The deal on which the sender tapped Play before the bot could write to them, if its day is not over."""
    if not (tapped := await visit.work.get(TAPPED_PLAY, visit.person.id)):
        return None
    visit.work.delete(TAPPED_PLAY, visit.person.id)
    group = await visit.work.group_at(int(tapped.group))
    today = await daily.today(visit.work, group) if group else None
    return tapped if today and today.results.day == tapped.day and not await _own_try(visit, today) else None


async def would_spoil(visit: Visit, recording: Recording) -> bool:
    """Whether the recording is of one of today's deals, which the sender has not yet played to its end."""
    entered, work = recording.contest, visit.work
    if entered is None or visit.person.id in recording.users:
        return False
    group = await work.group_at(int(entered.group)) if entered.group else None
    if group and entered.day < group.calendar.day_at(work.now):
        return False
    today = await daily.today(work, group) if group else None
    own = await _own_try(visit, today) if today else None
    table = await work.get(TABLE, own) if own else None
    return table is None or len(table.sheet) + len(table.passed) < recording.deal


async def _offer(visit: Visit) -> Toast | None:
    work, account = visit.work, visit.private_account()
    deals = await _open_in_groups(visit)
    # A group's deal must not cost them the streak of their own.
    if deals and not (await own_daily.record(work, account)).streak:
        visit.reply(own_screens.of_groups(deals, None, visit.t), "daily")
        return None
    day = await own_daily.open_today(work, account)
    results = day.results
    is_open = await _try_under_way(visit, None, results.day) or not await _has_tried(visit, day, OWNER)
    if deals:
        visit.reply(own_screens.of_groups(deals, DailyDeal("", results.day, "") if is_open else None, visit.t), "daily")
    elif is_open:
        visit.reply(own_screens.offer(results, account.calendar, visit.t), "daily")
    elif OWNER in results.scores:
        visit.reply(own_screens.result(results, account.calendar, visit.t), "daily")
    else:
        return screens.one_try(results.day, account.calendar, visit.t)
    return None


async def _open_in_groups(visit: Visit) -> list[DailyDeal]:
    """Today's deals that the sender can still play, in the groups that they are still in."""
    work = visit.work
    deals: list[DailyDeal] = []
    ids = sorted(await work.groups_of(visit.private_account()))
    await work.load(*map(GROUP.name, ids), *map(DAILY.name, ids))
    for id_ in ids:
        if not (group := await work.get(GROUP, id_)) or not (day := await daily.today(work, group)):
            continue
        who = (await open_ledger(work, id_)).number_of(visit.person.id)
        is_open = await _try_under_way(visit, group, day.results.day) or not await _has_tried(visit, day, who)
        if is_open and len(deals) < MOST_OFFERED and await _is_in(visit, group, day):
            deals.append(DailyDeal(group.id, day.results.day, group.title))
    return deals


async def _play_own(visit: Visit, number: int) -> Toast | None:
    account = visit.private_account()
    if table := await _try_under_way(visit, None, number):
        await save(visit.work, playing.send_again(visit, table))
        return None
    day = await own_daily.today(visit.work, account)
    if day is None or day.results.day != number:
        return screens.day_is_over(visit.t)
    today = _Today(DailyDeal("", number, ""), day, account.calendar)
    await _check_may_try(visit, today, OWNER)
    await _begin(visit, today)
    return None


async def _is_in(visit: Visit, group: Group, day: DaysDeals) -> bool:
    """If Telegram cannot say whether they are a member, a tap on Play in the group shows that they are."""
    membership = await visit.request.membership(group.chat)
    if membership is Membership.UNKNOWN:
        return await visit.work.get(TRY, daily_deal.ticket(day.secret, visit.person.id)) is not None
    return membership is not Membership.OUTSIDER


async def _try_under_way(visit: Visit, group: Group | None, day: int) -> Table | None:
    """The sender's table for that day's deal: the group's, or without a group their own."""
    names = {str(chat) for chat in group.chats} if group else {""}
    own = visit.own_among(await visit.own_tables())
    return next((table for table in own if (it := table.contest) and it.day == day and it.group in names), None)


async def _own_try(visit: Visit, day: DaysDeals) -> str | None:
    """The id of the table at which the sender has had their try, if they have begun it."""
    tables = [await visit.work.get(TRY, daily_deal.ticket(secret, visit.person.id)) for secret in day.secrets]
    return next(filter(None, tables), None)


async def _has_tried(visit: Visit, day: DaysDeals, who: int | None) -> bool:
    """The day's scores also show a finished try, in case its ticket has been lost from the store."""
    return day.results.has_finished(who) or await _own_try(visit, day) is not None


async def _untried(visit: Visit, group: Group, number: int) -> _Today:
    """The group's deal of that day. Ends the handler if the sender cannot have a try at it."""
    day = await daily.today(visit.work, group)
    if day is None or day.results.day != number:
        raise EarlyAnswer(screens.day_is_over(visit.t))
    today = _Today(DailyDeal(group.id, number, group.title), day, group.calendar)
    await _check_may_try(visit, today, (await open_ledger(visit.work, group.id)).number_of(visit.person.id))
    par.order(visit.work, DAILY, group.id, day)
    return today


async def _check_may_try(visit: Visit, today: _Today, who: int | None) -> None:
    if await _has_tried(visit, today.day, who):
        raise EarlyAnswer(screens.one_try(today.name.day, today.calendar, visit.t))
    if not visit.work.can_search:
        raise EarlyAnswer(screens.unavailable(visit.t))


async def _begin(visit: Visit, today: _Today) -> None:
    work, person = visit.work, visit.person
    table = practice.private_table(visit, Level.HARD)
    table = replace(table, opened_as=MatchKind.DAILY, contest=today.name, secret=today.day.secret)
    topic = visit.request.topic if visit.private else None
    change = lobby.prepared(table, person, daily_deal.SEAT, today.day.deals, work.now, topic)
    intro = screens.begun(today.name, change.table.terms.house, words_of(person))
    work.post(to_player(change.table.view(), person, intro))
    await save(work, change)
    _note_try(visit, today, table.id)


def _note_try(visit: Visit, today: _Today, table: str) -> None:
    ticket = daily_deal.ticket(today.day.secret, visit.person.id)
    visit.work.put(TRY, ticket, table, expires_in=_seconds_to_keep(visit, today))


def _seconds_to_keep(visit: Visit, today: _Today) -> int:
    return int(today.calendar.end_of(today.name.day) - visit.work.now) + SPARE_SECONDS
