"""docs/sandbox.md: its examples run, and its list of methods is the real one."""

import ast
import contextlib
import re
from pathlib import Path

from napoleon_tg.sandbox.methods import METHODS

PATH = Path(__file__).parents[2] / "docs" / "sandbox.md"
PAGE = PATH.read_text(encoding="utf-8")
# Blank lines in front make a failure point at the right line of the page.
FIRST_STEPS, END_TO_END = (
    compile("\n" * PAGE.count("\n", 0, block.start(1)) + block[1], PATH, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    for block in re.finditer(r"```python\n(.*?)```", PAGE, re.DOTALL)
)

# This example is a test itself, which pytest now finds here.
exec(END_TO_END)


async def test_the_first_example_seats_someone(telegram, new_bot, monkeypatch):
    monkeypatch.setattr("napoleon_tg.sandbox.Sandbox", lambda: contextlib.nullcontext(telegram))

    async def start_bot(url, token):
        await new_bot(TELEGRAM_API_URL=url, TELEGRAM_BOT_TOKEN=token).start()

    await eval(FIRST_STEPS, names := {"start_bot": start_bot})
    await names["group"].wait_for(lambda: re.search(r"[0-9]\. \W?Bo", names["group"].newest(button="Join").text))


def test_the_page_lists_every_method_and_no_other():
    section = PAGE.partition("## Methods\n")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"`(\w+)`", section)) == sorted(method.name for method in METHODS.values())
