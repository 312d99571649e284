"""Drives the bot in the test's own process. Each call returns when all that follows from it has been painted."""

import asyncio
from datetime import UTC, datetime, timedelta

from napoleon_tg.store.backup.snapshot import key_names
from napoleon_tg.store.store import BELL

from .club import Club, boards
from .players import Player
from .running.in_process import InProcessBot
from .scores.made_up_past import Season
from .waiting import TIMEOUT


class Desk(Club):
    """People, groups and messages are the sandbox's. From `Club` come `group`, `lobby`, `table`, `finish` and `run`.

    A group's first member is its admin, and `group.promote(person)` makes another.
    """

    def __init__(self, telegram, bot):
        assert isinstance(bot, InProcessBot), "The desk is for tests/handlers/ and tests/unit/"
        super().__init__(telegram, bot)
        self.season = Season(self._store.redis, telegram.bot.id, bot.now)
        """`await desk.season.play(group, people)` gives a group a finished match in a few milliseconds."""

    def person(self, first_name, last_name=None, *, username=None, language="en"):
        return self.telegram.person(first_name, last_name, username=username, language_code=language)

    # Acting.

    async def send(self, person, text, group=None, **options):
        """The bot's new messages in that chat. `options` are `topic`, `reply_to` and `mention`."""
        await self.settled()
        sent = person.send(text, group, **options)
        await self.settled()
        return [message for message in (group or person.chat).bot_messages if message.id > sent.id]

    async def ask(self, person, text, group=None, **options):
        """The same, where exactly one message must come."""
        replies = await self.send(person, text, group, **options)
        assert len(replies) == 1, f"{text} got {len(replies)} replies:\n" + "\n---\n".join(map(str, replies))
        return replies[0]

    async def tap(self, person, label, where=None):
        """The tap's answer, with its `text`, `alert` and `url`.

        `where` is a message, or the group in which to find the newest such button. By default it is the private chat.
        """
        await self.settled()
        where = where or person.chat
        if hasattr(where, "newest"):
            message = where.newest(button=label)
            assert message, f"No message has a button {label!r}:\n{where.transcript(5)}"
        else:
            message = self.current(where) or where
        answer = await person.tap(message, label)
        await self.settled()
        return answer

    async def settled(self):
        """Returns once no update, due timer or message is left. A table of computers alone plays to its end first."""
        store = self._store
        async with asyncio.timeout(TIMEOUT):
            while (
                self.telegram.updates.pending
                or await store.timers(self.bot.now(), 1)
                or await store.redis.exists(store.prefix + "queue")
                or self.bot.busy
            ):
                self.bot.look_for_work()
                await asyncio.sleep(0.003)

    # Seeing.

    def current(self, message):
        """The message as it stands after any edits, or None if it has been deleted."""
        return self.telegram.chats[message.chat_id].by_id.get(message.id)

    def board(self, group):
        """The newest one in an English group. A `Table` knows its own, in any language."""
        return next(reversed(boards(group)), None)

    def panel(self, person):
        return Player(person).panel

    async def get(self, kind, id_):
        """A stored document."""
        return await self.run(lambda work: work.get(kind, id_))

    async def keys(self, start=""):
        return sorted([name async for name in key_names(self._store, start)])

    # The clock. It also runs by itself, and rates and flood budgets go by the machine's.

    @property
    def now(self):
        return datetime.fromtimestamp(self.bot.now(), UTC)

    def set_clock(self, when):
        """For the start of a test that needs a certain date: nothing falls due or expires."""
        self._move_clock(when.timestamp() - self.bot.now())

    async def pass_time(self, **duration):
        """`await desk.pass_time(days=7)`: each timer on the way runs at its own time, and keys expire."""
        await self.pass_time_until(self.now + timedelta(**duration))

    async def pass_time_until(self, when):
        await self.settled()
        while (end := when.timestamp()) > self.bot.now():
            due = await self._store.timers(end, 1)
            seconds = max(0, (due[0][1] if due else end) - self.bot.now())
            await self._age_keys(seconds)
            self._move_clock(seconds)
            await self.settled()

    def _move_clock(self, seconds):
        self.bot.seconds_ahead += seconds
        self.telegram.clock.advance(seconds)

    async def _age_keys(self, seconds):
        redis, prefix = self._store.redis, self._store.prefix
        for name in await self.keys():
            # The lease and the bells belong to the worker, which has not been away.
            if not name.startswith(("lease", BELL)) and (left := await redis.pttl(prefix + name)) > 0:
                await redis.pexpire(prefix + name, left - round(1000 * seconds))
