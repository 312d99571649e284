"""A scripted player at the drawn table, who speaks to the bot as its page does and knows only what it is sent."""

import asyncio
import contextlib
import random
from collections import namedtuple

import aiohttp

from napoleon_tg.demo.ports import free_port

from .waiting import TIMEOUT

Reply = namedtuple("Reply", "status body headers")


def app_settings(telegram):
    """The settings of a bot that serves the app on loopback. They also make the sandbox accept that address."""
    telegram.test_environment, port = True, free_port()
    return {"PORT": port, "NAPOLEON_APP_URL": f"http://127.0.0.1:{port}/app"}


def choose(table, rng):
    """A legal move for a player who must act, as a `do`. They never pass a deal out."""
    if bidding := table["bidding"]:
        bold = bidding["bids"] and (not table["highest"] or rng.random() < 0.2)
        return f"bid {rng.choice(bidding['bids'][:3])}" if bold else "pass"
    held = [each["card"] for each in table["hand"]]
    if calling := table["calling"]:
        deck = [rank + suit for rank in "AKQJ" for suit in "SCDH"]
        return f"call {rng.choice([card for card in deck if not (calling['barred'] and card in held)])}"
    if table["exchange"]:
        free = [each["card"] for each in table["hand"] if not each["why"]]
        return f"discard {' '.join(rng.sample(free, table['exchange']))}"
    return rng.choice([each["do"] for each in table["hand"] if each["do"]])


class AppClient:
    """`view` is the latest view, and `views` all of them. `address` may be changed, to reach another worker."""

    def __init__(self, http, address, person, seed=0):
        self.http, self.address, self.person = http, address.rstrip("/"), person
        self.launch_data = person.launch_data()
        self.random = random.Random(seed)
        self.view = self.tag = self.shown = None
        self.views = []

    @property
    def table(self):
        return self.view["table"]

    @property
    def buttons(self):
        return {button["label"]: button["do"] for button in self.view["offers"] + (self.table or {}).get("buttons", [])}

    async def post(self, route, **options):
        headers = {"Authorization": f"tma {self.launch_data}"}
        async with self.http.post(f"{self.address}/api/{route}", headers=headers, **options) as response:
            return Reply(response.status, await response.json() if response.status != 204 else None, response.headers)

    async def poll(self):
        """Waits for a view that differs from the last."""
        reply = await self.post("view", json={"table": self.shown, "seen": self.tag})
        if reply.status == 200:
            self.view, self.tag = reply.body["view"], reply.body["tag"]
            self.shown = self.table and self.table["id"]
            self.views.append(self.view)
        return reply

    async def look(self):
        """The table as it is now."""
        self.tag = None
        reply = await self.poll()
        assert reply.status == 200, reply
        return self.table

    async def open(self):
        await self.look()
        await self.do("touch")
        return self

    async def act(self, do, **fields):
        turn = self.table["turn"] if self.view and self.table else None
        return await self.post("act", json={"table": self.shown, "turn": turn, "do": do} | fields)

    async def do(self, do, **fields):
        """Posts a `do`, or the button with this label, and returns the answer."""
        reply = await self.act(self.buttons.get(do, do), **fields)
        assert reply.status == 200, reply
        self.shown = reply.body["table"] or self.shown
        return reply.body

    async def move(self):
        assert (answer := await self.do(choose(self.table, self.random)))["say"] == "", answer

    async def until(self, condition):
        async with asyncio.timeout(TIMEOUT):
            while not (self.view and self.table and condition(self.table)):
                reply = await self.poll()
                assert reply.status in (200, 204), reply
        return self.table

    async def play(self):
        """Plays to the end of the match, through cut connections and restarts."""
        moved = None
        while not (self.view and self.table and self.table["phase"] == "over"):
            with contextlib.suppress(aiohttp.ClientError):
                if self.view and self.table and self.table["acting"] and self.table["turn"] != moved:
                    turn = self.table["turn"]
                    moved = turn if (await self.act(choose(self.table, self.random))).status == 200 else None
                if (await self.poll()).status in (200, 204):
                    continue
            self.tag = moved = None
            await asyncio.sleep(0.05)
        return self.table
