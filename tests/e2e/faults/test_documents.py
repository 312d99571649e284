"""A document that is damaged, or comes from a newer release."""

import asyncio

import pytest
from redis.asyncio import Redis

from napoleon_tg.store.documents import KINDS, Unreadable
from napoleon_tg.store.migrations import FORMAT
from napoleon_tg.store.store import Commit, Store
from tests.support.audit import audited_table

DAMAGED, NEWER = b'{"format":1,"data":{"id":"\xff', b'{"format":%d,"data":{"from":"the future"}}' % (FORMAT + 1)
STOP_NOTHING = {"account", "canvas", "letter", "round"}
NOT_READ_IN_PLAY = {
    "daily",
    "erasure",
    "exports",
    "nights",
    "points",
    "owndaily",
    "practice",
    "recount",
    "season",
    "tapped",
    "try",
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_says_which_document_it_cannot_read_and_why(kind):
    for body, reason in [(DAMAGED, "it is damaged"), (b'{"format":1,"data":7}', "it is damaged"), (NEWER, "upgrade")]:
        with pytest.raises(Unreadable, match=f"cannot read {kind}:7: .*{reason}"):
            KINDS[kind].decode(7, body)


def document_of(kind, table):
    id_ = table.board.button("Peek").callback_data.split(":")[2]
    user, chat = table.players[0].person.id, table.group.id
    ids = {"table": id_, "canvas": id_, "round": f"{id_}:1", "account": user, "past": user, "letter": f"{chat}:x"}
    ids |= dict.fromkeys(("ledger", "matches"), f"{chat}:0")
    return f"{kind}:{ids.get(kind, chat)}"


async def test_an_unreadable_document_is_reported_left_alone_and_stops_no_other_table(telegram, redis_server, bot):
    audits = {}
    for kind in (*(kind for kind in KINDS if kind not in NOT_READ_IN_PLAY), "healthy"):
        table, audits[kind] = await audited_table(telegram, tap_again_after=2)
        await table.wait_for(lambda table=table: table.board)
    healthy = audits.pop("healthy")
    names = {kind: document_of(kind, audit.table) for kind, audit in audits.items()}
    bodies = {name: (NEWER, DAMAGED)[index % 2] for index, name in enumerate(names.values())}
    result = await audits["round"].table.play_round()
    await bot.stop()

    async with Redis.from_url(redis_server.url) as redis:
        store = Store(redis, telegram.bot.id)
        whole = dict(zip(bodies, await store.read(list(bodies)), strict=True))
        await redis.mset({store.prefix + name: body for name, body in bodies.items()})
        await store.commit(Commit(queue=[names["letter"]]))
        # Format 1's documents are read only in a group that has no book yet, as format 1 left it.
        for kind in ("scoreboard", "history"):
            await redis.delete(*(store.prefix + document_of(later, audits[kind].table) for later in ("book", "roster")))
        await bot.start()

        table = audits["table"].table
        assert "cannot read" in (await table.players[0].person.tap(table.board, "Peek")).text
        await audits["round"].table.players[0].person.tap(result, "Review")
        for kind in ("chat", "group"):
            await audits[kind].table.ask("/table@NapoleonBot", "cannot read")

        async def run_into_it(kind):
            table = audits[kind].table
            if kind in STOP_NOTHING:
                await table.play_to_end()
            await table.play_until(lambda: f"cannot read {names[kind]}" in bot.log)

        await asyncio.gather(*map(run_into_it, audits))
        await healthy.finish()
        assert await store.read(list(bodies)) == list(bodies.values())

        # Once the host has mended them, every match goes on from where it stood.
        for name, body in whole.items():
            await (redis.set(store.prefix + name, body) if body else redis.delete(store.prefix + name))
    await asyncio.gather(*(audit.finish() for audit in audits.values()))
