"""What is said only to someone who plays in a browser."""

from voice99.table.room_messages import CountsAs, RoomUpdate

LONGEST_COMMAND = 300
TOO_LONG = f"Too long, so nothing was done. A command has up to {LONGEST_COMMAND} characters."
MALFORMED = "The game could not read what this page sent, so nothing was done. Reload the page."
NO_STATISTICS = "Statistics are kept by the installed game, and not in a browser."
NOT_IN_A_BROWSER = (
    "That is for the installed game. Here, the switch called Read aloud chooses who speaks,"
    ' and "faster", "louder" and "brief" change how.'
)
SPEECH_HELP = 'For my speed or volume, say "slower" or "louder".'
FULL = "That room is full. Try again when someone has left."
ROOM_IS_GONE = "That room has closed."
NO_PARCEL = "That link has been used. Give your name to join."


def winner(room: RoomUpdate) -> str:
    """Announce the winner. Empty while nobody has won."""
    if CountsAs.WIN not in room.counts_as:
        return ""
    seat = room.counts_as.index(CountsAs.WIN)
    return "You win!" if seat == room.seat else f"{room.seats[seat].name} wins!"
