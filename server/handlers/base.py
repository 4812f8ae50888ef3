"""The base of every handler."""

from server.handlers.channel import ClientChannel


class Handler:
    """A `ChannelHandler` that ignores its input, and can end its channel with a message."""

    def __init__(self, channel: ClientChannel) -> None:
        self.channel = channel

    def received(self, data: bytes) -> None:
        pass

    def receipt_came(self) -> None:
        pass

    def resized(self, width: int, height: int) -> None:
        pass

    def drained(self) -> None:
        pass

    def input_ended(self) -> None:
        pass

    def dismissed(self, reason: str) -> None:
        self.finish(reason, 1)

    def closed(self) -> None:
        pass

    def finish(self, message: str, status: int) -> None:
        self.channel.write_line(message, error=status != 0)
        self.channel.close(status)
