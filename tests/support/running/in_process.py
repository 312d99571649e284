"""The real worker as a task of the test's own process, on fakeredis. They stand in for BotProcess and RedisServer."""

import asyncio
import io
import logging
import random
import time

from fakeredis import FakeAsyncRedis, FakeServer

from napoleon_tg.bot.api.gateway import Gateway
from napoleon_tg.bot.api.transport import make_bot
from napoleon_tg.bot.worker import Worker
from napoleon_tg.config import Settings
from napoleon_tg.store.store import Store
from napoleon_tg.tasks import cancel
from tests.support.waiting import until

from .bot_process import FULL_SPEED


class FakeRedisServer:
    url = "unix:///nonexistent/fakeredis"
    """Only for the bot's settings. Nothing listens there: use `client`."""

    def __init__(self):
        self._server = FakeServer()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    def client(self):
        return FakeAsyncRedis(server=self._server, protocol=2)


class ThreadRunner:
    """Stands in for the runner of the search, which then loads only once for all the tests of a process."""

    def __init__(self, niceness, idle_seconds):
        self.pid, self.environment = 1, {}

    def run(self, call, seconds):
        return asyncio.get_running_loop().run_in_executor(None, call)

    def stay(self):
        pass

    async def stop(self):
        pass


class InProcessBot:
    """`settings` are named as environment variables; None unsets one. Its deals are seeded."""

    def __init__(self, telegram, folder, redis_server, **settings):
        self.telegram = telegram
        self.redis = redis_server.client
        self.settings = {
            "TELEGRAM_BOT_TOKEN": telegram.token,
            "TELEGRAM_API_URL": telegram.url,
            "NAPOLEON_DATA_DIR": folder / "data",
            **FULL_SPEED,
            **settings,
        }
        self.seconds_ahead = 0.0
        """How far the time by which it plays is ahead of the machine's."""
        self._rng = random.Random(folder.name)
        self._task = self._worker = None
        self._log = logging.StreamHandler(io.StringIO())
        self._log.setFormatter(logging.Formatter("- %(levelname)s %(name)s: %(message)s"))

    @property
    def log(self):
        return self._log.stream.getvalue()

    @property
    def running(self):
        return self._task is not None and not self._task.done()

    @property
    def busy(self):
        """Whether it is serving a timer or calling Telegram."""
        return bool(self._worker._ticker._serving or self._worker._painter._calls)

    def now(self):
        return time.time() + self.seconds_ahead

    def look_for_work(self):
        """Makes it read its timers and its queue now, and note down what it has sent."""
        self._worker._look_for_work()

    async def start(self, **settings):
        assert not self.running, "The bot is already running"
        self.settings |= settings
        assert self.settings["TELEGRAM_API_URL"], "Without TELEGRAM_API_URL the bot would call the real Telegram"
        given = {name: str(value) for name, value in self.settings.items() if value is not None}
        polls = self.telegram.updates.polls
        self._task = asyncio.create_task(self._run(Settings.model_validate(given)))
        await until(lambda: not self.running or self.telegram.updates.polls > polls)
        if not self.running:
            self._task.result()
        return self

    async def stop(self):
        task, self._task = self._task, None
        await cancel(task)
        self.telegram.updates.end_poll()
        if not task.cancelled():
            task.result()

    async def restart(self, **settings):
        await self.stop()
        await self.start(**settings)

    async def close(self):
        if self._task:
            await self.stop()

    async def _run(self, settings):
        bot = make_bot(settings.require_token(), settings.api_url)
        logger = logging.getLogger("napoleon_tg")
        level = logger.level
        logger.setLevel(logging.INFO)
        logging.root.addHandler(self._log)
        try:
            async with self.redis() as redis:
                self._worker = Worker(settings, Store(redis, settings.bot_id), Gateway(bot, None), None)
                self._worker._service.clock, self._worker._service.rng = self.now, self._rng
                await self._worker.run()
        finally:
            await bot.request.shutdown()
            logging.root.removeHandler(self._log)
            logger.setLevel(level)
