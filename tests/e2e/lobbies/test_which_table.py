"""Which table a command means, when a group has several."""

from tests.support.club import said, together
from tests.support.menus import ask, turn
from tests.support.real_cards_pad import open_pad
from tests.support.several_tables import another_lobby, crowd, start_all, tables_named


async def two_tables(club, *, admin_plays=False):
    """Returns the group, its admin, a bystander and the tables. An admin who plays is at the first."""
    admin, *players, bystander = people = crowd(club.telegram, 10)
    lobby = await club.lobby(people, seated=[admin, *players[1:]] if admin_plays else players)
    tables = sorted(await start_all(lobby), key=lambda table: admin not in table.people)
    return lobby.group, admin, bystander, *tables


async def answers(club, person, command, group):
    """All that the bot posts after a command."""
    await club.settled()
    sent = person.send(command, group)
    await group.expect(after=sent)
    await club.settled()
    return [message for message in group.bot_messages if message.id > sent.id]


async def test_a_command_means_the_senders_table(telegram, empty_club):
    club = empty_club

    async def players():
        group, _, _, *tables = await two_tables(club)
        for own, other in (tables, reversed(tables)):
            await club.settled()
            ann, bo, cy, di = own.people
            label, untouched = own.label, other.messages
            (score,) = await answers(club, ann, "/score", group)
            assert label in score.text and all(name in score.text for name in own.names)
            for person, command, words in (
                (ann, "/table", "Round 1 of 1"),
                (bo, "/pause", "has paused"),
                (cy, "/leave", "has left"),
                (di, "/end", "wants to end"),
            ):
                posted = await answers(club, person, command, group)
                assert any(words in message.text for message in posted), command
                assert all(label in message.text and tables_named(message) <= {own.id} for message in posted), command
            assert other.messages == untouched
        await tables[0].end()
        assert tables[0].podium and not tables[1].podium

    async def a_bystander():
        group, _, jo, first, second = await two_tables(club)
        scores = await answers(club, jo, "/score", group)
        assert [sum(table.label in score.text for score in scores) for table in (first, second)] == [1, 1]
        await ask(jo, "/pause", group, expect="no seat")
        await ask(jo, "/leave", group, expect="no seat")
        await ask(jo, "/kick", group, expect="Only an admin")
        question = await ask(jo, "/table", group, expect="Which table")
        assert all(name in question.text for name in first.names | second.names)
        assert "someone else" in (await first.people[0].tap(question, second.label)).text
        assert not (await turn(jo, question, second.label)).buttons
        assert tables_named(await group.expect(button="Peek", after=question)) == {second.id}
        (refusal,) = await answers(club, jo, "/end", group)
        assert "Only an admin, or the players" in refusal.text

    async def an_admin_who_watches():
        group, admin, jo, first, second = await two_tables(club)
        kicked, listed = second.people[0], first.people[0]
        question = await ask(admin, "/kick", group, expect="seat?", reply_to=kicked.send("brb", group))
        await turn(admin, question, "Confirm")
        freed = await group.expect("has freed")
        assert kicked.name in freed.text and second.label in freed.text
        await ask(admin, "/kick", group, expect="no seat", reply_to=jo.send("hello", group))
        question = await ask(admin, "/kick", group, expect="Whose seat")
        assert len(question.buttons) == 7 + 1
        assert "Only an admin" in (await jo.tap(question, listed.name)).text
        await turn(admin, question, f"{first.label[-1]} · {listed.name}")
        assert first.label in (await group.expect(f"freed the seat of {listed.name}")).text

        question = await ask(admin, "/end", group, expect="Which match")
        assert "Nothing has changed" in (await turn(admin, question, "Cancel")).text
        assert not said(group, "Match over")
        question = await turn(admin, await ask(admin, "/end", group, expect="Which match"), second.label)
        assert f"End the match at {second.label}?" in question.text
        await admin.tap(question, "Confirm")
        await second.wait_for(lambda: second.podium)
        assert not first.podium

    async def those_whose_table_has_finished():
        group, admin, jo, done, playing = await two_tables(club, admin_plays=True)
        await done.play_to("card")
        await done.end()
        person = next(person for person in done.people if person is not admin)
        (score,) = await answers(club, person, "/score", group)
        assert club.totals(done, score) == await club.expected(done)
        (score,) = await answers(club, jo, "/score", group)
        assert playing.label in score.text
        assert tables_named(await ask(person, "/table", group, expect="Round 1 of 1")) == {playing.id}
        await ask(person, "/pause", group, expect="no seat")
        await ask(person, "/leave", group, expect="no seat")
        await ask(person, "/end", group, expect="Only an admin, or the players")
        (question,) = await answers(club, admin, "/end", group)
        assert playing.label in question.text and not playing.podium, "A second /end must not end the others' match"

        await person.tap(done.podium, "Rematch")
        lobby = await group.expect("4. ", button="Join")
        assert all(name in lobby.text for name in done.names)
        await ask(person, "/leave", group, expect="has left the table")

    async def someone_at_two_tables():
        people = crowd(telegram, 4)
        lobby = await club.lobby(people)
        (live,), group, bo = await start_all(lobby), lobby.group, people[1]
        pad = await open_pad(group, people, "/tally")
        assert len(await answers(club, bo, "/score", group)) == 2
        assert tables_named(await ask(bo, "/pause", group, expect="has paused")) == {live.id}
        await turn(bo, await ask(bo, "/leave", group, expect="Which table"), "real cards")
        assert tables_named(await group.expect("Bo has left the match")) == {pad.id}
        assert tables_named(await ask(bo, "/table", group, expect="Round 1")) == {live.id}

    async def someone_who_is_still_joining():
        *four, ed, flo = people = crowd(telegram, 6)
        first = await club.lobby(people, seated=four)
        await start_all(first)
        lobby = await another_lobby(club, first.group, [ed])
        await flo.tap(lobby.lobby, "Join")
        await first.group.expect("Joining: Flo")
        (answer,) = await answers(club, flo, "/leave", first.group)
        assert "Flo has left" in answer.text and "Flo" not in lobby.lobby.text
        await ask(flo, "/tally", first.group, expect="Real cards")
        await ask(flo, "/end", first.group, expect="The lobby is closed")
        await club.settled()
        assert "1. Ed" in lobby.lobby.text

    async def an_admin_who_plays_and_has_opened_a_lobby():
        lobby = await club.lobby()
        (own,), group, admin = await start_all(lobby), lobby.group, lobby.group.owner
        await ask(admin, "/tally", group, expect="Real cards")
        await turn(admin, await ask(admin, "/end", group, expect="Which match"), "Lobby")
        await club.settled()
        assert not group.newest(button="Join") and own.board and not own.podium

    async def an_admin_who_plays_while_the_other_table_votes():
        group, admin, _, own, other = await two_tables(club, admin_plays=True)
        await ask(other.people[0], "/end", group, expect="wants to end")
        question = await turn(admin, await ask(admin, "/end", group, expect="Which match"), other.label)
        await admin.tap(question, "Confirm")
        await other.wait_for(lambda: other.podium)
        assert not own.podium

    await together(
        an_admin_who_plays_while_the_other_table_votes,
        an_admin_who_plays_and_has_opened_a_lobby,
        players,
        a_bystander,
        an_admin_who_watches,
        those_whose_table_has_finished,
        someone_at_two_tables,
        someone_who_is_still_joining,
    )
