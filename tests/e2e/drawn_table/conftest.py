"""Phones with the drawn table open, on the real bot or on a stage that shows prepared views."""

import pytest

from tests.e2e.drawn_table.phone import Phone
from tests.e2e.drawn_table.scenes import Stage
from tests.support.app_client import app_settings


@pytest.fixture
async def bot(telegram, new_bot):
    return await new_bot(**app_settings(telegram)).start()


@pytest.fixture
async def stage():
    async with Stage() as stage:
        yield stage


@pytest.fixture
async def new_phone(browser):
    """Afterwards it checks that no script failed, that the policy blocked nothing, and that nothing left loopback."""
    phones = []

    async def make(*arguments, **options):
        phones.append(await Phone.switch_on(browser, *arguments, **options))
        return phones[-1]

    yield make
    for phone in phones:
        await phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []
