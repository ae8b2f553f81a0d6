"""Decides how long to wait in silence, in case the player has more to say."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import takewhile

from voice99.language import vocabulary
from voice99.language.commands import (
    Ask,
    CardRef,
    Command,
    Do,
    Number,
    Play,
    Several,
    Talking,
    WhichCard,
    play_in,
)
from voice99.language.grammar import parse
from voice99.language.hearing import Guesses, Situation, Trust, Verdict, bare, judge
from voice99.player.settings import WAKE_WORD

# The seconds of silence that end an utterance, by what has been heard so far.
AFTER_WHOLE = 0.1  # a command that was heard clearly, and that more words could not change
AFTER_COMMAND = 0.24
AFTER_DOUBT = 0.44
AFTER_TALK = 0.6
AFTER_TENS = 0.85  # "forty" may be the start of a child's slow "forty two"
AFTER_OPENING = 1.3  # an unfinished sentence, such as "play the"

_SURE = 0.95
_OPENINGS = (WAKE_WORD, "dont", "do not")
_NEGATIONS = frozenset(("dont", "not", "never", "wont", "cant"))
_NOT_ORDERS = _NEGATIONS | {"what", "should", "if", "had", "have"}
_BEFORE_A_CARD = _NEGATIONS | {"play", "the", "a", "an", "my", "does", "about"}


def patience(guesses: Guesses) -> float:
    """The seconds of silence after which these words can be taken as all that will be said."""
    likeliest = max(guesses, key=lambda guess: guess[1])[0] if guesses else ""
    verdict = judge(guesses, Situation(wants_number=bool(parse(likeliest, spoken=True).numbers)))
    if bare(likeliest) in _refusals():
        return AFTER_COMMAND
    if verdict.trust is not Trust.ACT and _is_unfinished(likeliest):
        return AFTER_OPENING
    # "Hello" is often the start of a remark to someone else.
    if verdict.trust is Trust.IGNORE or verdict.command is Do.HELLO:
        return AFTER_TALK
    if isinstance(verdict.command, WhichCard) or bare(verdict.said.text) in _OPENINGS:
        return AFTER_OPENING
    return _after_command(verdict)


def hangs_in_the_air(words: str) -> bool:
    """Whether these words begin a refusal or a question that only lacks its card."""
    said = bare(words).split()
    return bool(_NOT_ORDERS.intersection(said)) and said[-1] in _BEFORE_A_CARD


def _after_command(verdict: Verdict) -> float:
    words, command = bare(verdict.said.text), verdict.command
    if isinstance(command, Number | Play) and words.endswith(("ty", "hundred", "hundred and")):
        return AFTER_TENS
    if verdict.trust is Trust.ASK:
        return AFTER_DOUBT
    if _may_change(words):
        is_answer = isinstance(command, Play | Number) or command in (Do.YES, Do.NO)
        return AFTER_COMMAND if is_answer else AFTER_DOUBT
    # One word may be the start of a longer one, and "yes" may go on with "but wait".
    is_whole = " " in words and (isinstance(command, Number | Ask) or words.startswith("play "))
    return AFTER_WHOLE if is_whole and verdict.probability > _SURE else AFTER_COMMAND


@lru_cache(maxsize=512)
def _may_change(words: str) -> bool:
    """Whether a listed sentence begins with these words and means something else."""
    meant = _meaning(words)
    return any(_meaning(longer) != meant for longer in _longer(words))


def _meaning(words: str) -> Command:
    """The command without a suit or a house rule's value, which the game asks for if it must."""
    command = parse(words, spoken=True).command
    if isinstance(command, Several):  # a second question can be answered on its own
        return command.questions[0]
    play = play_in(command)
    if play and play.card.rank not in ("A", "T", None):
        return replace(play, card=CardRef(play.card.rank), value=None)
    return play or command


def _is_unfinished(text: str) -> bool:
    """Whether a card named after a pause would belong to these words, as after "I had a"."""
    words = bare(text).split()
    if len(words) < 2 or not isinstance(parse(text, spoken=True).command, Talking):
        return False
    return any(_longer(f"{words[0]} {words[1]} ")) or words[-1] in ("a", "an", "the", "my", "play")


@cache
def _refusals() -> frozenset[str]:
    return frozenset(map(bare, vocabulary.refusals()))


def _longer(start: str) -> Iterator[str]:
    """The sentences that begin with `start`, even in mid-word, as "sixteen" does with "six"."""
    sentences = _sorted_sentences()
    following = (sentences[at] for at in range(bisect_right(sentences, start), len(sentences)))
    return takewhile(lambda sentence: sentence.startswith(start), following)


@cache
def _sorted_sentences() -> list[str]:
    return sorted(map(bare, vocabulary.sentences()))
