import asyncio
import json
import re
import signal

import pytest

from napoleon_tg.bot.api.gateway import Gateway
from napoleon_tg.bot.api.reach import WEBHOOK_TAKEN
from napoleon_tg.bot.api.transport import make_bot
from napoleon_tg.bot.inbound import webhook
from napoleon_tg.demo.ports import free_port
from tests.support.players import CARD
from tests.support.scores.tally import Tally
from tests.support.tables import open_table
from tests.support.waiting import TIMEOUT, until

HEADER = "X-Telegram-Bot-Api-Secret-Token"


def undelivered(telegram, person, text):
    """The update for a private message, which Telegram leaves to the test to deliver."""
    courier, telegram.updates.courier = telegram.updates.courier, None
    person.send(text)
    telegram.updates.courier = courier
    return telegram.updates.pending.pop(telegram.updates.newest.id).to_json()


@pytest.mark.allow("traceback")
async def test_only_a_well_formed_update_with_the_secret_is_taken(telegram, new_bot, hook, http):
    bot = await new_bot(**hook).start()
    url, secret, ann = hook["WEBHOOK_URL"], telegram.webhook.secret, telegram.person("Ann")
    update, right = undelivered(telegram, ann, "/help"), {HEADER: secret}
    assert str(telegram.webhook.url) == url and len(secret) >= 32

    async def in_chunks():
        for _ in range(20):
            yield b" " * 100_000

    for headers in ({}, {HEADER: ""}, {HEADER: secret[:-1]}, {HEADER: secret + "0"}, {HEADER: "é"}):
        assert (await http("POST", url, json=update, headers=headers)).status == 403
    assert (await http("POST", url, data=b"{", headers={})).status == 403
    for body in (json.dumps(update | {"padding": "x" * 1_048_576})[:1_048_577].encode(), in_chunks()):
        assert (await http("POST", url, data=body, headers=right)).status == 413
    for body in (b"", b"{", b"\xff\xfe\xfd", b"[]", b"null", b"{}", b'{"update_id": true}', b"[" * 100_000):
        assert (await http("POST", url, data=body, headers=right)).status == 400
    assert (await http("POST", url, data=b"not gzip", headers=right | {"Content-Encoding": "gzip"})).status == 400
    assert (await http("GET", url, headers=right)).status == 405
    assert (await http("POST", url + "s", json=update, headers=right)).status == 404
    reader, writer = await asyncio.open_connection("127.0.0.1", hook["PORT"])
    writer.write(f"POST /telegram/hook HTTP/1.1\r\n{HEADER}: {secret}\0\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    assert not ann.chat.bot_messages
    assert "ERROR" not in bot.log

    # Telegram would send for a day what can never be handled, and hold up the chat's later updates behind it.
    for useless in ({"update_id": 1}, {"update_id": 2, "message": 7}, {"update_id": 3, "callback_query": "x"}):
        assert (await http("POST", url, json=useless, headers=right)).status == 200
    assert (await http("POST", url, json=update, headers=right)).status == 200
    await until(lambda: ann.chat.bot_messages)
    assert secret not in bot.log


async def test_200_comes_only_after_the_commit(telegram, new_bot, hook, http, redis_server, in_background):
    bot = await new_bot(**hook).start()
    ann = telegram.person("Ann")
    update, headers = undelivered(telegram, ann, "/help"), {HEADER: telegram.webhook.secret}
    await redis_server.stop()
    tries = [in_background(http("POST", hook["WEBHOOK_URL"], json=update, headers=headers)) for _ in range(2)]
    await until(lambda: "does not answer" in bot.log)

    async def calls_to_the_store():
        metrics = await http("GET", f"http://127.0.0.1:{hook['PORT']}/metrics")
        return float(re.search(r"^napoleon_\w+_round_trips_total (\S+)$", metrics.output, re.MULTILINE)[1])

    # The bot tries the store again and again, and all the while gives no answer.
    enough = await calls_to_the_store() + 20
    async with asyncio.timeout(TIMEOUT):
        while await calls_to_the_store() < enough:
            await asyncio.sleep(0.2)
    assert not any(attempt.done() for attempt in tries)

    await redis_server.start()
    assert [(await attempt).status for attempt in tries] == [200, 200]
    # Nobody will send it again now, so the answer that it earns must outlive a crash.
    await bot.restart(signal.SIGKILL)
    await until(lambda: ann.chat.bot_messages)


async def test_an_update_that_a_stop_cuts_short_is_sent_again(telegram, new_bot, hook, redis_server):
    bot = await new_bot(**hook).start()
    await redis_server.stop()
    ann = telegram.person("Ann")
    ann.send("/help")
    await until(lambda: "does not answer" in bot.log)
    assert await bot.stop() == 0
    assert telegram.updates.pending

    await redis_server.start()
    await bot.start()
    await until(lambda: ann.chat.bot_messages and not telegram.updates.pending)


async def test_two_workers_share_the_secret_and_count_an_update_once(telegram, new_bot, hook, http):
    first, port = await new_bot(**hook).start(), free_port()
    second = await new_bot(**hook | {"PORT": port}).start()
    ann, headers = telegram.person("Ann"), {HEADER: telegram.webhook.secret}
    urls = [f"http://127.0.0.1:{number}/telegram/hook" for number in (port, hook["PORT"])]

    update = undelivered(telegram, ann, "/help")
    assert (await http("POST", urls[0], json=update, headers=headers)).status == 200
    await until(lambda: ann.chat.bot_messages)
    assert (await http("POST", urls[1], json=update, headers=headers)).status == 200

    await first.stop()
    await until(lambda: "leads" in second.log)
    assert (await http("POST", urls[0], json=undelivered(telegram, ann, "/rules"), headers=headers)).status == 200
    await until(lambda: ann.chat.bot_messages[-1].text != ann.chat.bot_messages[0].text)
    assert len(ann.chat.bot_messages) == 2
    assert telegram.webhook.secret == headers[HEADER]


async def test_switching_between_polling_and_the_webhook_drops_no_update(telegram, new_bot, hook):
    bot, people = await new_bot().start(), []

    def write():
        people.append(telegram.person("Ann"))
        people[-1].send("/help")

    for settings in (hook, {"WEBHOOK_URL": None}):
        write()
        await bot.stop()
        write()
        await bot.start(**settings)
        write()
        await until(lambda: all(person.chat.bot_messages for person in people))
        assert bool(telegram.webhook) == bool(settings["WEBHOOK_URL"])
    assert not any(call.params.get("drop_pending_updates") for call in telegram.calls)


@pytest.mark.parametrize("path", ["", "/caff%C3%A8/{x}?from=telegram"])
async def test_any_path_is_served(telegram, new_bot, hook, path):
    await new_bot(**hook | {"WEBHOOK_URL": f"http://127.0.0.1:{hook['PORT']}{path}"}).start()
    ann = telegram.person("Ann")
    ann.send("/help")
    await until(lambda: ann.chat.bot_messages or telegram.webhook.last_error)
    assert not telegram.webhook.last_error


async def test_a_webhook_that_another_program_removes_is_registered_again(telegram, monkeypatch, in_background):
    monkeypatch.setattr(webhook, "WATCH_SECONDS", 0.01)
    async with make_bot(telegram.token, telegram.url) as bot:
        hook = webhook.Webhook(f"http://127.0.0.1:{free_port()}/hook", Gateway(bot), intake=None)
        watch = in_background(hook.run())
        first = await until(lambda: telegram.webhook)
        await bot.delete_webhook()
        await until(lambda: telegram.webhook)
        assert telegram.webhook is not first and telegram.webhook.secret == first.secret

        await bot.set_webhook(f"http://127.0.0.1:{free_port()}/another")
        await until(lambda: hook.cause is WEBHOOK_TAKEN and hook.cut_off)
        await bot.delete_webhook()
        await until(lambda: hook.cause is None and not hook.cut_off)
        watch.cancel()


async def test_clocks_stop_while_telegram_cannot_deliver(telegram, monkeypatch, in_background):
    monkeypatch.setattr(webhook, "WATCH_SECONDS", 0.01)
    async with make_bot(telegram.token, telegram.url) as bot:
        nobody_listens = webhook.Webhook(f"http://127.0.0.1:{free_port()}/hook", Gateway(bot), intake=None)
        watch = in_background(nobody_listens.run())
        await until(lambda: not nobody_listens.cut_off)
        telegram.person("Ann").send("/help")
        await until(lambda: nobody_listens.cut_off)
        assert "cannot deliver to WEBHOOK_URL (Connection refused): check" in str(nobody_listens.cause)
        await bot.delete_webhook(drop_pending_updates=True)
        await until(lambda: not nobody_listens.cut_off)
        watch.cancel()


async def test_a_whole_match_by_webhook_leaves_no_secret_in_the_log(telegram, new_bot, hook, redis, redis_server, http):
    await redis.config_set("requirepass", "pass-of-the-store")
    secrets = {"REDIS_URL": f"{redis_server.url}?password=pass-of-the-store", "NAPOLEON_METRICS_TOKEN": "metrics-key"}
    bot = await new_bot(**hook, **secrets).start()
    table = await open_table(telegram, 4, "/new 1", tap_again_after=None)
    tally = Tally(table)
    await table.play_to_end()
    assert await table.score() == tally.totals
    metrics = await http(
        "GET", f"http://127.0.0.1:{hook['PORT']}/metrics", headers={"Authorization": "Bearer metrics-key"}
    )
    await bot.stop()

    assert "round 1 scored" in bot.log
    for line in bot.log.splitlines():
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ INFO napoleon_tg[\w.]*: .+", line)
    for text in (bot.log, metrics.output):
        assert not CARD.search(text) and not re.search(r"\b(10|[2-9TJQKA])[SCDH]\b", text)
        for secret in ("pass-of-the-store", "metrics-key", telegram.webhook.secret, "Ann", "Card night"):
            assert secret not in text
    figures = dict(re.findall(r"^(napoleon_\w+) (\S+)$", metrics.output, re.MULTILINE))
    assert float(figures["napoleon_moves_total"]) > 40
    assert float(figures["napoleon_prompt_seconds_count"]) > 30
    assert float(figures["napoleon_tables"]) == 0
