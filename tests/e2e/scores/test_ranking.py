"""/ranking, through the real bot."""

import sys

import pytest

from napoleon_tg.sandbox import Fault
from tests.support.menus import ask, keep_midnight_away, turn
from tests.support.running.bot_process import RUN
from tests.support.scores.made_up_past import read_ranking, read_ratings, tally
from tests.support.scores.tally import Tally
from tests.support.tables import open_table

RUN_WITHOUT_PILLOW = (
    sys.executable,
    "-c",
    "import runpy, sys; sys.modules['PIL'] = None; runpy.run_module('napoleon_tg', run_name='__main__')",
    "run",
)


async def test_the_ranking_over_several_matches_equals_the_tally(telegram, bot, people, group):
    ann, ed = people[0], telegram.person("Ed")
    group.join(ed)
    await keep_midnight_away(ann, group)
    assert "No round has counted yet" in (await ask(ann, "/ranking", group, expect="Ranking")).text

    matches = []
    for players, rounds in ((people, 2), ([*people, ed], 1), ([ed, *people[1:]], 1)):
        table = await open_table(telegram, players, f"/new {rounds}", group=group, tap_again_after=None)
        umpire = Tally(table)
        await table.play_to_end()
        matches.append(umpire.totals)
        assert "counts for the ranking" in table.podium.text

    ranking = await ask(ann, "/ranking", group, expect="Ranking")
    rows = read_ranking(ranking)
    assert rows == tally(matches)
    assert [row.points for row in rows.values()] == sorted((row.points for row in rows.values()), reverse=True)
    ratings = read_ratings(await ask(ann, "/ranking rating", group, expect="By rating"))
    assert len(ratings) == 5 and all(rating.endswith("?") for rating in ratings.values())
    assert read_ranking(await turn(ann, ranking, "This month")) == rows


@pytest.mark.allow("traceback")
@pytest.mark.parametrize("failing", ["sending", "drawing"])
async def test_when_a_picture_fails_the_text_still_goes_out(telegram, season, new_bot, people, group, failing):
    ann = people[0]
    if failing == "sending":
        telegram.inject(Fault("error", "sendPhoto"))
    await new_bot(command=RUN if failing == "sending" else RUN_WITHOUT_PILLOW).start()
    await ask(ann, "/start")
    played = await season.play(group, people, 1, announced=True)
    result = await group.expect(button="Review")
    await group.expect("Match over")

    card = await ask(ann, "/stats", group, expect="Points")
    assert f"Points: {played.totals['Ann']:+}" in card.text
    await ann.tap(result, "Review")
    await ann.chat.expect("trick ")
    assert any(call.method == "sendPhoto" for call in telegram.calls) == (failing == "sending")
    assert not any(message.photo for message in group.messages + ann.chat.messages)
