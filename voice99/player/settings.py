"""The player's preferences, each declared once with its range, its phrases and its replies."""

from dataclasses import dataclass, fields
from enum import StrEnum

from voice99.player.setting_kinds import Kind, Scale, Way, one_of_a_list, setting, switch

WAKE_WORD = "hey dealer"
RATES = range(80, 451)


class Talk(StrEnum):
    """How much the game says."""

    BRIEF = "brief"
    NORMAL = "normal"
    FULL = "full"


class Listening(StrEnum):
    """When the microphone's words count."""

    OPEN = "open"
    PUSH_TO_TALK = "push to talk"
    WAKE_WORD = "wake word"


class Speech(StrEnum):
    """Who reads the game aloud."""

    AUTO = "auto"  # the screen reader if one is running, otherwise our own voice
    OWN = "own"
    SCREEN_READER = "screen reader"


_BIT = "[/a (bit|little)|much]"
_USE = "[/use|switch to]"
_SOUNDS = "(sounds/sound effects/sound volume)"


def _level(talk: Talk) -> Way:
    return Way(
        f"talk {talk}", f"[/be] {talk} [/talk|mode|level]", f"{talk.capitalize()} talk.", "speech"
    )


_TALK = Kind(
    "How much the game says",
    up=Way("more talking", "more detail | (talk|say) more"),
    down=Way("less talking", "less detail | (talk|say) less"),
    modes={talk: _level(talk) for talk in Talk},
)
_RATE = Scale(
    "Words a minute",
    up=Way("faster", f"[talk|speak] {_BIT} faster", topic="speech"),
    down=Way("slower", f"[talk|speak] {_BIT} slower | slow down", topic="speech"),
    names="[/speech|speaking|voice] (rate|speed)",
    typed="rate",
    spoken="Rate",
    allowed=RATES,
    step=25,
    unit="words (a|per) minute|wpm",
    listened_for=range(100, 451, 50),
)
_SPEECH_VOLUME = Scale(
    "The volume of the voice",
    up=Way("louder", f"[speak] {_BIT} louder | speak up", topic="speech"),
    down=Way("quieter", f"[speak] {_BIT} (quieter|softer)", topic="speech"),
    names="[/speech|voice] volume",
    typed="volume",
    spoken="Volume",
    allowed=range(101),
    step=10,
    unit="percent",
    listened_for=range(10, 101, 10),
    lowest_by_command=10,  # a player who can't hear the game can't turn it up again
)
_SOUND_VOLUME = Scale(
    "The volume of the sounds",
    up=Way("sounds louder"),
    down=Way("sounds quieter"),
    modes={True: Way("sounds on"), False: Way("sounds off")},
    names=_SOUNDS,
    typed="sounds",
    spoken="Sound volume",
    allowed=range(101),
    step=10,
    unit="percent",
    listened_for=range(10, 101, 10),
)
_SPEECH = Kind(
    "Who reads the game aloud",
    modes={
        Speech.AUTO: Way("automatic speech", "", "Using your screen reader when one is running."),
        Speech.OWN: Way("own voice", "[use [your]] own voice", "Using the game's own voice."),
        Speech.SCREEN_READER: Way(
            "screen reader", "[use [my]] screen reader", "Using your screen reader."
        ),
    },
)
_LISTENING = Kind(
    "When the microphone's words count",
    modes={
        Listening.OPEN: Way(
            "open microphone",
            f"{_USE} open microphone / (push to talk|wake word) off",
            "Open microphone. Speak at any time.",
        ),
        Listening.PUSH_TO_TALK: Way(
            "push to talk",
            f"{_USE} push to talk [/on]",
            "Push to talk. Press Space, then speak.",
            "microphone",
        ),
        Listening.WAKE_WORD: Way(
            "wake word",
            f"{_USE} wake word [/on]",
            f'Wake word. Begin each command with "{WAKE_WORD}".',
            "microphone",
        ),
    },
)
_TALK_OVER = switch(
    "Listen while the game speaks",
    "talk over",
    on=Way("talk over on", "", "You can talk over the game."),
    off=Way("talk over off", "", "Not listening while speaking."),
)
_SAY_TOTALS = switch(
    "Ask for each new total in the learning game",
    "(totals/sums)",
    on=Way("totals on", "ask for totals", "The learning game asks for each total."),
    off=Way("totals off", "(don't ask|stop asking) for totals", "Totals off."),
)
_HAND_ON_REQUEST = switch(
    "Read your cards only when you ask",
    "hand on request",
    on=Way(
        "hand on request on",
        "hand on request | don't read my (hand/cards)",
        'Your hand is read only when you say "hand".',
    ),
    off=Way(
        "hand on request off", "always read my (hand/cards)", "Your hand is read on every turn."
    ),
)
_READ_CHAT = switch(
    "Read chat aloud in online games",
    "(/chat)",
    on=Way("turn chat on", "unmute [/the] chat", "Chat is read aloud."),
    off=Way("turn chat off", "mute [/the] chat", "Chat is muted."),
)
_REMINDERS = switch(
    "Remind you once when the game has waited a while",
    "reminders",
    on=Way("reminders on", "", "Reminders on."),
    off=Way("reminders off", "(don't remind|stop reminding) me", "Reminders off."),
)
_MONO = switch(
    "Play everything in both ears",
    "mono",
    on=Way("mono", "", "Mono. Everything is in both ears.", "speech"),
    off=Way("stereo", "", "Stereo. Each player has a side."),
)
_KEY_ECHO = switch(
    "Speak typed and erased letters, with the game's own voice",
    "key echo",
    on=Way("key echo on", "", "Typed letters are spoken."),
    off=Way("key echo off", "", "Typing is silent."),
)
_BOT_SPEED = Scale(
    "How soon the bots play, and how briefly their plays are told",
    up=Way("bots faster", "faster bots | no pauses", topic="steer"),
    down=Way("bots slower", "slower bots", topic="steer"),
    names="(bot speed/game speed)",
    typed="bot speed",
    spoken="Bot speed",
    allowed=range(1, 6),
    step=1,
    unit="steps",
    listened_for=range(1, 6),
)
_WARNINGS = switch(
    "Name the cards that would cost you. A play that goes over is asked about even so",
    "warnings",
    on=Way("warnings on", "", "Warnings on."),
    off=Way("warnings off", "", "Warnings off. I will still ask before you go over."),
)
_SORTED_HAND = switch(
    "Keep your hand in order, from the ace to the king",
    "sorting",
    on=Way("sort my hand", "sort my cards / sort", "Your hand is kept in order."),
    off=Way("don't sort my hand", "", "A new card goes last."),
)
_SAY_SUITS = switch(
    "Read your cards with their suits",
    "suits",
    on=Way("read suits", "", "Suits are read."),
    off=Way("don't read suits", "", "Suits are left out."),
)
_OPEN_HANDS = switch(
    'With several players at this computer, read each hand with no wait for "ready"',
    "open hands",
    on=Way("open hands", "", "Open hands. Each hand is read as its turn comes."),
    off=Way("closed hands", "", 'Closed hands. Each player says "ready" to hear theirs.'),
)
_USUAL_ONE = "or empty for the usual one"


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = setting("", Kind("Whose statistics to keep", typed="my name is"))
    talk: Talk = setting(Talk.NORMAL, _TALK)
    rate: int = setting(190, _RATE)
    speech_volume: int = setting(90, _SPEECH_VOLUME)
    sound_volume: int = setting(60, _SOUND_VOLUME)
    voice: str = setting("", one_of_a_list("voice", f"The name of a voice, {_USUAL_ONE}", "speech"))
    speech: Speech = setting(Speech.AUTO, _SPEECH)
    speaker: str = setting(
        "", one_of_a_list("speaker", f"The name of an output device, {_USUAL_ONE}")
    )
    microphone: str = setting(
        "", one_of_a_list("microphone", f"The name of an input device, {_USUAL_ONE}")
    )
    listening: Listening = setting(Listening.OPEN, _LISTENING)
    talk_over: bool = setting(True, _TALK_OVER)
    say_totals: bool = setting(True, _SAY_TOTALS)
    hand_on_request: bool = setting(False, _HAND_ON_REQUEST)
    read_chat: bool = setting(True, _READ_CHAT)
    reminders: bool = setting(True, _REMINDERS)
    mono: bool = setting(False, _MONO)
    key_echo: bool = setting(True, _KEY_ECHO)
    bot_speed: int = setting(3, _BOT_SPEED)
    warnings: bool = setting(True, _WARNINGS)
    sorted_hand: bool = setting(False, _SORTED_HAND)
    say_suits: bool = setting(False, _SAY_SUITS)
    open_hands: bool = setting(False, _OPEN_HANDS)


KINDS: dict[str, Kind] = {field.name: field.metadata["kind"] for field in fields(Settings)}
