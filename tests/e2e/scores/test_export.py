"""/export, through the real bot."""

import io
from datetime import UTC, datetime, timedelta

import openpyxl

from napoleon_tg.bot.outbound import spreadsheet
from napoleon_tg.chat.scores.exporting import LIMIT
from napoleon_tg.sandbox import Fault
from napoleon_tg.scoreboard.ledger import Deal, Scored
from tests.support.menus import ask, set_up
from tests.support.scores.made_up_past import tally_with_matches
from tests.support.scores.made_up_results import round_
from tests.support.scores.workbook import export, received, rows, standings
from tests.support.tables import open_table
from tests.support.waiting import until

NAMES = ("=2*3", "<r><t>&</t></r>", "007", "http://x.it/{=1} שלום")


async def test_numbers_and_dates_are_typed_and_names_stay_as_given(telegram, season, bot):
    people = [telegram.person(name) for name in NAMES]
    group, host = telegram.group("Card night", people), people[0]
    await ask(host, "/export", group, expect="nothing to export")
    played = [await season.play(group, people, 3, days_ago=2), await season.play(group, people[:2], 2)]

    book = await export(host, group)
    assert book.sheetnames == ["Standings", "Matches", "Rounds", "Added points"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n", "d", "b"}
    assert not any(cell.hyperlink for sheet in book for row in sheet for cell in row)
    expected = tally_with_matches([match.totals for match in played])
    assert standings(book) == {name: row for name, row in expected.items() if name in NAMES}
    scored = [
        (match, number, name if name in NAMES else "🤖", points, result.contract.bid.tricks, result.taken)
        for match, each in enumerate(played, 1)
        for number, result in enumerate(each.outcomes, 1)
        for name, points in zip(each.names, result.points, strict=True)
    ]
    found = rows(book["Rounds"])
    assert scored == [
        (
            row["Match"],
            row["Round"],
            row["Player"] if row["Player no."] else row["Player"][0],
            row["Points"],
            row["Bid"],
            row["Tricks of the General's side"],
        )
        for row in found
    ]
    age = datetime.now(UTC).replace(tzinfo=None) - found[0]["Date (UTC)"]
    assert timedelta(days=2) <= age < timedelta(days=2, hours=1)

    await set_up(host, group, "Italiano")
    italian = await export(host, group)
    assert italian.sheetnames == ["Classifica", "Partite", "Round", "Punti aggiunti"]
    assert [row["Punti"] for row in rows(italian["Round"])] == [row["Points"] for row in found]
    assert standings(await export(host)) == standings(book)


async def test_where_files_are_forbidden_it_comes_in_private_and_the_table_stays(telegram, season, bot, people, group):
    ann, ed = people[0], telegram.person("Ed")
    group.join(ed)
    group.forbids = {"documents"}
    table = await open_table(telegram, people, "/new 2", group=group)
    await table.play_round()

    book = await export(ann, group, to=ann.chat)
    await group.expect("Ann gets it in private")
    assert {row["Player"]: row["Points"] for row in rows(book["Rounds"])} == await table.score()
    await ask(ed, "/export", group, expect="Start my private chat")
    assert await table.play_to_end()


async def test_it_survives_a_kill_and_is_limited_for_the_whole_group(telegram, season, bot, people, group):
    ann = people[0]
    played = await season.play(group, people)
    stalled = telegram.inject(Fault("error", "sendDocument"))
    ann.send("/export", group)
    await ask(ann, "/ranking", group, expect="Ranking")
    await bot.kill()
    await bot.start()
    await group.expect("could not send the file")
    assert stalled.hits

    telegram.faults.clear()
    ann.send("/export", group)
    await until(lambda: not telegram.updates.pending)
    await bot.kill()
    await bot.start()
    assert standings(await received(group)) == tally_with_matches([played.totals])

    for number in range(2, LIMIT):
        people[number % 4].send("/export", group)
    await ask(people[1], "/export", group, expect="Ask again in 30 minutes")


def test_rows_that_do_not_fit_one_sheet_go_on_in_another(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheet, "MOST_ROWS", 6)
    items = [Scored(0, "t", number, Deal.of(round_(0, 1))) for number in (1, 2)]
    content = spreadsheet.write(spreadsheet.Order("g", "en", 2, (), {}), items, tmp_path)
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert [row["Points"] for name in ("Rounds", "Rounds 2") for row in rows(book[name])] == [3, 1, -2, -2] * 2
