"""Seasons' names, their turn each year, and their champions."""

import pytest

from napoleon_tg.service import merging
from tests.support.club import said
from tests.support.scores.honours import crowned, leaders, points_in, rome, summed
from tests.support.scores.made_up_past import read_ranking
from tests.support.scores.roster import League


@pytest.fixture(autouse=True)
async def late_in_the_year_in_rome(desk, people, group):
    desk.set_clock(rome("2031-11-20 21:00"))
    await desk.send(people[0], "/timezone Rome", group)


def closings(group):
    return said(group, "The season is over")


async def tap_through(desk, person, group, command, *labels):
    page = await desk.ask(person, command, group)
    for label in labels:
        await desk.tap(person, label, page)
    return desk.current(page)


async def end_season(desk, admin, group):
    await tap_through(desk, admin, group, "/ranking season", "New season", "End the season")


async def ranked(desk, person, group, words):
    return {name: row.points for name, row in read_ranking(await desk.ask(person, f"/ranking {words}", group)).items()}


async def test_seasons_turn_at_the_groups_new_year_and_each_year_opens_by_its_name(desk, people, group):
    ann, bo, *_ = people
    page = await tap_through(desk, bo, group, "/ranking season", "Champions")
    assert "Only an admin" in (await desk.tap(bo, "New season each year", page)).text
    await desk.tap(ann, "New season each year", page)
    years = {}
    for year in (2031, 2032):
        years[year] = (await desk.season.play(group, people)).totals
        await desk.pass_time_until(rome(f"{year}-12-31 23:59"))
        before = len(closings(group))
        await desk.pass_time(minutes=2)
        (closing,) = closings(group)[before:]
        assert closing.photo and str(year) in closing.text and crowned(closing, years[year]) == leaders(years[year])
    await desk.pass_time(days=400)
    assert len(closings(group)) == 2, "A year without play has no champion"
    assert await ranked(desk, bo, group, "2031") == years[2031]
    assert await ranked(desk, bo, None, "stagione 2032") == years[2032]
    assert "Ranking · 2031" in (await desk.ask(bo, "/season 2031", group)).text
    assert "tonight" in (await desk.ask(bo, "/ranking evening", group)).text
    assert "no season in 2029" in (await desk.ask(bo, "/ranking 2029", group)).text
    page = await desk.ask(bo, "/ranking champions", group)
    for year, totals in years.items():
        line = page.text.partition(f". {year}\n")[2].splitlines()[0]
        assert {name for name in totals if name in line} == leaders(totals)


async def test_help_leads_to_yearly_seasons(desk, people, group):
    assert "/season" in (await desk.ask(people[0], "/help", group)).text
    assert (await desk.ask(people[0], "/season", group)).find("New season each year")


async def test_the_new_year_waits_for_a_live_match_but_not_for_a_slow_one(desk, people, group):
    ann = people[0]
    await desk.send(ann, "/season yearly", group)
    await desk.season.play(group, people)
    await desk.pass_time_until(rome("2031-12-31 23:50"))
    others = [desk.person(name) for name in ("Eve", "Flo", "Gus", "Hal")]
    for person in others:
        group.join(person)
    await desk.table(others, "/new slow", group=group)
    live = await desk.table(people, group=group)
    await live.ask("/pause")
    await desk.pass_time(minutes=30)
    assert not closings(group)
    await live.end()
    await desk.settled()
    assert "2031" in closings(group)[0].text


async def test_the_turn_follows_a_new_zone_and_can_be_stopped(desk, people, group):
    ann = people[0]
    await desk.send(ann, "/season yearly", group)
    await desk.send(ann, "/timezone New York", group)
    await desk.season.play(group, people)
    await desk.pass_time_until(rome("2032-01-01 05:59"))
    assert not closings(group)
    await desk.pass_time(minutes=2)
    await desk.season.play(group, people)
    await tap_through(desk, ann, group, "/season", "Stop turning")
    await desk.pass_time(days=400)
    assert len(closings(group)) == 1


async def test_a_season_that_an_admin_began_at_christmas_is_the_new_years(desk, people, group):
    await desk.send(people[0], "/season yearly", group)
    await desk.season.play(group, people)
    await desk.pass_time_until(rome("2031-12-26 21:00"))
    await end_season(desk, people[0], group)
    totals = (await desk.season.play(group, people)).totals
    await desk.pass_time(days=30)
    assert len(closings(group)) == 1 and await ranked(desk, people[1], group, "2032") == totals


async def test_an_admin_names_a_season_and_ranking_finds_it_however_it_is_typed(desk, people, group):
    ann, bo, *_ = people
    group.forbids = {"photos"}
    totals = (await desk.season.play(group, people)).totals
    assert "Only an admin" in (await desk.ask(bo, "/season name Mine", group)).text
    await desk.send(ann, "/season name Coppa <Città>", group)
    await end_season(desk, ann, group)
    (closing,) = closings(group)
    assert "Coppa <Città>" in closing.text and points_in(closing) == totals
    await desk.send(ann, '/stagione 1 nome "Night Città"', group)
    for words, chat in (("night citta", group), ("season NIGHT CITTÀ by points", None)):
        assert await ranked(desk, bo, chat, words) == totals
    assert "Champions" in (await desk.ask(bo, "/ranking 2031", group)).text, "Two seasons share that year"
    for words, answer in {
        "name night città": "Season 1 already has",
        "name " + "x" * 33: "at most 32",
        "3 name Later": "season 2",
        "1 name": "called: Nov 20, 2031",
    }.items():
        assert answer in (await desk.ask(ann, f"/season {words}", group)).text
    await desk.send(ann, "/season 1 name Season 7", group)
    assert await ranked(desk, bo, group, "season 7") == totals


async def test_a_correction_says_so_only_if_it_changes_the_champion(desk, people, group):
    ann = people[0]
    group.forbids = {"photos"}
    played = [(await desk.season.play(group, people)).totals for _ in range(4)]
    await end_season(desk, ann, group)
    changes = []
    for number in (1, 2, 3):
        before, after = summed(*played[number - 1 :]), summed(*played[number:])
        told = len(said(group, "changed the champion"))
        await tap_through(desk, ann, group, "/history", str(number), "Void match", "Confirm")
        news = said(group, "changed the champion")[told:]
        changes.append(leaders(before) != leaders(after))
        assert list(map(points_in, news)) == [after] * changes[-1]
        assert all(name in each.text.partition("Until now")[2] for each in news for name in leaders(before))
    assert set(changes) == {True, False}
    await tap_through(desk, ann, group, "/history", "4", "Void match", "Confirm")
    assert said(group, "No round counts in that season now")
    assert "no champion" in (await desk.ask(ann, "/season", group)).text


async def test_a_champion_who_is_joined_or_retired_keeps_the_title_and_an_erased_one_has_no_name(desk, people):
    league, ann, cy = League(desk, people), people[0], people[2]
    totals = await league.play(*await league.add("Nonna", "Gino", "Pina", "Ugo"), rounds=3)
    await end_season(desk, ann, league.group)
    (champion,) = leaders(totals)
    await league.tap(await league.claim(cy, champion), "Confirm")
    await league.ask(f"/players retire {champion}")
    assert f"👑 {champion}" in (await league.ask("/season")).text
    await desk.tap(cy, "Erase", await desk.ask(cy, "/forgetme"))
    assert "👑 Player" in (await league.ask("/season")).text and not said(league.group, "changed the champion")


async def test_a_name_and_the_yearly_turn_stay_with_their_season_when_groups_merge(desk, people):
    ann, older, newer = people[0], await desk.group(people, kind="group"), await desk.group(people)
    first = (await desk.season.play(older, people)).totals
    await desk.send(ann, "/season name Spring", older)
    await end_season(desk, ann, older)
    second = (await desk.season.play(newer, people)).totals
    for words in ("name Autumn", "yearly"):
        await desk.send(ann, f"/season {words}", newer)
    await desk.run(lambda work: merging.upgrade(work, older.id, newer.id))
    await desk.pass_time(days=60)
    assert "Autumn" in closings(newer)[0].text
    assert [await ranked(desk, ann, newer, name) for name in ("spring", "autumn")] == [first, second]
