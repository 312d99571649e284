"""The checks that `doctor` makes with Telegram. They change nothing, and take no update from a running bot."""

import time
from collections.abc import AsyncIterator, Iterator

from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError
from yarl import URL

from ...config import Settings
from ...errors import Fatal
from ...health import Finding, fault, ok, warning
from .reach import REFUSED_TOKEN, out_of_reach, undelivered
from .setup import NOT_THE_BOT_API, identify
from .transport import make_bot

_RECENT_SECONDS = 600


async def check_telegram(settings: Settings) -> AsyncIterator[Finding]:
    try:
        bot = make_bot(settings.require_token(), settings.api_url, settings.proxy)
    except Fatal as error:
        yield fault(str(error))
        return
    try:
        await identify(bot)
        if settings.proxy:
            yield ok(f"Telegram is reached through {settings.proxy}.")
        for finding in _account(bot.bot):
            yield finding
        for finding in _webhook(await bot.get_webhook_info(), settings.webhook_url):
            yield finding
        if settings.app_url:
            yield _app(URL(settings.app_url))
    except InvalidToken:  # Its message holds the token.
        yield fault(str(REFUSED_TOKEN))
    except TelegramError as error:
        yield fault(str(out_of_reach(settings.proxy, settings.mask(error.message))))
    except (Fatal, KeyError, TypeError, ValueError, AttributeError):
        yield fault(NOT_THE_BOT_API)
    finally:
        await bot.request.shutdown()


def _account(me: User) -> Iterator[Finding]:
    yield ok(f"The token is that of @{me.username}.")
    if me.can_join_groups:
        yield ok("The bot may join groups.")
    else:
        yield fault("The bot may not join groups: send /setjoingroups to @BotFather, and choose Enable.")
    if me.can_read_all_group_messages:
        yield warning(
            "The bot is sent all that is said in its groups, which it does not need: "
            "send /setprivacy to @BotFather, and choose Enable."
        )


def _webhook(info: WebhookInfo, wanted: str | None) -> Iterator[Finding]:
    waiting = f"Updates waiting: {info.pending_update_count}."
    if not info.url and not wanted:
        yield ok(f"No webhook is set, so the bot polls. {waiting}")
    elif not info.url:
        yield warning(f"The webhook is not registered yet: 'napoleon-tg run' does that. {waiting}")
    elif not wanted:
        yield fault(
            f"Telegram sends updates to a webhook at {_host(info.url)}, but WEBHOOK_URL is not set: "
            "set it, or stop the bot there and start this one, which removes the webhook."
        )
    elif URL(info.url) != URL(wanted):
        yield fault(f"The webhook at {_host(info.url)} is not WEBHOOK_URL: restart the bot, which registers it.")
    else:
        yield ok(f"The webhook is registered at {_host(info.url)}. {waiting}")
    if info.url and info.last_error_message and info.last_error_date:
        said, when = info.last_error_message, info.last_error_date
        text = f"The webhook's last error, at {when:%Y-%m-%d %H:%M} UTC, was '{said}'"
        cure = undelivered(said).cure
        # Telegram keeps reporting an error long after it has passed.
        if info.pending_update_count:
            yield fault(f"{text}: {cure}.")
        elif time.time() - when.timestamp() < _RECENT_SECONDS:
            yield warning(f"{text}. If it comes back, {cure}.")
        else:
            yield ok(f"{text}, and no update is waiting now.")


def _app(url: URL) -> Finding:
    """Telegram judges the address only when a panel is sent. The store's checks tell of a refusal."""
    if url.scheme != "https" or "." not in (url.host or "").strip("."):
        return fault(
            "Telegram opens only an https address whose host has a dot, so panels will go out without the app's "
            "button: change NAPOLEON_APP_URL."
        )
    return ok(f"Panels offer the drawn table at {url.host}. Open that address on a phone, to see that it gets here.")


def _host(url: str) -> str:
    """Only the host is shown, since other programs put the token in the path."""
    return URL(url).host or "?"
