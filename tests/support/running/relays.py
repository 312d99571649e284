"""What stands between the bot and a server: proxies and TLS. Each is on loopback, and leads to one server only."""

import asyncio
import base64
import contextlib
import ssl
import subprocess
from ipaddress import ip_address


class Certificate:
    """Self-signed, for one name."""

    def __init__(self, folder, name):
        self.file, key = folder / f"{name}.pem", folder / f"{name}.key"
        request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name}".split()
        request += ["-addext", f"subjectAltName=DNS:{name}", "-keyout", key, "-out", self.file]
        subprocess.run(["openssl", *request], check=True, capture_output=True)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(self.file, key)


class Relay:
    """Passes each connection on to `target`, a port on loopback or a socket's path. With a certificate, it ends TLS."""

    def __init__(self, target, certificate=None):
        self._target, self._tls = target, certificate and certificate.context
        self._writers, self._tasks = [], []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.drop()
        await asyncio.gather(*self._tasks)

    def drop(self):
        for writer in self._writers:
            writer.transport.abort()

    async def greet(self, reader, writer):
        """What to send on first, or None to turn the caller away."""
        return b""

    async def _serve(self, reader, writer):
        self._writers.append(writer)
        self._tasks.append(asyncio.current_task())
        with contextlib.suppress(OSError, EOFError), contextlib.closing(writer):
            if (first := await self.greet(reader, writer)) is not None:
                if isinstance(self._target, int):
                    answers, onward = await asyncio.open_connection("127.0.0.1", self._target)
                else:
                    answers, onward = await asyncio.open_unix_connection(self._target)
                onward.write(first)
                await asyncio.gather(_pipe(reader, onward), _pipe(answers, writer))


async def _pipe(reader, writer):
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()


class Proxy(Relay):
    """Speaks HTTP, SOCKS5 and SOCKS4. With a `login`, as user:password, it lets nobody else through."""

    def __init__(self, target, certificate=None, login=None):
        super().__init__(target, certificate)
        self.login = login
        self.asked = set()
        """The protocol and the host of each request that it has let through."""

    async def greet(self, reader, writer):
        first = await reader.readexactly(1)
        if first == b"\5":
            return await self._socks5(reader, writer)
        if first == b"\4":
            return await self._socks4(reader, writer)
        return self._http(first + await reader.readuntil(b"\r\n\r\n"), writer)

    def _http(self, head, writer):
        if self.login and b"Basic " + base64.b64encode(self.login.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
            return None
        method, address, _ = head.decode().split(maxsplit=2)
        self.asked.add(("http", address.removeprefix("http://").partition(":")[0]))
        if method != "CONNECT":
            return head
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return b""

    async def _socks5(self, reader, writer):
        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        await counted()
        writer.write(b"\5\2" if self.login else b"\5\0")
        if self.login:
            await reader.readexactly(1)
            known = b":".join([await counted(), await counted()]) == self.login.encode()
            writer.write(b"\1\0" if known else b"\1\1")
            if not known:
                return None
        *_, kind = await reader.readexactly(4)
        host = (await counted()).decode() if kind == 3 else ip_address(await reader.readexactly(4 if kind == 1 else 16))
        await reader.readexactly(2)
        self.asked.add(("socks5", str(host)))
        writer.write(b"\5\0\0\1" + bytes(6))
        return b""

    async def _socks4(self, reader, writer):
        address = (await reader.readexactly(7))[3:]
        await reader.readuntil(b"\0")
        host = (await reader.readuntil(b"\0"))[:-1].decode() if address[0] == 0 else ip_address(address)
        self.asked.add(("socks4", str(host)))
        writer.write(b"\0\x5a" + bytes(6))
        return b""
