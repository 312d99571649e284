"""/ranking: who is counted, its pages, periods and sorts."""

import re

from tests.support.menus import ask, set_up, turn
from tests.support.scores.made_up_past import read_ranking, read_ratings, tally
from tests.support.tables import open_table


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
    assert read_ranking(ranking) == {name: (total, name in winners) for name, total in totals.items()}
    ratings = {
        name: int(rating.rstrip("?")) for name, rating in read_ratings(await turn(people[0], ranking, "Rating")).items()
    }
    assert ratings.pop(leaver.name) < min(ratings.values())
    history = await ask(people[0], "/history", group, expect="Last matches")
    (cheer,) = [line for line in podium.text.splitlines() if "🏆" in line]
    assert {name for name in totals if name in cheer} == set(re.findall(r"🏆 (\w+)", history.text)) == winners


async def test_a_large_group_pages_through_all_time_and_this_month(telegram, season, bot):
    crowd = [telegram.person(f"Guest{letter}") for letter in "abcdefghijklmnopqrstuvw"]
    group, host = telegram.group("The club", crowd), crowd[0]
    old = [await season.play(group, crowd[start : start + 5], days_ago=40) for start in (0, 0, 0, 0, 5, 10, 15, 18)]
    new = [await season.play(group, crowd[start : start + 4]) for start in (0, 6, 10, 19)]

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
    assert [len(read_ranking(page)) for page in pages] == [12, 11]
    assert rows == tally(match.totals for match in old + new)
    assert [row.points for row in rows.values()] == sorted((row.points for row in rows.values()), reverse=True)
    rated = await leaf_through(await ask(host, "/ranking rating", group, expect="all time"))
    settled = {name for name, rating in joined(rated, read_ratings).items() if "?" not in rating}
    assert settled == {person.name for person in crowd[:4]}

    pages = await leaf_through(await turn(host, pages[0], "This month"))
    assert joined(pages, read_ranking) == tally(match.totals for match in new)

    # A page that no longer exists shows the last one, and made-up data changes nothing.
    data = pages[0].button("Next").callback_data
    assert (await host.tap_data(pages[0], data[:-1] + "-1")).text
    await host.tap_data(pages[0], data[:-1] + "99")
    await group.wait_for(lambda: group.by_id[pages[0].id].text == pages[-1].text)


async def test_tonight_and_the_sorts(season, bot, people, group):
    ann = people[0]
    old = [await season.play(group, people, 4, days_ago=days) for days in (3, 0.5)]
    new = [await season.play(group, people, 2, days_ago=days) for days in (0.2, 0)]
    menu = await ask(ann, "/ranking", group, expect="all time")
    assert read_ranking(await turn(ann, menu, "Tonight")) == tally(match.totals for match in new)

    for label, matches, rounds in (("Average", new, 4), ("All time", old + new, 12)):
        shown = re.findall(r"\. (\w+) \S+ · (\S+)", (await turn(ann, menu, label)).text)
        points = {name: row.points for name, row in tally(match.totals for match in matches).items()}
        assert dict(shown) == {name: f"{total / rounds:+.2f}" for name, total in points.items()}
        assert [points[name] for name, _ in shown] == sorted(points.values(), reverse=True)
    ratings = [int(rating.rstrip("?")) for rating in read_ratings(await turn(ann, menu, "Rating")).values()]
    assert len(ratings) == 4 and ratings == sorted(ratings, reverse=True)


async def test_what_is_announced_is_what_is_recorded(season, bot, people, group):
    ann = people[0]
    await ask(ann, "/settings", group)
    short = await season.play(group, people, 4, stop_after=2, announced=True)
    podium = await group.expect("The points stay, but the match does not count")
    await season.play(group, [ann], 2, announced=True)
    alone = await group.expect("does not count for the ranking")

    history = await ask(ann, "/history", group, expect="Last matches")
    assert re.findall(r"rounds · (.*)", history.text) == ["not counted", "points only"]
    assert not re.search("🏆|🥇|wins", podium.text + alone.text + history.text)
    ranking = await ask(ann, "/ranking", group, expect="Ranking")
    assert read_ranking(ranking) == {name: (total, 0) for name, total in short.totals.items()}


async def test_in_private_it_is_for_the_persons_own_groups(telegram, season, bot, people, group):
    ann, bo, *_ = people
    ed = telegram.person("Ed")
    for command in ("/ranking", "/history", "/export"):
        await ask(bo, command, expect="on none yet")
    here = await season.play(group, people)
    assert read_ranking(await ask(bo, "/ranking", expect="Card night")) == tally([here.totals])

    club = telegram.group("The <club>", [*people[1:], ed])
    there = await season.play(club, [*people[1:], ed])
    menu = await turn(bo, await ask(bo, "/ranking", expect="which group"), "The <club>")
    assert read_ranking(await turn(bo, menu, "Tonight")) == tally([there.totals])
    history = await turn(bo, await ask(bo, "/history", expect="which group"), "The <club>")
    sheet = await turn(bo, history, "1")
    assert "Ed" in sheet.text and not sheet.find("Void")
    assert (await turn(bo, sheet, "Back")).text == history.text

    # Neither made-up data nor an old membership opens a group's scoreboard.
    own = await ask(ann, "/ranking", expect="Card night")
    for data in (menu.button("Tonight").callback_data, history.button("1").callback_data, f"1:export:::{club.id}"):
        assert (await ann.tap_data(own, data)).text
    assert ann.chat.by_id[own.id].text == own.text
    club.leave(ed)
    await ask(ed, "/ranking", expect="for its members")
