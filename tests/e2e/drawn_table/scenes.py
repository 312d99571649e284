"""Every phase as one player sees it, from seeded matches, and a server that shows the real page any of them."""

import asyncio
import time
from functools import cache
from random import Random

import msgspec
from aiohttp import web
from msgspec.structs import replace

from napoleon_tg.bot.app.files import INDEX, TELEGRAM, page_files, word_files
from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import HouseRules, Pass
from napoleon_tg.screens.app.whole import whole_view
from napoleon_tg.table import Length, Person, Presence, match, pauses, presence
from napoleon_tg.table.talk import Line, Talk
from tests.support.gallery.matches import PACE, course, done, new_match
from tests.support.waiting import until

SHORT_NAMES = ("Anna", "Bruno", "Carla", "Dario")
LONG_NAMES = ("Massimiliano Augusto", "Maria Antonietta", "<img src=x>&amp;", "Wolfgang Amadeus", "Giovanbattista")


@cache
def states_of(names, seed, **terms):
    people = [Person(number, name) for number, name in enumerate(names, 1)]
    first = new_match(people, seed=seed, length=Length(2), hints=True, **terms)
    return list(course(first, Random(seed), choose=lambda view: choose(view, Level.NORMAL, seed)))


def seen_by(table, seat, t, others=()):
    return whole_view(table.users[seat], [table, *others], table, PACE, t, four_colours=False)


@cache
def scenes(names, t):
    """Views by name. Each has a table of its own, so that the page draws it at once."""

    @cache
    def views(seed):
        states = states_of(names, seed, house=HouseRules(kitty_exchange=True))
        return [(table, seen_by(table, seat, t)) for table in states for seat in range(len(names))]

    def first(test):
        return next((table, view) for seed in range(20) for table, view in views(seed) if test(view.table))

    def full(table):
        return table.trick and len(table.trick.cards) == len(names) - 1 and table.tricks

    def offers(table, do):
        return any(button.do == do for button in table.buttons)

    mid_trick, own_turn = first(lambda it: it.acting and full(it) and any(held.why for held in it.hand))
    me, neighbour = own_turn.table.me, (own_turn.table.me + 1) % len(names)
    user, elsewhere = mid_trick.users[me], replace(mid_trick, id="elsewhere")
    talking = replace(mid_trick, talk=Talk(Line(mid_trick.users[neighbour], "W " * 20, mid_trick.users)))
    passed = states_of(names, 0)[0]
    while passed.in_round:
        passed = done(match.move(passed, passed.on_turn, Pass(), 0))
    found = {
        "bid": first(lambda it: it.bidding and len(it.auction) >= len(names) - 1 and it.highest)[1],
        "auction": first(lambda it: offers(it, "passes") and it.seats[it.me].said and it.highest)[1],
        "call": first(lambda it: it.calling)[1],
        "another calls": first(lambda it: it.phase == "call" and not it.acting)[1],
        "exchange": first(lambda it: it.exchange)[1],
        "lead": first(lambda it: it.phase == "tricks" and it.acting)[1],
        "follow": own_turn,
        "the General waits": first(lambda it: full(it) and it.kitty and not it.acting)[1],
        "Magic Card": first(lambda it: it.trick and it.magic in it.trick.cards)[1],
        "finish": first(lambda it: offers(it, "finish"))[1],
        "break": seen_by(done(pauses.take_a_break(mid_trick, user, 0)), me, t),
        "away": seen_by(done(presence.go_away(mid_trick, user, Presence.AWAY, 0)), me, t),
        "two tables": replace(seen_by(talking, me, t, [elsewhere]), four_colours=True),
        "passed out": seen_by(passed, 0, t),
        "result": first(lambda it: it.phase == "finished")[1],
        "over": first(lambda it: it.phase == "over")[1],
    }
    found = {name: replace(view, table=replace(view.table, id=name)) for name, view in found.items()}
    tabs = [replace(found["two tables"].tabs[0], id="two tables"), found["two tables"].tabs[1]]
    found = {name: replace(view, tabs=tabs if name == "two tables" else []) for name, view in found.items()}
    return found | {"no table": whole_view(user, [], None, PACE, t, four_colours=False)}


class Stage:
    """Serves the page's real files, and answers its polls with whatever is on show. `acts` is what the page posted."""

    def __init__(self):
        self.acts, self.answer = [], {"say": "", "table": None, "move": None}
        self._view, self._tag, self._seen, self._changed = None, 0, None, asyncio.Condition()
        files, words = page_files(TELEGRAM), word_files(TELEGRAM)
        app = web.Application()
        app.add_routes(web.get(f"/{name}", file.serve) for name, file in (files | {"": files[INDEX]}).items())
        app.add_routes(web.get(f"/words/{code}.json", file.serve) for code, file in words.items())
        app.add_routes([web.post("/api/view", self._poll), web.post("/api/act", self._act)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.01)

    async def __aenter__(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def show(self, view):
        async with self._changed:
            self._view, self._tag = view, self._tag + 1
            self._changed.notify_all()

    async def drawn(self):
        """The page asks for the next view only once it has drawn the last."""
        await until(lambda: self._seen == str(self._tag))

    async def _poll(self, request):
        seen = self._seen = (await request.json())["seen"]
        async with self._changed:
            await self._changed.wait_for(lambda: self._view and str(self._tag) != seen)
        clock = self._view.table and self._view.table.clock
        now = clock.ends - 0.7 * clock.seconds if clock else time.time()
        return web.json_response(
            text=msgspec.json.encode({"tag": str(self._tag), "now": now, "view": self._view}).decode()
        )

    async def _act(self, request):
        if (do := (await request.json())["do"]) not in ("touch", "leave"):
            self.acts.append(do)
        return web.json_response(self.answer)
