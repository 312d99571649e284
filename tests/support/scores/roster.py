"""A group's members as its admin manages them, through /players."""

from types import SimpleNamespace

from napoleon_tg.store.documents import ROSTER
from tests.support.scores.made_up_past import read_ranking, read_ratings


class League:
    """A group with a desk. Its first person is its admin."""

    def __init__(self, desk, people):
        self.desk, self.people, self.admin = desk, people, people[0]
        self.group = desk.telegram.group("Card night", people)

    async def ask(self, text, by=None, **options):
        return await self.desk.ask(by or self.admin, text, self.group, **options)

    async def tap(self, message, *labels, by=None):
        """Taps one button after another on this message. Returns the last toast."""
        for label in labels:
            answer = await self.desk.tap(by or self.admin, label, message)
        return answer.text

    @property
    def last_said(self):
        return self.group.bot_messages[-1].text

    async def add(self, *names):
        """Adds members without Telegram, and returns them in a form that `play` can seat."""
        await self.ask("/players add " + ", ".join(names))
        users = {entry.name: entry.user for entry in (await self.desk.get(ROSTER, self.group.id)).values()}
        return [SimpleNamespace(id=users[name], first_name=name, last_name=None, language_code="en") for name in names]

    async def play(self, *players, rounds=2):
        """Stores a finished match, and returns its totals by first name."""
        return (await self.desk.season.play(self.group, players, rounds)).totals

    async def listed(self):
        return (await self.ask("/players")).text.split("\n\n")[0].splitlines()[1:]

    async def ranking(self, words=""):
        return read_ranking(await self.ask(f"/ranking {words}"))

    async def ratings(self):
        return read_ratings(await self.ask("/ranking rating"))

    async def claim(self, person, name):
        """Returns the request that waits for an admin."""
        await self.tap(await self.ask("/players", person), "I am one of", name, by=person)
        return self.group.bot_messages[-1]

    async def join(self, first, second):
        card = await self.ask(f"/players {first}")
        return await self.tap(card, "Same person as", second) or await self.tap(card, "Confirm")

    async def separate(self, entry, member):
        await self.tap(await self.ask(f"/players {member}"), f"Separate {entry}", "Confirm")
