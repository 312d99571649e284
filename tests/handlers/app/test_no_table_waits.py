"""The chat is quiet while someone plays in the app, and takes over as soon as they may not be looking."""

import asyncio

import pytest

from napoleon_tg.bot.app import polls
from napoleon_tg.store.documents import TABLE
from napoleon_tg.table import presence
from tests.support.waiting import until


class Turn:
    """A table at which the turn has just come to a player who is in the app."""

    async def begin(self, desk, app_of):
        self.desk, self.table = desk, await desk.table()
        await desk.settled()
        opener = self.table.on_turn
        self.player = self.table.after(opener)[0]
        self.app = await app_of(self.player.person).open()
        await desk.settled()
        self._before = len(desk.calls_to(self.player.chat))
        await desk.tap(opener.person, "Pass")
        assert (await self.app.look())["acting"] and self.app.table["wants_touch"]
        return self

    async def news(self):
        """What their chat has been shown since, as pairs of the first line and whether it made a sound."""
        await self.desk.settled()
        calls = [call for call in self.desk.calls_to(self.player.chat)[self._before :] if call.message]
        return [
            (call.message.text.partition("\n")[0], call.method == "sendMessage" and call.message.sound)
            for call in calls
        ]

    async def started(self):
        return (await self.desk.get(TABLE, self.table.id)).clock.started


@pytest.fixture
async def turn(desk, app_of):
    return await Turn().begin(desk, app_of)


PROMPT = ("Your turn · Card night", True)


async def test_a_touch_starts_the_clock_and_the_chat_then_gets_only_the_nudge(desk, turn):
    assert await turn.started() is None
    await turn.app.do("touch")
    started = await turn.started()
    assert (await turn.app.look())["clock"] == {"ends": started + 3600, "seconds": 3600, "last": False}
    assert not turn.app.table["wants_touch"]

    await desk.pass_time(seconds=3590)
    await turn.app.do("touch")
    assert await turn.news() == [] and await turn.started() == started

    await desk.pass_time(seconds=11)
    assert await turn.news() == [("Your turn · ⏰ 60 minutes left · Card night", True)]
    assert (await turn.app.look())["clock"] == {"ends": started + 7200, "seconds": 3600, "last": True}


async def test_ten_seconds_without_a_touch_bring_the_prompt_which_starts_the_clock(desk, turn):
    await desk.pass_time(seconds=8)
    assert await turn.news() == [] and await turn.started() is None
    await desk.pass_time(seconds=2)
    assert await turn.news() == [PROMPT] and await turn.started() is not None


async def test_a_touch_on_a_page_that_has_not_shown_the_turn_starts_no_clock(turn):
    await turn.app.do("touch", turn=turn.app.table["turn"] - 1)
    assert await turn.started() is None


async def test_touches_that_start_no_clock_cannot_hold_the_prompt_back(desk, turn):
    table = await desk.get(TABLE, turn.table.id)
    lapsed, user = table.with_seat(table.on_turn, in_app=False), turn.player.person.id
    assert presence.in_the_app(lapsed, user, table.clock.since + 9, saw_the_turn=False) == table
    assert presence.in_the_app(lapsed, user, table.clock.since + 10, saw_the_turn=False) == lapsed


async def test_a_touch_at_another_table_cannot_hold_the_nudge_back(desk, turn):
    await turn.app.do("touch")
    await desk.pass_time(seconds=3601)
    nudged = await desk.get(TABLE, turn.table.id)
    assert nudged.clock.nudged
    assert presence.in_the_app(nudged, turn.player.person.id, nudged.clock.since + 3601, saw_the_turn=False) == nudged


async def test_going_out_of_sight_brings_the_prompt_at_once_with_its_sound(turn):
    await turn.app.do("leave")
    assert await turn.news() == [PROMPT] and await turn.started() is not None


async def test_leaving_after_a_move_brings_the_panel_up_to_date_without_a_sound(turn):
    await turn.app.do("bid 7S")
    assert await turn.news() == []
    await turn.app.do("leave")
    assert [sound for _, sound in await turn.news()] == [False] and "7♠️" in turn.player.panel.text


async def test_a_poll_that_is_cut_and_not_renewed_counts_as_leaving(turn, monkeypatch):
    monkeypatch.setattr(polls, "RETURN_SECONDS", 0.01)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(turn.app.poll(), 0.2)
    await until(lambda: turn.player.prompt)
    assert await turn.news() == [PROMPT]


async def test_a_tap_on_the_old_panel_goes_back_to_the_chat_in_mid_turn(desk, turn):
    await desk.tap(turn.player.person, "Score")
    assert turn.player.prompt
    await desk.tap(turn.player.person, "Pass")
    assert (await turn.app.look())["auction"][1] == {"seat": turn.app.table["me"], "bid": "pass"}
