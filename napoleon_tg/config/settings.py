"""The settings, from the environment or a `.env` file."""

import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator

from ..errors import Fatal
from .environment import file_lines, from_environment, from_lines
from .proxy import Proxy, choose_proxy

TELEGRAM_API_URL = "https://api.telegram.org"

# The upper bound keeps out infinity, and anything that would overflow as a time in milliseconds.
_Positive = Annotated[float, Field(gt=0, le=1e9, description="a number above 0, such as 20 or 2.5")]
_Pause = Annotated[float, Field(ge=0, le=1e9, description="a number of seconds, 0 or more, such as 8 or 1.5")]


class Settings(BaseModel):
    """A field's alias is its name in the environment, and its description completes "NAME must be …".

    Only `load_settings` reads the environment, so settings built in code never pick up a real token or store.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_default=True, populate_by_name=True, hide_input_in_errors=True
    )

    token: SecretStr | None = Field(
        default=None,
        alias="TELEGRAM_BOT_TOKEN",
        description="the whole token from @BotFather: digits, a colon, then letters and digits",
    )
    api_url: str = Field(
        default=TELEGRAM_API_URL,
        alias="TELEGRAM_API_URL",
        description=f"the root of a Bot API server, such as {TELEGRAM_API_URL}, without /bot or the token",
    )
    redis_url: SecretStr | None = Field(
        default=None,
        alias="REDIS_URL",
        description="like redis://:password@host:6379/0, rediss://… or unix:///path, with the password percent-encoded",
    )
    redis_verify: bool = Field(default=True, alias="NAPOLEON_REDIS_VERIFY", description="yes or no")
    data_dir: Path = Field(
        default_factory=lambda: user_data_path("napoleon-tg", appauthor=False),
        alias="NAPOLEON_DATA_DIR",
        description="a path that this system can open, such as /var/lib/napoleon-tg",
    )
    webhook_url: str | None = Field(
        default=None,
        alias="WEBHOOK_URL",
        description="the bot's public https address, such as https://bot.example.org/telegram",
    )
    app_url: str | None = Field(
        default=None,
        alias="NAPOLEON_APP_URL",
        description="the bot's public https address, such as https://bot.example.org/app",
    )
    port: int | None = Field(default=None, alias="PORT", ge=0, le=65535, description="a port number, up to 65535")
    allowed_chats: frozenset[int] | None = Field(
        default=None,
        alias="NAPOLEON_ALLOWED_CHATS",
        min_length=1,
        description="group ids with commas between them, such as -1001234567890,-1009876543210",
    )
    members_only: bool = Field(default=False, alias="NAPOLEON_MEMBERS_ONLY", description="yes or no")
    metrics_token: SecretStr | None = Field(
        default=None, alias="NAPOLEON_METRICS_TOKEN", description="ASCII letters, digits or punctuation, with no spaces"
    )
    group_calls_per_minute: _Positive = Field(default=20, alias="NAPOLEON_GROUP_CALLS_PER_MINUTE")
    private_calls_per_minute: _Positive = Field(default=60, alias="NAPOLEON_PRIVATE_CALLS_PER_MINUTE")
    calls_per_second: _Positive = Field(default=30, alias="NAPOLEON_CALLS_PER_SECOND")
    turn_seconds: _Positive = Field(default=60, alias="NAPOLEON_TURN_SECONDS")
    computer_seconds: _Pause = Field(default=1.5, alias="NAPOLEON_COMPUTER_SECONDS")
    round_pause_seconds: _Pause = Field(default=8, alias="NAPOLEON_ROUND_PAUSE_SECONDS")
    # Other programs read these too, so no value is refused.
    https_proxy: SecretStr | None = Field(default=None, alias="HTTPS_PROXY")
    http_proxy: SecretStr | None = Field(default=None, alias="HTTP_PROXY")
    all_proxy: SecretStr | None = Field(default=None, alias="ALL_PROXY")
    no_proxy: SecretStr | None = Field(default=None, alias="NO_PROXY")

    def require_token(self) -> str:
        if self.token is None:
            raise Fatal(
                "TELEGRAM_BOT_TOKEN is not set: get a token from @BotFather with /newbot, and set it in the "
                "environment or in .env. To play without one, run 'napoleon-tg demo'."
            )
        return self.token.get_secret_value()

    @property
    def bot_id(self) -> int:
        return int(self.require_token().partition(":")[0])

    @property
    def proxy(self) -> Proxy | None:
        """The proxy to use for the Bot API server, if any."""
        given = {name.upper(): value.get_secret_value() for name, value in self if name.endswith("_proxy") and value}
        return choose_proxy(self.api_url, given)

    def secrets(self) -> set[str]:
        """Every text that must never be shown. A bot's id is public, so only the rest of its token is here."""
        found = set()
        if self.token:
            found.add(self.require_token().partition(":")[2])
        if self.metrics_token:
            found.add(self.metrics_token.get_secret_value())
        if proxy := self.proxy:
            found.add(proxy.password)
        if self.redis_url:
            url = urlsplit(self.redis_url.get_secret_value())
            password = url.password or ""
            found |= {password, unquote(password), *parse_qs(url.query).get("password", ())}
            found.update(re.findall(r"(?:^|&)password=([^&]*)", url.query))
        return found - {""}

    def mask(self, text: str) -> str:
        """Hides our secrets in a text, such as another program's error message."""
        for secret in sorted(self.secrets(), key=len, reverse=True):
            text = text.replace(secret, "***")
        return text

    @field_validator("token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        _require(token is None or re.fullmatch(r"[0-9]+:[A-Za-z0-9_.~-]+", token.get_secret_value()))
        return token

    @field_validator("metrics_token")
    @classmethod
    def _check_metrics_token(cls, token: SecretStr | None) -> SecretStr | None:
        _require(token is None or re.fullmatch(r"[!-~]+", token.get_secret_value()))
        return token

    @field_validator("api_url")
    @classmethod
    def _check_api_url(cls, text: str) -> str:
        text = text.rstrip("/")
        url = _split(text, "http", "https")
        _require(url.hostname and "?" not in text and not re.search(r"/bot([0-9]+:.*)?$", url.path))
        return text

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, text: str | None) -> str | None:
        _require(text is None or _split(text, "http", "https").hostname)
        return text

    @field_validator("app_url")
    @classmethod
    def _check_app_url(cls, text: str | None) -> str | None:
        """The path is made to end with a slash, since the page's files are named relative to it."""
        if text is None:
            return None
        url = _split(text, "http", "https")
        _require(url.hostname and not re.search("[{}]", url.path))
        return url._replace(path=url.path.rstrip("/") + "/").geturl()

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is not None:
            url = _split(secret.get_secret_value(), "redis", "rediss", "unix")
            # redis-py would take a path that is not a number for database 0.
            _require(url.path if url.scheme == "unix" else url.hostname and re.fullmatch(r"/?[0-9]*/?", url.path))
        return secret

    @field_validator("data_dir")
    @classmethod
    def _anchor_data_dir(cls, folder: Path) -> Path:
        # Encoding raises ValueError for a name that this locale cannot write.
        _require(b"\0" not in os.fsencode(folder))
        try:
            return folder.expanduser().absolute()
        except RuntimeError:
            raise ValueError("no such home folder") from None

    @field_validator("allowed_chats", mode="before")
    @classmethod
    def _split_chats(cls, value: Any) -> Any:
        return re.findall(r"[^\s,;]+", value.strip("[]")) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_members_only(self) -> Self:
        if self.members_only and self.allowed_chats is None:
            raise ValueError("NAPOLEON_MEMBERS_ONLY needs NAPOLEON_ALLOWED_CHATS: list the groups whose members play.")
        return self

    @model_validator(mode="after")
    def _check_public_addresses(self) -> Self:
        to_telegram = urlsplit(self.api_url).hostname == urlsplit(TELEGRAM_API_URL).hostname
        for name, text, verb in (
            ("WEBHOOK_URL", self.webhook_url, "calls"),
            ("NAPOLEON_APP_URL", self.app_url, "opens"),
        ):
            if text is None:
                continue
            url = urlsplit(text)
            if url.scheme == "http" and to_telegram and not _is_loopback(url.hostname or ""):
                raise ValueError(f"{name} must start with https://, since Telegram {verb} no other kind of address.")
            if self.port is None:
                raise ValueError(f"{name} needs PORT: set it to the port on which the bot should listen.")
        return self


def load_settings() -> Settings:
    """The environment wins over `.env` in the current folder. An empty value counts as unset."""
    expected = {field.alias: field.description for field in Settings.model_fields.values() if field.alias}
    environment = from_environment()
    values = {name: value for name, value in (from_lines(file_lines()) | environment).items() if name in expected}
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        # No value is ever quoted: a secret pasted on the wrong line is still a secret.
        fault = error.errors()[0]
        if not fault["loc"]:
            raise Fatal(str(fault["ctx"]["error"])) from None
        name = str(fault["loc"][0])
        place = "" if name in environment else " in .env"
        raise Fatal(f"{name}{place} must be {expected[name]}.") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not in the expected form")


def _split(text: str, *schemes: str) -> SplitResult:
    url = urlsplit(text)
    # Reading the port raises ValueError unless it is a number in range.
    _require(text.startswith(f"{url.scheme}://") and url.scheme in schemes and url.port != 0)
    _require("#" not in text and text.isprintable() and (url.scheme == "unix" or " " not in text))
    return url


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
