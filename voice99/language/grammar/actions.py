"""Orders: those declared in `Do`, and the few that take a level or a number."""

from voice99.language.commands import AddBot, Arrange, Command, Difficulty, Do, Risk, TurnTimer
from voice99.language.grammar.arranging import BOT, LEVEL
from voice99.language.grammar.templates import Numbers, Templates


def _declared(*orders: Do) -> dict[str, Command]:
    return {order.declaration.phrases: order for order in orders}


def _difficulty(step: int, more: str, too: str) -> dict[str, Command]:
    return {
        f"[/make it] {more} | (this is|it's) too {too}": Difficulty(step),
        f"{more} (bots/opponents)": Difficulty(step, "bots"),
        f"{more} sums": Difficulty(step, "sums"),
    }


_CONSENTS = [order for order in Do if order.risk is Risk.CONSENT]
_TIMER = "[set the/set/change the/turn the] (timer/turn timer/time limit)"

# These can cost a card, so they are taken with few words around them.
CONSENT = Templates[Command](_declared(*_CONSENTS))
# So are these: "I want to stop", "I need to go" and "I'd like to learn" mean something else.
TERSE = Templates[Command]({**_declared(Do.HUSH, Do.NO), "/ go": Do.START, "/ learn": Do.LEARN})
ACTIONS = Templates[Command](
    {
        **_declared(*(do for do in Do if do not in (*_CONSENTS, Do.HUSH, Do.NO))),
        f"add (a/an/another/one) [<level>] {BOT} / add [<level>] {BOT}": (
            lambda level=None: AddBot(level)
        ),
        **_difficulty(1, "harder", "easy"),
        **_difficulty(-1, "easier", "hard"),
        # Here, or it would be read as the two and its total.
        "/ [let's|i want to|can we|i'd like to] play (to|till|until) <limit>": lambda limit: (
            Arrange(limit=limit)
        ),
        "level up": Difficulty(1, "sums"),
        "level down": Difficulty(-1, "sums"),
        f"{_TIMER} [/to/of/for] <seconds> [seconds] | <seconds> seconds (a/per/each) turn"
        " / <seconds> second (timer|turns)": lambda seconds: TurnTimer(seconds),
        f"/ {_TIMER} [to|of|for] <seconds> (minute|minutes)"
        " / <seconds> (minute|minutes) (a|per) turn": (lambda seconds: TurnTimer(60 * seconds)),
        f"no timer | {_TIMER} off / (turn off|stop) the timer / no time limit": TurnTimer(None),
    },
    level=LEVEL,
    limit=Numbers(),
    seconds=Numbers((15, 20, 30, 45, 60, 90)),
)
