"""Applies the player's changes to the set-up of a game, or explains why they are impossible."""

import dataclasses
import re
from itertools import combinations

from msgspec.structs import replace

from voice99.bots import LEVELS
from voice99.bots.ladder import RIVAL_BY_LEVEL
from voice99.errors import UserError
from voice99.game import PRESETS, Rules
from voice99.game.presets import with_limit
from voice99.game.rules import LIMITS, NAME_LENGTH, PLAYER_COUNTS, TOKEN_CHOICES, crowding
from voice99.game.validation import BadRulesError, check_rules
from voice99.language.commands import Arrange, Challenge, Command, Difficulty, Do, Place
from voice99.language.phrasing import menus
from voice99.player.names import NAME_RULE, alike, tidy_name
from voice99.table.solo import DEFAULT_SETUP, KIDS_SETUP, OPPONENT_COUNTS, Setup

MENU_COMMANDS = (
    *(Do.SET_UP, Do.TUTORIAL, Do.LEARN, Do.SAVED_GAMES, Do.SWITCH_PLAYER),
    *(Do.PLAY_OFFLINE, Do.PLAY_ONLINE, Do.HOST, Do.LADDER, Do.TODAYS_DEAL),
)


def is_for_the_menu(command: Command) -> bool:
    """Whether `command` chooses another game, and so leads out of one that is under way."""
    return command in MENU_COMMANDS or isinstance(command, Challenge | Place)


def arranged(setup: Setup, change: Arrange, own_name: str) -> Setup:
    """Return `setup` with `change` applied. An impossible change raises `UserError`."""
    people = _people(setup, change, own_name)
    opponents, adapts = setup.opponents, setup.adapts and not change.rules and change.limit is None
    if setup.adapts and not adapts and opponents == KIDS_SETUP.opponents:
        opponents = () if setup.people else DEFAULT_SETUP.opponents
    if bool(people) != bool(setup.people):  # several people get no bots unless they ask for some
        opponents = () if people else (KIDS_SETUP if adapts else DEFAULT_SETUP).opponents
    count = len(opponents) if change.count is None else change.count
    if len(change.levels) > 1 or (change.levels and not opponents):
        count = max(len(change.levels), change.count or 0)
    if not people and count not in OPPONENT_COUNTS:
        raise UserError(menus.OPPONENT_RANGE)
    if people and len(people) + count not in PLAYER_COUNTS:
        raise UserError(menus.TABLE_SIZE)
    rules = PRESETS[change.rules] if change.rules else setup.rules
    if change.tokens not in (None, *TOKEN_CHOICES, rules.tokens):
        raise UserError(menus.TOKEN_RANGE)
    if change.limit is not None:
        rules = played_to(rules, change.limit)
    if problem := crowding(rules, max(len(people), 1) + count):
        raise UserError(problem)
    levels = change.levels or opponents or DEFAULT_SETUP.opponents
    opponents = (*levels, *[levels[-1]] * count)[:count]
    return Setup(rules, opponents, change.tokens or rules.tokens, people=people, adapts=adapts)


def for_kids(setup: Setup) -> Setup:
    """Return the set-up of the kids game for the same people."""
    if setup.adapts:
        return setup
    opponents = setup.opponents if setup.people else KIDS_SETUP.opponents
    return replace(KIDS_SETUP, people=setup.people, opponents=opponents)


def is_about_sums(wish: Difficulty, setup: Setup) -> bool:
    """Return whether a wish for an easier or harder game is about the sums, and not the bots.

    If the player named neither, "easier" is about the sums in any game that asks them. "Harder" is
    about the sums only in the kids game.
    """
    if wish.of:
        return wish.of == "sums"
    return setup.adapts or (setup.rules.learning and wish.step < 0)


def with_stronger_bots(setup: Setup, step: int) -> Setup:
    def stronger(level: str) -> str:
        order = LEVELS if level in LEVELS else tuple(RIVAL_BY_LEVEL)
        return order[min(max(order.index(level) + step, 0), len(order) - 1)]

    return replace(setup, opponents=tuple(map(stronger, setup.opponents)))


def checked_names(typed: tuple[str, ...]) -> tuple[str, ...]:
    """Tidy the names. Raise `UserError` if one is not allowed, or if two sound alike."""
    names = tuple(tidy_name(name) or "" for name in typed)
    if len(names) > PLAYER_COUNTS[-1]:
        raise UserError(menus.TABLE_SIZE)
    if not all(names):
        raise UserError(NAME_RULE)
    if any(alike(*pair) for pair in combinations(names, 2)):
        raise UserError(menus.NAMES_SOUND_ALIKE)
    return names


def played_to(rules: Rules, limit: int) -> Rules:
    """Return `rules` with a new limit and a name to match, and only the milestones below it."""
    if limit not in LIMITS:
        raise UserError(menus.LIMIT_RANGE)
    if limit == rules.limit:
        return rules
    ending = f" to {limit}"
    name = re.sub(r" to \d+$", "", rules.name)[: NAME_LENGTH - len(ending)] + ending
    rules = with_limit(rules, limit, reaching_loses=rules.reaching_loses)
    milestones = tuple(each for each in rules.milestones if each < limit)
    rules = dataclasses.replace(rules, name=name, milestones=milestones)
    try:
        check_rules(rules)
    except BadRulesError as error:
        raise UserError(menus.CANNOT_PLAY_TO.format(limit=limit, cause=error)) from None
    return rules


def _people(setup: Setup, change: Arrange, own_name: str) -> tuple[str, ...]:
    """Return the names of the people after `change`, or none for a lone player."""
    if change.people is None and not change.names:
        return setup.people
    count = change.people or max(len(change.names), 2)
    if change.people == 0 or count > PLAYER_COUNTS[-1]:
        raise UserError(menus.TABLE_SIZE)
    names = list(checked_names(change.names))
    spare = [tidy_name(own_name), *menus.STAND_IN_NAMES]
    free = [
        each for each in dict.fromkeys(spare) if each and not any(alike(each, n) for n in names)
    ]
    return (*free[: count - len(names)], *names) if count > 1 else ()
