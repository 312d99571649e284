"""Everything that Telegram knows: the state that the bot's calls and the people's actions share."""

import itertools
from collections import OrderedDict
from typing import Literal

from .chats import ChatRegistry
from .errors import Json
from .messages import User
from .taps import Tap
from .webhook import WebhookCaller


class World(ChatRegistry):
    def __init__(self, bot: User, token: str, history: int | None) -> None:
        super().__init__(bot, history)
        self.token = token
        self.webhook: WebhookCaller | None = None
        self.open_taps: OrderedDict[str, Tap] = OrderedDict()
        self.menus: dict[tuple[str, int, int, str], list[Json]] = {}
        """Commands by scope, chat, user and language."""
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        """Both by language, with "" for everyone else. Fill them in to act as a host at BotFather."""
        self.serials = itertools.count(1)

        self.privacy_mode = True
        """Takes effect in a group when the bot is added to it."""
        self.can_join_groups = True
        self.test_environment = False
        """As on Telegram's test servers, a Mini App may then have a plain http address."""
        self.answer_seconds = 10.0
        self.accepts_answer_urls = True
        """Some bots get URL_INVALID even for a valid start link."""
        self.description_falls_back = False
        """Whether asking for a language without a description of its own gets the general one, or nothing."""
        self.edit_of_deleted: Literal["not found", "invalid id", "succeeds"] = "not found"
        """All three have been seen from Telegram."""
