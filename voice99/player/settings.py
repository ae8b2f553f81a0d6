"""The player's preferences, as a value. `setting_kinds` says how each one can be changed."""

from enum import StrEnum

from msgspec import Struct

WAKE_WORD = "hey dealer"


class Talk(StrEnum):
    """How much the game says."""

    BRIEF = "brief"
    NORMAL = "normal"
    FULL = "full"


class Listening(StrEnum):
    """When the game acts on what the microphone hears."""

    OPEN = "open"
    PUSH_TO_TALK = "push to talk"
    WAKE_WORD = "wake word"


class Speech(StrEnum):
    """Who reads the game aloud."""

    AUTO = "auto"  # the screen reader if one is running, otherwise our own voice
    OWN = "own"
    SCREEN_READER = "screen reader"


class Settings(Struct, frozen=True):
    """Each field has an entry in `setting_kinds.KINDS`, which explains it."""

    name: str = ""
    talk: Talk = Talk.NORMAL
    rate: int = 190
    speech_volume: int = 90
    sound_volume: int = 60
    voice: str = ""
    speech: Speech = Speech.AUTO
    speaker: str = ""
    microphone: str = ""
    listening: Listening = Listening.OPEN
    talk_over: bool = True
    say_totals: bool = True
    hand_on_request: bool = False
    read_chat: bool = True
    reminders: bool = True
    mono: bool = False
    key_echo: bool = True
    screen_text: bool = False
    bot_speed: int = 3
    warnings: bool = True
    sorted_hand: bool = False
    say_suits: bool = False
    open_hands: bool = False
