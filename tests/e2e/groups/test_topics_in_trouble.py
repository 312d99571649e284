"""Topics in the private chat, and a forum whose General topic is locked."""

from tests.support.club import CaseTable, together
from tests.support.waiting import until

TOPIC = 7


async def test_messages_stay_in_their_topic_and_a_lost_topic_costs_only_itself(club, telegram):
    async def start_practice():
        ann, table = telegram.person("Ann"), CaseTable(telegram, topic=TOPIC)
        table.add(ann)
        ann.send("/practice easy", topic=TOPIC)
        await table.play_to("card")
        return ann, table

    async def practice_in_a_topic():
        ann, table = await start_practice()
        await ann.tap(await table.play_round(), "Review")
        await ann.tap(await ann.chat.expect(button="Notation"), "Notation")
        await ann.chat.expect("dealer ")
        await ann.tap(await table.ask("/leave", "Match over"), "Rematch")
        await table.wait_for(lambda: table.on_turn)
        assert {call.message.topic for call in club.calls_to(ann.chat) if call.message} == {TOPIC}

    async def the_topic_is_deleted():
        ann, table = await start_practice()
        panel, card = table["Ann"].panel, table["Ann"].choose(table["Ann"].panel)
        ann.chat.delete_topic(TOPIC)
        table.topic = None
        ann.tap(panel, card)
        await table.play_round()
        await table.play_until(lambda: table.on_turn)
        assert sum("thread not found" in (call.error or "") for call in club.calls_to(ann.chat)) <= 4

    async def hand_moves_the_cards():
        table = await club.table()
        ann = table["Ann"]
        await ann.chat.expect("Round 1")
        assert (await ann.chat.expect("Round 1", after=ann.person.send("/hand", topic=TOPIC))).topic == TOPIC
        await table.play_to_end()
        assert (await ann.chat.expect("Match over")).topic == TOPIC

    async def general_is_locked():
        people = club.people()
        group = await club.group(people, kind="forum")
        table = await club.table(people, group=group, topic=group.create_topic("Cards"))
        group.close_general()
        people[0].send("/help", group)
        await until(lambda: any(call.status == 403 for call in club.calls_to(group)))
        # Nobody speaks in the group meanwhile, which would earn it another try.
        await table.play_until(lambda: "trick 2" in table.board.text)
        await club.finish(table)

    await together(practice_in_a_topic, the_topic_is_deleted, hand_moves_the_cards, general_is_locked)
