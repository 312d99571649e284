"""Only the bot's way in, from a raw update to its commit: for tests of limits, which send hundreds of commands."""

import itertools
import random
from types import SimpleNamespace

from telegram import Update

from napoleon_tg.bot.inbound.jobs import Job, JobMaker
from napoleon_tg.bot.inbound.throttle import Throttle
from napoleon_tg.bot.outbound.budgets import Budgets
from napoleon_tg.chat.visit import Membership
from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.service import Service
from napoleon_tg.store.backup.snapshot import key_names
from napoleon_tg.store.documents import ACCOUNT, LETTER
from napoleon_tg.store.outbox import Letter
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace

RAISED = Budgets(600_000, 600_000, 100_000)


class BareIntake:
    """People and chats are their ids. Everyone is an admin of every group."""

    def __init__(self, redis, budgets=RAISED):
        self.store, self.seconds = Store(redis, 42), 1.0
        self.service = Service(self.store, Pace(), rng=random.Random(1))
        self._bot, self._numbers = SimpleNamespace(id=42, username="NapoleonBot"), itertools.count(1)
        gateway = SimpleNamespace(bot=self._bot, membership=self._membership)
        self._maker = JobMaker(gateway, Throttle(budgets), None)

    async def send(self, user, text, chat=None, topic=None):
        """The letters that it leads to in that chat."""
        command = {"type": "bot_command", "offset": 0, "length": len(text.split()[0])}
        await self.take(message=self.message(user, chat, topic) | {"text": text, "entities": [command]})
        return [letter.screen for letter in await self.letters() if letter.chat == (chat or user)]

    async def answer(self, *arguments, **options):
        return "\n".join(screen.text for screen in await self.send(*arguments, **options))

    async def tap(self, user, verb, table="", argument="", chat=None, turn=""):
        return await self.tap_data(user, f"1:{verb}:{table}:{turn}:{argument}", chat)

    async def tap_data(self, user, data, chat=None):
        """The toast's text, or None if the tap is not answered."""
        message = self.message(user, chat, None)
        tap = {"id": str(message["message_id"]), "from": message["from"], "chat_instance": "1", "message": message}
        return await self.take(callback_query=tap | {"data": data})

    async def take(self, **content):
        job = self._maker.job(Update.de_json({"update_id": next(self._numbers), **content}, self._bot))
        if not isinstance(job, Job):
            return job and job.text
        return getattr(await self.service.run(job.step, job.seen), "text", "")

    def message(self, user, chat, topic):
        where = {"id": chat, "type": "supergroup", "title": f"Group {-chat}", "is_forum": bool(topic)} if chat else None
        return {
            "message_id": next(self._numbers),
            "date": 1,
            "from": {"id": user, "is_bot": False, "first_name": f"Person{user}"},
            "chat": where or {"id": user, "type": "private"},
        } | ({"message_thread_id": topic, "is_topic_message": True} if topic else {})

    async def letters(self):
        """Empties the outbox."""
        redis, prefix = self.store.redis, self.store.prefix
        names = [name.decode() for name in await redis.zrange(prefix + "queue", 0, -1) if name.startswith(b"letter:")]
        bodies = await self.store.read(names) if names else []
        await redis.delete(*(prefix + name for name in ("queue", *names)))
        return [letter for body in bodies if body and isinstance(letter := LETTER.decode("", body), Letter)]

    async def lobby(self, user, chat, topic=None, command="/new 1"):
        """Opens one, and gives its id."""
        await self.send(user, command, chat, topic)
        return (await self.service.run(lambda work: work.group_at(chat))).tables_in(topic)[-1]

    async def match(self, users, chat, command="/new 1"):
        table = await self.lobby(users[0], chat, command=command)
        for user in users:
            await self.send(user, "/start")
            await self.tap(user, Verb.JOIN, table, chat=chat)
        for _ in range(4 - len(users)):
            await self.tap(users[0], Verb.ADD_COMPUTER, table, chat=chat)
        await self.tap(users[0], Verb.START, table, chat=chat)
        return table

    async def daily(self, user, chat):
        """Posts the day's deal, and taps Play."""
        challenge = (await self.send(user, "/daily", chat))[-1]
        return await self.tap_data(user, challenge.keyboard[0][0].data, chat)

    async def tables_of(self, user):
        account = await self.get(ACCOUNT, user)
        return await self.service.run(lambda work: work.tables(account.tables))

    async def get(self, kind, id_):
        return await self.service.run(lambda work: work.get(kind, id_))

    async def keys(self, start=""):
        return sorted([name async for name in key_names(self.store, start)])

    async def _membership(self, chat, user):
        return Membership.ADMIN
