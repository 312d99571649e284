"""An earlier checkout of this project, with its own environment, to compare this one with."""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Checkout:
    root: Path
    python: Path

    @classmethod
    def at(cls, text: str) -> "Checkout":
        """Takes the checkout's folder, or the Python of an environment inside it."""
        path = Path(text).absolute()  # Resolving the link would leave the environment.
        python = path / ".venv/bin/python" if path.is_dir() else path
        root = next((folder for folder in python.parents if (folder / "benchmarks/__init__.py").exists()), None)
        if root is None or not python.is_file():
            raise argparse.ArgumentTypeError("must be a checkout with a .venv, or a Python inside a checkout")
        return cls(root, python)

    def command(self, script: Path) -> list[str | Path]:
        """Runs one of our scripts on the checkout's code. `-P` keeps the script's own folder out of the import path."""
        return [self.python, "-P", script]

    @property
    def environment(self) -> dict[str, str]:
        """Only PATH is passed on, so that no real token or store can reach the checkout."""
        return {"PATH": os.environ.get("PATH", ""), "PYTHONPATH": str(self.root)}
