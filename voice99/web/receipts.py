"""Tells a page what became of each typed line, so that none is lost and none is sent twice.

The page numbers its lines, and a request that a line leads to goes to the room under that number.
The room knows the last number that it answered, even after a lost connection or a takeover.
"""

from collections.abc import Iterable

from voice99.online.wire.protocol import Own
from voice99.table.room.naming import clean
from voice99.table.room_messages import Chatted, RoomRefusal, RoomRequest, RoomUpdate
from voice99.web.messages import Receipt, SentLine

# After these the player will want to send the same words again, or nearly the same.
_NOT_TAKEN = (RoomRefusal.TOO_FAST, RoomRefusal.CHAT_TOO_LONG)


class Receipts:
    """The lines of one connection that wait for the room's answer."""

    def __init__(self) -> None:
        self._awaited: list[tuple[RoomRequest, int]] = []

    def expect(self, request: RoomRequest, number: int) -> None:
        self._awaited.append((request, number))

    def number_of(self, request: RoomRequest | None) -> int:
        """The number of the line that led to this very request, or 0 if none did."""
        return next((number for each, number in self._awaited if each is request), 0)

    def answered_by(self, update: RoomUpdate) -> tuple[Receipt, ...]:
        if not self.number_of(update.answers):
            return ()
        _, number = self._awaited.pop(0)  # the room answers in order
        return (Receipt(number, update.refusal not in _NOT_TAKEN),)


def after_an_absence(
    lines: Iterable[SentLine], own: Own, welcome: RoomUpdate
) -> tuple[Receipt, ...]:
    """Receipts for lines sent on an earlier connection, which the room now no longer reads."""
    last_taken = own.answered - (own.refusal in _NOT_TAKEN)
    # The room forgets a spectator's numbers, but their chat is among what they have missed.
    chat = [each for each in welcome.notices if isinstance(each, Chatted)]
    said = tuple(each.text for each in chat if each.name == welcome.name and not own.answered)
    return tuple(
        Receipt(line.number, line.number <= last_taken or clean(line.text).endswith(said))
        for line in lines
    )
