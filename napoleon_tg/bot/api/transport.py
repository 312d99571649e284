"""Sends python-telegram-bot's requests through aiohttp, which takes far less CPU than httpx under load."""

import json
import ssl
from http import HTTPStatus
from typing import Any

import aiohttp
import aiohttp_socks
import certifi
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from ...config.proxy import Proxy

TIMEOUT_SECONDS = 15
"""This leaves room for a flood wait of up to 8 s, which Telegram may spend before it answers."""

_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
# aiohttp-socks does not wrap the OSError or EOFError of a broken handshake.
_SOCKS_ERRORS = (aiohttp_socks.ProxyError, aiohttp_socks.ProxyConnectionError, OSError, EOFError)


def make_bot(token: str, api_url: str, proxy: Proxy | None = None) -> Bot:
    transport = Transport(api_url, proxy)
    return Bot(token, f"{api_url}/bot", f"{api_url}/file/bot", request=transport, get_updates_request=transport)


def what_to_check(proxy: Proxy | None) -> str:
    """What the host should check when the Bot API server cannot be reached."""
    return f"{proxy.source}, or exempt the server with NO_PROXY" if proxy else "the network and TELEGRAM_API_URL"


class Transport(BaseRequest):
    def __init__(self, api_url: str, proxy: Proxy | None = None) -> None:
        self._proxy = proxy
        self._secure = "https" in (URL(api_url).scheme, proxy and proxy.scheme)
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            self._session = _open_session(self._proxy, limit=512, ssl=_tls_context() if self._secure else True)

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        # Unlike msgspec, json accepts half of a surrogate pair. The library's own method would log a bad payload.
        try:
            return dict(json.loads(payload.decode(errors="replace")))
        except (ValueError, TypeError, RecursionError):
            raise NetworkError("the reply is not JSON") from None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session is not None
        fields = request_data.json_parameters if request_data else {}
        body: bytes | aiohttp.FormData
        if request_data and request_data.contains_files:
            body, headers = aiohttp.FormData(fields), None
            for name, (filename, content, kind) in request_data.multipart_data.items():
                body.add_field(name, content, filename=filename, content_type=kind)
        else:
            # yarl quotes in C, where urlencode goes byte by byte in Python.
            body, headers = URL.build(query=fields).raw_query_string.encode(), _FORM
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        timeout = aiohttp.ClientTimeout(total=seconds, connect=10 if self._proxy else 5)
        through = f"Through {self._proxy}: " if self._proxy else ""
        try:
            async with self._session.request(
                method, url, data=body, headers=headers, timeout=timeout, allow_redirects=False
            ) as response:
                status, payload = response.status, await response.read()
        except (TimeoutError, aiohttp_socks.ProxyTimeoutError):
            raise TimedOut(f"{through}Timed out") from None
        except (aiohttp.ClientError, UnicodeEncodeError, *_SOCKS_ERRORS) as error:
            raise NetworkError(f"{through}{_reason(error, self._proxy)}") from None
        # A reply that is not JSON comes from a proxy or a portal. Its 403 must not be mistaken for Telegram's 403,
        # which means that the bot may not write in a chat.
        if not payload.lstrip().startswith(b"{"):
            raise NetworkError(f"{through}{_status(status)}")
        return status, payload


def _open_session(proxy: Proxy | None, **options: Any) -> aiohttp.ClientSession:
    connector: aiohttp.TCPConnector
    address = None
    if proxy and proxy.scheme.startswith("socks"):
        kind = aiohttp_socks.ProxyType.SOCKS5 if proxy.scheme == "socks5" else aiohttp_socks.ProxyType.SOCKS4
        # The proxy resolves the host name if it can, since a network that blocks Telegram blocks its DNS too.
        connector = aiohttp_socks.ProxyConnector(
            proxy.host, proxy.port, kind, proxy.user, proxy.password, rdns=proxy.scheme != "socks4", **options
        )
    else:
        connector = aiohttp.TCPConnector(ttl_dns_cache=60, **options)
        if proxy:
            address = URL.build(scheme=proxy.scheme, host=proxy.host, port=proxy.port)
            address = address.with_user(proxy.user or None).with_password(proxy.password or None)
    return aiohttp.ClientSession(connector=connector, proxy=address, cookie_jar=aiohttp.DummyCookieJar())


def _reason(error: Exception, proxy: Proxy | None) -> str:
    """Describes an error without aiohttp's message, which may hold the token or the proxy's password."""
    match error:
        case aiohttp.ClientHttpProxyError(status=status):
            return _status(status)
        case aiohttp.ClientProxyConnectionError() | aiohttp_socks.ProxyConnectionError():
            return "No connection"
        case aiohttp_socks.ProxyError():
            return str(error)
        case UnicodeEncodeError() if proxy and not (proxy.user + proxy.password).isascii():
            return "The user name and the password must be ASCII"
        case ssl.SSLCertVerificationError():
            return "The certificate is not trusted: check this machine's clock, or set SSL_CERT_FILE"
    return type(error).__name__


def _status(status: int) -> str:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return "The user name or the password is refused"
    return f"HTTP {status}, not from the Bot API"


def _tls_context() -> ssl.SSLContext:
    """Trusts the system's certificate authorities and certifi's, since Python on macOS may find none by itself."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
