import asyncio
import contextlib
import itertools
import json
import os
import stat
import time
import tracemalloc

import pytest

from napoleon_tg.errors import Fatal
from napoleon_tg.sandbox import Fault
from napoleon_tg.scoreboard import History, Scoreboard
from napoleon_tg.scoreboard.book import Book
from napoleon_tg.scoreboard.format1_history import Summary
from napoleon_tg.scoreboard.records import Record
from napoleon_tg.scoreboard.roster import Member
from napoleon_tg.screens import Screen
from napoleon_tg.store.backup import restoring, snapshot
from napoleon_tg.store.backup.file import Backup, Keys, Saved, read_backup
from napoleon_tg.store.documents import (
    ACCOUNT,
    BOOK,
    EVENING,
    GROUP,
    HISTORY,
    LEDGER,
    LETTER,
    PAST,
    RECORDING,
    ROSTER,
    SCOREBOARD,
    TABLE,
    Account,
)
from napoleon_tg.store.outbox import Letter
from napoleon_tg.store.store import Store
from napoleon_tg.table import Person, Seat, Stage, Table, Terms, Venue
from tests.support.backups import take_snapshot, write_backup
from tests.support.club import Club
from tests.support.tables import open_table
from tests.support.waiting import until

BOT = 7000000001
PREFIX = f"{{nap:{BOT}}}:"
BUNDLED_VALKEY = {"REDIS_URL": None, "PATH": "/nowhere"}


def keys_of(*saved):
    return Keys((key.name, key) for key in saved)


def document(kind, id_, value, **details):
    return Saved(kind.name(id_), kind.encode(value).decode(), **details)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "backups" / "napoleon.backup"
    path.parent.mkdir()
    return path


@pytest.fixture
def small(file):
    write_backup(Backup(BOT, time.time(), keys_of(Saved("account:1", "one"), Saved("account:2", "two"))), file)
    return file


async def test_games_move_from_redis_to_valkey_and_back(telegram, bot, empty_club, cli, file, spare, tmp_path):
    match = await open_table(telegram, 4, "/new 2")
    await match.play_round()
    await match.play_to("card")
    lobby = await open_table(telegram, 3, "/new 1", start=False)
    score, ranking = await match.score(), (await match.ask("/ranking", "Ranking")).text
    await empty_club.settled()  # A reply that is sent, but not yet crossed off, would be sent again after the restore.

    ended = await cli("backup", file)
    assert ended == (0, "Backed up (live tables: 2, groups: 2, people: 7).\n")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert telegram.token.partition(":")[2] not in file.read_text()
    await bot.stop()

    valkey = BUNDLED_VALKEY | {"NAPOLEON_DATA_DIR": tmp_path / "valkey"}
    assert "live tables: 2" in (await cli("restore", file, **valkey)).output
    assert "Valkey" in (tmp_path / "valkey" / "server.txt").read_text()
    waiting = match.on_turn
    old_prompt = waiting.prompt
    await bot.start(**valkey)
    await until(lambda: waiting.prompt not in (None, old_prompt))
    assert (await match.score(), (await match.ask("/ranking", "Ranking")).text) == (score, ranking)
    lobby.group.join(di := telegram.person("Di"))
    await lobby.seat(di)
    await lobby.start()

    assert (await cli("backup", file, **valkey)).status == 0
    await bot.stop()
    assert (await cli("restore", file, REDIS_URL=spare.url)).status == 0
    await bot.start(REDIS_URL=spare.url)
    await asyncio.gather(match.play_to_end(), lobby.play_to_end())
    assert len(match.results) == 2
    async with contextlib.aclosing(Club(telegram, bot)) as club:
        for table in (match, lobby):
            assert await table.score() == await club.expected(table)


async def test_an_unsent_letter_goes_out_and_its_update_does_not_count_twice(telegram, bot, cli, file, spare):
    ann = telegram.person("Ann")
    outage = telegram.inject(Fault("error", "sendMessage"))
    ann.send("/help")
    update = telegram.updates.newest
    await until(lambda: outage.hits)
    await bot.stop()
    telegram.faults.clear()
    await cli("backup", file)
    await cli("restore", file, REDIS_URL=spare.url)

    telegram.updates.repeat(update)
    await bot.start(REDIS_URL=spare.url)
    await until(lambda: ann.chat.bot_messages)
    ann.send("/rules")
    await until(lambda: ann.chat.bot_messages[-1].text != ann.chat.bot_messages[0].text)
    assert len(ann.chat.bot_messages) == 2


def assert_no_half_commit(keys):
    assert sorted(keys.live_tables()) == sorted(
        id_ for group in keys.ids(GROUP) for id_ in keys.document(GROUP, group).all_tables
    )
    for group in keys.ids(GROUP):
        own = [table for id_ in keys.ids(TABLE) if (table := keys.document(TABLE, id_)).venue.group == group]
        book = keys.document(BOOK, group) or Book()
        items = [item for page in book.pages for item in keys.document(LEDGER, f"{group}:{page}")]
        assert len(items) == book.length == sum(len(table.sheet) for table in own) + book.matches
        counted = sum(tally.played for record in book.board.records.values() for tally in record.roles.values())
        assert counted == 4 * sum(len(table.sheet) for table in own)
        assert book.matches == sum(table.stage is Stage.OVER for table in own)
    rounds = [f"{id_}:{n + 1}" for id_ in keys.ids(TABLE) for n in range(len(keys.document(TABLE, id_).sheet))]
    assert sorted(rounds) == sorted(keys.ids(RECORDING))


async def test_no_backup_made_during_play_holds_half_a_commit(telegram, bot, redis, spare, monkeypatch, in_background):
    async def play():
        await (await open_table(telegram, 4, "/new 2")).play_to_end()

    # Slow reads, a group at a time, so that moves and whole rounds fall between them.
    async def slow_read(self, names, read=snapshot._Snapshot._read):
        await asyncio.sleep(0.02)
        return await read(self, names)

    monkeypatch.setattr(snapshot._Snapshot, "_read", slow_read)
    monkeypatch.setattr(snapshot, "GROUPS_AT_ONCE", 1)
    copies, matches = [], [in_background(play()) for _ in range(2)]

    async def copy_all_along(delay):
        await asyncio.sleep(delay)
        while not all(match.done() for match in matches):
            copies.append((await take_snapshot(Store(redis, BOT), BOT)).keys)

    await asyncio.gather(*matches, *(copy_all_along(0.1 * number) for number in range(2)))
    assert len({len(keys.ids(RECORDING)) for keys in copies}) > 1
    for keys in copies:
        assert_no_half_commit(keys)
        await spare.flushall()
        keys = await restoring.restore(Store(spare, BOT), keys)
        listed = {(int(user), id_) for user in keys.ids(ACCOUNT) for id_ in keys.document(ACCOUNT, user).tables}
        live = [keys.document(TABLE, id_) for id_ in keys.live_tables()]
        assert listed == {
            (user, table.id) for table in live for user in (table.opened_by, *(p.id for p in table.people))
        }
        timers = {id_.decode() for id_ in await spare.zrange(PREFIX + "timers", 0, -1)}
        assert timers == {*keys.live_tables(), *map(EVENING.name, keys.ids(EVENING))}


async def test_a_result_that_is_newer_than_its_table_is_left_out(redis, monkeypatch):
    async def post(name, table):
        await redis.set(PREFIX + name, LETTER.encode(Letter(1, Screen("The Secretary was Bo"), retires=table)))
        await redis.zadd(PREFIX + "queue", {name: await redis.incr(PREFIX + "counter")})

    async def post_after_the_table(self, names, read=snapshot._Snapshot._read):
        found = await read(self, names)
        if "table:t" in names:
            await post("letter:1:late", "t")
        elif not names:
            await post("letter:1:early", "t")
        return found

    monkeypatch.setattr(snapshot._Snapshot, "_read", post_after_the_table)
    await redis.set(PREFIX + "table:t", TABLE.encode(Table(id="t", venue=None, terms=Terms(), turn_seconds=60)))
    assert (await take_snapshot(Store(redis, BOT), BOT)).keys.ids(LETTER) == ["1:early"]


async def test_bytes_and_expiries_are_kept_and_other_bots_left_alone(cli, file, redis, spare):
    bodies = {
        "table:newer": b'{"format":99,"data":{"id":"newer"}}',
        "group:-1": b"\xff\x00 damaged\n",
        "scoreboard:-1": "{è\u2028".encode(),
        "account:5": b"",
        "unheard-of:1": b"from a later release",
    }
    await redis.mset({PREFIX + name: body for name, body in bodies.items()} | {"{nap:8}:account:1": "another's"})
    await redis.set(PREFIX + "round:old:1", "kept", ex=5000)
    await redis.set(PREFIX + "lease", "a worker")
    await redis.zadd(PREFIX + "timers", {"newer": 1234.5})
    await spare.set("{nap:9}:account:1", "a third's")

    assert (await cli("backup", file)).status == (await cli("restore", file, REDIS_URL=spare.url)).status == 0
    for name, body in bodies.items():
        assert (await spare.get(PREFIX + name), await spare.ttl(PREFIX + name)) == (body, -1)
    assert 4700 < await spare.ttl(PREFIX + "round:old:1") <= 5001
    assert await spare.zrange(PREFIX + "timers", 0, -1, withscores=True) == [(b"newer", 1234.5)]
    assert await spare.zrange(PREFIX + "queue", 0, -1) == [b"table:newer"]
    assert await spare.mget("{nap:8}:account:1", PREFIX + "lease", "{nap:9}:account:1") == [None, None, b"a third's"]


async def test_peoples_lists_are_made_to_fit_their_tables(redis):
    ann, bo, now = Person(1, "Ann"), Person(2, "Bo"), time.time()
    common = {"venue": Venue("-1", -1), "terms": Terms(), "turn_seconds": 60, "seats": (Seat(ann), Seat(bo))}
    saved = keys_of(
        document(TABLE, "live", Table(id="live", **common)),
        document(TABLE, "over", Table(id="over", stage=Stage.OVER, **common), expires=now + 1000),
        document(TABLE, "expired", Table(id="expired", stage=Stage.OVER, **common), expires=now - 1),
        Saved("table:damaged", "?"),
        document(SCOREBOARD, "-1", Scoreboard({1: Record()})),
        document(HISTORY, "-2", History((Summary("old", None, now, (2, None), (0, 1), ()),))),
        document(ROSTER, "-3", {7: Member(7, 2)}),
        document(ACCOUNT, 1, Account(ann, "it", tables=("over", "damaged", "later"))),
        document(PAST, 1, {"live": now}, expires=now + 2000),
    )
    await restoring.restore(Store(redis, BOT), saved)
    keys = (await take_snapshot(Store(redis, BOT), BOT)).keys
    assert keys.document(ACCOUNT, 1) == Account(ann, "it", tables=("damaged", "live"), groups=("-1",))
    assert keys.document(ACCOUNT, 2) == Account(bo, tables=("live",), groups=("-2", "-3"))
    assert list(keys.document(PAST, 1)) == list(keys.document(PAST, 2)) == ["over"]
    assert sorted(keys.ids(TABLE)) == ["damaged", "live", "over"]


def test_every_cut_and_every_changed_byte_is_noticed(small):
    whole = small.read_bytes()
    assert read_backup(small).keys["account:2"].body == b"two"
    cuts = (whole[:size] for size in range(len(whole)))
    changes = (whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole)))
    for broken in itertools.chain(cuts, changes, [whole + b"\n", whole * 2]):
        small.write_bytes(broken)
        with pytest.raises(Fatal, match="damaged"):
            read_backup(small)


async def test_a_bad_file_is_refused_before_anything_is_written(cli, small, redis):
    assert "backup of bot 7000000001, not of bot 8" in (await cli("restore", small, TELEGRAM_BOT_TOKEN="8:x")).refusal()
    whole = small.read_bytes()
    small.write_bytes(whole[: whole.rindex(b'{"sha256')])
    assert "damaged or cut off" in (await cli("restore", small)).refusal()
    assert await redis.dbsize() == 0
    small.write_text(json.dumps({"napoleon-tg backup": 2}) + "\nanything")
    for path, reason in ((small, "upgrade napoleon-tg"), (small.with_name("missing"), "No such file")):
        with pytest.raises(Fatal, match=reason):
            read_backup(path)


async def test_a_file_that_is_deeply_nested_or_huge_gets_one_line(cli, small):
    heading, nest = small.read_bytes().partition(b"\n")[0], b"[" * 200_000 + b"]" * 200_000
    for content in (heading[:-1] + b',"x":' + nest + b"}\n", heading + b"\n" + nest + b"\n"):
        small.write_bytes(content)
        with pytest.raises(Fatal, match="damaged"):
            read_backup(small)
    assert keys_of(Saved("account:1", f'{{"format":1,"data":{nest.decode()}}}')).document(ACCOUNT, 1) is None
    write_backup(Backup(BOT, 1e300, Keys()), small)
    with pytest.raises(Fatal, match="damaged"):
        read_backup(small)

    for start in (b"", heading + b"\n", heading[:30]):
        small.write_bytes(start)
        os.truncate(small, 1_200_000_000)
        tracemalloc.start()
        with pytest.raises(Fatal, match="damaged"):
            read_backup(small)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 200_000_000
    assert "damaged or cut off" in (await cli("restore", small)).refusal()
    small.unlink()


async def test_a_store_in_use_is_refused(cli, small, redis):
    await redis.set(PREFIX + "lease", "a worker")
    with pytest.raises(Fatal, match="A bot is running on this store"):
        await restoring.restore(Store(redis, BOT), read_backup(small).keys)
    await redis.rename(PREFIX + "lease", PREFIX + "account:1")
    assert "already holds the bot's data" in (await cli("restore", small)).refusal()
    assert (await redis.dbsize(), await redis.get(PREFIX + "account:1")) == (1, b"a worker")


async def test_a_restore_that_runs_out_of_room_writes_nothing_and_can_be_tried_again(cli, file, redis):
    write_backup(Backup(BOT, 0, keys_of(*(Saved(f"round:{n}", "x" * 10_000) for n in range(600)))), file)
    await redis.config_set("maxmemory", (await redis.info())["used_memory"] + 3_000_000)
    line = (await cli("restore", file)).refusal()
    assert "maxmemory" in line and "xxx" not in line
    assert await redis.dbsize() == 0
    await redis.config_set("maxmemory", 0)
    assert (await cli("restore", file, TELEGRAM_BOT_TOKEN=None)).status == 0
    assert len(await redis.keys(PREFIX + "round:*")) == 600


async def test_a_restore_that_is_interrupted_or_overtaken_writes_nothing(small, redis, monkeypatch):
    commands, check = restoring._commands, restoring._require_empty

    def interrupted(*arguments):
        yield from itertools.islice(commands(*arguments), 2)
        raise asyncio.CancelledError

    async def overtaken(store):
        await check(store)
        await redis.set(PREFIX + "lease", "a worker")

    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        patch.setattr(restoring, "COMMANDS_AT_ONCE", 1)
        patch.setattr(restoring, "_commands", interrupted)
        await restoring.restore(Store(redis, BOT), read_backup(small).keys)
    assert await redis.dbsize() == 0
    monkeypatch.setattr(restoring, "_require_empty", overtaken)
    with pytest.raises(Fatal, match="A bot is running"):
        await restoring.restore(Store(redis, BOT), read_backup(small).keys)
    assert await redis.keys() == [f"{PREFIX}lease".encode()]


async def test_a_backup_that_fails_leaves_the_last_one(cli, small, redis_server, monkeypatch):
    good = small.read_bytes()
    assert "holds nothing for this bot" in (await cli("backup", small)).refusal()
    await redis_server.stop()
    assert "Cannot reach Redis" in (await cli("backup", small)).refusal()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    for path, reason in ((small, "No space"), (small.parent, "not an ordinary file"), (small / "x", "Not a directory")):
        with pytest.raises(Fatal, match=reason):
            write_backup(Backup(BOT, 0, keys_of(Saved("account:3", "three"))), path)
    assert small.read_bytes() == good and list(small.parent.iterdir()) == [small]
