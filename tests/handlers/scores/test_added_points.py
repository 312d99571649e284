"""/addpoints: what it shows, when the points count, and how they are taken back."""

from itertools import product
from string import ascii_lowercase

import pytest

from napoleon_tg.scoreboard.order import Period, standings_in
from napoleon_tg.scoreboard.points_list import MOST_LINES
from napoleon_tg.service import merging
from napoleon_tg.service.scores import members
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import BOOK, POINTS_LIST, ROSTER


class Club:
    """A group that has played one match. Ann is its admin, and it has two Marcos."""

    def __init__(self, desk):
        self.desk, self.ann, self.bo = desk, desk.person("Ann"), desk.person("Bo", username="bo_77")
        self.people = [self.ann, self.bo, desk.person("Marco", "Conti"), desk.person("Marco", "Neri")]

    async def begin(self):
        """A made-up match has only first names, so everyone speaks."""
        for person in self.people:
            await self.desk.ask(person, "/ranking", self.group)
        self.before = await self.points()

    async def listed(self, lines, **options):
        return await self.desk.ask(self.ann, f"/addpoints {lines}", self.group, **options)

    async def add(self, lines, *labels):
        shown = await self.listed(lines)
        for label in (*labels, "Confirm"):
            await self.desk.tap(self.ann, label, shown)
        return shown

    async def stored(self):
        return [await self.desk.get(kind, str(self.group.id)) for kind in (BOOK, ROSTER)]

    async def points(self, period=Period.ALL_TIME):
        book, roster = await self.stored()
        standings = standings_in(book.board, period, self.desk.bot.now(), roster)
        return {roster[who].person.full_label: own.points for who, own in standings.items()}

    async def gains(self, period=Period.ALL_TIME):
        """How far each person's points are from those of the match."""
        gains = {name: points - self.before.get(name, 0) for name, points in (await self.points(period)).items()}
        return {name: gain for name, gain in gains.items() if gain}


@pytest.fixture
async def club(desk):
    club = Club(desk)
    club.group = await desk.group(club.people)
    await desk.season.play(club.group, club.people, rounds=2)
    await club.begin()
    return club


async def test_nothing_changes_before_confirm_and_then_only_the_points_of_all_time(desk, club):
    stored = await club.stored()
    shown = await club.listed("\nPos\tName\tPoints\n1\tNonna\t42\n\n2\tANN\t7\n3\tConti Marco\t\u22129\nTotal\t40")
    for line in ("Nonna +42 · 🆕 new", "Ann +7", "3 people · sum +40", "Skipped as a heading:", "Skipped as a total:"):
        assert line in shown.text.splitlines()
    for label in ("Confirm", "Cancel", "This season too"):
        assert "Only an admin" in (await desk.tap(club.bo, label, shown)).text
    assert "Only an admin" in (await desk.ask(club.bo, "/addpoints Bo 100", club.group)).text
    assert await club.stored() == stored

    await desk.tap(club.ann, "Confirm", shown)
    assert "Ann has added points, as no. 2" in club.group.bot_messages[-1].text
    assert "added already" in (await club.ann.tap(shown, "Confirm")).text
    assert await club.gains() == {"Nonna": 42, "Ann": 7, "Marco C.": -9}
    for period in (Period.SEASON, Period.MONTH, Period.NIGHT):
        assert await club.points(period) == club.before
    records = (await club.stored())[0].board.records
    for who, before in stored[0].board.records.items():
        assert (records[who].skill, records[who].standing.average) == (before.skill, before.standing.average)
    assert "Nonna" in (await desk.ask(club.bo, "/ranking", club.group)).text
    assert "added as no. 2" in (await club.listed("Nonna 42\nAnn 7\nMarco C. -9")).text


async def test_a_penalty_counts_for_the_season_and_can_be_voided_and_counted_again(desk, club):
    await club.add("@bo_77 -5", "This season too")
    assert await club.gains() == await club.gains(Period.SEASON) == {"Bo": -5}
    menu = await desk.ask(club.bo, "/history", club.group)
    assert "Points added, no. 2" in menu.text and "Match 1" in menu.text
    await desk.tap(club.bo, "2", menu)
    assert "Only an admin" in (await desk.tap(club.bo, "Void", menu)).text
    await desk.tap(club.ann, "Void", menu)
    question = desk.current(menu)
    assert await club.gains() == {"Bo": -5}

    await desk.tap(club.ann, "Confirm", menu)
    assert "Ann has voided the added points" in club.group.bot_messages[-1].text
    assert "already void" in (await club.ann.tap(question, "Confirm")).text
    assert await club.gains() == await club.gains(Period.SEASON) == {}
    await desk.tap(club.ann, "Count them again", menu)
    await desk.tap(club.ann, "Confirm", menu)
    assert await club.gains() == await club.gains(Period.SEASON) == {"Bo": -5}

    private = await desk.ask(club.bo, "/history")
    await desk.tap(club.bo, "2", private)
    assert "for the season" in desk.current(private).text and not desk.current(private).find("Void")
    assert "Marco" in (await desk.ask(club.bo, "/score", club.group)).text


async def test_a_line_in_doubt_is_named_and_the_others_are_added(desk, club):
    doubts = ["Marco 5", "Gino 3 12", "Pina 2,5", "An 4", "@nobody 1", "Rita 1", "rita 2", "Ann late -3"]
    shown = await club.add("\n".join(["Bo 1", *doubts]))
    assert all(line in shown.text.replace("\u2060", "").splitlines() for line in doubts)
    assert "Marco C., Marco N.?" in shown.text and "8 lines are left out" in shown.text
    assert await club.gains() == {"Bo": 1} and len((await club.stored())[1]) == 4
    waiting, nothing = await club.listed("Bo 2"), await club.listed("Marco 5")
    assert "none of these lines" in nothing.text and not nothing.keyboard
    await desk.tap(club.ann, "Confirm", waiting)
    assert await club.gains() == {"Bo": 3}


async def test_a_reply_or_a_picked_mention_says_who_is_meant(desk, club):
    stranger = desk.person("Zoe")
    club.group.join(stranger)
    await desk.tap(club.ann, "Confirm", await club.listed("-2", reply_to=stranger.send("Sorry", club.group)))
    await desk.tap(club.ann, "Confirm", await club.listed("Marco 3", mention=club.people[3]))
    await desk.tap(club.ann, "Confirm", await club.listed("Bo 4", reply_to=stranger.send("And Bo?", club.group)))
    assert await club.gains() == {"Zoe": -2, "Marco N.": 3, "Bo": 4}
    assert stranger.id in [member.user for member in (await club.stored())[1].values()]


async def test_a_list_that_is_cancelled_replaced_or_old_adds_nothing(desk, club):
    cancelled = await club.listed("Nonna 1")
    await desk.tap(club.ann, "Cancel", cancelled)
    replaced, old = await club.listed("Nonna 2"), await club.listed("Nonna 3")
    for shown in (cancelled, replaced):
        assert "Send it again" in (await club.ann.tap(shown, "Confirm")).text
    await desk.tap(club.ann, "This season too", old)
    await desk.pass_time(minutes=61)
    assert "Send it again" in (await desk.tap(club.ann, "Confirm", old)).text
    assert await club.gains() == {} and not await desk.keys(POINTS_LIST.prefix)


async def test_the_lines_can_come_as_a_reply_and_those_left_out_stay_in_sight(desk, club):
    asked = await club.listed("")
    assert "admin" in (await desk.ask(club.bo, "Bo 99", club.group, reply_to=asked)).text
    shown = await desk.ask(club.ann, "me 5\nBo 3 12", club.group, reply_to=asked)
    await desk.tap(club.ann, "Confirm", shown)
    assert await club.gains() == {"Ann": 5} and "Bo 3 12" in desk.current(shown).text
    assert await desk.send(club.ann, "Bo 3", club.group, reply_to=desk.current(asked)) == []

    asked = await club.listed("")
    await desk.tap(club.ann, "Cancel", asked)
    assert not desk.current(asked).buttons


async def test_a_waiting_list_goes_when_a_member_is_erased(desk, club):
    shown = await club.listed("Ann 1\nBo 3 12")
    await desk.send(club.bo, "/forgetme")
    await desk.tap(club.bo, "Erase")
    assert await desk.get(POINTS_LIST, str(club.group.id)) is None
    assert "out of date" in (await desk.tap(club.ann, "Confirm", shown)).text


async def test_a_name_that_has_become_a_members_meanwhile_is_not_added_twice(desk, club):
    shown = await club.listed("Nonna 3")

    async def add(work):
        await members.add(await open_ledger(work, str(club.group.id)), "Nonna")

    await desk.run(add)
    assert "members have changed" in (await desk.tap(club.ann, "Confirm", shown)).text
    assert await club.gains() == {}


async def test_the_limits_on_lines_and_members(desk, club, monkeypatch):
    names = [f"Z{first}{second}x" for first, second in product(ascii_lowercase, repeat=2)][: MOST_LINES + 1]
    lines = [f"{name} {number}" for number, name in enumerate(names, 1)]
    assert f"{MOST_LINES} lines" in (await club.listed("\n".join(lines))).text
    shown = await club.listed("\n\n".join(lines[:-1]))
    await desk.tap(club.ann, "Next", shown)
    assert "2/15" in desk.current(shown).text and f"{names[20]} +21" in desk.current(shown).text
    await desk.tap(club.ann, "Confirm", shown)
    assert await club.gains() == {name: number for number, name in enumerate(names[:-1], 1)}
    monkeypatch.setattr(members, "MOST_MEMBERS", MOST_LINES + 4)
    assert "nothing was added" in (await club.listed("Nonna 1")).text


async def test_a_second_tap_on_next_does_not_land_on_previous(desk, club):
    shown = await club.listed("\n".join(f"Z{letter}x 1" for letter in ascii_lowercase))
    assert [key.text for key in shown.keyboard[0]] == ["·", "Next ›"]
    await desk.tap(club.ann, "Next", shown)
    assert [key.text for key in desk.current(shown).keyboard[0]] == ["‹ Previous", "·"]


async def test_the_points_follow_a_join_and_a_merge_of_two_groups(desk, club):
    await club.add("Nonna 40\nBo 2")
    older = await desk.group(club.people[::-1], "Older")
    await desk.season.play(older, club.people[::-1])

    async def join(work):
        ledger = await open_ledger(work, str(club.group.id))
        await members.join(ledger, ledger.entries[5], ledger.member_of(club.bo.id))

    await desk.run(join)
    assert await club.gains() == {"Bo": 42}
    points, newer, club.group = await club.points(), club.group, older
    await club.begin()
    await desk.run(lambda work: merging.merge_documents(work, str(older.id), str(newer.id)))
    await desk.settled()
    assert sorted((await club.gains()).values()) == sorted(filter(None, points.values()))
    assert (await club.gains())["Bo"] == points["Bo"]
    assert "Points added, no. 3" in (await desk.ask(club.ann, "/history", older)).text
