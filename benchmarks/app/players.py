"""Scripted players at the drawn table. Each way between their phone and the bot takes as long as one to Telegram."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field

import aiohttp
import msgspec

from napoleon_tg.sandbox import Person
from napoleon_tg.screens.app.view import Bidding, Held, Word

from ..load.scripted.timeline import Wait
from ..load.trial import LATENCY_SECONDS

ONE_WAY = LATENCY_SECONDS / 2
CALLS = [rank + suit for rank in "AKQJ" for suit in "SHCD"]


class Sight(msgspec.Struct):
    """As much of a table as a player's choice needs."""

    id: str
    turn: int
    phase: str
    acting: bool
    highest: Word | None
    bidding: Bidding | None
    hand: list[Held]


class _View(msgspec.Struct):
    table: Sight


class _Reply(msgspec.Struct):
    tag: str
    view: _View


def choose(sight: Sight) -> str:
    """Everyone raises until the usual bid is reached, which makes an auction about as long as the chat's players'."""
    if bidding := sight.bidding:
        bids = [f"{bidding.usual - 1}{suit}" for suit in "SCDH"]
        return next((f"bid {bid}" for bid in bids if bid in bidding.bids), "pass")
    if sight.phase == "call":
        return "call " + next(card for card in CALLS if all(held.card != card for held in sight.hand))
    return next(held.do for held in sight.hand if held.do)


@dataclass
class Record:
    """What happened at all the tables."""

    taps: dict[str, float] = field(default_factory=dict)
    """By table, the time of a tap that the next player has yet to see."""
    waits: list[Wait] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)
    round_ends: dict[int, dict[int, float]] = field(default_factory=dict)
    """By player and turn, when they saw each result."""
    views: int = 0
    view_bytes: int = 0

    def seen(self, table: str) -> None:
        if (tapped := self.taps.pop(table, None)) is not None:
            self.waits.append(Wait(tapped, time.monotonic()))


class AppPlayer:
    """They touch the screen halfway through each turn, which costs the bot a commit, and then make their move."""

    def __init__(self, http: aiohttp.ClientSession, url: str, person: Person, think: float, record: Record) -> None:
        self._http, self._url, self._think, self._record = http, url, think, record
        self._user = person.id
        self._headers = {"Authorization": f"tma {person.launch_data()}"}

    async def play(self, delay: float) -> None:
        await asyncio.sleep(delay)
        sight, tag, turn, record = None, None, None, self._record
        async with asyncio.TaskGroup() as moves:
            while True:
                if not (body := await self._post("view", table=sight and sight.id, seen=tag)):
                    continue
                reply, first = msgspec.json.decode(body, type=_Reply), sight is None
                sight, tag = reply.view.table, reply.tag
                record.views, record.view_bytes = record.views + 1, record.view_bytes + len(body)
                if first:
                    moves.create_task(self._act(sight, "touch"))
                if sight.acting and sight.turn != turn:
                    turn = sight.turn
                    record.seen(sight.id)
                    moves.create_task(self._move(sight))
                elif sight.phase == "finished":
                    record.round_ends.setdefault(self._user, {}).setdefault(sight.turn, time.monotonic())
                    record.seen(sight.id)

    async def _move(self, sight: Sight) -> None:
        due = time.monotonic() + self._think
        await asyncio.sleep(self._think / 2)
        await self._act(sight, "touch")
        await asyncio.sleep(due - time.monotonic())
        self._record.taps[sight.id] = time.monotonic()
        await self._act(sight, choose(sight))

    async def _act(self, sight: Sight, do: str) -> None:
        body = await self._post("act", table=sight.id, turn=sight.turn, do=do)
        if body and (said := msgspec.json.decode(body)["say"]):
            self._record.refusals[said] += 1

    async def _post(self, route: str, **fields: object) -> bytes:
        await asyncio.sleep(ONE_WAY)
        async with self._http.post(self._url + route, data=msgspec.json.encode(fields), headers=self._headers) as reply:
            body = await reply.read()
        await asyncio.sleep(ONE_WAY)
        if reply.status < 400:
            return body
        self._record.refusals[f"status {reply.status}"] += 1
        await asyncio.sleep(1)
        return b""
