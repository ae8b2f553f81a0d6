"""Turns a goodbye into an exception."""

from voice99.online.wire import protocol


class GoodbyeError(protocol.GoodbyeError):
    def __init__(self, goodbye: protocol.Goodbye) -> None:
        super().__init__(goodbye.reason, goodbye.protocol)
