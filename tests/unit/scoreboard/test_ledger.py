"""The sums are only a cache: whatever happens to a group, they equal a recount, and a tally of the test's own."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from napoleon_tg.scoreboard import History, Scoreboard
from napoleon_tg.scoreboard.counting import closed_season, count
from napoleon_tg.scoreboard.ledger import NewSeason, Opening
from napoleon_tg.service import merging
from napoleon_tg.service.scores import recounting, scorekeeping
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import HISTORY, SCOREBOARD, SEASON
from napoleon_tg.table import Ending, Length, Person, Presence, Seat, Stage, Table, Terms, Venue
from tests.support.scores.made_up_past import tally_with_matches
from tests.support.scores.made_up_results import NOW, after, round_

USERS = range(11, 19)
GROUP = "-1"


class League:
    """Three tables at a time, with computers, leavers and newcomers, under an admin who cannot leave things alone."""

    def __init__(self, seed):
        self.rng, self.now = random.Random(seed), NOW
        self.live, self.finished, self.void = {}, [], set()
        self.rounds = []

    async def step(self, work):
        rng = self.rng
        work.now = self.now = self.now + rng.choice((60, 60, 3600, 7 * 3600, 9 * 24 * 3600))
        ledger, chance = await open_ledger(work, GROUP), rng.random()
        if chance < 0.04 and self.finished:
            table = rng.choice(self.finished)
            self.void ^= {table}
            await scorekeeping.set_void(work, GROUP, table, table in self.void)
        elif chance < 0.06:
            await scorekeeping.new_season(ledger)
        elif chance < 0.07:
            ledger.forget(user := rng.choice(USERS))
            self.rounds = [(table, who, points) for table, who, points in self.rounds if who != user]
        elif chance < 0.2:
            await recounting.go_on(work, GROUP)
        else:
            await self._play(work, rng.randrange(3))

    async def _play(self, work, topic):
        rng = self.rng
        table = self.live.pop(topic, None) or self._new_table(topic)
        if rng.random() < 0.1:
            table = table.with_seat(rng.randrange(4), presence=Presence.LEFT)
        if rng.random() < 0.1 and (user := rng.choice(USERS)) not in table.known:
            table = replace(table, former=table.people).with_seat(0, person=Person(user, ""), presence=Presence.HERE)
        holders = tuple(seat.holder and seat.holder.id for seat in table.seats)
        entry = round_(*rng.sample(range(4), 2), made=rng.random() < 0.6, holders=holders)
        table = replace(table, sheet=(*table.sheet, entry))
        if len(list(filter(None, holders))) > 1:
            self.rounds += [(table.id, *scored) for scored in zip(holders, entry.outcome.points, strict=True)]
        await scorekeeping.round_ended(work, table, GROUP)
        if len(table.sheet) < table.rounds and rng.random() < 0.9:
            self.live[topic] = table
            return
        ending = Ending.COMPLETE if len(table.sheet) == table.rounds else Ending.STOPPED
        await scorekeeping.match_ended(work, replace(table, stage=Stage.OVER, ending=ending), GROUP)
        self.finished.append(table.id)

    def _new_table(self, topic):
        seats = tuple(Seat(user and Person(user, "")) for user in self.rng.sample([*USERS, None, None, None], 4))
        terms = Terms(length=Length(self.rng.randint(1, 5)))
        return Table(id=f"t{self.now:.0f}", venue=Venue(GROUP, -1, topic), terms=terms, turn_seconds=60, seats=seats)


async def read(season, group=GROUP):
    async def step(work):
        ledger = await open_ledger(work, group)
        seasons = [await work.get(SEASON, ledger.id(n)) for n in range(1, ledger.book.board.season.number)]
        return ledger, await ledger.items(ledger.book.pages), seasons

    return await season.service.run(step)


async def finish_recount(season, group=GROUP):
    while (await read(season, group))[0].book.recounting:
        await season.service.run(lambda work: recounting.go_on(work, group))


@pytest.mark.parametrize("seed", range(3))
async def test_the_sums_equal_those_of_a_ledger_in_which_the_void_matches_were_never_played(season, seed):
    league, compared = League(seed), Counter()
    for step in range(400):
        await season.service.run(league.step)
        if step % 10:
            continue
        if step % 100 == 90:
            await finish_recount(season)
        ledger, items, seasons = await read(season)
        compared[ledger.book.recounting] += 1
        if ledger.book.recounting:
            continue
        board, closed = Scoreboard(), []
        for item in items:
            closed += [closed_season(board, item)] if isinstance(item, NewSeason) else []
            board = board if getattr(item, "table", None) in league.void else count(board, item)
        assert (ledger.book.board, seasons) == (board, closed)
        points = Counter()
        for table, user, gain in league.rounds:
            points[user] += gain * (table not in league.void)
        for number, user in ledger.roster.items():
            assert (board.records[number].standing.points if number in board.records else 0) == points[user]
    assert compared[True] and compared[False] > 10, "Play went on during recounts, and between them"


async def test_a_lost_book_is_worked_out_again_and_nothing_is_written_over(season):
    league = League(0)
    for _ in range(200):
        await season.service.run(league.step)
    await finish_recount(season)
    before, *kept = await read(season)
    await season.redis.delete(*await season.redis.keys("*:book:*"))
    await finish_recount(season)
    recovered, *found = await read(season)
    assert (recovered.book, found) == (before.book, kept)


async def test_a_supergroup_that_played_before_it_was_known_joins_the_groups_ledger(telegram, season, people, group):
    ed = telegram.person("Ed")
    early = telegram.group("Card night", [*people, ed])
    played = [await season.play(chat, players) for chat, players in ((group, people), (early, [ed, *people[:0:-1]]))]
    void = await season.play(early, people)

    async def meanwhile(work):
        await scorekeeping.new_season(await open_ledger(work, str(early.id)))
        await scorekeeping.set_void(work, str(early.id), void.table, True)

    await season.service.run(meanwhile)
    await season.service.run(lambda work: merging.upgrade(work, group.id, early.id))
    await finish_recount(season, str(group.id))

    ledger, _, (closed,) = await read(season, str(group.id))
    names = {ledger.number_of(person.id): person.name for person in (*people, ed)}
    for standings in (dict(ledger.book.board.ranking(0, monthly=False)), closed.standings):
        rows = {names[who]: (own.points, own.matches, own.wins) for who, own in standings.items()}
        assert rows == tally_with_matches([match.totals for match in played])
    assert [(match.number, match.table) for match in await ledger.latest(9)] == [
        (3, void.table),
        (2, played[1].table),
        (1, played[0].table),
    ]
    assert {key.split(b":")[2] for key in await season.redis.keys(f"*{early.id}*")} == {b"chat", b"letter"}
    (letter,) = await season.redis.keys(f"*:letter:{early.id}:*")
    assert b"A correction has changed the champion" in await season.redis.get(letter)
    assert (await season.service.run(lambda work: work.account(ed.id))).groups == (str(group.id),)


async def test_two_opening_balances_add_up_when_their_groups_become_one(season):
    async def step(work):
        for group, holders in ((GROUP, (11, 12, 13, 14)), ("-2", (15, 11, 12, 13))):
            work.put(SCOREBOARD, group, after(round_(0, 1, holders=holders)))
            work.put(HISTORY, group, History())

    await season.service.run(step)
    await season.service.run(lambda work: merging.merge_documents(work, GROUP, "-2"))
    ledger, items, _ = await read(season)
    assert list(map(type, items)) == [Opening, Opening]
    points = {ledger.roster[who]: own.points for who, own in ledger.book.board.ranking(NOW, monthly=True)}
    assert points == {11: 4, 15: 3, 12: -1, 14: -2, 13: -4}
