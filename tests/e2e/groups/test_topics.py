"""Forum topics, each with a table of its own."""

import pytest

from tests.support.club import boards, together


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=4)
async def test_every_message_lands_in_its_own_tables_topic_across_a_restart(club, telegram, bot):
    north = club.people()
    south = [telegram.person(name) for name in ("Rex", "Sue", "Tim", "Uma")]
    group = await club.group([*north, *south], kind="forum")
    before = group.messages[-1]
    tables = [await club.table(people, group=group, topic=group.create_topic("Cards")) for people in (north, south)]

    await bot.restart()

    async def wait_for_a_nudge_and_finish(table, other):
        await table.wait_for(lambda: any("waiting for you" in message.text for message in table.messages))
        podium = await table.play_to_end()
        await table.wait_for(lambda: any(message.photo for message in table.messages))
        assert club.totals(table, podium) == await table.score() == await club.expected(table)
        await club.check_secrets(table)
        assert not any(player.name in message.text for player in other.players for message in table.messages)

    await together(lambda: wait_for_a_nudge_and_finish(*tables), lambda: wait_for_a_nudge_and_finish(*tables[::-1]))
    assert all(message.topic for message in group.bot_messages if message.id > before.id)


async def test_a_topic_that_is_closed_deleted_or_turned_off_loses_no_result(club, telegram):
    async def in_a_topic():
        people = club.people()
        group = await club.group(people, kind="forum")
        table = await club.table(people, group=group, topic=group.create_topic("Cards"))
        await table.play_to_mid_trick()
        return table, group

    async def results_are_in_the_general_topic(table):
        table.topic = None
        assert await club.ranking(table) == await table.score() == await club.expected(table)

    async def closed():
        table, group = await in_a_topic()
        other_topic = await club.lobby(seated=[], people=[group.owner], group=group, topic=group.create_topic("More"))
        group.close_topic(table.topic)
        await club.finish_in_private(table)
        await results_are_in_the_general_topic(table)
        await other_topic.seat(group.owner)
        await other_topic.wait_for(lambda: "1. Ann" in other_topic.lobby.text)

    async def deleted():
        table, group = await in_a_topic()
        group.delete_topic(table.topic)
        await club.finish_in_private(table)
        assert sum("thread not found" in (call.error or "") for call in club.calls_to(group)) <= 2
        await results_are_in_the_general_topic(table)

    async def closed_and_reopened():
        table, group = await in_a_topic()
        group.close_topic(table.topic)
        group.delete(table.board)
        await table.play_until(lambda: any(call.error and "CLOSED" in call.error for call in club.calls_to(group)))
        await table.play_to_place(1, trick=11)
        group.reopen_topic(table.topic)
        await table.wait_for(lambda: table.board)
        await club.finish(table)

    async def turned_off():
        table, group = await in_a_topic()
        group.kind, table.topic = "supergroup", None
        await table.ask("/table", "trick 2")
        await table.wait_for(lambda: len(boards(group)) == 1)
        await table.end()

    async def a_tap_on_a_deleted_board_is_answered_in_its_topic():
        table, group = await in_a_topic()
        board = table.board
        group.delete(board)
        await group.owner.tap(board, "Score")
        assert (await group.expect("📊")).topic == table.topic

    await together(closed, deleted, closed_and_reopened, turned_off, a_tap_on_a_deleted_board_is_answered_in_its_topic)
