"""Seats one of this checkout's computers among an earlier checkout's, and plays each deal from every seat."""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from subprocess import PIPE

import msgspec
from tqdm import tqdm

from napoleon_tg.cli.arena import as_text
from napoleon_tg.computer import Level
from napoleon_tg.computer.arena import Chooser, Pairing, play_deal, summarise
from napoleon_tg.computer.search import hard
from napoleon_tg.rules import HAND_SIZES, Action, SeatView

from ..checkout import Checkout


@contextmanager
def released_players(checkout: Checkout) -> Iterator[Chooser]:
    """The checkout's computers. They run in a process of their own, so none of their CPU time counts as ours."""
    command = checkout.command(Path(__file__).with_name("checkout_player.py"))
    moves: msgspec.json.Decoder[Action] = msgspec.json.Decoder(Action)
    with subprocess.Popen(command, env=checkout.environment, stdin=PIPE, stdout=PIPE, bufsize=0) as child:

        @lru_cache(maxsize=1000)  # a deal's rounds are alike until the challenger makes another move
        def ask(view: SeatView, level: Level, seed: int) -> Action:
            assert child.stdin and child.stdout
            with suppress(BrokenPipeError):
                child.stdin.write(msgspec.json.encode((view, level, seed)) + b"\n")
            if not (answer := child.stdout.readline()):
                sys.exit(f"{checkout.root} made no move. Is its environment installed?")
            return moves.decode(answer)

        yield ask


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    add = parser.add_argument
    add("checkout", type=Checkout.at, help="an earlier checkout with a .venv, or a Python inside one")
    add("--level", type=Level, choices=list(Level), default=Level.HARD, help="of every seat (default: hard)")
    add("--players", type=int, choices=sorted(HAND_SIZES), default=4, help="at the table (default: 4)")
    add("--deals", type=int, default=400, help="each is played from every seat (default: 400)")
    add("--seed", type=int, default=1, help="the same seed gives the same rounds (default: 1)")
    args = parser.parse_args()
    if args.deals < 2:
        parser.error("--deals must be 2 or more")
    pairing = Pairing(args.level, args.level, args.players, args.seed)
    if args.level is Level.HARD:
        hard.load()
    with released_players(args.checkout) as field:
        numbers = tqdm(range(args.deals), unit="deal", leave=False, disable=None)
        results = [play_deal(pairing, time.process_time, number, field) for number in numbers]
    print(as_text(pairing, summarise(results, args.players)))
