"""A group that the first release stored keeps every point, and counts none twice."""

import json

from redis.asyncio import Redis

from tests.support.menus import ask, turn, walk
from tests.support.scores.made_up_past import read_ranking, read_ratings
from tests.support.scores.workbook import counted_points, export, rows

from .guard import load
from .old_store import load_chats, load_keys


async def upgraded(telegram, redis_server, new_bot, phase):
    """The sample's table in this phase, with the bot running, and its group's records as they were stored."""
    sample = load("format-1.json")
    known = sample["tables"][phase]
    async with Redis.from_url(redis_server.url) as redis:
        await load_keys(redis, sample["keys"])
    table = load_chats(telegram, sample)[phase]
    await new_bot().start()
    (body,) = [value["body"] for key, value in sample["keys"].items() if key.endswith(f"scoreboard:{table.group.id}")]
    records = json.loads(body)["data"]["records"]
    return table, {name: records[str(user)] for name, user in known["people"].items()}


async def test_a_match_under_way_keeps_its_points_and_counts_once(telegram, redis_server, new_bot):
    table, stored = await upgraded(telegram, redis_server, new_bot, "between rounds")
    ann, opening = table.players[0].person, {name: record["standing"][0] for name, record in stored.items()}
    await table.play_to_end()

    totals = await table.score()
    ranking = await ask(ann, "/ranking", table.group, expect="Ranking")
    expected = {name: (total, total == max(totals.values())) for name, total in totals.items()}
    assert read_ranking(ranking) == read_ranking(await turn(ann, ranking, "Season")) == expected
    sheet = await walk(ann, "/history", table.group, "1")
    assert "After 2 rounds" in sheet.text and not sheet.find("Void")
    made_up = sheet.button("🔍1").callback_data.replace("review", "correct").replace("::1", "::v1")
    assert "out of date" in (await table.group.owner.tap_data(sheet, made_up)).text

    book = await export(ann, table.group)
    standings = {
        row["Player"]: (row["Opening balance"], row["Points"], row["Rounds"]) for row in rows(book["Standings"])
    }
    assert standings == {name: (opening[name], totals[name], 2) for name in totals}
    assert counted_points(book) == {name: totals[name] - opening[name] for name in totals}


async def test_old_ratings_and_matches_stay_also_through_a_recount(telegram, redis_server, new_bot):
    table, stored = await upgraded(telegram, redis_server, new_bot, "finished")
    group, owner = table.group, table.group.owner

    async def check():
        ranking = await ask(owner, "/ranking", group, expect="Ranking")
        assert read_ranking(ranking) == {name: tuple(record["standing"][::2]) for name, record in stored.items()}
        assert read_ratings(await turn(owner, ranking, "Rating")) == {
            name: f"{40 * record['skill'][0]:.0f}?" for name, record in stored.items()
        }

    await check()
    history = await ask(owner, "/history", group, expect="carried over")
    assert history.text.count("🏆") == sum(record["standing"][2] for record in stored.values())
    assert not (await turn(owner, history, "1")).find("Void")

    await table.rematch()
    for player in table.players:
        await player.person.tap(table.lobby, "Join")
    await table.start()
    await table.play_to_end()
    await walk(owner, "/history", group, "2", "Void match", "Confirm")
    await check()
