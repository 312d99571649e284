"""Who gets a verdict when many are asked for, and what happens when the coach fails."""

import asyncio
from itertools import count

import pytest

from napoleon_tg.bot.outbound import verdicts
from napoleon_tg.bot.outbound.chat_queue import Post
from napoleon_tg.screens import Screen
from napoleon_tg.store.letter_sorts import VerdictLetter
from napoleon_tg.store.outbox import Coaching, Hand
from tests.support.waiting import until


class Desk:
    """Stands for the painter's backlog, and for the thinker."""

    able = True

    def __init__(self):
        self.verdicts, self.numbers, self.texts = verdicts.Verdicts(self, self), count(), {}
        self.open, self.asked = asyncio.Event(), 0

    def add(self, chat, post, again):
        self.texts[post.number] = post.letter.screen.text

    def ask(self, reader, notation, made_for=()):
        letter = VerdictLetter(reader, Screen("Coach"), Coaching(Hand(notation, reader, made_for), "en", False))
        self.verdicts.begin(Post(f"{reader}:{notation}", number := next(self.numbers), letter, 0), letter)
        return number

    async def answer(self, number):
        await until(lambda: number in self.texts)
        return self.texts[number]

    async def verdict(self, hand):
        await self.open.wait()
        self.asked += 1
        if hand.notation == "bad":
            raise ChildProcessError("gone")
        return ()


@pytest.fixture
async def desk():
    desk = Desk()
    yield desk
    await desk.verdicts.close()


async def test_one_person_has_a_limit_which_spares_others_and_comes_back(desk, monkeypatch):
    desk.open.set()
    for number in range(verdicts.LIMIT):
        assert "no clear mistake" in await desk.answer(desk.ask(1, str(number)))
    assert "too many rounds" in await desk.answer(desk.ask(1, "another"))
    assert "no clear mistake" in await desk.answer(desk.ask(1, "0")) and desk.asked == verdicts.LIMIT
    assert "I skipped" in await desk.answer(desk.ask(2, "another", made_for=(3,)))
    monkeypatch.setattr(verdicts, "LIMIT_SECONDS", 0)
    assert "no clear mistake" in await desk.answer(desk.ask(1, "another"))


async def test_only_so_many_wait_and_a_repeat_takes_no_place(desk):
    for reader in range(verdicts.MOST_WAITING):
        desk.ask(reader, "round")
    repeat = desk.ask(0, "round")
    assert "too many rounds" in await desk.answer(desk.ask(99, "round"))
    desk.open.set()
    await until(lambda: len(desk.texts) == verdicts.MOST_WAITING + 1)
    assert repeat in desk.texts and desk.asked == verdicts.MOST_WAITING


async def test_a_coach_that_fails_says_so_and_serves_the_next(desk):
    desk.open.set()
    assert "could not judge" in await desk.answer(desk.ask(1, "bad"))
    assert "no clear mistake" in await desk.answer(desk.ask(1, "good"))
