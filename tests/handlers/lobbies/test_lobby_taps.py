"""The lobby under a quick thumb, and the way from one match to the next."""

import asyncio

from tests.support.club import said, side_by_side, together


def rows(message):
    return [[button.text for button in row] for row in message.keyboard]


async def test_the_lobby_keeps_its_shape_and_follows_what_is_asked_of_it(club):
    async def one_spot_tapped_three_times():
        ann, bo = club.people(2)
        table = await club.lobby([ann, bo], seated=[ann])
        spot = table.lobby.buttons.index(table.lobby.button("Add computer"))
        for computers in (1, 2, 3, 4):
            await ann.tap(table.lobby, table.lobby.buttons[spot])
            await table.wait_for(lambda computers=computers: table.lobby.text.count(". 🤖") == computers)
        await table.seat(bo)
        await table.wait_for(lambda: ". Bo" in table.lobby.text)
        drawn = [call.message for call in club.calls_to(table.group) if call.message and call.message.find("Join")]
        assert all(rows(lobby) == rows(drawn[0]) for lobby in drawn)

    async def another_length():
        people = club.people()
        table = await club.lobby(people, "/new 4")
        lobby = await table.ask("/new to 10", "first to 10")
        assert "4. Di" in lobby.text
        assert "first to 10" in (await table.ask("/new", "4. Di")).text
        await table.start()
        await table.ask("/new 6", "A match is under way")
        await club.settled()
        assert "first to 10" in table.board.text

    await together(one_spot_tapped_three_times, another_length)


async def test_rematch_seats_its_people_in_a_lobby_that_is_open_already(club, telegram):
    table, ed = await club.table(), telegram.person("Ed")
    table.group.join(ed)
    old_board, old_panel, mover = table.board, table.on_turn.panel, table.on_turn.person
    podium = await table.end()
    await table.open(ed, "/new 6")

    await table["Ann"].person.tap(podium, "Rematch")
    ed.follow((await ed.tap(podium, "Rematch")).url)
    table.add(ed)
    await table.wait_for(lambda: table.lobby and "5. Ed" in table.lobby.text)
    assert all(f". {player.name}" in table.lobby.text for player in table.players) and "6 rounds" in table.lobby.text

    await table["Bo"].person.tap(table.lobby, "Leave")
    await table["Cy"].person.tap(podium, "Rematch")
    await club.settled()
    assert "Bo" not in table.lobby.text, "A second tap seated someone who had stood up"

    await table.start()
    for answer, advice in zip(
        await asyncio.gather(mover.tap(old_board, "Peek"), mover.tap(old_panel, "Pass")),
        ("/table", "/hand"),
        strict=True,
    ):
        assert advice in answer.text and "/new" not in answer.text


async def test_advice_in_private_fits_what_the_bot_knows(club):
    table = await club.table(title="Family")
    ann = table["Ann"].person
    assert (await ann.chat.expect(after=ann.send("/table"))).find("So far")
    assert "send it in Family" in (await ann.chat.expect(after=ann.send("/new"))).text
    assert not said(ann.chat, "add me")


async def test_a_match_ends_in_one_message(club):
    async def case(forbids):
        table = await club.table()
        table.group.forbids = forbids
        podium = await table.play_to_end()
        await club.settled()
        assert [message for message in table.messages if message.id > table.results[-1].id] == [podium]
        assert bool(podium.photo) == (not forbids)
        assert podium.find("Rematch") and club.totals(table, podium) == await club.expected(table)

    await side_by_side(case, [set(), {"photos"}])
