"""A bot process whose wall clock a test can move."""

import sys

STEPPABLE = (
    sys.executable,
    "-c",
    "import pathlib, time; real, offset = time.time, pathlib.Path('offset');"
    "time.time = lambda: real() + float(offset.read_text());"
    "from napoleon_tg import cli; cli.main(['run'])",
)


def set_clock(bot, offset):
    """Puts the clock of a bot that runs the command `STEPPABLE` so many seconds ahead of the machine's."""
    (bot.folder / "next").write_text(str(offset))
    (bot.folder / "next").replace(bot.folder / "offset")
