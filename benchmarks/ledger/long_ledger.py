"""Years of made-up matches, written into a group's ledger by the bot's own code."""

import time
from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from napoleon_tg.rules import STAKES, Bid, Contract, Outcome, Strain
from napoleon_tg.service import Work, groups
from napoleon_tg.service.scores import scorekeeping
from napoleon_tg.store.documents import GROUP, Account
from napoleon_tg.table import Ending, Entry, Person, Seat, Stage, Table, Terms

from ..direct_service import DirectService

SEATS = 4
MATCHES_AT_ONCE = 100
MATCH_SECONDS = 3600


async def fill_ledger(
    service: DirectService, chat: int, title: str, people: Sequence[Person], rounds: int
) -> list[dict[str, int]]:
    """Adds matches of the default length, each between four of these people. Returns each match's totals by name."""
    totals: list[dict[str, int]] = []
    count, now = rounds // SEATS, time.time()

    async def some(numbers: range, work: Work) -> list[dict[str, int]]:
        group = await work.group_at(chat) or groups.found(work, chat, title, None)
        work.put(GROUP, group.id, replace(group, language_settled=True, greeted=True))
        for person in people:
            work.put_account(await work.account(person.id) or Account(person, reachable=person.has_telegram))
        played = []
        for number in numbers:
            work.now = now - (count - number) * MATCH_SECONDS
            players = work.rng.sample(people, SEATS)
            table = Table(id=work.new_table_id(), venue=groups.venue_of(group, None), terms=Terms(), turn_seconds=60)
            table = replace(table, seats=tuple(map(Seat, players)), stage=Stage.OVER, ending=Ending.COMPLETE)
            for _ in range(SEATS):
                table = replace(table, sheet=(*table.sheet, Entry(_outcome(work.rng), table.users)))
                await scorekeeping.round_ended(work, table, group.id)
            await scorekeeping.match_ended(work, table, group.id)
            played.append({person.name: total for person, total in zip(players, table.totals, strict=True)})
        return played

    for first in range(0, count, MATCHES_AT_ONCE):
        totals += (await service.run(partial(some, range(count)[first : first + MATCHES_AT_ONCE])))[0]
    return totals


def _outcome(rng: Random) -> Outcome:
    general, secretary = rng.randrange(SEATS), rng.randrange(SEATS)
    contract = Contract(general, Bid(rng.randint(6, 10), rng.choice(list(Strain))))
    result = Outcome(contract, None if secretary == general else secretary, rng.randint(5, 12), ())
    sign = 1 if result.made else -1
    return replace(result, points=tuple(sign * STAKES[SEATS][result.role(seat)] for seat in range(SEATS)))
