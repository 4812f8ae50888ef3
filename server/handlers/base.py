"""What every kind of call does unless it knows better."""

from server.handlers.channel import ClientChannel


class Handler:
    def __init__(self, link: ClientChannel) -> None:
        self.link = link

    def received(self, data: bytes) -> None:
        pass

    def resized(self, width: int, height: int) -> None:
        pass

    def drained(self) -> None:
        pass

    def input_ended(self) -> None:
        pass

    def dismissed(self, reason: str) -> None:
        self.leave(reason, 1)

    def closed(self) -> None:
        pass

    def leave(self, words: str, status: int) -> None:
        self.link.say(words, error=status != 0)
        self.link.close(status)
