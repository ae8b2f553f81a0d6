"""Templates for naming a card and its value, and for the sentences that play one.

A template's meaning can refuse a match, or mark its play as not sure. That is how everyday phrases
that hold the name of a card, such as "high five", are kept from playing it.
"""

import re
from functools import partial
from typing import NamedTuple

from voice99.game.cards import ALL_RANK_NAMES, COLOURS, RANK_NAMES, RANKS
from voice99.game.rules import LIMITS
from voice99.language.commands import (
    Aim,
    CardRef,
    Choose,
    Command,
    NoSuchCard,
    Number,
    Play,
    Side,
    WhichCard,
    Wish,
    unsure,
)
from voice99.language.grammar.templates import Templates, any_number, any_of
from voice99.language.grammar.words import Ranks, Words
from voice99.table.turns import BOT_NAMES

# Naming a card.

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
# These are everyday words and numbers, and name a card only where the deck has it. Then `as_cards`
# turns them into a word that can't be typed, such as "@S", which every template takes as a rank.
_ONLY_IN_SOME_DECKS = {
    "-": "(minus|negative|subtract|take away) (ten|10)",
    "+": "(plus|add|positive) (ten|10)",
    "N": "(?<!go for )(ninety nine|99)",
    "1": "(?<!this )(?<!that )(?<!other )(?<!^no )(one|1)(?! hundred| card)",
    **{rank: f"{ALL_RANK_NAMES[rank]}(e?s)?(?! to you)" for rank in "PRSX"},
}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


class Mention(NamedTuple):
    """A card as it came up in a sentence."""

    card: CardRef
    value: int | Side | None = None
    faint: bool = False  # named by an everyday word, such as "to"


_RANK = {f"{RANK_NAMES[r]}/{_DIGITS.get(r, '')}/{_SYNONYMS.get(r, '')}": r for r in RANKS}
_SUIT = {"clubs/club": "C", "diamonds/diamond": "D", "hearts/heart/harts": "H", "spades/spade": "S"}
_COLOUR = {"black": COLOURS["black"], "red/read": COLOURS["red"]}
_PLACE = {
    "first": 1,
    "second|middle": 2,
    "third": 3,
    **{f"/{word}": place for place, word in enumerate(ORDINALS[3:], start=4)},
    "last/final": -1,
}
_JUST_DRAWN = "[/that] i [just] (drew/got/picked up/picked)"

# A card that is named by its place in the hand, or as the one just drawn.
_POINTED_AT = Templates[CardRef](
    {
        "(the/my) <slot> (card|one/@1) [/in my hand] / <slot> (card|one) / the <slot>": CardRef,
        f"the (one|card) {_JUST_DRAWN} / what {_JUST_DRAWN}"
        " | the (new|drawn/newest) card / [the|my] (new|newest|drawn) (card|one)": (
            CardRef(drawn=True)
        ),
    },
    slot=_PLACE,
)


def _ranks_alone(ranks: str) -> Templates[Mention]:
    """A slot for just the plain names of these ranks, which keeps the recogniser's list short."""
    return Templates[Mention]({RANK_NAMES[rank]: Mention(CardRef(rank)) for rank in ranks})


RANK_ALONE = _ranks_alone(RANKS)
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
    rank=_RANK | {f"/@{rank}": rank for rank in _ONLY_IN_SOME_DECKS},
    faint={f"/{words}": rank for rank, words in _SOUND_ALIKES.items()},
    suit=_SUIT,
    colour=_COLOUR,
)

_SIDE = {
    "plus|up|add/positive/added/adding/upwards": Side.PLUS,
    "minus|down|subtract|take away/negative/subtracted/subtracting/downwards": Side.MINUS,
    "high/big/higher": Side.HIGH,
    "low/small/lower/little": Side.LOW,
}
_NAMED_SIDE = {"up": Side.PLUS, "down": Side.MINUS, "high": Side.HIGH, "low": Side.LOW}
_SIGN = {"plus|add/positive": Side.PLUS, "minus|subtract/negative": Side.MINUS}
_ACE_VALUE = {"one/1/won": 1, "eleven/11": 11}
_TWO_VALUED = ("A", "T", None)  # a card named by its place has no rank, and may be either


def _with_value(card: Mention, value: int | Side) -> Mention:
    return Mention(card.card, value, card.faint and card.card.rank not in _TWO_VALUED)


def _only_for(ranks: tuple[str | None, ...], card: Mention, value: int | Side) -> Mention | None:
    """Give a card of these ranks its value. Others are refused, so "high five" is not a play."""
    return _with_value(card, value) if card.card.rank in ranks else None


_ace = partial(_only_for, ("A", None))
_ten = partial(_only_for, ("T",))
_ace_or_ten = partial(_only_for, _TWO_VALUED)


def _higher_or_lower(card: Mention, side: Side) -> Mention | None:
    """Give any card a side, as house rules may give it two values.

    On a card other than an ace or a ten, "up" is read as "high" and "down" as "low".
    """
    if card.faint:
        return None
    picks = {Side.PLUS: Side.HIGH, Side.MINUS: Side.LOW}
    return _ace_or_ten(card, side) or _with_value(card, picks.get(side, side))


def _signed_as(card: Mention, sign: Side, value: int) -> Mention:
    if value == 10 and card.card.rank in ("T", None):
        return _with_value(card, sign)
    return _with_value(card, -value if sign is Side.MINUS else value)


_DETERMINER = "[the/my/a/an/that/this/another/my other/the other/one of my]"
_AS = "as [a|an]"
_COUNTED = f"({_AS}|for|with [a|the] value [of]|[and] make it|(count it|counting) {_AS})"

# A card without a value, and with or without a word such as "the" before it.
NAMED = Templates[Mention](
    {
        f"{_DETERMINER} [/number] <card>": lambda card: card,
        "<card:pointed_at>": Mention,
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
        # This is how the game names the two values of a card under house rules.
        "[/the/my] <card:bare> <side:named_side>": _higher_or_lower,
        f"/ <card> [{_COUNTED}] [plus] <value:ace_value> [point|points]"
        f" / <value:ace_value> (for|with) <card>"
        f" / (make|count) <card> [{_AS}] <value:ace_value>": _ace,
        f"/ <card> [{_COUNTED}|and|to] <value:side> (ten|10)": _ten,
        f"/ <card> [{_AS}|and|to] <value:sign> / <value:sign> <card>": _with_value,
        f"/ <card> [{_AS}|going|and|to|to go|and go] <value:side>"
        " / [the|my|a] <value:side> <card>": _ace_or_ten,
        f"/ <card> {_AS} <value:number>": _with_value,
        f"/ <card> {_AS} <sign> <value:number>": _signed_as,
        "/ take <card> (away|off) / (take off|go down [by]) <card>": partial(
            _ten, value=Side.MINUS
        ),
        "/ (add on|go up [by]) <card>": partial(_ten, value=Side.PLUS),
        "/ (the|a|my) <value:sign> <card>": _with_value,
        "/ [plus|add] <value:ace_value> / (an|the|my) (eleven|11)": (
            lambda value=11: Mention(CardRef("A"), value)
        ),
    },
    card=NAMED,
    bare=_CARD,
    usual=USUAL,
    named_side=_NAMED_SIDE,
    side=_SIDE,
    sign=_SIGN,
    ace_value=_ACE_VALUE,
    number=any_number(),
)

# Playing a card, giving a number or choosing a value.

_NUMBERS = range(-99, 1000)  # those that a player can give

# Only openings that give an order belong here. "Would you" asks for advice, and "I need to" is
# thinking aloud.
_I_WILL = (
    "([i think|i guess] (i'll|[i'm] going to|i want to|i would like to|i shall)|let's|let me|we'll"
    "|(can|could) you [please]|(would|will) you please|go ahead and) [just|now]"
)
_PLAY = f"[the] [{_I_WILL}|i|i am] (play|playing)"
_PUT = f"[{_I_WILL}] (put|lay|throw|drop|place|set|toss)"
_VERB = (
    f"({_PLAY}|{_PUT} (down|in|out)|[{_I_WILL}] (put|lay|throw|drop|use|discard|choose|pick|select"
    f"|go with)|(i'll|let's|i'm going to) (do|try|go|go for)|i (choose|pick|use)"
    "|i'm going with|go for)"
)
# The openings of a play that a recogniser listens for. `_VERB` understands far more.
_OFTEN = """((i|let's|i want to|i will|i'm going to|i'd like to|i think i'll
    |(can|could) you) play the
    |(put down|use|let's go with|i'll take|i want|i choose|i pick|i'll go with|i'll do|give me) the
    |can you play my|i'll use my|(i'll|i|let's|i want to|please) play)"""
_MAKES = (
    "([and] [that|which|it] (makes|make|gives|equals)|to make|making|[and] (that|it) is"
    "|[and] [the] [new] total [is]|so|still)"
)
_CALL = """[and] ([pass|passes|passing|pass it|back|right back|over|reverse] (to|on) you|back at you
    |pass it on|your (turn|go|move)|you're (up|next|skipped)|(skip|skips|skipping) you|take that
    |there you go|beat that|sorry about that|good luck)"""
_IT_IS = (
    "[i think] ((it|that) (is|makes|equals|would be|will be) [still]|[the] [new] (total|answer) is"
    "|makes|equals|total|still|it stays [at]|is (it|that|the (total|answer))"
    "|(does|would) (it|that) make|(could|would) (it|that) be)"
)

SIGNED = Templates[int](
    {
        "<number>": lambda number: number,
        "(minus|negative) <number:below> / <number> below zero": lambda number: -number,
    },
    number=any_number(range(LIMITS.stop)),
    below=any_number(range(1, 1 - _NUMBERS.start)),
)


def _number(number: int) -> Number | None:
    return Number(number) if number in _NUMBERS else None


def _unless_a_card(number: int) -> Number | None:
    return None if Number(number).as_play() else _number(number)


def _play(card: Mention, total: int | None = None) -> Play | None:
    return Play(card.card, card.value, total) if total is None or total in _NUMBERS else None


def _plain_play(card: Mention, total: int | None = None) -> Play | None:
    """The play, unless its card was named only by an everyday word such as "to"."""
    return None if card.faint else _play(card, total)


def _doubtful(card: Mention) -> Play | None:
    return None if card.faint else Play(card.card, card.value, sure=False)


def _several_cards(first: Mention, second: Mention, third: Mention | None = None) -> Command | None:
    mentions = (first, second) if third is None else (first, second, third)
    if any(mention.faint for mention in mentions):
        return None
    if len(set(mentions)) == 1:
        return _play(first)
    return WhichCard(tuple(mention.card for mention in mentions))


def _rather_than(card: Mention, other: Mention) -> Play | None:
    """Play `card` only if `other` is clearly another card, unlike the "to" of "not to play"."""
    is_another = (card.card.rank, card.value) != (other.card.rank, other.value) or (
        bool(card.card.suits) and set(card.card.suits).isdisjoint(other.card.suits or "CDHS")
    )
    return _plain_play(card) if is_another and not other.faint else None


# A number that is said as a total, and so names no card.
_STATED_TOTAL = Templates[Command](
    {
        f"(it's|is it) <number:small> / {_IT_IS} <number> [i think]": _number,
        "/ <a:number> (plus|minus|take away|and) <b:number> (is|makes|equals) <number>": (
            lambda a, b, number: _unless_a_card(number)
        ),
    },
    number=SIGNED,
    small=any_number(range(100)),
)

# What may come before several numbers in a row, as in "it's forty one, forty two".
LEAD_IN = any_of(f"{_IT_IS} / okay / so")

_RATHER_THAN = f"(instead of|rather than|[and|but] not|[and|but] don't {_VERB})"

_WISH = {
    "lowest|smallest/littlest/least": Wish.LOWEST,
    "highest|biggest/largest": Wish.HIGHEST,
    "safe|safest": Wish.SAFE,
    "best": Wish.BEST,
    "/scoring/winning": Wish.SCORING,
}

PLAYS = Templates[Command](
    {
        "make it <at:aimed> / [let's|i'll|(can|could) you] (make (it|the total) [a|an]"
        "|(take|bring) (it|the total) [up|down] to) <at:number>"
        f" / make <at:number> / {_VERB} the (card|one) that (makes|gives) <at:number>": Aim,
        "(hit|go for) <total:mark> / [let's] (hit|go for|go to|land on) <total:number>": (
            lambda total: None if Number(total).as_play() else Aim(total)
        ),
        # "I'll hit thirty three" may be only a hope, so it needs a yes.
        f"/ {_I_WILL} (make [it]|hit|land on|get to) <at:number>": partial(Aim, sure=False),
        "play (the|my) <at:wish> [card|one] | the <at:wish> (card|one)"
        f" / [{_VERB}] (the|my) <at:wish> [card|one]"
        f" / {_VERB} [a|something|it] <at:wish> [card|one] / <at:wish> (card|one)": Aim,
        "/ (hit|go for|land on) (a|the [next]) milestone": Aim(Wish.SCORING),
        f"/ {_VERB} (anything|any card|a random card|whatever)": Aim(Wish.BEST),
        "/ lowest / smallest / (take|bring) the total down": Aim(Wish.LOWEST, sure=False),
        "/ highest / biggest": Aim(Wish.HIGHEST, sure=False),
        # What people call out as they play.
        f"<card:rank> (pass|over) to you / [{_VERB}] <card> {_CALL}"
        f" / [{_VERB}] <card> (done|and draw)": _plain_play,
        f"/ [{_VERB}] <card> [and] ((pass|back|over) to|your (turn|go)|go|sorry|skip) <name>": (
            lambda card, name: _plain_play(card)
        ),
        f"/ {_CALL} [with] <card> / here's <card>": _doubtful,
        f"nine pass / [{_VERB}] [the] (nine|9) [and] (pass|hold|stay)": Play(CardRef("9")),
        f"four back on you / [{_VERB}] [the] (four|4) reverse": Play(CardRef("4")),
        f"/ [{_VERB}] [the] jack skip": Play(CardRef("J")),
        f"<number> | as <number:ace_value>"
        f" / (as|[{_I_WILL}] (count|play|use) it as) [a|an] <number>": _number,
        "<total:stated>": lambda total: total,
        "<side> / [go|go with|make it|play it|play|as|count it|take it|i'll go|let's go] <side>"
        " / [play|go with|i'll take] the <side> [one|value|number]"
        " / <side> (one|it)": Choose,
        "/ take it (away|off)": Choose(Side.MINUS),
        "the (big|high) one / the (bigger|larger|large) [one]": Choose(Side.HIGH),
        "the (small|low) one / the smaller [one]": Choose(Side.LOW),
        "the red one / red [one]": Choose(Side.RED),
        "the black one / black [one]": Choose(Side.BLACK),
        # In "put the ten down", the last word belongs to the verb.
        f"put the <card:rank> down / {_PUT} <card> down": _plain_play,
        # These may be a remark about a card, or a sentence cut short, so they need a yes.
        f"/ (a|an|another|that|this) <card:named> / [{_VERB}] card [number] <card:named>"
        f" / (maybe|perhaps|probably) [{_VERB}] <card> / (i think|i guess) [play] <card>"
        " / [i guess] i (need|have) to play <card>"
        f" / [{_VERB}] <card> (maybe|perhaps|i think|i guess)": _doubtful,
        "/ (maybe|i think|i guess) <number> / <number> (maybe|i think|i guess)": (
            lambda number: unsure(Number(number)) or _number(number)
        ),
        "ace is <value:ace_value>": lambda value: Play(CardRef("A"), value, sure=False),
        f"/ {_PLAY} a": Play(CardRef("A"), sure=False),
        f"/ [{_VERB}] the (one|1)": Play(CardRef("A"), 1, sure=False),
        "/ play <slot>": lambda slot: Play(CardRef(slot=slot), sure=False),
        f"play a <card:a> | play an <card:an> / {_PLAY} <card>": _play,
        f"[play] <card> | {_OFTEN} <card:rank>"
        " | (play my|i'll play the|please play the) (<card:rank>|<card:usual>)"
        f" / [{_VERB}] <card> / (give me|i want|i'd like|{_I_WILL} take) the <card>"
        f" / not (that|this) (one|card) [{_VERB}] <card>": _plain_play,
        "[play] plus ten | add ten": Play(CardRef("T"), Side.PLUS),
        "play minus ten | (subtract|take away) ten": Play(CardRef("T"), Side.MINUS),
        f"/ {_VERB} (minus|negative) <card:named>": (
            lambda card: _plain_play(card._replace(value=Side.MINUS))
        ),
        f"/ (would|will) you {_VERB} <card> please": _plain_play,
        f"play <number:ace_value> / {_VERB} [the|a|an|my] <number>": lambda number: (
            Number(number).as_play() or NoSuchCard(number)
        ),
        f"/ [{_VERB}] [either] <first:named> [and|or|then|and then] <second:named>"
        " [[and|or] <third:named>]": _several_cards,
        f"/ {_PLAY} <card> [{_MAKES}] <total:number> [{_CALL}]": _play,
        f"/ [{_VERB}] <card> [{_MAKES}] <total:number> [{_CALL}]": _plain_play,
        # Without a verb, "two for one" and "ten to five" are everyday phrases.
        f"/ {_VERB} <card> (for|to) <total:number>": _plain_play,
        "/ <card> for <total:number>": lambda card, total: (
            _unless_a_card(total) and _plain_play(card, total)
        ),
        f"/ [{_VERB}] <card> {_RATHER_THAN} <other:card>"
        f" / (not|instead of|rather than) <other:card> (but [{_VERB}]|{_VERB}|the|my) <card>"
        f" / don't {_VERB} <other:card> [but] {_VERB} <card>": _rather_than,
        f"/ [{_VERB}] <card> [and|but] not <other:side>": lambda card, other: (
            None if card.value in (None, other) else _plain_play(card)
        ),
        "/ <side> not <other:side> / not <other:side> [but] <side>": (
            lambda side, other: None if side == other else Choose(side)
        ),
        f"play [the] / ({_PLAY}|{_PUT} down) [the|my|an|a card|card|my card|the card|something"
        "|that|this|that one|this one|(the|my) (other|left|right) [card|one]"
        "|[a|the|my] <suit>]": WhichCard(),
        "/ the <number>": _unless_a_card,
    },
    card=VALUED,
    named=NAMED,
    rank=RANK_ALONE,
    a=_ranks_alone("2345679TJQK"),
    an=_ranks_alone("A8"),
    usual=USUAL,
    ace_value=any_number((1, 11)),
    side=_SIDE,
    wish=_WISH,
    name={f"/{name.lower()}": name for name in BOT_NAMES},
    aimed=any_number(range(12, 100)),
    mark=any_number((33, 66, 99)),
    suit=_SUIT,
    slot=_PLACE,
    number=SIGNED,
    stated=_STATED_TOTAL,
)


def as_cards(words: Words, deck: Ranks) -> Words:
    """The words with each card of `deck` marked that would be no card in the usual deck."""
    line = " ".join(words)
    for rank in filter(deck.__contains__, _ONLY_IN_SOME_DECKS):
        line = re.sub(rf"\b{_ONLY_IN_SOME_DECKS[rank]}\b", f"@{rank}", line)
    # "Pass", "reverse" and "skip" are also verbs, as in "let's pass" and "what if I skip".
    return tuple(re.sub(r"\b(i|will|us|to) (?=@[PRS])", r"\1 play ", line).split())


def states_total(words: Words) -> bool:
    """Whether a number is said as a total, as in "it's five", with no play before it."""
    return any(
        start == 0 or not any(PLAYS.read(words[:start], 0))
        for start in range(len(words))
        if any(_STATED_TOTAL.read(words, start))
    )
