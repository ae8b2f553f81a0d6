"""The questions that take no argument. `grammar.templates` explains how phrases are written.

Only the usual wordings stand here. Any other is for the `reader`.
"""

from voice99.language.commands.declaring import Declaration, Declared, Risk, Topic

_WHAT_IS = "(what's/what was/read/show)"
_WHAT_ARE = "(what are/what were/read/show/list)"
TOKEN_WORDS = "(tokens|lives|nuggets/chips/points)"
_TOTAL = "(total|count|pile)"
_HOLD = "(do i have|have i got/am i holding/i have)"


class Ask(Declared):
    """Questions, which change nothing."""

    @property
    def risk(self) -> Risk:
        return Risk.NONE

    STATUS = Declaration(
        "status", f"status | {_WHAT_IS} (the/my) status / game status", topic=Topic.ASK
    )
    TOTAL = Declaration(
        "total", f"total | count | {_WHAT_IS} the {_TOTAL} | where are we [at]", topic=Topic.ASK
    )
    HAND = Declaration(
        "hand",
        f"""hand | my (hand|cards) | (read/show) my (hand|cards) | what [cards] {_HOLD}
        | what are my cards | what's in my hand""",
        topic=Topic.ASK,
    )
    # What each card makes and costs.
    CARDS = Declaration(
        "cards",
        f"cards | {_WHAT_ARE} my options | what's safe [/to play] | what can i play",
        topic=Topic.ASK,
    )
    TOKENS = Declaration(
        "tokens",
        f"""tokens | score | scores | lives | how many {TOKEN_WORDS} [do i have/have i got] [/left]
        | who's winning | what's the score / my {TOKEN_WORDS}""",
        topic=Topic.ASK,
    )
    TURN = Declaration(
        "turn", "turn | whose (turn/go) [is it] | is it my (turn/go)", topic=Topic.ASK
    )
    # And who is next.
    DIRECTION = Declaration(
        "direction",
        f"direction | who's next | which way [are we going] | {_WHAT_IS} the direction",
        topic=Topic.ASK,
    )
    DECK = Declaration(
        "deck",
        "deck | draw pile | how many cards are left [in the deck] | how many cards left",
        topic=Topic.ASK,
    )
    HAND_SIZES = Declaration(
        "hand sizes", f"hand sizes | how many cards {_HOLD} | how many cards does everyone have"
    )
    PLAYED = Declaration("cards played", "cards played | (what/which) cards have been played")
    LAST_PLAY = Declaration(
        "top card",
        f"[the] top card | last card | {_WHAT_IS} the (top|last) card | last (play|move/one)",
        topic=Topic.ASK,
    )
    RECENT = Declaration("last moves", "last moves")
    DREW = Declaration("what did i draw", "what did i [/just] draw / [my] new card")
    DISTANCE = Declaration("what do i need", "what do i need | how (far|much) to go / how far")
    ROOM_LEFT = Declaration("how far to the limit", "how far to the limit | how much room is left")
    GAME = Declaration("what game is this", "what game is this | what game are we playing")
    MILESTONE = Declaration("what's a milestone", "what's a milestone | what are [the] milestones")
    TOKEN = Declaration("what's a token", "what's a (token/nugget)")
    PROGRESS = Declaration("progress", "[my] progress | what level am i [on/at]")
    TABLES = Declaration("list tables", "list (tables|rooms) | open tables")
    SPELL_CODE = Declaration("spell the code", "spell the [room] code")
    ROUND = Declaration("round", "round | (what|which) round is it")
    POT = Declaration("pot", "pot | what's in the pot")
    EQUATION = Declaration("equation", f"equation | {_WHAT_IS} the equation")
    WHY = Declaration("why", "why | why did i lose [a token]", topic=Topic.ASK)
    MISSED = Declaration(
        "what did i miss",
        "what did i miss | what [/just] happened | history | recap",
        topic=Topic.ASK,
    )
    RULES = Declaration(
        "rules", f"rules | {_WHAT_ARE} the rules | how (do i|to) play", topic=Topic.ASK
    )
    HELP = Declaration(
        "help",
        """help [/me] | what can i (say|do) | what (do|should) i (do|say) | i need help
        | i'm (lost|stuck|confused) | i don't (understand|get it)
        | (i have no idea|i don't know) (what to (do|say)|how to play)""",
    )
    COMMANDS = Declaration("all commands", "[all] commands / more help")
    KEYS = Declaration("keyboard help", "keyboard help | keys | shortcuts", topic=Topic.ASK)
    HINT = Declaration("hint", "hint | give me a hint | what should i play", topic=Topic.ASK)
    REVIEW = Declaration("review", "review [the game] | how did i do")
    STATS = Declaration(
        "stats", "[my] (stats|statistics) | how many games have i won", topic=Topic.ASK
    )
    SETTINGS = Declaration("settings", "settings | options", topic=Topic.SPEECH)
    VOICES = Declaration("voices", "[list] voices")
    DEVICES = Declaration("devices", "[list] devices")
    PLAYERS = Declaration("players", "players | who's (here|playing) | who am i playing [against]")
    ROOM_CODE = Declaration("room code", f"room code | {_WHAT_IS} the [room] code / code")
    TIMER = Declaration(
        "how long have i got",
        "how long (have i got|do i have) | time left | how much time [is] [left] / timer",
    )
