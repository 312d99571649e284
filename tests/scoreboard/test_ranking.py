"""/ranking, through the real bot."""

import sys

import pytest

from napoleon_tg.sandbox import Fault
from tests.scoreboard.menus import ask, set_up, turn
from tests.scoreboard.season import read_ranking, read_ratings, tally
from tests.support.bot_process import RUN
from tests.support.tables import open_table
from tests.support.tally import Tally

RUN_WITHOUT_PILLOW = (
    sys.executable,
    "-c",
    "import runpy, sys; sys.modules['PIL'] = None; runpy.run_module('napoleon_tg', run_name='__main__')",
    "run",
)


async def test_the_ranking_over_several_matches_equals_the_tally(telegram, bot, people, group):
    ann, ed = people[0], telegram.person("Ed")
    group.join(ed)
    assert "No round has counted yet" in (await ask(ann, "/ranking", group, expect="Ranking")).text

    matches = []
    for players, rounds in ((people, 2), ([*people, ed], 1), ([ed, *people[1:]], 1)):
        table = await open_table(telegram, players, f"/new {rounds}", group=group, patience=None)
        umpire = Tally(table)
        await table.play_to_end()
        matches.append(umpire.totals)
        chart = await table.wait_for(lambda table=table: [message for message in table.messages if message.photo])
        assert len(chart) == 1 and chart[0].id > table.podium.id

    ranking = await ask(ann, "/ranking", group, expect="Ranking")
    rows = read_ranking(ranking)
    assert rows == tally(matches)
    assert [row.points for row in rows.values()] == sorted((row.points for row in rows.values()), reverse=True)
    assert all(rating.endswith("?") for rating in read_ratings(ranking).values())
    assert read_ranking(await turn(ann, ranking, "This month")) == rows


async def test_who_leaves_keeps_the_round_that_was_dealt_and_places_last(telegram, bot, people, group):
    await set_up(people[0], group, "Normal")
    table = await open_table(telegram, people, "/new 1", group=group)
    leaver = await table.play_to("card")
    await table.ask("/leave", "has left", by=leaver.person)
    podium = await table.play_to_end(without=[leaver])

    totals = await table.score()
    best = max(total for name, total in totals.items() if name != leaver.name)
    winners = {name for name, total in totals.items() if total == best} - {leaver.name}
    ranking = await ask(people[0], "/ranking", group, expect="Ranking")
    assert read_ranking(ranking) == {name: (total, 1, name in winners) for name, total in totals.items()}
    ratings = {name: int(rating.rstrip("?")) for name, rating in read_ratings(ranking).items()}
    assert ratings.pop(leaver.name) < min(ratings.values())
    history = await ask(people[0], "/history", group, expect="Last matches")
    for message in (podium, history):
        (cheer,) = [line for line in message.text.splitlines() if "🏆" in line]
        assert {name for name in totals if name in cheer} == winners


async def test_a_large_group_pages_through_all_time_and_this_month(telegram, season, bot):
    crowd = [telegram.person(f"Guest{letter}") for letter in "abcdefghijklmnopqrstuvw"]
    group, host = telegram.group("The club", crowd), crowd[0]
    old = [await season.play(group, crowd[start : start + 5], days_ago=40) for start in (0, 0, 0, 0, 5, 10, 15, 18)]
    new = [await season.play(group, crowd[start : start + 4]) for start in (0, 10, 19)]

    async def leaf_through(page):
        pages = [page]
        while page.find("Next"):
            pages.append(page := await turn(host, page, "Next"))
        assert not pages[0].find("Previous")
        assert (await turn(host, page, "Previous")).text == pages[-2].text
        return pages

    def joined(pages, read):
        return {name: row for page in pages for name, row in read(page).items()}

    pages = await leaf_through(await ask(host, "/ranking", group, expect="all time"))
    rows = joined(pages, read_ranking)
    assert [len(read_ranking(page)) for page in pages] == [10, 10, 3]
    assert rows == tally(match.totals for match in old + new)
    assert [row.points for row in rows.values()] == sorted((row.points for row in rows.values()), reverse=True)
    settled = {name for name, rating in joined(pages, read_ratings).items() if "?" not in rating}
    assert settled == {person.name for person in crowd[:4]}

    pages = await leaf_through(await turn(host, pages[0], "This month"))
    assert joined(pages, read_ranking) == tally(match.totals for match in new)

    # A page that no longer exists shows the last one, and made-up data changes nothing.
    data = pages[0].button("Next").callback_data
    assert (await host.tap_data(pages[0], data[:-1] + "-1")).text
    await host.tap_data(pages[0], data[:-1] + "99")
    await group.wait_for(lambda: group.by_id[pages[0].id].text == pages[-1].text)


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
