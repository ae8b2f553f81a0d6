"""Finds the rules that a player asks for: a preset or an example by name, or their own file.

A file starts from a preset and changes parts of it. A mistake in it is named by its key.
"""

import os.path
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import permutations
from pathlib import Path
from typing import Any

from voice99.errors import UserError
from voice99.game import PRESETS, Effect, Rules
from voice99.game.cards import ALL_RANK_NAMES, COLOURS, JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUITS
from voice99.game.presets import with_limit
from voice99.game.rules import ARITHMETIC, NAME_LENGTH, PASSING_ON
from voice99.game.validation import (
    NAME_PUNCTUATION,
    BadRulesError,
    check_field,
    check_rules,
    fits_a_name,
)
from voice99.store.text_file import read_text
from voice99.store.toml_file import SIZE_LIMIT, TRUTHS, TomlError, parse, plain_key
from voice99.text.english import listed

VERSION = 1

_EXAMPLES = Path(__file__).parent / "example_rules"

# The keys that set the field of `Rules` with the same name.
_SETTINGS = (
    *("tokens", "token_name", "hand_size", "milestones"),
    *("manual_draw", "must_play", "reverse_needs", "learning"),
    *("reshuffle", "play_on", "turn_up"),
)
_TOP_KEYS = (
    *("version", "preset", "name", "limit", "reaching_loses", "packs", "jokers"),
    *(*_SETTINGS, "below_zero", "penalties", "cards"),
)
_PENALTIES = {key: f"{key}_cost" for key in ("landing", "passing", "exact", "over", "empty_hand")}
_EFFECT_KEYS = [*(field.name for field in fields(Effect)), "doubles"]

# Wrong keys that people are likely to write, and that are not just misspellings of the right one.
_MEANT = {
    **dict.fromkeys(
        ("base", "based_on", "extends", "from", "rules", "start_from", "deck"), "preset"
    ),
    **dict.fromkeys(("lives", "nuggets"), "tokens"),
    **dict.fromkeys(("value", "values", "subtracts", "choices", "plus"), "adds"),
    **dict.fromkeys(("bust", "over_99"), "over"),
    **dict.fromkeys(("target", "max", "maximum", "goal", "play_to"), "limit"),
    **dict.fromkeys(("limit_loses", "exact_loses"), "reaching_loses"),
    **dict.fromkeys(("shuffle_discards", "refill", "recycle"), "reshuffle"),
    **dict.fromkeys(("continue", "keep_total", "same_total"), "play_on"),
    **dict.fromkeys(("first_card", "flip_first_card", "starter"), "turn_up"),
    **dict.fromkeys(("again", "extra_turn", "another_turn"), "plays_again"),
    **dict.fromkeys(("twice", "double_play", "play_two"), "next_plays_twice"),
    **dict.fromkeys(("decks", "second_pack", "double_deck"), "packs"),
    "halves": "halves_from",
    "costs": "penalties",
    "effects": "cards",
    "format": "version",
    "99": "exact",
    "negative": "below_zero",
    "hand": "hand_size",
    "set_to": "sets",
}

# The ways to write a card.
_RANK_KEYS = {rank: plain_key(name) for rank, name in ALL_RANK_NAMES.items()}
_RANKS = {rank.lower(): rank for rank in RANKS} | {key: rank for rank, key in _RANK_KEYS.items()}
_RANKS |= {"10": "T", "sixes": "6", "passes": "P", "1": "1", "99": "N"}
_RANKS |= {"+10": "+", plain_key("-10"): "-", "plus_10": "+", "minus_10": "-"}
_RANKS |= {f"{spelling}s": rank for spelling, rank in _RANKS.items()}
_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤", SUITS * 2, strict=True))
_SUITS = COLOURS | {
    spelling: suit
    for suit, name in SUIT_NAMES.items()
    for spelling in (name, name.removesuffix("s"), suit.lower())
}
_AS_WORDS = str.maketrans(
    {symbol: f"_{SUIT_NAMES[suit]}_" for symbol, suit in _SYMBOLS.items()} | {"\ufe0f": ""}
)
_CARD_CODE = re.compile(r"([2-9tjqka]|10)([cdhs])")

_USUAL_CARD_KEYS = (
    *_RANK_KEYS.values(),
    *(f"{colour}_{rank}" for colour in COLOURS for rank in RANK_NAMES.values()),
    *(f"{rank}_of_{suit}" for rank in RANK_NAMES.values() for suit in SUIT_NAMES.values()),
)


class _MistakeError(ValueError):
    """A mistake in the file. Its text finishes the message that begins "In the rules file, "."""


def examples() -> dict[str, Path]:
    """The rules files that come with the game, by name."""
    return {path.stem: path for path in sorted(_EXAMPLES.glob("*.toml"))}


def load_rules(name_or_path: str) -> Rules:
    """The rules, checked and ready to play, or a `UserError` that says what to put right."""
    name = name_or_path.strip().casefold()
    if name in PRESETS:
        return PRESETS[name]
    if not any(mark in name for mark in "./\\") and not os.path.lexists(name_or_path):
        path = examples().get(plain_key(name).replace("_", "-"))
        if path is None:
            unknown = _no_such_preset(name, list(examples()))
            raise UserError(f"There are {unknown} For house rules, name a TOML file.")
    else:
        path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (Path's raises on "~nobody")
    try:
        return _rules_from(parse(read_text(path, "rules file", SIZE_LIMIT)), path.stem)
    except TomlError as error:
        raise UserError(f"The rules file {path} {error}.") from None
    except _MistakeError as mistake:
        raise UserError(f"In the rules file {path}, {mistake}") from None


def _rules_from(table: Mapping[str, Any], file_name: str) -> Rules:
    if not table:
        raise _MistakeError('there are no rules. Begin it with a line such as: preset = "classic"')
    if _plain(table.get("version", VERSION)) != VERSION:
        raise _MistakeError(
            f"version must be {VERSION}. A file with a higher one needs a newer voice99."
        )
    _check_keys(table, _TOP_KEYS, "")
    preset = str(table.get("preset", "milestones")).strip().casefold()
    if preset not in PRESETS:
        raise _MistakeError(f"preset is wrong: there are {_no_such_preset(preset)}")

    base = _with_its_deck(_to_its_limit(PRESETS[preset], table), table)
    changes = {key: _value(key, table[key], base) for key in _SETTINGS if key in table}
    if "milestones" in changes:
        changes["milestones"] = tuple(sorted(changes["milestones"]))
    if "below_zero" in table:
        changes["lowest_total"] = None if _value("below_zero", table["below_zero"], base) else 0
    penalties = _section(table, "penalties", "over = 2")
    _check_keys(penalties, _PENALTIES, "penalties.")
    for key, value in penalties.items():
        changes[_PENALTIES[key]] = _value(f"penalties.{key}", value, base)
    changes["effects"] = _effects(base, _section(table, "cards", "nine = 9"))
    changes["name"] = _own_name(table.get("name") or file_name)

    rules = replace(base, **changes)
    try:
        check_rules(rules)
    except BadRulesError as error:
        key = re.sub(r"(.+)_cost", r"penalties.\1", error.field)
        raise _MistakeError(f"{key} {error.problem}.") from None
    return rules


def _no_such_preset(name: str, examples: Sequence[str] = ()) -> str:
    choices = f"The choices are {listed(list(PRESETS))}"
    choices += f", and the examples {listed(examples)}." if examples else "."
    advice = _advice(name, [*PRESETS, *examples], choices)
    return f"no rules called {name[:NAME_LENGTH]!r}. {advice}"


def _to_its_limit(preset: Rules, table: Mapping[str, Any]) -> Rules:
    limit = _value("limit", table.get("limit", preset.limit), preset)
    loses = _value("reaching_loses", table.get("reaching_loses", preset.reaching_loses), preset)
    if "milestones" not in table and any(mark >= limit for mark in preset.milestones):
        marks = listed([str(mark) for mark in preset.milestones])
        scaled = [mark * limit // preset.limit for mark in preset.milestones]
        raise _MistakeError(
            f"limit is {limit}, which leaves no room for the preset's milestones, {marks}. "
            f'Add a line such as: milestones = {scaled}, or start from: preset = "classic"'
        )
    return with_limit(preset, limit, reaching_loses=loses)


def _with_its_deck(preset: Rules, table: Mapping[str, Any]) -> Rules:
    packs = _value("packs", table.get("packs", 1), preset)
    jokers = _value("jokers", table.get("jokers", 0), preset)
    deck = tuple(card for card in preset.deck for _ in range(packs)) + (JOKER,) * jokers
    # Where making the limit scores, a joker that jumped there would win every round at once.
    joker = Effect() if preset.exact_cost else Effect(sets=preset.highest_total)
    return replace(preset, deck=deck, effects={**preset.effects, JOKER.rank: joker})


def _effects(preset: Rules, cards: Mapping[str, Any]) -> dict[str, Effect]:
    changes: dict[tuple[str, str], dict[str, Any]] = {}
    ranks = dict.fromkeys(card.rank for card in preset.deck)
    for key, entry in cards.items():
        cards_named = rank, suits = _cards_named(key)
        if rank not in ranks or (suits != SUITS and rank + suits[0] not in preset.deck):
            advice = f"It has {listed([_RANK_KEYS[each] for each in ranks])}."
            if rank == JOKER.rank:
                advice = "Add a line above the first heading, such as: jokers = 2"
            raise _MistakeError(f"cards.{key} is not in the deck. {advice}")
        if cards_named in changes:
            raise _MistakeError(f"cards.{key} is a card that is already listed. Keep one of them.")
        changes[cards_named] = _effect_changes(f"cards.{key}", entry, preset)

    effects = {}
    for rank in ranks:
        by_suit = {suit: preset.effects.get(rank + suit, preset.effects[rank]) for suit in SUITS}
        for suits in (SUITS, *COLOURS.values(), *SUITS):  # the narrowest entry wins
            for suit in suits:
                by_suit[suit] = replace(by_suit[suit], **changes.get((rank, suits), {}))
        effects[rank] = usual = by_suit["H"]
        effects |= {rank + suit: effect for suit, effect in by_suit.items() if effect != usual}
    return effects


def _cards_named(key: str) -> tuple[str, str]:
    if re.fullmatch(r"([2-9]|10)s", key):  # "9s" may be every nine, or the nine of spades
        rank = RANK_NAMES[_RANKS[key]]
        raise _MistakeError(
            f"cards.{key} could be every {rank} or one card. Write {rank} or {rank}_of_spades."
        )
    if named := _rank_and_suits(key):
        return named
    advice = "Name a card such as nine, black_king or queen_of_spades."
    raise _unknown(key, _USUAL_CARD_KEYS, "cards.", advice)


def _rank_and_suits(key: str) -> tuple[str, str] | None:
    """The cards that a plain key names, if any: a whole rank, one colour of it, or one card."""
    words = [word for word in key.translate(_AS_WORDS).split("_") if word not in ("", "the", "of")]
    name = key if key in _RANKS else "_".join(words)
    if code := _CARD_CODE.fullmatch(name):
        return _RANKS[code[1]], _SUITS[code[2]]
    if name in _RANKS:
        return _RANKS[name], SUITS
    for rank, suits in permutations(words) if len(words) == 2 else ():
        if rank in _RANKS and suits in _SUITS:
            return _RANKS[rank], _SUITS[suits]
    return None


def _effect_changes(path: str, entry: object, under: Rules) -> dict[str, Any]:
    """The fields of `Effect` that an entry under [cards] changes. A bare value means `adds`."""
    if not isinstance(entry, dict):
        try:
            return _effect_changes(path, {"adds": entry}, under)
        except _MistakeError as mistake:
            reason = str(mistake).replace(".adds", "", 1)
            example = f"{{ sets = {under.highest_total} }}"
            raise _MistakeError(f"{reason} For other effects, write {example}.") from None
    _check_keys(entry, _EFFECT_KEYS, f"{path}.")
    changes = {key: _value(f"{path}.{key}", value, under) for key, value in entry.items()}
    doubles = changes.pop("doubles", False)
    sums = [key for key in ARITHMETIC if key in changes] + ["doubles"] * doubles
    passes = [key for key in PASSING_ON if changes.get(key)]
    stays = ["plays_again"] if changes.get("plays_again") else []
    for rivals in (sums, stays + passes[:1]):
        if len(rivals) > 1:
            raise _MistakeError(f"{path} has both {rivals[0]} and {rivals[1]}. Keep one of them.")
    if doubles:
        changes["halves_from"] = under.highest_total + 1 - under.highest_total % 2
    # A card has one kind of sum, and either keeps the turn or passes it on. So the file's choice
    # clears whatever in the preset would clash with it.
    replaced = [*(ARITHMETIC if sums else ()), *(PASSING_ON if stays else ())]
    replaced += ["plays_again"] if passes else []
    return {key: getattr(Effect(), key) for key in replaced} | changes


def _section(table: Mapping[str, Any], key: str, example: str) -> dict[str, Any]:
    section = table.get(key, {})
    if not isinstance(section, dict):
        raise _MistakeError(f"{key} must be a heading, [{key}], above lines such as: {example}")
    return section


def _value(path: str, written: object, under: Rules) -> Any:
    """Convert and check the value of a key, such as "cards.nine.adds"."""
    key = path.rpartition(".")[2]
    field = _PENALTIES.get(key, key)
    value = _plain(written)
    if field == "token_name":
        value = " ".join(written.split()) if isinstance(written, str) else written
    elif field in ("adds", "milestones"):
        value = tuple(map(_plain, written if isinstance(written, list) else [written]))
    try:
        check_field(field, value, under)
    except BadRulesError as error:
        raise _MistakeError(f"{path} {error.problem}.") from None
    return value


def _plain(value: object) -> object:
    """Read "4" and 4.0 as 4, and "yes" as true."""
    if not isinstance(value, str | float):
        return value
    text = str(value).strip().casefold()
    number = re.fullmatch(r"([+-]?\d{1,9})(\.0+)?", text)
    return int(number[1]) if number else TRUTHS.get(text, value)


def _own_name(written: object) -> str:
    """A name that is fit to speak. It is never a preset's, or statistics would mix the two up."""
    if isinstance(written, list | dict):
        raise _MistakeError('name must be text, such as: name = "Sunday rules"')
    name = unicodedata.normalize("NFC", str(written))
    name = "".join(letter if fits_a_name(letter) else " " for letter in name)
    name = " ".join(name.split())[:NAME_LENGTH].strip(NAME_PUNCTUATION)
    if not any(map(str.isalnum, name)):
        return "house rules"
    return f"house {name}" if name.casefold() in PRESETS else name


def _check_keys(table: Iterable[str], known: Iterable[str], prefix: str) -> None:
    for key in table:
        if key not in known:
            raise _unknown(key, known, prefix)


def _unknown(key: str, known: Iterable[str], prefix: str, otherwise: str = "") -> _MistakeError:
    if prefix and key in _TOP_KEYS:
        advice = "Move it to the top, above the first heading."
    elif prefix != "penalties." and key.removesuffix("_cost") in _PENALTIES:
        advice = f"Write {key.removesuffix('_cost')} under the heading [penalties]."
    elif not prefix and key != "joker" and _rank_and_suits(key):
        advice = "Put it under the heading [cards]."
    else:
        advice = _advice(key, known, otherwise)
    shown = prefix + key[:NAME_LENGTH]
    return _MistakeError(f"there is no key called {shown!r}. {advice}")


def _advice(word: str, known: Iterable[str], otherwise: str = "") -> str:
    from difflib import get_close_matches  # slow to import

    spellings = {key: key for key in known}
    spellings |= {guess: key for guess, key in _MEANT.items() if key in spellings}
    if close := get_close_matches(word[:NAME_LENGTH], spellings, n=1):
        return f"Did you mean {spellings[close[0]]}?"
    return otherwise or f"The choices are {listed(list(known))}."
