"""Who speaks after each thing that the player does."""

import pytest

from tests.dialogue.rig import Rig


def floor_of(rig):
    floor = rig.stage.floor
    return "player" if floor.is_taken else "nobody" if floor.is_free else "game"


@pytest.mark.parametrize(
    ("act", "while_speaking", "while_quiet"),
    [
        (Rig.key, "player", "nobody"),
        (lambda rig: rig.say("stop"), "player", "game"),
        (Rig.begin_speech, "game", "player"),
        (lambda rig: rig.begin_speech(over_game=True), "player", "player"),
    ],
)
def test_who_has_the_floor(act, while_speaking, while_quiet):
    speaking, quiet = Rig.playing(speaks=True), Rig.playing(speaks=True)
    quiet.listen()
    for rig, holder in ((speaking, while_speaking), (quiet, while_quiet)):
        act(rig)
        assert floor_of(rig) == holder
        assert (rig.saying is not None) == (holder == "game")
        rig.listen()
        assert floor_of(rig) == "nobody"
