"""Puts a child at the level that they name, or that suits their age."""

from functools import partial

from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.stage import Stage
from voice99.language.commands import Place
from voice99.language.phrasing import progress
from voice99.learning.levels import LEVEL_NUMBERS, level_for_age
from voice99.player.progress import Progress

_A_RECORD = 10  # this many sums say more about a child than their age does


def place(stage: Stage, wish: Place) -> None:
    """Move the person on turn. The scene's `level_moved` tells the result."""
    level = wish.level if wish.age is None else level_for_age(wish.age)

    def move(learner: Progress, level: int) -> None:
        go_on = partial(stage.move_level, level - learner.level)
        if wish.age is not None and learner.asked >= _A_RECORD and level != learner.level:
            YesOrNo(stage, progress.sure_to_place(learner, level), go_on).ask_briefly()
        else:
            go_on()

    if level is None or level not in LEVEL_NUMBERS:
        stage.say.refuse(progress.LEVEL_RANGE)
    else:
        stage.store(lambda storage: storage.progress(), lambda found: move(found[0], level))
