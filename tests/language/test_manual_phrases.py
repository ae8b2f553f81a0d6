"""Every phrase that a released manual shows keeps its meaning, by the grammar alone.

Each line of the table is a phrase, its plainest wording, and "typed" if only a keyboard gives it.
"""

from pathlib import Path

import pytest

from voice99.language.grammar import parse
from voice99.language.typed import typed

TABLE = Path(__file__).with_name("manual_phrases.tsv").read_text(encoding="utf-8")


@pytest.mark.parametrize("line", TABLE.splitlines())
def test_a_phrase_of_the_manual_keeps_its_meaning(line):
    phrase, meaning, *only_typed = line.split("\t")
    for spoken in (False,) if only_typed else (False, True):
        command = parse(phrase, spoken=spoken).command
        assert typed(command) == meaning
        assert getattr(command, "sure", True)
