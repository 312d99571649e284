"""A group from format 3 brings in last year's table, plays an evening from one phone, and keeps a true score."""

import re
from collections import Counter
from itertools import cycle

from tests.formats.guard import load
from tests.formats.old_store import load_chats, load_keys
from tests.support.menus import ask, turn
from tests.support.real_cards_pad import Pad
from tests.support.running.bot_process import RUN
from tests.support.running.redis_server import RedisServer
from tests.support.scores.workbook import counted_points, export, rows, standings
from tests.support.several_tables import tables_named
from tests.support.tables import parse_score

STORED_MATCH = {"Ann": -3, "Bo": -1, "Cy": 2, "Di": 2}
LAST_YEAR = {"Nonna": 42, "Ann": 17, "Zio Gino": -21, "Bo": -38}
PASTED = "/addpoints\nPlace\tName\tPoints\n1\tNonna\t42\n2\tANN\t+17\n\n3\tZio Gino\t−21\n4\tBo\t-38"
GUEST = "Zia"


class League:
    """The test's own tally, and the check of every screen against it."""

    def __init__(self, group, people):
        self.group, self.scorekeeper, self.readers = group, people[0], cycle(people)
        self.stored, self.added, self.matches = STORED_MATCH, {}, {}
        """`matches` has the pad of each of the evening's matches, by its number in /history."""

    async def read(self, command, expect):
        """People take turns, since each may only ask so often."""
        return await ask(next(self.readers), command, self.group, expect=expect)

    async def check(self):
        evening = [pad.totals for pad in self.matches.values()]
        played = [self.stored, *evening]
        points = summed(*played, self.added)
        matches = Counter(name for totals in played for name in totals)
        wins = Counter(name for totals in played for name in totals if totals[name] == max(totals.values()))

        assert ranked(await self.read("/ranking", "all time")) == points
        assert ranked(await self.read("/ranking season", "Season ")) == summed(*evening, self.added)
        assert ranked(await self.read("/ranking tonight", "tonight")) == summed(*evening)
        listed = (await self.read("/players", "Players")).text.split("\n\n")[0].splitlines()[1:]
        assert sorted(name.removesuffix(" 📵") for name in listed) == sorted({*points, *LAST_YEAR})
        for name, total in points.items():
            stats = (await self.read(f"/stats {name}", "Points")).text
            assert name in stats.partition("\n")[0] and int(re.search(r"Points: (\S+)", stats)[1]) == total, stats
        for number, totals in {1: self.stored, **{number: pad.totals for number, pad in self.matches.items()}}.items():
            history = await self.read(f"/history {number}", f"Match {number}")
            sheet = await turn(next(self.readers), history, str(number))
            assert scores_in(sheet, totals) == totals, sheet
        score = await ask(self.scorekeeper, "/score", self.group, expect="Final score")
        assert scores_in(score, evening[-1]) == evening[-1]

        book = await export(next(self.readers), self.group)
        assert standings(book) == {name: (total, matches[name], wins[name]) for name, total in points.items()}
        assert counted_points(book) == summed(*played)
        assert {row["Player"]: row["Points"] for row in rows(book["Added points"]) if row["Counted"]} == self.added
        entered = [each for pad in self.matches.values() for round_ in pad.rounds for each in round_.items()]
        assert [(row["Player"], row["Points"]) for row in rows(book["Rounds"]) if row["Real cards"]] == entered


def summed(*scores):
    totals = Counter()
    for score in scores:
        totals.update(score)
    return {name: total for name, total in totals.items() if name != GUEST}


def ranked(message):
    return {name: int(total) for name, total in re.findall(r"^\d+\. (.+?) ([+-]\d+|0)\b", message.text, re.MULTILINE)}


def scores_in(message, names):
    return {name: total for name, total in parse_score(message.text, names).items() if name in names}


async def stored_group(telegram, redis_server):
    """The group of the released sample that has finished a match, without the other groups and the unsent mail."""
    sample = load("format-3.json")
    known = sample["tables"]["finished"]
    ids = [str(id_) for id_ in (known["id"], known["group"]["id"], *known["people"].values())]
    own = {key: value for key, value in sample["keys"].items() if any(id_ in key for id_ in ids)}
    async with redis_server.client() as redis:
        await load_keys(redis, {key: value for key, value in own.items() if not re.search("letter:|exports:", key)})
    table = load_chats(telegram, sample | {"tables": {"finished": known}})["finished"]
    return table.group, [player.person for player in table.players]


async def start(admin, group, seats):
    lobby = await group.expect("\n".join(f"{seat}. {name}" for seat, name in enumerate(seats, 1)), button="Start")
    await admin.tap(lobby, "Start")
    pad = Pad(group, *tables_named(lobby))
    await pad.shows("Round 1 ")
    return pad


async def test_the_spreadsheet_can_go(telegram, redis_server, new_bot, tmp_path):
    group, people = await stored_group(telegram, redis_server)
    ann, marcos = people[0], [telegram.person("Marco", surname) for surname in ("Bianchi", "Rossi")]
    for marco in marcos:
        group.join(marco)
    group.forbids = {"photos"}  # So that /stats gives its figures as text.
    bot, league = await new_bot().start(), League(group, [*people, *marcos])

    shown = await ask(ann, PASTED, group, expect="Add these points?")
    await turn(ann, await turn(ann, shown, "This season too"), "Confirm")
    league.added = LAST_YEAR

    # Only Ann touches a phone all evening, and she has no seat in the first match.
    await ask(ann, "/tally 3 nonna, Marco e Bo", group, expect="3. Bo", mention=marcos[0])
    await ask(ann, "/tally Marco", group, expect="4. Marco R.", mention=marcos[1])
    pad = league.matches[3] = await start(ann, group, ["Nonna", "Marco B.", "Bo", "Marco R."])
    await pad.enter(ann, "Nonna", None, True)
    await bot.kill()
    await bot.start()
    await pad.enter(ann, "Marco R.", "Nonna", True)
    await pad.enter(ann, "Marco B.", "Bo", False, last=True)
    assert pad.read(await pad.confirm(ann)) == pad.totals

    question = await ask(ann, f"/tally 2\nme\nMarco\nNonna\n{GUEST}\nCy", group, expect="who do you mean")
    await ann.tap(question, "Marco R.")
    pad = league.matches[4] = await start(ann, group, ["Ann", "Marco R.", "Nonna", GUEST, "Cy"])
    await pad.enter(ann, "Marco R.", GUEST, True)
    await pad.enter(ann, "Cy", "Nonna", False, last=True)
    assert pad.read(await pad.confirm(ann)) == pad.totals
    await league.check()

    group.join(nonna := telegram.person("Giuseppina"))
    menu = await turn(nonna, await ask(nonna, "/players", group, expect="Players"), "I am one of")
    await nonna.tap(menu, "Nonna")
    await ann.tap(await group.expect("I am Nonna", button="Confirm"), "Confirm")
    await group.expect("They have one record, as Nonna")
    entry = await turn(ann, await ask(ann, "/history 2", group, expect="Last matches"), "2")
    await turn(ann, await turn(ann, entry, "Void"), "Confirm")
    league.added = {}
    own = await ask(nonna, "/stats", group, expect="Points")
    assert f"Points: {sum(pad.totals['Nonna'] for pad in league.matches.values()):+}" in own.text
    await league.check()

    await bot.kill()
    await bot.start()
    await league.check()

    async def run(*words, **settings):
        process = await new_bot(command=(*RUN[:-1], *words), **settings).start(wait=False)
        assert await process.exited() == 0, process.log

    await run("backup", str(tmp_path / "league.backup"))
    await bot.kill()
    async with RedisServer() as spare:
        await run("restore", str(tmp_path / "league.backup"), REDIS_URL=spare.url)
        await bot.start(REDIS_URL=spare.url)
        await league.check()
        await bot.stop()
