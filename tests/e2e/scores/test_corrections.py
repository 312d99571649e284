"""Seasons and voidings, through the real bot, against the test's own tally."""

import asyncio
import random

import pytest

from benchmarks.direct_service import DirectService
from benchmarks.ledger.long_ledger import fill_ledger
from napoleon_tg.store.backup.restoring import restore
from napoleon_tg.store.documents import RECOUNT
from napoleon_tg.table import Pace, Person
from tests.support.backups import take_snapshot
from tests.support.menus import ask, turn, walk
from tests.support.running.relays import Relay
from tests.support.scores.honours import crowned, leaders
from tests.support.scores.made_up_past import read_ranking, read_ratings, tally, tally_with_matches
from tests.support.scores.tally import Tally
from tests.support.scores.workbook import counted_points, export, rows, standings
from tests.support.tables import open_table


async def test_a_season_a_voiding_and_the_export_equal_the_tally(telegram, bot, people, group):
    ann, bo, *_ = people

    async def play():
        table = await open_table(telegram, people, "/new 1", group=group, tap_again_after=None)
        umpire = Tally(table)
        await table.play_to_end()
        return dict(umpire.totals)

    first = await play()
    ratings = read_ratings(await ask(ann, "/ranking rating", group, expect="Ranking"))
    second = await play()
    menu = await walk(bo, "/ranking", group, "Season")
    assert "Only an admin" in (await bo.tap(menu, "New season")).text
    await turn(ann, menu, "New season")
    assert (await turn(ann, menu, "Back")).text == menu.text
    question = await turn(ann, menu, "New season")
    assert "Only an admin" in (await bo.tap(question, "End the season")).text
    await turn(ann, question, "End the season")
    assert "already over" in (await ann.tap_data(menu, question.button("End the season").callback_data)).text
    season = tally([first, second])
    closing = await group.expect("The season is over")
    assert closing.photo and crowned(closing, season) == leaders({name: row.points for name, row in season.items()})
    assert read_ranking(empty := await turn(ann, menu, "Season 2")) == {}
    assert "so it goes on" in (await ann.tap(empty, "New season")).text

    sheet = await walk(ann, "/history", group, "2")
    assert "Only an admin" in (await bo.tap(sheet, "Void match")).text
    data = sheet.button("Void match").callback_data
    for made_up in (data.replace("::v2", "::v1"), data.replace("::v2", "::v9"), data.replace("::v", "::x")):
        assert "out of date" in (await ann.tap_data(sheet, made_up)).text
    assert "voided" in (await turn(ann, await turn(ann, sheet, "Void match"), "Confirm")).text
    await group.expect("Ann has voided match 2")
    assert "already void" in (await ann.tap_data(sheet, data)).text
    assert read_ratings(await ask(ann, "/ranking rating", group, expect="Ranking")) == ratings
    assert "🥇" not in (await ask(ann, "/score", group, expect="voided")).text

    third = await play()

    async def check(old, new):
        menu = await ask(bo, "/ranking", group, expect="Ranking")
        assert read_ranking(menu) == tally(old + new)
        for label, matches in (("Tonight", old + new), ("Season", new), ("‹ Season 1", old)):
            assert read_ranking(await turn(bo, menu, label)) == tally(matches)
        book = await export(bo, group)
        assert standings(book) == tally_with_matches(old + new)
        assert counted_points(book) == {name: row.points for name, row in tally(old + new).items()}
        return {(row["Match"], row["Season"], row["Result"]) for row in rows(book["Matches"])}

    assert await check([first], [third]) == {(1, 1, "counted"), (2, 1, "voided"), (3, 2, "counted")}
    await turn(ann, sheet, "Count it again")
    await group.expect("count again")
    assert await check([first, second], [third]) == {(1, 1, "counted"), (2, 1, "counted"), (3, 2, "counted")}


@pytest.fixture
async def relayed_bot(new_bot, redis_server):
    """It reaches its store through the test's own process, so it cannot run ahead while that is kept waiting."""
    async with Relay(redis_server.socket) as relay:
        bot = await new_bot(REDIS_URL=f"redis://127.0.0.1:{relay.port}").start()
        yield bot
        await bot.close()


async def test_a_recount_survives_a_kill_a_backup_and_further_play(telegram, season, relayed_bot, people, group):
    ann, bot, store = people[0], relayed_bot, season.service.store
    players = [Person(person.id, person.name) for person in people]
    matches = await fill_ledger(DirectService(store, Pace(), random.Random(1)), group.id, group.title, players, 4000)

    async def progress():
        (body,) = await store.read([RECOUNT.name(group.id)])
        return RECOUNT.decode(group.id, body).page if body else 0

    async def ranking_once_recounted():
        while await progress():
            await asyncio.sleep(0.05)
        return await ask(ann, "/ranking", group, expect="Ranking")

    before = await ask(ann, "/ranking", group, expect="Ranking")
    sheet = await walk(ann, "/history 700", group, "700")
    await turn(ann, sheet, "Void match")
    for label in ("Confirm", "Count it again"):
        ann.tap(await group.expect(button=label), label)
        while await progress() < 8:
            await asyncio.sleep(0.005)
        await bot.kill()
        assert await progress(), "It was killed in mid-recount"
        if label == "Confirm":
            await bot.start()
            assert read_ranking(await ranking_once_recounted()) == tally(matches[:699] + matches[700:])
    keys = (await take_snapshot(store, telegram.bot.id)).keys
    await season.redis.flushall()
    await restore(store, keys)
    await bot.start()
    assert (await ranking_once_recounted()).text == before.text
    assert not [name for name, _ in await store.timers(float("inf"), -1) if name.startswith("recount:")]

    await walk(ann, "/history 1", group, "1", "Void match", "Confirm")
    later = await season.play(group, people)
    assert read_ranking(await ranking_once_recounted()) == tally([*matches[1:], later.totals])


async def test_a_season_that_waits_for_a_match_ends_with_it_after_a_kill(empty_club, season, bot, people, group):
    await season.play(group, people)
    table = await empty_club.table(people, group=group)
    await walk(people[0], "/ranking", group, "Season", "New season", "Wait for the end")
    await bot.kill()
    await bot.start()
    podium = await table.end()
    assert (await group.expect("The season is over")).id > podium.id
