"""Guesses at a request in the player's own words, where the grammar has found no command.

The network names the likeliest command. This module lists the commands that it may name, none of
which can cost a card, and decides whether to act on its guess, ask about it, or ignore it. It
also finds a new player's name, which no grammar can list.
"""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from voice99.language.commands import (
    AddBot,
    Adjust,
    Arrange,
    Ask,
    ChooseVoice,
    Command,
    Difficulty,
    Do,
    Join,
    Place,
    Questions,
    Reclaim,
    Risk,
    Talking,
    Trait,
    is_a_name,
    ways,
)
from voice99.language.grammar import Said
from voice99.language.grammar.free_text import introduced_as
from voice99.language.grammar.orders_and_questions import plan_in
from voice99.language.grammar.sentence import doubted, known_words
from voice99.language.grammar.words import UNKNOWN, split
from voice99.language.hearing import NOTHING, Guesses, Situation, Trust, Verdict, bare
from voice99.language.network import NO_COMMAND, chances, may_be_a_name, strangeness
from voice99.language.typed import typed
from voice99.player.names import tidy_name
from voice99.player.settings import Listening, Speech
from voice99.text.english import capital


class Bearing(Enum):
    """How much a command would matter at this moment."""

    NONE = auto()  # it means nothing now
    HARMLESS = auto()
    WEIGHTY = auto()  # it ends, deletes, takes back or gives away something, so it needs a yes
    GUARDED = auto()  # it is weighty, but the code that carries it out asks for the yes itself


Bearings = Callable[[Command], Bearing]

SMALL_TALK = (Do.HELLO, Do.THANKS, Do.GOOD_GAME)
_WEIGHTY = {
    *(Do.UNDO, Do.PLAY_AGAIN, Do.SKIP, Do.DRAW, Do.TELL_ME, Do.COUNT_WITH_ME, Do.READY),
    *(Do.HOST, Do.OPEN_ROOM, Do.LEARN_VOICE, Do.TO_THE_END, Do.SWITCH_PLAYER, Reclaim()),
    # These could leave the player in silence, or unheard.
    *(Do.MUTE, Adjust("speaker", 1), Adjust("listening", value=Listening.WAKE_WORD)),
    Adjust("speech", value=Speech.SCREEN_READER),
}
_GUARDED = {
    *(Do.QUIT, Do.DELETE, Do.FORGET_VOICE, Do.MIC_OFF, Adjust("microphone", 1)),
    *(Adjust("listening", value=Listening.PUSH_TO_TALK), Adjust("open_hands", value=True)),
}
_BEGIN_A_GAME = {
    *(Do.START, Do.PLAY_AGAIN, Do.LEARN, Do.TUTORIAL, Do.HOST, Do.PLAY_ONLINE, Arrange(people=2)),
    *(Difficulty(step, of) for step in (1, -1) for of in ("bots", "sums")),
}
# These are never guessed, because a similar command will do, as "less talking" for "talk brief".
_BY_NAME_ONLY = (
    *("talk brief", "talk normal", "talk full", "automatic speech"),
    *("previous speaker", "previous microphone", "screen text on", "screen text off"),
)
_SURE = 0.6  # the probability needed to act on a guess
_LIKELY = 0.35  # to act on small talk or a refusal, which are not worth asking about
_POSSIBLE = 0.15  # to ask whether a guess was meant
# How many times likelier a command must be than no command. Misheard words look like no command,
# so less is needed if the recogniser gave them a log-probability under `_WELL_HEARD`.
_OVER_TALK, _OVER_MISHEARD_TALK, _WELL_HEARD = 1.5, 0.3, -0.5
_OUT_OF_PLACE = 0.3  # the weight of a command that means nothing at this moment
_ECHO = 0.6  # it is an echo if the game has just said more than this share of its word pairs
# For speech, the least log-probability of the words, and the least probability of the command.
# A word or two needs more, as it may be a misheard card or a scrap of other talk.
_FOR_A_SENTENCE, _FOR_A_WORD_OR_TWO = (-7.0, 0.2), (-1.0, 0.7)


@cache
def requests() -> dict[str, Command]:
    """The commands that may be guessed, by label. None plays a card, consents or gives a number."""
    commands = (
        *Ask,
        *(order for order in Do if order.risk is not Risk.CONSENT),
        *ways(),
        *(Difficulty(step, of) for step in (1, -1) for of in ("bots", "sums")),
        *(ChooseVoice((trait,)) for trait in Trait),
        *(Arrange(people=2), AddBot(), Join(""), Reclaim()),
    )
    return {typed(each): each for each in commands if typed(each) not in _BY_NAME_ONLY}


def usual_bearing(command: Command) -> Bearing:
    """The bearing of a command in any scene where it means something."""
    if command in _GUARDED:
        return Bearing.GUARDED
    return Bearing.WEIGHTY if command in _WEIGHTY else Bearing.HARMLESS


def read(said: Said, bearing: Bearings = usual_bearing, *, over: float = _OVER_TALK) -> Verdict:
    """The reader's guess at words that the grammar does not know."""
    found = chances(said.words) if said.words else {}
    odds = {command: found.get(label, 0.0) for label, command in requests().items()}
    bearings = {command: bearing(command) for command in sorted(odds, key=lambda c: -odds[c])[:3]}
    best = max(
        bearings, key=lambda c: odds[c] * (_OUT_OF_PLACE if bearings[c] is Bearing.NONE else 1)
    )
    # A guess holds no rules and no numbers. So that "host with five tokens" does not lose its
    # tokens, any set-up among the words is asked about instead.
    plan = plan_in(said.words)
    if plan and (best in _BEGIN_A_GAME or (odds[best] < _SURE and bearing(plan) != Bearing.NONE)):
        return _verdict(plan, min(odds[best], _LIKELY), said, bearing(plan))
    if _gives_a_name(said) or odds[best] <= max(_POSSIBLE, over * found.get(NO_COMMAND, 0.0)):
        return NOTHING
    return _verdict(best, odds[best], said, bearings[best])


def understand(said: Said, situation: Situation, bearing: Bearings = usual_bearing) -> Verdict:
    """What a typed line means: by the grammar, or else by the reader."""
    command = said.meaning(wants_number=situation.wants_number)
    if said.sounds_like & situation.held and not situation.wants_number:
        command = doubted(command)  # the line may have been dictated
    if isinstance(command, Talking):
        return read(said, bearing)
    # "Can you undo that?" gives an order. "Undo?" and "ready?" may be meant for a friend.
    is_a_question = said.asks and (command is Do.READY or not said.has("you", "please"))
    if is_a_question and bearing(command) in (Bearing.WEIGHTY, Bearing.GUARDED):
        return _verdict(command, _POSSIBLE, said, bearing(command))
    return Verdict(Trust.ACT, command, said)


def overhear(
    heard: Verdict, written: Guesses, situation: Situation, bearing: Bearings = usual_bearing
) -> Verdict:
    """Give speech a second chance, if it was not clearly `heard` as one of the listed phrases.

    `written` holds the recogniser's guesses when it is free to write any words at all.
    """
    says_who = is_a_name(heard.command) or isinstance(heard.command, Place)
    if not written or (heard.trust is Trust.ACT and not says_who):
        return heard
    text, score = max(written, key=lambda guess: guess[1] - strangeness(split(guess[0])))
    said = situation.read(text, spoken=True)
    if says_who:  # "I'm ten" or "I'm Ben" may be the nearest that is listed to "I'm done"
        is_clear = said.has("am") and (score > _WELL_HEARD or isinstance(heard.command, Place))
        is_doubtful = is_clear and said.command != heard.command
        return replace(heard, trust=Trust.ASK) if is_doubtful else heard
    is_addressed = said.has_wake_word or not situation.needs_wake_word
    if not is_addressed or said.has(UNKNOWN) or _is_an_echo(text, situation.own_words):
        return heard
    command, guess = said.meaning(wants_number=situation.wants_number), NOTHING
    is_sentence = len(said.words) > 2
    if isinstance(command, Talking):
        guess = read(said, bearing, over=_OVER_TALK if score > _WELL_HEARD else _OVER_MISHEARD_TALK)
        guess = newcomer(said) if guess is NOTHING and score > _WELL_HEARD else guess
    elif is_sentence and (
        isinstance(command, Questions | Adjust | Arrange) or command in requests().values()
    ):
        guess = _verdict(command, _SURE, said, bearing(command))  # known, but not listened for
    least_score, least_chance = _FOR_A_SENTENCE if is_sentence else _FOR_A_WORD_OR_TWO
    counts = score > least_score and guess.probability > least_chance
    counts &= is_sentence or guess.command not in SMALL_TALK  # "hey" may have been "eight"
    return guess if counts and guess.trust is not Trust.IGNORE else heard


def newcomer(said: Said) -> Verdict:
    """The new name in words such as "I'm Cy". In "it's Cy", only the capital shows a name."""
    name = introduced_as(said.text)
    signs = (_gives_a_name(said), name[:1].isupper() and name.lower() not in known_words())
    if not (any(signs) and tidy_name(name)):
        return NOTHING
    trust, change = Trust.ACT if all(signs) else Trust.ASK, Adjust("name", value=capital(name))
    return Verdict(trust, change, replace(said, guessed=not all(signs)), _LIKELY)


def _gives_a_name(said: Said) -> bool:
    """Whether this is like "I'm Ben", and not like "I'm hungry" or "I'm flummoxed"."""
    name = introduced_as(said.text).lower()
    return said.has("am") and may_be_a_name(name) and not re.search(r"^$| |ing$|....ed$", name)


def _verdict(command: Command, chance: float, said: Said, bearing: Bearing) -> Verdict:
    """Act, ask or ignore. An ignored sure guess keeps its command, so the game can say why."""
    said = Said(command, said.text, said.words, guessed=True)
    is_worth_a_question = command not in SMALL_TALK and command.risk is not Risk.REFUSAL
    is_sure = chance >= (_SURE if is_worth_a_question else _LIKELY)
    if isinstance(command, Adjust | Difficulty) and command.step and said.has("not"):
        is_sure &= not said.has(typed(command).split()[-1])  # "not louder" does not mean "louder"
    if bearing is Bearing.NONE and is_sure:
        trust = Trust.ACT if usual_bearing(command) is Bearing.HARMLESS else Trust.IGNORE
    elif bearing is Bearing.HARMLESS and is_sure:
        trust = Trust.ACT
    elif bearing is not Bearing.NONE and is_worth_a_question:
        trust = Trust.ASK
    else:
        return NOTHING
    return Verdict(trust, command, said, chance)


def _is_an_echo(written: str, own_words: Sequence[str]) -> bool:
    pairs = list(pairwise(bare(written).split()))
    own = set(pairwise(bare(" ".join(own_words)).split()))
    return sum(pair in own for pair in pairs) > _ECHO * len(pairs)
