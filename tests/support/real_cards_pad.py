"""A match with real cards as its players see it, with a score of the test's own."""

from collections import Counter

from msgspec.structs import replace

from napoleon_tg.service import Service, timers
from napoleon_tg.service.saving import save
from napoleon_tg.store.documents import TABLE
from napoleon_tg.table import Change, Pace
from tests.support.referee import STAKES
from tests.support.several_tables import tables_named
from tests.support.tables import parse_score


async def open_lobby(group, people, command):
    lobby = await group.expect("Real cards", button="Join", after=people[0].send(command, group))
    for person in people:
        assert (await person.tap(lobby, "Join")).text == "You have a seat."
    return lobby


async def open_pad(group, people, command):
    lobby = await open_lobby(group, people, command)
    assert (await people[0].tap(lobby, "Start")).text == "Shuffle and deal!"
    pad = Pad(group, *tables_named(lobby))
    await pad.shows("Round 1 ")
    return pad


class Pad:
    def __init__(self, group, id_):
        self.group, self.id = group, id_
        self.rounds = []
        """Each one's points, by name."""

    @property
    def message(self):
        """None while it asks who takes a seat, although the pad above that question may not be deleted yet."""
        for each in reversed(self.group.bot_messages):
            if self.id in tables_named(each):
                if each.find("🤝 "):
                    return each
                if "Who takes seat" in each.text:
                    break
        return None

    @property
    def names(self):
        return [button.text[2:] for button in self.message.buttons if button.text.startswith("🎩 ")]

    @property
    def totals(self):
        totals = Counter()
        for points in self.rounds:
            totals.update(points)
        return dict(totals)

    def read(self, message):
        """The totals that a message gives, be they in rows or side by side."""
        found = {}
        for part in message.text.replace(" · ", "\n").replace(", ", "\n").splitlines():
            found = parse_score(part, self.totals) | found
        return {name: total for name, total in found.items() if name in self.totals}

    async def shows(self, text):
        return await self.group.wait_for(lambda: self.message and text in self.message.text and self.message)

    async def tap(self, person, *labels):
        """Returns the last toast."""
        for label in labels:
            toast = (await person.tap(self.message, label)).text
            assert toast, f"{label} got no toast"
        return toast

    def note(self, general, secretary, made):
        as_general, as_secretary, other, alone = STAKES[len(self.names)]
        stakes = {general: as_general, secretary: as_secretary} if secretary else {general: alone}
        self.rounds.append({name: stakes.get(name, other) * (1 if made else -1) for name in self.names})

    async def enter(self, person, general, secretary, made, *, last=False):
        partner = f"🤝 {secretary}" if secretary else "Alone"
        toast = await self.tap(person, f"🎩 {general}", partner, "Made" if made else "Failed")
        self.note(general, secretary, made)
        assert toast == ("That ends the match: tap Confirm." if last else f"Round {len(self.rounds)} is entered.")
        await self.shows("This round ends the match" if last else f"Round {len(self.rounds) + 1} ")

    async def confirm(self, person):
        """Returns the podium."""
        before = self.group.messages[-1]
        await self.tap(person, "Confirm")
        return await self.group.expect("Match over", after=before)

    async def idle(self, club, hours):
        """Brings its end nearer by so many hours, and does what is then due, as the bot would."""
        await club.settled()

        async def step(work):
            table = await work.get(TABLE, self.id)
            clock = replace(table.clock, expires=table.clock.expires - hours * 3600)
            await save(work, Change(replace(table, clock=clock)), repaint=False)
            await timers.tick(work, self.id, awake_since=0)

        await Service(club._store, Pace(3600, 0, 0)).run(step)
        await club.settled()
