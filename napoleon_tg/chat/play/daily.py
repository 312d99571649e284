"""/daily, and each member's one try at it."""

from msgspec.structs import replace

from ...computer import Level
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Invite, Press, start_link
from ...screens.play import daily as screens
from ...screens.play import refusals, seats
from ...service import daily
from ...service.ledger_pages import open_ledger
from ...service.letters import to_player
from ...service.saving import save
from ...service.work import words_of
from ...store.documents import TABLE, TRY, Daily, Group, Recording
from ...table import Table, daily_deal, lobby
from ...table.daily_deal import DailyDeal
from ...table.kinds import MatchKind
from ...table.terms import DAY
from ..visit import EarlyAnswer, Membership, Visit
from . import playing, practice

SPARE_SECONDS = 3600
"""A try is remembered for this long after its day, in case the store's clock differs from the bot's."""


async def post(visit: Visit, text: str) -> Toast | None:
    if not visit.work.can_search:
        return screens.unavailable(visit.t)
    await daily.post(visit.work, visit.group, visit.terms, visit.request.topic)
    return None


async def play_button(visit: Visit, press: Press) -> Toast:
    """Takes the tapper to their private chat. If the bot may already write to them, their cards are there."""
    if not press.argument.isdigit():
        return refusals.stale(visit.t)
    group, day = visit.group, int(press.argument)
    if not await _try_under_way(visit, group, day):
        today, ticket = await _unused_ticket(visit, group, day)
        if visit.reachable:
            await _begin(visit, group, today, ticket)
        else:
            _note_try(visit, today, ticket, "")
    return seats.press_start(start_link(visit.request.bot, Invite.DAILY, group.id.lstrip("-"), str(day)), visit.t)


async def follow_link(visit: Visit, number: str, day: str) -> Toast | None:
    group = await visit.work.group_at(-int(number)) if number.isdigit() and day else None
    if group is None:
        return obstacles.bad_link(visit.t)
    if table := await _try_under_way(visit, group, int(day)):
        await save(visit.work, playing.send_again(visit, table))
        return None
    today, ticket = await _unused_ticket(visit, group, int(day))
    # If Telegram cannot say whether they are a member, their tap in the group shows that they are.
    membership, tapped = await visit.request.membership(group.chat), await visit.work.get(TRY, ticket) is not None
    if membership is Membership.OUTSIDER or (membership is Membership.UNKNOWN and not tapped):
        return obstacles.outsider(visit.t)
    await _begin(visit, group, today, ticket)
    return None


async def would_spoil(visit: Visit, recording: Recording) -> bool:
    """Whether the recording is of one of today's deals, which the sender has not yet played to its end."""
    entered, work = recording.contest, visit.work
    if entered is None or entered.day < daily_deal.day_of(work.now) or visit.person.id in recording.users:
        return False
    group = await work.group_at(int(entered.group))
    today = await daily.today(work, group.id) if group else None
    own = await _own_try(visit, today) if today else None
    table = await work.get(TABLE, own) if own else None
    return table is None or len(table.sheet) + len(table.passed) < recording.deal


async def _try_under_way(visit: Visit, group: Group, day: int) -> Table | None:
    own = visit.own_among(await visit.own_tables())
    return next(
        (
            table
            for table in own
            if table.contest and table.contest.day == day and int(table.contest.group) in group.chats
        ),
        None,
    )


async def _own_try(visit: Visit, today: Daily) -> str | None:
    """The id of the table at which the sender has had their try, if they have begun it."""
    tables = [await visit.work.get(TRY, daily_deal.ticket(secret, visit.person.id)) for secret in today.secrets]
    return next(filter(None, tables), None)


async def _unused_ticket(visit: Visit, group: Group, day: int) -> tuple[Daily, str]:
    """That day's deal and the sender's ticket for it. Ends the handler if they cannot have a try."""
    today = await daily.today(visit.work, group.id)
    if today is None or today.results.day != day:
        raise EarlyAnswer(screens.day_is_over(visit.t))
    ticket = daily_deal.ticket(today.secret, visit.person.id)
    # The day's scores also show a finished try, in case its ticket has been lost from the store.
    ledger = await open_ledger(visit.work, group.id)
    if await _own_try(visit, today) or today.results.has_finished(ledger.number_of(visit.person.id)):
        raise EarlyAnswer(screens.one_try(visit.t))
    if not visit.work.can_search:
        raise EarlyAnswer(screens.unavailable(visit.t))
    return today, ticket


async def _begin(visit: Visit, group: Group, today: Daily, ticket: str) -> None:
    work, person, day = visit.work, visit.person, today.results.day
    table = practice.private_table(visit, Level.HARD)
    table = replace(
        table, opened_as=MatchKind.DAILY, contest=DailyDeal(group.id, day, group.title), secret=today.secret
    )
    topic = visit.request.topic if visit.private else None
    change = lobby.prepared(table, person, daily_deal.SEAT, today.deals, work.now, topic)
    intro = screens.begun(group.title, day, change.table.terms.house, words_of(person))
    work.post(to_player(change.table.view(), person, intro))
    await save(work, change)
    _note_try(visit, today, ticket, table.id)
    daily.order_par(work, group.id, today)


def _note_try(visit: Visit, today: Daily, ticket: str, table: str) -> None:
    seconds = (today.results.day + 1) * DAY - visit.work.now
    visit.work.put(TRY, ticket, table, expires_in=int(seconds) + SPARE_SECONDS)
