"""Settings, from the environment and from `.env`."""

from pathlib import Path

import pytest
from pydantic import ValidationError

from napoleon_tg.config import Settings
from napoleon_tg.errors import Fatal

TOKEN = "123456:hunter2-hunter_2"
FILE = f"TELEGRAM_BOT_TOKEN={TOKEN}\nPORT=8080\nNAPOLEON_DATA_DIR=/srv/caffè\n"

pytestmark = pytest.mark.usefixtures("load")


def refusal(load, file=None, **environment):
    with pytest.raises(Fatal) as caught:
        load(file, **environment)
    message = str(caught.value)
    assert "\n" not in message and "hunter2" not in message
    return message


def test_defaults(load):
    settings = load()
    assert "napoleon-tg" in settings.data_dir.parts
    assert settings.model_dump(exclude={"data_dir"}, exclude_none=True) == {
        "members_only": False,
        "api_url": "https://api.telegram.org",
        "redis_verify": True,
        "group_calls_per_minute": 20,
        "private_calls_per_minute": 60,
        "calls_per_second": 30,
        "turn_seconds": 60,
        "computer_seconds": 1.5,
        "round_pause_seconds": 8,
    }
    with pytest.raises(Fatal, match=r"TELEGRAM_BOT_TOKEN is not set.*@BotFather"):
        settings.require_token()
    with pytest.raises(ValidationError):
        settings.port = 1


@pytest.mark.parametrize(
    ("name", "text", "attribute", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", f' "{TOKEN}"\r\n', "bot_id", 123456),
        ("TELEGRAM_BOT_TOKEN", "1:x", "bot_id", 1),
        ("TELEGRAM_API_URL", "http://127.0.0.1:8081/api/", "api_url", "http://127.0.0.1:8081/api"),
        ("NAPOLEON_DATA_DIR", "~/games", "data_dir", Path.home() / "games"),
        ("PORT", "8443", "port", 8443),
        ("NAPOLEON_ALLOWED_CHATS", "-1001", "allowed_chats", {-1001}),
        ("NAPOLEON_ALLOWED_CHATS", "-1001, -2 -3,", "allowed_chats", {-1001, -2, -3}),
        ("NAPOLEON_ALLOWED_CHATS", "[-1001, -2]", "allowed_chats", {-1001, -2}),
        ("NAPOLEON_GROUP_CALLS_PER_MINUTE", "1e6", "group_calls_per_minute", 1_000_000),
        ("NAPOLEON_PRIVATE_CALLS_PER_MINUTE", "90", "private_calls_per_minute", 90),
        ("NAPOLEON_CALLS_PER_SECOND", "2.5", "calls_per_second", 2.5),
        ("NAPOLEON_TURN_SECONDS", ".25", "turn_seconds", 0.25),
        ("NAPOLEON_COMPUTER_SECONDS", "0", "computer_seconds", 0),
        ("NAPOLEON_ROUND_PAUSE_SECONDS", "0", "round_pause_seconds", 0),
    ],
)
def test_good_values(load, name, text, attribute, value):
    assert getattr(load(**{name: text}), attribute) == value


BAD = {
    "TELEGRAM_BOT_TOKEN": ["hunter2", "123:", "bot123:hunter2", "123:hunter2 x", "123:hunter2/x", "١٢:hunter2"],
    "TELEGRAM_API_URL": ["localhost:81", "http://", "http://localhost/bot", f"http://localhost/bot{TOKEN}", "http://["],
    "REDIS_URL": [
        "localhost:6379",
        "http://:hunter2@localhost",
        "redis://:hunter2/x@localhost",
        "redis://:hunter2#x@localhost",
        "redis://:hunter2@localhost:99999",
        "redis://:hunter2@localhost/games",
        "unix://",
    ],
    "NAPOLEON_DATA_DIR": ["~nobody-of-this-name/games"],
    "NAPOLEON_APP_URL": ["bot.example.org", "https://", "https://bot.example.org/#app", "http://bot.example.org"],
    "WEBHOOK_URL": ["bot.example.org/hook", "https://", "https://bot.example.org/a b", "http://bot.example.org"],
    "PORT": ["http", "-1", "65536", "80.5", TOKEN],
    "NAPOLEON_ALLOWED_CHATS": ["@friends", "-1,x", ",", "[]"],
    "NAPOLEON_METRICS_TOKEN": ["hunter2 x", "hunter2è"],
    "NAPOLEON_GROUP_CALLS_PER_MINUTE": ["0"],
    "NAPOLEON_PRIVATE_CALLS_PER_MINUTE": ["-1"],
    "NAPOLEON_CALLS_PER_SECOND": ["inf"],
    "NAPOLEON_TURN_SECONDS": ["0", "nan", "1e300", "60s"],
    "NAPOLEON_COMPUTER_SECONDS": ["1,5", "nan"],
    "NAPOLEON_ROUND_PAUSE_SECONDS": ["-0.1", "inf"],
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in BAD.items() for text in texts])
def test_a_bad_value_is_named_and_not_quoted(load, name, text):
    assert refusal(load, **{"PORT": "80", name: text}).startswith(f"{name} must ")


def test_empty_values_and_other_programs_variables_change_nothing(load):
    defaults = load()
    assert load(**{field.alias: " " for field in Settings.model_fields.values()}) == defaults
    assert load("TOKEN=x\nPORT=\nREDIS_URL=''\nWEBHOOK_URL= # later\n", DATA_DIR="/x", TOKEN="y") == defaults


def test_settings_built_in_code_ignore_the_outside(load):
    load(FILE, REDIS_URL="redis://localhost")
    assert Settings(port=1).model_fields_set == {"port"}


@pytest.mark.parametrize(
    ("url", "api"),
    [
        ("https://bot.example.org/hook", ""),
        ("http://localhost:80/hook", ""),
        ("http://[::1]/hook", ""),
        ("http://bot:80/hook", "http://127.0.0.1:8081"),
    ],
)
def test_a_webhook_needs_a_port(load, url, api):
    assert "WEBHOOK_URL needs PORT" in refusal(load, WEBHOOK_URL=url, TELEGRAM_API_URL=api)
    assert load(PORT="80").webhook_url == url


def test_printed_settings_hold_no_secret(load):
    settings = load(TELEGRAM_BOT_TOKEN=TOKEN, REDIS_URL="redis://:hunter2@localhost", NAPOLEON_METRICS_TOKEN="hunter2")
    assert "hunter2" not in f"{settings} {settings!r} {settings.model_dump_json()}"


SAVED_AS = {
    "plain": FILE,
    "with a byte order mark": FILE.encode("utf-8-sig"),
    "by PowerShell": FILE.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + FILE).encode("utf-16-be"),
    "with carriage returns only": FILE.replace("\n", "\r"),
    "with no last newline": FILE.strip(),
    "double quotes": FILE.replace("=", '="').replace("\n", '"\n'),
    "single quotes": FILE.replace("=", "='").replace("\n", "'\n"),
    "spaces": FILE.replace("=", " = ").replace("\n", " \t\n\n  "),
    "exported": "".join(f"export {line}\n" for line in FILE.splitlines()),
    "comments and unknown keys": "# The bot\nEDITOR=vi\n" + FILE.replace("\n", "  # why\n"),
    "a name in lower case": FILE.replace("PORT", "port"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_file_reads_the_same_however_it_was_saved(load, way):
    assert load(SAVED_AS[way]) == Settings(token=TOKEN, port=8080, data_dir="/srv/caffè")


def test_the_environment_wins_over_the_file(load):
    assert refusal(load, "PORT=eighty").startswith("PORT in .env must ")
    assert load(PORT="81").port == 81


def test_a_dollar_in_a_password_stays(load):
    assert load("NAPOLEON_METRICS_TOKEN=a${HOME}$b#c").metrics_token.get_secret_value() == "a${HOME}$b#c"


@pytest.mark.parametrize(
    "line", [TOKEN, f"TELEGRAM_BOT_TOKEN: {TOKEN}", f'TELEGRAM_BOT_TOKEN="{TOKEN}', "set PORT=1", "$env:PORT=1", "=1"]
)
def test_a_line_that_cannot_be_parsed_is_named(load, line):
    assert refusal(load, f"PORT=1\r\n\r\n# note\r\n\r\n{line}\r\nA=1\r\n").startswith("Line 5 of .env ")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_an_encoding_that_would_have_to_be_guessed_is_refused(load, encoding):
    assert "save it as UTF-8" in refusal(load, FILE.encode(encoding))


def test_a_folder_named_env_is_not_the_file(load):
    Path(".env").mkdir()
    assert load().token is None


@pytest.mark.parametrize(("typed", "kept"), [("", "/"), ("/app", "/app/"), ("/app//", "/app/"), ("/a?v=2", "/a/?v=2")])
def test_the_apps_address_needs_a_port_and_gets_its_slash(load, typed, kept):
    assert "NAPOLEON_APP_URL needs PORT" in refusal(load, NAPOLEON_APP_URL=f"https://bot.example.org{typed}")
    assert load(PORT="80").app_url == f"https://bot.example.org{kept}"
