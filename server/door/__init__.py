"""The SSH front door: everything between the TCP socket and a `server.link.Link`.

A `Door` listens. Each socket is a `Wire`, which paces what is read. If `Admission` has room for it, it carries a
`Visit`, one SSH connection, and each shell or command on that is a `Session`, which is the link.
"""

from server.door.counters import Counters
from server.door.door import Door

__all__ = ["Counters", "Door"]
