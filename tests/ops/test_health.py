import re

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from napoleon_tg.bot.http import _check_access
from napoleon_tg.config import Settings
from napoleon_tg.demo.ports import free_port
from napoleon_tg.sandbox import Fault
from tests.support.tables import open_table
from tests.support.waiting import until


@pytest.mark.parametrize("mode", ["polling", "webhook"])
async def test_health_follows_the_store(new_bot, hook, http, redis_server, mode):
    await new_bot(**hook | ({} if mode == "webhook" else {"WEBHOOK_URL": None})).start()
    root = f"http://127.0.0.1:{hook['PORT']}"
    assert await http("GET", f"{root}/healthz") == (200, "ok\n")
    await redis_server.stop()
    assert await http("GET", f"{root}/healthz") == (503, "the store does not answer\n")
    assert (await http("GET", f"{root}/metrics")).status == 200
    await redis_server.start()
    assert await http("GET", f"{root}/healthz") == (200, "ok\n")


async def test_metrics_count_tables_backlog_and_errors_for_this_machine_only(telegram, new_bot, http):
    port = free_port()
    url = f"http://127.0.0.1:{port}/metrics"
    await new_bot(PORT=port).start()
    table = await open_table(telegram, 1, start=False)
    outage = telegram.inject(Fault("error", "sendMessage"))
    table.send("/help")
    await until(lambda: outage.hits >= 2)

    figures = dict(re.findall(r"^(napoleon_\S+) (\S+)$", (await http("GET", url)).output, re.MULTILINE))
    assert float(figures["napoleon_tables"]) == float(figures["napoleon_leader"]) == 1
    assert float(figures["napoleon_paint_backlog"]) >= 1
    assert float(figures['napoleon_api_errors_total{kind="unknown"}']) >= 1
    for header in ("Forwarded", "X-Forwarded-For", "X-Real-IP"):
        assert (await http("GET", url, headers={header: "127.0.0.1"})).status == 403


async def test_a_metrics_token_is_asked_even_of_this_machine(new_bot, http):
    port = free_port()
    url = f"http://127.0.0.1:{port}/metrics"
    await new_bot(PORT=port, NAPOLEON_METRICS_TOKEN="key").start()
    for given in ("", "Bearer ", "Bearer ke", "Bearer keys", "Bearer KEY", "Basic key", "key", "Bearer é"):
        assert (await http("GET", url, headers={"Authorization": given} if given else {})).status == 401
    proxied = {"Authorization": "Bearer key", "X-Forwarded-For": "192.0.2.1"}
    assert "napoleon_tables" in (await http("GET", url, headers=proxied)).output
    assert (await http("GET", f"http://127.0.0.1:{port}/healthz")).status == 200


def test_with_no_token_metrics_are_refused_to_another_machine():
    """On a mock, since a test has no second machine to call from."""
    request = make_mocked_request("GET", "/metrics")
    for address in ("192.0.2.1", "10.0.0.1", "2001:db8::1", ""):
        with pytest.raises(web.HTTPForbidden):
            _check_access(request.clone(remote=address), Settings())
    for address in ("127.0.0.1", "::1"):
        _check_access(request.clone(remote=address), Settings())
