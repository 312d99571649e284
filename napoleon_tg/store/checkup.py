"""Whether the store can keep a game. Nothing here writes to it."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError, ResponseError

from ..config import Settings
from ..errors import Fatal
from ..health import Finding, Severity, fault, ok, warning
from . import app_address
from .connect import connect_or_fail
from .local.trouble import local_trouble
from .outages import FORBIDDEN
from .pulse import take_pulse
from .store import OLDEST_SERVER, Store

_NEARLY_FULL = 0.9
_TIMEOUT_SECONDS = 10


async def check_store(settings: Settings) -> AsyncIterator[Finding]:
    try:
        async with connect_or_fail(settings, own=False) as redis:
            store = Store(redis, settings.bot_id if settings.token else 0)
            facts = await _facts(store)
            yield _version(facts, "at REDIS_URL" if settings.redis_url else f"in {settings.data_dir}")
            if store.node and settings.token:
                yield _shard(store.node, facts)
            for finding in (_persistence(facts), _eviction(facts)):
                yield finding
            async for finding in _running_findings(store, settings, facts):
                yield finding
    except Fatal as error:
        yield fault(str(local_trouble(settings.data_dir) or error) if settings.redis_url is None else str(error))


async def loss_warnings(store: Store) -> list[str]:
    """The warnings to give at the bot's start, if the server may lose or evict keys.

    What the server does not tell is left to `doctor`.
    """
    with suppress(RedisError, OSError):
        facts = await _facts(store)
        checks = {"aof_enabled": _persistence, "maxmemory_policy": _eviction}
        findings = [check(facts) for told, check in checks.items() if told in facts]
        return [finding.text for finding in findings if finding.severity is not Severity.OK]
    return []


async def _running_findings(store: Store, settings: Settings, facts: dict[str, Any]) -> AsyncIterator[Finding]:
    cause, of_leader = await take_pulse(store, _TIMEOUT_SECONDS)
    if settings.redis_url is None:
        cause = local_trouble(settings.data_dir) or cause
    if cause:
        # Without a token, the bot's own keys are not known, and the store may rightly forbid all others.
        if settings.token or cause is not FORBIDDEN:
            yield fault(settings.mask(str(cause)))
        return
    if (limit := facts.get("maxmemory")) and (share := facts.get("used_memory", 0) / limit) > _NEARLY_FULL:
        yield fault(f"The store uses {share:.0%} of its memory limit, and games halt when it is full: raise maxmemory.")
    if settings.token:
        tables, backlog = await store.sizes()
        sizes = f"Live tables: {tables}; waiting to be sent: {backlog}."
        if await store.redis.exists(store.prefix + "lease"):
            yield ok(f"A bot is running on this store. {sizes}")
        elif tables:
            yield warning(f"No bot is running on this store, or it hangs. {sizes} Start it with 'napoleon-tg run'.")
        else:
            yield ok(f"No bot is running on this store. {sizes}")
    if settings.token and settings.app_url and (reason := await app_address.refusal(store)):
        yield fault(reason)
    for cause in of_leader:
        yield fault(f"The running bot says that games cannot go on. {cause}")


async def _facts(store: Store) -> dict[str, Any]:
    """What the server with the bot's keys says of itself. Hosted ones often refuse CONFIG, or parts of INFO."""
    facts: dict[str, Any] = {}
    async with store.on_one_server() as server:
        with suppress(ResponseError):
            facts |= await server.redis.info()
        with suppress(ResponseError):
            facts["save"] = (await server.redis.config_get("save")).get("save")
    return facts


def _version(facts: dict[str, Any], place: str) -> Finding:
    # Valkey also gives a redis_version, for old clients.
    name = "Valkey" if "valkey_version" in facts else "Redis"
    version = str(facts.get(f"{name.lower()}_version", ""))
    if not version:
        return warning(f"The store {place} does not tell its version: make sure that it is 6.2 or later.")
    if tuple(map(int, re.findall(r"\d+", version))) < OLDEST_SERVER:
        return fault(f"The store {place} is {name} {version}, which is too old: upgrade it to 6.2 or later.")
    return ok(f"The store {place} is {name} {version}.")


def _shard(node: str, facts: dict[str, Any]) -> Finding:
    place = f"It is a cluster, and the bot's keys are on the node {node}"
    if facts.get("connected_slaves") == 0:
        return warning(f"{place}, which has no replica to take over from it: add one.")
    return ok(f"{place}.")


def _persistence(facts: dict[str, Any]) -> Finding:
    cure = "set 'appendonly yes' in its configuration, or choose a plan with persistence"
    if "aof_enabled" not in facts:
        return warning("The store does not tell whether it has persistence: ask its provider, and make backups.")
    if "err" in (facts.get("aof_last_write_status"), facts.get("rdb_last_bgsave_status")):
        return fault("The store's persistence has failed: free some space on its disk, and read its log.")
    if facts["aof_enabled"]:
        return ok("Persistence is on: every write goes to an append-only file.")
    if facts.get("save") == "":
        return fault(f"Persistence is off, so a restart of the store loses every game and score: {cure}.")
    if "save" not in facts:
        return warning(f"Persistence is by snapshots at best, so a restart of the store may lose every game: {cure}.")
    return warning(f"Persistence is by snapshots at best, so a crash of the store loses the latest moves: {cure}.")


def _eviction(facts: dict[str, Any]) -> Finding:
    cure = "set 'maxmemory-policy noeviction' in its configuration"
    match facts.get("maxmemory_policy"):
        case "noeviction":
            return ok("The eviction policy is noeviction.")
        case None:
            return warning(f"The store does not tell its eviction policy: {cure}.")
        case policy:
            lost = "reviews, and count an update twice" if policy.startswith("volatile") else "games and scoreboards"
            return fault(f"The eviction policy is {policy}, so a full store would drop {lost}: {cure}.")
