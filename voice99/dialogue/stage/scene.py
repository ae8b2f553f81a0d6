"""What the rest of the dialogue may ask of the place where the player is."""

from voice99.console.board import Board
from voice99.game import Rules
from voice99.game.presets import MILESTONES
from voice99.language.commands import Command
from voice99.language.hearing import Situation
from voice99.language.reader.requests import Bearing


class Scene:
    """Where the player is: the menu, a game, the tutorial."""

    rules: Rules = MILESTONES
    takes_room_codes = False
    only_watching = False
    hides_hands = False  # until their player says "ready"
    can_wait = True  # nobody else is kept waiting

    @property
    def game(self) -> "Scene | None":
        """The match that is played here. It answers for this scene, unless that is overridden."""
        return None

    @property
    def my_turn(self) -> bool:
        return self.game is not None and self.game.my_turn

    @property
    def waits_for_player(self) -> bool:
        return True

    @property
    def resting(self) -> bool:
        """The player has asked to be left alone for now."""
        return False

    def begin(self) -> None:
        """The player has just come here."""

    def end(self) -> None:
        """The player is going elsewhere."""

    def handle(self, command: Command) -> bool:
        """Act on `command` if it means something here."""
        return False

    def bearing(self, command: Command) -> Bearing:
        """What `handle` would make of `command`, for a guess at the player's own words."""
        return self.game.bearing(command) if self.game else Bearing.NONE

    def correct(self, command: Command) -> bool:
        """Put `command` in place of the play just made, if that can be done."""
        return False

    def quit_question(self) -> str | None:
        """What to ask before quitting, if anything is at stake."""
        return None

    def parting_note(self) -> str | None:
        """What a player should read who ends the program without quitting."""
        return None

    def quit(self) -> None:
        """The player has chosen to quit."""

    def help(self) -> str:
        return ""

    def reminder(self) -> str:
        """In a few words, what the player might say now. Empty if nothing is wanted of them."""
        return self.game.reminder() if self.game else ""

    def board(self) -> Board:
        return self.game.board() if self.game else Board()

    def situation(self) -> Situation:
        return self.game.situation() if self.game else Situation(held=frozenset())

    def setting_changed(self, setting: str) -> None:
        """The player has changed the field of `Settings` with this name."""
        if self.game:
            self.game.setting_changed(setting)

    def quiet(self) -> None:
        """Nothing is being said or asked, so the game may move on."""

    def too_late(self) -> bool:
        """Refuse a play that was begun before the turn changed. False where there are no turns."""
        return self.game is not None and self.game.too_late()
