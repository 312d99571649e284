"""Leaving and coming back changes neither whom a round counts for, nor a turn's clock, nor a break."""

import pytest

from napoleon_tg.screens.common.buttons import Verb
from tests.support.club import said, together


@pytest.mark.settings(NAPOLEON_ROUND_PAUSE_SECONDS=3600)
async def test_a_round_counts_only_for_whoever_it_was_dealt_to(empty_club):
    club = empty_club
    table = await club.table(command="/new 3")
    bo = table["Bo"]
    await table.play_round()
    notice = await table.ask("/leave", "Bo has left", by=bo.person)
    await club.advance(table, turns=1)
    await table.play_to("card", without=[bo])

    assert "back at the next deal" in (await bo.person.tap(notice, "I'm back")).text
    assert "no seat" in (await bo.person.tap(table.board, "Peek")).text
    await table.play_round(without=[bo])
    shown = [call.message for call in club.calls_to(bo.chat) if call.message]
    assert not any("Round 2" in message.text and message.find("So far") for message in shown)
    await club.advance(table, turns=1)
    await table.play_until(lambda: bo.prompt)
    podium = await table.play_to_end()

    first, _, third = await club.rounds(table)
    seat = first.users.index(bo.person.id)
    own = first.points[seat] + third.points[seat]
    assert club.totals(table, podium)["Bo"] == (await club.ranking(table))["Bo"] == own


@pytest.mark.settings(NAPOLEON_COMPUTER_SECONDS=3600)
async def test_a_turn_has_one_clock(empty_club):
    club = empty_club
    table = await club.table()
    player = table.on_turn

    async def leave_and_come_back():
        notice = await player.chat.expect("You have left", after=player.person.send("/leave"))
        await player.person.tap(notice, "I'm back")
        await player.chat.expect("Your turn", after=notice)
        await club.settled()

    await club.advance(table, turns=0.6)
    await leave_and_come_back()
    await club.advance(table, turns=0.6)
    await table.group.expect(f"{player.name}, the table is waiting")
    await leave_and_come_back()
    await club.advance(table, turns=0.9)
    await table.group.expect(f"{player.name} is away, so")


async def test_only_resume_ends_a_break(club, telegram):
    async def a_break(before=None):
        """With the player who is last to speak, and to whom `before` has been done."""
        table = await club.table(command="/new 2")
        player = table.after(table.on_turn)[-1]
        if before:
            await table.group.expect("stands in", after=before(table, player) or table.board)
        await table.ask("/pause", "for a break", by=table.on_turn.person)
        return table, player

    async def lasts(table):
        await club.settled()
        assert "Paused for a break" in table.board.text and not table.on_turn and not said(table.group, "goes on")
        await table.players[0].person.tap(table.board, "Resume")
        await table.wait_for(lambda: table.on_turn)

    def leaves(table, player):
        return table.send("/leave", player.person)

    async def an_away_player_taps_score():
        table = await club.table()
        away = table.on_turn
        for _ in range(2):
            await club.advance(table, turns=1)
        await table.group.expect(f"{away.name} is away, so")
        mover = table.after(away)[0]
        await table.wait_for(lambda: mover.prompt)
        await table.ask("/pause", "for a break", by=mover.person)
        await away.tap_when_shown("Score")
        await table.wait_for(lambda: "💤" not in table.board.text)
        await lasts(table)

    async def a_seat_is_taken_over():
        (table, _), ed = await a_break(leaves), telegram.person("Ed")
        table.group.join(ed)
        board = await table.group.expect(button="Take over a seat")
        await ed.chat.expect("At the next deal", after=ed.follow((await ed.tap(board, "Take over a seat")).url))
        await lasts(table)

    async def the_bot_is_unblocked():
        table, player = await a_break(lambda _, player: player.person.block())
        player.person.unblock()
        await table.wait_for(lambda: "💤" not in table.board.text)
        await lasts(table)

    async def im_back():
        table, player = await a_break(leaves)
        answer = await player.person.tap(table.group.newest(button="I'm back"), "I'm back")
        assert "The break lasts" in answer.text
        await lasts(table)

    async def im_back_of_the_first_release():
        table, player = await a_break(leaves)
        await player.person.tap_data(table.board, f"1:{Verb.RESUME}:{table.id}::")
        await table.group.expect(f"{player.name} has ended the pause")
        await table.wait_for(lambda: table.on_turn and "💤" not in table.board.text)

    await together(
        an_away_player_taps_score, a_seat_is_taken_over, the_bot_is_unblocked, im_back, im_back_of_the_first_release
    )
