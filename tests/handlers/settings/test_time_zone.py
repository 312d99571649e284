"""/timezone in a group, and what follows the zone."""

import re
from datetime import UTC, datetime

import pytest

from napoleon_tg.scoreboard.ledger import Voiding
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import BOOK, DAILY, GROUP
from tests.support.tries import begin, finish


async def zone_of(desk, group):
    return (await desk.get(GROUP, group.id)).calendar.zone


async def test_an_admin_sets_it_and_sees_the_local_time(desk, people, group):
    desk.set_clock(datetime(2031, 1, 9, 23, 20, tzinfo=UTC))
    assert "Only an admin" in (await desk.ask(people[1], "/timezone Rome", group)).text
    assert "/timezone: UTC" in (await desk.ask(people[1], "/settings", group)).text
    assert "Fri, Jan 10, 00:20" in (await desk.ask(people[0], "/fuso Roma", group)).text
    assert "/timezone: Rome" in (await desk.ask(people[1], "/settings", group)).text


async def test_an_unclear_place_gets_choices_that_only_an_admin_can_take(desk, people, group):
    question = await desk.ask(people[0], "/timezone new yrok", group)
    assert "not sure" in question.text and await zone_of(desk, group) == "UTC"
    assert "Only an admin" in (await desk.tap(people[1], "New York", question)).text
    await desk.tap(people[0], "New York", question)
    assert await zone_of(desk, group) == "America/New_York"
    assert "out of date" in (await people[0].tap_data(desk.current(question), "1:zone:::../../etc/passwd")).text


async def test_months_follow_the_zone_and_a_recount_moves_no_round(desk, people, group):
    desk.set_clock(datetime(2031, 1, 31, 23, 20, tzinfo=UTC))
    first = await desk.season.play(group, people, 2)
    await desk.send(people[0], "/timezone Rome", group)
    await desk.season.play(group, people, 3)

    async def rounds_by_month():
        months = (await desk.get(BOOK, group.id)).board.months
        return {month: {own.rounds for own in standings.values()} for month, standings in months.items()}

    async def void_and_restore(work):
        for void in (True, False):
            await (await open_ledger(work, str(group.id))).append(Voiding(int(work.now), first.table, void))

    assert await rounds_by_month() == {"2031-01": {2}, "2031-02": {3}}
    await desk.run(void_and_restore)
    await desk.settled()
    assert await rounds_by_month() == {"2031-01": {2}, "2031-02": {3}}


async def test_the_history_has_local_dates(desk, people, group):
    desk.set_clock(datetime(2031, 1, 9, 23, 20, tzinfo=UTC))
    await desk.season.play(group, people)
    assert re.search(r"Jan 9.*23:20.*UTC", (await desk.ask(people[0], "/history", group)).text, re.S)
    await desk.send(people[0], "/timezone Rome", group)
    text = (await desk.ask(people[0], "/history", group)).text
    assert re.search(r"Jan 10.*00:20", text) and "UTC" not in text


@pytest.mark.parametrize("place", ["Auckland", "Honolulu"])
async def test_a_change_repeats_no_daily_deal_and_breaks_no_streak(desk, people, group, no_par, place):
    desk.set_clock(datetime(2031, 1, 9, 9, tzinfo=UTC))
    days = []
    for step in range(8):
        await desk.send(people[0], "/daily", group)
        if (day := (await desk.get(DAILY, group.id)).results.day) not in days:
            days.append(day)
            await finish(desk, await begin(desk, people[0], group))
        if step == 1:
            await desk.send(people[0], f"/timezone {place}", group)
        await desk.pass_time(hours=9)
    (record,) = (await desk.get(DAILY, group.id)).results.records.values()
    assert days == list(range(days[0], days[0] + len(days))) and record.streak == len(days) >= 3
