import asyncio

import pytest
from aiohttp import web
from telegram.error import Conflict

from tests.support.waiting import until


def texts(updates):
    return [update.message.text for update in updates]


async def test_updates_come_again_until_acknowledged(telegram, client, ann, monkeypatch):
    now = telegram.clock.now()
    monkeypatch.setattr(telegram.clock, "now", lambda: now)
    for text in "abcd":
        ann.send(text)
    first, second = await client.get_updates(limit=2)
    assert texts(await client.get_updates()) == ["a"], "the same offset again within half a second gets one"
    now += 1
    assert texts(await client.get_updates()) == list("abcd")
    assert texts(await client.get_updates(second.update_id)) == list("bcd")
    assert texts(await client.get_updates(first.update_id)) == list("bcd")
    assert texts(await client.get_updates(first.update_id + 1000)) == list("bcd")
    assert texts(await client.get_updates(-1)) == ["d"]


async def test_an_update_can_come_twice_and_ids_can_restart(telegram, news, ann):
    ann.send("once")
    (original,) = await news()
    assert await news() == ()
    telegram.updates.repeat(telegram.updates.newest)
    assert await news() == (original,)
    assert await news() == ()
    telegram.updates.next_id = 5
    telegram.updates.push("a_kind_from_the_future", {"x": 1})
    assert [update.update_id for update in await news()] == [5]


async def test_taps_expire_long_before_messages(telegram, client, ann):
    ann.tap_data(ann.send("kept"), "lost")
    telegram.clock.advance(140)
    assert len(await client.get_updates()) == 2
    telegram.clock.advance(11)
    assert texts(await client.get_updates()) == ["kept"]
    telegram.clock.advance(24 * 3600)
    assert await client.get_updates() == ()


async def test_allowed_updates_are_remembered_and_filter_on_arrival(telegram, client, ann):
    message = ann.send("queued")
    await client.get_updates(allowed_updates=["callback_query"])
    await client.get_updates()
    ann.send("lost")
    await client.get_updates(allowed_updates=[])
    ann.edit(message, "edited")
    telegram.clock.advance(1)
    assert [update.effective_message.text for update in await client.get_updates()] == ["queued", "edited"]


async def test_a_second_poller_displaces_the_first(telegram, client, ann):
    first = asyncio.create_task(client.get_updates(timeout=30))
    await until(lambda: telegram.updates.polls)
    second = asyncio.create_task(client.get_updates(timeout=30))
    with pytest.raises(Conflict, match="terminated by other getUpdates"):
        await first
    ann.send("wake up")
    assert texts(await second) == ["wake up"]


@pytest.fixture
async def hook():
    """A webhook that refuses every message whose text is in `refused`."""

    class Hook:
        def __init__(self):
            self.seen, self.secrets, self.refused = [], set(), set()

        async def handle(self, request):
            text = (await request.json())["message"]["text"]
            self.seen.append(text)
            self.secrets.add(request.headers.get("X-Telegram-Bot-Api-Secret-Token"))
            await asyncio.sleep(0.01)
            return web.Response(status=503, headers={"Retry-After": "0"}) if text in self.refused else web.Response()

    hook = Hook()
    runner = web.ServerRunner(web.Server(hook.handle))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    hook.url = f"http://127.0.0.1:{runner.addresses[0][1]}/hook"
    yield hook
    await runner.cleanup()


async def test_a_webhook_and_polling_exclude_each_other(telegram, client, hook, ann):
    poll = asyncio.create_task(client.get_updates(timeout=30))
    await until(lambda: telegram.updates.polls)
    await client.set_webhook(hook.url)
    with pytest.raises(Conflict, match="terminated by setWebhook"):
        await poll
    with pytest.raises(Conflict, match="webhook is active"):
        await client.get_updates()
    hook.refused.add("kept")
    ann.send("kept")
    await until(lambda: hook.seen)
    await client.delete_webhook()
    assert texts(await client.get_updates()) == ["kept"]
    await client.delete_webhook(drop_pending_updates=True)
    assert await client.get_updates() == ()


async def test_a_failing_update_blocks_only_its_own_chat(telegram, client, hook, ann):
    hook.refused.add("first")
    ann.send("first")
    await client.set_webhook(hook.url, secret_token="s3cret")
    ann.send("second")
    telegram.person("Bo").send("elsewhere")
    await until(lambda: hook.seen.count("first") > 2 and len(telegram.updates.pending) == 2)

    assert set(hook.seen) == {"first", "elsewhere"}
    info = await client.get_webhook_info()
    assert (info.url, info.pending_update_count) == (hook.url, 2)
    assert info.last_error_message == "Wrong response from the webhook: 503 Service Unavailable"
    hook.refused.clear()
    await until(lambda: not telegram.updates.pending)
    assert (hook.seen[-1], hook.secrets) == ("second", {"s3cret"})


async def test_a_webhook_is_checked_when_it_is_set(telegram, refusal, hook):
    # No update is pending, so nothing could be sent to these names even if they were accepted.
    assert "HTTPS URL must be provided" in await refusal("setWebhook", url="http://bot.invalid/hook")
    assert "only on ports" in await refusal("setWebhook", url="https://bot.invalid:8080/hook")
    assert "unallowed characters" in await refusal("setWebhook", url=hook.url, secret_token="a b")
    assert telegram.webhook is None


async def test_an_address_that_is_not_loopback_is_never_called(client, hook, ann, monkeypatch):
    monkeypatch.setattr("napoleon_tg.sandbox.webhook.is_loopback", lambda url: False)
    await client.set_webhook(hook.url)
    ann.send("stays")
    info = await client.get_webhook_info()
    assert (hook.seen, info.pending_update_count) == ([], 1)
    assert "only to loopback" in info.last_error_message
