"""A voiding and the end of a season are asked about first."""

from tests.support.club import said
from tests.support.menus import turn, walk


async def test_a_second_tap_on_void_match_changes_nothing(desk):
    ann, bo, *_ = people = desk.people()
    group = await desk.group(people)
    await desk.season.play(group, people)
    sheet = await walk(ann, "/history", group, "1")
    for _ in range(2):
        await ann.tap_data(sheet, sheet.button("Void match").callback_data)
    await desk.settled()
    question = desk.current(sheet)
    assert "Void match 1?" in question.text and len(question.keyboard) == 1
    assert "Only an admin" in (await desk.tap(bo, "Confirm", question)).text
    assert (await turn(ann, question, "Back")).find("Void match") and not said(group, "has voided")

    await desk.tap(ann, "Void match", sheet)
    await desk.tap(ann, "Confirm", sheet)
    assert "already void" in (await ann.tap_data(sheet, question.button("Confirm").callback_data)).text
    assert len(said(group, "Ann has voided match 1")) == 1 and not said(group, "restored")


async def in_mid_match(desk):
    """Returns the admin, a table, and the question, which was first asked before that table was dealt."""
    ann, *_ = people = desk.people()
    group = await desk.group(people)
    await desk.season.play(group, people)
    question = await walk(ann, "/ranking", group, "Season", "New season")
    assert "under way" not in question.text
    table = await desk.table(people, group=group)
    await desk.tap(ann, "End the season", question)
    assert "1 match is under way" in desk.current(question).text and not said(group, "is over")
    return ann, table, question


async def test_a_season_waits_for_the_end_of_play_and_counts_that_match(desk):
    ann, table, question = await in_mid_match(desk)
    asked = desk.current(question)
    for _ in range(2):
        await ann.tap(asked, "Wait for the end")
    await desk.settled()
    assert "ends by itself" in desk.current(question).text
    podium = await table.play_to_end()
    await desk.settled()
    (closed,) = said(table.group, "The season is over")
    assert closed.id > podium.id
    new_season = await walk(ann, "/ranking", table.group, "Season")
    assert "so it goes on" in (await desk.tap(ann, "New season", new_season)).text


async def test_the_wait_can_be_taken_back(desk):
    ann, table, question = await in_mid_match(desk)
    for label in ("Wait for the end", "Back", "New season", "Do not end it"):
        await desk.tap(ann, label, question)
    await table.end()
    await desk.settled()
    assert not said(table.group, "The season is over") and not await desk.keys("seasonend:")


async def test_a_season_can_end_in_mid_match_after_the_warning(desk):
    ann, table, question = await in_mid_match(desk)
    await desk.tap(ann, "End it now", question)
    assert said(table.group, "The season is over") and not table.podium
