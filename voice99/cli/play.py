"""`voice99`: play against bots."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from voice99.cli.launch import add_session_arguments, launch
from voice99.errors import UserError

if TYPE_CHECKING:
    from voice99.game import Card, Position, Rules
    from voice99.table.solo import Setup

_GAME_OPTIONS = ("rules", "players", "opponents", "tokens", "seed", "hand", "total")
_LOWEST_START = -99


def add_arguments(parser: argparse.ArgumentParser) -> None:
    game = parser.add_argument_group("game options, any of which skips the set-up")
    game.add_argument("--rules", metavar="R", help="milestones, nuggets, classic, or a TOML file")
    add_table_arguments(game)
    game.add_argument("--hand", metavar="CARDS", help='your first hand, such as "5H AS TD"')
    game.add_argument("--total", type=int, metavar="N", help="the first round's starting total")
    add_session_arguments(parser)


def add_table_arguments(game: "argparse._ActionsContainer") -> None:
    game.add_argument(
        "--opponents", metavar="LEVELS", help="1 to 5 of random, careful, sharp and expert"
    )
    game.add_argument("--players", metavar="NAMES", help="2 to 6 people here, such as Ann,Bob")
    game.add_argument("--tokens", type=int, metavar="N", help="3, 5, 7 or 9 each")
    game.add_argument("--seed", type=int, metavar="N", help="deal the same cards every time")


def run(args: argparse.Namespace) -> int:
    from voice99.dialogue.effects import OpenTable
    from voice99.session.openings import ShowMenu
    from voice99.store.rules_file import load_rules
    from voice99.table.solo import DEFAULT_SETUP

    if all(getattr(args, option) is None for option in _GAME_OPTIONS):
        return launch(args, ShowMenu())
    rules = DEFAULT_SETUP.rules if args.rules is None else load_rules(args.rules)
    setup = who_plays(replace(DEFAULT_SETUP, rules=rules), args)
    return launch(args, OpenTable(replace(setup, position=_position(rules, args))), seed=args.seed)


def who_plays(usual: "Setup", args: argparse.Namespace) -> "Setup":
    """`usual`, with the people, bots and tokens that the options name."""
    from voice99.game.rules import PLAYER_COUNTS, crowding

    rules = usual.rules
    people = () if args.players is None else _people(args.players)
    opponents = () if people else usual.opponents
    if args.opponents is not None:
        opponents = _opponents(args.opponents)
    if len(people) + len(opponents) > PLAYER_COUNTS[-1]:
        raise UserError("A table has at most 6 seats. Name fewer --players or --opponents.")
    if problem := crowding(rules, max(len(people), 1) + len(opponents)):
        raise UserError(f"{problem} --opponents chooses who plays.")
    return replace(usual, opponents=opponents, tokens=_tokens(rules, args.tokens), people=people)


def _people(text: str) -> tuple[str, ...]:
    from voice99.dialogue.scenes.arranging import checked_names

    names = checked_names(tuple(name for name in text.split(",") if name.strip()))
    if len(names) < 2:
        raise UserError("--players takes 2 to 6 names with commas, such as --players Ann,Bob.")
    return names


def _opponents(text: str) -> tuple[str, ...]:
    from voice99.bots import LEVELS
    from voice99.table.solo import OPPONENT_COUNTS

    levels = tuple(text.lower().replace(",", " ").split())
    for level in levels:
        if level not in LEVELS:
            raise UserError(f'There is no "{level[:40]}" bot. Choose from {", ".join(LEVELS)}.')
    if len(levels) not in OPPONENT_COUNTS:
        raise UserError("Name 1 to 5 opponents, such as --opponents careful,sharp.")
    return levels


def _tokens(rules: "Rules", count: int | None) -> int:
    from voice99.game.rules import TOKEN_CHOICES

    if count is not None and count not in TOKEN_CHOICES:
        raise UserError(f"A game can't start with {count} tokens. Give --tokens 3, 5, 7 or 9.")
    return count or rules.tokens


def _position(rules: "Rules", args: argparse.Namespace) -> "Position":
    from voice99.game import Position
    from voice99.game.rules import LIMIT

    lowest = _LOWEST_START if rules.lowest_total is None else rules.lowest_total
    highest = LIMIT - 1 if rules.exact_cost else LIMIT
    if args.total is not None and not lowest <= args.total <= highest:
        raise UserError(
            f"A round can't start at {args.total}. Give a total from {lowest} to {highest}."
        )
    return Position(() if args.hand is None else _hand(rules, args.hand), args.total or 0)


def _hand(rules: "Rules", text: str) -> tuple["Card", ...]:
    from voice99.game import Card

    example = 'Give each card a rank and a suit, such as --hand "5H AS TD".'
    hand: list[Card] = []
    for word in text.replace(",", " ").split():
        try:
            card = Card.read(word)
        except ValueError:
            raise UserError(f'"{word[:40]}" in the hand is not a card. {example}') from None
        if card in hand:
            raise UserError(f"The hand has {card} twice, and a deck has only one. Change one.")
        hand.append(card)
    if len(hand) != rules.hand_size:
        raise UserError(f"A hand has {rules.hand_size} cards, not {len(hand)}. {example}")
    return tuple(hand)
