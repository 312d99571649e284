"""One phone runs a table with real cards: whom it may seat, and when the match counts."""

import re

import pytest

from tests.support.club import said
from tests.support.scores.made_up_past import read_ranking
from tests.support.scores.workbook import counted_points, export


class Evening:
    """Ada is the admin. She, Bruno and two Marcos have taken a seat before, and Nonna and Gino have no Telegram."""

    @classmethod
    async def set_up(cls, desk):
        self = cls()
        self.ada, self.bruno = desk.person("Ada"), desk.person("Bruno", username="bruno_b")
        self.marco, self.other_marco = desk.person("Marco", "Bianchi"), desk.person("Marco", "Rossi")
        people = [self.ada, self.bruno, self.marco, self.other_marco]
        self.desk, self.group = desk, await desk.group(people)
        await desk.season.play(self.group, people, rounds=1)
        for person in people[1:]:
            await desk.send(person, "/start")
        await self.send(self.ada, "/players add Nonna, Gino")
        return self

    async def send(self, person, text, **options):
        return "\n".join(message.text for message in await self.desk.send(person, text, self.group, **options))

    async def tap(self, person, *labels):
        return [await self.desk.tap(person, label, self.group) for label in labels][-1].text

    async def round(self, person, general, *more):
        return await self.tap(person, f"🎩 {general}", "Alone", "Made", *more)

    async def ranking(self):
        rows = read_ranking(await self.desk.ask(self.ada, "/ranking", self.group))
        return {name: row.points for name, row in rows.items()}

    @property
    def lobby(self):
        return self.group.newest(button="Start match")

    @property
    def seats(self):
        return re.findall(r"^\d\. (.+)$", self.lobby.text, re.MULTILINE)


@pytest.fixture
async def evening(desk):
    return await Evening.set_up(desk)


def mentioned(message):
    return {entity.user.id for entity in message.entities if entity.user}


async def test_an_admin_without_a_seat_runs_a_match_that_counts(evening):
    ada, before = evening.ada, await evening.ranking()
    asked = await evening.send(ada, "/tally 1 NONNA, marco, @bruno_b e Zia")
    assert "Seat 2: who do you mean by marco?" in asked
    await evening.tap(ada, "Marco R.")
    assert evening.seats == ["Nonna", "Marco R.", "Bruno", "Zia"] and not said(evening.group, "who do you mean")
    assert mentioned(evening.lobby) == {evening.bruno.id, evening.other_marco.id}
    await evening.tap(ada, "Start")
    assert mentioned(evening.group.newest(button="Dispute")) == {evening.bruno.id, evening.other_marco.id}
    assert "no seat" in await evening.tap(evening.marco, "Alone")
    assert "Nonna" in await evening.send(ada, "/score"), "It is the match that she keeps, and not her own last one"
    await evening.round(ada, "Nonna", "Confirm")
    after = before | {"Nonna": 6, "Bruno": before["Bruno"] - 2, "Marco R.": before["Marco R."] - 2}
    assert await evening.ranking() == after

    assert "whom an admin has seated" in await evening.tap(evening.marco, "Dispute")
    await evening.tap(evening.bruno, "Dispute", "Dispute")
    assert len(said(evening.group, "Bruno disputes match 2")) == 1 and await evening.ranking() == after

    await evening.tap(ada, "Rematch")
    assert evening.seats == ["Nonna", "Marco R.", "Bruno", "Zia"]
    await evening.tap(evening.bruno, "Leave")
    await evening.tap(ada, "✖ Zia", "Rematch")
    assert evening.seats == ["Nonna", "Marco R."]


@pytest.mark.parametrize("order", [(1, 3), (3, 1)])
async def test_two_marcos_sit_as_they_were_typed_whichever_question_is_answered_first(evening, order):
    await evening.send(evening.ada, "/tally Marco, Nonna, Marco, Gino")
    for seat in order:
        assert "Scroll up" in evening.lobby.text, "On a small phone, the lobby pushes the questions out of sight"
        (question,) = (message for message in evening.group.bot_messages if f"Seat {seat}:" in message.text)
        await evening.desk.tap(evening.ada, {1: "Marco R.", 3: "Marco B."}[seat], question)
    assert evening.seats == ["Marco R.", "Nonna", "Marco B.", "Gino"] and "Ready" in evening.lobby.text


async def test_nobody_farms_points_alone(evening):
    bruno, before = evening.bruno, await evening.ranking()
    assert "Ada must tap Join" in await evening.send(bruno, "/tally 1 me, Nonna, Gino, Ada, Zia")
    assert evening.seats == ["Bruno", "Nonna", "Gino", "Zia"] and "Not ranked" in evening.lobby.text
    assert "Guests: Zia\n" in evening.lobby.text
    assert "Marco B. must tap Join" in await evening.tap(bruno, "Members", "Marco B.")
    assert "admin" in await evening.tap(bruno, "Done", "Make member")
    await evening.tap(bruno, "Start")
    await evening.round(bruno, "Bruno", "Confirm")
    assert "two must tap Join, or an admin must keep the score" in evening.group.newest(button="Rematch").text
    assert await evening.ranking() == counted_points(await export(evening.ada, evening.group)) == before

    await evening.tap(bruno, "Rematch")
    await evening.tap(evening.marco, "Join")
    assert "Not ranked" not in evening.lobby.text
    await evening.tap(bruno, "Start")
    await evening.round(bruno, "Nonna", "Confirm")
    assert (await evening.ranking())["Nonna"] == 4
    await evening.tap(bruno, "Rematch")
    assert "Marco B." not in evening.seats, "Only an admin's Rematch seats someone who has Telegram"


@pytest.mark.parametrize(("starter", "gain"), [("bruno", 0), ("ada", 6)])
async def test_a_lobby_that_an_admin_has_only_opened_is_ranked_if_an_admin_starts_it(evening, starter, gain):
    bruno, before = evening.bruno, await evening.ranking()
    await evening.send(evening.ada, "/tally Nonna, Gino, Zia")
    assert "an admin taps Start" in await evening.tap(bruno, "Join", "Start")
    assert "Not ranked" in evening.lobby.text
    await evening.tap(getattr(evening, starter), "Start")
    await evening.round(bruno, "Bruno")
    assert (await evening.ranking())["Bruno"] == before["Bruno"] + gain


async def test_a_reader_of_another_language_is_told_the_labels_that_the_lobby_has(evening):
    paola = evening.desk.person("Paola", language="it")
    evening.group.join(paola)
    await evening.send(evening.ada, "/tally Nonna, Gino, Zia")
    said = await evening.tap(paola, "Join", "Start")
    assert "«Start match»" in said and "«Join»" in said
    assert "Marco B. deve toccare «Join»" in await evening.tap(paola, "Members", "Marco B.")


async def test_a_first_name_that_two_added_members_share_is_asked_about(evening):
    await evening.send(evening.ada, "/players add Luca B., Luca R., Lucas")
    assert "who do you mean by Luca?" in await evening.send(evening.ada, "/tally Luca, Nonna, Luc")
    await evening.tap(evening.ada, "Luca R.")
    assert evening.seats == ["Luca R.", "Nonna", "Luc"] and "Guests: Luc\n" in evening.lobby.text


async def test_the_buttons_seat_order_and_enrol_and_only_for_the_tables_own_people(evening):
    ada, bruno, marco = evening.ada, evening.bruno, evening.marco
    await evening.send(bruno, "/tally Zia")
    await evening.tap(bruno, "Join", "Members", "Nonna", "Nonna", "Gino", "Done")
    seats = ["Zia", "Bruno", "Nonna", "Gino"]
    assert evening.seats == seats and not evening.lobby.find("✖ Bruno")
    for text in ("/tally Pina", "/tally 9"):
        assert "Only this table's players" in await evening.send(marco, text)
    for label in ("✖ Zia", "Members", "Order"):
        assert "Only this table's players" in await evening.tap(marco, label)
    assert "full" in await evening.send(bruno, "/tally 9 Zia, Pina, Rina")
    assert evening.seats == seats and "9" not in evening.lobby.text

    await evening.tap(bruno, "Order", "Gino", "Bruno", "Done")
    assert evening.seats == ["Gino", "Bruno", "Zia", "Nonna"]
    await evening.send(bruno, "/tally Nonna, Zia, Gino, Bruno")
    assert evening.seats == ["Nonna", "Zia", "Gino", "Bruno"]
    keys = [button.text for button in evening.lobby.buttons]
    await evening.tap(bruno, "✖ Nonna")
    assert [button.text for button in evening.lobby.buttons][1:] == keys[1:], "No other button has moved"

    await evening.tap(ada, "Make member", "⭐ Zia", "Done", "Members", "Marco B.", "Done", "Start")
    await evening.round(ada, "Zia")
    assert (await evening.ranking())["Zia"] == 6


async def test_an_empty_seat_is_filled_before_the_next_round(evening):
    ada, bruno, marco = evening.ada, evening.bruno, evening.marco
    await evening.send(ada, "/tally 6 Bruno, Nonna, Gino, Marco B.")
    await evening.tap(ada, "Start")
    await evening.round(ada, "Bruno")
    assert "Who takes seat 1?" in await evening.send(bruno, "/leave")
    assert "just one player" in await evening.send(ada, "/tally Zia, Pina")
    assert "Bruno +6 👋" in await evening.send(ada, "/tally Zia")
    await evening.round(ada, "Zia")
    assert "Marco B. has left" in (await evening.desk.ask(marco, "/leave")).text
    assert "seat" in await evening.tap(bruno, "Join") and not evening.group.newest(button="🎩 Bruno")
    await evening.tap(evening.other_marco, "Join")
    await evening.round(ada, "Marco R.")
    totals = dict(re.findall(r"(\w[\w .]*) ([-+]\d+)", evening.group.newest(button="Made").text))
    assert totals == {"Bruno": "+6", "Zia": "+4", "Nonna": "-6", "Gino": "-6", "Marco B.": "-4", "Marco R.": "+6"}


async def test_an_anonymous_admin_and_a_picked_mention(evening):
    group, desk = evening.group, evening.desk
    group.join(carla := desk.person("Carla"))
    group.leave(evening.bruno)
    group.promote(evening.ada, anonymous=True)
    assert "has left this group" in await evening.send(evening.ada, "/tally Bruno, Nonna, Gino, Zia")
    assert "@nobody" in (await evening.send(evening.ada, "/tally @nobody")).replace("\u2060", "")
    await evening.send(evening.ada, "/tally Carla", mention=carla)
    assert evening.seats == ["Nonna", "Gino", "Zia", "Carla"]
    await evening.tap(evening.ada, "Start")
    await evening.round(evening.ada, "Carla")
    assert (await evening.ranking())["Carla"] == 6


@pytest.mark.parametrize("taps", [(), ("Start",)], ids=["lobby", "match"])
async def test_a_scorekeeper_without_a_seat_can_end_their_table_in_private(evening, desk, taps):
    await evening.send(evening.bruno, "/tally Nonna, Gino, Zia, Pina")
    for label in taps:
        await evening.tap(evening.bruno, label)
    question = await desk.ask(evening.bruno, "/end")
    await desk.tap(evening.bruno, question.buttons[0].text)
    assert "not in a match" in (await desk.ask(evening.bruno, "/end")).text


async def test_a_seat_at_another_table_does_not_hide_the_one_that_they_keep(evening, desk):
    await evening.send(evening.bruno, "/tally Nonna, Gino, Zia, Pina")
    await evening.tap(evening.bruno, "Start")
    await desk.send(evening.bruno, "/practice easy")
    question = await desk.ask(evening.bruno, "/end")
    assert len(question.buttons) == 2 + 1 and "Nonna" in question.text and "Practice" in question.text


@pytest.mark.parametrize(
    ("others", "voters"), [("Bruno, Marco B., Nonna", ("bruno", "marco")), ("Nonna, Gino, Zia", ("ada",))]
)
async def test_a_match_can_be_ended_after_its_scorekeeper_has_left(evening, others, voters):
    await evening.send(evening.ada, f"/tally 6 me, {others}")
    await evening.tap(evening.ada, "Start")
    await evening.round(evening.ada, "Nonna")
    await evening.send(evening.ada, "/leave")
    *first, last = (getattr(evening, voter) for voter in voters)
    for voter in first:
        assert "1 more must agree" in await evening.send(voter, "/end")
    assert "✅ It counts" in await evening.send(last, "/end")
