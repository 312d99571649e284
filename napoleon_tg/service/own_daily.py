"""A person's own daily deal, which they play against par."""

from msgspec.structs import replace

from ..rules import HouseRules
from ..scoreboard.daily import OWNER, Days, Results, Score
from ..screens import Screen
from ..screens.play import daily as daily_screens
from ..screens.play import own_daily as screens
from ..store.documents import OWN_DAILY, Account, DaysDeals
from ..table import Table, daily_deal
from . import par
from .work import Work, words_of


async def today(work: Work, account: Account) -> DaysDeals | None:
    """Today's deals, or None if the person has not asked for them yet."""
    day = await work.get(OWN_DAILY, account.person.id)
    return day if day and day.results.is_current(account.calendar.day_at(work.now)) else None


async def open_today(work: Work, account: Account) -> DaysDeals:
    user, day = account.person.id, await today(work, account)
    if day is None:
        number, before = account.calendar.day_at(work.now), await work.get(OWN_DAILY, user)
        secret, results = (
            daily_deal.new_secret(work.rng),
            before.results.turned_to(number) if before else Results(number),
        )
        day = DaysDeals(secret, daily_deal.deals(secret, HouseRules()), results)
        work.put(OWN_DAILY, user, day)
    par.order(work, OWN_DAILY, user, day)
    return day


async def record(work: Work, account: Account) -> Days:
    day = await work.get(OWN_DAILY, account.person.id)
    if day is None:
        return Days()
    days = day.results.records_on(account.calendar.day_at(work.now)).get(OWNER, Days())
    if OWNER not in day.results.scores or day.results.par is None:
        return days
    # Nobody else can change this day's result, so it counts before the day is over.
    decided = day.results.records_on(day.results.day + 1)[OWNER]
    return replace(days, played=decided.played, won=decided.won)


async def finish(work: Work, table: Table, account: Account, score: Score) -> Screen:
    """Records the score of a try, and gives what its player is told."""
    day, t = await today(work, account), words_of(account.person)
    if day is None or day.secret != table.secret:
        return screens.too_late(table.view(), score, t)
    if day.results.has_finished(OWNER):
        return daily_screens.finished_again(table.view(), score, t)
    results = day.results.with_score(OWNER, score)
    work.put(OWN_DAILY, account.person.id, replace(day, results=results))
    par.order(work, OWN_DAILY, account.person.id, day)
    return screens.result(results, account.calendar, t)


async def show_par(work: Work, user: str) -> None:
    """Tells the result to someone who has finished before the computer."""
    account, day = await work.account(int(user)), await work.get(OWN_DAILY, user)
    if account and day and OWNER in day.results.scores:
        work.tell(account.person, screens.result(day.results, account.calendar, words_of(account.person)), silent=True)
