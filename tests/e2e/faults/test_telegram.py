"""Telegram floods, fails, hangs up and dawdles."""

import asyncio

import pytest

from napoleon_tg.bot.api.transport import TIMEOUT_SECONDS
from napoleon_tg.sandbox import Fault
from tests.support.audit import audited_table
from tests.support.tables import open_table
from tests.support.waiting import until


@pytest.mark.parametrize("after", [False, True], ids=["before the call", "after the call"])
async def test_no_prompt_goes_missing_when_any_call_can_fail(telegram, bot, after):
    _, audit = await audited_table(telegram)
    kinds = ("flood", "error", "drop", "hang", "slow")
    faults = [telegram.inject(Fault(kind, chance=0.04, after=after, seconds=0.2)) for kind in kinds]
    await audit.finish()
    assert all(fault.hits for fault in faults)


async def test_the_bot_starts_through_failures_and_obeys_retry_after(telegram, new_bot):
    for method in ("getMe", "deleteWebhook", "getUpdates", "setMyCommands"):
        telegram.inject(Fault("error", method, times=2))
        telegram.inject(Fault("drop", method, times=1))
    await new_bot().start()
    table, audit = await audited_table(telegram)
    telegram.inject(Fault("flood", chat_id=table.group.id, times=1, seconds=2))
    await audit.finish()

    calls = [call for call in telegram.calls if call.chat_id == table.group.id]
    refused = next(index for index, call in enumerate(calls) if call.status == 429)
    assert calls[refused + 1].time - calls[refused].time >= 2
    assert await until(table.players[0].person.menu)


async def test_one_chats_wait_holds_up_no_other(telegram, bot):
    tables = {kind: await audited_table(telegram) for kind in ("flood", "hang", "error", None)}
    for kind in ("flood", "hang", "error"):
        table, _ = tables[kind]
        # The group and a player who is not on turn, until further notice.
        player = await table.play_to("card")
        other = next(other for other in table.players if other is not player)
        for chat in (table.group, other.chat):
            telegram.inject(Fault(kind, chat_id=chat.id, seconds=3))
        assert not (await player.tap()).text
    await until(lambda: all(fault.hits for fault in telegram.faults))

    await tables.pop(None)[1].finish()
    telegram.faults.clear()
    await asyncio.gather(*(audit.finish() for _, audit in tables.values()))


async def test_an_edit_that_times_out_and_lands_late_wipes_out_no_prompt(telegram, bot):
    table, audit = await audited_table(telegram)
    general = await table.play_to("suit")
    telegram.inject(Fault("slow", "editMessageText", general.chat.id, times=1, seconds=TIMEOUT_SECONDS + 3))
    # The General has just tapped, so the prompt to lead comes as an edit. The one from the call lands after it.
    await table.play_to("card")
    await until(lambda: any(call.fault == "slow" for call in telegram.calls))
    assert general.step == "card"
    await audit.finish()


async def test_one_slow_update_holds_up_no_other_table(telegram, bot):
    slow, quick = await open_table(telegram, 4), await open_table(telegram, 4)
    await slow.wait_for(lambda: slow.board)
    look_up = Fault("hang", "getChatMember", seconds=60)
    telegram.inject(look_up)
    command = slow.send("/kick", by=slow["Bo"].person)
    held = telegram.updates.newest.id
    await until(lambda: look_up.hits)

    assert not (await quick.on_turn.tap("Pass")).text
    assert held in telegram.updates.pending, "the tap was handled only after the slow update"
    await slow.group.expect(after=command)


async def test_a_revoked_token_stops_the_bot_with_its_cure(telegram, bot):
    token, telegram.token = telegram.token, "7000000001:another"
    telegram.person("Ann").send("/help")
    assert await bot.exited() == 1
    assert "@BotFather" in bot.log.splitlines()[-1]
    telegram.token = token
