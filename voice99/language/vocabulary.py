"""The grammar's other reader: what a recogniser listens for, and what Tab completes."""

from collections.abc import Iterable
from functools import cache

from voice99 import room_codes
from voice99.language.commands import Ask, Do, Number
from voice99.language.grammar.actions import ACTIONS, CONSENT
from voice99.language.grammar.adjusting import ADJUSTMENTS
from voice99.language.grammar.arranging import PARTS
from voice99.language.grammar.cards import POINTED_AT, RANK, SUIT
from voice99.language.grammar.parser import WAKE_WORD, known_words
from voice99.language.grammar.questions import QUESTIONS
from voice99.language.grammar.table_talk import TALK_WORDS
from voice99.language.grammar.templates import Rules
from voice99.language.numbers import spell

TOTALS = range(-40, 131)

# The commonest of the many ways that the parser takes a card.
_VALUED = Rules[bool](
    {
        "ace [as|for] (one|eleven) | ace (high|low) | ace as (a one|an eleven)": True,
        "ten (plus|minus|up|down) | ten as (plus|minus) ten": True,
    }
)
_PLAYS = Rules[bool](
    {
        "[the|play|play the|play my|i'll play the|please play the] (<rank>|<valued>)": True,
        "(i play the|let's play the|put down the|i want to play the|use the) <rank>": True,
        "[play|play the] <rank> please | play a (two|three|four|five|six|seven|nine|ten)": True,
        "play (a jack|a queen|a king|an ace|an eight) | play the <rank> (instead|anyway)": True,
        "[play the] <rank> of <suit> | [play [the]] (red|black) king | [play] <pointed_at>": True,
        "[play] (plus|minus) ten | (add|subtract|take away) ten | play (one|eleven)": True,
        "plus | minus | up | down | high | low | add | subtract | take away": True,
        "the (big|small|high|low) one | as (one|eleven) | play [the]": True,
        "(no [the]|no play the|i mean the|sorry i meant the) <rank> | [<rank>] no wait": True,
        "(what if i play|should i play|can i play|what about) the <rank>": True,
        "what if i play (<rank>|the <valued>) | what does (the|a) <rank> do | help <rank>": True,
        "do i have a <rank> | join [a game]": True,
    },
    rank=RANK,
    valued=_VALUED,
    suit=SUIT,
    pointed_at=POINTED_AT,
)
_REFUSALS = Rules[bool](
    {"(don't play [the]|do not play the|not [the]) <rank> | play it anyway": True}, rank=RANK
)
_CONTRACTIONS = "don't didn't can't won't i'll i'm i'd it's that's what's who's let's you're"
# The parser takes these, but a recogniser should write the usual spelling.
_MISSPELLINGS = """ait ase ays autoplay everyones fife fourty harts jak jax naw nein ninty shh sicks
    sics talkover unpause wpm youre tin sex fore"""


def sentences(extra: Iterable[str] = ()) -> tuple[str, ...]:
    """The phrases that a recogniser's search is held to, in lower-case words.

    Refusals such as "don't play the five" are among them, so that they are not heard as plays.
    """
    return tuple(dict.fromkeys((*_sentences(), *extra)))


def refusals() -> tuple[str, ...]:
    """Those of `sentences` that are no command."""
    return tuple(_REFUSALS.sentences())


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


def words(extra: Iterable[str] = ()) -> tuple[str, ...]:
    """Every word for a recogniser that takes a word list, with everyday talk as decoys."""
    listed = {word for sentence in sentences(extra) for word in sentence.split()}
    usual = {word for word in known_words() if word.isalpha()} - set(_MISSPELLINGS.split())
    decoys = TALK_WORDS.union(_CONTRACTIONS.split())
    return tuple(sorted(listed | usual | decoys | set(room_codes.WORDS)))


def completions() -> tuple[str, ...]:
    """What Tab offers."""
    plays = (f"play {name}" for name in RANK.sentences())
    others = ("what if i play", "faster", "slower", "louder", "quieter", "brief", "normal", "full")
    return (*plays, *Ask, *Do, *others, "next voice", "add bot", "join", "chat")


@cache
def _sentences() -> tuple[str, ...]:
    ranks = RANK.sentences()
    numbers = [spell(total) for total in TOTALS]
    return (
        *_PLAYS.sentences(),
        *(f"{first} no {second}" for first in ranks for second in ranks if first != second),
        *_REFUSALS.sentences(),
        *numbers,
        *(number.replace("minus", "negative") for number in numbers if "minus" in number),
        *(number.replace("one hundred", "a hundred") for number in numbers if "hundred" in number),
        *(f"it's {spell(total)}" for total in range(100)),
        *(
            line
            for rules in (CONSENT, ACTIONS, QUESTIONS, ADJUSTMENTS)
            for line in rules.sentences()
        ),
        *PARTS.sentences(),
        *(f"{verb}{code}" for code in room_codes.short_codes() for verb in ("join ", "")),
        WAKE_WORD,
    )
