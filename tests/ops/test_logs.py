"""What a process prints: its log, and the command line's last words. Both are global, so each test has a process."""

import re
import subprocess
import sys
import textwrap

import pytest

LOGGING = """
import logging
from napoleon_tg.config import Settings
from napoleon_tg.logs import setup_logging

TOKEN, REDIS = "123:s3cret-token", "redis://:s3cret%2Fword@localhost?password=s3cret+query"
setup_logging(Settings(token=TOKEN, redis_url=REDIS, metrics_token="s3cret\\\\metrics"))
log = logging.getLogger("napoleon_tg.bot")
"""
COMMAND = """
import sys, types
from napoleon_tg import cli
from napoleon_tg.errors import Fatal

arena = sys.modules["napoleon_tg.cli.arena"] = types.ModuleType("arena")
arena.add_arguments = lambda parser: parser.add_argument("--deals", type=int)
def main(args):
    {body}
arena.main = main
sys.exit(cli.main())
"""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120)


def logged(code):
    """The lines that this code logs, each without its time."""
    result = python("-c", LOGGING + textwrap.dedent(code))
    assert result.stdout == "" and "s3cret" not in result.stderr
    lines = [re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (.*)", line) for line in result.stderr.splitlines()]
    assert all(lines), result.stderr
    return [line[1] for line in lines]


def test_events_are_single_masked_lines_and_libraries_are_quiet():
    assert logged(r"""
        log.debug("hidden")
        logging.getLogger("httpx").info("hidden")
        logging.getLogger("aiohttp.access").info("hidden")
        logging.getLogger("telegram").warning("POST /bot%s/getMe", TOKEN)
        log.info("%s %s", REDIS, TOKEN.replace(":", "%3A"))
        log.info("s3cret/word, s3cret query, %r", b"s3cret\\metrics")
        log.info("Anna\nINFO forged\x1b[2J\u2028!")
        log.info("%d tables", TOKEN)
    """) == [
        "WARNING telegram: POST /bot123:***/getMe",
        "INFO napoleon_tg.bot: redis://:***@localhost?password=*** 123%3A***",
        "INFO napoleon_tg.bot: ***, ***, b'***'",
        r"INFO napoleon_tg.bot: Anna\nINFO forged\x1b[2J\u2028!",
        "INFO napoleon_tg.bot: %d tables (its arguments do not fit)",
    ]


def test_an_exception_is_folded_with_its_causes_and_without_locals():
    (line,) = logged("""
        def play(hand="AS KS"):
            try:
                raise KeyError(TOKEN)
            except KeyError as error:
                raise ExceptionGroup("two", [ValueError("bad"), OSError()]) from error
        try:
            play()
        except Exception:
            log.exception("Update 7 failed")
    """)
    assert re.sub(r"<string>:\d+ ", "", line) == (
        "ERROR napoleon_tg.bot: Update 7 failed | ExceptionGroup: two (2 sub-exceptions) at play < <module>"
        " | from KeyError: '123:***' at play | from ValueError: bad | from OSError"
    )


def test_warnings_and_uncaught_errors_go_the_same_way():
    lines = logged("""
        import threading, warnings
        class Broken:
            def __del__(self):
                int(TOKEN)
        warnings.warn(TOKEN)
        Broken()
        thread = threading.Thread(target=int, args=[TOKEN])
        thread.start()
        thread.join()
        int(TOKEN)
    """)
    assert [line.split()[0] for line in lines] == ["WARNING", "CRITICAL", "CRITICAL", "CRITICAL"]
    assert all("123:***" in line for line in lines)


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ("return args.deals", 3, ""),
        ("raise Fatal('Set X.')", 1, "napoleon-tg: Set X.\n"),
        ("raise ExceptionGroup('tasks', [ExceptionGroup('more', [Fatal('Set X.')])])", 1, "napoleon-tg: Set X.\n"),
        ("raise KeyboardInterrupt", 130, ""),
    ],
)
def test_a_command_ends_with_one_line_at_most(body, status, said):
    result = python("-c", COMMAND.format(body=body), "arena", "--deals", "3")
    assert (result.returncode, result.stderr) == (status, said)


def test_a_wrong_argument_gets_one_line():
    result = python("-c", COMMAND.format(body="return 0"), "arena", "--deals", "many")
    assert result.returncode == 2
    assert re.fullmatch(r"napoleon-tg arena: .*'many'\. See 'napoleon-tg arena --help'\.\n", result.stderr)


def test_help_lists_every_command_and_imports_none():
    result = python("-v", "-m", "napoleon_tg", "--help")
    assert re.findall(r"^    (\w+) ", result.stdout, re.M) == ["run", "demo", "arena", "doctor", "backup", "restore"]
    assert "import 'napoleon_tg.cli'" in result.stderr and "import 'napoleon_tg.cli." not in result.stderr


def test_version():
    assert re.fullmatch(r"napoleon-tg \d+\.\d+\S*\n", python("-m", "napoleon_tg", "--version").stdout)
