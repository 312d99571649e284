"""One process of the bot: builds the parts, and runs them until it is cancelled."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress

from ..background import repairs, scratch
from ..background.thinker import Thinker
from ..background.ticker import Ticker
from ..chat.limits.allowed_chats import AllowedChats
from ..config import Settings
from ..health import Cause
from ..metrics import MOVES
from ..service import Service, Work
from ..store import app_address
from ..store.backup.dated import KEPT_DAYS, DatedBackups
from ..store.checkup import loss_warnings
from ..store.connect import connect, require_scripts
from ..store.store import Store, StoreDown
from ..table import Pace
from ..tasks import Background
from .api.gateway import Gateway
from .api.setup import log_in, register_menu
from .api.transport import make_bot
from .app.acts import Acts
from .app.feed import Feed
from .app.files import TELEGRAM, Embedding
from .app.polls import Polls
from .app.routes import AppRoutes
from .http import serving
from .inbound.intake import Intake
from .inbound.jobs import JobMaker
from .inbound.polling import Poller
from .inbound.throttle import Throttle
from .inbound.webhook import Webhook
from .leader import Leader
from .outbound.budgets import Budgets
from .outbound.painter import Painter
from .watch import Watch

log = logging.getLogger(__name__)

STARTING = Cause("the bot is starting", "wait")
DEAD_LOOP = Cause(
    "a loop has stalled or crashed", "restart the bot, and report the log's 'A loop has crashed' as a bug"
)


async def run_bot(settings: Settings, *, throwaway: bool = False, embedding: Embedding = TELEGRAM) -> None:
    """Runs one worker. If the store is a `throwaway` one, no backups are made."""
    bot = make_bot(settings.require_token(), settings.api_url, settings.proxy)
    async with connect(settings) as redis:
        store = Store(redis, settings.bot_id)
        await require_scripts(store)
        local = settings.redis_url is None and not throwaway
        backups = DatedBackups(settings.data_dir, settings.bot_id) if local else None
        try:
            await Worker(settings, store, Gateway(bot, settings.proxy), backups, embedding).run()
        finally:
            await bot.request.shutdown()


class Worker:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        gateway: Gateway,
        backups: DatedBackups | None,
        embedding: Embedding = TELEGRAM,
    ) -> None:
        self._settings, self._gateway, self._backups = settings, gateway, backups
        self._budgets = Budgets(
            settings.group_calls_per_minute, settings.private_calls_per_minute, settings.calls_per_second
        )
        pace = Pace(settings.turn_seconds, settings.computer_seconds, settings.round_pause_seconds)
        self._thinker = thinker = Thinker()
        self._service = Service(
            store,
            pace,
            on_commit=self._committed,
            on_outage=self._store_down,
            on_recovery=self._recovered,
            can_search=lambda: thinker.able,
        )
        allowed_chats = (
            AllowedChats(settings.allowed_chats, members_only=settings.members_only) if settings.allowed_chats else None
        )
        throttle = Throttle(self._budgets)
        maker = JobMaker(gateway, throttle, allowed_chats, KEPT_DAYS if backups else 0)
        self._feed, self._app = Feed(store), None
        if settings.app_url:
            store.share_changes()
            gateway.app_url = settings.app_url
            acts = Acts(self._service, maker, throttle, allowed_chats, thinker)
            polls = Polls(self._service, self._feed, maker, throttle, allowed_chats, acts.left)
            self._app = AppRoutes(
                settings.app_url, embedding, settings.require_token(), lambda: self._service.clock(), polls, acts
            )
        self._intake = Intake(self._service, gateway, maker, self._thinker)
        self._webhook = Webhook(settings.webhook_url, gateway, self._intake) if settings.webhook_url else None
        self._leader = Leader(store, self._lead)
        self._painter: Painter | None = None
        self._ticker: Ticker | None = None
        self._source: Webhook | Poller | None = None
        self._started = False
        self._node = store.node
        """The cluster's node that had the keys at the start. It is forgotten once this worker has led."""

    async def run(self) -> None:
        store = self._service.store
        watch = Watch(
            self._settings,
            store,
            self._causes,
            lambda: self._leader.worker if self._leader.leading() else None,
            self._laps,
        )

        async def health() -> list[Cause]:
            return await watch.causes() or ([] if self._started else [STARTING])

        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._thinker.close)
            stack.push_async_callback(self._intake.close)
            if self._settings.port is not None:
                await stack.enter_async_context(serving(self._settings, store, health, self._webhook, self._app))
            chores = Background()
            stack.push_async_callback(chores.close)
            chores.start(watch.run())
            chores.start(asyncio.to_thread(scratch.sweep))
            await log_in(self._gateway, self._settings.proxy)
            self._service.bot = self._gateway.bot.username
            await self._prepare_store(store)
            chores.start(register_menu(self._gateway))
            if self._backups:
                chores.start(self._backups.keep(store))
            if self._webhook:
                self._webhook.opened.set()
            if self._app:
                with suppress(StoreDown):
                    await app_address.forget_refusal(store)
                chores.start(self._feed.run())
                self._app.opened = True
            way = "webhook" if self._webhook else "polling"
            data = "" if self._settings.redis_url else f", with its data in {self._settings.data_dir}"
            log.info("Running as @%s, by %s%s", self._gateway.bot.username, way, data)
            self._started = True
            await self._leader.run()

    async def _prepare_store(self, store: Store) -> None:
        """Makes the store ready for use. The bot writes nothing to it until this is done."""
        if self._backups:
            await self._backups.before_a_newer_format(store)
        if self._settings.redis_url is None:
            # The data folder's lock proves that no other worker is running, so any lease was left by a crash.
            with suppress(StoreDown):
                await store.break_lease()
        else:
            for warning in await loss_warnings(store):
                log.warning("%s", warning)

    def _causes(self) -> Iterator[Cause]:
        yield from self._gateway.reach.causes()
        if self._webhook and self._webhook.cause:
            yield self._webhook.cause
        if self._started and not self._leader.alive:
            yield DEAD_LOOP

    async def _lead(self) -> None:
        # In a cluster, a failover may lie before any term but the first, even if the keys are back on the same node.
        if self._service.store.node != self._node:
            # This comes before the painter starts, which sends the prompts of the tables that it inherits again.
            await repairs.repaint_all(self._service)
        self._node = None
        leading = self._leader.leading
        self._source = source = self._webhook or Poller(self._gateway, self._intake, leading)
        self._painter = Painter(
            self._service, self._gateway, self._budgets, self._thinker, self._leader.worker, leading
        )
        self._ticker = Ticker(self._service, self._thinker, source, leading)
        async with asyncio.TaskGroup() as duties:
            for duty in (source, self._ticker, self._painter):
                duties.create_task(duty.run())
            duties.create_task(self._leader.listen(self._look_for_work))
            duties.create_task(repairs.keep_timers(self._service.store, self._ticker.look))

    def _laps(self) -> dict[str, int]:
        if not (self._leader.leading() and self._ticker and self._painter):
            return {}
        polling = {"polling": self._source.laps} if isinstance(self._source, Poller) else {}
        return {"the ticker": self._ticker.laps, **self._painter.laps, **polling}

    def _look_for_work(self) -> None:
        if self._painter and self._ticker:
            self._painter.committed()
            self._ticker.look()

    def _recovered(self) -> None:
        self._feed.distrust()
        self._look_for_work()

    def _committed(self, work: Work) -> None:
        if self._app:
            self._feed.changed(work.written)
        if work.moves:
            MOVES.inc(work.moves)
        if work.needs_search:
            self._thinker.warm()
        if self._painter and work.has_paint:
            self._painter.committed()
        if self._ticker and (when := work.earliest_timer) is not None:
            self._ticker.timer_set(when)

    def _store_down(self) -> None:
        if self._ticker:
            self._ticker.store_down()
