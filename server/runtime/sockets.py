"""Getting a port, and enough file descriptors for those who will come to it."""

import asyncio
import errno
import os
import resource
import socket
from collections.abc import Callable
from contextlib import suppress

from engine.game import Refused

BACKLOG = 1024


async def listen(
    protocol: Callable[[], asyncio.BaseProtocol], host: str, port: int, *, accept: bool = True
) -> asyncio.Server:
    """`::` and the empty host mean every address, IPv4 too. A name with several addresses gets one port on all.

    Unless `accept`, callers wait in the system's queue until `start_serving`.
    """
    if not 0 <= port <= 65535:
        raise Refused(f"There is no port {port}. Choose one from 1 to 65535.")
    loop = asyncio.get_running_loop()
    where = None if host in ("", "::") else host
    try:
        server = await loop.create_server(protocol, where, port, backlog=BACKLOG, start_serving=accept)
        first = server.sockets[0].getsockname()[1]
        if any(listener.getsockname()[1] != first for listener in server.sockets):
            server.close()
            server = await loop.create_server(protocol, where, first, backlog=BACKLOG, start_serving=accept)
        for listener in () if accept else server.sockets:
            with listener.dup() as same:  # asyncio's wrapper has no `listen`.
                same.listen(BACKLOG)
    except (socket.gaierror, ValueError):
        raise Refused(f"The host {host!r} is not known. Give an address of this machine, such as 127.0.0.1.") from None
    except OSError as error:
        raise Refused(_why_not(error, host, port)) from None
    return server


def _why_not(error: OSError, host: str, port: int) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return f"Port {port} is already in use on {host or 'this machine'}. Stop what uses it, or choose another."
        case errno.EACCES | errno.EPERM:
            return f"There is no permission to listen on port {port}. Choose one above 1023, or see docs/hosting.md."
        case errno.EADDRNOTAVAIL | None:
            return f"{host} is not an address of this machine."
        case number:
            return f"Cannot listen on {host} port {port}: {os.strerror(number)}."


def raise_descriptor_limit(wanted: int) -> int:
    """Gives how many of the wanted descriptors this process may now have."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
