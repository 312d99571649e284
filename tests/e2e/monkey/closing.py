"""Every table can finish. The store says which are left and who sits there; all else is done on the phones."""

import asyncio
import time
from math import inf

from napoleon_tg.screens.common.buttons import Verb, read_press
from napoleon_tg.store.documents import TABLE
from napoleon_tg.table import Stage
from napoleon_tg.table.kinds import MatchKind
from napoleon_tg.table.state import asked_to_end
from tests.e2e.monkey.town import offers, prompt_words, version
from tests.support.waiting import TIMEOUT

AGAIN_SECONDS = 2
"""Somebody does the same thing again if it has had no effect by then."""


class Closing:
    def __init__(self, monkey, store, tables):
        self._monkey, self._town, self._store, self._tables = monkey, monkey.town, store, tables
        self._done = {}

    async def play(self, turns, whole):
        """So many more moves at each table, and all at the furthest few of each kind.

        Nobody asks for a panel: the prompt must be there.
        """
        last = {id_: table.turn + turns for id_, table in self._tables.items()}
        furthest = sorted(self._tables.values(), key=lambda table: -table.turn)
        for kind in MatchKind:
            last |= {table.id: inf for table in [table for table in furthest if table.kind is kind][:whole]}

        def goes_on(table):
            return table.stage is Stage.PLAYING and table.kind.is_dealt and table.seated and table.turn < last[table.id]

        await self._while(goes_on, self._move)

    async def end(self):
        await self._while(lambda table: table.stage is not Stage.OVER, self._ask_to_end)

    async def _while(self, is_left, step):
        ids, progress, deadline = list(self._tables), None, 0
        while ids:
            bodies = await self._store.read([*map(TABLE.name, ids)])
            tables = list(filter(is_left, map(TABLE.decode, ids, bodies)))
            ids, turns = [table.id for table in tables], [table.turn for table in tables]
            if turns != progress:
                progress, deadline = turns, time.monotonic() + 2 * TIMEOUT
            assert time.monotonic() < deadline, f"{ids} cannot go on in {step.__name__}. The first is {tables[0]}"
            for table in tables:
                step(table)
            await asyncio.sleep(0.03)
            await self._monkey.wait()

    def _move(self, table):
        if table.paused:
            for person in self._people(table.seated):
                for message, button in self._buttons(table, person.chat, Verb.RESUME, Verb.BACK):
                    self._push(person, message, button)
        elif table.prompted:
            for message, button in self._buttons(table, self._town.person(table.prompted.id).chat, Verb.GESTURE):
                if read_press(button.callback_data).turn == table.turn and prompt_words(message):
                    if self._is_due(version(message)):
                        self._monkey.answer(message)
                    return

    def _ask_to_end(self, table):
        """Its players vote in private, and again if only a last vote is missing. With nobody to ask, an admin does."""
        asked = asked_to_end(table)
        group = None if asked or not table.venue else self._town.group_at(table.venue.chat)
        topic = table.venue.topic if group else None
        voters = self._people(table.known[user] for user in asked - {*table.end_votes} or asked)
        for person in [group.owner] if group else voters:
            if answer := next(self._buttons(table, group or person.chat, Verb.END), None):
                self._push(person, *answer)
            if self._is_due(person, group, topic, seconds=AGAIN_SECONDS if answer else 0.3):
                self._monkey.send(person, "/end", group, topic)

    def _push(self, person, message, button):
        if self._is_due(person, version(message), button):
            self._monkey.push(person, message, button)

    def _is_due(self, *deed, seconds=AGAIN_SECONDS):
        if due := self._done.get(deed, 0) <= time.monotonic():
            self._done[deed] = time.monotonic() + seconds
        return due

    def _people(self, seated):
        return [self._town.person(person.id) for person in seated]

    def _buttons(self, table, chat, *verbs):
        """A message that its reader has deleted counts too, since Telegram tells the bot nothing of that."""
        for message in (*self._town.messages([chat], depth=None), *self._town.deleted[chat.id]):
            yield from (
                (message, button)
                for verb in verbs
                for button in offers(message, verb)
                if table.id in button.callback_data
            )
