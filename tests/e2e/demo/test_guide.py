"""The guide's next step, beside the real bot."""

import pytest

from napoleon_tg.demo import reading
from napoleon_tg.demo.guide import Step, next_step
from napoleon_tg.demo.party import Party
from napoleon_tg.sandbox import Button
from napoleon_tg.screens.common.buttons import Verb, button
from tests.support.menus import turn
from tests.support.tables import open_table
from tests.support.waiting import until


@pytest.fixture
def party(telegram, bot):
    party = Party(telegram)
    party.group.add_bot()
    return party


@pytest.mark.settings(NAPOLEON_ROUND_PAUSE_SECONDS=3600)
async def test_between_rounds_it_says_what_comes_next(telegram, party):
    table = await open_table(telegram, party.people[:4], "/new 2", group=party.group)

    def steps():
        return [next_step(party, person).name for person in party.people]

    assert sorted(steps()) == ["move"] + ["switch"] * 8
    await table.play_round()
    await table.wait_for(lambda: steps() == ["nextDeal"] * 9)


async def test_it_points_at_rematch_under_the_picture(telegram, party):
    table = await open_table(telegram, party.people[:4], "/new 1", group=party.group)
    podium = await table.play_to_end()
    assert podium.photo
    await table.wait_for(lambda: next_step(party, party.people[0]) == Step("rematch", "group", podium.id, "Rematch"))
    # The step stays the same under a sheet, since the page scrolls to the button of a new one.
    sheet = await turn(party.people[0], await table.ask("/score", "Final score"), "Round by round")
    assert sheet.find("🔍") and next_step(party, party.people[0]) == Step("rematch", "group", podium.id, "Rematch")


async def guided(party, person, name):
    """Waits for that step, and taps what it points at."""
    await until(lambda: next_step(party, person).name == name)
    step = next_step(party, person)
    await person.tap(party.group.by_id[step.message], step.label)


async def seat(party, people, command):
    people[0].send(command, party.group)
    for person in people:
        await guided(party, person, "join")
        await until(lambda person=person: reading.is_seated(person, reading.lobby(party.group)))


async def test_at_two_tables_each_player_is_sent_to_their_own_tables_turn(party):
    for person in party.people:
        await person.chat.expect(after=person.send("/start"))
    await seat(party, party.people, "/new 1")
    await guided(party, party.people[0], "deal")
    await until(lambda: all(map(reading.panel, party.people)) and not reading.lobby(party.group))
    steps = {person: next_step(party, person) for person in party.people}
    assert sorted(step.name for step in steps.values()) == ["move"] * 2 + ["switch"] * 7
    for person, step in steps.items():
        assert step.person is None or reading.own_table(party.people[step.person]) == reading.own_table(person)


async def test_it_leads_through_a_match_with_real_cards(party):
    anna, bruno, *_, irene = party.people
    await seat(party, [anna], "/tally 1 Nonna, Gino")
    assert next_step(party, anna) == Step("gather", person=1)
    await guided(party, bruno, "join")
    await guided(party, anna, "keepScore")
    await until(lambda: next_step(party, anna).name == "enter")
    assert next_step(party, irene).name == "onlooker"
    for label in ("🎩 Anna", "Alone", "Made"):
        await anna.tap(reading.score_pad(party.group, anna), label)
    await guided(party, bruno, "confirm")
    await until(lambda: next_step(party, anna).name == "rematch")


async def test_it_leads_a_scorekeeper_who_has_no_seat(party):
    anna, bruno, *_ = party.people
    anna.send("/tally Nonna, Gino, Pina", party.group)
    await guided(party, bruno, "join")
    await guided(party, anna, "keepScore")
    await until(lambda: next_step(party, anna).name == "enter")
    bruno.send("/leave", party.group)
    await until(lambda: next_step(party, anna).name == "emptySeat")


@pytest.mark.parametrize("verb", [Verb.RESUME, Verb.BACK])
def test_it_points_at_the_button_that_puts_a_player_back_in_play(telegram, verb):
    party = Party(telegram)
    anna = party.people[0]
    keyboard = tuple((Button(key.name, button("", key).data),) for key in (Verb.SCORE, verb))
    panel = anna.chat.post(telegram.bot, text="Round 1 of 4", keyboard=keyboard)
    assert next_step(party, anna) == Step("resume", "private", panel.id, verb.name)
