"""A group's daily deal: starting a new day, keeping its message up to date, and the end of a try."""

from msgspec.structs import replace

from ..rules import read_round
from ..scoreboard.daily import Results, Score, total
from ..screens import Screen, words
from ..screens.play import daily as screens
from ..store.documents import DAILY, Account, Daily, Group, Posted
from ..store.letter_sorts import Deletion, MenuEdit, TextLetter
from ..table import Ending, Person, Table, Terms, daily_deal
from ..table.daily_deal import DailyDeal
from . import own_daily, par
from .letters import to_player
from .scores.ledger_pages import open_ledger
from .scores.scorekeeping import note_group
from .work import Work, words_of

RECEIPT = "daily"


async def today(work: Work, group: Group) -> Daily | None:
    """Today's daily deal, or None if nobody has asked for it yet."""
    daily = await work.get(DAILY, group.id)
    return daily if daily and daily.results.is_current(group.calendar.day_at(work.now)) else None


async def post(work: Work, group: Group, terms: Terms, topic: int | None) -> None:
    """Posts today's message at the foot of the chat, and deletes any earlier one for today."""
    posted, day = Posted(group.chat, topic, terms.language), group.calendar.day_at(work.now)
    if daily := await today(work, group):
        _delete(work, daily.posted)
        daily = replace(daily, posted=posted)
    else:
        before, secret = await work.get(DAILY, group.id), daily_deal.new_secret(work.rng)
        results = before.results.turned_to(day) if before else Results(day)
        daily = Daily(secret, daily_deal.deals(secret, terms.house), results, posted=posted)
    par.order(work, DAILY, group.id, daily)
    await _show(work, group, daily)


async def refresh(work: Work, group: Group) -> None:
    """Brings today's message up to date, if it was asked for in the group's current chat."""
    if (daily := await today(work, group)) and daily.posted.chat == group.chat:
        await _show(work, group, daily)


async def sent(work: Work, chat: int, day: str, message: int) -> None:
    """Records the id of the day's message once it is sent. If the day had another message, that one is deleted."""
    group = await work.group_at(chat)
    if group and (daily := await work.get(DAILY, group.id)) and daily.results.day == int(day):
        if (daily.posted.chat, daily.posted.message) != (chat, message):
            _delete(work, daily.posted)
        work.put(DAILY, group.id, replace(daily, posted=replace(daily.posted, chat=chat, message=message)))


async def show_par(work: Work, group_id: str) -> None:
    if (group := await work.group_at(int(group_id))) and (daily := await today(work, group)):
        await _show(work, group, daily)


async def try_ended(work: Work, table: Table, entered: DailyDeal) -> None:
    """Scores a try that has ended, and tells its player.

    A try that has expired ends with no message, since the player has asked for nothing.
    """
    person, view = table.seats[daily_deal.SEAT].person, table.view()
    if not (person and person.id and view.public) or table.ending is Ending.EXPIRED:
        return
    t = words_of(person)
    if table.ending is not Ending.COMPLETE:
        work.post(to_player(view, person, screens.given_up(view, t)))
        return
    score = total(Score.of(entry.outcome, view.public.hand_size) for entry in table.sheet)
    if entered.group:
        said = await _finish(work, table, person, await work.group_at(int(entered.group)), score)
    else:
        said = await own_daily.finish(work, table, await work.account(person.id) or Account(person), score)
    work.post(to_player(view, person, said))


async def _finish(work: Work, table: Table, person: Person, group: Group | None, score: Score) -> Screen:
    """Records the score of a try at a group's deal, and gives what its player is told."""
    view, t = table.view(), words_of(person)
    if not (group and (daily := await today(work, group)) and table.secret in daily.secrets):
        return screens.finished(view, score, None, t)
    ledger = await open_ledger(work, group.id)
    if daily.results.has_finished(ledger.number_of(person.id)):
        return screens.finished_again(view, score, t)
    results = daily.results.with_score(ledger.enrol(person), score)
    await note_group(work, [person.id], group.id)
    await _show(work, group, replace(daily, results=results))
    return screens.finished(view, score, results, t)


async def _show(work: Work, group: Group, daily: Daily) -> None:
    """Saves the day, and brings its message up to date."""
    work.put(DAILY, group.id, daily)
    results, posted, house = daily.results, daily.posted, read_round(daily.deals[0]).public.house
    people = await (await open_ledger(work, group.id)).people(screens.listed(results))
    language = group.terms.language if group.language_settled else posted.language
    screen = screens.challenge(results, people, house, group.calendar, words(language))
    receipt = f"{RECEIPT}:{results.day}"
    if posted.message is not None and posted.chat == group.chat:
        work.post(MenuEdit(group.chat, screen, posted.message, posted.topic, receipt), receipt)
    else:
        work.post(TextLetter(group.chat, screen, posted.topic, receipt=receipt), receipt)


def _delete(work: Work, posted: Posted) -> None:
    if posted.message is not None:
        work.post(Deletion(posted.chat, posted.message, posted.topic), f"delete:{posted.message}")
