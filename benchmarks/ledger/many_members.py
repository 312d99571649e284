"""What a big roster costs: 200 members and 100,000 rounds against 12 and 1,000.

python -m benchmarks.ledger.many_members
"""

import argparse
import gc
from contextlib import AsyncExitStack
from random import Random

from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace, Person
from napoleon_tg.table.people import FIRST_MADE_UP_ID
from napoleon_tg.tasks import run_to_the_end

from ..direct_service import DirectService
from ..load.trial import Trial, open_stage
from ..report import Figure, Report
from .long_ledger import fill_ledger
from .requests import Requests, median_costs

FEW_MEMBERS, FEW_ROUNDS = 12, 1000


async def run(members: int, rounds: int, repeats: int) -> Report:
    async with AsyncExitStack() as stack:
        store = (await open_stage(stack, Trial(1, 1, warm_up=0))).store
        groups = [await _group(store, -1, FEW_MEMBERS, FEW_ROUNDS), await _group(store, -2, members, rounds)]
        costs = await median_costs(groups, repeats)
    figures, notes = [], []
    for name, (few, many) in costs.items():
        figures.append(Figure(f"{name}: round trips", many.round_trips, "", ("≤", few.round_trips)))
        notes.append(f"{name}: {1000 * many.seconds:.2f} ms against {1000 * few.seconds:.2f} ms")
    return Report(f"{members} members and {rounds:,} rounds against {FEW_MEMBERS} and {FEW_ROUNDS:,}", figures, notes)


async def _group(store: Store, chat: int, members: int, rounds: int) -> Requests:
    """Every fifth member has no Telegram. All play with all, which makes the sums as big as they can be."""
    ids = (-chat * 10**6 + number + (FIRST_MADE_UP_ID if number % 5 == 4 else 0) for number in range(members))
    people = [Person(id_, f"Member {number}") for number, id_ in enumerate(ids)]
    await fill_ledger(DirectService(store, Pace(), Random(chat)), chat, "The club", people, rounds)
    return Requests(store, chat, "The club", [person for person in people if person.has_telegram])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.ledger.many_members", description=__doc__.splitlines()[0]
    )
    parser.add_argument("--members", type=int, default=200, help="12 or more (%(default)s)")
    parser.add_argument("--rounds", type=int, default=100_000, help="1,000 or more (%(default)s)")
    parser.add_argument("--repeats", type=int, default=20, help="of each request (%(default)s)")
    options = parser.parse_args()
    if options.members < FEW_MEMBERS or options.rounds < FEW_ROUNDS or options.repeats < 1:
        parser.error("give 12 members or more, 1,000 rounds or more, and at least one repeat")
    print(run_to_the_end(run(options.members, options.rounds, options.repeats)))


if __name__ == "__main__":
    gc.set_threshold(100_000)
    main()
