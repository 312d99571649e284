"""Which proxy, if any, leads to the Bot API server."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, getproxies_environment, proxy_bypass

_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks4a": 1080, "socks5": 1080}
# GNOME's settings write socks://.
_ALIASES = {"": "http", "socks": "socks5", "socks5h": "socks5"}
# The login ends at the last @, so that a password works whether it is percent-encoded or not.
_PARTS = re.compile(r"(?:(\w+)://)?(?:([^:]*)(?::(.*))?@)?(\[[0-9a-fA-F:.]+\]|[\w.-]+)(?::([0-9]{1,5}))?(?:/[^@]*)?")


@dataclass(frozen=True)
class Proxy:
    source: str
    """Where the address came from: a variable's name, or the system's settings."""
    scheme: str
    host: str
    port: int
    user: str = field(repr=False)
    password: str = field(repr=False)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"the proxy {self.scheme}://{host}:{self.port} from {self.source}"


def read_proxy(source: str, text: str) -> Proxy | None:
    """Returns None if the text is not the address of a proxy."""
    if (parts := _PARTS.fullmatch(text)) is None:
        return None
    scheme, user, password, host, port = parts.groups("")
    scheme = _ALIASES.get(scheme.lower(), scheme.lower())
    if scheme not in _PORTS or not 0 < (number := int(port or _PORTS[scheme])) < 65536:
        return None
    return Proxy(source, scheme, host.strip("[]"), number, unquote(user), unquote(password))


def proxy_variables(api_url: str) -> tuple[str, str]:
    """The names of the proxy variables that apply to this address, in order of precedence."""
    return f"{urlsplit(api_url).scheme.upper()}_PROXY", "ALL_PROXY"


def choose_proxy(api_url: str, variables: Mapping[str, str]) -> Proxy | None:
    url = urlsplit(api_url)
    host = url.hostname or ""
    if any(_exempts(entry, host, url.port or _PORTS[url.scheme]) for entry in _entries(variables.get("NO_PROXY", ""))):
        return None
    for name in proxy_variables(api_url):
        if proxy := read_proxy(name, variables.get(name, "")):
            return proxy
    # macOS and Windows have system proxy settings. Like Python, use them only if no proxy variable is set.
    if not getproxies_environment() and (address := getproxies().get(url.scheme)) and not proxy_bypass(host):
        return read_proxy("the system's settings", address)
    return None


def _entries(no_proxy: str) -> list[str]:
    return re.findall(r"[^\s,;]+", no_proxy.lower())


def _exempts(entry: str, host: str, port: int) -> bool:
    """A NO_PROXY entry is `*`, a domain with its subdomains, an address or a network. It may have a port."""
    name = entry if entry.count(":") > 1 and "]" not in entry else entry.removesuffix(f":{port}").strip("[]")
    with suppress(ValueError):
        return ip_address(host) in ip_network(name, strict=False)
    return name == "*" or f".{host}".endswith(f".{name.lstrip('*.')}")
