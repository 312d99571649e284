"""Nobody can stall a table."""

import time

import pytest
from redis.asyncio import Redis

from napoleon_tg.service import Service, timers
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace
from tests.support.players import cards
from tests.support.tables import open_table, parse_score


async def let_time_pass(telegram, redis_server, seconds):
    """Serves every timer that is due within so many seconds, as the bot would then."""
    async with Redis.from_url(redis_server.url) as redis:
        store, then = Store(redis, telegram.bot.id), time.time() + seconds
        for table, _ in await store.timers(then, 10):
            await Service(store, Pace(), clock=lambda: then).run(lambda work, table=table: timers.tick(work, table, 0))


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=3)
async def test_an_absent_player_is_nudged_then_stood_in_for_and_comes_back(telegram, empty_club):
    table = await open_table(telegram, 4, "/new 3")
    absent = table.on_turn
    first_panel = absent.panel

    nudge = await table.group.expect("waiting for you")
    assert any(entity.type == "text_mention" and entity.user.id == absent.person.id for entity in nudge.entities)
    await table.play_round(without=[absent])
    assert first_panel.id not in absent.chat.by_id
    assert len(empty_club.ever_said(table.group, f"{absent.name}, the table is waiting for you")) == 1
    await table.wait_for(lambda: f"{absent.name} is away" in table.board.text)

    await table.wait_for(lambda: absent.panel and absent.panel.find("I'm back"))
    await absent.tap("I'm back")
    await table.play_until(lambda: absent.prompt, without=[absent])
    await table.wait_for(lambda: f"{absent.name} is away" not in table.board.text)
    await table.play_to_end()
    assert await table.score() == await empty_club.expected(table)


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=0.5)
async def test_a_table_whose_only_person_is_away_pauses_and_costs_nothing(telegram, empty_club):
    table = await open_table(telegram, 1, "/new 1", computers=3)
    ann = table["Ann"]
    await table.wait_for(lambda: "Paused" in ann.panel.text and "Paused" in table.board.text)
    await table.group.expect("the table is paused")
    await empty_club.settled()
    before = empty_club.calls_to(table.group, ann.chat)

    # Another table's clock runs out twice, which would have been time enough for this one's.
    other = await open_table(telegram, 1, "/new 1", computers=3)
    await other.group.expect("the table is paused")
    assert empty_club.calls_to(table.group, ann.chat) == before
    assert table.id not in await empty_club.due_within(24 * 3600)
    await ann.tap("Resume")
    await table.wait_for(lambda: ann.prompt)


async def test_a_break_stops_the_clock_until_any_player_resumes(telegram, bot, redis_server):
    table = await open_table(telegram, 4, "/new 1")
    player = table.on_turn
    notice = await table.ask("/pause", "paused")
    await table.wait_for(lambda: not table.on_turn and "Paused" in player.panel.text)
    await let_time_pass(telegram, redis_server, 24 * 3600)

    await table["Di"].person.tap(notice, "Resume")
    await table.wait_for(lambda: player.prompt and table.group.newest("The match goes on"))
    assert not table.group.newest("waiting for you")


async def test_a_lobby_and_a_paused_table_expire_with_a_line(telegram, bot, redis_server):
    paused = await open_table(telegram, 4, "/new 3")
    # The group may hear of the result only after the next round's first bid, but a player hears of it before.
    await paused.play_until(lambda: any(player.chat.newest(button="Review") for player in paused.players))
    score = await paused.score()
    await paused.ask("/pause", "paused")
    lobby = await open_table(telegram, 2, start=False)

    await let_time_pass(telegram, redis_server, 3601)
    await lobby.wait_for(lambda: lobby.group.newest("within an hour") and not lobby.lobby)
    assert not paused.podium
    await let_time_pass(telegram, redis_server, 7 * 24 * 3600 + 1)
    assert "expired" in (await paused.wait_for(lambda: paused.podium)).text
    assert await paused.score() == score


async def test_a_newcomer_takes_over_a_seat_at_the_next_deal_and_each_keeps_their_own_points(telegram, bot):
    table = await open_table(telegram, 4, "/new 2")
    bo, ed = table["Bo"], telegram.person("Ed")
    table.group.join(ed)
    await table.ask("/leave", "stands in", by=bo.person)
    table.players.remove(bo)
    answer = await ed.tap(await table.group.expect(button="Take over a seat"), "Take over a seat")
    await ed.chat.expect("Bo", after=ed.follow(answer.url))
    assert "no seat" in (await ed.tap(table.board, "Peek")).text

    assert "next deal" in (await ed.chat.expect(after=ed.send("/hand"))).text
    assert "Score" in (await ed.chat.expect(after=ed.send("/score"))).text
    assert (await bo.chat.expect(after=bo.person.send("/hand"), button="I'm back")).text.startswith("👋")

    newcomer = table.add(ed)
    first = await table.play_round()
    await table.play_until(lambda: newcomer.prompt)
    assert "Round 2" in newcomer.panel.text
    score = await table.score()
    assert (score["Ed"], score["Bo"]) == (0, parse_score(first.text.split("\n\n")[2], ["Bo"])["Bo"])
    await table.play_to_end()
    assert not bo.panel or not cards(bo.panel)
