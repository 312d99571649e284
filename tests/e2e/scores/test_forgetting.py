"""/forgetme, through the real bot."""

import pytest

from tests.support.forgetting import assert_gone, erase
from tests.support.menus import ask, set_up
from tests.support.scores.made_up_past import read_ranking
from tests.support.scores.workbook import export, standings
from tests.support.tables import open_table


@pytest.fixture
def people(telegram):
    return [telegram.person("Zenobia", "Quarrington"), *map(telegram.person, ("Bo", "Cy", "Di"))]


async def test_in_mid_match_the_others_play_on(telegram, season, bot, people, group):
    zenobia, bo, *_ = people
    await set_up(zenobia, group, "Normal")
    table = await open_table(telegram, people, "/new 2", group=group)
    await table.play_round()
    await table.play_to("card")

    await erase(season, zenobia)
    table.players.pop(0)
    podium = await table.play_to_end()
    assert "Zenobia" not in podium.text + table.results[-1].text
    totals = await table.score()
    rows = read_ranking(await ask(bo, "/ranking", group, expect="Ranking"))
    best = max(totals[name] for name in rows)
    assert rows == {name: (totals[name], totals[name] == best) for name in ("Bo", "Cy", "Di")}
    assert standings(await export(bo, group)) == {name: (row.points, 1, row.wins) for name, row in rows.items()}
    await assert_gone(season, zenobia)
