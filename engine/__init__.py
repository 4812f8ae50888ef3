"""The games and the lobby: pure rules, with no I/O, event loop or wall clock."""

__all__: list[str] = []
