"""Names and chat, made safe for a terminal and a speech engine."""

import itertools
import re
from collections.abc import Collection

from voice99.player.names import LONGEST_NAME, alike, fits_in_a_name, tidy_name
from voice99.text import printable

_MARKUP = str.maketrans("<>", "\u2039\u203a")  # SSML and SAPI tags
_EMBEDDED_COMMAND = re.compile(r"\[(?=\[)")  # [[...]] in eSpeak and on macOS
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth")


def clean(text: str) -> str:
    """`text` on one line, with no control character and nothing that an engine would obey."""
    line = printable.clean(" ".join(text.split()))
    return _EMBEDDED_COMMAND.sub("[ ", " ".join(line.split()).translate(_MARKUP))


def unique_name(wanted: str, taken: Collection[str]) -> str:
    """The nearest name to `wanted` that keeps the rule for names, and is like none of `taken`."""
    wanted = clean(wanted[:100])[:LONGEST_NAME]
    letters = "".join(each if fits_in_a_name(each) and each != "." else " " for each in wanted)
    name = tidy_name(wanted) or tidy_name(letters) or "Guest"
    suffixes = ("", *(f" the {ordinal}" for ordinal in _ORDINALS))
    names = (name[: LONGEST_NAME - len(suffix)].strip() + suffix for suffix in suffixes)
    guests = (f"Guest {number}" for number in itertools.count(len(suffixes) + 1))
    return next(
        each
        for each in itertools.chain(filter(tidy_name, names), guests)
        if not any(alike(each, other) for other in taken)
    )
