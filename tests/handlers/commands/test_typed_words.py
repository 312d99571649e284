"""The words after a command are read as meant or refused with an example. They are never dropped."""

import random
import re
from typing import NamedTuple

import pytest

from napoleon_tg.chat.routes import BY_ANY_NAME, COMMANDS
from napoleon_tg.chat.serving import serve
from napoleon_tg.chat.visit import Membership, Request
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.common.commands import unread_words, usages
from napoleon_tg.service import Work
from napoleon_tg.store.documents import LETTER, TABLE
from napoleon_tg.store.transaction import Cache
from napoleon_tg.table import Pace, Person, Stage
from tests.support.several_tables import crowd, start_all

LINKED = {"start"}
"""Its words are the payload of a link, which people do not type."""


class Outcome(NamedTuple):
    changes: dict
    letters: list
    refusal: str
    """The handler's short answer, if it gave one and changed nothing."""

    @property
    def text(self):
        return "\n".join(letter.screen.text for letter in self.letters if letter.screen)


class Scene:
    """A group with a past and two tables in play. Its admin sits at one. No command that is tried here is committed."""

    @classmethod
    async def set_up(cls, desk):
        scene, people = cls(), crowd(desk.telegram, 8)
        scene.desk, scene.admin, scene.group = desk, people[0], await desk.group(people)
        for _ in range(3):
            await desk.season.play(scene.group, people[:4], rounds=1)
        tables = await start_all(await desk.lobby(people, group=scene.group))
        await desk.settled()
        own, other = sorted(tables, key=lambda table: people[0] not in table.people)
        scene.own, scene.other = await desk.get(TABLE, own.id), await desk.get(TABLE, other.id)
        scene.now, scene.cache = desk.bot.now(), Cache()
        return scene

    async def outcome(self, name, text="", *, private=False, admin=True):
        async def look_up(chat, user):
            return Membership.ADMIN if admin else Membership.MEMBER

        sender = Person(self.admin.id, self.admin.first_name, language="en")
        chat = sender.id if private else self.group.id
        request = Request("NapoleonBot", chat, sender, look_up, self.group.title)
        work = Work(self.desk._store, self.cache, None, pace=Pace(), now=self.now, rng=random.Random(1))
        toast = await serve(work, request, BY_ANY_NAME[name], text, None)
        changes = {name: write.body for name, write in work._commit.documents.items() if write.action != "check"}
        letters = [LETTER.decode(0, write.body) for write in work._letters.values()]
        return Outcome(changes, letters, toast.text if toast and not changes else "")


@pytest.fixture
async def scene(desk):
    return await Scene.set_up(desk)


def stray_words(rng):
    """Words that no command can take to mean nothing."""
    letters = "".join(rng.choices("bcdfghjklmnpqrstvwxz", k=rng.randint(4, 9)))
    number = rng.randint(1001, 10 ** rng.randint(4, 30))
    odd = ("<b>x", "R&D", "Łukasz", "林", "٣٣", "3.5", "-7x", "@nobody", "/new/", "x" * 3000)
    return [letters, letters.title(), str(number), f"{letters}\n{number}", *rng.sample(odd, 3)]


async def test_no_command_drops_words_and_a_refusal_shows_the_way(scene):
    rng, faults = random.Random(19), []
    for name, command in COMMANDS.items():
        for private in (where for where in (False, True) if command.works(private=where) and name not in LINKED):
            usage = usages(words("en"), private=private)[name]
            for start in ("", *usage.examples):
                without = await scene.outcome(name, start, private=private)
                for stray in stray_words(rng):
                    got = await scene.outcome(name, f"{start} {stray}".strip(), private=private)
                    # An example can be refused in this scene, for example if it names someone who is not there.
                    refused = start and (got.refusal or got == await scene.outcome(name, stray, private=private))
                    if got == without and not refused:
                        faults.append(f"/{name} {start} drops {stray[:40]!r}")
                    if got.refusal and got != without and not re.search(r"(?<!<)/[a-z]|\d", got.refusal):
                        faults.append(f"/{name} {start} {stray[:40]!r} gets no example and no limit: {got.refusal}")
                    assert "<b>x" not in got.text and all(len(line) < 1000 for line in got.text.splitlines())
    assert not faults


async def test_every_example_is_understood_in_every_language_and_however_it_is_typed(scene):
    for name, command in COMMANDS.items():
        for private in (where for where in (False, True) if command.works(private=where) and name not in LINKED):
            refusal = unread_words(usages(words("en"), private=private)[name], words("en")).text
            bare = await scene.outcome(name, private=private)
            for padding in ("please", "@napoleonbot", "Per favore!"):
                assert (await scene.outcome(name, padding, private=private)).text == bare.text, (name, padding)
            for language in LANGUAGES:
                usage = usages(words(language), private=private)[name]
                for example in usage.examples:
                    for text in (example, example.upper(), example.replace(" ", "\u00a0 ")):
                        got = await scene.outcome(usage.name[1:], text, private=private)
                        assert got.refusal != refusal, (usage.name, text)


async def test_a_number_names_a_table(scene):
    own, other = scene.own, scene.other
    for text in (f"{other.number}", f"table {other.number}", f"Tavolo #{other.number}."):
        asked = await scene.outcome("end", text)
        assert not asked.changes and f"Table {other.number}" in asked.text and f"Table {own.number}" not in asked.text
        assert (await scene.outcome("end", text, admin=False)).refusal
        score = (await scene.outcome("score", text)).text
        assert all(seat.person.name in score for seat in other.seats) and scene.admin.first_name not in score
        assert list((await scene.outcome("table", text)).changes) == [TABLE.name(other.id)]
    for text in (f"{own.number}", "now", "the game", "!"):
        assert (await scene.outcome("end", text)).changes == (await scene.outcome("end")).changes != {}
    assert own.stage is Stage.PLAYING
    for name in ("end", "score", "table"):
        assert "no Table 3" in (await scene.outcome(name, "3")).refusal
        for text in ("0", "match 2", "1 2", "-1", "1.5"):
            assert f"<code>/{name} " in (await scene.outcome(name, text)).refusal
    assert "Send just /pause" in (await scene.outcome("pause", "5")).refusal


async def test_the_words_of_the_scoreboard_and_the_rules(scene):
    async def heading(command):
        name, _, text = command[1:].partition(" ")
        return (await scene.outcome(name, text)).text

    for command, expected in {
        "/ranking month": "this month",
        "/classifica di stasera": "tonight",
        "/ranking Season 1, by rating": "Season 1",
        "/ranking rating": "By rating",
        "/ranking 2017": "no season in 2017",
        "/ranking of old": "<code>/ranking month</code>",
        "/ranking month tonight": "<code>/ranking month</code>",
        "/ranking season 2": "<code>/ranking season 1</code>",
        "/history Bo": "<code>/history 1</code>",
        "/history 2027": "<code>/history 3</code>",
        "/regole asta": "<b>Auction</b>",
        "/help /classifica": "<code>/ranking month</code>",
        "/help me": "/freeseat",
    }.items():
        assert expected in await heading(command), command
    assert "Match 3" in await heading("/history") and "Match 3" not in await heading("/storico partita 2")
    assert "/kick" not in await heading("/help")
