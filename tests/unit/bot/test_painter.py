"""The painter on its own: a store on one side, and on the other a Telegram that only takes notes."""

import asyncio
import itertools
import random
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from fakeredis import FakeAsyncRedis
from msgspec.structs import replace

from napoleon_tg.background.thinker import Thinker
from napoleon_tg.bot.api.errors import Failed, Trouble
from napoleon_tg.bot.api.gateway import Gateway
from napoleon_tg.bot.outbound import backlog, chat_queue, table_messages
from napoleon_tg.bot.outbound.budgets import Budgets
from napoleon_tg.bot.outbound.painter import Painter
from napoleon_tg.rules import Pass
from napoleon_tg.screens import Screen
from napoleon_tg.service import Service
from napoleon_tg.service.saving import save
from napoleon_tg.store.documents import TABLE
from napoleon_tg.store.outbox import Coaching, Hand, Letter, Recheck
from napoleon_tg.store.store import Lease, Store
from napoleon_tg.table import Change, Pace, gestures
from napoleon_tg.tasks import cancel
from tests.support.pure_tables import new_match, one_move
from tests.support.waiting import until

GROUP, ELSEWHERE = -1, 99


class Call(NamedTuple):
    kind: str
    chat: int
    text: str
    sound: bool


class Notes(Gateway):
    def __init__(self):
        self.bot, self.app_url = SimpleNamespace(username="NapoleonBot"), None
        self.calls, self.messages, self.failures = [], {}, {}
        self.ids = itertools.count(1)

    async def call(self, method, *, chat_id, text="", message_id=None, message_ids=(), **fields):
        kind = {"sendMessage": "send", "editMessageText": "edit", "deleteMessages": "delete"}[method]
        self.calls.append(Call(kind, chat_id, text, kind == "send" and not fields["disable_notification"]))
        await asyncio.sleep(0)
        if failure := self.failures.pop(chat_id, None):
            raise failure
        chat = self.messages.setdefault(chat_id, {})
        for old in message_ids:
            chat.pop(old, None)
        if kind != "delete":
            chat[message_id := message_id or next(self.ids)] = text
        return {"message_id": message_id}


class Studio:
    """Changes pile up until `paint`, as they do when the budget is short."""

    def __init__(self, store):
        self.now, self.store, self.telegram = 1000.0, store, Notes()
        self.service = Service(store, Pace(), clock=lambda: self.now)
        self.painting, self.task = False, None

    async def new_painter(self, per_second=100_000):
        if self.task:
            await cancel(self.task)
        budgets = Budgets(600_000, 600_000, per_second)
        self.painter = Painter(self.service, self.telegram, budgets, Thinker(), "me", lambda: self.painting)
        self.task = asyncio.create_task(self.painter.run())
        await self.caught_up()

    async def caught_up(self):
        """The second exchange from now begins only after the first has taken on all that is queued."""
        exchange, count = self.store.exchange, 0

        def counting(*arguments):
            nonlocal count
            count += 1
            return exchange(*arguments)

        self.store.exchange = counting
        await until(lambda: self.painter.committed() or count >= 2)
        self.store.exchange = exchange

    async def table(self):
        return await self.service.run(lambda work: work.get(TABLE, "t"))

    async def change(self, step):
        async def apply(work):
            await save(work, step(await work.get(TABLE, "t")))

        await self.service.run(apply)
        return await self.table()

    async def passes(self):
        return await self.change(lambda table: gestures.tap(table, table.prompted.id, table.turn, Pass(), self.now))

    async def post(self, letter, merge=None):
        async def step(work):
            work.post(letter, merge)
            if isinstance(letter, Recheck) and letter.table:
                work.mark(letter.table)

        await self.service.run(step)

    async def paint(self):
        """The calls that it takes to empty the queue."""
        await self.caught_up()
        self.telegram.calls, self.painting = [], True
        async with asyncio.timeout(60):
            while (await self.store.sizes())[1]:
                self.painter.committed()
                await asyncio.sleep(0.005)
        self.painting = False
        return self.telegram.calls


@pytest.fixture
async def studio():
    """With one table of four, dealt and painted."""
    async with FakeAsyncRedis(protocol=2) as redis:
        studio = Studio(Store(redis, 1))
        await studio.store.lease("me", Lease.TAKE, 600)
        await studio.new_painter()
        await studio.change(lambda _: Change(new_match()))
        await studio.paint()
        yield studio
        await cancel(studio.task)


def to(chat, calls):
    return [call for call in calls if call.chat == chat]


@pytest.mark.parametrize("late_board", [False, True])
async def test_the_order_of_spending(studio, monkeypatch, late_board):
    if late_board:
        monkeypatch.setattr(chat_queue, "LATE_BOARD_SECONDS", 0)
    await studio.new_painter(per_second=20)
    mover = (await studio.table()).prompted.id
    prompted = (await studio.passes()).prompted.id
    await studio.post(Letter(ELSEWHERE, Screen("a reply")))

    calls = [(call.kind, call.chat) for call in await studio.paint()]
    urgent = [("send", prompted), ("send", ELSEWHERE), *[("edit", GROUP)] * late_board, ("edit", mover)]
    others = {("edit", chat) for chat in (GROUP, 1, 2, 3, 4) if chat != prompted} - set(urgent)
    assert calls[: len(urgent)] == urgent
    assert sorted(calls[len(urgent) : -1]) == sorted(others)
    assert calls[-1] == ("delete", prompted)


async def test_every_tenth_call_goes_to_what_has_waited_longest(studio):
    await studio.new_painter(per_second=100)
    await studio.passes()
    await studio.caught_up()
    for chat in range(100, 130):
        await studio.post(Letter(chat, Screen("a reply")))
    calls = await studio.paint()
    assert [number for number, call in enumerate(calls[:30], 1) if call.kind == "edit"] == [10, 20, 30]


async def test_prompts_go_in_the_order_in_which_they_were_called_for(studio):
    await studio.new_painter()
    other = new_match()
    seats = tuple(replace(seat, person=replace(seat.person, id=seat.person.id + 10)) for seat in other.seats)
    other = replace(other, id="u", venue=None, seats=seats)
    await studio.passes()  # Every panel of the first table is now stale, and has waited longest.
    await studio.caught_up()
    await studio.service.run(lambda work: save(work, Change(other)))
    await studio.caught_up()
    last = (await studio.passes()).prompted.id
    assert [call.chat for call in await studio.paint()][:2] == [other.prompted.id, last]


async def test_letters_keep_their_order_and_precede_even_a_prompt(studio):
    prompted = (await studio.passes()).prompted.id
    for text, merge in [("replaced", "key"), ("first", None), ("second", "key"), ("third", None)]:
        await studio.post(Letter(prompted, Screen(text)), merge)
    *letters, panel = [call.text for call in to(prompted, await studio.paint()) if call.kind == "send"]
    assert letters == ["first", "second", "third"]
    assert "Your turn" in panel


async def test_only_the_newest_state_is_painted(studio):
    for _ in range(3):
        await studio.passes()
    calls = await studio.paint()
    assert sorted(call.chat for call in calls if call.kind != "delete") == [GROUP, 1, 2, 3, 4]
    assert to(GROUP, calls)[0].text.count("pass") == 3


async def test_what_is_unchanged_is_skipped(studio):
    table = await studio.change(
        lambda table: gestures.tap(table, table.prompted.id, table.turn, gestures.ShowBids(1), studio.now)
    )
    assert [(call.kind, call.chat) for call in await studio.paint()] == [("edit", table.prompted.id)]


@pytest.mark.parametrize(
    ("tapped_ago", "expected"), [(9, [("edit", False)]), (11, [("send", True), ("delete", False)])]
)
async def test_a_turn_rings_unless_the_player_has_just_tapped(studio, tapped_ago, expected):
    await studio.change(lambda table: Change(table.with_seat((table.on_turn + 1) % 4, tapped_at=studio.now)))
    studio.now += tapped_ago
    table = await studio.passes()
    calls = await studio.paint()
    assert [(call.kind, call.sound) for call in to(table.prompted.id, calls)] == expected
    assert all(call.chat == table.prompted.id for call in calls if call.sound)


@pytest.mark.parametrize("heard", ["while the edit is in flight", "just after it"])
async def test_a_message_that_crosses_a_prompts_edit_brings_the_prompt_below_it(studio, monkeypatch, heard):
    monkeypatch.setattr(table_messages, "CROSSING_SECONDS", 3600)
    await studio.change(lambda table: Change(table.with_seat((table.on_turn + 1) % 4, tapped_at=studio.now)))
    user, edit = (await studio.passes()).prompted.id, studio.telegram.edit

    async def write():
        await studio.post(Recheck(user, "", None, next(studio.telegram.ids)))
        await studio.caught_up()

    async def crossed_edit(chat, message, screen):
        if chat == user:
            await write()
        await edit(chat, message, screen)

    if heard == "just after it":
        await studio.paint()
        await write()
    else:
        studio.telegram.edit = crossed_edit
        await studio.paint()
    studio.painting, calls = True, studio.telegram.calls
    await until(lambda: to(user, calls)[-1].kind == "delete")
    assert [call.kind for call in to(user, calls)] == ["edit", "send", "delete"]


async def test_each_player_has_one_live_panel_whatever_is_merged_forgotten_or_restarted(studio, monkeypatch):
    monkeypatch.setattr(backlog, "RESTING_TABLES", 0)
    rng, table = random.Random(1), await studio.table()
    for _ in range(12):
        for _ in range(rng.randint(1, 3)):
            table = await studio.change(lambda table: one_move(table, rng, studio.now))
        if rng.random() < 0.3:
            await studio.new_painter()
        await studio.paint()
        assert [len(chat) for chat in studio.telegram.messages.values()] == [1] * 5
        prompts = [id_ for id_, chat in studio.telegram.messages.items() if "Your turn" in str(chat)]
        assert prompts == [table.prompted.id]


async def test_the_clock_starts_only_when_the_prompt_is_delivered(studio):
    table = await studio.passes()
    studio.now += 30
    await studio.caught_up()
    assert (await studio.table()).clock.started is None
    studio.telegram.failures[table.prompted.id] = Failed(Trouble.UNKNOWN, "timed out")
    assert [call.kind for call in to(table.prompted.id, await studio.paint())] == ["send", "send", "delete"]
    assert (await studio.table()).clock.started == studio.now


async def test_a_clean_up_that_hangs_holds_up_no_prompt(studio, monkeypatch):
    hanging, over, delete = [], asyncio.Event(), studio.telegram.delete

    async def hang(chat, messages):
        hanging.append(chat)
        await over.wait()
        await delete(chat, messages)

    monkeypatch.setattr(studio.telegram, "delete", hang)
    chat = (await studio.table()).prompted.id
    studio.painting = True

    async def sent_again():
        before = set(studio.telegram.messages[chat])
        await studio.post(Recheck(chat=chat, table="t", tapped=max(before) + 1))
        studio.painter.committed()
        await until(lambda: set(studio.telegram.messages[chat]) - before and hanging)

    await sent_again()
    await sent_again()
    assert hanging == [chat]
    over.set()
    await studio.paint()
    assert len(studio.telegram.messages[chat]) == 1


async def test_a_tap_on_a_stray_panel_brings_the_live_one_below_it(studio):
    stray = await studio.telegram.send(1, Screen("an old prompt"))
    await studio.post(Recheck(1, "t", stray))
    assert [(call.kind, call.chat) for call in await studio.paint()] == [("send", 1), ("delete", 1)]


async def test_a_call_that_trips_a_bug_leaves_nothing_behind_in_the_queue(studio, caplog):
    await studio.passes()
    await studio.post(Letter(ELSEWHERE, Screen("a reply")))
    studio.telegram.failures = {GROUP: KeyError("message_id"), ELSEWHERE: KeyError("message_id")}
    await studio.paint()
    assert caplog.text.count("Set aside a message") == 2
    await studio.passes()
    assert to(GROUP, await studio.paint())


async def test_a_table_that_makes_no_sense_stops_no_other(studio, caplog):
    async def break_one(work):
        table = new_match()
        round_ = replace(table.round, public=replace(table.round.public, turn=9))
        work.put(TABLE, "x", replace(table, id="x", round=round_))
        work.mark("x")

    await studio.service.run(break_one)
    prompted = (await studio.passes()).prompted.id
    studio.telegram.calls, studio.painting = [], True
    studio.painter.committed()
    await until(lambda: to(prompted, studio.telegram.calls))
    assert "Set aside the painting of table:x" in caplog.text


async def test_a_verdict_never_buries_a_turn_for_which_friends_are_waiting(studio, monkeypatch):
    async def no_mistakes(self, hand):
        return ()

    monkeypatch.setattr(Thinker, "verdict", no_mistakes)
    reader = (await studio.table()).prompted.id
    await studio.post(Letter(reader, Screen("The coach"), coaching=Coaching(Hand("", 0, ()), "en", False)))
    verdict, prompt = (call for call in to(reader, await studio.paint()) if call.kind == "send")
    assert "The coach" in verdict.text and "Your turn" in prompt.text
