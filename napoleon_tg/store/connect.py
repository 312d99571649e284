"""A client for the store: the server or cluster at REDIS_URL, or else the local one."""

import asyncio
import logging
import os
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, cast

import certifi
from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis, UnixDomainSocketConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from ..config import Settings
from ..errors import Fatal
from .cluster import ABSENT, Cluster, other_nodes
from .outages import ELSEWHERE, FORBIDDEN, MOVING, UNKNOWN, cause_of
from .pulse import take_pulse
from .store import Store, StoreDown, key_prefix

_log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 5
_POOL: dict[str, Any] = {
    # The smallest hosted plans allow 20 connections.
    "max_connections": 16,
    "timeout": 2 * _TIMEOUT_SECONDS,
    "socket_timeout": _TIMEOUT_SECONDS,
    "socket_connect_timeout": _TIMEOUT_SECONDS,
    # Only the caller knows whether a command may be sent twice. The pool itself replaces a closed connection.
    "retry": Retry(NoBackoff(), 0),
}
# The shape of replies must depend neither on redis-py's version nor on options in a URL shared with another program.
_REPLIES = {"protocol": 2, "decode_responses": False}
_UNCHECKED = "or set NAPOLEON_REDIS_VERIFY=no, as Heroku needs, which encrypts but does not check who answers"
# These are in the error's text when only one side speaks TLS.
_WRONG_SCHEME = ("closed by server", "reset by peer", "timeout", "ssl", "protocol error")


@asynccontextmanager
async def connect(settings: Settings, *, own: bool = True) -> AsyncIterator[Redis | Cluster]:
    """Gives a client to which the server has just answered, or raises Fatal.

    With no REDIS_URL, the local server runs for as long as the block does. If another process is already running it,
    that is Fatal too, unless `own` is False: then the two share it.
    """
    async with AsyncExitStack() as stack:
        if settings.redis_url is not None:
            pool = _pool_for(settings.redis_url.get_secret_value(), verify=settings.redis_verify)
        elif sys.platform == "win32":
            raise Fatal("There is no local server on Windows: set REDIS_URL to a Redis or Valkey server.")
        else:
            from .local.server import local_server  # It needs fcntl, which Windows lacks.

            socket = await stack.enter_async_context(local_server(settings.data_dir, own=own))
            pool = BlockingConnectionPool(connection_class=UnixDomainSocketConnection, path=socket, **_POOL)
        pool.connection_kwargs.update(_REPLIES)
        client = Redis.from_pool(pool)
        stack.push_async_callback(client.aclose)
        try:
            await _ping(client)
        except (TypeError, ValueError):  # redis-py hands a URL's unknown options to its first connection.
            raise _bad_option() from None
        except (exceptions.RedisError, OSError) as error:
            raise Fatal(_explain(error, pool.connection_kwargs, settings)) from None
        cluster = await _cluster_of(client, settings, stack) if settings.redis_url else None
        yield cluster or client


@asynccontextmanager
async def connect_or_fail(settings: Settings, *, own: bool) -> AsyncIterator[Redis | Cluster]:
    """Like `connect`, for a command that does not wait for an outage to end. Every failure of the store is Fatal."""
    async with connect(settings, own=own) as client:
        try:
            yield client
        except (exceptions.RedisError, StoreDown) as error:
            cause = error.cause if isinstance(error, StoreDown) else cause_of(error)
            if cause is MOVING or (cause is ELSEWHERE and isinstance(client, Cluster)):
                raise Fatal("The bot's keys are moving to another node of the cluster: try again after that.") from None
            if cause is ELSEWHERE:
                raise Fatal(str(cause)) from None
            # The library would quote the command that failed, and with it a document.
            said = str(error).rpartition("caused error: ")[2].rstrip(".") or type(error).__name__
            raise Fatal(f"The store failed ({settings.mask(said)}): mend that, and try again.") from None


async def require_scripts(store: Store) -> None:
    """Raises Fatal if the server will not let the bot's scripts write, or is the wrong node of a cluster.

    An outage raises nothing, since the bot waits for it to end.
    """
    cause = (await take_pulse(store)).cause
    if (cause and cause.what in (FORBIDDEN.what, UNKNOWN.what)) or (cause is ELSEWHERE and not store.cluster):
        raise Fatal(str(cause))


async def _cluster_of(client: Redis, settings: Settings, stack: AsyncExitStack) -> Cluster | None:
    """The client for the whole cluster, if this server is a node of one.

    A node that has the bot's keys is used alone if the addresses that it announces cannot be reached, as behind a
    forwarded port.
    """
    if (nodes := await other_nodes(client)) is None:
        return None
    prefix, target = key_prefix(settings.bot_id if settings.token else 0), client.connection_pool.connection_kwargs
    key, cluster = prefix + ABSENT, None
    with suppress(exceptions.RedisError, exceptions.RedisClusterException):
        # Valkey's clusters have numbered databases, but the cluster client would open database 0.
        if "host" in target and not target.get("db"):
            cluster = cast(Cluster, await stack.enter_async_context(Cluster(client.connection_pool, nodes, prefix)))
            await cluster.exists(key)
            return cluster
    try:
        await client.exists(key)
    except exceptions.RedisError:
        return cluster  # It may be in the middle of a failover, which the bot waits out.
    _log.warning(
        "Of its cluster, only the node in REDIS_URL can be used, so games stop if the bot's keys leave it: "
        "name it by host and port with database 0, allow COMMAND, and let this machine reach the other nodes."
    )
    return None


def _pool_for(url: str, *, verify: bool) -> BlockingConnectionPool:
    # Keep-alives find a connection that a firewall dropped while it sat in the pool.
    tcp = {} if url.startswith("unix:") else {"socket_keepalive": True}
    try:
        pool = BlockingConnectionPool.from_url(url, **_POOL, **tcp)
    except (TypeError, ValueError):
        raise _bad_option() from None
    if url.startswith("rediss:"):
        options = pool.connection_kwargs
        for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
            if name in options and not os.access(options[name], os.R_OK):
                raise Fatal(f"Cannot read the file that {name} names in REDIS_URL: mend its path, or take it out.")
        if not verify:
            options.update(ssl_cert_reqs="none", ssl_check_hostname=False)
        # These are trusted as well as the system's authorities, since Python on macOS may know of none.
        options.setdefault("ssl_ca_certs", certifi.where())
    return pool


def _bad_option() -> Fatal:
    return Fatal("REDIS_URL has an unknown or malformed option after its '?': mend it or take it out.")


async def _ping(client: Redis) -> None:
    told = False
    while True:
        try:
            await client.ping()
            return
        except exceptions.BusyLoadingError:
            if not told:
                _log.info("Waiting for the store to load its data")
                told = True
            await asyncio.sleep(0.1)


def _explain(error: Exception, target: dict[str, Any], settings: Settings) -> str:
    if settings.redis_url is None:
        return f"The local server in {settings.data_dir} stopped answering: try again."
    place = target.get("path") or f"{target['host']}:{target.get('port', 6379)}"
    said = " ".join(str(error).split()).rstrip(".")
    if isinstance(error, exceptions.AuthenticationError | exceptions.NoPermissionError):
        return f"Redis at {place} refused the login: check the user name and the password in REDIS_URL."
    if "CERTIFICATE_VERIFY_FAILED" in said:
        return f"Redis at {place} has a certificate {_certificate_fault(said, target)}, {_UNCHECKED}."
    if "NO_CERTIFICATE_OR_CRL_FOUND" in said:
        return "The file that ssl_ca_certs names in REDIS_URL holds no certificate: give it one in PEM form."
    said = settings.mask(said)
    if isinstance(error, exceptions.ResponseError):
        return f"Redis at {place} refused ({said}): check REDIS_URL."
    other = ""
    if "host" in target and any(sign in said.lower() for sign in _WRONG_SCHEME):
        other = " If it has no TLS, use redis://." if "ssl_ca_certs" in target else " If it wants TLS, use rediss://."
    return f"Cannot reach Redis at {place} ({said}): start it, or mend REDIS_URL.{other}"


def _certificate_fault(said: str, target: dict[str, Any]) -> str:
    if "mismatch" in said:
        return "for another name: put that name in REDIS_URL"
    if "expired" in said or "not yet valid" in said:
        return "that is out of date: check this machine's clock, and renew the one at REDIS_URL"
    if target["ssl_ca_certs"] != certifi.where():
        return "that the file in ssl_ca_certs does not vouch for: give REDIS_URL the right file"
    return "from no known authority: if you have that authority's file, add ?ssl_ca_certs=FILE to REDIS_URL"
