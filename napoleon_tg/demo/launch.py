"""Starts the demo's sandbox, store, bot and page, and cleans up after them."""

import asyncio
import os
import secrets
import socket
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from ..bot.app.files import Embedding
from ..bot.worker import run_bot
from ..config import Settings
from ..errors import Fatal
from ..sandbox import Sandbox
from ..sandbox.mini_apps import SCRIPT
from ..tasks import cancel
from .party import Party
from .ports import free_port
from .server import OWN_NAMES, serving

HOST = "127.0.0.1"
MESSAGES_KEPT = 120

_HONOURED = {
    "PORT": 0,
    # Turns are long, since one visitor may be playing for nine people while reading the rules.
    "NAPOLEON_TURN_SECONDS": 1800,
    "NAPOLEON_COMPUTER_SECONDS": 0.9,
    "NAPOLEON_ROUND_PAUSE_SECONDS": 8,
}
_BUDGETS = {"group_calls_per_minute": 6000, "private_calls_per_minute": 6000, "calls_per_second": 1000}


def demo_settings(environment: Mapping[str, str]) -> Settings:
    """Only the port and the pace come from the environment. `.env` is not opened: it belongs to the real bot."""
    values = {name: environment.get(name, "").strip() or default for name, default in _HONOURED.items()}
    # Everything is on loopback, which the system's proxy could not reach.
    own = {"token": f"7000000001:{secrets.token_urlsafe(26)}", "no_proxy": "*"}
    try:
        return Settings.model_validate(values | _BUDGETS | own)
    except ValidationError as error:
        name = error.errors()[0]["loc"][0]
        expected = next(field.description for field in Settings.model_fields.values() if field.alias == name)
        raise Fatal(f"{name} must be {expected}.") from None


async def run_demo(settings: Settings, announce: Callable[[str], None]) -> None:
    """Runs until it is cancelled. `announce` gets the page's address once the bot is listening."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(settings.port or 0))
        folder = stack.enter_context(_throwaway_folder())
        telegram = Sandbox(token=settings.require_token(), log_size=0, history=MESSAGES_KEPT)
        await stack.enter_async_context(telegram)
        telegram.test_environment = True
        port, app_port = listener.getsockname()[1], free_port()
        app_url = f"http://{HOST}:{app_port}/"
        own = {"api_url": telegram.url, "data_dir": Path(folder), "port": app_port, "app_url": app_url}
        embedding = Embedding(
            f"{telegram.url}/{SCRIPT.name}", " ".join(f"http://{name}:{port}" for name in OWN_NAMES), HOST
        )
        bot = asyncio.create_task(run_bot(settings.model_copy(update=own), throwaway=True, embedding=embedding))
        stack.push_async_callback(cancel, bot)
        # The command menu is the first thing that a running bot sends.
        while not telegram.menus and not bot.done():
            await asyncio.wait([bot], timeout=0.02)
        if not bot.done():
            await stack.enter_async_context(serving(Party(telegram), listener, app_url))
            announce(f"http://{HOST}:{port}")
        await bot


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise Fatal(f"Cannot listen on port {port} ({reason}): set PORT to another, or unset it.") from None


def _throwaway_folder() -> TemporaryDirectory[str]:
    try:
        return TemporaryDirectory(prefix="napoleon-demo-")
    except OSError as error:
        raise Fatal(f"Cannot make a temporary folder ({error.strerror}): set TMPDIR to a writable one.") from None
