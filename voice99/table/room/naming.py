"""What people are called in a room. No two names in it look or sound alike."""

import itertools
import re
from collections.abc import Collection, Iterable
from functools import partial

from voice99.player.names import LONGEST_NAME, alike, fits_in_a_name, tidy_name
from voice99.table.room.state import Member, Step
from voice99.table.room_messages import Change, Changed, Notice, Renamed
from voice99.text import printable

_MARKUP = str.maketrans("<>", "\u2039\u203a")  # SSML and SAPI tags
_EMBEDDED_COMMAND = re.compile(r"\[(?=\[)")  # [[...]] in eSpeak and on macOS
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth")


def clean(text: str) -> str:
    """`text` on one line, with no control character and no markup for a speech engine."""
    line = printable.clean(" ".join(text.split()))
    return _EMBEDDED_COMMAND.sub("[ ", " ".join(line.split()).translate(_MARKUP))


def unique_name(wanted: str, taken: Collection[str], first_suffix: str = "") -> str:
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


def named(member: Member, wanted: str, others: Iterable[Member]) -> Member:
    name = unique_name(wanted, [each.name for each in others])
    return member._replace(name=name, wanted=unique_name(wanted, ()))


def pass_names_on(step: Step) -> Step:
    """Make "Cy the second" plain Cy once the other Cy has gone, who becomes "Cy the first"."""
    for heir in step.room.roster.members:
        others = [each for each in step.room.roster.members if each != heir]
        if heir.gone or heir.wanted in ("", heir.name):
            continue
        if not any(alike(each.name, heir.wanted) for each in others if not each.gone):
            step = _inherit(step, heir, others)
    return step


def _inherit(step: Step, heir: Member, others: list[Member]) -> Step:
    room = step.room.changing(heir, heir._replace(name=heir.wanted))
    names = [each.name for each in room.roster.members]
    as_first = partial(unique_name, taken=names, first_suffix=" the first")
    # A seat that was left keeps its place in the game, so it still needs a name of its own.
    if left := next((each for each in others if alike(each.name, heir.wanted)), None):
        room = room.changing(left, left._replace(name=as_first(left.name)))

    def reworded(notice: Notice) -> Notice:
        match notice:
            case Changed(heir.name, change):
                return Changed(heir.wanted, change)
            case Changed(name, Change.LEFT | Change.REMOVED as change) if alike(name, heir.wanted):
                return Changed(as_first(name), change)
        return notice

    arrivals = (Changed(heir.name, Change.JOINED), Changed(heir.name, Change.WATCHING))
    is_new = any(each in step.notices for each in arrivals) and left is not None
    renamed = () if is_new else (Renamed(heir.name, heir.wanted),)
    return Step(room, step.events, (*map(reworded, step.notices), *renamed))
