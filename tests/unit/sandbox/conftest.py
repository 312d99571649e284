import ssl

import aiohttp
import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

# Loading the certificates for each of httpx's clients would take longer than the tests.
NO_CERTIFICATES = {"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "trust_env": False}


@pytest.fixture
async def client(telegram):
    """python-telegram-bot's own client, which sends forms and refuses replies that it cannot parse."""
    request = HTTPXRequest(httpx_kwargs=NO_CERTIFICATES)
    async with Bot(telegram.token, base_url=f"{telegram.url}/bot", request=request, get_updates_request=request) as bot:
        yield bot


@pytest.fixture
async def api(telegram):
    """Call a method with a JSON body, and get the whole reply."""
    async with aiohttp.ClientSession() as session:

        async def call(method, token=telegram.token, **params):
            async with session.post(f"{telegram.url}/bot{token}/{method}", json=params) as response:
                body = await response.json()
            assert response.status == body.get("error_code", 200)
            return body

        yield call


@pytest.fixture
def refusal(api):
    """The description of a call's error, or None if it worked."""

    async def call(method, **params):
        return (await api(method, **params)).get("description")

    return call


@pytest.fixture
def ann(telegram):
    """She has started the bot, and that update is out of the way."""
    person = telegram.person("Ann")
    person.send("/start")
    telegram.updates.pending.clear()
    return person


@pytest.fixture
def news(telegram, client):
    """The updates since the last look."""
    offset = 0

    async def fetch():
        nonlocal offset
        telegram.clock.advance(0.5)  # Any sooner, the same offset would get only one update.
        updates = await client.get_updates(offset)
        offset = updates[-1].update_id + 1 if updates else offset
        return updates

    return fetch
