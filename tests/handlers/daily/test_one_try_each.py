"""Whatever befalls the group, the clock or the store, each person has one try and no result is lost."""

from datetime import timedelta

import pytest
from fakeredis import FakeAsyncRedis

from napoleon_tg.scoreboard.daily import Days
from napoleon_tg.service import Service
from napoleon_tg.store.backup import snapshot
from napoleon_tg.store.backup.restoring import restore
from napoleon_tg.store.documents import DAILY, GROUP, TABLE
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace, Stage
from tests.support.backups import take_snapshot
from tests.support.club import said
from tests.support.tries import begin, finish, play_out

pytestmark = pytest.mark.usefixtures("no_par")


async def is_refused(desk, person, group):
    return "had your try" in ((await desk.tap(person, "Play", group)).text or "")


async def test_a_supergroup_that_asks_before_the_notice_of_its_upgrade_keeps_both_days(desk, telegram):
    ann, bo, cy, di, ed = people = [desk.person(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")]
    group = telegram.group("Card night", people, kind="group")
    await desk.send(ann, "/daily", group)
    await finish(desk, await begin(desk, ann, group))
    begun_before = await begin(desk, bo, group)

    old = group.upgrade([])
    await desk.send(cy, "/daily", group)
    await finish(desk, await begin(desk, cy, group))
    begun_after, second_try = await begin(desk, di, group), await begin(desk, ann, group)
    old.deliver(old.messages[-1])
    await desk.settled()
    assert all(name in group.newest(button="Play").text for name in ("Ann", "Cy"))

    first = (await desk.get(DAILY, old.id)).results.scores
    for table in (begun_before, begun_after, second_try):
        await finish(desk, table)
    await finish(desk, await begin(desk, ed, group))
    results = (await desk.get(DAILY, old.id)).results
    assert said(ann.chat, "already have a score") and first.items() <= results.scores.items()
    assert list(results.records.values()) == [Days(1, 0, 1, 1, results.day)] * 5
    assert [await is_refused(desk, person, group) for person in people] == [True] * 5


async def test_a_try_that_was_given_up_before_the_notice_is_spent(desk, telegram, people):
    group = telegram.group("Card night", people, kind="group")
    await desk.send(people[0], "/daily", group)
    old = group.upgrade([])
    await desk.send(people[0], "/daily", group)
    await begin(desk, people[0], group)
    await desk.tap(people[0], "Card night", await desk.ask(people[0], "/leave"))
    old.deliver(old.messages[-1])
    assert await is_refused(desk, people[0], group)


async def test_the_day_stays_while_the_clock_is_three_days_slow(desk, people, group):
    ann, bo, *_ = people
    await desk.send(ann, "/daily", group)
    await finish(desk, await begin(desk, ann, group))
    before = await desk.get(DAILY, group.id)

    desk.bot.seconds_ahead -= timedelta(days=3).total_seconds()
    assert "Ann" in (await desk.ask(bo, "/daily", group)).text
    assert await is_refused(desk, ann, group)
    await finish(desk, await begin(desk, bo, group))

    desk.bot.seconds_ahead += timedelta(days=3).total_seconds()
    text = (await desk.ask(ann, "/daily", group)).text
    assert "Ann" in text and "Bo" in text and (await desk.get(DAILY, group.id)).secret == before.secret
    assert await is_refused(desk, bo, group)


@pytest.mark.parametrize("days", [365, -365])
async def test_a_day_opened_by_a_very_wrong_clock_blocks_nothing_and_gives_no_second_try(desk, people, group, days):
    ann, bo, cy, _ = people
    await desk.send(ann, "/daily", group)
    for person in (ann, bo):
        await finish(desk, await begin(desk, person, group))
    today = (await desk.get(DAILY, group.id)).results

    for change in (days, -days):
        desk.bot.seconds_ahead += timedelta(days=change).total_seconds()
        await desk.send(cy, "/daily", group)
    results = (await desk.get(DAILY, group.id)).results
    assert results.day == today.day
    assert _played_and_won(results.records) == _played_and_won(today.records_on(today.day + 1))
    assert await is_refused(desk, ann, group)
    assert not await is_refused(desk, cy, group)


def _played_and_won(records):
    return {who: (days.played, days.won) for who, days in records.items()}


@pytest.mark.parametrize("after_reading", [TABLE, GROUP], ids=["its table", "its group"])
async def test_a_try_that_ends_during_a_backup_is_scored_once_after_a_restore(
    desk, telegram, people, group, monkeypatch, after_reading
):
    await desk.send(people[0], "/daily", group)
    table = await begin(desk, people[0], group)
    read, ended = snapshot._Snapshot._read, []

    async def read_and_end_the_try(self, names):
        found = await read(self, names)
        if not ended and any(name.startswith(after_reading.name("")) for name in names):
            ended.append(await finish(desk, table))
        return found

    monkeypatch.setattr(snapshot._Snapshot, "_read", read_and_end_the_try)
    async with desk.bot.redis() as redis, FakeAsyncRedis(protocol=2) as empty:
        backup = await take_snapshot(Store(redis, telegram.bot.id), telegram.bot.id)
        restored = Service(Store(empty, telegram.bot.id), Pace())
        await restore(restored.store, backup.keys)
        if (await restored.run(lambda work: work.get(TABLE, table))).stage is Stage.PLAYING:
            await restored.run(play_out(table))
        results = (await restored.run(lambda work: work.get(DAILY, group.id))).results
    assert ended and len(results.scores) == 1 and [days.played for days in results.records.values()] == [1]
