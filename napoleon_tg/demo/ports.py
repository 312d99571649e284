"""A port for a server that is told its port before it starts."""

import socket


def free_port() -> int:
    """A port on loopback, which the system gives to nobody else for about a minute.

    It holds the port back because a connection has just been closed there. A server that names it may still listen.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return int(listener.getsockname()[1])
