"""Everything that a player can mean. The grammar makes these, and the dialogue acts on them.

A command depends on the words alone, never on the game. Whether a card is held, or what a bare
number answers, is for the dialogue to work out.

`Ask` and `Do` declare the commands that take no argument, each with its usual wordings. Other
wordings are left to the reader. The commands that take arguments are classes.
"""

from enum import Enum, StrEnum, auto
from functools import cache
from typing import ClassVar, Self, TypeGuard, dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

from voice99.player.setting_kinds import KINDS, Way


class Risk(Enum):
    """What it costs to act on a command that was not meant. A higher cost needs more certainty."""

    NONE = auto()  # it only makes the game speak
    REFUSAL = auto()  # it keeps things as they are, so even a doubtful one is obeyed
    USUAL = auto()
    NUMBER = auto()  # it picks a value or answers a sum, and many numbers sound alike
    CONSENT = auto()  # it can play a card that it does not name, as "yes" can

    @property
    def harmless(self) -> bool:
        return self in (Risk.NONE, Risk.REFUSAL)


class Topic(Enum):
    """The heading under which "all commands" lists a command."""

    ASK = auto()
    STEER = auto()
    SPEECH = auto()
    MICROPHONE = auto()
    ONLINE = auto()


class Declaration(Struct, frozen=True):
    """All that the grammar, the recogniser, the help and Tab need to know about a command."""

    typed: str  # its plainest wording, which Tab completes and the help names
    phrases: str = ""  # its other usual wordings, in the notation of `grammar.templates`
    topic: Topic | None = None
    risk: Risk = Risk.USUAL


class _Declared(StrEnum):
    """Commands that take no argument. As a string, each is its plainest wording."""

    declaration: Declaration

    def __new__(cls, declaration: Declaration) -> Self:
        member = str.__new__(cls, declaration.typed)
        member._value_, member.declaration = declaration.typed, declaration
        return member

    @property
    def risk(self) -> Risk:
        return self.declaration.risk


_WHAT_IS = "(what's/what was/read/show)"
_WHAT_ARE = "(what are/what were/read/show/list)"
TOKEN_WORDS = "(tokens|lives|nuggets/chips/points)"
_TOTAL = "(total|count|pile)"
_HOLD = "(do i have|have i got/am i holding/i have)"


class Ask(_Declared):
    """Questions, which change nothing."""

    @property
    def risk(self) -> Risk:
        return Risk.NONE

    STATUS = Declaration("status", f"{_WHAT_IS} (the/my) status / game status", Topic.ASK)
    TOTAL = Declaration("total", f"count | {_WHAT_IS} the {_TOTAL} | where are we [at]", Topic.ASK)
    HAND = Declaration(
        "hand",
        f"""my (hand|cards) | (read/show) my (hand|cards) | what [cards] {_HOLD}
        | what are my cards | what's in my hand""",
        Topic.ASK,
    )
    # This says what each card would make and cost.
    CARDS = Declaration(
        "cards", f"{_WHAT_ARE} my options | what's safe [/to play] | what can i play", Topic.ASK
    )
    TOKENS = Declaration(
        "tokens",
        f"""score | scores | lives | how many {TOKEN_WORDS} [do i have/have i got] [/left]
        | who's winning | what's the score / my {TOKEN_WORDS}""",
        Topic.ASK,
    )
    TURN = Declaration("turn", "whose (turn/go) [is it] | is it my (turn/go)", Topic.ASK)
    # This also says who is next.
    DIRECTION = Declaration(
        "direction", f"who's next | which way [are we going] | {_WHAT_IS} the direction", Topic.ASK
    )
    DECK = Declaration(
        "deck", "draw pile | how many cards are left [in the deck] | how many cards left", Topic.ASK
    )
    HAND_SIZES = Declaration(
        "hand sizes", f"how many cards {_HOLD} | how many cards does everyone have"
    )
    PLAYED = Declaration("cards played", "(what/which) cards have been played")
    LAST_PLAY = Declaration(
        "top card",
        f"[the] top card | last card | {_WHAT_IS} the (top|last) card | last (play|move/one)",
        Topic.ASK,
    )
    RECENT = Declaration("last moves")
    DREW = Declaration("what did i draw", "what did i [/just] draw / [my] new card")
    DISTANCE = Declaration("what do i need", "how (far|much) to go / how far")
    ROOM_LEFT = Declaration("how far to the limit", "how much room is left")
    GAME = Declaration("what game is this", "what game are we playing")
    MILESTONE = Declaration("what's a milestone", "what are [the] milestones")
    TOKEN = Declaration("what's a token", "what's a (token/nugget)")
    PROGRESS = Declaration("progress", "[my] progress | what level am i [on/at]")
    RATING = Declaration("rating", f"[{_WHAT_IS}] my (rating/rank/ranking)", Topic.ASK)
    TABLES = Declaration("list tables", "list (tables|rooms) | open tables")
    SPELL_CODE = Declaration("spell the code", "spell the [room] code")
    ROUND = Declaration("round", "(what|which) round is it")
    POT = Declaration("pot", "what's in the pot")
    EQUATION = Declaration("equation", f"{_WHAT_IS} the equation")
    WHY = Declaration("why", "why did i lose [a token]", Topic.ASK)
    MISSED = Declaration("what did i miss", "what [/just] happened | history | recap", Topic.ASK)
    RULES = Declaration("rules", f"{_WHAT_ARE} the rules | how (do i|to) play", Topic.ASK)
    HELP = Declaration(
        "help",
        """help [/me] | what can i (say|do) | what (do|should) i (do|say) | i need help
        | i'm (lost|stuck|confused) | i don't (understand|get it)
        | (i have no idea|i don't know) (what to (do|say)|how to play)""",
    )
    COMMANDS = Declaration("all commands", "[all] commands / more help")
    KEYS = Declaration("keyboard help", "keys | shortcuts", Topic.ASK)
    HINT = Declaration("hint", "give me a hint | what should i play", Topic.ASK)
    REVIEW = Declaration("review", "review [the game] | how did i do")
    STATS = Declaration("stats", "[my] (stats|statistics) | how many games have i won", Topic.ASK)
    SETTINGS = Declaration("settings", "options", Topic.SPEECH)
    VOICES = Declaration("voices", "[list] voices")
    DEVICES = Declaration("devices", "[list] devices")
    PLAYERS = Declaration("players", "who's (here|playing) | who am i playing [against]")
    ROOM_CODE = Declaration("room code", f"{_WHAT_IS} the [room] code / code", Topic.ONLINE)
    CHAT = Declaration(
        "chat history",
        """read [the] chat | last message | any messages | repeat the chat / messages
        / [any] new messages / (read|show|repeat|reread|check) [me] [the|my] (chat|messages) [back]
        / [read|show|what's in] [the] chat (history|log|logs|messages) / what's in the chat
        / [what was|what's|read|repeat] [the] (last|previous) (message|chat [message])
        / (are there|do i have|have i got) any messages""",
        Topic.ONLINE,
    )
    TIMER = Declaration(
        "how long have i got",
        "how long (have i got|do i have) | time left | how much time [is] [left] / timer",
    )


_YES = "(yes|yeah|yep/yup/yea/aye/sure/absolutely/definitely/of course/certainly/affirmative)"
_DO_IT = """(go ahead|do it/play it/play it anyway/do it anyway/play anyway/go for it/confirm
    /correct/that's (right|correct)/i'm sure/let's do it/please do/sure thing)"""
_NO = "(no|nope/nah/know/naw)"
_GAME = "[/[the|this|my] game]"
_MICROPHONE = "[the/my] microphone"


class Do(_Declared):
    """Orders, and the answers "yes" and "no".

    Every way to consent must be listed here, because the reader never guesses at consent.
    """

    YES = Declaration(
        "yes",
        f"""{_YES} | {_DO_IT} | (yes|yeah) please | yes i did
        | (yes|yeah) (go ahead|do it|play it [anyway])
        / {_YES} ({_YES}|{_DO_IT}|i (do|did|am|know|would)|it is|go on|okay|that one|sir|anyway)""",
        risk=Risk.CONSENT,
    )
    PLAY_FOR_ME = Declaration(
        "play for me",
        """/ (can|could) you (play|choose|pick) for me / you (choose|pick)
        / (play|pick|choose) (a card|one|something|my turn) for me / (choose|pick) for me""",
        risk=Risk.CONSENT,
    )
    NO = Declaration(
        "no",
        f"""{_NO} | no thanks / no way | [/{_NO}] (don't [do it|play it/do that/play that/play])
        | [/{_NO}] keep it / [{_NO}] (not (that [one]|yet|now|really)|that's (wrong|not right))
        / wrong / (absolutely|definitely|of course|certainly|better|i'd rather) not
        / i don't (think so|want to) / {_NO} i (don't|didn't)
        / [{_NO}] [that's|it's] not (me|my seat|mine) / {_NO} it (isn't|is not)
        / {_YES} [but] (wait|hold on|hang on)""",
        risk=Risk.REFUSAL,
    )
    BACK = Declaration(
        "back",
        """[go] back | cancel [/that|it] | never mind / forget (it|that) / escape
        / (a different|another) card / the other (one|card) / scratch that""",
        Topic.STEER,
        risk=Risk.REFUSAL,
    )
    REPEAT = Declaration(
        "repeat",
        """repeat [that/it] | say (that/it) again | again | what | pardon [/me] | what did you say
        | huh / say again / sorry""",
        Topic.STEER,
        risk=Risk.NONE,
    )
    HUSH = Declaration(
        "stop",
        "stop [talking/it/that] | [be] quiet | shut up / hush / shush / shh / [that's] enough",
        Topic.STEER,
        risk=Risk.REFUSAL,
    )
    START = Declaration(
        "start",
        "start [the game/game] | begin | let's (go|play) / deal / i (want|would like) to play",
    )
    # In a shared game this reads out the hand, and in a room it starts. Elsewhere it is "start".
    READY = Declaration("ready", "[i'm/we're] ready")
    MUTE = Declaration("mute")
    UNMUTE = Declaration("unmute", "/ un mute", risk=Risk.NONE)
    THANKS = Declaration("thanks", "thank you", risk=Risk.NONE)
    GOOD_GAME = Declaration("good game", "well played / gg", risk=Risk.NONE)
    LEARN = Declaration("kids game", "[play/start] [/the/a] kids game | learn sums")
    COUNT_WITH_ME = Declaration(
        "count with me", "help me count | count (on|together) / let's count | i can't [do it]"
    )
    TIMES_TABLES = Declaration("times tables", "multiplication / [play|do] times (table|tables)")
    LADDER = Declaration("ladder", "[play/start] [the] ladder | next opponent", Topic.STEER)
    TODAYS_DEAL = Declaration("today's deal", "[play] (today's|daily) (deal|game)", Topic.STEER)
    SWITCH_PLAYER = Declaration("switch player", "(switch|change) (player|players)", Topic.STEER)
    COPY_LINK = Declaration("copy the link", "copy [the] link", Topic.ONLINE)
    OPEN_ROOM = Declaration("open the room")
    UNLIST_ROOM = Declaration("hide the room")
    HINTS_ON = Declaration("hints on")
    HINTS_OFF = Declaration("hints off", "no hints")
    PLAY_AGAIN = Declaration("play again", "new game | rematch / let's play again", Topic.STEER)
    # This goes back to the choice of rules, opponents and tokens.
    SET_UP = Declaration("set up", "change [the] (rules|opponents) / [main] menu")
    PAUSE = Declaration(
        "pause",
        f"""pause {_GAME} | hold on | wait | hang on | let me think | wait a (minute|second)
        | (just|hang on|hold on) a second | just a (minute|moment) / one (second|moment|minute)""",
        Topic.STEER,
    )
    # This ends a pause, or takes up a saved game.
    CONTINUE = Declaration("continue", f"(continue|resume) {_GAME} | go on | carry on")
    SAVED_GAMES = Declaration("saved games", "[my|list] saved games", Topic.STEER)
    DELETE = Declaration("delete", "delete [it|the saved game]")
    # In a room, this leaves the room.
    QUIT = Declaration(
        "quit",
        f"[i] quit {_GAME} | (exit|leave) {_GAME} | goodbye / good bye / bye / leave [the] room",
        Topic.STEER,
    )
    SAVE = Declaration("save", "save [the game/game]")
    UNDO = Declaration("oops", "whoops | undo [that|it] | take (that|it) back", Topic.STEER)
    DRAW = Declaration("draw", "[/i] draw [a card/card/one]")
    PASS = Declaration("pass", "[/i] pass")
    TELL_ME = Declaration(
        "tell me", "tell me [the answer] | i don't know [/the answer] | what's the answer"
    )
    TUTORIAL = Declaration("tutorial", "teach me / start [the] tutorial")
    GUIDE = Declaration("guide", "[detailed] guide", Topic.ASK)
    NEXT = Declaration("next", "next [section]")
    PREVIOUS = Declaration("previous", "previous [section]")
    SKIP = Declaration("skip", "skip [[the] tutorial]")
    # This is for a player who is out. A plain "skip" does the same then.
    TO_THE_END = Declaration(
        "skip to the end",
        """finish the game / (skip|jump|go|fast forward) to [the] (end [of the game]|result)
        / skip the rest [of the game] / skip (the|this) game / finish this game / fast forward""",
        Topic.STEER,
    )
    MIC_OFF = Declaration(
        "stop listening", f"microphone off | mute {_MICROPHONE}", Topic.MICROPHONE
    )
    MIC_ON = Declaration("listen", "start listening | microphone on")
    MIC_CHECK = Declaration(
        "check microphone",
        f"(check|test) {_MICROPHONE} | microphone (check|test) | can you hear me",
        Topic.MICROPHONE,
    )
    HELLO = Declaration(
        "hello",
        """hello [there] / hi [there] | (hello/hi/hey) can you hear me
        | [hello] (are you [still] (there|listening)|[is] (anyone|anybody) there)""",
    )
    LEARN_VOICE = Declaration("learn my voice", topic=Topic.MICROPHONE)
    FORGET_VOICE = Declaration("forget my voice", "(forget|delete) my voice", Topic.MICROPHONE)
    PLAY_OFFLINE = Declaration("play offline", "[play] offline / (just|only) me")
    PLAY_ONLINE = Declaration("play online", "[play] online")
    HOST = Declaration("host", "host [a game/a room]")


@dataclass_transform(frozen_default=True)
class _WithArguments(Struct, frozen=True):
    """A command that takes arguments. Its templates have slots, and so are kept in `grammar`.

    Every subclass is frozen, so that commands can be compared and used as keys.
    """

    risk: ClassVar = Risk.USUAL


class Side(StrEnum):
    """One of a card's two values or colours, named without a number."""

    HIGH = "high"
    LOW = "low"
    PLUS = "plus"
    MINUS = "minus"
    RED = "red"
    BLACK = "black"


class CardRef(Struct, frozen=True):
    """A way of pointing at a card: by rank, by place in the hand, or as the one just drawn."""

    rank: str | None = None  # one of A23456789TJQK
    suits: str = ""  # the suits allowed: "H" for hearts, "CS" for black, "" for any
    slot: int | None = None  # 1 is the first card, -1 the last
    drawn: bool = False


class Play(_WithArguments):
    card: CardRef
    value: int | Side | None = None
    total: int | None = None  # the new total, if the player gave it with the card
    sure: bool = True  # if false, as after a typo, the play needs a yes


class Number(_WithArguments):
    """A number alone. The dialogue decides whether it is a card, a value, a total or a count."""

    risk: ClassVar = Risk.NUMBER
    value: int

    def as_play(self) -> Play | None:
        """The play that this number names when no question asks for a number."""
        if self.value in (1, 11):
            return Play(CardRef("A"), self.value)
        if self.value == -10:
            return Play(CardRef("T"), Side.MINUS)
        if 2 <= self.value <= 10:
            return Play(CardRef("23456789T"[self.value - 2]))
        return None


class Choose(_WithArguments):
    """An answer to "which value?" that is not a number, such as "down" or "the big one"."""

    risk: ClassVar = Risk.NUMBER
    side: Side


class WhatIf(_WithArguments):
    """A question about what a play would make and cost."""

    risk: ClassVar = Risk.NONE
    card: CardRef
    value: int | Side | None = None


class Explain(_WithArguments):
    """A question about what a card does."""

    risk: ClassVar = Risk.NONE
    card: CardRef


class AskAbout(_WithArguments):
    """A question that is narrowed to one player or one rank, or that holds a number."""

    risk: ClassVar = Risk.NONE
    ask: Ask
    who: str = ""  # in lower case; "i" is the player
    number: int | None = None
    rank: str | None = None


class Several(_WithArguments):
    """Questions that were asked in one sentence."""

    risk: ClassVar = Risk.NONE
    questions: tuple["Command", ...]


class Wish(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"
    SAFE = "safe"
    BEST = "best"
    SCORING = "scoring"


class Aim(_WithArguments):
    """A play that is named by what it should do, as in "make it 33" or "my lowest card"."""

    risk: ClassVar = Risk.CONSENT
    at: int | Wish
    sure: bool = True


class Difficulty(_WithArguments):
    step: int  # +1 is harder
    of: str = ""  # "bots" or "sums". If it is empty, the kind of game decides


class TurnTimer(_WithArguments):
    seconds: int | None  # None turns it off


class Adjust(_WithArguments):
    """Change the field of `Settings` called `setting`, by a step or to a value."""

    setting: str
    step: int = 0  # +1 or -1: faster, quieter, next voice, less talk
    value: int | bool | str | None = None
    by: int | None = None  # the size of the step, if the player gave one


class Arrange(_WithArguments):
    """Part of the set-up. Only what the player named is filled in."""

    rules: str | None = None
    tokens: int | None = None
    count: int | None = None  # how many opponents
    levels: tuple[str, ...] = ()  # of the opponents. With a count, a single level applies to all
    people: int | None = None  # how many share this computer
    names: tuple[str, ...] = ()  # the names of some or all of those people
    limit: int | None = None


class Place(_WithArguments):
    """Where a child starts in the kids game: at a level, or by their age."""

    level: int | None = None
    age: int | None = None


class Challenge(_WithArguments):
    who: str  # the `level` of one of the ladder's rivals, which is its name in lower case


class Trait(StrEnum):
    WOMAN = "female"
    MAN = "male"
    BRITISH = "british"
    AMERICAN = "american"
    NICER = "nicer"


class ChooseVoice(_WithArguments):
    wish: tuple[Trait, ...]  # "a British woman's voice" has two


class Join(_WithArguments):
    code: str  # lower-case words with spaces between, or a room's link; empty when none was given


class AddBot(_WithArguments):
    level: str | None = None


class Remove(_WithArguments):
    who: str  # a name, or a player's number as digits


class Reclaim(_WithArguments):
    """A request for one's own seat, from someone whom the room does not recognise."""

    who: str = ""  # the seat's name in lower case, if the player gave it


class Chat(_WithArguments):
    text: str


class WhichCard(_WithArguments):
    """A play that named no card, or several."""

    risk: ClassVar = Risk.NONE
    named: tuple[CardRef, ...] = ()


class NoSuchCard(_WithArguments):
    """A play of a number that no card has, such as fifteen."""

    risk: ClassVar = Risk.NONE
    number: int


class Talking(_WithArguments):
    """Words that were not meant as a command."""


AboutCards = Play | Aim | Number | Choose | WhichCard | NoSuchCard
AboutRooms = Join | AddBot | Remove | Reclaim | Chat | TurnTimer
Changes = Adjust | Arrange | Difficulty | Place | Challenge | ChooseVoice
Questions = Ask | AskAbout | Several | WhatIf | Explain
Command = AboutCards | AboutRooms | Changes | Questions | Do | Talking


@cache
def ways() -> dict[Adjust, Way]:
    """Each change of a setting that has its own wording, such as "faster"."""
    found: dict[Adjust, Way] = {}
    for setting, kind in KINDS.items():
        if kind.up and kind.down:
            found |= {Adjust(setting, 1): kind.up, Adjust(setting, -1): kind.down}
        found |= {Adjust(setting, value=mode): way for mode, way in kind.modes.items()}
    return found


def is_a_name(command: Command) -> TypeGuard[Adjust]:
    return isinstance(command, Adjust) and command.setting == "name"


def play_in(command: Command | None) -> Play | None:
    """The play that `command` names, whether it is a `Play` or a bare number."""
    play = command.as_play() if isinstance(command, Number) else command
    return play if isinstance(play, Play) else None


def unsure(command: Command | None) -> Play | Aim | None:
    """The play that `command` names, marked as needing a yes. None if it names no play."""
    play = command if isinstance(command, Aim) else play_in(command)
    return play and replace(play, sure=False)
