"""Settings that are unlikely to be what was meant get a warning, and are taken as they are written."""

import os
import threading
from pathlib import Path

import pytest

from napoleon_tg.config.warnings import setting_warnings

MISSPELT = {
    "NAPOLEON_ALLOWED_CHAT": "NAPOLEON_ALLOWED_CHATS",
    "NAPOLEAN_ALLOWED_CHATS": "NAPOLEON_ALLOWED_CHATS",
    "ALLOWED_CHAT_IDS": "NAPOLEON_ALLOWED_CHATS",
    "NAPOLEON_TG_DATA_DIR": "NAPOLEON_DATA_DIR",
    "NAPOLEON_TURN_SECS": "NAPOLEON_TURN_SECONDS",
    "NAPOLEON_PORT": "PORT",
    "REDIS_URI": "REDIS_URL",
    "VALKEY_URL": "REDIS_URL",
    "HEROKU_REDIS_AMBER_URL": "REDIS_URL",
    "BOT_TOKEN": "TELEGRAM_BOT_TOKEN",
    "TELEGRAM_BOT_TOKN": "TELEGRAM_BOT_TOKEN",
    "WEBHOOK_URI": "WEBHOOK_URL",
}


@pytest.mark.parametrize("in_file", [True, False])
def test_a_misspelt_name_gets_the_likely_one(load, in_file):
    settings = load("\n".join(f"{n}=hush" for n in MISSPELT)) if in_file else load(**dict.fromkeys(MISSPELT, "hush"))
    assert setting_warnings(settings) == [
        f"{name} is not a setting, and has no effect: did you mean {meant}?" for name, meant in sorted(MISSPELT.items())
    ]
    assert settings.allowed_chats is settings.redis_url is settings.token is None


@pytest.mark.parametrize(
    ("file", "warning"),
    [
        ("NAPOLEON_COLOUR=hush", "NAPOLEON_COLOUR is not a setting, and has no effect: docs/hosting.md lists them."),
        ("NAPOLEON_ALLOWED_CHATS=-5,1001234", "has 1001234, which is no group's id: did you mean -1001234?"),
        ("NAPOLEON_DATA_DIR=$HOME/x", "/$HOME/x: if you meant another place, stop the bot, move that folder there"),
        ("NAPOLEON_DATA_DIR=%APPDATA%/x", "NAPOLEON_DATA_DIR is taken letter for letter"),
        ("NAPOLEON_DATA_DIR=“/srv/x”", "NAPOLEON_DATA_DIR is taken letter for letter"),
        ("REDIS_URL=redis://:${hush}@host", "REDIS_URL seems to name a variable"),
        ("PORT=1\nWEBHOOK_URL=https://$DOMAIN/hush", "WEBHOOK_URL seems to name a variable"),
        ("PORT=1\nport=2", "PORT is in .env more than once, and only the last counts"),
        ("NAPOLEON_METRICS_TOKEN=hush", "has no effect without PORT"),
        ("NAPOLEON_REDIS_VERIFY=no\nREDIS_URL=redis://:hush@host", "does not start with rediss://"),
        ("HTTPS_PROXY=ftp://ann:hush@host", "HTTPS_PROXY is not used: it must be like"),
        ("ALL_PROXY=ann:hush@host:99999", "ALL_PROXY is not used: it must be like"),
        ("HTTP_PROXY=ann:hush@host:1", "set HTTPS_PROXY"),
        ("HTTPS_PROXI=ann:hush@host:1", "did you mean HTTPS_PROXY?"),
        ("SSL_CERT_FILE=/etc/ours.pem", "set it in the environment"),
    ],
)
def test_a_suspect_line_gets_its_cure_and_no_secret_is_quoted(load, file, warning):
    (text,) = setting_warnings(load(file))
    assert warning in text and "hush" not in text


def test_a_file_that_notepad_has_misnamed_is_pointed_out(load):
    Path(".env.txt").write_text("PORT=1")
    assert setting_warnings(load()) == ["The file .env.txt is not read: if it holds the settings, rename it to .env."]
    assert setting_warnings(load("PORT=1")) == []


def test_a_named_pipe_is_read_only_once(load):
    os.mkfifo(".env")
    threading.Thread(target=Path(".env").write_text, args=["PORT=1"], daemon=True).start()
    settings = load()
    assert (settings.port, setting_warnings(settings)) == (1, [])


def test_other_programs_variables_raise_no_warning(load):
    names = "DATABASE_URL GITHUB_TOKEN SERVER_PORT XDG_DATA_DIRS DATA_DIR REDIS_TLS_URL REDISHOST FTP_PROXY HTTP_PROXY"
    kubernetes = {"NAPOLEON_TG_SERVICE_HOST": "a", "NAPOLEON_TG_PORT": "tcp://a:80", "NAPOLEON_TG_PORT_80_TCP": "a"}
    settings = load("REDIS_URL=redis://:pa$$word@host\nTZ=UTC", **dict.fromkeys(names.split(), "a"), **kubernetes)
    assert setting_warnings(settings) == []


async def test_a_bot_with_suspect_settings_starts_where_they_say(new_bot):
    bot = new_bot(REDIS_URL=None, NAPOLEON_DATA_DIR=None)
    (bot.folder / ".env").write_text("NAPOLEON_DATA_DIR=$HOME/x\nNAPOLEON_ALLOWED_CHAT=-1\n")
    await bot.start()
    assert (bot.folder / "$HOME/x/server.pid").exists()
    assert bot.log.count("did you mean NAPOLEON_ALLOWED_CHATS?") == bot.log.count("letter for letter") == 1
