from math import inf

from napoleon_tg.scoreboard.daily import Days, Results, Score
from napoleon_tg.scoreboard.ledger import Voiding
from napoleon_tg.service import Service, daily, groups, merging
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import DAILY, Daily, Posted
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace, Terms, daily_deal
from napoleon_tg.zones import Calendar


async def test_the_days_of_a_supergroup_that_spoke_early_are_added_to_its_groups(empty_club):
    async def play(work, chat, day, users):
        groups.found(work, chat, "Card night", None)
        ledger, results = await open_ledger(work, str(chat)), Results(Calendar().day_at(work.now) + day)
        for points, user in enumerate(users):
            results = results.with_score(ledger.enrol(user), Score(points, 0))
        ledger.keep(ledger.book)
        work.put(
            DAILY, chat, Daily(str(chat), daily_deal.deals("", Terms().house), results, posted=Posted(chat, None, "en"))
        )

    async def look(work):
        roster, results = (await open_ledger(work, "-5")).roster, (await work.get(DAILY, "-5")).results
        assert await work.get(DAILY, -1005) is None
        return {roster[who]: days for who, days in results.records.items()}, {roster[who] for who in results.scores}

    await empty_club.run(lambda work: play(work, -5, -1, [1, 2]))
    await empty_club.run(lambda work: play(work, -1005, 0, [3, 2]))
    await empty_club.run(lambda work: merging.upgrade(work, -5, -1005))
    records, finished = await empty_club.run(look)
    assert finished == {2, 3}
    assert records[1].streak == 1, "Yesterday's player can still play today"
    assert {user: Days(days.played, days.won) for user, days in records.items()} == {
        1: Days(1),
        2: Days(2, 1),
        3: Days(1),
    }


async def test_the_timers_of_a_supergroup_that_spoke_early_go_with_its_documents(redis_server):
    async def speak_early(work):
        groups.found(work, -5, "Card night", None)
        await daily.post(work, groups.found(work, -1005, "Card night", None), Terms(), None)
        await (await open_ledger(work, "-1005")).append(Voiding(0, "table", True))

    async with redis_server.client() as redis:
        service = Service(Store(redis, 1), Pace(60, 0, 0))
        await service.run(speak_early)
        await service.run(lambda work: merging.upgrade(work, -5, -1005))
        assert {name for name, _ in await service.store.timers(inf, -1)} == {"daily:-5", "recount:-5"}
