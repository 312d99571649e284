"""Writes the samples of the current format: `python -m tests.formats.make_samples`.

`format-N.json` is a store and its chats after real play, and `fields-N.json` has every stored field. Once a sample is
in released.sha256 it is never written again: it stands for the data that hosts have.
"""

import asyncio
import dataclasses
import json
import tempfile
from pathlib import Path

from redis.asyncio import Redis

from napoleon_tg.rules import write_round
from napoleon_tg.sandbox import Fault, Sandbox
from napoleon_tg.scoreboard import History, Scoreboard
from napoleon_tg.scoreboard.ledger import Voiding
from napoleon_tg.scoreboard.seasons import SeasonPlan
from napoleon_tg.service import Service
from napoleon_tg.service.saving import save
from napoleon_tg.service.scores import scorekeeping
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import ERASURE, HISTORY, SCOREBOARD, SEASON_END, SEASON_PLAN, TABLE, SeasonEnd
from napoleon_tg.store.migrations import FORMAT
from napoleon_tg.store.outbox import Recheck
from napoleon_tg.store.store import BELL, HEALTH, Store
from napoleon_tg.table import Change, Pace
from tests.support.menus import set_up
from tests.support.running.bot_process import BotProcess
from tests.support.running.redis_server import RedisServer
from tests.support.tables import NAMES, Table, open_table
from tests.support.waiting import until

from .fields import make_fields


async def bring_tables_to_every_phase(telegram):
    tables = {}

    async def dealt(phase, people=4, command="/new 1", **options):
        # Bold players, since a deal that everyone passes would wait out the pause between rounds.
        tables[phase] = await open_table(telegram, people, command, boldness=0.5, **options)
        return tables[phase]

    await dealt("lobby", start=False)
    await dealt("auction", 5)
    await (await dealt("half-made bid")).play_to("confirm")
    await (await dealt("call")).play_to("call")

    people = [telegram.person(name) for name in NAMES[:4]]
    group = telegram.group("House rules", people, kind="group")
    await set_up(people[0], group, "Allow hints", "Kitty")
    table = await dealt("exchange", people, group=group)
    general = await table.play_to("card")
    await general.tap()
    await table.wait_for(lambda: general.panel.find("✓"))

    table = await dealt("tricks")
    await table.play_until(lambda: table.chat.newest("trick 4 of"))
    await (await dealt("between rounds", command="/new 2")).play_round()

    table = await dealt("paused")
    await table.play_to("card")
    await table.ask("/pause@NapoleonBot")

    await (await dealt("finished")).play_to_end()

    table = tables["practice"] = Table(telegram, boldness=0.5)
    table.add(telegram.person("Flo")).person.send("/practice easy")
    await table.play_until(lambda: table.on_turn and "trick 2 of" in table.on_turn.panel.text)
    return tables


async def begin_a_daily_deal(telegram):
    person = telegram.person("Gus")
    group = telegram.group("Every day", [person])
    message = await group.expect(after=person.send("/daily", group), button="Play")
    await person.chat.expect("Your turn", after=person.follow((await person.tap(message, "Play")).url))
    await until(lambda: "Par" in group.bot_messages[-1].text, 180)


async def run_a_league(telegram):
    """A group with a time zone, a member without Telegram, a night ahead and a match with real cards."""
    admin, newcomer = telegram.person("Hal"), telegram.person("Ivy")
    group = telegram.group("The league", [admin, newcomer])
    for command in ("/timezone Rome", "/players add Nonna"):
        await group.expect(after=admin.send(command, group))
    for command, label, tapper in (
        ("/night tomorrow 21:00", "I'm in", admin),
        ("/tally me, Nonna, Gino, Pina", "Start", admin),
        ("/daily", "Play", newcomer),
    ):
        await tapper.tap(await group.expect(after=admin.send(command, group), button=label), label)


async def play_alone(telegram):
    table = Table(telegram, boldness=0.5)
    person = table.add(telegram.person("Joe")).person
    person.send("/practice easy")
    await table.play_round()
    await person.chat.expect(after=person.send("/daily"), button="Play")


async def leave_work_in_the_queue(telegram, tables, store):
    await quiet(store)
    telegram.inject(Fault("error", ("sendMessage", "editMessageText", "sendPhoto", "sendDocument")))
    await tables["tricks"].on_turn.tap()
    for command in ("/score", "/stats", "/export"):
        tables["finished"].send(f"{command}@NapoleonBot")
    tables["finished"].send("/addpoints@NapoleonBot Nonna 12")
    await until(lambda: not telegram.updates.pending)


async def correct_and_close_a_season(work, table):
    """The match is voided and counted again, and the recount is left to the next bot."""
    ledger = await open_ledger(work, str(table.group.id))
    await scorekeeping.new_season(ledger)
    for void in (True, False):
        await ledger.append(Voiding(int(work.now), table_id(table), void))


async def quiet(store):
    while (await store.sizes())[1]:
        await asyncio.sleep(0.1)


async def dump_keys(store):
    redis, keys = store.redis, {}
    for key in sorted(await redis.keys()):
        if key.decode().removeprefix(store.prefix).startswith((BELL, HEALTH)):
            continue  # Signals between running workers, which are there or not by chance.
        if await redis.type(key) == b"zset":
            value = {"members": {name.decode(): score for name, score in await redis.zrange(key, 0, -1, False, True)}}
        else:
            value = {"body": (await redis.get(key)).decode()}
        keys[key.decode()] = value | ({"milliseconds": left} if (left := await redis.pttl(key)) > 0 else {})
    # One mark of a handled update shows the kind.
    marks = [key for key in keys if key.startswith(store.prefix + "seen:")]
    return {key: value for key, value in keys.items() if key not in marks[:-1]}


def table_id(table):
    buttons = (
        button.callback_data or "" for message in reversed(table.chat.bot_messages) for button in message.buttons
    )
    return next(fields[2] for data in buttons if len(fields := data.split(":")) > 2 and fields[2])


async def describe(table, store):
    stored = TABLE.decode(id_ := table_id(table), (await store.read([TABLE.name(id_)]))[0])
    return {
        "id": id_,
        "group": table.group and {"id": table.group.id, "title": table.group.title, "kind": table.group.kind},
        "people": {player.name: player.person.id for player in table.players},
        "round": stored.round and write_round(stored.round),
        "totals": stored.totals,
    }


def dump_messages(telegram):
    return [
        {
            "chat": chat.id,
            "id": message.id,
            "text": message.text,
            "keyboard": [[dataclasses.astuple(button) for button in row] for row in message.keyboard],
        }
        for chat in telegram.chats.values()
        for message in chat.bot_messages
        if message.keyboard
    ]


async def make(folder):
    async with Sandbox() as telegram, RedisServer() as server, Redis.from_url(server.url, protocol=2) as redis:
        store = Store(redis, telegram.bot.id)
        bot = BotProcess(telegram, folder, REDIS_URL=server.url, NAPOLEON_ROUND_PAUSE_SECONDS=3600)
        try:
            await bot.start()
            tables = await bring_tables_to_every_phase(telegram)
            await begin_a_daily_deal(telegram)
            await run_a_league(telegram)
            await play_alone(telegram)
            await leave_work_in_the_queue(telegram, tables, store)
        finally:
            await bot.close()  # With kill -9, so that the lease is in the sample too.

        async def last_touches(work):
            # At the usual pace, the next deal is not an hour away.
            await save(work, Change(await work.get(TABLE, table_id(tables["between rounds"]))))
            # A running painter takes this kind of letter at once, so no play leaves one behind.
            work.post(Recheck(tables["call"].players[0].person.id, id_ := table_id(tables["call"]), None))
            work.mark(id_)
            await correct_and_close_a_season(work, tables["finished"])
            work.put(SEASON_END, tables["paused"].group.id, SeasonEnd((table_id(tables["paused"]),)))
            work.put(SEASON_PLAN, tables["finished"].group.id, SeasonPlan({1: "Winter Cup"}, 9000, "Europe/Rome"))
            work.put(ERASURE, 1, ("expired",))
            work.set_timer(ERASURE.name(1), work.now)
            # A group that has not played since the first release.
            work.put(SCOREBOARD, "-1", Scoreboard(month="2025-01"))
            work.put(HISTORY, "-1", History())

        await Service(store, Pace()).run(last_touches)
        return {
            "keys": await dump_keys(store),
            "tables": {phase: await describe(table, store) for phase, table in tables.items()},
            "messages": dump_messages(telegram),
        }


def one_entry_a_line(part):
    if isinstance(part, dict):
        return "{\n" + ",\n".join(json.dumps({key: value})[1:-1] for key, value in part.items()) + "\n}"
    return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"


def write(name, make_sample):
    path = Path(__file__).with_name(name)
    if name in path.with_name("released.sha256").read_text().split():
        print(f"{name} is released, and stays as it is")
        return
    text = ",\n".join(f'"{name}": {one_entry_a_line(part)}' for name, part in make_sample().items())
    path.write_text(f"{{\n{text}\n}}\n")


if __name__ == "__main__":
    write(f"fields-{FORMAT}.json", make_fields)
    with tempfile.TemporaryDirectory() as temporary:
        write(f"format-{FORMAT}.json", lambda: asyncio.run(make(Path(temporary))))
