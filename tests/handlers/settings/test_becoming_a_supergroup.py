"""Telegram says that the bot has joined the new chat, before or after it tells of the upgrade."""

from contextlib import aclosing
from itertools import permutations

import pytest

from tests.support.club import said
from tests.support.desk import Desk


@pytest.mark.parametrize("restricted", [False, True])
async def test_an_upgraded_group_is_neither_greeted_again_nor_refused(telegram, new_bot, restricted):
    ann = telegram.person("Ann")
    orders = list(permutations(("member", "old", "new")))
    groups = [telegram.group("Card night", [ann], kind="group") for _ in orders]
    listed = ",".join(str(group.id) for group in groups)
    bot = await new_bot(NAPOLEON_ALLOWED_CHATS=listed if restricted else None).start()
    async with aclosing(Desk(telegram, bot)) as desk:
        await desk.settled()
        for group, order in zip(groups, orders, strict=True):
            assert said(group, "Open a table here")
            group.upgrade(order)
        await desk.settled()
    assert not any(group.bot_messages for group in groups)
