"""What a recogniser listens for and what Tab completes, both listed from the grammar."""

from collections.abc import Iterable
from functools import cache

from voice99.game import PRESETS
from voice99.game.cards import RANK_NAMES
from voice99.language.commands import Ask, Do, Number, Side
from voice99.language.grammar import free_text
from voice99.language.grammar.adjusting import ways
from voice99.language.grammar.cards import RANK, USUAL
from voice99.language.grammar.plays import TOTALS as TOTALS
from voice99.language.grammar.sentence import known_words, listed_sentences
from voice99.language.grammar.table_talk import DECOYS, REFUSALS
from voice99.player.settings import WAKE_WORD
from voice99.table import room_codes
from voice99.table.turns import BOT_NAMES
from voice99.text.numbers import spell

TAUGHT_WORDS = (*RANK_NAMES.values(), "yes", "no")  # what "learn my voice" asks for
LESSON_ROUNDS = 2

# Said as often as any command's plainest wording.
_OFTEN_SAID = "up,down,undo,undo that,cancel,faster,slower,louder,quieter,yeah,nope,play,don't"
_CONTRACTIONS = "don't didn't can't won't i'll i'm i'd it's that's what's who's let's you're"
# The parser takes these, but a recogniser should write the usual spelling.
_MISSPELLINGS = """ait ase ays fife fourty harts jak jax naw nein ninty shh sicks sics wpm youre
    tin sex fore gg cleos devs evas"""


def phrases() -> dict[str, int]:
    """What a recogniser should listen for, in tiers from the most often said to mere decoys.

    Of phrases that sound the same, the one that is meant comes first.
    """
    cards = [f"{verb}{card}" for verb in ("", "play ", "play the ") for card in RANK.sentences()]
    often = (*Ask, *Do, *PRESETS, Side.PLUS, Side.MINUS, Side.HIGH, Side.LOW)
    tiers = (
        (*cards, "yes", "no", "yes please", "oops"),
        (*map(spell, TOTALS), *USUAL.sentences(), *map(str, often), *_OFTEN_SAID.split(",")),
        (
            *sentences(),
            *(f"{WAKE_WORD} {sentence}" for sentence in sentences()),
            *sentences_with_totals(),
            *counts(),
            *_openings(),
        ),
        words(),
    )
    listed: dict[str, int] = {}
    for tier, members in enumerate(tiers):
        for phrase in members:
            listed.setdefault(phrase, tier)
    return listed


def sentences(extra: Iterable[str] = ()) -> tuple[str, ...]:
    """The phrases that a recogniser's search is held to, in lower-case words.

    Refusals such as "don't play the five" are among them, so that they are not heard as plays.
    """
    return tuple(dict.fromkeys((*_sentences(), *extra)))


def refusals() -> tuple[str, ...]:
    """Those of `sentences` that are no command."""
    return tuple(REFUSALS.sentences())


@cache
def sentences_with_totals() -> tuple[str, ...]:
    """A card and its new total in one breath, for the learning game."""
    cards = (*RANK.sentences(), "ace as one", "ace as eleven")
    return tuple(
        f"{verb}{card} {link}{spell(total)}"
        for verb in ("", "play ")
        for card in cards
        for total in TOTALS
        # A number that could be a card or its value needs the link.
        for link in (("makes ",) if Number(total).as_play() else ("makes ", ""))
    )


def counts() -> tuple[str, ...]:
    """Two and three steps of counting aloud, up and down."""
    return tuple(
        " ".join(spell(first + way * step) for step in range(steps))
        for first in range(100)
        for way in (1, -1)
        for steps in (2, 3)
    )


def _openings() -> list[str]:
    """Sentences up to their card, which would otherwise be heard with a card made up."""
    cut = (sentence.rpartition(" ") for sentence in sentences())
    return [opening for opening, _, last in cut if " " in opening and last in RANK_NAMES.values()]


def words(extra: Iterable[str] = ()) -> tuple[str, ...]:
    """Every word for a recogniser that takes a word list, with everyday talk as decoys."""
    listed = {word for sentence in sentences(extra) for word in sentence.split()}
    usual = {word for word in known_words() if word.isalpha()} - set(_MISSPELLINGS.split())
    decoys = DECOYS.union(_CONTRACTIONS.split(), map(str.lower, BOT_NAMES))
    return tuple(sorted(listed | usual | decoys | set(room_codes.WORDS)))


def completions() -> tuple[str, ...]:
    """What Tab offers."""
    plays = (f"play {name}" for name in RANK.sentences())
    changes = (way.named for way in ways().values() if way.topic)
    return (*plays, *Ask, *Do, "what if i play", *changes, "add bot", "join", "chat")


@cache
def _sentences() -> tuple[str, ...]:
    listed = (*listed_sentences(), *free_text.sentences(), *refusals(), WAKE_WORD)
    informal = (
        line.replace("one hundred", "a hundred")
        for line in listed
        if line.startswith("one hundred")
    )
    return (*listed, *informal)
