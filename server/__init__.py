"""The SSH server, the store and the command line. The `lastcall` command is the public surface."""

__all__: list[str] = []
