"""Nine people play two matches, at two tables, through a crash and an upgrade."""

import asyncio
import re
import signal

from tests.support.club import CaseTable, side_by_side
from tests.support.menus import ask
from tests.support.scores.made_up_past import read_ranking
from tests.support.scores.workbook import export, standings
from tests.support.several_tables import crowd, start_all, tables_named
from tests.support.tables import parse_score


async def check_numbers_and_cards(club, table, label, others):
    """Whatever this table has shown bears its number, names nobody of the other, and went to its own people alone."""
    shown = [call.message for call in club.telegram.calls if call.message and table.id in tables_named(call.message)]
    boards = [message for message in shown if message.find("Peek")]
    results = [message for message in shown if message.find("Review")]
    panels = [message for message in shown if message.chat_id > 0 and message.find("Score")]
    assert boards and results and panels
    for message in (*boards, *results, *panels, table.podium):
        assert set(re.findall(r"Table \d", message.text)) == {label}, message
        assert not others & set(re.findall(r"\w+", message.text)), message
    assert {message.chat_id for message in panels} == {person.id for person in table.people}
    await club.check_secrets(table)


async def test_two_matches_at_two_tables_add_up_to_the_ranking(telegram, bot, empty_club):
    club, people = empty_club, crowd(telegram, 9)
    lobby = await club.lobby(people, kind="group")
    group = lobby.group
    plan = await group.expect("9. Ivy")
    assert "2 tables" in plan.text and re.findall(r"(\d) people", plan.text) == ["5", "4"]

    async def play(tables, mishap):
        labels = [table.label for table in tables]
        assert [len(table.players) for table in tables] == [5, 4]
        assert sorted(labels) == ["Table 1", "Table 2"]
        await side_by_side(lambda table: table.play_to_mid_trick(), tables)
        await asyncio.gather(mishap(), *(table.play_to_end() for table in tables))
        for table, label, other in zip(tables, labels, reversed(tables), strict=True):
            expected = await club.expected(table)
            assert club.totals(table, table.podium) == expected
            assert parse_score((await ask(table.people[-1], "/score", group, expect="Final")).text) == expected
            await check_numbers_and_cards(club, table, label, other.names)

    async def crash():
        enough = len(telegram.calls) + 30
        await first[0].wait_for(lambda: len(telegram.calls) >= enough)
        await bot.restart(signal.SIGKILL)

    async def upgrade():
        group.upgrade()

    first = await start_all(lobby)
    await play(first, crash)

    await asyncio.gather(*(table.people[0].tap(table.podium, "Rematch") for table in first))
    await club.settled()
    (again,) = [message for message in group.bot_messages if message.find("Join")]
    assert sorted(re.findall(r"^\d\. (\w+)", again.text, re.MULTILINE)) == [person.name for person in people]
    second = await start_all(CaseTable(telegram, group), people)
    await play(second, upgrade)

    ranking = read_ranking(await ask(people[0], "/ranking", group, expect="Ranking"))
    assert {name: row.points for name, row in ranking.items()} == await club.expected(*first, *second)
    exported = standings(await export(people[0], group))
    assert exported == {name: (row.points, 2, row.wins) for name, row in ranking.items()}
