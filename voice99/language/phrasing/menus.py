"""What is said before a game: the welcome, the set-up, who is playing and the saved games."""

from collections.abc import Sequence
from itertools import groupby

from voice99.bots import LEVELS
from voice99.bots.ladder import RIVAL_BY_LEVEL
from voice99.game import PRESETS
from voice99.game.rules import LIMITS, TOKEN_CHOICES
from voice99.language.phrasing import turns
from voice99.language.phrasing.words import number
from voice99.player.progress import Statistics
from voice99.table.solo import OPPONENT_COUNTS, Setup, SoloUpdate
from voice99.text.english import amount, capital, joined, listed

TITLE = "Ninety-Nine."
ALSO = 'You can also say "ladder", "set up" or "play online".'
STEP_HELP = 'Say "next" to leave it as it is, or "start" to play now.'
FIRST_START = 'Say "start" to play, or "tutorial" to learn the game in three minutes.'
ONLINE = 'Say "host" to open a room, or say a friend\'s room code to join it.'
NO_GAME = 'No game has begun. Say "start" to play.'
REMINDER = 'Say "start" to play, or "help".'
PROMPT = 'Say or type "start".'
KIDS_GAME = "the kids game"
PLAY_TOGETHER = 'To play together, say "two players".'
ITEMS = (
    *("Start", "Set up", "Ladder", "Today's deal", "Two players", "Kids game", "Tutorial"),
    *("Host a room", "List tables", "Saved games", "Switch player", "Settings", "Stats", "Help"),
    "Quit",
)
NONE_SAVED = "There are no saved games."
SAVED_GAMES_HELP = 'Say "continue" to go on with it, "next" for an older one, "delete" or "back".'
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
    "rules": (f"Which game: {listed([*PRESETS, KIDS_GAME], 'or')}?", [*PRESETS, "kids game"]),
    "count": ("How many opponents, from 1 to 5?", [amount(n, "opponent") for n in OPPONENT_COUNTS]),
    "levels": (f"How good should they be: {listed(LEVELS, 'or')}?", list(LEVELS)),
    "tokens": (f"How many tokens each: {_TOKENS}?", [f"{n} tokens" for n in TOKEN_CHOICES]),
}
HELP = joined(
    f'To change that, say "set up", or name the rules: {listed(list(PRESETS), "or")}.',
    'You can also say things like "three sharp opponents", "seven tokens" or "two players".',
    'Say "ladder", "today\'s deal", "kids game", "tutorial", "rules", "saved games",',
    '"switch player", "play online" or "quit".',
)

GUEST = "Guest"  # what the player with no name is called, to tell them from the others
UNDER_THAT_NAME = "Your games now count under that name."
WERE_THEY_YOURS = "Were the games played so far, with no name, yours?"
THEY_ARE_YOURS = "They count as yours now."
PLAYING_AS = "Playing as {name}."
WHO_HELP = 'A new player types their name. Or say "start" to play as {name}.'
NEW_PLAYER = "Is {name} a new player?"
_NAMES_READ = 5  # more players may be known, and they can still answer

# Unnamed players are called after colours, since "Player 2, 7" would be heard as one number.
STAND_IN_NAMES = ("Blue", "Green", "Gold", "Pink", "Silver", "Purple")
WHO_PLAYS = 'Who is playing? Type the names, like Ann and Bob, or say "start" to play as {names}.'
WHO_ELSE = '{names}, and who else? Or say "start".'
NAMES_SOUND_ALIKE = (
    "Two of those names sound alike, so nobody would know whose turn it is. Change one."
)
TABLE_SIZE = "A table has 2 to 6 players, people and bots together."


def hello(name: str) -> str:
    return f"Hello, {name}." if name else ""


def who_is_playing(names: Sequence[str]) -> str:
    if not names:
        return "Who is playing? Type your name."
    return f"Who is playing: {listed([*names[:_NAMES_READ], 'someone new'], 'or')}?"


def not_known(name: str, known: Sequence[str]) -> str:
    others = f"I know {listed(known[:_NAMES_READ])}." if known else ""
    return joined(f"Nobody called {name.title()} has played here.", others)


def games_won(stats: Statistics) -> str:
    name, overall = stats.player or GUEST, stats.overall
    if not overall.games:
        return f"{name} has not finished a game yet."
    return f"{name} has won {overall.wins} of {amount(overall.games, 'game')}."


def bots(setup: Setup) -> str:
    def some(level: str, count: int) -> str:
        return capital(level) if level in RIVAL_BY_LEVEL else amount(count, f"{level} bot")

    return listed([some(level, len(list(same))) for level, same in groupby(setup.opponents)])


def start(setup: Setup) -> str:
    tokens = amount(setup.tokens, setup.rules.token_name)
    people = f" for {listed(setup.people)}" if setup.people else ""
    against = f" against {bots(setup)}" if setup.opponents else ""
    if setup.team:
        against = f", as a team{against or ' against a bot'}"
    game = KIDS_GAME if setup.adapts else setup.rules.name
    return f'Say "start" to play {game}{people}{against}, with {tokens} each.'


def saved_game(game: SoloUpdate) -> str:
    return (
        f"You have a saved game of {_name_of(game)}, in round {game.update.view.round}."
        ' Say "continue" to go on with it, or "start" for a new game.'
    )


def go_on_with(game: SoloUpdate) -> str:
    return f'Say "continue" for your {"saved" if game.saved else "unfinished"} game.'


def described(game: SoloUpdate) -> str:
    view, people = game.update.view, game.setup.people
    who = f"for {listed(people)}" if people else f"against {', '.join(game.setup.opponents)}"
    return f"{_name_of(game)} {who}, in round {view.round}, at a total of {number(view.total)}"


def sure_to_delete(game: SoloUpdate) -> str:
    return joined(f"Delete {described(game)}?", turns.COUNTS_AS_A_LOSS * game.setup.counts)


def _name_of(game: SoloUpdate) -> str:
    if game.setup.contest is None:
        return game.setup.rules.name
    return "the daily deal" if game.setup.contest.day else "the ladder"


def one_of(games: Sequence[SoloUpdate], place: int) -> str:
    return f"Game {place + 1} of {len(games)}: {described(games[place])}."
