"""What is said before a game: the welcome, the set-up, who is playing and the saved games."""

from collections.abc import Sequence
from itertools import groupby

from voice99.bots import LEVELS
from voice99.game import PRESETS
from voice99.game.rules import LIMITS, TOKEN_CHOICES
from voice99.language.phrasing.words import number
from voice99.table.solo import OPPONENT_COUNTS, Setup, SoloUpdate
from voice99.text.english import amount, joined, listed

WELCOME = 'Ninety-Nine. {offer} You can also say "set up" or "play online".'
STEP_HELP = 'Say "next" to leave it as it is, or "start" to play now.'
FIRST_START = 'Say "start" to play, or "tutorial" to learn the game in three minutes.'
ONLINE = 'Say "host" to open a room, or say a friend\'s room code to join it.'
NO_GAME = 'No game has begun. Say "start" to play.'
REMINDER = 'Say "start" to play, or "help".'
PROMPT = 'Say or type "start".'
KIDS_GAME = "the kids game"
PLAY_TOGETHER = 'To play together, say "two players".'
ITEMS = (
    *("Start", "Set up", "Two players", "Kids game", "Tutorial", "Host a room", "List tables"),
    *("Saved games", "Settings", "Stats", "Help", "Quit"),
)
NONE_SAVED = "There are no saved games."
SAVED_GAMES_HELP = 'Say "continue" to go on with it, "next" for an older one, "delete" or "back".'
SURE_TO_DELETE = "Delete {game}?"
OPENING_A_ROOM = "Opening a room."
LOOKING_FOR = "Looking for {code}."
WHICH_CODE = "Say the room code."
STARTING_SOON = 'We begin in a moment. Say "start" to begin now, or "guide" to hear more.'
UNCHANGED = "Nothing has changed."
OPPONENT_RANGE = "You can have 1 to 5 opponents."
_TOKENS = listed([str(count) for count in TOKEN_CHOICES], "or")
TOKEN_RANGE = f"You can start with {_TOKENS} tokens."
LIMIT_RANGE = f"You can play to any limit from {LIMITS[0]} to {LIMITS[-1]}."
CANNOT_PLAY_TO = "These rules can't be played to {limit}: {cause}."
OPPONENTS_OR_TOKENS = 'Say "{count} opponents" or "{count} tokens".'
STEPS = {  # for each field of `Arrange` that the set-up asks about, its question and its choices
    "rules": ("Which rules: milestones, classic or nuggets?", list(PRESETS)),
    "count": ("How many opponents, from 1 to 5?", [amount(n, "opponent") for n in OPPONENT_COUNTS]),
    "levels": (f"How good should they be: {listed(LEVELS, 'or')}?", list(LEVELS)),
    "tokens": (f"How many tokens each: {_TOKENS}?", [f"{n} tokens" for n in TOKEN_CHOICES]),
}
HELP = joined(
    f'To change that, say "set up", or name the rules: {listed(list(PRESETS), "or")}.',
    'You can also say things like "three sharp opponents", "seven tokens" or "two players".',
    'Say "kids game", "tutorial", "rules", "saved games", "play online" or "quit".',
)

# Unnamed players are called after colours, since "Player 2, 7" would be heard as one number.
STAND_IN_NAMES = ("Blue", "Green", "Gold", "Pink", "Silver", "Purple")
WHO_PLAYS = 'Who is playing? Type the names, like Ann and Bob, or say "start" to play as {names}.'
WHO_ELSE = '{names}, and who else? Or say "start".'
NAMES_SOUND_ALIKE = (
    "Two of those names sound alike, so nobody would know whose turn it is. Change one."
)
TABLE_SIZE = "A table has 2 to 6 players, people and bots together."


def bots(setup: Setup) -> str:
    levels = groupby(setup.opponents)
    return listed([amount(len(list(same)), f"{level} bot") for level, same in levels])


def start(setup: Setup) -> str:
    tokens = amount(setup.tokens, setup.rules.token_name)
    people = f" for {listed(setup.people)}" if setup.people else ""
    against = f" against {bots(setup)}" if setup.opponents else ""
    game = KIDS_GAME if setup.adapts else setup.rules.name
    return f'Say "start" to play {game}{people}{against}, with {tokens} each.'


def saved_game(game: SoloUpdate) -> str:
    saved = game.update.view
    return (
        f"You have a saved game of {saved.rules.name}, in round {saved.round}."
        ' Say "continue" to go on with it, or "start" for a new game.'
    )


def go_on_with(game: SoloUpdate) -> str:
    return f'Say "continue" for your {"saved" if game.saved else "unfinished"} game.'


def described(game: SoloUpdate) -> str:
    view, seats = game.update.view, game.update.seats
    people = [seat.name for seat in seats if not seat.bot]
    levels = ", ".join(seat.bot for seat in seats if seat.bot)
    who = f"for {listed(people)}" if len(people) > 1 else f"against {levels}"
    return f"{view.rules.name} {who}, in round {view.round}, at a total of {number(view.total)}"


def one_of(games: Sequence[SoloUpdate], place: int) -> str:
    return f"Game {place + 1} of {len(games)}: {described(games[place])}."
