from napoleon_tg.bot.outbound.backlog import Backlog
from napoleon_tg.bot.outbound.budgets import Budgets
from napoleon_tg.screens import Screen
from napoleon_tg.store.outbox import Letter
from napoleon_tg.store.store import Lease, Store
from napoleon_tg.store.transaction import Cache, Transaction


async def test_a_letter_leaves_the_outbox_though_the_one_that_it_replaced_is_settled_after_it(redis_server):
    """A refusal of the call in flight drops the chat's waiting letters first."""
    async with redis_server.client() as redis:
        store, taken = Store(redis, 1), []
        await store.lease("worker", Lease.TAKE, 600)
        backlog = Backlog(store, "worker", Budgets(20, 60, 30))
        for text in ("Older", "Newer"):
            transaction = Transaction(store, Cache())
            transaction.post(Letter(-5, Screen(text)), "menu")
            await transaction.commit()
            await backlog.exchange()
            taken.append(backlog.waiting[-5].queue.take(0, fair=False))
        for post in reversed(taken):
            backlog.posted(post)
        await backlog.exchange()
        assert not await redis.exists(store.prefix + "queue", store.prefix + "letter:-5:menu")
