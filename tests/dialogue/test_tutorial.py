"""The tutorial teaches the rules that were chosen."""

import dataclasses
from pathlib import Path

import pytest
from msgspec.structs import replace

import voice99.store
from tests.dialogue.rig import Rig
from voice99.dialogue.scenes.menu import to_menu
from voice99.game import PRESETS, Effect, preview
from voice99.game.cards import RANKS
from voice99.language.commands import Do
from voice99.language.phrasing.words import move_name
from voice99.learning.lessons import lessons_for
from voice99.learning.levels import TO_20, TO_40, TO_99
from voice99.store.rules_file import load_rules
from voice99.table.solo import DEFAULT_SETUP

EXAMPLES = sorted((Path(voice99.store.__file__).parent / "example_rules").glob("*.toml"))
MILESTONES = PRESETS["milestones"]
RULES = [
    *PRESETS.values(),
    *(TO_20, TO_40, TO_99),
    *(load_rules(str(file)) for file in EXAMPLES),
    dataclasses.replace(
        MILESTONES, name="tiny", hand_size=1, milestones=(2, 19), limit=20, tokens=1
    ),
    dataclasses.replace(MILESTONES, name="huge", hand_size=26, manual_draw=True, learning=True),
    dataclasses.replace(
        MILESTONES, name="all choices", effects=dict.fromkeys(RANKS, Effect((70, 90)))
    ),
]


def sit_through(rules):
    rig = Rig()
    to_menu(rig.stage, replace(DEFAULT_SETUP, rules=rules), Do.TUTORIAL, None)
    rig.settle()
    for lesson in lessons_for(rules, asks_sums=rules.learning):
        move = lesson.answers[0]
        rig.type(move_name(rules, move))
        if rules.learning:
            rig.type(str(preview(rules, lesson.total, move).total))
    return rig


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.name)
def test_every_lesson_can_be_finished_and_none_is_counted(rules):
    rig = sit_through(rules)
    assert "You know the game." in rig.replies[-1]
    assert f'Say "start" to play {rules.name}' in rig.replies[-1]
    assert rig.progress["You"].asked == 0


def test_nuggets_is_taught_without_milestones_or_doubling():
    rig = Rig.at_menu()
    rig.type("nuggets", "tutorial", *["next"] * 6)
    taught = " ".join(rig.replies[2:])
    assert not any(word in taught for word in ("33", "66", "doubles", "token"))
    for words in ("count with me", "The black king sets the total to 99", "below zero", "reverses"):
        assert words in taught


def test_the_first_levels_are_taught_with_their_own_limit():
    rig = Rig.at_menu()
    rig.type("kids game", "tutorial", *["next"] * 3)
    taught = " ".join(rig.replies[2:])
    assert "If you go over 20, you lose a nugget" in taught
    assert not any(word in taught for word in ("99", "king", "takes away"))


def test_house_rules_are_taught():
    (rules,) = (each for each in RULES if each.name == "play twice")
    taught = sit_through(rules).since(0)
    for words in ("makes the next player play twice", "If you reach 99", "A card is turned up"):
        assert words in taught
