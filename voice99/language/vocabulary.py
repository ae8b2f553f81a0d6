"""The phrases that a recogniser listens for, and those that Tab completes."""

import re
from functools import cache
from itertools import permutations

from voice99.game import PRESETS
from voice99.game.cards import ALL_RANK_NAMES, RANK_NAMES
from voice99.language.commands import Ask, Do, Number, Side, ways
from voice99.language.grammar import orders_and_questions
from voice99.language.grammar.plays import PLAYS, RANK_ALONE, USUAL
from voice99.language.grammar.sentence import known_words
from voice99.language.grammar.templates import any_of
from voice99.language.grammar.words import DECOYS
from voice99.player.names import as_said
from voice99.player.settings import WAKE_WORD
from voice99.table import room_codes
from voice99.table.turns import BOT_NAMES
from voice99.text.numbers import spell

_RANKS = tuple(RANK_NAMES.values())
# The cards that only some decks have.
_RARE = tuple(name.replace("-", " ") for name in ALL_RANK_NAMES.values() if name not in _RANKS)
TAUGHT_WORDS = (*_RANKS, "yes", "no")  # what "learn my voice" asks the player to say
LESSON_ROUNDS = 2  # how many times it asks for each
TOTALS = range(-40, 131)  # the totals that are listened for

# These are said as often as the plainest wording of any command.
_OFTEN_SAID = "up,down,undo,undo that,cancel,faster,slower,louder,quieter,yeah,nope,play,don't"
_CONTRACTIONS = "don't didn't can't won't i'll i'm i'd it's that's what's who's let's you're"
# The grammar understands these, but a recogniser should write the usual spelling.
_MISSPELLINGS = """ait ase ays fife fourty harts jak jax naw nein ninty shh sicks sics wpm youre
    tin sex fore gg cleos devs evas ladys womans"""
# The grammar takes polite words and corrections around any play, but only these are listened for.
# If the last line were left out, its sentences would be misheard as some similar order.
_LONGER_PLAYS = any_of(
    """[play|play the] <card> please | play the <card> (instead|anyway)
    | (no [the]|no play the|i mean the|sorry i meant the) <card> | [<card>] no wait
    | (wait|hold on|hang on|(would|will) you (play|pick)) the <card>""",
    card=RANK_ALONE,
)
# These are also listened for in pairs, as in "total and hand".
_OFTEN_ASKED = (
    "total,hand,tokens,what's the total,what's the score,whose turn is it,who's next,"
    "what are my cards,what's in my hand,what cards do i have,how many tokens do i have,"
    "how many cards are left"
)
_ABOUT_A_PLAYER = any_of(
    f"""[{WAKE_WORD}] ([i'm|i am|my name is|it's|this is|switch to|stats for] {{}}
    | (how is|how's) {{}} doing)"""
)
_SET_UP_PARTS = any_of("(three|five|seven|nine) tokens | (two|three|four|five) (bots|opponents)")
# These are not commands. A recogniser that did not know them would hear only the order in them.
REFUSALS = any_of(
    """(don't play [the]|do not play the|not [the]) <card> | play it anyway | seven up
    | (i won't play|i can't play|i don't want to play|never play|i played) the <card>
    | (are you|you|are we|is he|is she|is everyone|who's|not|i'm not|we're not|get) ready
    | i'm (here|good|fine|next|winning|hungry|tired|bored)""",
    card=RANK_ALONE,
)


def phrases() -> dict[str, int]:
    """What a recogniser should listen for, each with its tier. Tier 0 is said most often.

    Where two phrases sound the same, the one that is more likely meant comes first.
    """
    cards = [f"{verb}{card}" for verb in ("", "play ", "play the ") for card in _RANKS + _RARE]
    often = (*Ask, *Do, *PRESETS, Side.PLUS, Side.MINUS, Side.HIGH, Side.LOW)
    whole = (*sentences(), *rare_card_sentences())
    woken = (f"{WAKE_WORD} {sentence}" for sentence in whole)
    tiers = (
        (*cards, "yes", "no", "yes please", "oops"),
        (*map(spell, TOTALS), *USUAL.sentences(), *map(str, often), *_OFTEN_SAID.split(",")),
        (*whole, *woken, *sentences_with_totals(), *_counts(), *_openings()),
        words(),
    )
    listed: dict[str, int] = {}
    for tier, members in enumerate(tiers):
        for phrase in members:
            listed.setdefault(phrase, tier)
    return listed


@cache
def sentences() -> tuple[str, ...]:
    """The whole sentences that a recogniser listens for, including the `REFUSALS`."""
    asked = _OFTEN_ASKED.split(",")
    tables = (PLAYS, _LONGER_PLAYS, *orders_and_questions.ALL)
    listed = (
        *(sentence for templates in tables for sentence in templates.sentences()),
        *(" no ".join(pair) for pair in permutations(_RANKS, 2)),
        *(" and ".join(pair) for pair in permutations(asked, 2)),
        *(f"and {question}" for question in asked),
        *(f"{rules} with {part}" for rules in PRESETS for part in _SET_UP_PARTS.sentences()),
        # Names can't be listed, but the short room codes and the players' numbers can.
        *("join", "join a game", "join the room"),
        *(f"{verb}{code}" for code in room_codes.short_codes() for verb in ("join ", "")),
        *(f"remove player {spell(number)}" for number in range(1, 7)),
        *REFUSALS.sentences(),
        WAKE_WORD,
    )
    informal = ("a" + line.removeprefix("one") for line in listed if line.startswith("one hundred"))
    in_full = (line.replace("'s", " is", 1) for line in listed if line.startswith("what's"))
    return tuple(dict.fromkeys((*listed, *informal, *in_full)))


def rare_card_sentences() -> list[str]:
    """All that is listed for a queen with no suit, said of each card that only some decks have."""
    forms = [each for each in sentences() if re.search(r"(?<!red )(?<!black )queen(?! of)", each)]
    verbs = any_of("(i|i'll|what if i) (pass|skip|reverse)").sentences()
    return [*verbs, *(form.replace("queen", card) for form in forms for card in _RARE)]


@cache
def about_players(names: tuple[str, ...]) -> tuple[str, ...]:
    """What a recogniser should also listen for where these players are known."""
    return tuple(form.format(as_said(n)) for n in names for form in _ABOUT_A_PLAYER.sentences())


def sentences_with_totals() -> tuple[str, ...]:
    """A card and its new total in one sentence, for the games that ask for each total."""
    cards = (*_RANKS, "ace as one", "ace as eleven")
    return tuple(
        f"{verb}{card} {link}{spell(total)}"
        for verb in ("", "play ")
        for card in cards
        for total in TOTALS
        # A number that could be a card or its value needs "makes" before it.
        for link in (("makes ",) if Number(total).as_play() else ("makes ", ""))
    )


def _counts() -> tuple[str, ...]:
    """Two and three steps of counting aloud, up and down."""
    return tuple(
        " ".join(spell(first + way * step) for step in range(steps))
        for first in range(100)
        for way in (1, -1)
        for steps in (2, 3)
    )


def _openings() -> list[str]:
    """Sentences cut off before their card. Without these, a recogniser would make a card up."""
    cut = (sentence.rpartition(" ") for sentence in sentences())
    return [opening for opening, _, last in cut if " " in opening and last in _RANKS]


def words() -> tuple[str, ...]:
    """Every single word that a recogniser should know, including everyday words as decoys."""
    listed = {word for sentence in sentences() for word in sentence.split()}
    usual = {word for word in known_words() if word.isalpha()} - set(_MISSPELLINGS.split())
    decoys = DECOYS.union(_CONTRACTIONS.split(), map(str.lower, BOT_NAMES))
    return tuple(sorted(listed | usual | decoys | set(room_codes.WORDS)))


def completions() -> tuple[str, ...]:
    """What Tab offers."""
    plays = (f"play {name}" for name in _RANKS)
    changes = (way.named for way in ways().values() if way.topic)
    return (*plays, *Ask, *Do, "what if i play", *changes, "add bot", "join", "chat")
