"""How a crowd is seated, and how many tables a group can hold."""

import re

from napoleon_tg.screens.common.names import MARSHALS
from tests.support.club import boards, together
from tests.support.menus import ask
from tests.support.real_cards_pad import open_lobby, open_pad
from tests.support.several_tables import another_lobby, crowd, start_all


async def with_computers(lobby):
    for _ in range(3):
        await lobby.add_computer()
    return lobby


async def test_the_draw_and_the_cap(telegram, empty_club):
    club = empty_club

    async def seven_are_four_and_three_with_a_computer():
        lobby = await club.lobby(crowd(telegram, 7))
        assert "• 4 people\n• 3 and a computer" in (await lobby.group.expect("7. Gus")).text
        four, three = await start_all(lobby)
        assert (len(four.players), len(three.players)) == (4, 3)
        assert [sum(name in table.board.text for name in MARSHALS) for table in (four, three)] == [0, 1]

    async def new_shows_the_match_and_offers_another():
        people = crowd(telegram, 8)
        lobby = await club.lobby(people, seated=people[:4])
        (first,), group = await start_all(lobby), lobby.group
        assert "Table" not in first.board.text
        command = people[4].send("/new to 10", group)
        offer = await group.expect("under way", button="Open another table", after=command)
        await group.expect(button="Peek", after=command)
        assert not group.newest(button="Join")
        for person in people[4:6]:
            await person.tap(offer, "Open another table")
        await club.settled()
        (opened,) = [message for message in group.bot_messages if message.find("Join")]
        assert "10" in opened.text.partition("\n")[0] and not group.by_id[offer.id].buttons
        for person in people[4:]:
            await lobby.seat(person)
        (second,) = await start_all(lobby, people[4:])
        await club.settled()
        assert (first.label, second.label) == ("Table 1", "Table 2")
        assert all("Table 1" in player.panel.text for player in first.players)

    async def a_fourth_table_waits_in_its_lobby():
        *fifteen, pia = people = crowd(telegram, 16)
        lobby = await club.lobby(people, seated=fifteen)
        group = lobby.group
        assert "15 people at most" in (await pia.tap(lobby.lobby, "Join")).text
        tables = await start_all(lobby)
        assert sorted((table.label, len(table.players)) for table in tables) == [(f"Table {n}", 5) for n in (1, 2, 3)]
        fourth = await with_computers(await another_lobby(club, group, [pia]))
        refusal = await pia.tap(fourth.lobby, "Start")
        assert refusal.alert and "At most 3" in refusal.text
        await club.settled()
        assert "1. Pia" in fourth.lobby.text and len(boards(group)) == 3

        ending = next(table for table in tables if group.owner in table.people)
        await open_pad(group, [person for person in fifteen if person not in ending.people][:4], "/tally")
        label = ending.label
        await ending.end()
        (late,) = await start_all(fourth)
        assert late.label == label

    async def a_start_is_all_or_nothing():
        people = crowd(telegram, 12)
        first = await with_computers(await club.lobby(people, seated=people[:1]))
        await start_all(first)
        lobby = await another_lobby(club, first.group, people[1:])
        assert "This lobby needs: 3" in (await people[1].tap(lobby.lobby, "Start")).text
        await people[-1].tap(lobby.lobby, "Leave")
        assert [len(table.players) for table in await start_all(lobby, people[1:-1])] == [5, 5]

    async def slow_and_real_tables_leave_the_live_ones_free():
        people = crowd(telegram, 11)
        slow = await club.lobby(people, "/new slow 2")
        group = slow.group
        assert "a day" in slow.lobby.text.lower() and "2 rounds" in slow.lobby.text
        slow_tables = await start_all(slow)
        await open_pad(group, people[:4], "/tally")
        await open_lobby(group, people[4:5], "/tally Nonna")
        waiting = await another_lobby(club, group, people[5:6], "/new 3 LENTA")
        assert "a day" in waiting.lobby.text.lower() and "3 rounds" in waiting.lobby.text

        live = await club.lobby(people, "/new 1", group=group)
        assert "a day" not in live.lobby.text.lower()
        live_tables = await start_all(live)
        assert len(slow_tables) == len(live_tables) == 3
        await club.settled()
        assert len([message for message in group.bot_messages if message.find("Join")]) == 2
        for table in (*slow_tables, *live_tables):
            await club.clock_started(table)
        ids, within_hours = {table.id for table in slow_tables}, set(await club.due_within(23 * 3600))
        assert {table.id for table in live_tables} <= within_hours and not ids & within_hours
        assert ids <= set(await club.due_within(24 * 3600))

    async def a_rematch_brings_nobody_to_a_second_live_table():
        _, bo, cy, di = people = crowd(telegram, 4)
        lobby = await club.lobby(people, "/new slow")
        (slow,), group = await start_all(lobby), lobby.group
        slow_podium = await slow.end()
        (live,) = await start_all(await club.lobby(people, group=group))
        podium = await live.end()
        other = await club.lobby([bo, cy], group=group)
        await start_all(await with_computers(other))
        await ask(cy, "/leave", group, expect="has left")

        async def seated_by(podium):
            before = group.messages[-1]
            await di.tap(podium, "Rematch")
            lobby = await group.expect(". Di", button="Join", after=before)
            return set(re.findall(r"^\d\. (\w+)", lobby.text, re.MULTILINE)), "a day" in lobby.text.lower()

        assert await seated_by(podium) == ({"Ann", "Cy", "Di"}, False)
        assert await seated_by(slow_podium) == (slow.names, True)

    async def each_topic_has_its_own_cap():
        people = crowd(telegram, 11)
        lobby = await club.lobby(people, kind="forum")
        assert len(await start_all(lobby)) == 3
        topic = lobby.group.create_topic("Back room")
        apart = await with_computers(await club.lobby(people[:1], group=lobby.group, topic=topic))
        assert "Your cards" in (await people[0].tap(apart.lobby, "Start")).text
        assert "Table" not in (await apart.wait_for(lambda: apart.board)).text

    await together(
        each_topic_has_its_own_cap,
        a_rematch_brings_nobody_to_a_second_live_table,
        seven_are_four_and_three_with_a_computer,
        new_shows_the_match_and_offers_another,
        a_fourth_table_waits_in_its_lobby,
        a_start_is_all_or_nothing,
        slow_and_real_tables_leave_the_live_ones_free,
    )
