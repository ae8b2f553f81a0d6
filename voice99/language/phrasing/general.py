"""What may be said anywhere: help, the keys, the settings, and why a command did nothing."""

import sys
import unicodedata
from collections.abc import Sequence

from voice99.language.commands import Command, Do, Number
from voice99.language.grammar import Said
from voice99.language.phrasing.words import number
from voice99.language.typed import typed
from voice99.player.setting_kinds import KINDS, Scale
from voice99.player.settings import Settings
from voice99.text.english import capital, joined, listed

MUTED = 'Muted. Say or type "unmute" to hear me again.'
UNMUTED = "Sound is on."
COURTESIES: dict[Command, str] = {Do.THANKS: "You're welcome.", Do.GOOD_GAME: "Thank you, and you."}
SETTINGS_CLOSED = "Settings closed."
NOTHING_SAID = "Nothing has been said yet."
NOT_UNDERSTOOD = "I didn't understand that."
NO_QUESTION = "No question is open, so nothing has changed."
DOES_NOTHING = "That does nothing right now."
TRY_HELP = 'Try "help".'
YES_OR_NO = '{question} Say "yes" or "no".'
WAS_THAT_A_YES = "Was that a yes?"
TOO_EARLY = "That came before the question."
GAME_BEGAN = "The game began before you finished, so nothing was done."
GAME_ENDED = "The game ended before you finished, so nothing was done."
QUESTION_CLOSED = "That question has closed, so nothing was played."
NOT_PLAYED = "Something changed before you finished, so nothing was played."
NOT_DONE = "The screen changed before you finished, so nothing was done."
GUIDE_HELP = 'Say "next", "previous" or "repeat", or "back" to close the guide.'
GUIDE_GOES_ON = 'Say "next" or "back".'
GUIDE_CLOSED = "Guide closed."
ALL_RIGHT = "All right."
TAKE_YOUR_TIME = "Take your time."
NO_TIMES_TABLES = "There are no times tables here. The kids game has only adding and taking away."
HELLO = "Hello. I'm here."
MORE_HELP = 'For more, say "all commands" or "guide".'
SPEECH_HELP = 'For my speed, volume or voice, say "slower", "louder" or "next voice".'
ONLY_ONLINE = "That is for online games. There is no room, chat or timer here."
NOTHING_TO_SKIP = "You can skip to the end of a game once you are out, and only bots are left."
JOIN_FROM_THE_MENU = 'To join a room, first say "set up" for the menu.'
ARRANGE_IN_THE_MENU = 'To change that for a new game, say "set up".'
GOODBYE = "Goodbye."
QUIT = "Quit?"
SURE_TO_OPEN_HANDS = "Everyone here would hear each hand, in later games too. Open hands?"
# How `is_that_it` asks about the commands whose own wording would make an odd question.
_QUESTIONS = {
    "total": "The total",
    "hand": "Your hand",
    "cards": "What each card makes",
    "turn": "Whose turn",
    "direction": "Who is next",
    "deck": "Cards left to draw",
    "round": "Which round",
    "why": "Why you lost",
    "hint": "A hint",
    "what did i miss": "What you missed",
    "what did i draw": "What you drew",
    "what do i need": "What you need",
    "what game is this": "Which game",
    "what's a milestone": "Explain milestones",
    "what's a token": "Explain tokens",
    "how long have i got": "Time left",
    "oops": "Take it back",
    "quit": "Stop for now",
    "ready": "Ready to go",
    "tell me": "Tell you the answer",
    "count with me": "Count together",
    "learn my voice": "Learn your voice",
    "add bot": "Add a bot",
    "hand on request on": "Hand on request",
    "hand on request off": "Always read your hand",
    "sort my hand": "Sort your hand",
    "don't sort my hand": "Stop sorting",
    "don't read suits": "Leave out suits",
}

COMFORTABLE = "Is my speech comfortable?"
YES_GOES_ON = 'Say "yes" when it is comfortable.'
COMFORT_HELP = f'{COMFORTABLE} Say "yes", "no", "slower" or "faster", or "start" to play.'
WAYS_TO_ADJUST = """You can say "slower", "louder", "a woman's voice" or "a British voice"."""
NOT_MY_VOICE = 'My own voice is not speaking. If your screen reader is, first say "own voice".'
_MORE_VOICES = {
    "win32": "Add more in the Windows speech settings, then start the game again.",
    "darwin": "Add more in the accessibility settings, under Spoken Content, then start again.",
}.get(sys.platform, "To add more, put Piper voices in the game's models folder.")
NO_SUCH_VOICE = f"No voice like that is installed. {_MORE_VOICES}"
ONLY_SUCH_VOICE = f"It is the only one like that. {_MORE_VOICES}"
TRY_OTHER_VOICES = 'To try the voices that are here, say "next voice".'
FETCH_OFFER = "I can download a natural woman's voice. It is {megabytes} megabytes. Shall I?"
FETCHING = "Downloading the voice. You can play meanwhile."
FETCH_PROGRESS = "Voice download, {percent} percent."
FETCHED = "The download is done."
FETCH_FAILED = 'The voice download failed. {problem} Say "a nicer voice" when you are ready.'
FETCH_STOPPED = 'The voice download is stopped. Next time, say "a nicer voice" again.'

KEYS_HELP = joined(
    "Up and Down go through your hand, a menu or the answers to a question, and Enter chooses.",
    "F5 says the total, F6 your hand, F7 whose turn it is, and F8 the tokens.",
    "Left and Right change a setting. Escape goes back.",
    "Page Up and Page Down go through what was said, and typing stops the speech.",
    "F1 is help, F2 turns the microphone on or off, and Space listens for one command.",
    "Tab completes a command, and Control P and Control N go through what you typed.",
    "Control C leaves at once.",
)
NO_KEYS = "The input is piped, so the game reads whole lines and no single keys."
_MARKS = {" ": "space", "-": "minus", "+": "plus", ".": "dot", "=": "equals"}

MOST_LISTED = 12  # names that are read out, since a system can have a hundred voices


def did_you_say(command: Command) -> str:
    wording = number(command.value) if isinstance(command, Number) else typed(command)
    return f"Did you say {wording}?"


def quiet_already(*, can_pause: bool) -> str:
    pause = '"pause", ' if can_pause else ""
    return f'Nothing is being said. You can also say {pause}"mute" or "quit".'


def guide_part(place: int, sections: list[tuple[str, str]]) -> str:
    title, text = sections[place]
    return f"Part {place + 1} of {len(sections)}. {title}. {text}"


def is_that_it(command: Command, said: Said) -> str:
    """Ask whether the reader's guess at the player's own words is what they meant."""
    wording = typed(command)
    if wording == "quit" and said.has("tonight", "night", "goodnight", "bed"):
        return "Stop for tonight?"
    return f"{_QUESTIONS.get(wording) or capital(wording)}?"


def taken_for(command: Command) -> str:
    """Name the reader's guess before acting on it, so that the player notices a wrong one."""
    return f"{capital(typed(command))}."


def key_echo(text: str, *, erased: bool) -> str:
    """A voice reads a lone "a" as "uh" and skips marks, so use a capital or the mark's name."""
    if len(text) == 1:
        is_plain = text.isalnum()
        text = text.upper() if is_plain else _MARKS.get(text) or unicodedata.name(text, "").lower()
    return f"{text}, erased" if erased else text


def all_settings(settings: Settings, *, has_keys: bool) -> str:
    modes = (KINDS[key].modes[getattr(settings, key)].reply for key in ("talk", "listening"))
    keys = "To browse them all, press Down. Left and Right change one, and Escape closes them."
    return joined(
        f"The rate is {settings.rate}, the volume {settings.speech_volume},"
        f" and the sound volume {settings.sound_volume}."
        f" The voice is {settings.voice or 'the default'}. {' '.join(modes)}",
        keys if has_keys else "",
    )


def setting_entry(key: str, settings: Settings) -> tuple[str, str]:
    """A setting's label and value, for the list that Up and Down go through."""
    kind, value = KINDS[key], getattr(settings, key)
    label = kind.spoken if isinstance(kind, Scale) else key.replace("_", " ").capitalize()
    if isinstance(value, bool):
        return label, "on" if value else "off"
    return label, "the default" if value == "" else str(value)


def on_scale(scale: Scale, value: int, allowed: range) -> str:
    if value not in allowed:
        return f"{scale.spoken} goes from {allowed[0]} to {allowed[-1]}."
    limit = {allowed[0]: ", the lowest", allowed[-1]: ", the highest"}.get(value, "")
    return f"{scale.spoken} {value}{limit}."


def name_chosen(setting: str, name: str) -> str:
    return f"{setting.capitalize()}: {name or 'the default'}."


def names_to_choose(setting: str, known: Sequence[str], *, after_a_miss: bool = False) -> str:
    if not known:
        return f"There is no {setting} to choose from."
    more = [f"{len(known) - MOST_LISTED} more"] if len(known) > MOST_LISTED else []
    return f"There is no {setting} of that name. " * after_a_miss + (
        f"{setting.capitalize()}s: {listed([*known[:MOST_LISTED], *more])}."
        f' Say "next {setting}", or type "{setting}" and a name.'
    )
