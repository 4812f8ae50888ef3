"""Everything between the TCP socket and a `ClientChannel`: listening, logins, channels and their limits."""

from server.ssh.counters import Counters
from server.ssh.listener import SshListener

__all__ = ["Counters", "SshListener"]
