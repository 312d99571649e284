"""A past for a group: whole matches played at random, straight into the bot's store, in a few milliseconds each."""

import contextlib
import random
import re
import time
from collections import Counter, namedtuple

from napoleon_tg.rules import outcome
from napoleon_tg.service import Service, groups
from napoleon_tg.service.saving import save
from napoleon_tg.store.store import Store
from napoleon_tg.table import Change, Ending, Length, Pace, Person, Stage, Terms, lobby, match
from tests.support.rounds import random_action

Row = namedtuple("Row", "points wins")
_RANKED = re.compile(r"^\d+\. (.+?) ([+-]\d+|0)(?: · (?:🏆(\d+)|(\d+) \w+))?$", re.MULTILINE)
_RATED = re.compile(r"^\d+\. (.+?) (?:[+-]\d+|0) · (\d+\??)$", re.MULTILINE)


def read_ranking(message):
    """Each name's row, from the top of a ranking by points."""
    rows = _RANKED.findall(message.text)
    return {name: Row(int(points), int(cups or wins or 0)) for name, points, cups, wins in rows}


def read_ratings(message):
    """Each name's rating, from a ranking by rating."""
    assert message.button("Rating").style == "primary"
    return dict(_RATED.findall(message.text))


def tally(matches):
    """The ranking after whole matches, each given as its totals by name."""
    points, wins = Counter(), Counter()
    for totals in matches:
        points.update(totals)
        wins.update(name for name, total in totals.items() if total == max(totals.values()))
    return {name: Row(points[name], wins[name]) for name in points}


def tally_with_matches(matches):
    """The same as an export has it, with each name's points, matches and wins."""
    played = Counter(name for totals in matches for name in totals)
    return {name: (row.points, played[name], row.wins) for name, row in tally(matches).items()}


class Played:
    def __init__(self, table, names, outcomes):
        self.table = table
        self.names = names
        """In seat order."""
        self.outcomes = outcomes

    @property
    def totals(self):
        return {name: sum(result.points[seat] for result in self.outcomes) for seat, name in enumerate(self.names)}


class Season:
    def __init__(self, redis, bot_id, clock=time.time):
        self.redis = redis
        self.service = Service(Store(redis, bot_id), Pace(), clock)
        self._seed = 0

    @classmethod
    @contextlib.asynccontextmanager
    async def at(cls, redis_server, telegram):
        async with redis_server.client() as redis:
            yield cls(redis, telegram.bot.id)

    async def play(self, group, people, rounds=2, *, days_ago=0, announced=False, terms=None, stop_after=None):
        """One match, which may be called off. Unless it is `announced`, no chat hears of it."""
        self._seed += 1
        people = [Person(person.id, person.first_name, language=person.language_code) for person in people]

        async def step(work):
            work.now, work.rng = work.now - days_ago * 24 * 3600, random.Random(self._seed)
            post, work.mark = work.post, lambda table: None
            work.post = lambda letter, merge=None: announced and letter.chat == group.id and post(letter, merge)
            known = await work.group_at(group.id) or groups.found(work, group.id, group.title, None)
            venue, agreed = groups.venue_of(known, None), terms or Terms(length=Length(rounds))
            table = lobby.open_table(work.new_table_id(), venue, agreed, work.pace, people[0].id, work.now)
            table = lobby.seat_again(table, people, max(0, 4 - len(people))).table
            return await _play_out(work, lobby.start(table, people[0].id, work.now, work.rng).table, stop_after)

        return await self.service.run(step)

    async def traces(self, person):
        """The keys whose name or content holds this person's id or name."""
        found = []
        async for key in self.redis.scan_iter():
            is_text = await self.redis.type(key) == b"string"
            content = (await self.redis.get(key) or b"") if is_text else b" ".join(await self.redis.zrange(key, 0, -1))
            marks = filter(None, (str(person.id), person.first_name, person.last_name))
            if any(mark.encode() in key + content for mark in marks):
                found.append(key.decode())
        return found


async def _play_out(work, table, stop_after):
    outcomes = []
    await save(work, Change(table))
    while table.stage is Stage.PLAYING:
        if len(outcomes) == stop_after:
            await save(work, change := match.end(table, Ending.STOPPED, called_off=True))
        elif (seat := table.on_turn) is None:
            change = match.deal_next(table, work.now, work.rng)
        else:
            change = match.move(table, seat, random_action(table.round.view(seat), work.rng), work.now)
        if len(change.table.sheet) > len(table.sheet):
            outcomes.append(outcome(change.table.public))
            await save(work, change)
        table = change.table
    return Played(
        table.id, [seat.person.name if seat.person else f"computer {seat.marshal}" for seat in table.seats], outcomes
    )
