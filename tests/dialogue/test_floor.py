"""The floor's table, seen from outside: who speaks after each thing that the player does."""

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.stage.floor import Holder


def floor_of(rig):
    return rig.stage.floor.holder


@pytest.mark.parametrize(
    ("act", "while_speaking", "while_quiet"),
    [
        (Rig.key, Holder.HUSH, Holder.NOBODY),
        (lambda rig: rig.say("stop"), Holder.HUSH, Holder.GAME),
        (Rig.begin_speech, Holder.GAME, Holder.PLAYER),
        (lambda rig: rig.begin_speech(over_game=True), Holder.PLAYER, Holder.PLAYER),
    ],
)
def test_who_has_the_floor(act, while_speaking, while_quiet):
    speaking, quiet = Rig.playing(speaks=True), Rig.playing(speaks=True)
    quiet.listen()
    for rig, holder in ((speaking, while_speaking), (quiet, while_quiet)):
        act(rig)
        assert floor_of(rig) is holder
        assert (rig.saying is not None) == (holder is Holder.GAME)
        rig.listen()
        assert floor_of(rig) is Holder.NOBODY
