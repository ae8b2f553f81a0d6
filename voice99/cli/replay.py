"""`voice99 replay`: narrate a game record."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from voice99.cli import show
from voice99.cli.launch import add_output_arguments
from voice99.dialogue.playing.match import pan_of
from voice99.game.events import RoundBegan, Won
from voice99.language.phrasing import answers
from voice99.language.phrasing.narration import Sentence, narrate
from voice99.language.phrasing.words import Audience, number
from voice99.store import settings_file
from voice99.store.record_reader import read_record
from voice99.table.solo import for_a_team


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record made with --record")
    add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.silent:
        for sentence, _ in _story(args.file):
            show(sentence.text)
    else:
        from voice99.cli.aloud import read_aloud

        read_aloud(_story(args.file), show)
    return 0


def _story(path: Path) -> Iterator[tuple[Sentence, float]]:
    """Each sentence of the narration, with its place from left to right in the stereo field."""
    talk = settings_file.load()[0].talk
    for count, game in enumerate(read_record(path), start=1):
        names = game.names
        seat = names.index("You") if "You" in names else None
        to = Audience(game.rules, names, seat, talk, team=game.team)
        yield Sentence(f"Game {count}, {game.rules.name}. {answers.opening(to, game.tokens)}"), 0.0
        deal = next(iter(game.events), None)
        if isinstance(deal, RoundBegan) and deal.total and not deal.turned_up:
            yield Sentence(f"The total starts at {number(deal.total)}."), 0.0
        for sentence in narrate(to, for_a_team(game.events, game.team, game.tokens)):
            yield sentence, pan_of(sentence.seat, to.seat, len(names))
        if not any(isinstance(event, Won) for event in game.events):
            yield Sentence("The game stopped here, with no winner."), 0.0
