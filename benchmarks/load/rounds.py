"""One whole round at each table, from the deal to the result: how long it takes, and how often it rings."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from random import Random

from napoleon_tg.sandbox import Change
from napoleon_tg.service import Service
from napoleon_tg.table.ahead import Finish

from .scripted.panel_reading import Sight
from .scripted.players import RESULTS, Players
from .seeding import seed_deal
from .trial import Trial, find_mishaps, open_stage, start_bot


class RoundLog:
    """What the four private chats of one table showed."""

    def __init__(self, players: Players, now: Callable[[], float]) -> None:
        self.players, self._now = players, now
        self.began = self.seconds = 0.0
        self.sounds = self.settled_with = 0
        """`settled_with` is the tricks left, including the current one, when Finish round first appeared."""
        self.made = False
        self.ended = asyncio.Event()
        for person in players.people:
            person.chat.watch(self._on_change)

    def _on_change(self, change: Change) -> None:
        message = change.message
        if self.ended.is_set() or change.kind == "deleted":
            return
        self.began = self.began or self._now()
        self.sounds += change.kind == "sent" and message.sound
        if (sight := Sight.of(message, "")) and Finish() in sight.buttons:
            self.settled_with = max(self.settled_with, sight.tricks_left)
        if any(result in message.text for result in RESULTS):
            self.seconds, self.made = self._now() - self.began, RESULTS[0] in message.text
            self.players.stop()
            self.ended.set()


@dataclass(frozen=True)
class Rounds:
    logs: list[RoundLog]
    calls: Counter[tuple[str, int]]
    mishaps: list[str]


async def play_rounds(trial: Trial) -> Rounds:
    """The seed alone decides the deals. A round that outlasts the trial's seconds is a mishap."""
    async with AsyncExitStack() as stack:
        stage = await open_stage(stack, trial)
        logs = [RoundLog(players, stage.telegram.clock.now) for players in stage.tables]
        bot = await start_bot(stack, trial, stage)
        service = Service(stage.store, trial.pace, rng=Random(trial.seed))
        for players in stage.tables:
            players.start(0)
            await seed_deal(service, players)
            await asyncio.sleep(trial.think / trial.tables)
        with suppress(TimeoutError):
            async with asyncio.timeout(trial.seconds):
                for log in logs:
                    await log.ended.wait()
        bot.check()
        mishaps = find_mishaps(stage, bot)
        if unended := sum(not log.ended.is_set() for log in logs):
            mishaps.append(f"{unended} rounds did not end within {trial.seconds:g} s")
        return Rounds(logs, stage.telegram.counts.copy(), mishaps)
