"""The in-process driver does what docs/sandbox.md says of it."""

from datetime import UTC, datetime, timedelta

from napoleon_tg.store.documents import TABLE
from tests.support.scores.made_up_past import read_ranking


async def test_people_have_their_own_languages_and_rights(desk):
    ann, bo = desk.person("Ann", username="ann"), desk.person("Bo", "Neri", language="it")
    assert "Come si gioca" in str(await desk.ask(bo, "/start"))
    group = await desk.group([ann, bo])
    menu = await desk.ask(ann, "/settings", group)

    assert "amministrator" in (await desk.tap(bo, "Hard", menu)).text
    assert not desk.current(menu).find("✓ Hard")
    assert (await desk.tap(ann, "Hard", group)).text == "Saved."
    assert desk.current(menu).find("✓ Hard")


async def test_a_table_is_seen_and_its_clock_runs_out_only_when_the_time_has_passed(desk):
    table = await desk.table()
    await desk.settled()
    late = table.on_turn
    assert "Your turn" in desk.panel(late.person).text
    assert desk.board(table.group) == table.board
    turn = (await desk.get(TABLE, table.id)).turn

    await desk.pass_time(hours=1, minutes=59)
    stored = await desk.get(TABLE, table.id)
    assert (stored.turn, stored.clock.nudged) == (turn, True), "The reminder came on the way, after one hour"
    await desk.pass_time(minutes=2)
    assert (await desk.get(TABLE, table.id)).turn == turn + 1
    assert table.on_turn not in (None, late)


async def test_time_passes_from_any_date_and_keys_expire_but_scores_stay(desk):
    desk.set_clock(start := datetime(2025, 3, 1, tzinfo=UTC))
    group = await desk.group(people := desk.people())
    played = await desk.season.play(group, people)

    await desk.pass_time(days=29)
    assert await desk.keys("table:") == [TABLE.name(played.table)]
    await desk.pass_time(days=2)
    assert await desk.keys("table:") == []
    assert (desk.now - start) // timedelta(days=1) == 31
    await desk.bot.restart()
    ranking = read_ranking(await desk.ask(people[1], "/ranking", group))
    assert {name: row.points for name, row in ranking.items()} == played.totals
