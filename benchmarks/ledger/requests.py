"""Single requests to a group, served in this process, where no timer or painter adds to their cost."""

import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from napoleon_tg.chat.routes import BUTTONS, COMMANDS, Route
from napoleon_tg.chat.serving import serve
from napoleon_tg.chat.visit import Membership, Request
from napoleon_tg.computer import Level, choose
from napoleon_tg.metrics import STORE_ROUND_TRIPS
from napoleon_tg.rules import Action, Refusal
from napoleon_tg.screens.common.buttons import Press, Verb
from napoleon_tg.service import Work, groups
from napoleon_tg.service.saving import save
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import ROSTER, TABLE, Account
from napoleon_tg.store.store import Store
from napoleon_tg.table import Change, Length, Pace, Person, Table, Terms, Venue, lobby, match

from ..direct_service import DirectService


class Cost(NamedTuple):
    round_trips: float
    seconds: float


class Requests:
    def __init__(self, store: Store, chat: int, title: str, people: Sequence[Person]) -> None:
        self._store, self._chat, self._title, self._people = store, chat, title, people
        self._rng = Random(chat)
        self._matches = 0
        self._last_move: tuple[Table, Action] | None = None

    async def move(self) -> Cost:
        """The most expensive move, which scores a round and ends a match. No other move touches the ledger."""
        (id_, action), _ = await self._service().run(self._before_the_last_move)

        async def step(work: Work) -> None:
            table = await work.get(TABLE, id_)
            assert table is not None and table.on_turn is not None
            change = match.move(table, table.on_turn, action, work.now)
            assert not isinstance(change, Refusal) and change.table.ending
            await save(work, change)

        return await self._cost(step)

    async def ranking(self) -> Cost:
        return await self._ask(COMMANDS["ranking"], "")

    async def stats(self) -> Cost:
        return await self._ask(COMMANDS["stats"], "")

    async def stats_by_name(self) -> Cost:
        return await self._ask(COMMANDS["stats"], self._people[1].name.lower())

    async def players(self) -> Cost:
        return await self._ask(COMMANDS["players"], "")

    async def history(self) -> Cost:
        """A page of /history, from among the matches that the group had at the start."""
        ledger, _ = await self._service().run(lambda work: open_ledger(work, str(self._chat)))
        self._matches = self._matches or ledger.book.matches
        top = self._rng.randint(5, self._matches)
        return await self._ask(BUTTONS[Verb.HISTORY], Press(Verb.HISTORY, argument=f"h{top}"))

    async def forget_me(self) -> Cost:
        """/forgetme from someone who has played all along. They are put back afterwards, so that it can be repeated."""
        person, group = self._people[-1], str(self._chat)
        before, _ = await self._service().run(lambda work: open_ledger(work, group))
        cost = await self._ask(BUTTONS[Verb.FORGET], Press(Verb.FORGET, argument="yes"), person)

        async def remember(work: Work) -> None:
            assert (await open_ledger(work, group)).number_of(person.id) is None
            work.put(ROSTER, group, dict(before.entries))
            work.put_account(await work.account(person.id) or Account(person, reachable=True, groups=(group,)))

        await self._service().run(remember)
        return cost

    async def _before_the_last_move(self, work: Work) -> tuple[str, Action]:
        group = await work.group_at(self._chat)
        assert group is not None
        self._last_move = self._last_move or self._play(groups.venue_of(group, None))
        table, action = self._last_move
        await save(work, Change(table := replace(table, id=work.new_table_id())))
        return table.id, action

    def _play(self, venue: Venue) -> tuple[Table, Action]:
        rng, host = Random(0), self._people[0].id
        table = lobby.open_table("t", venue, Terms(length=Length(1)), Pace(), host, 0)
        change = lobby.start(lobby.seat_again(table, self._people[:4], 0).table, host, 0, rng)
        while True:
            assert not isinstance(change, Refusal)
            table = change.table if change.table.in_round else match.deal_next(change.table, 0, rng).table
            assert table.round is not None and table.on_turn is not None
            action = choose(table.round.view(table.on_turn), Level.NORMAL, table.turn)
            change = match.move(table, table.on_turn, action, 0)
            if isinstance(change, Change) and change.table.ending:
                return table, action

    async def _ask(self, route: Route[Any], argument: object, in_private: Person | None = None) -> Cost:
        async def member(chat: int, user: int) -> Membership:
            return Membership.MEMBER

        chat, sender = (in_private.id, in_private) if in_private else (self._chat, self._people[0])
        request = Request("NapoleonBot", chat, sender, member, self._title)
        return await self._cost(lambda work: serve(work, request, route, argument, None))

    async def _cost(self, step: Callable[[Work], Awaitable[object]]) -> Cost:
        trips, began = _round_trips(), time.perf_counter()
        await self._service().run(step)
        seconds = time.perf_counter() - began
        return Cost(_round_trips() - trips, seconds)

    def _service(self) -> DirectService:
        """A new service, so that nothing is cached."""
        return DirectService(self._store, Pace(), self._rng)


REQUESTS: dict[str, Callable[[Requests], Awaitable[Cost]]] = {
    "a move": Requests.move,
    "/ranking": Requests.ranking,
    "/stats": Requests.stats,
    "/stats with a name": Requests.stats_by_name,
    "/players": Requests.players,
    "a page of /history": Requests.history,
    "/forgetme": Requests.forget_me,
}


async def median_costs(groups: Sequence[Requests], repeats: int) -> dict[str, list[Cost]]:
    """What each request costs in each group. They are served in turn, so that the machine's other work affects all."""
    costs: dict[str, dict[Requests, list[Cost]]] = {name: {group: [] for group in groups} for name in REQUESTS}
    for repeat in range(repeats):
        for name, request in REQUESTS.items():
            for group in groups[:: 1 if repeat % 2 else -1]:
                costs[name][group].append(await request(group))
    return {
        name: [Cost(*map(statistics.median_low, zip(*own, strict=True))) for own in by_group.values()]
        for name, by_group in costs.items()
    }


def _round_trips() -> float:
    return next(iter(STORE_ROUND_TRIPS.collect())).samples[0].value
