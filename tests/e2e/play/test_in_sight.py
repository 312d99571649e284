"""The live message is at the foot of its chat."""

import asyncio
import random

import pytest

from napoleon_tg.sandbox import Fault
from napoleon_tg.screens.common.buttons import Verb, read_press
from tests.support.club import CaseTable, boards, side_by_side, together
from tests.support.players import bids, cards, headline
from tests.support.waiting import until

NOISE = ("/rules", "/help", "/score", "/settings", "/hand", "/stats", "hello", "/end@OtherBot", "")


class PromptWatch:
    """Notes each prompt that comes as an edit, with what stood below it at that moment."""

    def __init__(self, chat):
        self.chat, self.edits, self.sent, self._seen = chat, [], [], set()
        chat.watch(self._changed)

    def _changed(self, change):
        message = change.message
        if change.kind == "deleted" or not message.text.startswith("Your turn"):
            return
        presses = (read_press(button.callback_data or "") for button in message.buttons)
        turn = next((press.table, press.turn) for press in presses if press and press.verb is Verb.GESTURE)
        if change.kind == "sent":
            self.sent.append((turn, message))
        elif turn not in self._seen:
            self.edits.append((turn, message, [other for other in self.chat.messages if other.id > message.id]))
        self._seen.add(turn)

    async def check(self):
        """Only the player's own message can cross an edit, and the prompt then comes again below it."""
        for turn, prompt, below in self.edits:
            assert all(message.sender is self.chat.user for message in below), f"Above the bot's own:\n{prompt}"
            if below:
                await self._comes_again(turn, below[-1])

    async def _comes_again(self, turn, after):
        await self.chat.wait_for(lambda: any(turn == other and sent.id > after.id for other, sent in self.sent))


async def test_a_prompt_is_never_an_edit_above_another_message(empty_club, telegram):
    club = empty_club

    async def case(seed):
        people, dice = club.people(), random.Random(seed)
        watches = [PromptWatch(person.chat) for person in people]
        tables = [await club.table(people, "/new 3", title=title) for title in ("Family", "Office")]
        practice = CaseTable(telegram)
        practice.add(people[0])
        people[0].send("/practice easy")

        def make_noise():
            if dice.random() < 0.4:
                person, text = dice.choice(people), dice.choice(NOISE)
                person.send(text) if text else person.send_sticker()

        for _ in range(60):
            table = dice.choices([*tables, practice], [6, 1, 1])[0]
            player = await table.wait_for(lambda table=table: table.on_turn)
            make_noise()
            tap = player.tap()
            await asyncio.sleep(dice.choice([0, 0.002, 0.005, 0.01]))
            make_noise()
            await tap
            await club.settled()
            for watch in watches:
                await watch.check()
        return sum(len(watch.edits) for watch in watches)

    assert sum(await side_by_side(case, [1, 2])), "No prompt came as an edit, so nothing was put to the test"


async def passes_to_an_attentive_player(table):
    """The player on turn, and the next one, who has just tapped. After a pass, that one's prompt can be an edit."""
    mover = table.on_turn
    waiting = table.after(mover)[0]
    await waiting.tap("So far")
    await table.wait_for(lambda: waiting.panel.find("Back"))
    return mover, waiting


async def test_what_a_player_writes_never_hides_their_turn(club, telegram):
    async def before_it(write):
        table = await club.table()
        await club.settled()
        mover, waiting = await passes_to_an_attentive_player(table)
        old, written = waiting.panel, write(waiting.person)
        await club.settled()
        mover.tap("Pass")
        prompt = await table.wait_for(lambda: waiting.prompt)
        assert prompt.id > written.id and prompt == waiting.chat.messages[-1] and prompt.sound
        await waiting.chat.wait_for(lambda: old.id not in waiting.chat.by_id)

    async def while_the_edit_is_on_its_way():
        table = await club.table()
        await club.settled()
        mover, waiting = await passes_to_an_attentive_player(table)
        slow = telegram.inject(Fault("slow", "editMessageText", waiting.chat.id, times=1, seconds=1))
        mover.tap("Pass")
        await until(lambda: slow.hits or waiting.prompt)
        sticker = waiting.person.send_sticker()
        assert slow.hits, "The prompt was no edit"
        await waiting.chat.expect("Your turn", after=sticker)

    await together(
        lambda: before_it(lambda person: person.send("/rules")),
        lambda: before_it(lambda person: person.send_sticker()),
        while_the_edit_is_on_its_way,
    )


async def test_the_board_follows_each_result_and_says_when_all_have_passed(club):
    async def in_round_two():
        table = await club.table(command="/new 2")
        result = await table.play_round()
        board = await table.group.expect("Round 2 of 2", button="Peek", after=result)
        await table.wait_for(lambda: len(boards(table.group)) == 1)
        assert table.group.messages[-1].id == board.id and not board.sound
        await table.play_to("card")
        await club.settled()
        assert all(player.panel.button("Group").url.endswith(f"/{board.id}") for player in table.players)

    async def passed_out():
        table = await club.table()
        for _ in table.players:
            await (await table.wait_for(lambda: table.on_turn)).tap("Pass")
        board = await table.group.expect("auction", button="Peek")
        await table.wait_for(lambda: "Everyone passed" in table.board.text and "auction" in table.board.text)
        assert "Round 1 of 1" in board.text

    await together(in_round_two, passed_out)


async def test_practice_never_buries_a_turn_that_friends_wait_for(club, telegram):
    table, practice = await club.table(title="Family"), CaseTable(telegram)
    player = await table.play_to("card")
    solo = practice.add(player.person)
    player.person.send("/practice easy")
    await practice.play_to("card")
    await club.settled()

    await table.wait_for(lambda: player.chat.messages[-1] == player.prompt)
    assert headline(player.panel).endswith("Family") and cards(player.panel)
    assert headline(solo.panel).endswith("Practice")


async def test_tables_of_one_title_are_told_apart(club):
    async def headlines(ann, tables):
        await club.settled()
        panels = [message for message in ann.chat.bot_messages if message.find("So far")]
        assert len(panels) == len(tables)
        return sorted(headline(panel).partition(" · ")[2] for panel in panels)

    async def two_groups():
        people = club.people()
        tables = [await club.table(people) for _ in range(2)]
        assert await headlines(people[0], tables) == ["Card night (A)", "Card night (B)"]

    async def two_topics():
        people = club.people()
        group = await club.group(people, kind="forum")
        tables = [await club.table(people, group=group, topic=group.create_topic(name)) for name in ("Fast", "Slow")]
        assert await headlines(people[0], tables) == ["Card night › Fast", "Card night › Slow"]

        which = await people[0].chat.expect("Which table", after=people[0].send("/pause"))
        await people[0].tap(which, "Slow")
        assert (await group.expect("has paused")).topic == tables[1].topic

    await together(two_groups, two_topics)


@pytest.mark.parametrize("kind", ["error", "hang"])
async def test_a_delete_that_fails_holds_up_no_prompt(empty_club, telegram, kind):
    table = await empty_club.table()
    player = table.on_turn
    old, fault = player.panel, telegram.inject(Fault(kind, "deleteMessages", player.chat.id, seconds=3))
    await player.chat.expect("Your turn", after=player.person.send("/hand"))
    await until(lambda: fault.hits)

    await player.tap(bids(player.panel)[0])
    await table.play_to_mid_trick()
    assert old.id in player.chat.by_id
    telegram.faults.clear()
    await table.wait_for(lambda: old.id not in player.chat.by_id)
