"""The picture that closes an evening, and earlier evenings in /history."""

import pytest

from napoleon_tg.service import merging
from napoleon_tg.table import Length, Speed, Terms
from tests.support.club import said
from tests.support.scores.honours import crowned, leaders, points_in, rome, summed
from tests.support.scores.roster import League


@pytest.fixture(autouse=True)
async def on_a_thursday_in_rome(desk, people, group):
    desk.set_clock(rome("2031-03-27 23:50"))
    await desk.send(people[0], "/timezone Rome", group)
    group.forbids = {"photos"}


def closings(group):
    return said(group, "the evening!")


async def play(desk, group, people, matches=2, **options):
    return [(await desk.season.play(group, people, **options)).totals for _ in range(matches)]


async def void(desk, admin, group, number):
    page = await desk.ask(admin, "/history", group)
    for label in (str(number), "Void match", "Confirm"):
        await desk.tap(admin, label, page)


async def test_half_an_hour_after_the_last_match_one_silent_picture_which_later_play_replaces(desk, people, group):
    group.forbids = set()
    played = await play(desk, group, people, 1)
    await desk.pass_time(minutes=40)
    assert not closings(group), "One match has its own podium"
    played += await play(desk, group, people, 1)
    await desk.pass_time(minutes=29)
    assert not closings(group)
    await desk.pass_time(minutes=2)
    (first,) = closings(group)
    assert first.photo and not first.sound and "Thu, Mar 27" in first.text and "⭐" in first.text
    assert crowned(first, played[0]) == leaders(summed(*played))

    group.forbids = {"photos"}
    played += await play(desk, group, people, 1)
    await desk.pass_time(hours=1)
    (second,) = closings(group)
    assert not second.photo and not second.sound and points_in(second) == summed(*played)

    await desk.pass_time(hours=20)
    next_evening = await play(desk, group, people)
    await desk.pass_time(days=3)
    assert list(map(points_in, closings(group))) == [summed(*played), summed(*next_evening)]
    assert not await desk.keys("evening:")


async def test_a_match_under_way_is_waited_for_but_not_one_that_was_left_lying(desk, people, group):
    played = await play(desk, group, people)
    table = await desk.table(people, group=group)
    await table.ask("/pause")
    await desk.pass_time(minutes=100)
    assert not closings(group)
    await desk.pass_time(minutes=60)
    assert list(map(points_in, closings(group))) == [summed(*played)]


async def test_slow_matches_are_part_of_no_evening(desk, people, group):
    slow = Terms(length=Length(1), speed=Speed.DAILY)
    played = await play(desk, group, people, 1)
    await play(desk, group, people, terms=slow)
    await desk.pass_time(hours=1)
    assert not closings(group)
    played += await play(desk, group, people, 1)
    await desk.pass_time(minutes=20)
    await play(desk, group, people, 1, terms=slow)
    await desk.pass_time(minutes=11)
    assert list(map(points_in, closings(group))) == [summed(*played)]


async def test_a_voiding_replaces_the_picture_or_takes_it_away(desk, people, group):
    played = await play(desk, group, people, 3)
    await desk.pass_time(hours=1)
    await void(desk, people[0], group, 1)
    assert list(map(points_in, closings(group))) == [summed(*played[1:])]
    await void(desk, people[0], group, 3)
    assert not closings(group)


async def test_voiding_the_next_days_only_match_does_not_close_the_evening_again(desk, people, group):
    for matches in (2, 1):
        await play(desk, group, people, matches)
        await desk.pass_time(hours=8)
    await void(desk, people[0], group, 3)
    assert len(closings(group)) == 1


async def test_joined_entries_are_one_person_the_retired_count_and_the_erased_have_no_name(desk, people):
    league = League(desk, people)
    ann, bo, cy, di = people
    league.group.forbids = {"photos"}
    (second_cy,) = await league.add("Cyril")
    points = summed(await league.play(ann, bo, cy, di), await league.play(ann, bo, second_cy, di))
    await league.join("Cyril", "Cy")
    await league.ask("/players retire Bo")
    await desk.tap(di, "Erase", await desk.ask(di, "/forgetme"))
    await desk.pass_time(hours=1)
    points["Cy"] += points.pop("Cyril")
    points["Player"] = points.pop("Di")
    assert list(map(points_in, closings(league.group))) == [points]


async def test_an_evening_goes_on_in_the_supergroup_that_its_group_becomes(desk, people):
    older, newer = await desk.group(people, kind="group"), await desk.group(people)
    newer.forbids = {"photos"}
    played = await play(desk, older, people, 1) + await play(desk, newer, people[::-1], 1)
    await desk.run(lambda work: merging.upgrade(work, older.id, newer.id))
    await desk.pass_time(hours=1)
    assert list(map(points_in, closings(newer))) == [summed(*played)] and not closings(older)


async def test_history_leads_through_every_evening_however_long(desk, people, group):
    assert "No evening" in (await desk.ask(people[1], "/history evenings", group)).text
    evenings = [
        summed(*await play(desk, group, people, matches, rounds=rounds, days_ago=days))
        for days, matches, rounds in ((21, 2, 1), (14, 5, 20), (7, 1, 1))
    ]
    for chat in (group, None):
        page = await desk.ask(people[1], "/history", chat)
        for label, index in (("Evenings", 2), ("Older", 1), ("Older", 0), ("Newer", 1), ("Newer", 2)):
            await desk.tap(people[1], label, page)
            assert points_in(desk.current(page)) == evenings[index]
        assert "Thu, Mar 20" in desk.current(page).text and not desk.current(page).find("Newer")
    assert not closings(group), "No picture comes days late"
