"""What is said when several people play at one computer."""

from voice99.language.phrasing.words import number

# Unnamed players are called after colours, since "Player 2, 7" would be heard as one number.
STAND_IN_NAMES = ("Blue", "Green", "Gold", "Pink", "Silver", "Purple")
ALIKE = "Two of those names sound alike, so nobody would know whose turn it is. Change one."
TABLE_SIZE = "A table has 2 to 6 players, people and bots together."


def who_plays(names: str) -> str:
    return f'Who is playing? Type the names, like Ann and Bob, or say "start" to play as {names}.'


def who_else(named: str) -> str:
    return f'{named}, and who else? Or say "start".'


def call(name: str, total: int) -> str:
    return f'{name}, your turn at {number(total)}. Say "ready" for your cards.'


def waiting_for(name: str) -> str:
    return f"It's {name}'s turn. {name}, say \"ready\" for your cards."


def hidden(name: str) -> str:
    return f'The cards are hidden, so nothing was done. {name}, say "ready" first.'


def addressed(name: str, prompt: str) -> str:
    """Put `name` in front of `prompt`, unless the name is empty."""
    return f"{name}, {prompt[0].lower()}{prompt[1:]}" if name else prompt


def draws(name: str) -> str:
    return f"{name} draws a card."
