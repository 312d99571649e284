import pytest

from napoleon_tg.sandbox import Sandbox


@pytest.fixture
async def telegram():
    async with Sandbox() as sandbox:
        yield sandbox
