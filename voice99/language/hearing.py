"""Judges a recogniser's guesses: whether to act, ask or ignore, and whether more may follow.

Guesses that mean the same command are added up, and weighted by how well they fit the game. The
likeliest command must then clear a bar, which is higher the more a mistake would cost.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from voice99.game.cards import RANKS, ranks_called
from voice99.language import vocabulary
from voice99.language.commands import (
    Adjust,
    Aim,
    Ask,
    AskAbout,
    CardRef,
    Command,
    Do,
    Number,
    Place,
    Play,
    Risk,
    Several,
    Side,
    Talking,
    WhichCard,
    is_a_name,
    play_in,
)
from voice99.language.grammar import Said, parse
from voice99.language.grammar.free_text import introduced_as
from voice99.language.grammar.sentence import doubted
from voice99.language.grammar.words import NEGATIONS, UNKNOWN, split
from voice99.player.names import alike
from voice99.player.settings import WAKE_WORD
from voice99.text.numbers import spelled

Guesses = Sequence[tuple[str, float]]  # words and their log-probability
_TAKES_OVER = r"^((switch|change) to|play as|it is me) | (here|is playing( now)?)$"


class Trust(StrEnum):
    ACT = "act"
    ASK = "ask"
    IGNORE = "ignore"


class Situation(Struct, frozen=True):
    """What the game knows that helps to judge a doubtful word. The default assumes nothing."""

    held: frozenset[str] = frozenset(RANKS)  # the ranks in the player's hand
    costly: frozenset[str] = frozenset()  # ranks whose play could cost the player tokens
    two_valued: frozenset[str] = frozenset(RANKS)  # ranks that can go "high" or "low"
    expected: frozenset[Command] = frozenset()  # the likely answers to the open question
    right: frozenset[Command] = frozenset()  # other right answers to a sum, which gain no weight
    deck: frozenset[str] = frozenset()  # the ranks in play, if they may be unusual ones
    token_name: str = "token"
    known: tuple[str, ...] = ()  # the names of the players who are known here
    wants_names: bool = False
    can_skip: bool = False  # there is something to skip, so "skip" alone is not the card
    wants_yes_or_no: bool = True
    wants_number: bool = False
    needs_wake_word: bool = False
    own_words: tuple[str, ...] = ()  # what the game said meanwhile, if this may be its echo

    def read(self, text: str, *, spoken: bool) -> Said:
        """What the words mean under the rules in force."""
        if self.wants_number or self.can_skip:  # then words may keep their meaning without the deck
            said = parse(text, spoken=spoken, token_name=self.token_name)
            if (said.answer and self.wants_number) or (said.command is Do.SKIP and self.can_skip):
                return said
        said = parse(text, spoken=spoken, token_name=self.token_name, deck=self.deck)
        if isinstance(said.command, AskAbout) and (name := self._player(said.command.who)):
            return replace(said, command=replace(said.command, who=name.lower()))
        line = " ".join(said.words)
        named = introduced_as(line) or re.sub(_TAKES_OVER, "", line)
        # Unless the game has asked, "Jack" is a card, and "it's Jack" may be a card or a caller.
        is_unclear = named == line or (said.has("it", "this") and (spoken or self.held))
        name = self._player(named)
        if name and (self.wants_names or not is_unclear):
            return replace(said, command=Adjust("name", value=name))
        return replace(said, command=doubted(said.command)) if name and spoken else said

    def _player(self, words: str) -> str | None:
        """The known player whom these words name, in any spelling."""
        return next((n for n in self.known if words and alike(words, " ".join(split(n)))), None)


class Verdict(Struct, frozen=True):
    trust: Trust
    command: Command
    said: Said = field(default_factory=Said)  # the likeliest wording of the command
    probability: float = 0.0


class _Bar(NamedTuple):
    """What a command needs for the game to act on it, or to ask about it."""

    act: float  # the probability needed to act
    lead: float  # how many times likelier than any other command it must be
    ask: float  # the probability needed to ask
    heard: float = 0.2  # the probability needed by sound alone, whatever the game expects
    over_talk: float = 6  # how many times likelier than other talk, as "five" against "fine"


_HARMLESS = _Bar(act=0.35, lead=2, ask=0.15, over_talk=1)
_BARS = {
    Risk.NONE: _HARMLESS,
    Risk.REFUSAL: _HARMLESS,
    Risk.USUAL: _Bar(act=0.5, lead=4, ask=0.13),
    Risk.NUMBER: _Bar(act=0.65, lead=5, ask=0.15, over_talk=3),
    Risk.CONSENT: _Bar(act=0.8, lead=10, ask=0.15, heard=0.5),
}
_BARE_CARD = _Bar(act=0.88, lead=4, ask=0.13)  # with no "play", it may be a rhyme in other talk
_COSTLY = _Bar(act=0.9, lead=20, ask=0.1, heard=0.85)  # for a card that could cost tokens
# "One" is an everyday word, and is like "when", so alone it may not be meant as an ace.
_ONLY_ASKED = _Bar(act=math.inf, lead=1, ask=0.13)

# The weights of a card that is held, of one that is not, and of an expected answer.
_HELD, _UNHELD = 3.0, 0.3
_EXPECTED = 4.0
_NAME_GAIN = 100  # recognisers favour everyday words, so names gain this when one is asked for
_MOST_LIFT = 2.0  # a command is never acted on if another was heard this many times better
_CLOSE_SECOND = 50  # a wrong answer must be heard this many times better than the right one
_RUN_TOGETHER = {"place": "A", "played": "8", "plate": "8"}  # misheard "play ace", "play eight"
# A doubtful play adds its weight to the sure play of the same card, unless it has one of these
# words. A word that was not made out is among them, because it may have been "don't".
_HOLDING_BACK = ("wait", "hold", "hang", "is", UNKNOWN)
_MADE_OUT = math.log(0.25)  # words with a higher log-probability were heard clearly
# Words that begin with one of these are probably meant for the game.
_TO_THE_GAME = frozenset(
    ("play", "put", "use", "want", "what", "whats", "which", "how", "can", "tell", "help", "please")
)
NOTHING = Verdict(Trust.IGNORE, Talking())


class _Meaning(Struct):
    command: Command
    said: Said
    as_heard: float = 0.0  # its probability by sound alone
    probability: float = 0.0  # allowing for what the player was likely to say


def judge(guesses: Guesses, situation: Situation) -> Verdict:
    """The likeliest command among `guesses`, and how far it can be trusted."""
    read = [(situation.read(words, spoken=True), math.exp(score)) for words, score in guesses]
    if situation.wants_names:
        gain = {said: _NAME_GAIN * chance for said, chance in read if is_a_name(said.command)}
        read = [(said, (p + gain.get(said, 0)) / (1 + sum(gain.values()))) for said, p in read]
    heard = [(said, chance) for said, chance in read if _can_be_meant(said.command, situation)]
    meanings = _meanings(sorted(heard, key=lambda guess: -guess[1]), situation)
    if not meanings:
        return NOTHING
    best, *rivals = meanings
    bar = _bar(best, situation)
    rival = max((rival.probability for rival in rivals), default=0.0)
    talk = {
        said.text: chance
        for said, chance in heard
        if isinstance(_in_context(said, situation), Talking)
    }
    if any(" " in words and probability > best.as_heard for words, probability in talk.items()):
        return NOTHING  # a sentence that is not a command was heard better
    sure = (
        best.probability >= max(bar.act, bar.lead * rival)
        and best.as_heard > max(bar.heard, bar.over_talk * max(talk.values(), default=0.0))
        and all(best.as_heard * _MOST_LIFT >= rival.as_heard for rival in rivals)
        and not (isinstance(best.command, Play | Aim) and not best.command.sure)
        and not _may_be_a_false_miss(best, rivals, situation)
    )
    if any(f" {bare(best.said.text)} " in f" {bare(own)} " for own in situation.own_words):
        if " " in best.said.text or best.command is Do.YES:
            return NOTHING
        sure = False
    unasked = best.command in (Do.YES, Do.NO) and not situation.wants_yes_or_no
    if not sure and (unasked or best.probability < bar.ask):
        return NOTHING
    if isinstance(best.command, Number) and best.command in situation.expected:
        # To ask about the right total because it fits would give it away.
        best = max((m for m in meanings if isinstance(m.command, Number)), key=lambda m: m.as_heard)
    return Verdict(Trust.ACT if sure else Trust.ASK, best.command, best.said, best.probability)


def best_words(guesses: Guesses) -> tuple[str, float]:
    """The likeliest guess in which some words were made out."""
    made_out = (guess for guess in guesses if guess[0] != UNKNOWN)
    return max(made_out, key=lambda guess: guess[1], default=("", -math.inf))


def is_table_talk(guesses: Guesses) -> bool:
    """Whether this was clearly a remark to someone else, and not a command that was misheard."""
    words, score = best_words(guesses)
    said = bare(words).split()
    return len(said) >= 3 and score > _MADE_OUT and _TO_THE_GAME.isdisjoint(said[:2])


def bare(text: str) -> str:
    """Lower-case words with no punctuation, and numbers spelled out."""
    letters = (c if c.isalnum() else " " for c in text.lower() if c not in "'\u2019")
    return spelled("".join(letters).split())


def _can_be_meant(play: Command, situation: Situation) -> bool:
    """Only a card with two values can go high or low. "Four low" may be "follow", misheard."""
    if isinstance(play, Play) and play.card.rank and play.value in (Side.HIGH, Side.LOW):
        return play.card.rank in situation.two_valued
    return True


def _meanings(heard: list[tuple[Said, float]], situation: Situation) -> list[_Meaning]:
    """The commands among the guesses, the likeliest first, each with all its wordings summed."""
    total = max(0.0, 1 - sum(chance for _, chance in heard))  # the share of words not guessed
    meanings: dict[Command, _Meaning] = {}
    for said, probability in heard:
        command = _in_context(said, situation)
        gist = gist_of(command, situation)
        weight = probability * _fitness(gist, situation)
        total += weight
        if not isinstance(command, Talking):
            if isinstance(gist, Play) and not said.has(*_HOLDING_BACK):
                gist = replace(gist, sure=True)
            meaning = meanings.setdefault(gist, _Meaning(command, said))
            meaning.as_heard += probability
            meaning.probability += weight
    for meaning in meanings.values():
        meaning.probability /= total
    return sorted(meanings.values(), key=lambda meaning: -meaning.probability)


def _may_be_a_false_miss(best: _Meaning, rivals: list[_Meaning], situation: Situation) -> bool:
    """Whether `best` may count as a miss at a sum, though a right answer was a close second."""
    right = situation.right.union(each for each in situation.expected if isinstance(each, Number))
    second = sum(rival.as_heard for rival in rivals if rival.command in right)
    gist = gist_of(best.command, situation)
    is_marked = gist.total is not None if isinstance(gist, Play) else isinstance(gist, Number | Aim)
    misses = gist not in situation.expected if is_marked else gist in (Do.TELL_ME, Do.COUNT_WITH_ME)
    return misses and second * _CLOSE_SECOND > best.as_heard


def _fitness(gist: Command, situation: Situation) -> float:
    """The weight of a command, by how likely the player was to say it at this moment."""
    if gist in situation.expected:
        return _EXPECTED
    knows_hand = 0 < len(situation.held) < len(RANKS)
    if knows_hand and isinstance(gist, Play) and gist.card.rank:
        return _HELD if _named(gist, situation) & situation.held else _UNHELD
    return 1.0


def _in_context(said: Said, situation: Situation) -> Command:
    if situation.needs_wake_word and not said.has_wake_word:
        return Talking()
    if said.text in _RUN_TOGETHER:
        return Play(CardRef(_RUN_TOGETHER[said.text]), sure=False)
    return said.meaning(wants_number=situation.wants_number)


def gist_of(command: Command, situation: Situation) -> Command:
    """The command as it is counted: "five" is "play five", unless a number is wanted."""
    return command if situation.wants_number else play_in(command) or command


def _named(play: Play, situation: Situation) -> frozenset[str]:
    """The ranks that a play may be of."""
    return frozenset(ranks_called(play.card.rank) if play.card.rank else situation.held)


def _bar(meaning: _Meaning, situation: Situation) -> _Bar:
    gist = gist_of(meaning.command, situation)
    if isinstance(gist, Play):
        if meaning.command == Number(1):
            return _ONLY_ASKED
        if _named(gist, situation) & situation.costly:
            return _COSTLY
        if gist.total is not None:
            return _BARS[Risk.NUMBER]
        if " " not in meaning.said.text:
            return _BARE_CARD
    return _BARS[gist.risk]


# The seconds of silence that end an utterance, by what has been heard so far.
AFTER_WHOLE = 0.1  # a command that was heard clearly, and that more words could not change
AFTER_COMMAND = 0.24  # any less would more often play the five of "five, no, six"
AFTER_DOUBT = 0.44
AFTER_TALK = 0.6
AFTER_TENS = 0.85  # "forty" may be the start of a child's slow "forty two"
AFTER_OPENING = 1.3  # an unfinished sentence, such as "play the"

_SURE = 0.95
_CARDS_BY_NAME = frozenset("PRSX")  # the deck is not known here, and "reverse" must not be slow
_OPENINGS = (WAKE_WORD, "dont", "do not")
_NOT_ORDERS = NEGATIONS | {"what", "should", "if", "had", "have"}
_HALF_A_CARD = {"ninety": "N", "minus": "-", "plus": "+"}
_BEFORE_A_CARD = NEGATIONS | {"play", "the", "a", "an", "my", "does", "about"}


def patience(guesses: Guesses) -> float:
    """The seconds of silence after which these words can be taken as all that will be said."""
    likeliest, _ = best_words(guesses)
    is_a_count = bool(parse(likeliest, spoken=True).numbers)
    verdict = judge(guesses, Situation(deck=_CARDS_BY_NAME, wants_number=is_a_count))
    if bare(likeliest) in _refusals():
        return AFTER_COMMAND
    if verdict.trust is not Trust.ACT and _is_unfinished(likeliest):
        return AFTER_OPENING
    # "Hello" often starts a remark. "I am eight" may be "I am Kate", which only free writing shows.
    is_open = verdict.command is Do.HELLO or isinstance(verdict.command, Place)
    if verdict.trust is Trust.IGNORE or is_open:
        return AFTER_TALK
    if isinstance(verdict.command, WhichCard) or bare(verdict.said.text) in _OPENINGS:
        return AFTER_OPENING
    return _after_command(verdict)


def hangs_in_the_air(words: str, deck: frozenset[str] = frozenset()) -> bool:
    """Whether these words begin a card's name, or a refusal or question that lacks its card."""
    said = bare(words).split() or [""]
    lacks_its_card = bool(_NOT_ORDERS.intersection(said)) and said[-1] in _BEFORE_A_CARD
    return lacks_its_card or _HALF_A_CARD.get(said[-1]) in deck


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
    """The command without its suit or a house rule's value, as the game can ask for those."""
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
    return frozenset(map(bare, vocabulary.REFUSALS.sentences()))


def _longer(start: str) -> list[str]:
    """The sentences that begin with `start`, even in mid-word, as "sixteen" does with "six"."""
    sentences = _sorted_sentences()
    past_them = start + "~"  # "~" sorts after every letter
    return sentences[bisect_right(sentences, start) : bisect_right(sentences, past_them)]


@cache
def _sorted_sentences() -> list[str]:
    return sorted(map(bare, vocabulary.sentences()))
