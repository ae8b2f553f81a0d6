"""What there is to see of the game. The dialogue fills it in, and a console or a page draws it."""

from msgspec import Struct


class PlayerRow(Struct, frozen=True):
    name: str
    tokens: str  # "5 tokens" or "out". It is empty before the first game.
    note: str = ""  # "careful bot", "away", "leader"
    on_turn: bool = False
    token_count: int = 0


class Choice(Struct, frozen=True):
    """Something that the player can pick: a way to play a card, an answer, or a menu's item."""

    label: str  # "5♥", "A♠ +11", "Start"
    result: str  # The total that a play makes, or a setting's value.
    spoken: str  # "Five makes 33, everyone else loses one."
    command: str  # The line that Enter sends, such as "play 5h".
    costly: bool = False  # The play would cost this player tokens.
    # Only a setting has these two. They are the lines that Left and Right send.
    less: str = ""
    more: str = ""
    # Only a play has the rest. A card with two values, such as an ace, gives two choices.
    card: str = ""  # "TD"
    face: tuple[str, str] = ("", "")  # ("10", "♦"), or ("Skip", "")
    sum: str = ""  # "47 + 8", while the player has to work the total out. The result is then "?".
    costs: tuple[str, ...] = ()  # "you lose 1", "others lose 1"


def option(label: str, command: str = "") -> Choice:
    """Make an item whose label is also what is spoken and, by default, what Enter sends."""
    return Choice(label, "", label, command or label.lower())


class Board(Struct, frozen=True):
    title: str = "Ninety-Nine"
    total: int | None = None  # None outside a game.
    facts: tuple[tuple[str, str], ...] = ()  # ("Round", "2"), ("Direction", "clockwise")
    players: tuple[PlayerRow, ...] = ()
    choices: tuple[Choice, ...] = ()  # Every way to play the cards in the hand.
    options: tuple[Choice, ...] = ()  # A menu's items, a question's answers, or the settings.
    limit: int = 99
    milestones: tuple[int, ...] = ()
    draw_pile: int = 0
    link: str = ""  # The link that friends join by, while a room is between games.
    wants_number: bool = False  # The player is being asked for the new total.
    equation: str = ""  # The last play as a sum, under rules that ask for sums.
    plays: tuple[str, ...] = ()  # The latest plays, oldest first.
    prompt: str = ""  # What the game is waiting for.
    microphone: str = ""  # "on", "off", "press Space to talk"

    @property
    def offered(self) -> tuple[Choice, ...]:
        """The choices that Up and Down step through, and that can be clicked."""
        return self.options or self.choices
