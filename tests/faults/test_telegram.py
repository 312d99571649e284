"""Telegram floods, fails, hangs up and dawdles."""

import asyncio

import pytest

from napoleon_tg.bot.transport import TIMEOUT_SECONDS
from napoleon_tg.sandbox import Fault
from tests.support.audit import audited_table
from tests.support.waiting import until


@pytest.mark.parametrize("after", [False, True], ids=["before the call", "after the call"])
async def test_no_prompt_goes_missing_when_any_call_can_fail(telegram, bot, after):
    _, audit = await audited_table(telegram, rounds=2)
    chances = {"error": 0.04, "drop": 0.04, "hang": 0.03, "slow": 0.03, "flood": 0.015}
    faults = [telegram.inject(Fault(kind, chance=chance, after=after, seconds=0.2)) for kind, chance in chances.items()]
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
    await table.play_to("card")
    await audit.play(taps=1)
    leader = await table.wait_for(lambda: table.on_turn)
    names = [line for line in leader.panel.text.splitlines() if "trick" in line and "Round" not in line]
    # Whoever plays last to this trick sees it change before their turn comes.
    last = max(table.players, key=lambda player: max(n for n, line in enumerate(names) if player.name in line))
    late = telegram.inject(Fault("slow", "editMessageText", last.chat.id, times=1, seconds=TIMEOUT_SECONDS + 2))
    leader.tap()
    await until(lambda: late.hits)
    await table.play_until(lambda: last.prompt)
    await until(lambda: any(call.fault == "slow" for call in telegram.calls))
    assert last.prompt
    await audit.finish()
