"""A checkout of the first release, aa2b977, with an environment of its own."""

import argparse
import asyncio
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

from napoleon_tg.errors import Fatal
from napoleon_tg.sandbox import Button, Sandbox

from .load.players import Players


@dataclass(frozen=True)
class Checkout:
    root: Path
    python: Path

    @classmethod
    def at(cls, text: str) -> "Checkout":
        """From its folder, or from the Python of an environment inside it."""
        path = Path(text).absolute()  # Resolving the link would leave the environment.
        python = path / ".venv/bin/python" if path.is_dir() else path
        root = next((folder for folder in python.parents if (folder / "benchmarks/seeding.py").exists()), None)
        if root is None or not python.is_file():
            raise argparse.ArgumentTypeError("must be a checkout with a .venv, or a Python inside a checkout")
        return cls(root, python)

    async def seed(self, telegram: Sandbox, tables: Sequence[Players], redis: str, pause: float, seed: int) -> None:
        seats = [
            {
                "group": {"id": players.group.id, "title": players.group.title},
                "people": [{"id": person.id, "first_name": person.first_name} for person in players.people],
            }
            for players in tables
        ]
        bot = {"id": telegram.bot.id, "username": telegram.bot.username}
        order = {"tables": seats, "bot": bot, "redis": redis, "pause": pause, "seed": seed}
        environment = {"PATH": os.environ.get("PATH", ""), "PYTHONPATH": str(self.root)}
        script = Path(__file__).parent / "load/checkout_seeding.py"
        child = await asyncio.create_subprocess_exec(self.python, script, env=environment, stdin=PIPE, stdout=PIPE)
        assert child.stdin and child.stdout
        try:
            child.stdin.write(f"{json.dumps(order)}\n".encode())
            async for line in child.stdout:
                chat, text, rows = json.loads(line)
                keyboard = tuple(tuple(Button(*key) for key in row) for row in rows)
                child.stdin.write(b"%d\n" % telegram.chats[chat].post(telegram.bot, text=text, keyboard=keyboard).id)
        finally:
            child.stdin.close()
            await child.wait()
        if child.returncode:
            raise Fatal(f"{self.root} could not seed its tables. Is it a checkout of aa2b977?")
