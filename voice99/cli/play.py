"""Turns the options of each way to play into a session, and runs it."""

import argparse
import asyncio
import gc
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from voice99.audio.reader_watch import ReaderWatch
from voice99.audio.recognisers import drivers
from voice99.bots import EVERY_LEVEL, LEVELS
from voice99.cli import show
from voice99.console.streams import ending_on_signals, has_keyboard, has_screen
from voice99.dialogue.effects import HostRoom, JoinRoom
from voice99.dialogue.scenes import menu
from voice99.dialogue.scenes.arranging import checked_names
from voice99.errors import UserError
from voice99.game import Card, Position, Rules
from voice99.game.cards import fits_in
from voice99.game.rules import PLAYER_COUNTS, TOKEN_CHOICES, crowding
from voice99.language import hearing, vocabulary
from voice99.language.commands import Ask, Do
from voice99.language.phrasing.menus import described
from voice99.language.phrasing.narration import Sentence
from voice99.learning.levels import LEVEL_NUMBERS
from voice99.player.settings import Settings
from voice99.session.loop import Opening, Session
from voice99.session.storage import Storage
from voice99.store.record import Recorder
from voice99.store.rules_file import load_rules
from voice99.table.room_messages import RoomOptions
from voice99.table.solo import DEFAULT_SETUP, KIDS_SETUP, OPPONENT_COUNTS, Setup

if TYPE_CHECKING:
    from voice99.audio.output.speaker import Speaker
    from voice99.console.scripted import ScriptedConsole
    from voice99.console.terminal import TerminalConsole

_GAME_OPTIONS = ("rules", "players", "opponents", "tokens", "seed", "hand", "total")
_LOWEST_START = -999  # for rules that let the total sink without end


def run(
    args: argparse.Namespace, settings: Settings, problems: list[str], speaker: "Speaker | None"
) -> int:
    opening = _opening(args)
    room = RoomOptions(args.server, args.bind, args.port, args.turn_seconds, args.watch)
    recorder = Recorder(args.record) if args.record else None
    seed = getattr(args, "seed", None)
    storage = Storage(settings.name, recorder, seed, saves_name=args.name is None)
    watch, listener = ReaderWatch(settings, speaker), None
    if not args.no_mic:
        from voice99.audio.input.listener import Listener

        listener = Listener(
            settings,
            drivers(args.recogniser, args.model),
            phrases=vocabulary.phrases,
            patience=hearing.patience,
            loopback=watch.loopback,
        )

    async def play() -> int:
        console = open_console(args.plain or (args.silent and bool(watch.present)))
        gc.freeze()
        gc.enable()
        session = Session(settings, console, speaker, listener, storage, room, watch)
        with ending_on_signals(session.end):
            return await session.run(opening, problems)

    return asyncio.run(play())


def open_console(plain: bool) -> "TerminalConsole | ScriptedConsole":
    """Return the best console that the standard streams allow. `plain` rules out the full one."""
    if not has_keyboard():
        from voice99.console.scripted import ScriptedConsole

        return ScriptedConsole()
    if plain or not has_screen():
        from voice99.console.plain import PlainConsole

        return PlainConsole(vocabulary.completions())
    from voice99.console.full import FullConsole

    return FullConsole(vocabulary.completions())


def manage_saved_games(args: argparse.Namespace, player: str) -> int:
    """Carry out `resume --list` or `resume --delete`, which need no session."""

    def carry_out(storage: Storage) -> list[str]:
        games = storage.games.saved_games()
        if args.list:
            return [f"Game {number}: {described(game)}." for number, game in enumerate(games, 1)]
        left = storage.games.discard(args.delete - 1)
        return [f"Deleted: {described(games[args.delete - 1])}. Saved games left: {len(left)}."]

    with closing(Storage(player, None, None)) as storage:
        result, problems = storage.do(carry_out)
        lines = [*problems, *result] or ["There are no saved games."]
        if args.silent:
            show(*lines)
        else:
            from voice99.cli.aloud import read_aloud

            read_aloud([(Sentence(line), 0.0) for line in lines], show)
    return 0


def _opening(args: argparse.Namespace) -> Opening:
    match args.subcommand:
        case "resume":
            return partial(menu.resume_game, place=args.number - 1, says_who=args.name is None)
        case "tutorial":
            return partial(menu.begin_with, command=Do.TUTORIAL, setup=_tutorial_setup(args.rules))
        case "learn":
            setup = _who_plays(KIDS_SETUP, args)
            levels = () if args.level is None else _levels(args.level, len(setup.people) or 1)
            asks_who = args.name is None and not setup.people
            return partial(menu.welcome, asks_who=asks_who, game=replace(setup, levels=levels))
        case "host":
            host = HostRoom(load_rules(args.rules))
            return lambda stage: stage.emit(host)
        case "join" if bool(args.code) == args.list:
            raise UserError("Give either a room code, such as lemon tiger, or --list.")
        case "join" if args.list:
            return partial(menu.begin_with, command=Ask.TABLES)
        case "join":
            return lambda stage: stage.emit(JoinRoom(" ".join(args.code)))
    if all(getattr(args, option) is None for option in _GAME_OPTIONS):
        return partial(menu.welcome, asks_who=args.name is None)
    rules = DEFAULT_SETUP.rules if args.rules is None else load_rules(args.rules)
    setup = _who_plays(replace(DEFAULT_SETUP, rules=rules), args)
    setup = replace(setup, position=_position(rules, args))
    return partial(menu.new_game, setup=setup, says_who=args.name is None)


def _tutorial_setup(rules_name: str | None) -> Setup:
    if rules_name is None:
        return DEFAULT_SETUP
    if rules_name.lower() in ("kids", "kids game", "learn"):
        return KIDS_SETUP
    rules = load_rules(rules_name)
    return Setup(rules, DEFAULT_SETUP.opponents[: rules.most_players - 1], rules.tokens)


def _levels(text: str, people: int) -> tuple[int, ...]:
    words, known = text.replace(",", " ").split(), [str(each) for each in LEVEL_NUMBERS]
    if len(words) != people or not all(word in known for word in words):
        example = ",".join(known[:people])
        raise UserError(
            f"--level takes a number from 1 to {known[-1]} for each player,"
            f" such as --level {example}."
        )
    return tuple(map(int, words))


def _who_plays(usual: Setup, args: argparse.Namespace) -> Setup:
    """Give the set-up `usual`, with the people, bots and tokens that the options name."""
    rules, tokens = usual.rules, args.tokens
    people = () if args.players is None else _people(args.players)
    opponents = () if people else usual.opponents
    if args.opponents is not None:
        opponents = _opponents(args.opponents)
    if len(people) + len(opponents) > PLAYER_COUNTS[-1]:
        raise UserError("A table has at most 6 seats. Name fewer --players or --opponents.")
    if problem := crowding(rules, max(len(people), 1) + len(opponents)):
        raise UserError(f"{problem} --opponents chooses who plays.")
    if tokens is not None and tokens not in (*TOKEN_CHOICES, rules.tokens):
        raise UserError(f"A game can't start with {tokens} tokens. Give --tokens 3, 5, 7 or 9.")
    return replace(usual, opponents=opponents, tokens=tokens or rules.tokens, people=people)


def _people(text: str) -> tuple[str, ...]:
    names = checked_names(tuple(name for name in text.split(",") if name.strip()))
    if len(names) < 2:
        raise UserError("--players takes 2 to 6 names with commas, such as --players Ann,Bob.")
    return names


def _opponents(text: str) -> tuple[str, ...]:
    levels = tuple(text.lower().replace(",", " ").split())
    for level in levels:
        if level not in EVERY_LEVEL:
            raise UserError(f'There is no "{level[:40]}" bot. Choose from {", ".join(LEVELS)}.')
    if len(levels) not in OPPONENT_COUNTS:
        raise UserError("Name 1 to 5 opponents, such as --opponents careful,sharp.")
    return levels


def _position(rules: Rules, args: argparse.Namespace) -> Position:
    lowest = _LOWEST_START if rules.lowest_total is None else rules.lowest_total
    highest = rules.limit - 1 if rules.exact_cost else rules.highest_total
    if args.total is not None and not lowest <= args.total <= highest:
        allowed = f"Give a total from {lowest} to {highest}."
        raise UserError(f"A round can't start at {args.total}. {allowed}")
    return Position(() if args.hand is None else _hand(rules, args.hand), args.total or 0)


def _hand(rules: Rules, text: str) -> tuple[Card, ...]:
    example = 'Give each card a rank and a suit, such as --hand "5H AS TD".'
    if not rules.deck[0].suit:
        example = 'Give each card by its name, such as --hand "5 skip -10".'
    hand: list[Card] = []
    for word in text.replace(",", " ").split():
        try:
            card = Card.read(word)
        except ValueError:
            raise UserError(f'"{word[:40]}" in the hand is not a card. {example}') from None
        if card not in rules.deck:
            raise UserError(f'"{word[:40]}" in the hand is not a card of this deck. {example}')
        hand.append(card)
        if not fits_in(hand, rules.deck):
            raise UserError(f"The hand has {word} more often than the deck does. Change one.")
    if len(hand) != rules.hand_size:
        raise UserError(f"A hand has {rules.hand_size} cards, not {len(hand)}. {example}")
    return tuple(hand)
