"""Introducing the bot to Telegram: logging in, its command menu and its description."""

import logging
from contextlib import suppress
from functools import partial

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from ...chat.routes import menu
from ...config.proxy import Proxy
from ...errors import Fatal
from ...screens import LANGUAGES, words
from ...screens.common import guide
from ...screens.screen import plain
from .errors import Failed, diagnose
from .gateway import Gateway
from .reach import REFUSED_TOKEN
from .retries import persist

log = logging.getLogger(__name__)

NOT_THE_BOT_API = "The server's answer is not the Bot API's: check TELEGRAM_API_URL."


async def identify(bot: Bot) -> None:
    """Asks who the bot is, and checks the id and username, since the library accepts any JSON as an answer."""
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        await bot.initialize()
        if isinstance(bot.id, int) and isinstance(bot.username, str) and bot.username:
            return
    raise Fatal(NOT_THE_BOT_API)


async def log_in(gateway: Gateway, proxy: Proxy | None) -> None:
    async def attempt() -> None:
        try:
            await identify(gateway.bot)
        except InvalidToken:  # Its message holds the token.
            raise Fatal(str(REFUSED_TOKEN)) from None
        except TelegramError as error:
            gateway.reach.note("getMe", None, failed := diagnose(error))
            raise failed from None
        gateway.reach.note("getMe", None, None)

    if proxy:
        log.info("Reaching Telegram through %s", proxy)
    try:
        await persist(attempt)
    except Failed as failed:
        raise Fatal(f"The Bot API server would not say who this bot is ({failed}): check TELEGRAM_API_URL.") from None


async def register_menu(gateway: Gateway) -> None:
    """Sets the command menu and the description in the background, since games need neither.

    A revoked token is ignored here, because the loop that takes updates reports it.
    """
    with suppress(Fatal):
        await _register_menu(gateway)
        await persist(partial(_describe, gateway))


async def _describe(gateway: Gateway) -> None:
    """Sets the text that a newcomer sees in the empty chat, except in languages for which the host has set one."""
    ours = {language: guide.description(words(language)) for language in LANGUAGES}
    for language, text in ours.items():
        code = None if language == "en" else language
        now = (await gateway.call("getMyDescription", language_code=code))["description"]
        # For a language with no text of its own, Telegram may give the general one.
        if now in ("", ours["en"]) and now != text:
            await gateway.call("setMyDescription", description=text, language_code=code)
        elif code is None and now != text:
            return


async def _register_menu(gateway: Gateway) -> None:
    """English is the menu for every language that has none of its own."""
    for language in LANGUAGES:
        t, code = words(language), None if language == "en" else language
        for scope, private in (("all_private_chats", True), ("all_group_chats", False)):
            commands = [
                {"command": usage.name.removeprefix("/"), "description": plain(usage.line)}
                for usage in menu(t, private=private)
            ]
            call = partial(gateway.call, "setMyCommands", commands=commands, scope={"type": scope}, language_code=code)
            await persist(call)
