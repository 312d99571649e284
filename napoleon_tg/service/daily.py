"""A group's daily deal: starting a new day, keeping its message up to date, par, and the end of a try."""

from msgspec.structs import replace

from ..rules import read_round
from ..scoreboard.daily import Results, Score, total
from ..screens import words
from ..screens.play import daily as screens
from ..store.documents import DAILY, Daily, Group, Posted
from ..store.letter_sorts import DailyLetter, Deletion
from ..table import Ending, Table, Terms, daily_deal
from ..table.daily_deal import DailyDeal
from .ledger_pages import open_ledger
from .letters import to_player
from .scorekeeping import note_group
from .work import Work, words_of

SLOW_CLOCK_DAYS = 7
"""A stored day may lie this far ahead of the clock. One that lies further was opened by a clock that ran fast."""


async def today(work: Work, group: str) -> Daily | None:
    """Today's daily deal, or None if nobody has asked for it yet.

    If the clock has stepped back, the later day stays.
    """
    daily = await work.get(DAILY, group)
    return daily if daily and 0 <= daily.results.day - daily_deal.day_of(work.now) <= SLOW_CLOCK_DAYS else None


async def post(work: Work, group: Group, terms: Terms, topic: int | None) -> None:
    """Posts today's message at the foot of the chat, and deletes any earlier one for today."""
    posted, day = Posted(group.chat, topic, terms.language), daily_deal.day_of(work.now)
    if daily := await today(work, group.id):
        _delete(work, daily.posted)
        daily = replace(daily, posted=posted)
    else:
        before, secret = await work.get(DAILY, group.id), daily_deal.new_secret(work.rng)
        results = before.results.turned_to(day) if before else Results(day)
        daily = Daily(secret, daily_deal.deals(secret, terms.house), results, posted)
    order_par(work, group.id, daily)
    await _show(work, group, daily)


async def refresh(work: Work, group: Group) -> None:
    """Brings today's message up to date, if it was asked for in the group's current chat."""
    if (daily := await today(work, group.id)) and daily.posted.chat == group.chat:
        await _show(work, group, daily)


async def sent(work: Work, chat: int, day: int, message: int) -> None:
    """Records the id of the day's message once it is sent. If the day had another message, that one is deleted."""
    group = await work.group_at(chat)
    if group and (daily := await work.get(DAILY, group.id)) and daily.results.day == day:
        if (daily.posted.chat, daily.posted.message) != (chat, message):
            _delete(work, daily.posted)
        work.put(DAILY, group.id, replace(daily, posted=replace(daily.posted, chat=chat, message=message)))


def order_par(work: Work, group: str, daily: Daily) -> None:
    if daily.results.par is None:
        work.set_timer(DAILY.name(group), work.now)


async def par_wanted(work: Work, group: str) -> Daily | None:
    daily = await work.get(DAILY, group)
    if daily and daily.results.par is None:
        return daily
    work.set_timer(DAILY.name(group), None)
    return None


async def note_par(work: Work, group_id: str, asked: Daily, score: Score | None) -> None:
    """Records par for the next deal of `asked`.

    If there is no score, par waits until somebody asks for the day again.
    """
    daily, group = await work.get(DAILY, group_id), await work.group_at(int(group_id))
    if score is None or daily is None or group is None:
        work.set_timer(DAILY.name(group_id), None)
    elif (daily.secret, daily.results.par_by_deal) == (asked.secret, asked.results.par_by_deal):
        daily = replace(daily, results=replace(daily.results, par_by_deal=(*daily.results.par_by_deal, score)))
        work.put(DAILY, group_id, daily)
        if daily.results.par is not None and await today(work, group_id):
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
    group, results = await work.group_at(int(entered.group)), None
    if group and (daily := await today(work, group.id)) and table.secret in daily.secrets:
        ledger = await open_ledger(work, group.id)
        if daily.results.has_finished(ledger.number_of(person.id)):
            work.post(to_player(view, person, screens.finished_again(view, score, t)))
            return
        results = daily.results.with_score(ledger.enrol(person.id), score)
        ledger.keep(ledger.book)
        await note_group(work, [person.id], group.id)
        await _show(work, group, replace(daily, results=results))
    work.post(to_player(view, person, screens.finished(view, score, results, t)))


async def _show(work: Work, group: Group, daily: Daily) -> None:
    """Saves the day, and brings its message up to date."""
    work.put(DAILY, group.id, daily)
    results, posted = daily.results, daily.posted
    people = await (await open_ledger(work, group.id)).people(screens.listed(results))
    screen = screens.challenge(results, people, read_round(daily.deals[0]).public.house, words(posted.language))
    message = posted.message if posted.chat == group.chat else None
    work.post(DailyLetter(group.chat, screen, results.day, posted.topic, message), f"daily:{results.day}")


def _delete(work: Work, posted: Posted) -> None:
    if posted.message is not None:
        work.post(Deletion(posted.chat, posted.message, posted.topic), f"delete:{posted.message}")
