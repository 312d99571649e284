"""The `napoleon-tg` command: picks a subcommand, and turns its failure into one line.

Each subcommand is a module here, with `main(args) -> int` and, if it takes any, `add_arguments(parser)`.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from typing import NoReturn

from ..errors import Fatal

_COMMANDS = {
    "run": "run the bot: by polling, or by webhook if WEBHOOK_URL is set",
    "demo": "play in your browser against a local stand-in for Telegram; needs no token",
    "arena": "play computer levels against each other",
    "doctor": "check the token, the store and the webhook, and say how to mend each",
    "backup": "write all stored data to a file; the bot may be running",
    "restore": "load a backup into an empty store",
}
# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See '{self.prog} --help'.\n")


def main(argv: Sequence[str] | None = None) -> int:
    # `except*`, because a task group wraps whatever its tasks raise.
    try:
        status = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except* Fatal as group:
        print(f"napoleon-tg: {' '.join(str(_first(group)).splitlines())}", file=sys.stderr)
        status = 1
    except* KeyboardInterrupt:
        status = _INTERRUPTED
    except* BrokenPipeError:
        # The reader has gone, as after `| head`. Python flushes once more at exit, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = _PIPE_CLOSED
    return status


def _dispatch(argv: Sequence[str]) -> int:
    parser = _Parser(
        prog="napoleon-tg",
        description="A Telegram bot for Napoleon, the Italian trick-taking game with a secret partner.",
        epilog="Settings come from the environment, or from a .env file in the current folder.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {metadata.version('napoleon-tg')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen command is imported: between them they load numba, Pillow and more.
        if argv and argv[0] == name:
            module = import_module(f"{__name__}.{name}")
            if hasattr(module, "add_arguments"):
                module.add_arguments(command)
            command.set_defaults(main=module.main)
    args = parser.parse_args(argv)
    if "main" not in args:
        parser.print_help(sys.stderr)
        return 2
    status: int = args.main(args)
    return status


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
