"""A notice says who did what, carries the next step, and goes once that is taken."""

from napoleon_tg.screens.common.buttons import read_press
from tests.support.club import CaseTable, together


async def loses_its_buttons(chat, notice):
    await chat.wait_for(lambda: not chat.by_id[notice.id].buttons)
    assert chat.by_id[notice.id].text == notice.text


async def goes(group, notice):
    await group.wait_for(lambda: notice.id not in group.by_id)


async def test_a_notice_goes_once_the_step_is_taken(club, telegram):
    async def a_break():
        table = await club.table()
        notice = await table.ask("/pause", "Bo has paused", by=table["Bo"].person)
        await table["Cy"].tap_when_shown("Resume")
        await table.group.expect("Cy has ended the pause")
        await goes(table.group, notice)

    async def leaving():
        table = await club.table()
        leaver = table.after(table.on_turn)[-1]
        notice = await table.ask("/leave", f"{leaver.name} has left", by=leaver.person)
        own = await leaver.chat.expect("You have left", button="I'm back")
        assert "Welcome back" in (await leaver.person.tap(notice, "I'm back")).text
        await goes(table.group, notice)
        await loses_its_buttons(leaver.chat, own)

    async def a_nudge():
        table = await club.table()
        player = table.on_turn
        await club.advance(table, turns=1)
        notice = await table.group.expect(f"{player.name}, the table is waiting")
        await player.chat.expect("Your turn · ⏰ 60 minutes left")
        link = (await player.person.tap(notice, "My hand")).url
        await player.chat.expect("Your turn", after=player.person.follow(link))
        await player.tap("Pass")
        await goes(table.group, notice)

    async def the_end_of_the_match():
        table = await club.table()
        notices = [await table.ask(command, by=table["Bo"].person) for command in ("/pause", "/end")]
        assert all(notice.buttons for notice in notices)
        await table.end()
        for notice in notices:
            await goes(table.group, notice)

    async def a_seat_that_never_comes():
        table, ed = await club.table(command="/new 2"), telegram.person("Ed")
        table.group.join(ed)
        table["Bo"].person.send("/leave")
        ed.follow((await ed.tap(await table.group.expect(button="Take over a seat"), "Take over a seat")).url)
        await ed.chat.expect("At the next deal")
        await table.end()
        await ed.chat.expect("has ended before your deal came")

    await together(a_break, leaving, a_nudge, the_end_of_the_match, a_seat_that_never_comes)


async def test_a_notice_goes_after_a_kill_too(empty_club, bot):
    table = await empty_club.table()
    notice = await table.ask("/pause", "has paused")
    await empty_club.settled()
    await bot.kill()
    await bot.start()
    await table["Bo"].person.tap(notice, "Resume")
    await goes(table.group, notice)


async def test_ending_in_private_asks_which_match(club):
    table = await club.table(title="Family")
    ann = table["Ann"].person

    async def ask(*choices):
        question = await ann.chat.expect("Which match do you want to end?", after=ann.send("/end"))
        assert [button.text for button in question.buttons] == [*choices, "Cancel"]
        return question

    async def answer(question, label):
        await ann.tap(question, label)
        await ann.chat.wait_for(lambda: not ann.chat.by_id[question.id].buttons)

    await answer(await ask("Family"), "Cancel")
    await ann.chat.expect("Practice", button="So far", after=ann.send("/practice easy"))
    await answer(await ask("Family", "Practice"), "Cancel")
    assert not ann.chat.newest("Match over")

    for player in table.players[1:]:
        await table.ask("/end", "wants to end", by=player.person)
    await answer(await ask("Family", "Practice"), "Family")
    await table.wait_for(lambda: table.podium)
    assert not ann.chat.newest("Match over · Practice")
    await ann.chat.expect("Match over · Practice", after=ann.send("/end"))


async def test_a_notice_is_true_of_whoever_reads_it(club, telegram):
    async def after_a_break_nobody_is_welcomed_back():
        table = await club.table()
        notice = await table.ask("/pause", "has paused")
        assert "goes on" in (await table["Bo"].person.tap(notice, "Resume")).text

    async def practice_has_no_other_players():
        ann, table = telegram.person("Ann"), CaseTable(telegram)
        player = table.add(ann)
        ann.send("/practice easy")
        await table.wait_for(lambda: player.prompt)
        table.id = read_press(player.panel.button("Score").callback_data).table
        for _ in range(2):
            await club.advance(table, turns=1)
        await player.tap_when_shown("Resume")
        await table.wait_for(lambda: player.prompt)
        await table.ask("/leave", "Match over")
        shown = "\n".join(call.message.text for call in club.calls_to(ann.chat) if call.message)
        assert "players are away" not in shown and "Everyone has left" not in shown

    await together(after_a_break_nobody_is_welcomed_back, practice_has_no_other_players)
