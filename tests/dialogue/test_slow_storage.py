"""The player goes on while the disk is slow, and must still hear what came of each command."""

from tests.dialogue.outcomes import mentions
from tests.dialogue.rig import Rig
from voice99.dialogue.effects import Store
from voice99.language.phrasing import menus


class SlowRig(Rig):
    """Between `stall` and `finish_a_job`, the storage's jobs wait in line."""

    jobs = None

    def stall(self):
        self.jobs = []

    def perform(self, effect):
        if isinstance(effect, Store) and self.jobs is not None:
            self.jobs.append(effect)
        else:
            super().perform(effect)

    def finish_a_job(self):
        known = len(self.lines)
        super().perform(self.jobs.pop(0))
        self.settle()
        return self.since(known)


def test_a_play_is_told_even_if_the_game_was_taken_up_again_meanwhile():
    rig = SlowRig.playing("5H 2C 3D", 10)
    rig.type("set up", "yes", "back")
    rig.stall()
    rig.type("continue", "continue")
    rig.finish_a_job()
    rig.type("five")
    rig.finish_a_job()
    told = rig.finish_a_job()
    assert rig.plays == ["5H"]
    assert mentions(told, "five", 15)


def test_a_card_meant_for_the_last_game_is_not_played_in_the_next():
    dealt_next = Rig.playing(seed=2).table.game.hands[0]
    rig = SlowRig.playing(" ".join(dealt_next))
    rig.stall()
    rig.type("play again", "yes", next(card for card in dealt_next if card.rank not in "AT"))
    while rig.jobs:
        rig.finish_a_job()
    assert rig.plays == []
    assert mentions(rig.replies[-1], "nothing was played")


def test_a_new_level_is_told_even_if_a_game_has_begun_meanwhile():
    rig = SlowRig.at_menu()
    rig.type("kids game")
    rig.stall()
    rig.type("start", "harder sums")
    while rig.jobs:
        rig.finish_a_job()
    assert mentions(rig.replies[-1], "level 2")


def test_the_saved_games_are_not_listed_once_the_menu_has_been_left():
    rig = SlowRig.at_menu()
    rig.stall()
    rig.type("saved games", "tutorial")
    assert menus.NONE_SAVED not in rig.finish_a_job()
