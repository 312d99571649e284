"""Every release opens what every earlier one has stored, and honours the buttons that it left in the chats."""

import asyncio
import shutil

import pytest
from redis.asyncio import Redis

from napoleon_tg.config import Settings
from napoleon_tg.rules import Phase, outcome, read_round, write_round
from napoleon_tg.screens.common.buttons import read_press
from napoleon_tg.store.connect import connect
from napoleon_tg.store.documents import KINDS, RECORDING, TABLE
from napoleon_tg.store.migrations import FORMAT
from napoleon_tg.store.store import Store
from tests.support.scores.made_up_past import read_ranking, tally
from tests.support.tables import parse_score
from tests.support.waiting import TIMEOUT

from .guard import FOLDER, NOT_DOCUMENTS, load
from .old_store import load_chats, load_keys


@pytest.fixture(params=range(1, FORMAT + 1), ids="format {}".format)
def sample(request):
    return load(f"format-{request.param}.json")


def documents(sample):
    """By kind and id."""
    names = {key.partition("}:")[2].partition(":")[::2]: value for key, value in sample["keys"].items()}
    return {
        (kind, id_): KINDS[kind].decode(id_, value["body"].encode())
        for (kind, id_), value in names.items()
        if kind in KINDS
    }


def test_the_newest_sample_has_every_kind_of_key():
    keys = load(f"format-{FORMAT}.json")["keys"]
    assert {key.split(":")[2] for key in keys} == {*KINDS, *NOT_DOCUMENTS}


def test_every_document_opens_and_means_what_it_did(sample):
    opened = documents(sample)
    tables = {phase: opened["table", known["id"]] for phase, known in sample["tables"].items()}
    for phase, table in tables.items():
        known = sample["tables"][phase]
        assert {person.name: person.id for person in table.seated} == known["people"]
        assert (table.round and write_round(table.round), list(table.totals)) == (known["round"], known["totals"])
    for phase in (Phase.AUCTION, Phase.CALL, Phase.EXCHANGE, Phase.TRICKS):
        assert tables[phase].public.phase is phase
    assert tables["half-made bid"].draft.bid
    assert tables["call"].draft.suit
    assert tables["exchange"].draft.discards
    assert tables["paused"].paused
    assert tables["finished"].ending
    assert tables["between rounds"].public.phase is Phase.FINISHED


def test_every_button_is_understood(sample):
    data = [button[1] for message in sample["messages"] for row in message["keyboard"] for button in row if button[1]]
    assert data
    assert [text for text in data if not read_press(text)] == []


async def test_a_store_is_played_on(sample, telegram, redis_server, new_bot):
    async with Redis.from_url(redis_server.url) as redis:
        await load_keys(redis, sample["keys"])
    await play_every_table_to_its_end(sample, telegram, new_bot(), Settings(redis_url=redis_server.url))


async def test_a_data_folder_is_played_on(telegram, new_bot, tmp_path):
    """The first release's local server wrote it, from the keys of format-1.json. They lack expiries, so as to keep."""
    shutil.unpack_archive(FOLDER / "folder-1.tar.gz", tmp_path)
    bot = new_bot(REDIS_URL=None, NAPOLEON_DATA_DIR=tmp_path / "data")
    await play_every_table_to_its_end(load("format-1.json"), telegram, bot, Settings(data_dir=tmp_path / "data"))


async def play_every_table_to_its_end(sample, telegram, bot, settings):
    tables = load_chats(telegram, sample)
    # Tapped while no bot runs, so on the very buttons that the old release left.
    telegram.answer_seconds = TIMEOUT
    moves = [tables[phase].on_turn.tap() for phase in ("auction", "half-made bid", "call", "exchange", "practice")]
    start = tables["lobby"].players[0].person.tap(tables["lobby"].lobby, "Start")
    resume = tables["paused"].players[0].tap("Resume")
    await bot.start()
    assert [(await move).text for move in moves] == [""] * len(moves), "A move was refused"
    assert "Your cards" in (await start).text and "goes on" in (await resume).text

    async with connect(settings, own=False) as redis:
        store = Store(redis, telegram.bot.id)
        podiums = await asyncio.gather(*(table.play_to_end() for table in tables.values()))

        for (phase, known), podium in zip(sample["tables"].items(), podiums, strict=True):
            table = TABLE.decode(known["id"], (await store.read([TABLE.name(known["id"])]))[0])
            bodies = await store.read([RECORDING.name(f"{table.id}:{n + 1}") for n in range(table.rounds)])
            rounds = [RECORDING.decode(table.id, body).notation for body in bodies]
            # An auction may still be passed out. Any later round goes on from the very cards that were stored.
            if phase not in ("lobby", "auction"):
                assert rounds[0].startswith(known["round"].partition("\ntrick")[0]), phase
            points = [outcome(read_round(notation).public).points for notation in rounds]
            totals = dict(zip(table.users, map(sum, zip(*points, strict=True)), strict=True))
            shown = parse_score(podium.text, known["people"])
            assert {name: shown[name] for name in known["people"]} == {
                name: totals[user] for name, user in known["people"].items()
            }, phase

    finished = tables["finished"]
    await finished.group.expect("Final score")  # It was waiting in the outbox, as was the picture.
    await finished.group.wait_for(lambda: [message for message in finished.group.bot_messages if message.photo])
    people = sample["tables"]["finished"]["people"]
    totals = parse_score(podiums[list(tables).index("finished")].text, people)
    ranking = await finished.ask("/ranking@NapoleonBot", "Ranking")
    assert read_ranking(ranking) == tally([{name: totals[name] for name in people}])
    await finished.rematch()
    assert "cannot read" not in bot.log
