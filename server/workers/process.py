"""The worker process of `server.workers.client`. It runs the jobs from its standard input, a socket, one by one.

The socket closes when the server goes, even by `kill -9`, and then so does this process.
"""

import os
import pickle
import socket
import struct
import traceback
from contextlib import suppress

from engine.game import Refused

LENGTH = struct.Struct("!I")


def framed(message: object) -> bytes:
    """Both ends are our own code, so a pickle is safe here."""
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def _answer(request: bytes) -> bytes:
    try:
        return framed(pickle.loads(request)())
    except Refused as error:
        return framed(Refused(str(error)))
    except Exception as error:
        # A traceback does not survive pickling, so the place goes into the message.
        place = traceback.extract_tb(error.__traceback__)[-1]
        return framed(RuntimeError(f"{error!r} at {os.path.basename(place.filename)}:{place.lineno}"))


def _serve(server: socket.socket) -> None:
    with suppress(ConnectionError), server.makefile("rb") as requests:
        while len(head := requests.read(LENGTH.size)) == LENGTH.size:
            server.sendall(_answer(requests.read(*LENGTH.unpack(head))))


if __name__ == "__main__":
    with suppress(OSError):
        os.nice(10)  # People's key presses come first.
    _serve(socket.socket(fileno=0))
