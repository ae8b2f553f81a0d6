"""What people are called in a room. No two names in it look or sound alike."""

import itertools
import re
from collections.abc import Collection

from voice99.player.names import LONGEST_NAME, alike, fits_in_a_name, tidy_name
from voice99.table.room.state import Member, Roster, Step
from voice99.table.room_messages import Renamed
from voice99.text import printable

_MARKUP = str.maketrans("<>", "\u2039\u203a")  # SSML and SAPI tags
_EMBEDDED_COMMAND = re.compile(r"\[(?=\[)")  # [[...]] in eSpeak and on macOS
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth")


def clean(text: str) -> str:
    """`text` on one line, with no control character and no markup for a speech engine."""
    line = printable.clean(" ".join(text.split()))
    return _EMBEDDED_COMMAND.sub("[ ", " ".join(line.split()).translate(_MARKUP))


def unique_name(wanted: str, taken: Collection[str] = (), first_suffix: str = "") -> str:
    """The nearest name to `wanted` that keeps the rule for names, and is like none of `taken`."""
    wanted = clean(wanted[:100])[:LONGEST_NAME]
    letters = "".join(each if fits_in_a_name(each) and each != "." else " " for each in wanted)
    name = tidy_name(wanted) or tidy_name(letters) or "Guest"
    suffixes = (first_suffix, *(f" the {ordinal}" for ordinal in _ORDINALS))
    names = (name[: LONGEST_NAME - len(suffix)].strip() + suffix for suffix in suffixes)
    guests = (f"Guest {number}" for number in itertools.count(len(suffixes) + 1))
    return next(
        each
        for each in itertools.chain(filter(tidy_name, names), guests)
        if not any(alike(each, other) for other in taken)
    )


def named(member: Member, wanted: str, roster: Roster) -> Member:
    """`member` with the nearest name to `wanted` that nobody still in the room has."""
    taken = [each.name for each in roster.members if each != member and not each.gone]
    return member._replace(name=unique_name(wanted, taken), wanted=unique_name(wanted))


def is_namesake(member: Member, other: Member) -> bool:
    """Whether `member` was denied the name that they wanted, and `other` has it or wanted it."""
    wanted = member.wanted
    return member.was_denied_a_name and (alike(wanted, other.name) or wanted == other.wanted)


def pass_names_on(step: Step) -> Step:
    """Make "Cy the second" plain Cy once the other Cy has gone."""
    room, notices = step.room, step.notices
    for heir in room.roster.members:
        is_waiting = not heir.gone and heir.was_denied_a_name
        if is_waiting and named(heir, heir.wanted, room.roster).name == heir.wanted:
            room = room.changing(heir, heir._replace(name=heir.wanted))
            notices += (Renamed(heir.name, heir.wanted),)
    # A seat that was left stays in the game, so it needs a name of its own: "Cy the first".
    for left in room.roster.seats:
        taken = [each.name for each in room.roster.members if each != left]
        if left.gone and any(alike(left.name, name) for name in taken):
            name = unique_name(left.name, taken, first_suffix=" the first")
            room = room.changing(left, left._replace(name=name))
    return Step(room, step.events, notices)
