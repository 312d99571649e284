"""`napoleon-tg arena`: plays computer levels against each other, and prints how the first one fared."""

import argparse
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import msgspec
from tqdm import tqdm

from ..background.search_process import can_search
from ..computer import Level
from ..computer.arena import DealResult, Figures, Pairing, play_deal, summarise
from ..errors import Fatal
from ..rules import HAND_SIZES
from ..rules.house import HOUSE_RULES, HouseRules
from ..screens import words
from ..screens.common.house_rules import wording

_LEVELS = [level.value for level in Level]
_MOST_DEALS = 1_000_000
_MOST_JOBS = 256
_DEALS_PER_TASK = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("challenger", choices=_LEVELS, metavar="LEVEL", help=f"the level that is measured: {', '.join(_LEVELS)}")
    add("field", choices=_LEVELS, metavar="OTHERS", help="the level of all the other seats")
    add("--players", type=int, choices=sorted(HAND_SIZES), default=4, help="at the table (default: 4)")
    add("--deals", type=_between(2, _MOST_DEALS), default=400, help="each is played from every seat (default: 400)")
    add("--seed", type=int, default=1, help="the same seed gives the same rounds (default: 1)")
    add("--jobs", type=_between(1, _MOST_JOBS), default=_cores(), help="processes (default: one for each core)")
    add("--json", action="store_true", help="print one JSON object")
    add = parser.add_argument_group("house rules").add_argument
    for rule in HOUSE_RULES:
        effect, off = wording(rule, words("en")).effect, rule.value(HouseRules())
        if rule.choices:
            tricks = _between(1, max(HAND_SIZES.values()))
            add(rule.flag, dest=rule.field, type=tricks, default=off, metavar="TRICKS", help=effect)
        else:
            add(rule.flag, dest=rule.field, action="store_true", help=effect)


def main(args: argparse.Namespace) -> int:
    house = HouseRules(**{rule.field: getattr(args, rule.field) for rule in HOUSE_RULES})
    pairing = Pairing(Level(args.challenger), Level(args.field), args.players, args.seed, house)
    played = _play(pairing, args.deals, args.jobs)
    figures = summarise(list(tqdm(played, total=args.deals, unit="deal", leave=False)), pairing.players)
    print(_as_json(pairing, figures) if args.json else as_text(pairing, figures))
    return 0


def _between(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and lowest <= int(text) <= highest:
            return int(text)
        raise argparse.ArgumentTypeError(f"give a whole number from {lowest} to {highest}, not {text!r}")

    return parse


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(pairing: Pairing, deals: int, jobs: int) -> Iterator[DealResult]:
    # Compile the search before the workers start, so that no move's CPU time includes compiling.
    _load_search(pairing)
    play = partial(play_deal, pairing, time.process_time)
    jobs = min(jobs, -(-deals // _DEALS_PER_TASK))
    if jobs == 1:
        yield from map(play, range(deals))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (pairing,))
    try:
        yield from pool.map(play, range(deals), chunksize=_DEALS_PER_TASK)
    except BrokenProcessPool:
        raise Fatal("One of the arena's processes died, perhaps for lack of memory. Try fewer with --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _load_search(pairing: Pairing) -> None:
    if Level.HARD in (pairing.challenger, pairing.field):
        if not can_search():
            raise Fatal("The hard level needs numba, which is not installed: see Platforms in the README.")
        from ..computer.search import hard

        hard.load()


def _start_worker(pairing: Pairing) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl-C.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _load_search(pairing)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _as_json(pairing: Pairing, figures: Figures) -> str:
    return msgspec.json.encode(msgspec.to_builtins(pairing) | msgspec.to_builtins(figures)).decode()


def as_text(pairing: Pairing, figures: Figures) -> str:
    own, others = (
        "no contract" if share is None else f"{share:.0%}"
        for share in (figures.contracts_made, figures.field_contracts_made)
    )
    return (
        f"{pairing.challenger} among {pairing.field}: {pairing.players} players, "
        f"{figures.deals} deals, {figures.rounds} rounds, seed {pairing.seed}\n"
        f"points per round  {figures.points_per_round:+.2f} ± {figures.ci95:.2f} (95% interval)\n"
        f"contracts made    {own} (the others: {others})\n"
        f"auction length    {figures.auction_turns:.1f} turns\n"
        f"CPU per move      {figures.cpu_ms_per_move:.2f} ms"
    )
