"""What may be said anywhere: help, why a command did nothing, and checks on doubtful words."""

from voice99.language.commands import Command, Do, Number
from voice99.language.grammar import Said
from voice99.language.phrasing.words import number
from voice99.language.typed import typed
from voice99.text.english import capital

MUTED = 'Muted. Say or type "unmute" to hear me again.'
UNMUTED = "Sound is on."
COURTESIES: dict[Command, str] = {Do.THANKS: "You're welcome.", Do.GOOD_GAME: "Thank you, and you."}
SETTINGS_CLOSED = "Settings closed."
NOTHING_SAID = "Nothing has been said yet."
NOT_UNDERSTOOD = "I didn't understand that."
NO_QUESTION = "No question is open, so nothing has changed."
DOES_NOTHING = "That does nothing right now."
TRY_HELP = 'Try "help".'
WAS_THAT_A_YES = "Was that a yes?"
TOO_EARLY = "That came before the question."
GUIDE_HELP = 'Say "next", "previous" or "repeat", or "back" to close the guide.'
GUIDE_GOES_ON = 'Say "next" or "back".'
GUIDE_CLOSED = "Guide closed."
ALL_RIGHT = "All right."
TAKE_YOUR_TIME = "Take your time."
HELLO = "Hello. I'm here."
MORE_HELP = 'For more, say "all commands" or "guide".'
SPEECH_HELP = 'For my speed, volume or voice, say "slower", "louder" or "next voice".'
QUIET_ALREADY = 'Nothing is being said. You can also say "pause", "mute" or "quit".'
ONLY_ONLINE = "That is for online games. There is no room and no timer here."
JOIN_FROM_THE_MENU = 'To join a room, first say "set up" for the menu.'
ARRANGE_IN_THE_MENU = 'To change that for a new game, say "set up".'
GOODBYE = "Goodbye."
QUIT = "Quit?"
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


def yes_or_no(question: str) -> str:
    return f'{question} Say "yes" or "no".'


def did_you_say(command: Command) -> str:
    wording = number(command.value) if isinstance(command, Number) else typed(command)
    return f"Did you say {wording}?"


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
