"""The way to the Bot API server: proxies, and answers that are not the server's."""

import asyncio
import socket
from urllib.parse import quote, urlsplit

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from napoleon_tg.bot.api.checkup import check_telegram
from napoleon_tg.bot.api.errors import Failed, Trouble
from napoleon_tg.bot.api.gateway import Gateway
from napoleon_tg.bot.api.setup import NOT_THE_BOT_API, log_in
from napoleon_tg.bot.api.transport import make_bot
from napoleon_tg.errors import Fatal
from tests.support.running.relays import Certificate, Proxy, Relay
from tests.support.waiting import until

PASSWORD = "hush@h:ush/#"
LOGIN = f"ann:{PASSWORD}"
ENCODED = f"ann:{quote(PASSWORD, safe='')}"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return Certificate(tmp_path_factory.mktemp("tls"), "localhost")


@pytest.fixture(params=["http", "https"])
async def server(request, telegram, certificate, load):
    """The sandbox, with TLS or without. Its `variable` is the one that names a proxy for it."""
    async with Relay(urlsplit(telegram.url).port, certificate if request.param == "https" else None) as server:
        server.url, server.variable = f"{request.param}://localhost:{server.port}", f"{request.param.upper()}_PROXY"
        load(TELEGRAM_BOT_TOKEN=telegram.token, TELEGRAM_API_URL=server.url, SSL_CERT_FILE=certificate.file)
        yield server


async def findings(settings):
    said = "\n".join([f"{severity} {text}" async for severity, text in check_telegram(settings)])
    assert "hush" not in said and settings.require_token().partition(":")[2] not in said
    return said


@pytest.mark.parametrize(
    ("start", "login", "asked"),
    [
        ("", None, ("http", "localhost")),
        (f"{LOGIN}@", LOGIN, ("http", "localhost")),
        (f"HTTP://{ENCODED}@", LOGIN, ("http", "localhost")),
        (f"https://{ENCODED}@", LOGIN, ("http", "localhost")),
        ("socks://", None, ("socks5", "localhost")),
        (f"socks5://{LOGIN}@", LOGIN, ("socks5", "localhost")),
        (f"socks5h://{ENCODED}@", LOGIN, ("socks5", "localhost")),
        ("socks4a://", None, ("socks4", "localhost")),
        ("socks4://", None, ("socks4", "127.0.0.1")),
    ],
)
async def test_each_kind_of_proxy_leads_to_telegram(server, certificate, load, start, login, asked):
    async with Proxy(server.port, certificate if start.startswith("https") else None, login) as proxy:
        said = await findings(load(f"{server.variable}={start}localhost:{proxy.port}"))
    assert f"localhost:{proxy.port} from {server.variable}" in said and "FAULT" not in said
    assert proxy.asked == {asked}


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_an_error_names_the_proxy_and_never_its_password(server, load, scheme):
    async def fault(port):
        said = await findings(load(ALL_PROXY=f"{scheme}://ann:hush@127.0.0.1:{port}"))
        assert said.startswith("FAULT") and f"the proxy {scheme}://127.0.0.1:{port} from ALL_PROXY" in said
        assert "TELEGRAM_API_URL" not in said
        return said

    async with Proxy(server.port, login=LOGIN) as proxy:
        assert "password" in await fault(proxy.port)
        assert "must be ASCII" in await findings(load(ALL_PROXY=f"{scheme}://ann:hush€@127.0.0.1:{proxy.port}"))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "No connection" in await fault(deaf.getsockname()[1])
    for nonsense in (b"", b"\5", b"SSH-2.0-OpenSSH\r\n"):

        def babble(_, writer, nonsense=nonsense):
            writer.write(nonsense)
            writer.close()

        async with await asyncio.start_server(babble, "127.0.0.1", 0) as other:
            await fault(other.sockets[0].getsockname()[1])


@pytest.mark.parametrize(
    ("file", "environment", "chosen"),
    [
        ("", {}, None),
        ("https_proxy=a:1", {}, "http://a:1 from HTTPS_PROXY"),
        ("HTTPS_PROXY=a:1", {"https_proxy": "b:2/"}, "http://b:2 from HTTPS_PROXY"),
        ("", {"HTTPS_PROXY": "a:1", "https_proxy": "b:2"}, "http://b:2 from HTTPS_PROXY"),
        ("HTTPS_PROXY=a", {"ALL_PROXY": "b:2"}, "http://a:80 from HTTPS_PROXY"),
        ("HTTP_PROXY=a:1", {"all_proxy": "socks5://[::1]"}, "socks5://[::1]:1080 from ALL_PROXY"),
        ("HTTP_PROXY=a:1", {}, None),
        ("HTTPS_PROXY=ftp://a:1\nALL_PROXY=b:2", {}, "http://b:2 from ALL_PROXY"),
    ],
)
def test_which_proxy_is_chosen(load, file, environment, chosen):
    assert str(load(file, **environment).proxy).removeprefix("the proxy ") == str(chosen)


@pytest.mark.parametrize(
    ("host", "exempt", "not_exempt"),
    [
        ("api.telegram.org", ["*", "a, Telegram.org", ".telegram.org", "*.org:443"], ["gram.org", "telegram.org:80"]),
        ("127.0.0.1:8081", ["127.0.0.1", "127.0.0.0/8", "127.0.0.1:8081"], ["", "localhost", "::1", "10.0.0.0/8"]),
        ("[::1]:8081", ["::1", "[::1]", "[::1]:8081"], ["", "127.0.0.1"]),
    ],
)
def test_only_no_proxy_exempts_a_host(load, host, exempt, not_exempt):
    file = f"TELEGRAM_API_URL=https://{host}\nALL_PROXY=a:1"
    assert [entry for entry in exempt + not_exempt if load(file, NO_PROXY=entry).proxy is None] == exempt


async def test_a_bot_names_the_proxy_in_its_env_file_and_outlasts_its_outage(telegram, new_bot, certificate):
    async with Relay(urlsplit(telegram.url).port, certificate) as server, Proxy(server.port, login=LOGIN) as proxy:
        bot = new_bot(TELEGRAM_API_URL=f"https://localhost:{server.port}", SSL_CERT_FILE=certificate.file)
        (bot.folder / ".env").write_text(f"ALL_PROXY=socks5://{LOGIN}@127.0.0.1:{proxy.port}")
        await bot.start()
        name = f"the proxy socks5://127.0.0.1:{proxy.port} from ALL_PROXY"
        assert bot.log.count(name) == 1

        proxy.login = "ann:changed"
        proxy.drop()
        await until(lambda: bot.log.count(name) > 1)
        assert "Games cannot go on. Telegram cannot be reached through the proxy" in bot.log
        proxy.login = LOGIN
        ann = telegram.person("Ann")
        await ann.chat.expect(after=ann.send("/help"))
        assert await bot.stop() == 0
    assert proxy.asked == {("socks5", "localhost")} and "hush" not in bot.log


def answering(body, status=200):
    async def answer(_):
        return web.Response(text=body, status=status)

    return RawTestServer(answer)


async def test_a_proxys_own_403_does_not_shut_a_chat():
    async with answering("<h1>Blocked by policy</h1>", 403) as server:
        bot = make_bot("1:a", f"http://127.0.0.1:{server.port}")
        await bot.request.initialize()
        with pytest.raises(Failed, match="403, not from the Bot API") as caught:
            await Gateway(bot).call("sendMessage", chat_id=1, text="Your turn")
        await bot.request.shutdown()
    assert caught.value.trouble is Trouble.UNKNOWN


@pytest.mark.parametrize(
    "rest",
    [
        "",
        ', "result": null',
        ', "result": true',
        ', "result": "bot"',
        ', "result": [1]',
        ', "result": {}',
        ', "result": {"id": 1}',
        ', "result": {"id": 1, "is_bot": true, "first_name": "N"}',
        ', "result": {"id": "x", "is_bot": true, "first_name": "N", "username": "n_bot"}',
        ', "result": {"id": 1, "is_bot": true, "first_name": "N", "username": 5}',
    ],
)
async def test_a_malformed_get_me_gets_one_line(load, rest):
    async with answering('{"ok": true' + rest + "}") as server:
        settings = load(TELEGRAM_BOT_TOKEN="1:secret", TELEGRAM_API_URL=f"http://127.0.0.1:{server.port}")
        assert await findings(settings) == f"FAULT {NOT_THE_BOT_API}"
        bot = make_bot(settings.require_token(), settings.api_url)
        with pytest.raises(Fatal, match=NOT_THE_BOT_API):
            await log_in(Gateway(bot), None)
        await bot.request.shutdown()
