"""What is said before an online game: the room's link and options, who is ready, open tables."""

import re
from collections.abc import Sequence

from voice99.table.room_messages import ListedTable, Option, RoomUpdate
from voice99.text.english import amount, capital, joined

COPIED = "The link is copied."
LOOKING = "Looking for open tables."
NO_TABLES = 'No table is open. A leader can say "open the room" to list theirs.'
WHICH_TABLE = 'Say a code to join, or "back".'
FIREWALL = (
    "Windows may ask, in a window of its own, whether to allow access to the network."
    " Find it with Alt and Tab, and choose Allow."
)


def link(address: str, code: str) -> str:
    """The web address of a room on the server at `address`, which is written as for --server.

    The code comes after the #. Browsers don't send that part, so it stays out of server logs.
    """
    site = re.sub("^ws", "http", address) if "://" in address else f"http://{address}"
    return f"{site.rstrip('/')}/#{code.replace(' ', '-')}"


def link_line(url: str) -> str:
    return f"Link: {url}"


def not_copied(url: str) -> str:
    return f"I can't reach the clipboard. The link is {url}"


def spelled(code: str) -> str:
    return joined(*(f"{capital(word)}: {', '.join(word.upper())}." for word in code.split()))


def ready(room: RoomUpdate, name: str) -> str:
    """Say that `name` is ready. The leader is also told once everyone is."""
    if name == room.name:
        leader = "" if room.leader is None else room.seats[room.leader].name
        return f"{leader or 'The leader'} knows that you are ready."
    awaited = [
        number
        for number, seat in enumerate(room.seats)
        if seat.present and not seat.bot and number not in (*room.ready, room.leader)
    ]
    everyone = 'Everyone is ready. Say "start".' if room.seat == room.leader and not awaited else ""
    return joined(f"{name} is ready.", everyone)


def chosen(room: RoomUpdate, option: Option) -> str:
    match option:
        case Option.TIMER if room.turn_seconds is not None:
            return f"Each turn lasts {amount(room.turn_seconds, 'second')}."
        case Option.TIMER:
            return "The timer is off."
        case Option.HINTS:
            return f"Hints are {'on' if room.hints else 'off'}."
        case Option.LISTED if room.listed:
            return "The room is open: anyone who lists the tables can join."
        case Option.LISTED:
            return "The room is hidden. Only those with its code can join."


def table(found: ListedTable) -> str:
    state = "in a game" if found.playing else "waiting"
    return f"{found.leader}'s table, {found.rules}, {amount(found.players, 'player')}, {state}"


def tables(found: Sequence[ListedTable]) -> str:
    if not found:
        return NO_TABLES
    entries = (f"{capital(each.code)}: {table(each)}." for each in found)
    return joined(f"{amount(len(found), 'open table')}.", *entries)
