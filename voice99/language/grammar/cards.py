"""Templates for the ways to name a card, and the value that it is to have."""

from typing import NamedTuple

from voice99.game.cards import COLOURS, RANK_NAMES, RANKS
from voice99.language.commands import CardRef, Side
from voice99.language.grammar.templates import Templates, any_number

_SYNONYMS = {"2": "deuce", "3": "trey", "6": "sicks", "8": "ate", "9": "nein", "J": "knave/jak"}
_DIGITS = {rank: str(number) for number, rank in enumerate("23456789T", start=2)}
# These are also everyday words, so they name a card only after "play", or with a suit.
_SOUND_ALIKES = {
    "A": "aces/ase/ays",
    "2": "to/too/twos/deuces",
    "3": "tree/free/threes",
    "4": "for/fore/fours",
    "5": "fives/fife",
    "6": "sixes/sex/sics",
    "7": "sevens",
    "8": "eights/ait",
    "9": "nines",
    "T": "tin/tens",
    "J": "jacks/jax",
    "Q": "queens",
    "K": "kings",
}
# For some words, another rank that the player may really have said.
CONFUSABLE = {"ate": "A", "ait": "A", "eights": "A", "ase": "8", "ays": "8", "a": "8"}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


class Mention(NamedTuple):
    """A card as it came up in a sentence."""

    card: CardRef
    value: int | Side | None = None
    faint: bool = False  # named by an everyday word, such as "to"


RANK = Templates[str](
    {f"{RANK_NAMES[r]}/{_DIGITS.get(r, '')}/{_SYNONYMS.get(r, '')}": r for r in RANKS}
)
_FAINT_RANK = Templates[str]({f"/{words}": rank for rank, words in _SOUND_ALIKES.items()})
SUIT = Templates[str](
    {"clubs/club": "C", "diamonds/diamond": "D", "hearts/heart/harts": "H", "spades/spade": "S"}
)
_COLOUR = Templates[str]({"black": COLOURS["black"], "red/read": COLOURS["red"]})
PLACE = Templates[int](
    {
        "first": 1,
        "second|middle": 2,
        "third": 3,
        **{f"/{word}": place for place, word in enumerate(ORDINALS[3:], start=4)},
        "last/final": -1,
    }
)
_JUST_DRAWN = "[/that] i [just] (drew/got/picked up/picked)"

# A card that is named by its place in the hand, or as the one just drawn.
_POINTED_AT = Templates[CardRef](
    {
        "(the/my) <slot> (card|one) [/in my hand] / <slot> (card|one) / the <slot>": (
            lambda slot: CardRef(slot=slot)
        ),
        f"the (one|card) {_JUST_DRAWN} / what {_JUST_DRAWN}"
        " | the (new|drawn/newest) card / [the|my] (new|newest|drawn) (card|one)": (
            CardRef(drawn=True)
        ),
    },
    slot=PLACE,
)


def ranks_alone(ranks: str) -> Templates[Mention]:
    """A slot for just the plain names of these ranks, which keeps the recogniser's list short."""
    return Templates[Mention]({RANK_NAMES[rank]: Mention(CardRef(rank)) for rank in ranks})


RANK_ALONE = ranks_alone(RANKS)
_CARD = Templates[Mention](
    {
        "<rank> [/card]": lambda rank: Mention(CardRef(rank)),
        "(<rank>/<rank:faint>) of <suit> | <suit:colour> <rank>"
        " / (<rank>|<rank:faint>) <suit> / <suit> <rank>": (
            lambda rank, suit: Mention(CardRef(rank, suit))
        ),
        "/ a of <suit>": lambda suit: Mention(CardRef("A", suit)),
        "/ <rank:faint>": lambda rank: Mention(CardRef(rank), faint=True),
    },
    rank=RANK,
    faint=_FAINT_RANK,
    suit=SUIT,
    colour=_COLOUR,
)

SIDE = Templates[Side](
    {
        "plus|up|add/positive/added/adding/upwards": Side.PLUS,
        "minus|down|subtract|take away/negative/subtracted/subtracting/downwards": Side.MINUS,
        "high/big/higher": Side.HIGH,
        "low/small/lower/little": Side.LOW,
    }
)
_NAMED_SIDE = Templates[Side](
    {"up": Side.PLUS, "down": Side.MINUS, "high": Side.HIGH, "low": Side.LOW}
)
_SIGN = Templates[Side]({"plus|add/positive": Side.PLUS, "minus|subtract/negative": Side.MINUS})
_ACE_VALUE = Templates[int]({"one/1/won": 1, "eleven/11": 11})


def _has_two_values(card: Mention) -> bool:
    return card.card.rank in ("A", "T", None)


def _with_value(card: Mention, value: int | Side) -> Mention:
    return Mention(card.card, value, card.faint and not _has_two_values(card))


def _with_side(card: Mention, side: Side) -> Mention | None:
    """Only an ace or a ten can take such a word before or after it: "high five" is not a play."""
    return _with_value(card, side) if _has_two_values(card) else None


def _higher_or_lower(card: Mention, side: Side) -> Mention | None:
    """Except for an ace or a ten, "up" means "high", so it never plays a card with one value."""
    if card.faint:
        return None
    picks = {Side.PLUS: Side.HIGH, Side.MINUS: Side.LOW}
    return _with_side(card, side) or _with_value(card, picks.get(side, side))


def _ten(card: Mention, side: Side) -> Mention | None:
    return _with_value(card, side) if card.card.rank == "T" else None


def _ace(card: Mention, value: int) -> Mention | None:
    return _with_value(card, value) if card.card.rank in ("A", None) else None


def _signed_as(card: Mention, sign: Side, value: int) -> Mention:
    if value == 10 and card.card.rank in ("T", None):
        return _with_value(card, sign)
    return _with_value(card, -value if sign is Side.MINUS else value)


_AS = "as [a|an]"
_COUNTED = f"({_AS}|for|with [a|the] value [of]|[and] make it|(count it|counting) {_AS})"

# A card without a value, and with or without a word such as "the" before it.
NAMED = Templates[Mention](
    {
        "[the/my/a/an/that/this/another/my other/the other/one of my] [/number] <card>": (
            lambda card: card
        ),
        "<card:pointed_at>": lambda card: Mention(card),
    },
    card=_CARD,
    pointed_at=_POINTED_AT,
)

# The commonest ways to give an ace or a ten its value.
USUAL = Templates[Mention](
    {
        "ace ([as|for] one|as a one)": Mention(CardRef("A"), 1),
        "ace ([as|for] eleven|as an eleven)": Mention(CardRef("A"), 11),
        "ace high": Mention(CardRef("A"), Side.HIGH),
        "ace low": Mention(CardRef("A"), Side.LOW),
        "ten (plus|up|as plus ten)": Mention(CardRef("T"), Side.PLUS),
        "seven plus": Mention(CardRef("7"), Side.PLUS),
        "ten (minus|down|as minus ten)": Mention(CardRef("T"), Side.MINUS),
    }
)

# A card, with its value if the player gave one.
VALUED = Templates[Mention](
    {
        "<card>": lambda card: card,
        "[the] <card:usual>": lambda card: card,
        # How the game names the two values of a card under house rules.
        "[/the/my] <card:bare> <side:named_side>": _higher_or_lower,
        f"/ <card> [{_COUNTED}] [plus] <value:ace_value> [point|points]"
        f" / <value:ace_value> (for|with) <card>"
        f" / (make|count) <card> [{_AS}] <value:ace_value>": _ace,
        f"/ <card> [{_COUNTED}|and|to] <side> (ten|10)": _ten,
        f"/ <card> [{_AS}|and|to] <value:sign> / <value:sign> <card>": _with_value,
        f"/ <card> [{_AS}|going|and|to|to go|and go] <side> / [the|my|a] <side> <card>": _with_side,
        f"/ <card> {_AS} <value:number>": _with_value,
        f"/ <card> {_AS} <sign> <value:number>": _signed_as,
        "/ take <card> (away|off) / (take off|go down [by]) <card>": (
            lambda card: _ten(card, Side.MINUS)
        ),
        "/ (add on|go up [by]) <card>": lambda card: _ten(card, Side.PLUS),
        "/ (the|a|my) <value:sign> <card>": _with_value,
        "/ [plus|add] <value:ace_value> / (an|the|my) (eleven|11)": (
            lambda value=11: Mention(CardRef("A"), value)
        ),
    },
    card=NAMED,
    bare=_CARD,
    usual=USUAL,
    named_side=_NAMED_SIDE,
    side=SIDE,
    sign=_SIGN,
    ace_value=_ACE_VALUE,
    number=any_number(),
)
