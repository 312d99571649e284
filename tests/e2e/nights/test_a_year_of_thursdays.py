"""A weekly night in Rome, across the change to summer time and the end of a season, with a kill -9 at the hour."""

import asyncio
import time
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from napoleon_tg.store.documents import GROUP
from napoleon_tg.table import Length
from tests.support.club import said
from tests.support.menus import ask, turn
from tests.support.running.moved_clock import STEPPABLE, set_clock
from tests.support.scores.honours import crowned, leaders, points_in, summed
from tests.support.scores.made_up_past import read_ranking
from tests.support.scores.tally import Tally
from tests.support.tables import Table
from tests.support.waiting import TIMEOUT, until

# Nine in the evening in Rome, written in UTC. Summer time begins on 28 March.
WINTER, SUMMER = datetime(2032, 3, 25, 20, tzinfo=UTC), datetime(2032, 4, 1, 19, tzinfo=UTC)
NEW_YEAR, JANUARY = datetime(2032, 12, 31, 23, tzinfo=UTC), datetime(2033, 1, 6, 20, tzinfo=UTC)


@pytest.fixture
async def bot(telegram, new_bot):
    """It starts on the Monday before the first night, whatever today is."""
    bot, monday = new_bot(command=STEPPABLE), (WINTER - timedelta(days=3)).timestamp()
    telegram.clock.advance(monday - telegram.clock.now())
    set_clock(bot, monday - time.time())
    return await bot.start()


class Thursdays:
    def __init__(self, telegram, bot, club, people, group):
        self.telegram, self.bot, self.club, self.people, self.group = telegram, bot, club, people, group

    async def go_to(self, when):
        steps = self.bot.log.count("has stepped")
        self.telegram.clock.advance(when.timestamp() - self.telegram.clock.now())
        set_clock(self.bot, when.timestamp() - time.time())
        async with asyncio.timeout(TIMEOUT):
            while self.bot.log.count("has stepped") == steps:
                await asyncio.sleep(0.05)

    async def expect_at(self, when, text="", **options):
        last = self.group.messages[-1]
        await self.go_to(when)
        return await self.group.expect(text, after=last, timeout=TIMEOUT, **options)

    async def night(self, hour, *, matches=2, kill=False):
        """Returns the evening's points by the umpire's count, once it is time for its summary."""
        group, people = self.group, self.people
        call = await self.expect_at(hour - timedelta(days=1), button="I'm in")
        assert "21:00" in call.text
        for person in people:
            await person.tap(call, "I'm in")
        await self.go_to(hour - timedelta(minutes=1))
        table = Table(self.telegram, group, boldness=1)
        table._opened_after = await ask(people[0], "/ranking", group, expect="Ranking")
        assert not table.lobby
        if kill:
            # The first word of the night has reached Telegram, and the bot never hears that it has.
            self.telegram.on_call = lambda call: call.method == "sendMessage" and self.bot.process.kill()
            set_clock(self.bot, hour.timestamp() - time.time())
            await self.bot.exited()
            self.telegram.on_call = None
            await self.bot.start()
        else:
            await self.go_to(hour)
        await until(lambda: table.lobby)
        await self.club.settled()
        assert len(await self.club.run(self._tables)) == 1, "It has fired once"
        for person in people:
            await person.tap(person.chat.newest("is beginning"), "Join")
            table.add(person)
        tallies = []
        for _ in range(matches):
            if tallies:
                await table.rematch()
            tallies.append(Tally(table))
            await table.start()
            await table.play_to_end()
        await self.club.settled()
        assert [tally.rounds for tally in tallies] == [1] * matches
        await self.go_to(hour + timedelta(minutes=45))
        return summed(*(tally.totals for tally in tallies))

    async def _tables(self, work):
        return (await work.group_at(self.group.id)).all_tables


async def one_round_a_match(work, chat):
    """The settings menu offers no match as short as this."""
    group = await work.group_at(chat.id)
    work.put(GROUP, group.id, replace(group, terms=replace(group.terms, length=Length(1))))


async def test_a_weekly_night_in_rome_with_a_winner_each_evening_and_a_champion(telegram, bot, empty_club):
    ann, *_ = people = empty_club.people()
    group = telegram.group("Card night", people)
    club = Thursdays(telegram, bot, empty_club, people, group)

    async def ranked(words):
        return {name: row.points for name, row in read_ranking(await ask(ann, f"/ranking {words}", group)).items()}

    for person in people:
        await ask(person, "/start")
    for command in ("/timezone Rome", "/season yearly", "/night every Thursday 21:00"):
        await ask(ann, command, group)
    await empty_club.run(lambda work: one_round_a_match(work, group))

    winter = await club.night(WINTER)
    picture = await group.expect("Mar 25, 2032", timeout=TIMEOUT)
    assert picture.photo and not picture.sound and crowned(picture, winter) == leaders(winter)
    group.forbids = {"photos"}  # From here on, the points come as text.
    summer = await club.night(SUMMER, kill=True)
    assert points_in(await group.expect("Apr 1, 2032", timeout=TIMEOUT)) == summer

    await club.go_to(NEW_YEAR - timedelta(minutes=1))
    year = summed(winter, summer)
    assert await ranked("season") == year and not said(group, "The season is over")
    closing = await club.expect_at(NEW_YEAR, "The season is over: 2032")
    assert points_in(closing) == year and crowned(closing, year) == leaders(year)

    january = await club.night(JANUARY, matches=1)
    assert (await ranked("2032"), await ranked("2033")) == (year, january)
    page = await ask(ann, "/history", group)
    for label, points in (("Evenings", january), ("Older", summer), ("Older", winter)):
        assert points_in(await turn(ann, page, label)) == points
    assert len(said(group, "the evening!")) == 2, "One match makes no evening's winner"
