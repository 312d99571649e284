"""A script for the first release's Python: that checkout's own seeding, so that the store is in its format.

It reads the tables from its first line of input. It prints each message to show, and reads back the message's id.
"""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import astuple
from importlib import import_module
from random import Random
from types import SimpleNamespace
from typing import Any

from redis.asyncio import Redis


class Chat:
    def __init__(self, id_: int) -> None:
        self.id = id_

    def post(self, sender: object, text: str, keyboard: Sequence[Sequence[Any]]) -> SimpleNamespace:
        print(json.dumps([self.id, text, [[astuple(key) for key in row] for row in keyboard]]), flush=True)
        return SimpleNamespace(id=int(input()))


async def main() -> None:
    order = json.loads(input(), object_hook=lambda fields: SimpleNamespace(**fields))
    # Under these names are the checkout's modules. Only the last is ours, so that both bots get the same positions.
    names = "benchmarks.seeding", "napoleon_tg.store.store", "napoleon_tg.table", "seeded_rounds"
    seeding, store, table, ours = map(import_module, names)
    vars(seeding)["_courses"] = ours.courses
    chats = {chat.id: Chat(chat.id) for players in order.tables for chat in (players.group, *players.people)}
    async with Redis.from_url(order.redis, protocol=2) as redis:
        rng = Random(order.seed)
        service = seeding.DirectService(store.Store(redis, order.bot.id), table.Pace(between_rounds=order.pause), rng)
        await seeding.seed_playing(service, SimpleNamespace(bot=order.bot, chats=chats), order.tables, rng)


if __name__ == "__main__":
    asyncio.run(main())
