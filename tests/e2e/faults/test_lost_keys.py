"""Any one key that is evicted or deleted costs only what it held."""

import contextlib
import random

import pytest
from msgspec.structs import replace

from napoleon_tg.scoreboard.order import Period
from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.screens.scores.bookmarks import RankingMark
from napoleon_tg.service import forgetting
from napoleon_tg.service.saving import save
from napoleon_tg.service.scores import recounting, seasons
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import (
    ACCOUNT,
    BOOK,
    ERASURE,
    GROUP,
    KINDS,
    LEDGER,
    RECOUNT,
    ROSTER,
    SEASON_END,
    TABLE,
    SeasonEnd,
)
from napoleon_tg.store.lost_timers import set_lost_timers
from napoleon_tg.store.store import key_prefix
from napoleon_tg.table import Stage, match
from tests.support.club import Club, boards
from tests.support.pure_tables import one_move
from tests.support.running.intake import BareIntake
from tests.support.tables import open_table

ANN, BO = 101, 102
OLD, NEW = -1, -1001
NOT_IN_THE_STORE = {"scoreboard", "history", "canvas", "letter"}
"""Format 1's, and the painter's, which the real bot loses below."""


async def play_out(intake, id_):
    async def step(work):
        table, rng = await work.get(TABLE, id_), random.Random(1)
        while table and table.stage is Stage.PLAYING:
            change = one_move(table, rng, work.now) if table.in_round else match.deal_next(table, work.now, rng)
            if len(change.table.sheet) > len(table.sheet):
                await save(work, change)
            table = change.table

    await intake.service.run(step)


async def played_store(intake):
    """A group that became a supergroup, with a closed season, a match under way and chores left to do."""
    await play_out(intake, first := await intake.match([ANN, BO], OLD))
    await intake.tap(ANN, Verb.SEASON, argument="1!", chat=OLD)
    await intake.take(message=intake.message(ANN, OLD, None) | {"migrate_to_chat_id": NEW})
    live = await intake.match([ANN, BO], NEW)
    await intake.send(ANN, "/export", NEW)
    await intake.send(ANN, "/addpoints Nonna 12", NEW)
    await intake.daily(ANN, NEW)
    await intake.daily(104, NEW)  # Someone who has not started the bot.
    await intake.send(ANN, "/night tomorrow 21:00", NEW)
    await intake.send(105, "/daily")
    await intake.send(105, "/practice easy")
    await play_out(intake, (await intake.tables_of(105))[0].id)

    async def leave_chores(work):
        ledger = await open_ledger(work, str(OLD))
        ledger.keep(replace(ledger.book, recounting=True))
        for kind, id_, document in (RECOUNT, OLD, recounting.Recount()), (ERASURE, 7, (first,)):
            work.put(kind, id_, document)
            work.set_timer(kind.name(id_), work.now)
        work.put(SEASON_END, OLD, SeasonEnd((live,)))

    await intake.service.run(leave_chores)
    await intake.letters()
    return first, live


async def play_on(intake, first, live, lost):
    # A bystander speaks first, of whom the bot knows nothing.
    assert await intake.send(103, "/help", NEW)
    for user in ANN, BO:
        await intake.tap(user, Verb.PEEK, live, chat=NEW)
        await intake.tap(user, Verb.REVIEW, first, 1)
    if lost != TABLE.name(live):
        assert live in (await intake.get(GROUP, OLD)).all_tables
        assert live in (await intake.get(ACCOUNT, ANN)).tables
    for command in "/table", "/score", "/ranking", "/history", "/stats", "/export", "/daily":
        for chat in None, NEW:
            await intake.send(ANN, command, chat)
    await intake.tap(ANN, Verb.RANKING, argument=RankingMark(period=Period.SEASON, season=1), chat=NEW)
    for name, _ in await intake.store.timers(float("inf"), 10):
        kind, _, id_ = name.partition(":")
        if chore := {RECOUNT.prefix: recounting.go_on, ERASURE.prefix: forgetting.go_on}.get(kind):
            await intake.service.run(lambda work, chore=chore, id_=id_: chore(work, id_))
    assert lost == TABLE.name(live) or live in dict(await intake.store.timers(float("inf"), 10))

    await intake.daily(BO, NEW)
    assert any(table.contest for table in await intake.tables_of(BO))
    await play_out(intake, live)
    await intake.service.run(lambda work: seasons.end_if_ready(work, str(OLD)))
    assert not await intake.keys("seasonend:")
    await play_out(intake, await intake.match([ANN, BO], NEW))
    book = await intake.get(BOOK, OLD)
    assert (book.matches, book.recounting) == (2 if lost == TABLE.name(live) else 3, False)
    held_a_season = TABLE.name(live), SEASON_END.name(OLD), LEDGER.name(f"{OLD}:0")
    assert book.board.season.number == (2 if lost in held_a_season else 3)
    assert await intake.keys("group:") == [GROUP.name(OLD)]
    assert "Person102" in await intake.answer(ANN, "/ranking", NEW)

    await intake.tap(ANN, Verb.FORGET, argument="yes")
    assert ANN not in [member.user for member in (await intake.get(ROSTER, OLD)).values()]


async def test_each_key_of_a_played_store_is_deleted_in_turn(intake):
    first, live = await played_store(intake)
    redis, prefix = intake.store.redis, intake.store.prefix
    names = [name for name in await intake.keys() if not name.startswith("seen:")]
    assert {name.partition(":")[0] for name in names} >= KINDS.keys() - NOT_IN_THE_STORE
    dumps = {name: await redis.dump(prefix + name) for name in names}

    for number, lost in enumerate(names):
        await redis.flushall()
        for name in dumps.keys() - {lost}:
            await redis.restore(prefix + name, 0, dumps[name])
        after = BareIntake(redis)
        after.service.rng.seed(f"after {number}")
        try:
            await play_on(after, first, live, lost)
        except Exception as error:
            error.add_note(f"Without {lost}")
            raise


async def test_the_running_bot_plays_a_match_through_the_loss_of_one_key_after_another(telegram, new_bot):
    people = [telegram.person(name) for name in ("Ann", "Bo", "Cy", "Di")]
    group = telegram.group("Card night", people, kind="group")
    bot = await new_bot(NAPOLEON_ALLOWED_CHATS=group.id).start()
    async with contextlib.aclosing(Club(telegram, bot)) as club:
        redis, prefix, old = club._store.redis, club._store.prefix, group.id
        table = await club.table(people, group=group)
        group.upgrade()
        await table.wait_for(lambda: boards(group))

        documents = (f"chat:{group.id}", f"chat:{old}", f"group:{old}", f"account:{people[0].id}", f"canvas:{table.id}")
        for name in (*documents, "timers", "lease"):
            await club.settled()
            assert await redis.delete(prefix + name), name
            mover = table.on_turn
            await mover.person.tap(table.board, "Peek")
            await table.play_until(lambda mover=mover: table.on_turn not in (None, mover))

        for name in "counter", "queue":
            await club.settled()
            await redis.zadd(prefix + "queue", {TABLE.name(table.id): await redis.incrby(prefix + "counter", 1000)})
            await redis.delete(prefix + name)
            await table.ask("/rules", "trump")
            assert name == "queue" or int(await redis.get(prefix + "counter")) > 1000
        await club.finish(table)

        again = await club.table(people, group=group)
        await club.settled()
        await redis.delete(prefix + TABLE.name(again.id))
        assert (await again.on_turn.tap()).text
        await club.table(people, group=group)


async def test_without_the_timers_every_table_and_chore_is_woken_and_no_finished_table(intake):
    assert await set_lost_timers(intake.store) == 0 and await intake.keys() == [], "An empty store stays empty"
    _, live = await played_store(intake)
    before = dict(await intake.store.timers(float("inf"), -1))
    assert await set_lost_timers(intake.store) == 0
    assert dict(await intake.store.timers(float("inf"), -1)).items() >= before.items()

    await intake.store.redis.delete(intake.store.prefix + "timers")
    assert await set_lost_timers(intake.store) == len(tables := {name for name in before if ":" not in name})
    after = dict(await intake.store.timers(0, -1))
    assert live in tables and after.keys() >= before.keys() and (await intake.store.sizes())[0] == len(tables)


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=1)
async def test_the_clocks_run_after_a_start_without_the_timers(telegram, bot):
    table = await open_table(telegram, 4, "/new 1")
    idle = table.on_turn
    await bot.stop()
    async with bot.redis() as redis:
        assert await redis.delete(key_prefix(telegram.bot.id) + "timers")
    await bot.start()
    await table.wait_for(lambda: table.on_turn not in (None, idle))
    assert "has lost its timers, so they are set again (tables: 1)" in bot.log
