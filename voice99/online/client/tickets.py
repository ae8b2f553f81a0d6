"""The old name of `seat_file`."""

from voice99.online.client.seat_file import SavedSeat
from voice99.online.client.seat_file import SeatFile as FileTicket

__all__ = ["FileTicket", "SavedSeat"]
