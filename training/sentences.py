"""Files of labelled sentences, from which the reader learns and on which it is checked."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from voice99.language.network import NO_COMMAND
from voice99.language.reader import requests

OWN = Path(__file__).with_name("requests.tsv")
NAMES = tuple(OWN.with_name("names.txt").read_text("utf-8").split())  # common first names


class Example(NamedTuple):
    labels: list[str]  # any one of these is right
    sentence: str


def examples(file: Path) -> Iterator[Example]:
    """Raises `ValueError` at a line that is not a label, a tab and a sentence."""
    for number, line in enumerate(file.read_text(encoding="utf-8-sig").splitlines(), start=1):
        label, _, sentence = line.partition("\t")
        if sentence and all(each in requests() or each == NO_COMMAND for each in label.split("|")):
            yield Example(label.split("|"), sentence)
        elif line:
            raise ValueError(f"line {number} of {file} is not a command, a tab and a sentence")
