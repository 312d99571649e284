"""Redis as a provider hands it over: behind TLS, or with a user who may not do everything."""

import pytest

from napoleon_tg.errors import Fatal
from napoleon_tg.store.connect import connect
from tests.support.running.relays import Certificate, Relay


async def advice(settings):
    """None if it connects."""
    try:
        async with connect(settings) as client:
            assert await client.ping()
    except Fatal as error:
        return str(error)
    return None


async def test_each_advice_about_a_certificate_leads_to_a_start(redis_server, load, tmp_path):
    ours, other = Certificate(tmp_path, "localhost"), Certificate(tmp_path, "other.example")
    async with Relay(redis_server.socket, ours) as server:
        by_name, by_address = f"rediss://localhost:{server.port}", f"rediss://127.0.0.1:{server.port}"
        for url, cure in {
            by_address: "add ?ssl_ca_certs=FILE",
            f"{by_address}?ssl_ca_certs={other.file}": "give REDIS_URL the right file",
            f"{by_address}?ssl_ca_certs={ours.file}": "for another name: put that name in REDIS_URL",
        }.items():
            said = await advice(load(f"REDIS_URL={url}"))
            assert cure in said and "NAPOLEON_REDIS_VERIFY=no" in said
            assert ("add ?ssl_ca_certs" in said) != ("ssl_ca_certs" in url)
            assert await advice(load(f"REDIS_URL={url}\nNAPOLEON_REDIS_VERIFY=no")) is None
        assert await advice(load(f"REDIS_URL={by_name}?ssl_ca_certs={ours.file}")) is None
        assert await advice(load(f"REDIS_URL={by_address}?ssl_cert_reqs=none")) is None
        assert "Cannot read the file" in await advice(load(f"REDIS_URL={by_name}?ssl_ca_certs=lost.pem"))
        (tmp_path / "notes.txt").write_text("Not a certificate")
        assert "holds no certificate" in await advice(load(f"REDIS_URL={by_name}?ssl_ca_certs=notes.txt"))
        assert "use rediss://" in await advice(load(f"REDIS_URL=redis://127.0.0.1:{server.port}"))


async def test_a_bot_runs_on_a_redis_like_herokus(telegram, redis_server, new_bot, tmp_path):
    async with Relay(redis_server.socket, Certificate(tmp_path, "other.example")) as server:
        bot = await new_bot(REDIS_URL=f"rediss://127.0.0.1:{server.port}", NAPOLEON_REDIS_VERIFY="no").start()
        ann = telegram.person("Ann")
        await ann.chat.expect(after=ann.send("/help"))
        assert await bot.stop() == 0


@pytest.mark.parametrize("rule", ["-@scripting", "resetkeys"])
async def test_a_redis_that_forbids_the_scripts_gets_one_line(redis, cli, rule):
    await redis.execute_command("ACL", "SETUSER", "default", rule)
    assert "will not run the bot's Lua scripts" in (await cli("run")).refusal()
