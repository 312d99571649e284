"""The store's scripts, each on fakeredis and on a real server."""

import asyncio

import pytest
from fakeredis import FakeAsyncRedis
from redis.asyncio import Redis

from napoleon_tg.service import Service, core
from napoleon_tg.store.documents import ALIAS, Alias, Unreadable
from napoleon_tg.store.migrations import FORMAT
from napoleon_tg.store.store import ANYTHING, Commit, CommitResult, Lease, Seen, Store, StoreDown, Write
from napoleon_tg.table import Pace
from tests.support.running.redis_server import RedisServer
from tests.support.waiting import TIMEOUT

SEEN = Seen("7", 600)


@pytest.fixture(params=["fakeredis", pytest.param("server", marks=pytest.mark.slow)])
async def store(request):
    if request.param == "fakeredis":
        async with FakeAsyncRedis(protocol=2) as redis:
            yield Store(redis, 1)
    else:
        async with RedisServer(persistent=False) as server, Redis.from_url(server.url, protocol=2) as redis:
            yield Store(redis, 1)


def put(body, expected=b"", action="write"):
    return Write(expected, action, body)


async def everything(store):
    redis = store.redis
    return {
        key: await (redis.zrange(key, 0, -1, withscores=True) if await redis.type(key) == b"zset" else redis.get(key))
        for key in await redis.keys()
    }


async def exchange(store, after=0, limit=10, done=None, canvases=None):
    return await store.exchange("me", after, limit, done or {}, canvases or {})


async def test_a_commit_writes_documents_timers_queue_and_seen_mark_together(store):
    body = bytes(range(256))
    commit = Commit(SEEN, {"table:a": put(body), "letter:x": put(b"hi")}, {"a": 12.5}, ["letter:x", "table:a"])
    assert await store.commit(commit) is CommitResult.DONE
    assert await everything(store) == {
        b"{nap:1}:table:a": body,
        b"{nap:1}:letter:x": b"hi",
        b"{nap:1}:timers": [(b"a", 12.5)],
        b"{nap:1}:queue": [(b"letter:x", 1), (b"table:a", 2)],
        b"{nap:1}:counter": b"2",
        b"{nap:1}:seen:7": b"1",
    }
    assert 0 < await store.redis.ttl(store.prefix + "seen:7") <= 600
    assert await store.read(["table:a", "table:none"]) == [body, b""]


@pytest.mark.parametrize(
    "stale",
    [{"b": put(b"3", b"1")}, {"b": put(b"3")}, {"b": Write(b"1")}, {"b": Write(b"1", "delete")}, {"c": Write(b"1")}],
    ids=["changed", "not new", "only read", "to delete", "gone"],
)
async def test_one_stale_document_lets_nothing_be_written(store, stale):
    await store.commit(Commit(None, {"a": put(b"1"), "b": put(b"2")}))
    before = await everything(store)
    assert await store.commit(Commit(SEEN, {"a": put(b"9", b"1"), **stale}, {"a": 1}, ["a"])) is CommitResult.CONFLICT
    assert await everything(store) == before


async def test_a_seen_update_writes_nothing(store):
    await store.commit(Commit(SEEN, {"a": put(b"1")}))
    before = await everything(store)
    assert await store.commit(Commit(SEEN, {"a": put(b"2", b"1")}, {"a": 1}, ["a"])) is CommitResult.SEEN
    assert await everything(store) == before
    assert await store.commit(Commit(Seen("8", 600), {"a": put(b"2", ANYTHING)})) is CommitResult.DONE


async def test_only_a_document_that_is_given_an_expiry_has_one(store):
    async def ttl_after(action):
        await store.commit(Commit(None, {"a": put(b"1", ANYTHING, action)}))
        return await store.redis.ttl(store.prefix + "a")

    assert await ttl_after("amend") == -1
    assert 0 < await ttl_after("1000") <= 1000
    assert 0 < await ttl_after("amend") <= 1000
    assert await ttl_after("write") == -1
    assert await ttl_after("delete") == -2


async def test_timers_come_earliest_first_and_to_the_last_digit(store):
    await store.commit(Commit(timers={"a": 30, "b": 1_800_000_000.1234567, "c": 10, "d": 5, "e": 2e9}))
    await store.commit(Commit(timers={"a": 7, "d": None}))
    assert await store.timers(1.9e9, 10) == [("a", 7), ("c", 10), ("b", 1_800_000_000.1234567)]
    assert await store.timers(1.9e9, 1) == [("a", 7)]
    assert await store.timers(6, 10) == []
    assert await store.sizes() == (4, 0)


async def test_the_queue_is_read_in_pages_with_bodies_and_canvases(store):
    await store.lease("me", Lease.TAKE, 60)
    await store.commit(Commit(None, {"letter:x": put(b"L"), "table:a": put(b"T")}, {}, ["letter:x", "table:a", "gone"]))
    assert await exchange(store, limit=1) == (3, [("letter:x", 1, b"L", b"")])
    feed = await exchange(store, after=1, canvases={"canvas:a": b"C"})
    assert feed.items == [("table:a", 2, b"T", b"C"), ("gone", 3, b"", b"")]

    feed = await exchange(store, done={"letter:x": 1, "table:a": 2, "gone": 3}, canvases={"canvas:a": b""})
    assert feed.items == []
    assert await store.read(["letter:x", "table:a", "canvas:a"]) == [b"", b"T", b""]


@pytest.mark.parametrize("name", ["table:a", "letter:x"])
async def test_an_entry_that_was_queued_again_outlives_the_serving_of_the_old_one(store, name):
    await store.lease("me", Lease.TAKE, 60)
    for body in (b"old", b"new"):
        await store.commit(Commit(None, {name: put(body, ANYTHING)}, {}, [name]))
    assert (await exchange(store, after=1, done={name: 1})).items == [(name, 2, b"new", b"")]


async def test_a_key_of_the_wrong_type_does_not_stop_the_queue(store):
    await store.lease("me", Lease.TAKE, 60)
    await store.redis.rpush(store.prefix + "table:a", "x")
    await store.commit(Commit(None, {"table:b": put(b"T")}, {}, ["table:a", "table:b"]))
    assert [item.body for item in (await exchange(store)).items] == [b"?", b"T"]


async def test_only_the_lease_holder_may_exchange(store):
    await store.commit(Commit(None, {"letter:x": put(b"L")}, {}, ["letter:x"]))
    await store.lease("other", Lease.TAKE, 60)
    before = await everything(store)
    assert await exchange(store, done={"letter:x": 1}, canvases={"canvas:a": b"C"}) is None
    assert await everything(store) == before


async def test_a_lease_has_one_holder_until_it_is_released_or_broken(store):
    assert await store.lease("me", Lease.TAKE, 60)
    assert await store.lease("me", Lease.TAKE, 60), "The reply to the first may have been lost"
    assert await store.lease("me", Lease.RENEW, 60)
    assert [await store.lease("other", action, 60) for action in Lease] == [False] * 3
    assert await store.lease("me", Lease.RELEASE)
    assert await store.lease("other", Lease.TAKE, 60)
    await store.break_lease()
    assert await store.lease("me", Lease.TAKE, 60)


async def test_a_lapsed_lease_can_be_taken_but_not_renewed(store):
    await store.lease("me", Lease.TAKE, 0.02)
    async with asyncio.timeout(TIMEOUT):
        while await store.redis.exists(store.prefix + "lease"):
            await asyncio.sleep(0.01)
    assert not await store.lease("me", Lease.RENEW, 60)
    assert await store.lease("other", Lease.TAKE, 60)


async def test_two_bots_on_one_server_share_nothing(store):
    for bot in (store, Store(store.redis, 11)):
        name = bot.prefix.encode()
        assert await bot.lease("me", Lease.TAKE, 60)
        assert await bot.timers(99, 10) == []
        assert await bot.commit(Commit(SEEN, {"table:a": put(name)}, {"a": 1}, ["table:a"])) is CommitResult.DONE
        assert (await exchange(bot)).items == [("table:a", 1, name, b"")]


async def append(work):
    alias = await work.get(ALIAS, 1) or Alias("")
    work.put(ALIAS, 1, Alias(alias.group + "x"))
    return len(alias.group)


async def test_racing_workers_with_stale_caches_lose_no_write_and_repeat_none(store):
    workers = [Service(store, Pace()) for _ in range(3)]
    runs = [worker.run(append, Seen(str(update), 60)) for update in range(10) for worker in workers]
    assert sorted(result for result in await asyncio.gather(*runs) if result is not None) == list(range(10))
    assert await workers[0].run(append) == 10


async def test_a_step_that_can_never_commit_gives_up(store, monkeypatch):
    async def create(work):
        work.put(ALIAS, 1, Alias("new"))

    monkeypatch.setattr(core, "MOST_CONFLICTS", 5)
    service = Service(store, Pace())
    await service.run(append)
    with pytest.raises(RuntimeError, match="conflicts"):
        await service.run(create)
    assert await service.run(append) == 1


async def test_a_commit_whose_reply_is_lost_counts_once(store, monkeypatch):
    commit = store.commit

    async def lose_reply(changes):
        monkeypatch.undo()
        await commit(changes)
        raise StoreDown

    monkeypatch.setattr(store, "commit", lose_reply)
    service = Service(store, Pace())
    assert await service.run(append, SEEN) is None
    assert await service.run(append) == 1


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b'{"format":%d,"data":{"group":"a"}}' % (FORMAT + 1), f"format {FORMAT + 1}"),
        (b'{"format":1,"data":[]}', "damaged"),
        (b"\xff{", "damaged"),
    ],
)
async def test_an_unreadable_document_is_never_written_even_by_one_who_knew_it_whole(store, body, reason):
    service = Service(store, Pace())
    await service.run(append)
    await store.redis.set(store.prefix + ALIAS.name(1), body)
    with pytest.raises(Unreadable, match=f"chat:1.*{reason}"):
        await service.run(append)
    assert await store.read([ALIAS.name(1)]) == [body]


async def test_a_cancellation_is_never_swallowed_by_a_call(store):
    async def read_for_ever():
        while True:
            await store.read(["a"])
            await asyncio.sleep(0)

    for steps in range(1, 30):
        reader = asyncio.create_task(read_for_ever())
        for _ in range(steps):
            await asyncio.sleep(0)
        reader.cancel()
        await asyncio.wait([reader], timeout=TIMEOUT)
        assert reader.cancelled()
