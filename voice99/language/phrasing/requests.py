"""How the game names a command that it has guessed from the player's own words."""

from voice99.language.commands import Command
from voice99.language.grammar import Said
from voice99.language.typed import typed
from voice99.text.english import capital

# For each command whose plainest wording would not do as a question.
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


def is_that_it(command: Command, said: Said) -> str:
    wording = typed(command)
    if wording == "quit" and said.has("tonight", "night", "goodnight", "bed"):
        return "Stop for tonight?"
    return f"{_QUESTIONS.get(wording) or capital(wording)}?"


def taken_for(command: Command) -> str:
    return f"{capital(typed(command))}."
