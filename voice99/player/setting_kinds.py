"""How each setting can be changed: its range, the words that change it, and the replies.

The settings file, the grammar, the help and the dialogue all work from the table `KINDS`.
Its phrases are templates, which `language.grammar.templates` explains.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct, field

from voice99.player.settings import WAKE_WORD, Listening, Speech, Talk


class Way(NamedTuple):
    """One change that a player can ask for, such as "faster"."""

    typed: str  # the plainest way to ask for it
    phrases: str = ""  # a template of the other ways
    reply: str = ""  # empty for a scale, which replies with its new value
    topic: str = ""  # the topic of "all commands" that lists it, if any does

    @property
    def named(self) -> str:
        """What the help calls it and Tab completes. Empty if the help leaves it out."""
        return self.typed.removeprefix("talk ") if self.topic else ""


class Kind(Struct, frozen=True):
    """All the ways to change one setting."""

    note: str  # the comment above it in the settings file
    up: Way | None = None
    down: Way | None = None
    modes: Mapping[Any, Way] = field(default_factory=dict)  # by value; `up` goes to the next one
    names: str = ""  # a template of what it is called in "turn NAME up", "NAME off" and "NAME 40"
    typed: str = ""  # the words to type before a value


class Scale(Kind, frozen=True, kw_only=True):
    """A setting that is a number. The modes True and False stand for its default and for zero."""

    spoken: str  # what the reply calls it
    allowed: range
    step: int
    unit: str  # a template of what may follow the number
    listened_for: range  # the values that are in the recogniser's vocabulary
    lowest_by_command: int | None = None

    @property
    def by_command(self) -> range:
        """The values that a command can set. The file may hold any that is `allowed`."""
        return range(self.lowest_by_command or self.allowed.start, self.allowed.stop)


def _switch(note: str, names: str, *, on: Way, off: Way) -> Kind:
    return Kind(note, modes={True: on, False: off}, names=names)


def _one_of_a_list(name: str, what: str, topic: str = "") -> Kind:
    """A voice or a device, which is chosen by name or by stepping through those that there are."""
    note = f"The name of {what}, or empty for the usual one"
    onwards = Way(f"next {name}", f"(change/switch) {name}", topic=topic)
    return Kind(note, onwards, Way(f"previous {name}"), typed=name)


def _talk_level(talk: Talk) -> Way:
    phrases = f"[/be] {talk} [/talk|mode|level]"
    return Way(f"talk {talk}", phrases, f"{talk.capitalize()} talk.", "speech")


_TENS = range(10, 101, 10)
_volume = partial(Scale, allowed=range(101), step=10, unit="percent", listened_for=_TENS)
_BIT = "[/a (bit|little)|much]"
_USE = "[/use|switch to]"

KINDS: dict[str, Kind] = {
    "name": Kind("Whose statistics to keep", typed="my name is"),
    "talk": Kind(
        "How much the game says",
        up=Way("more talking", "more detail | (talk|say) more"),
        down=Way("less talking", "less detail | (talk|say) less"),
        modes={talk: _talk_level(talk) for talk in Talk},
    ),
    "rate": Scale(
        "Words a minute",
        up=Way("faster", f"[talk|speak] {_BIT} faster", topic="speech"),
        down=Way("slower", f"[talk|speak] {_BIT} slower | slow down", topic="speech"),
        names="[/speech|speaking|voice] (rate|speed)",
        typed="rate",
        spoken="Rate",
        allowed=range(80, 451),
        step=25,
        unit="words (a|per) minute|wpm",
        listened_for=range(100, 451, 50),
    ),
    "speech_volume": _volume(
        "The volume of the voice",
        up=Way("louder", f"[speak] {_BIT} louder | speak up", topic="speech"),
        down=Way("quieter", f"[speak] {_BIT} (quieter|softer)", topic="speech"),
        names="[/speech|voice] volume",
        typed="volume",
        spoken="Volume",
        lowest_by_command=10,  # a player who can't hear the game can't turn it up again
    ),
    "sound_volume": _volume(
        "The volume of the sounds",
        up=Way("sounds louder"),
        down=Way("sounds quieter"),
        modes={True: Way("sounds on"), False: Way("sounds off")},
        names="(sounds/sound effects/sound volume)",
        typed="sounds",
        spoken="Sound volume",
    ),
    "voice": _one_of_a_list("voice", "a voice", "speech"),
    "speech": Kind(
        "Who reads the game aloud",
        modes={
            Speech.AUTO: Way(
                "automatic speech", "", "Using your screen reader when one is running."
            ),
            Speech.OWN: Way("own voice", "[use [your]] own voice", "Using the game's own voice."),
            Speech.SCREEN_READER: Way(
                "screen reader", "[use [my]] screen reader", "Using your screen reader."
            ),
        },
    ),
    "speaker": _one_of_a_list("speaker", "an output device"),
    "microphone": _one_of_a_list("microphone", "an input device"),
    "listening": Kind(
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
    ),
    "talk_over": _switch(
        "Listen while the game speaks",
        "talk over",
        on=Way("talk over on", "", "You can talk over the game."),
        off=Way("talk over off", "", "Not listening while speaking."),
    ),
    "say_totals": _switch(
        "Ask for each new total in nuggets and the kids game",
        "(totals/sums)",
        on=Way("totals on", "ask for totals", "Nuggets and the kids game ask for each total."),
        off=Way("totals off", "(don't ask|stop asking) for totals", "Totals off."),
    ),
    "hand_on_request": _switch(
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
    ),
    "read_chat": _switch(
        "Read chat aloud in online games",
        "(/chat)",
        on=Way("turn chat on", "unmute [/the] chat", "Chat is read aloud."),
        off=Way("turn chat off", "mute [/the] chat", "Chat is muted."),
    ),
    "reminders": _switch(
        "Remind you once when the game has waited a while",
        "reminders",
        on=Way("reminders on", "", "Reminders on."),
        off=Way("reminders off", "(don't remind|stop reminding) me", "Reminders off."),
    ),
    "mono": _switch(
        "Play everything in both ears",
        "mono",
        on=Way("mono", "", "Mono. Everything is in both ears.", "speech"),
        off=Way("stereo", "", "Stereo. Each player has a side."),
    ),
    "key_echo": _switch(
        "Speak typed and erased letters, with the game's own voice",
        "key echo",
        on=Way("key echo on", "", "Typed letters are spoken."),
        off=Way("key echo off", "", "Typing is silent."),
    ),
    "screen_text": _switch(
        "Beside a screen reader, write each line as well as saying it",
        "screen text",
        on=Way("screen text on", "", "The text is shown. Control L hides it."),
        off=Way("screen text off", "", "The text is hidden from your screen reader."),
    ),
    "bot_speed": Scale(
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
    ),
    "warnings": _switch(
        "Name the cards that would cost you. A play that goes over is asked about even so",
        "warnings",
        on=Way("warnings on", "", "Warnings on."),
        off=Way("warnings off", "", "Warnings off. I will still ask before you go over."),
    ),
    "sorted_hand": _switch(
        "Keep your hand in order, from the ace to the king",
        "sorting",
        on=Way("sort my hand", "sort my cards / sort", "Your hand is kept in order."),
        off=Way("don't sort my hand", "", "A new card goes last."),
    ),
    "say_suits": _switch(
        "Read your cards with their suits",
        "suits",
        on=Way("read suits", "", "Suits are read."),
        off=Way("don't read suits", "", "Suits are left out."),
    ),
    "open_hands": _switch(
        'With several players at this computer, read each hand with no wait for "ready"',
        "open hands",
        on=Way("open hands", "", "Open hands. Each hand is read as its turn comes."),
        off=Way("closed hands", "", 'Closed hands. Each player says "ready" to hear theirs.'),
    ),
}
