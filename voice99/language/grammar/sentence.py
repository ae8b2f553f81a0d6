"""Reads a whole sentence, which is one of four things.

It is one phrase with polite words around it, phrases that correct each other ("the five, no, the
six"), a phrase with a stammer in it, or several questions. Every word must be accounted for.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache

from msgspec.structs import replace

from voice99.language.commands import (
    AboutCards,
    Adjust,
    Aim,
    Changes,
    Choose,
    Command,
    Do,
    NoSuchCard,
    Number,
    Play,
    Questions,
    Risk,
    Several,
    WhichCard,
    play_in,
    unsure,
)
from voice99.language.grammar import orders_and_questions as other
from voice99.language.grammar.plays import PLAYS, as_cards
from voice99.language.grammar.templates import Templates, any_of
from voice99.language.grammar.words import Ranks, Words

_Read = Callable[[Words, int], Iterable[tuple[int, Command]]]

_POLITE = "please/okay/alright/all right/well/so/now/and/then/just/ah/dealer"
_THANKS = "please/thanks/thank you/now/then/dealer"

# The only words that may stand around a command that can cost a card.
BEFORE_CONSENT = any_of("please/okay/alright/all right/well/ah/oh/just")
_AFTER_CONSENT = any_of(_THANKS)
BEFORE_PLAY = any_of(f"{_POLITE}/yes/yeah/right/fine/this time/instead")
_AFTER_PLAY = any_of(f"{_THANKS}/instead/anyway/for me/this time/this turn/it is")
# Many more may stand around a command that can't cost a card.
_BEFORE_OTHER = any_of(
    f"""{_POLITE} / oh / hey / the / right / yes / yeah / but / also / plus / excuse me
    / (can|could|would|will) you / (can|could|may) (i|we) [have|hear|get] / do you know / let me
    / i (want|need|would like) to / let's / i'll / i'm going to / (tell|show|read|remind) me"""
)
_AFTER_OTHER = any_of(f"{_THANKS}/right now/at the moment/so far/instead/a (bit|little)/and start")
_AFTER_QUESTION = any_of("<other>/for me/again", other=_AFTER_OTHER)
# Words that take back what came before them.
RETRACTION = any_of(
    """[oh] (no|nope|wait|sorry|oops|whoops) / actually / i (mean|meant|said) / [or] rather
    / make that / (scratch|cancel|forget) that / hold on / hang on / never mind / cancel / stop
    / on second (thought|thoughts) / correction / change [that|it] to"""
)

# Each kind of phrase with what may come before and after it, in order of priority.
_PHRASES: tuple[tuple[Templates[bool], _Read, Templates[bool]], ...] = (
    (BEFORE_CONSENT, other.CONSENT.read, _AFTER_CONSENT),
    (BEFORE_PLAY, other.TERSE.read, _AFTER_CONSENT),
    (_BEFORE_OTHER, other.ACTIONS.read, _AFTER_OTHER),
    (_BEFORE_OTHER, other.QUESTIONS.read, _AFTER_QUESTION),
    (_BEFORE_OTHER, other.ADJUSTMENTS.read, _AFTER_OTHER),
    (BEFORE_PLAY, PLAYS.read, _AFTER_PLAY),
    (_BEFORE_OTHER, other.read_arrangement, _AFTER_OTHER),
)
_LONGEST_QUESTION = 12  # words
_REFUSALS = frozenset({"not", "never"})
_DISMISSALS = r"(stop|cancel|never mind|(scratch|cancel|forget) that)$"
_CLEAR_CORRECTIONS = frozenset({"no", "nope", "mean", "meant", "said", "that", "change"})
ASKING_FOR_TIME = frozenset({"oh", "wait", "hold", "hang", "on", "stop"})


def read_sentence(words: Words, deck: Ranks = frozenset()) -> Command | None:
    """What the words mean with these ranks in play, if the rules account for every word."""
    if (marked := as_cards(words, deck)) != words and (command := read_sentence(marked)):
        return command
    return _phrase(words) or _corrected(words) or _stammered(words) or _several(words)


@cache
def known_words() -> frozenset[str]:
    """Every word that a template uses."""
    around = (BEFORE_PLAY, _AFTER_PLAY, _BEFORE_OTHER, _AFTER_OTHER, RETRACTION, other.JOINERS)
    return frozenset().union(*(templates.known_words for templates in (PLAYS, *other.ALL, *around)))


def doubted(command: Command) -> Command:
    """The command as it should be taken if its words may have been misheard: a play needs a yes."""
    if isinstance(command, WhichCard):
        return WhichCard()  # otherwise "five, eight" could be played as a five that makes eight
    return unsure(command) or command


def _phrase(words: Words) -> Command | None:
    """The longest phrase that has nothing but polite words around it."""
    best: Command | None = None
    longest = 0
    for before, read, after in _PHRASES:
        for start in before.reach(words, 0):
            for end, command in read(words, start) if len(words) - start > longest else ():
                if end - start == len(words):
                    return command
                if end - start > longest and after.reach(words, end)[-1] == len(words):
                    best, longest = command, end - start
    return best


def _several(words: Words) -> Command | None:
    """Read words that are nothing but questions, taking each to be as long as it can be."""
    rests: dict[int, list[Command]] = {len(words): []}  # the questions from each place on
    for place in reversed(range(len(words))):
        starts = _BEFORE_OTHER.reach(words, place)
        found = [each for start in starts for each in other.QUESTIONS.read(words, start)]
        for end, question in sorted(found, key=lambda each: -each[0]):
            if after := [each for each in _AFTER_QUESTION.reach(words, end) if each in rests]:
                rests[place] = [question, *rests[after[-1]]]
                break
        if place not in rests and min(rests) - place > _LONGEST_QUESTION:
            return None
    asked = tuple(dict.fromkeys(rests.get(0, ())))
    return Several(asked) if len(asked) > 1 else next(iter(asked), None)


def _stammered(words: Words) -> Command | None:
    """The meaning after dropping words that were said twice in a row."""
    for size in range(len(words) // 2, 0, -1):
        for at in range(len(words) - 2 * size + 1):
            if words[at : at + size] == words[at + size : at + 2 * size]:
                return read_sentence(words[:at] + words[at + size :])
    return None


def _clauses(words: Words) -> list[tuple[Words, Words]]:
    """Each run of words between retractions, with the retraction that came before it."""
    clauses: list[tuple[Words, Words]] = []
    retraction: Words = ()
    start = at = 0
    while at < len(words):
        end = RETRACTION.reach(words, at)[-1]
        if end == at:
            at += 1
            continue
        clauses.append((retraction, words[start:at]))
        retraction, start, at = words[at:end], end, end
    return [*clauses, (retraction, words[start:])]


def _corrected(words: Words) -> Command | None:
    """The meaning of a sentence in which the player corrects themselves."""
    (_, opening), *corrections = _clauses(words)
    if not corrections:
        return None
    meant = _phrase(opening)
    if meant is None and BEFORE_PLAY.reach(opening, 0)[-1] < len(opening):
        return None
    for retraction, clause in corrections:
        if (meant := _correct(meant, retraction, clause)) is None:
            break
    return meant


def _correct(first: Command | None, retraction: Words, clause: Words) -> Command | None:
    """What is meant when `first` is followed by a retraction and then by `clause`."""
    if _AFTER_CONSENT.reach(clause, 0)[-1] == len(clause):
        return _taken_back(first, retraction)
    second = _phrase(clause)
    if second is None and isinstance(first, Play | Number) and len(clause) == 1:
        second = PLAYS.whole(("play", *clause))
    if clause[0] == "playing":
        second = None  # "no playing the five" forbids the card
    if second is Do.NO or (second is None and _REFUSALS.intersection(clause[:2])):
        return _taken_back(first, retraction)
    if isinstance(second, Aim):
        return unsure(second)
    if second and second.risk is Risk.CONSENT:
        return second if {"mean", "meant", "said", "actually"} & set(retraction) else Do.NO
    if isinstance(second, AboutCards):
        meant = _corrected_play(first, retraction, clause, second)
        return meant if _is_a_change(first, meant) else unsure(meant) or meant
    is_order = isinstance(second, Do | Adjust) and not second.risk.harmless
    if first is None and retraction == ("no",) and is_order and second is not Do.UNDO:
        return Do.NO  # "no pause" does not ask for a pause
    return second if isinstance(second, Questions | Changes | Do) else None


def _is_a_change(first: Command | None, meant: Command | None) -> bool:
    """Whether the retraction is about `first`. In "play no queen" it may be about the queen."""
    before, after = play_in(first), play_in(meant)
    if first is None or (isinstance(meant, Number) and isinstance(first, Number) and not before):
        return True
    return isinstance(first, NoSuchCard) or (before is not None and before != after)


def _taken_back(first: Command | None, retraction: Words) -> Command | None:
    """The meaning of a retraction that puts nothing in the place of `first`."""
    if isinstance(first, AboutCards):
        return Do.BACK
    if first is None and {"oops", "whoops"} & set(retraction):
        return Do.UNDO
    if first is None and not {"no", "nope"} & set(retraction):
        return None
    return Do.NO


def _corrected_play(
    first: Command | None, retraction: Words, clause: Words, second: Command
) -> Command | None:
    """What is meant when the clause after a retraction names a card, a value or a number."""
    has_verb = "play" in clause[:-1]
    if re.search(_DISMISSALS, " ".join(retraction)) and not has_verb:
        return unsure(second) if first else None  # "cancel the five" names the unwanted card
    if first is None and retraction[-1] == "no" and clause in (("one",), ("play",)):
        return None
    is_clear = _CLEAR_CORRECTIONS.intersection(retraction) or (
        first is not None and not ASKING_FOR_TIME.issuperset(retraction)
    )
    if not (has_verb or is_clear) and (play := unsure(second)):
        return play  # "sorry, Jack" and "hold on, the king" may not be orders
    if isinstance(first, Number) and isinstance(second, Choose) and first.value == 10:
        first = first.as_play()
    if isinstance(first, Play) and (amended := _amended(first, second)):
        return amended
    if isinstance(second, Number) and not isinstance(first, Number) and 2 <= second.value <= 10:
        return second.as_play()
    return second


def _amended(play: Play, change: Command) -> Command | None:
    """The same card with another value or total, if that is what the change gives."""
    if isinstance(change, Choose):
        return replace(play, value=change.side, total=None)
    if not isinstance(change, Number):
        return None
    named = change.as_play()
    if named and named.card.rank == play.card.rank and named.value is not None:
        return replace(play, value=named.value, total=None)
    if play.total is not None:
        # A small number could just as well name another card, so then the play needs a yes.
        return replace(play, total=change.value, sure=play.sure and named is None)
    return None if named else NoSuchCard(change.value)
