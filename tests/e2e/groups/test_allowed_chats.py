"""NAPOLEON_ALLOWED_CHATS."""

import contextlib

from tests.support.club import CaseTable, Club, boards, said


async def test_only_listed_groups_play_and_they_stay_listed_through_an_upgrade(telegram, new_bot):
    people = [telegram.person(name) for name in ("Ann", "Bo", "Cy", "Di")]
    ann = people[0]
    listed, quiet, other = (telegram.group(title, people, kind="group") for title in ("Listed", "Quiet", "Other"))
    # The bot joined these long ago, and has heard nothing from them.
    telegram.updates.pending.clear()
    bot = await new_bot(NAPOLEON_ALLOWED_CHATS=f"{listed.id}, {quiet.id}").start()

    async def is_refused(group):
        for command in ("/new", "/settings", "/score"):
            assert str(group.id) in (await group.expect(after=ann.send(command, group))).text
        assert not any(message.buttons for message in group.bot_messages)

    async with contextlib.aclosing(Club(telegram, bot)) as club:
        newcomer = telegram.group("Newcomer", people)
        newcomer.rename("Still new")
        await club.settled()
        assert [str(newcomer.id) in message.text for message in newcomer.bot_messages] == [True]

        await is_refused(other)
        table = await club.table(people, group=listed)
        peek = table.board.button("Peek").callback_data
        assert str(other.id) in (await ann.tap_data(other.bot_messages[-1], peek)).text

        for group in (listed, quiet, other):
            group.upgrade(["member", "old", "new"])
        await is_refused(other)
        await CaseTable(telegram, quiet).open(ann)
        await table.wait_for(lambda: boards(listed))
        await bot.restart()
        await club.finish(table)
        assert not said(listed, "may not play")
        await ann.chat.expect("/practice", after=ann.send("/help"))

        await bot.restart(NAPOLEON_ALLOWED_CHATS=str(other.id))
        await CaseTable(telegram, other).open(ann)
        await listed.expect("may not play", after=ann.send("/new", listed))
