"""The desk's bot serves the app here."""

import aiohttp
import pytest

from tests.support.app_client import AppClient, app_settings


@pytest.fixture
async def bot(new_bot, telegram):
    return await new_bot(**app_settings(telegram)).start()


@pytest.fixture
async def app_of(bot):
    """`await app_of(person).open()` opens that person's app."""
    async with aiohttp.ClientSession() as http:
        yield lambda person: AppClient(http, bot.settings["NAPOLEON_APP_URL"], person, seed=person.id)
