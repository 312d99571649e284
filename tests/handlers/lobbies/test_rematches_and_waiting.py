"""Whom a rematch brings, what a lobby keeps, and how long it waits."""

import re

import pytest

from tests.support.club import said
from tests.support.menus import choose

BROUGHT = "wants a rematch"


def seated(group):
    return re.findall(r"^\d\. (\w+)", group.newest(button="Join").text, re.MULTILINE)


async def finished(desk, command="/new 1"):
    """Returns a table of four that is over, and a fifth member of its group."""
    *four, ed = people = desk.people(5)
    table = await desk.table(people, command, seated=four)
    await desk.send(ed, "/start")
    await table.end()
    return table, four, ed


async def test_only_its_own_players_bring_the_others_who_are_told_and_only_once(desk):
    table, (ann, bo, cy, di), ed = await finished(desk)
    group, podium = table.group, table.podium

    await desk.tap(ed, "Rematch", podium)
    assert seated(group) == ["Ed"] and not said(ann.chat, BROUGHT)
    await desk.tap(ann, "Rematch", podium)
    assert sorted(seated(group)) == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert [len(said(person.chat, BROUGHT)) for person in (ann, bo, cy, di, ed)] == [0, 1, 1, 1, 0]

    await desk.tap(bo, "Leave the rematch")
    assert "Bo" not in seated(group) and said(bo.chat, "You have left the rematch")
    await desk.send(ann, "/end", group)
    assert not cy.chat.newest(button="Leave the rematch")
    await desk.tap(cy, "Rematch", podium)
    assert seated(group) == ["Cy"]


async def test_on_another_day_a_rematch_seats_the_tapper_alone(desk):
    table, (ann, *_), _ = await finished(desk)
    await desk.pass_time(days=1)
    await desk.tap(ann, "Rematch", table.podium)
    assert seated(table.group) == ["Ann"]


@pytest.mark.parametrize("command", ["/new 1", "/new slow"])
async def test_a_rematch_that_is_under_way_opens_no_second_table(desk, command):
    table, (ann, bo, *_), _ = await finished(desk, command)
    podium = table.podium
    await desk.tap(ann, "Rematch", podium)
    await desk.tap(ann, "Start", table.group)
    assert "It is under way" in (await desk.tap(bo, "Rematch", podium)).text
    assert not table.group.newest(button="Join")


async def test_lobbies_keep_what_was_asked_for_and_a_slow_one_waits_for_a_week(desk):
    (ann,) = desk.people(1)
    group = await desk.group([ann])
    live, slow = await desk.ask(ann, "/new", group), await desk.ask(ann, "/new slow", group)
    menu = await desk.ask(ann, "/settings", group)
    for clock in ("A day", "Quick"):
        assert (await choose(ann, menu, clock)).text == "Saved."
        await desk.settled()
        assert ["A day a move" in desk.current(lobby).text for lobby in (live, slow)] == [False, True]

    await desk.pass_time(days=6)
    assert said(group, "within an hour") and desk.current(slow).find("Join")
    await desk.pass_time(days=1, minutes=1)
    assert said(group, "within a week") and not group.newest(button="Join")


async def test_the_link_for_newcomers_says_that_it_takes_a_seat(desk):
    ann, bo = people = desk.people(2)
    group = await desk.group(people)
    bo.follow((await desk.ask(ann, "/new", group)).button("First time? Take a seat").url)
    await desk.settled()
    assert "Bo" in seated(group)
