"""Many groups on one bot, and the checks that close every case: the right score, and no secret slipped."""

import asyncio
import re

from msgspec.structs import replace

from napoleon_tg.service import Service, timers
from napoleon_tg.service.saving import recording_id, save
from napoleon_tg.store.documents import RECORDING, TABLE
from napoleon_tg.store.store import Store
from napoleon_tg.table import Change, Pace
from tests.support.menus import choose
from tests.support.players import bids, cards
from tests.support.referee import Played, faces, moment, on_the_table
from tests.support.secrecy import check_screen
from tests.support.tables import NAMES, Table, parse_score
from tests.support.waiting import TIMEOUT, until


async def side_by_side(case, variants):
    """Runs `case` once for each variant, all at once. A failure says which variant it was."""

    async def run(variant):
        try:
            return await case(*variant) if isinstance(variant, tuple) else await case(variant)
        except Exception as error:
            error.add_note(f"In {getattr(variant, '__name__', variant)!r}")
            raise

    async with asyncio.TaskGroup() as tasks:
        running = [tasks.create_task(run(variant)) for variant in variants]
    return [task.result() for task in running]


async def together(*cases):
    await side_by_side(lambda case: case(), cases)


def hand(player):
    return faces(" ".join(button.text for button in cards(player.panel)))


def said(chat, text):
    """The bot's messages in that chat which hold the text."""
    return [message for message in chat.bot_messages if text in message.text]


def boards(chat):
    return [message for message in chat.bot_messages if message.find("Peek")]


class CaseTable(Table):
    """Its players never pass a deal out, and a busy machine does not make them tap twice."""

    def add(self, person):
        player = super().add(person)
        choose = player.choose
        player.choose = lambda panel: bids(panel)[0] if _must_open(panel) else choose(panel)
        return player

    async def start(self):
        await super().start()
        await self.wait_for(lambda: self.board)

    def bid_everything(self):
        """From now on, the first person to speak in an auction makes the highest bid there is, which ends it."""
        for player in self.players:
            player.choose = lambda panel, choose=player.choose: _highest_bid(panel) or choose(panel)

    def after(self, player):
        """The other people, in the order of play from this one, as the board or a panel lists them."""
        rows = (self.board or player.panel).text.splitlines()[1:]
        rows = [row for row in rows if not row.startswith("Last:")]
        order = sorted(self.players, key=lambda other: next(n for n, row in enumerate(rows) if _names(row, other)))
        return order[order.index(player) + 1 :] + order[: order.index(player)]

    async def play_to_place(self, place, *, trick=1, **options):
        """Plays until someone must play the first, second … card of that trick, and returns them."""

        def waiting():
            player = next((player for player in self.players if player.step == "card"), None)
            on_table = player and len(on_the_table(player.panel.text))
            return player if player and (moment(player.panel.text)[1], on_table) == (trick, place - 1) else None

        return await self.play_until(waiting, **options)

    async def play_to_mid_trick(self):
        return await self.play_to_place(3, trick=2)

    async def play_to_end_in_private(self, **options):
        """For a table whose group hears nothing. Returns the first player's podium."""
        return await self.play_until(lambda: self.players[0].chat.newest("Match over"), **options)


def _must_open(panel):
    return "highest" not in panel.text and panel.find("Pass")


def _highest_bid(panel):
    return panel.find("Pass") and (panel.find("Higher") or bids(panel)[-1])


def _names(row, player):
    return re.search(rf"\b{player.name}\b", row)


class Club:
    def __init__(self, telegram, bot):
        self.telegram, self.bot = telegram, bot
        self._store = Store(bot.redis(), telegram.bot.id)

    async def aclose(self):
        await self._store.redis.aclose()

    def people(self, count=4):
        return [self.telegram.person(name) for name in NAMES[:count]]

    async def group(self, people, title="Card night", *, kind="supergroup", settings=()):
        """Its first member is its admin. Computers are easy here, as hard ones take long to load."""
        group = self.telegram.group(title, people, kind=kind)
        menu = await group.expect(button="Easy", after=people[0].send("/settings", group), timeout=TIMEOUT)
        for label in ("Easy", *settings):
            assert (await choose(people[0], menu, label)).text == "Saved."
        return group

    async def lobby(self, people=None, command="/new 1", *, group=None, seated=None, topic=None, **details):
        """`details` are those of a new `group`. Everyone takes a seat, unless `seated` says who does."""
        people = people or self.people()
        table = CaseTable(self.telegram, group or await self.group(people, **details), topic=topic)
        await table.open(people[0], command)
        for person in people if seated is None else seated:
            await table.seat(person)
        return table

    async def table(self, *arguments, **options):
        table = await self.lobby(*arguments, **options)
        await table.start()
        return table

    def calls_to(self, *chats):
        ids = {chat.id for chat in chats}
        return [call for call in self.telegram.calls if call.chat_id in ids]

    def ever_said(self, chat, text):
        """The messages sent to that chat which held the text, including notices that have been deleted since."""
        sent = (call.message for call in self.calls_to(chat) if call.method.lower() == "sendmessage")
        return [message for message in sent if message and text in message.text]

    async def handled(self):
        """Returns once the bot has dealt with every update so far. What it paints may still be on its way."""
        waiting = set(self.telegram.updates.pending)
        await until(lambda: waiting.isdisjoint(self.telegram.updates.pending))

    async def settled(self):
        """Also waits until nothing is left to paint, which only happens while no table is playing."""
        await self.handled()
        async with asyncio.timeout(TIMEOUT):
            while await self._store.redis.exists(self._store.prefix + "queue"):
                await asyncio.sleep(0.02)

    async def clock_started(self, table):
        """Returns once the delivery of the prompt has been stored, so that the turn's clock runs."""
        async with asyncio.timeout(TIMEOUT):
            while True:
                (body,) = await self._store.read([TABLE.name(table.id)])
                if TABLE.decode(table.id, body).clock.started is not None:
                    return
                await asyncio.sleep(0.02)

    async def advance(self, table, *, turns):
        """Makes one table's wait older by so many turns' time, and does what is then due, as the bot would."""
        await self.settled()

        async def step(work):
            stored = await work.get(TABLE, table.id)
            times = {name: getattr(stored.clock, name) for name in ("since", "started")}
            older = {name: when - turns * stored.turn_seconds for name, when in times.items() if when is not None}
            await save(work, Change(replace(stored, clock=replace(stored.clock, **older))), repaint=False)
            await timers.tick(work, table.id, awake_since=0)

        await self.run(step)

    async def run(self, step):
        """A step on the bot's own store."""
        pace = (float(self.bot.settings[f"NAPOLEON_{name}_SECONDS"]) for name in ("TURN", "COMPUTER", "ROUND_PAUSE"))
        return await Service(self._store, Pace(*pace), self.bot.now, bot=self.telegram.bot.username).run(step)

    async def due_within(self, seconds):
        """The ids of the tables whose timers will call for the bot that soon."""
        return [table for table, _ in await self._store.timers(self.bot.now() + seconds, 100)]

    async def rounds(self, table):
        """The cards of each finished round, as they are kept for its Review button."""
        return [Played.read(recording.notation, recording.users) for recording in await self.recordings(table)]

    async def recordings(self, table):
        bodies = await self._store.read([RECORDING.name(recording_id(table.id, number)) for number in range(1, 6)])
        return [RECORDING.decode(table.id, body) for body in bodies if body]

    async def tally(self, *tables):
        """Each person's points over these matches, by user id."""
        totals = {}
        for table in tables:
            for played in await self.rounds(table):
                for user, points in zip(played.users, played.points, strict=True):
                    totals[user] = totals.get(user, 0) + points
        return totals

    async def expected(self, *tables):
        """The same by name."""
        totals = await self.tally(*tables)
        assert totals, "No round was finished"
        return {player.name: totals[player.person.id] for table in tables for player in table.players}

    async def ranking(self, table):
        ranking = await table.ask("/ranking", "Ranking", by=table.group.owner)
        return self.totals(table, ranking)

    def totals(self, table, message):
        names = [player.name for player in table.players]
        return {name: total for name, total in parse_score(message.text, names).items() if name in names}

    async def finish(self, table, *, before=(), **options):
        """Plays the match out. `before` are the group's other matches, which the ranking counts too."""
        podium = await table.play_to_end(**options)
        assert len(table.results) <= len(await self.rounds(table)), "A round's result was posted twice"
        assert self.totals(table, podium) == await table.score(by=table.group.owner) == await self.expected(table)
        assert await self.ranking(table) == await self.expected(*before, table)
        await self.check_secrets(table)

    async def finish_in_private(self, table, **options):
        podium = await table.play_to_end_in_private(**options)
        assert self.totals(table, podium) == await self.expected(table)
        await self.check_secrets(table)

    async def check_secrets(self, table):
        """Holds every board and panel that this table has ever shown, to anyone, against the cards that were dealt."""
        rounds, checked = await self.rounds(table), 0
        for call in list(self.telegram.calls):
            message = call.message
            if not message or not any(table.id in (button.callback_data or "") for button in message.buttons):
                continue
            if message.find("Review") or not (number := re.search(r"Round (\d+) ", message.text)):
                continue
            if int(number[1]) > len(rounds):
                continue
            check_screen(message, rounds[int(number[1]) - 1])
            checked += 1
        assert checked > 20, "The boards and panels were not recognised"
