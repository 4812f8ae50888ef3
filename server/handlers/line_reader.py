"""Bytes cut into lines of a bounded length."""


class LineReader:
    """Splits a stream into lines, and holds no more than one line's worth."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._partial = b""
        self._skipping = False

    def feed(self, data: bytes) -> list[bytes | None]:
        """None stands for a line that is too long, and is given as soon as that is known."""
        *whole, rest = (self._partial + data).split(b"\n")
        if self._skipping and whole:
            self._skipping, whole = False, whole[1:]
        lines = [line if len(line) <= self._longest else None for line in whole]
        if len(rest) > self._longest and not self._skipping:
            self._skipping = True
            lines.append(None)
        self._partial = b"" if self._skipping else rest
        return lines
