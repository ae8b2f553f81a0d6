import subprocess
import sys

import pytest

from voice99.player.names import alike, tidy_name
from voice99.table.room.naming import unique_name
from voice99.table.turns import BOT_NAMES

REAL = (
    "Sam Jr.|Mary Ann de Vries|O'Neil|Zoë|Jack|李明|J.R.|Player 2|Jean-Luc|Анна|Σοφία|محمد|प्रिया"
    "|山田たろう|김민준|Nguyễn Thị Hoa|Dr. Lee|Martin King|Ace Ventura"
    "|Kim You-jung|Yusuf|ann_99|Won"
)


@pytest.mark.parametrize("name", [*REAL.split("|"), *BOT_NAMES])
def test_real_names_pass(name):
    assert tidy_name(f" {name}\x07\n") == name == unique_name(name, [])


@pytest.mark.parametrize(
    "name",
    [
        *("Your turn. Ace, ten", "Your turn", "Bob your turn", "You", "YOU win", "Warning"),
        *("Bob. Hello", "Bob, hello", "Bob!", "Bob?", "Bob: hi", "Bob\u3002", "Bob left"),
        *("Ace", "ten", "Queen of spades", "Bob ace ten", "ninety-nine", "99", "Jack 7", "4 Bob"),
        *("Ada a careful bot", "Ada (away)", "\u26a0"),
        *("", " ", "...", "\u3164", "Ann\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u034f"),
        *("\u0410nn", "Y\u043eu", "Y0ur turn", "\u0410\u0441\u0435", "\uff39\uff4f\uff55"),
        "x" * 25,
    ],
    ids=ascii,
)
def test_what_could_pass_for_the_game_is_refused_and_never_reaches_a_room(name):
    assert tidy_name(name) is None
    assert tidy_name(unique_name(name, []))


@pytest.mark.parametrize(
    "pair",
    [
        *("Ann|ann", "Ann|Anne", "Ann|Ann\ufe0f", "Zoë|Zoe", "Zoë|Zoe\u0308", "Bill|BiII"),
        *("Bob|B0b", "Sara|Sarah", "Jon|John", "Carl|Karl", "Sophie|Sofy", "J.R.|JR"),
        *("Player 2|Player two", "Anna|Анна", "Coco|\u0421\u043e\u0441\u043e", "李明|Li Ming"),
    ],
    ids=ascii,
)
def test_names_that_look_or_sound_the_same_are_told_apart(pair):
    first, second = pair.split("|")
    assert unique_name(second, [first]) == f"{second} the second"


@pytest.mark.parametrize(
    "pair", ["Tim|Tom", "Ann|Anna", "Jan|Jane", "Ada|Eva", "Player 1|Player 11", "李明|王芳"]
)
def test_names_that_differ_are_left_alone(pair):
    assert not alike(*pair.split("|"))


def test_a_room_keeps_what_it_can_of_a_name_from_an_older_program():
    assert unique_name("Ann!", []) == "Ann"
    assert unique_name("john.smith", []) == "john smith"
    assert unique_name("Your turn. Ace, ten", ["Guest"]) == "Guest the second"


def test_a_latin_name_loads_no_tables():
    check = (
        "tidy_name('Zo\\xeb'); assert not {'anyascii', 'confusable_homoglyphs'} & {*sys.modules}"
    )
    program = f"import sys; from voice99.player.names import tidy_name; {check}"
    subprocess.run([sys.executable, "-c", program], check=True)
