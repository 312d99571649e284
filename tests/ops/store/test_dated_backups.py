"""The bot's own backups, and the last good one after the store has lost its data."""

import json
import os
import shutil
import stat
import time

import pytest

from napoleon_tg.config import Settings
from napoleon_tg.errors import Fatal
from napoleon_tg.scoreboard.ledger import NewSeason
from napoleon_tg.service import Service, groups, merging
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.backup.checkup import check_backups
from napoleon_tg.store.backup.dated import DAY, DatedBackups
from napoleon_tg.store.backup.file import read_backup
from napoleon_tg.store.backup.losses import lost_groups
from napoleon_tg.store.connect import connect
from napoleon_tg.store.documents import GROUP, LEDGER, SCOREBOARD, Group
from napoleon_tg.store.migrations import FORMAT
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace
from tests.formats.guard import FOLDER, load
from tests.formats.old_store import load_keys
from tests.support.backups import take_snapshot, write_backup
from tests.support.waiting import until

BOT = 7000000001


@pytest.fixture
def store(redis):
    return Store(redis, BOT)


async def found(store, chat, *seasons):
    """A group, whose ledger has an entry at each of these times."""
    await store.redis.set(store.prefix + GROUP.name(chat), GROUP.encode(Group(str(chat), (chat,))))
    if seasons:
        page = LEDGER.encode(tuple(NewSeason(time) for time in seasons))
        await store.redis.set(store.prefix + LEDGER.name(f"{chat}:0"), page)


async def test_backup_keeps_a_file_that_holds_what_the_store_has_lost_unless_forced(cli, store, tmp_path):
    file = tmp_path / "nightly.backup"
    await found(store, -1, 100)
    write_backup(await take_snapshot(store, BOT), file)
    good = file.read_bytes()
    await store.redis.flushall()
    await store.redis.set(store.prefix + "seen:1", "1", ex=100)

    line = (await cli("backup", file)).refusal()
    assert "the store lacks (groups: 1)" in line and "--force" in line
    assert file.read_bytes() == good
    assert (await cli("backup", "--force", file)).status == 0
    assert list(read_backup(file).keys) == ["seen:1"]


async def test_what_counts_as_lost(store, tmp_path):
    file = tmp_path / "old.backup"

    async def lost():
        return lost_groups(file, (await take_snapshot(store, BOT)).keys)

    await found(store, -1, 100, 200)
    for chat in (-2, -3, -1003):
        await found(store, chat)
    await Service(store, Pace()).run(lambda work: _aliases(work, -3, -1003))
    write_backup(await take_snapshot(store, BOT), file)
    await found(store, -1, 100, 200, 300)
    await Service(store, Pace()).run(lambda work: merging.upgrade(work, -3, -1003))
    assert not await store.redis.exists(store.prefix + GROUP.name(-1003))
    assert await lost() == set(), "A ledger may grow, and two groups may turn out to be one"

    for ledger in ((100,), (400, 500, 600)):
        await found(store, -1, *ledger)
        assert await lost() == {"-1"}
    await store.redis.set(store.prefix + GROUP.name(-2), "damaged")
    assert await lost() == {"-1", "-2"}
    await store.redis.delete(store.prefix + GROUP.name(-2))
    file.write_bytes(file.read_bytes()[:-30])
    assert await lost() == {"-1", "-2"}, "A damaged file may still be the only copy"


async def _aliases(work, *chats):
    for chat in chats:
        await work.load(GROUP.name(chat))
        groups.found(work, chat, "", None)


@pytest.mark.parametrize("number", range(1, FORMAT))
async def test_an_earlier_format_is_backed_up_once_and_its_upgrade_is_no_loss(store, tmp_path, number):
    backups = DatedBackups(tmp_path, BOT)
    await backups.before_a_newer_format(store)
    assert not backups.folder.exists()
    await load_keys(store.redis, load(f"format-{number}.json")["keys"])

    backups.folder.touch()
    with pytest.raises(Fatal, match="must come before this release's first write"):
        await backups.before_a_newer_format(store)
    backups.folder.unlink()
    for seconds_ago in (10, 5, 0):  # Starts that fail before they write leave one file between them.
        await DatedBackups(tmp_path, BOT, lambda ago=seconds_ago: time.time() - ago).before_a_newer_format(store)
    (dated,) = backups.listed()
    keys = read_backup(dated.path).keys

    await found(store, -999)
    for group in keys.ids(GROUP):
        await Service(store, Pace()).run(lambda work, group=group: open_ledger(work, group))
    now = (await take_snapshot(store, BOT)).keys
    assert not {*now.ids(SCOREBOARD)} & {*keys.ids(GROUP)}
    assert lost_groups(dated.path, now) == set()
    dated.path.unlink()
    await backups.before_a_newer_format(store)
    assert backups.listed() == []


async def test_a_week_is_kept_and_the_last_one_before_a_loss_stays(store, tmp_path, monkeypatch):
    now = time.time()
    backups = DatedBackups(tmp_path, BOT, lambda: now)

    async def days_pass(days):
        nonlocal now
        for _ in range(2 * days):
            now += DAY / 2
            await backups.catch_up(store)
        return [round(backups.age(dated) / DAY, 1) for dated in backups.listed()]

    assert await days_pass(1) == []
    await found(store, -1, 100)
    backups.folder.mkdir()
    own, draft = backups.folder / "mine.backup", backups.folder / ".napoleon-tg-x.part"
    for path in (own, draft):
        path.touch()
        os.utime(path, (0, 0))
    ages = await days_pass(10)
    assert 6 <= len(ages) <= 7 and ages[0] < 1 and ages[-1] < 7
    assert own.exists() and not draft.exists()

    await store.redis.flushall()
    await found(store, -1, 900)
    await days_pass(20)
    *week, good = backups.listed()
    assert good.precedes_a_loss and all(backups.age(dated) < 7 * DAY for dated in week)
    assert read_backup(good.path).keys.document(LEDGER, "-1:0") == (NewSeason(100),)

    before = set(backups.listed())
    now += 30 * DAY
    with monkeypatch.context() as patch, pytest.raises(Fatal, match="nearly full"):
        patch.setattr("napoleon_tg.store.backup.dated.SPARE_BYTES", 2**62)
        await backups.catch_up(store)
    assert set(backups.listed()) == before, "None goes until there is a new one"
    await backups.catch_up(store)
    now -= 300 * DAY  # The clock was wrong, and is put right.
    assert (await days_pass(1))[0] < 1 and good.path.exists()


@pytest.mark.parametrize("days", [-3, -20_000, 400])
async def test_a_power_cut_that_costs_both_data_and_the_date_leaves_the_last_good_one(store, tmp_path, days):
    now = time.time()
    backups = DatedBackups(tmp_path, BOT, lambda: now)
    for ledger in ((100,), (100, 200)):
        now += DAY + 1
        await found(store, -1, *ledger)
        await backups.catch_up(store)

    await found(store, -1, 100)
    now += days * DAY
    await backups.catch_up(store)
    (good,) = (dated for dated in backups.listed() if dated.precedes_a_loss)
    assert len(read_backup(good.path).keys.document(LEDGER, "-1:0")) == 2


async def test_the_first_release_s_folder_is_backed_up_before_any_write(telegram, new_bot, tmp_path):
    shutil.unpack_archive(FOLDER / "folder-1.tar.gz", tmp_path)
    folder = tmp_path / "data"
    async with connect(Settings(data_dir=folder)) as redis:
        before = (await take_snapshot(Store(redis, BOT), BOT)).keys
    ann, bo = telegram.person("Ann"), telegram.person("Bo", language_code="it")
    asked = [person.send("/forgetme") for person in (ann, bo)]
    bot = await new_bot(REDIS_URL=None, NAPOLEON_DATA_DIR=folder).start()
    assert "backups hold your name for up to 7 days" in (await ann.chat.expect("Erase", after=asked[0])).text
    assert "ancora per 7 giorni" in (await bo.chat.expect("cancellare", after=asked[1])).text

    (file,) = (folder / "backups").iterdir()
    assert file.name.endswith(f"-before-format-{FORMAT}.backup") and str(file) in bot.log
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    saved = read_backup(file).keys
    assert {name: key.body for name, key in saved.items()} == {name: key.body for name, key in before.items()}
    assert {json.loads(saved[GROUP.name(id_)].body)["format"] for id_ in saved.ids(GROUP)} == {1}

    await bot.stop()
    file.unlink()
    await bot.start()
    (daily,) = await until(DatedBackups(folder, BOT).listed)
    assert "before" not in daily.path.name and saved.ids(GROUP) == read_backup(daily.path).keys.ids(GROUP)


async def test_doctor_tells_the_age_of_the_newest_and_names_one_from_before_a_loss(telegram, store, tmp_path):
    async def said():
        settings = Settings(token=telegram.token, data_dir=tmp_path)
        return [f"{severity} {text}" async for severity, text in check_backups(settings) if "MB free" not in text]

    async def back_up(hours_ago):
        await DatedBackups(tmp_path, BOT, lambda: time.time() - 3600 * hours_ago).catch_up(store)

    assert (await said())[0].startswith("ok There is no backup yet")
    await found(store, -1)
    await back_up(75)
    (line,) = await said()
    assert line.startswith("warning The newest backup is 3 days old") and "start the bot" in line
    await store.redis.flushall()
    await back_up(5.5)
    newest, loss = await said()
    assert newest.startswith("ok The newest backup is 5 hours old")
    assert loss.startswith("warning") and "-before-loss.backup holds: restore it" in loss


async def test_a_bot_that_keeps_no_backups_speaks_of_none(telegram, bot):
    ann = telegram.person("Ann")
    assert "backup" not in (await ann.chat.expect("Erase", after=ann.send("/forgetme"))).text
    assert not bot.settings["NAPOLEON_DATA_DIR"].exists()
