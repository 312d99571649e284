"""Keeping the score of a game with a real deck, for people who have never opened the bot's private chat."""

import asyncio
import re

from tests.support.club import said, together
from tests.support.menus import ask, turn, walk
from tests.support.real_cards_pad import open_lobby, open_pad
from tests.support.scores.made_up_past import read_ranking
from tests.support.scores.workbook import counted_points, export, rows
from tests.support.several_tables import crowd

GUESTS = ("=2*3", "<b>")


async def ranked(person, group):
    ranking = read_ranking(await ask(person, "/ranking", group, expect="Ranking"))
    return {name: row.points for name, row in ranking.items()}


def of_people(totals, people):
    return {person.name: totals[person.name] for person in people}


async def test_a_match_with_guests_and_an_undo_is_the_same_everywhere(telegram, bot, empty_club):
    ann, bo, cy = people = crowd(telegram, 3)
    group = telegram.group("Card night", people)
    group.forbids = {"photos"}  # So that /stats gives its figures as text.
    pad = await open_pad(group, people, "/tally 3 =2*3, <b>")
    names = pad.names
    assert sorted(names) == sorted(("Ann", "Bo", "Cy", *GUESTS))
    openers = [re.search(r"(\S+) deals · (\S+) speaks first", pad.message.text).groups()]

    await pad.enter(ann, "Ann", "=2*3", True)
    openers.append(re.search(r"(\S+) deals · (\S+) speaks first", pad.message.text).groups())
    assert [names.index(name) for pair in openers for name in pair] == [1, 0, 2, 1]
    await pad.enter(bo, "Cy", None, True)
    assert await ranked(ann, group) == of_people(pad.totals, people), "A round counts once it is entered"
    assert await pad.tap(bo, "Undo") == "Round 2 is taken back."
    pad.rounds.pop()
    await group.expect("Bo undid round 2")
    assert pad.read(await pad.shows("Round 2 of 3")) == pad.totals
    assert await ranked(bo, group) == of_people(pad.totals, people)

    await bot.kill()
    await bot.start()
    await pad.enter(cy, "<b>", "Bo", False)
    assert pad.read(await ask(cy, "/score", group, expect="📊")) == pad.totals
    await pad.enter(ann, "Bo", None, True, last=True)
    podium = await pad.confirm(cy)
    score = await ask(ann, "/score", group, expect="Final score")
    sheet = await turn(ann, score, "Round by round")
    history = await walk(bo, "/history", group)
    for message in (podium, score, sheet, history):
        assert pad.read(message) == pad.totals, message
        assert "real cards" in message.text
    grid = [line.split()[1:] for line in sheet.text.splitlines() if re.match(r"\d .*\*[+-]", line)]
    assert [[int(cell.lstrip("*")) for cell in row] for row in grid] == [list(each.values()) for each in pad.rounds]

    assert await ranked(cy, group) == of_people(pad.totals, people)
    stats = await ask(cy, "/stats", group, expect="Points")
    assert f"Points: {pad.totals['Cy']:+}" in stats.text and "Made alone: 0 of 0" in stats.text
    assert "Made alone: 1 of 1" in (await ask(cy, "/stats Bo", group, expect="Points")).text

    book = await export(ann, group)
    found = rows(book["Rounds"])
    entered = [(number, *each) for number, points in enumerate(pad.rounds, 1) for each in points.items()]
    assert [(row["Round"], row["Player"], row["Points"]) for row in found] == entered
    assert all(row["Real cards"] for row in (*found, *rows(book["Matches"])))
    assert {row["Bid"] for row in found} == {None}
    assert counted_points(book) == of_people(pad.totals, people)
    assert not any(cell.data_type == "f" for tab in book for row in tab for cell in row)
    assert empty_club.calls_to(*(person.chat for person in people)) == []


async def test_entering_a_round(telegram, empty_club):
    club = empty_club

    async def table(command="/tally 3"):
        people = crowd(telegram, 4)
        return await open_pad(telegram.group("Card night", people), people, command), *people

    async def the_keyboard_stays_still():
        pad, ann, bo, *_ = await table()
        before = pad.message
        assert await pad.tap(ann, "🎩 Bo", "🎩 Cy") == "🎩 General: Cy"
        await pad.shows("🎩 Cy 🤝 …")
        assert await pad.tap(bo, "🎩 Di", "🤝 Cy") == "🤝 Secretary: Cy"
        await pad.tap(ann, "🎩 Cy", "🤝 Di")
        chosen = await pad.shows("🎩 Cy 🤝 Di")
        assert chosen.id == before.id
        assert [key.text for key in chosen.buttons if key.style == "primary"] == ["🎩 Cy", "🤝 Di"]
        talk = bo.send("Well played!", pad.group)
        await pad.tap(ann, "Failed")
        pad.note("Cy", "Di", False)
        after = await pad.shows("Round 2 of 3")
        assert pad.read(after) == pad.totals and after.id > talk.id
        assert [key.text for key in after.buttons] == [key.text for key in before.buttons]

    async def two_people_and_double_taps_count_once():
        pad, ann, bo, *_ = await table()
        await pad.enter(ann, "Di", None, False)
        for person in (ann, bo):
            await pad.tap(person, "🎩 Ann", "🤝 Bo")
        answers = await asyncio.gather(*(person.tap(pad.message, "Made") for person in (ann, bo, ann)))
        assert [answer.text for answer in answers].count("Round 2 is entered.") == 1
        pad.note("Ann", "Bo", True)
        assert pad.read(await pad.shows("Round 3 of 3")) == pad.totals
        assert "First tap the General" in await pad.tap(bo, "Made")
        await asyncio.gather(*(person.tap(pad.message, "Undo") for person in (ann, bo)))
        pad.rounds.pop()
        await club.settled()
        assert len(said(pad.group, "undid round")) == 1
        assert await ranked(ann, pad.group) == pad.totals

    async def the_last_round_asks_first():
        pad, ann, bo, *_ = await table("/tally to 10")
        await pad.enter(ann, "Ann", None, True)
        before = pad.totals
        await pad.enter(ann, "Ann", None, True, last=True)
        assert await ranked(ann, pad.group) == before
        assert await pad.tap(bo, "🎩 Bo") == "First tap Confirm, or Back."
        await pad.tap(bo, "Back")
        pad.rounds.pop()
        await pad.shows("speaks first")
        await pad.enter(bo, "Ann", "Bo", True)
        await pad.enter(bo, "Bo", "Ann", True, last=True)
        asking = pad.message
        assert pad.read(await pad.confirm(ann)) == pad.totals
        assert "closed" in (await bo.tap(asking, "Confirm")).text
        assert await ranked(ann, pad.group) == pad.totals

    async def a_bad_tap_changes_nothing():
        pad, ann, bo, cy, _ = await table()
        pad.group.join(ed := telegram.person("Ed"))
        await club.settled()
        before = pad.message
        assert "No round has been entered" in await pad.tap(ann, "Undo")
        assert "First tap the General" in await pad.tap(ann, "Made")
        for label in ("🎩 Ann", "🤝 Bo", "Alone", "Made", "Undo"):
            assert "no seat" in await pad.tap(ed, label)
        data = before.button("🎩 " + pad.names[0]).callback_data
        for made_up in ("general 4", "general -1", "general", "undo", "confirm"):
            assert "out of date" in (await ann.tap_data(before, data.replace("general 0", made_up))).text
        await club.settled()
        assert pad.message is before
        assert "First tap the Secretary" in await pad.tap(bo, "🎩 Bo", "Failed")
        assert "First tap the General" in await pad.tap(cy, "🤝 Bo", "Failed")
        await ask(ann, "/pause", pad.group, expect="no clock")

    await together(
        the_keyboard_stays_still,
        two_people_and_double_taps_count_once,
        the_last_round_asks_first,
        a_bad_tap_changes_nothing,
    )


async def test_who_takes_part_and_what_becomes_of_the_match(telegram, empty_club):
    club = empty_club

    def gather(count):
        people = crowd(telegram, count)
        return telegram.group("Card night", people), people

    async def bad_guests_open_nothing():
        bad = {
            "/tally A, B, C, D, E": "4 guests at most",
            "/tally 6 Nonna,, Zio": "no name",
            "/tally Nonna,": "no name",
            "/tally Nonna, \u2060": "no name",
            "/tally Nonna, NONNA": "same name",
            "/tally " + "a" * 33: "32 characters at most",
            "/tally 0": "1 to 50 rounds",
            "/tally 51 Nonna": "1 to 50 rounds",
            "/tally to 101": "100 points",
        }
        group, people = gather(len(bad))
        for person, (command, answer) in zip(people, bad.items(), strict=True):
            await ask(person, command, group, expect=answer)
        await ask(people[0], "/table", group, expect="No table is open")
        await ask(people[0], "/tally", expect="works in a group")

    async def it_takes_four_or_five():
        group, (ann, bo, cy, di) = gather(4)
        lobby = await open_lobby(group, [ann], "/tally 6 Nonna, Zio Gino")
        assert "3. Ann" in (await group.expect("2. Zio Gino\n3.")).text and not lobby.find("computer")
        assert "It takes four" in (await ann.tap(lobby, "Start")).text
        assert "Tap Join first" in (await bo.tap(lobby, "Start")).text
        for person in (bo, cy):
            await person.tap(lobby, "Join")
        assert "full" in (await di.tap(lobby, "Join")).text
        await ask(ann, "/tally Nonna, Zio Gino, Zia", group, expect="full")
        await ann.tap(lobby, "Start")
        pad = await group.expect("Round 1 of 6", button="Made")
        assert pad.find("🎩 Zio Gino") and not pad.find("Zia") and not pad.find("Di")

    async def guests_are_not_the_second_person():
        group, (ann,) = gather(1)
        pad = await open_pad(group, [ann], "/tally 1 Nonna, Zio, Zia")
        await pad.enter(ann, "Ann", None, True, last=True)
        assert "Not ranked" in (await pad.confirm(ann)).text
        await club.settled()
        assert not re.search(r"Ann|Nonna", (await ask(ann, "/ranking", group)).text)

    async def italian_has_its_own_word():
        ada = telegram.person("Ada", language_code="it")
        lobby = await ask(ada, "/segna a 10 Nonna", telegram.group("Serata", [ada]), expect="1. Nonna")
        assert lobby.find("Siediti") and "10" in lobby.text.partition("\n")[0]

    async def a_day_without_a_round_ends_it():
        group, people = gather(4)
        pad = await open_pad(group, people, "/tally 3")
        for general in ("Ann", "Bo"):
            await pad.idle(club, 23)
            await pad.enter(people[0], general, None, True)
        await pad.idle(club, 24)
        podium = await group.expect("Nothing was entered for a day")
        assert pad.read(podium) == await ranked(people[0], group) == pad.totals
        assert pad.message is None

    async def a_player_is_forgotten():
        group, (ann, bo, cy) = gather(3)
        pad = await open_pad(group, [ann, bo, cy], "/tally 2 Nonna")
        await pad.enter(ann, "Cy", "Nonna", True)
        await turn(cy, await ask(cy, "/forgetme", expect="Erase"), "Erase")
        question = await group.expect("Who takes seat 4?")
        assert "Cy" not in str(question)
        assert "no seat" in (await cy.tap(question, "Undo")).text
        await ann.tap(question, "They played round 2")
        await pad.shows("Round 2 of 2")
        await pad.enter(ann, "Ann", "Bo", True, last=True)
        podium = await pad.confirm(bo)
        assert await ranked(ann, group) == of_people(pad.totals, [ann, bo])
        sheet = await walk(ann, "/history", group, "1")
        cells = [cell for tab in await export(ann, group) for row in tab.values for cell in row]
        assert "Nonna" in cells and "Nonna" in sheet.text
        assert not re.search("Cy|🤖", f"{podium} {sheet} {cells}")

    async def it_is_voided_and_played_again():
        group, (ann, bo) = gather(2)
        pad = await open_pad(group, [ann, bo], "/tally 1 Nonna, Zio")
        await pad.enter(bo, "Bo", "Zio", True, last=True)
        podium = await pad.confirm(bo)
        sheet = await walk(ann, "/history", group, "1", "Void match", "Confirm")
        await group.expect("Ann has voided match 1")
        assert counted_points(await export(ann, group)) == {}
        await turn(ann, sheet, "Count it again")
        assert await ranked(ann, group) == of_people(pad.totals, [ann, bo])
        await bo.tap(podium, "Rematch")
        lobby = await group.expect("3. Bo", button="Join")
        assert all(word in lobby.text for word in ("Real cards", "Nonna", "Zio")) and "Ann" not in lobby.text

    async def leaving_blocking_and_ending():
        group, (ann, bo, cy) = gather(3)
        pad = await open_pad(group, [ann, bo, cy], "/tally 6 Nonna")
        await pad.enter(ann, "Cy", None, False)
        assert not (await ask(bo, "/hand", expect="You play with real cards")).buttons
        await ask(bo, "/pause", expect="no clock")
        assert pad.read(await ask(bo, "/score", expect="📊")) == pad.totals
        bo.block()
        cy.send("/leave", group)
        question = await group.expect("Who takes seat 4?\nCy has left it")
        assert "no seat" in (await cy.tap(question, "Undo")).text
        await cy.tap(question, "I'm back")
        await pad.shows("Round 2 of 6")
        await pad.enter(bo, "Bo", "Cy", True)
        await ask(bo, "/end", group, expect="The rounds that are entered stay")
        await ask(cy, "/end", group, expect="1 more must agree")
        podium = await ask(ann, "/end", group, expect="Match over")
        assert pad.read(podium) == pad.totals and "The points stay" in podium.text
        assert await ranked(ann, group) == of_people(pad.totals, [ann, bo, cy])

    await together(
        leaving_blocking_and_ending,
        bad_guests_open_nothing,
        it_takes_four_or_five,
        guests_are_not_the_second_person,
        italian_has_its_own_word,
        a_day_without_a_round_ends_it,
        a_player_is_forgotten,
        it_is_voided_and_played_again,
    )
