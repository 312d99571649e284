"""Why Telegram has refused the app's address, kept for `doctor`, which cannot ask without writing to somebody."""

from .store import HEALTH, Store

_KEY = HEALTH + "app"
_KEPT_SECONDS = 30 * 24 * 3600


async def note_refusal(store: Store, reason: str) -> None:
    with store.calling():
        await store.redis.set(store.prefix + _KEY, reason, ex=_KEPT_SECONDS)


async def forget_refusal(store: Store) -> None:
    with store.calling():
        await store.redis.delete(store.prefix + _KEY)


async def refusal(store: Store) -> str:
    [reason] = await store.read([_KEY])
    return reason.decode(errors="replace")
