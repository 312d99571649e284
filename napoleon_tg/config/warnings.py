"""Settings that the bot can start with, but that are unlikely to be what was meant.

Each gets a warning that suggests a fix. It is still used as written, since a guess could point the bot at other data.
"""

import logging
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from .environment import ENV_FILE, file_lines, from_environment, from_lines
from .proxy import proxy_variables, read_proxy
from .settings import Settings

log = logging.getLogger(__name__)

_NAMES = [field.alias for field in Settings.model_fields.values() if field.alias]
_OURS = "NAPOLEON_"
_PREFIX = re.compile(r"^NAP[A-Z]*_(TG_)?")
# What other bots, and the platforms' add-ons, call the same things.
_OTHER_NAMES = {
    "TELEGRAM_BOT_TOKEN": r"(NAPOLEON_|TELEGRAM_|TG_)?(BOT_)?TOKEN|TELEGRAM_API_(TOKEN|KEY)",
    "REDIS_URL": r"\w*(REDIS|VALKEY)\w*_UR[LI]|(REDIS|VALKEY)_?HOST|KV_URL",
    "WEBHOOK_URL": r"(NAPOLEON|TELEGRAM|BOT)_WEBHOOK(_URL)?",
    "NAPOLEON_APP_URL": r"(NAPOLEON_|TELEGRAM_)?(WEB|MINI)_?APP_URL",
    "PORT": r"(WEBHOOK_)?PORT",
    "NAPOLEON_ALLOWED_CHATS": r"(NAPOLEON_)?ALLOWED_(CHAT|GROUP)(S|_IDS?)?",
}
# Kubernetes sets these for each service, and one may be named after the bot.
_SERVICE_LINK = re.compile(r"_SERVICE_(HOST|PORT)|_PORT_\d|_PORT=tcp://")
_READ_BY_LIBRARIES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "NUMBA_CACHE_DIR", "TMPDIR")
_MISNAMED_FILES = (".env.txt", "env", "env.txt")


def log_warnings(settings: Settings) -> None:
    for text in setting_warnings(settings):
        log.warning("%s", text)


def setting_warnings(settings: Settings) -> list[str]:
    """One line for each warning. It shows a setting's value only if that cannot be a secret."""
    # A secrets manager may make .env a named pipe, which may not be readable a second time.
    lines = file_lines() if ENV_FILE.is_file() else []
    in_file = from_lines(lines)
    given = in_file | from_environment()
    return [
        *_about_the_file(lines),
        *_about_names(given, in_file),
        *_about_values(settings, given),
        *_about_proxies(settings, given, in_file),
    ]


def _about_the_file(lines: list[tuple[str, str]]) -> Iterator[str]:
    if not ENV_FILE.exists():
        for name in _MISNAMED_FILES:
            if Path(name).is_file():
                yield f"The file {name} is not read: if it holds the settings, rename it to .env."
    for name in _NAMES:
        if len({value for other, value in lines if other == name}) > 1:
            yield f"{name} is in .env more than once, and only the last counts: keep one line."


def _about_names(given: dict[str, str], in_file: dict[str, str]) -> Iterator[str]:
    for name in sorted(given.keys() - _NAMES):
        if _SERVICE_LINK.search(f"{name}={given[name]}"):
            continue
        ours, meant = name.upper().startswith(_OURS), _meant(name.upper(), in_file=name in in_file)
        if meant and (ours or meant not in given):
            yield f"{name} is not a setting, and has no effect: did you mean {meant}?"
        elif ours:
            yield f"{name} is not a setting, and has no effect: docs/hosting.md lists them."
        elif name in _READ_BY_LIBRARIES and name not in from_environment():
            yield f"{name} has no effect in .env: set it in the environment."


def _meant(name: str, *, in_file: bool) -> str | None:
    """The setting that this name may be a misspelling of.

    The environment is full of other programs' variables, so a name there must be a closer match than one in `.env`.
    """
    name = re.sub(r"[.-]", "_", name)
    for setting, pattern in _OTHER_NAMES.items():
        if re.fullmatch(pattern, name):
            return setting
    if in_file or name.startswith(_OURS):
        # Compare without the prefix, which would make any two of our names look alike.
        bare = {setting.removeprefix(_OURS): setting for setting in _NAMES}
        return next((bare[close] for close in get_close_matches(_PREFIX.sub("", name), bare, 1, 0.8)), None)
    telling = [setting for setting in _NAMES if not setting.endswith(("PORT", "_PROXY"))]
    return next(iter(get_close_matches(name, telling, 1, 0.88)), None)


def _about_values(settings: Settings, given: dict[str, str]) -> Iterator[str]:
    for chat in sorted(settings.allowed_chats or ()):
        if chat > 0:
            yield f"NAPOLEON_ALLOWED_CHATS has {chat}, which is no group's id: did you mean -{chat}?"
    if settings.redis_url is None and re.search(r"\$[\w{(]|%\w+%|\s#|[‘’“”]", given.get("NAPOLEON_DATA_DIR", "")):
        yield (
            f"NAPOLEON_DATA_DIR is taken letter for letter, so the data is in {settings.data_dir}: if you meant "
            "another place, stop the bot, move that folder there, and write the path in full."
        )
    for name in _NAMES:
        # A password may well hold a lone $.
        variable = r"\$\{\w+\}|^\$[A-Z_]+$" + (r"|\$[A-Z_]{2}" if name in ("WEBHOOK_URL", "NAPOLEON_APP_URL") else "")
        if name != "NAPOLEON_DATA_DIR" and re.search(variable, given.get(name, "")):
            yield f"{name} seems to name a variable, but a $ is not expanded: write the value in full."
    if settings.metrics_token and settings.port is None:
        yield "NAPOLEON_METRICS_TOKEN has no effect without PORT: set that, to serve /metrics."
    encrypted = settings.redis_url and settings.redis_url.get_secret_value().startswith("rediss:")
    if not settings.redis_verify and not encrypted:
        yield "NAPOLEON_REDIS_VERIFY has no effect, since REDIS_URL does not start with rediss://."


def _about_proxies(settings: Settings, given: dict[str, str], in_file: dict[str, str]) -> Iterator[str]:
    applying = proxy_variables(settings.api_url)
    for name in applying:
        if name in given and read_proxy(name, given[name]) is None:
            yield f"{name} is not used: it must be like http://host:3128 or socks5://user:password@host:1080."
    if not given.keys() & applying:
        for name in in_file.keys() & {"HTTP_PROXY", "HTTPS_PROXY"}:
            yield f"{name} is not used for this kind of address: to reach Telegram by a proxy, set {applying[0]}."
