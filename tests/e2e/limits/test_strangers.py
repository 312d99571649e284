"""What a stranger can make the real bot do."""

import contextlib

from napoleon_tg.chat.limits.rates import ASKING, IN_ALL_GROUPS, NEW_GROUPS, WARNINGS
from tests.support.club import CaseTable, Club

COMMANDS = ("/help", "/rules", "/new", "/score", "/ranking", "/history", "/stats", "/settings", "/table", "/start")
SHUT = "only with the members"


async def test_2000_commands_in_200_groups_share_one_limit(telegram, new_bot):
    bot = await new_bot(NAPOLEON_GROUP_CALLS_PER_MINUTE=None, NAPOLEON_PRIVATE_CALLS_PER_MINUTE=None).start()
    stranger, ann, began = telegram.person("Stranger"), telegram.person("Ann"), telegram.clock.now()
    groups = [telegram.group(f"Group {number}", [stranger]) for number in range(200)]
    for command in COMMANDS:
        for group in groups:
            stranger.send(command, group)
    await CaseTable(telegram, telegram.group("Card night", [ann])).open(ann)

    async with contextlib.aclosing(Club(telegram, bot)) as club:
        await club.settled()
        minutes = (telegram.clock.now() - began) / 60
        rates = (ASKING.in_group[-1], WARNINGS)
        assert 0 < len(club.calls_to(*groups)) <= sum(IN_ALL_GROUPS * (r.burst + r.per_minute * minutes) for r in rates)
        assert len(await club._store.redis.keys("*:group:*")) <= NEW_GROUPS.burst + 1


async def test_members_only_shuts_the_private_chat_to_everyone_else(telegram, new_bot):
    ann, bo, stranger = (telegram.person(name) for name in ("Ann", "Bo", "Stranger"))
    group = telegram.group("Card night", [ann, bo])
    bot = await new_bot(NAPOLEON_ALLOWED_CHATS=group.id).start()

    async def answer(person, command):
        return await person.chat.expect(after=person.send(command))

    async with contextlib.aclosing(Club(telegram, bot)) as club:
        practice = CaseTable(telegram)
        player = practice.add(stranger)
        stranger.send("/practice easy")
        await practice.wait_for(lambda: player.prompt)
        await bot.restart(NAPOLEON_MEMBERS_ONLY="yes")

        assert SHUT not in ((await player.tap()).text or ""), "A match under way can be finished"
        await stranger.tap(await stranger.chat.expect(button="Erase", after=stranger.send("/forgetme")), "Erase")
        await club.settled()
        for command in ("/practice", "/learn", "/start", "hello"):
            assert SHUT in (await answer(stranger, command)).text
        assert not await club._store.redis.keys(f"*:account:{stranger.id}")

        assert SHUT not in (await answer(ann, "/help")).text
        group.hides_members = True
        assert SHUT in (await answer(bo, "/help")).text
        table = await club.lobby([ann, bo], group=group)
        await table.wait_for(lambda: "Bo" in table.lobby.text)
        assert SHUT not in (await answer(bo, "/help")).text
