"""Presets by name, and house rules from a file."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from voice99.errors import UserError
from voice99.game import DECK, PRESETS, Card, Effect
from voice99.store.rules_file import examples, load_rules

MANUAL = Path(__file__).parents[2] / "docs" / "players" / "house-rules.md"
EVERYTHING = """\
version = 1
preset = "classic"
name = "Zoë's game"
tokens = 4
token_name = "chip"
hand_size = 5
milestones = [75, 25]
manual_draw = true
below_zero = true
must_play = false
reverse_needs = 3
learning = true

[penalties]
landing = 2
passing = 3
exact = 4
over = 5
empty_hand = 6

[cards]
black_queen = { adds = [5, -5], skips = true }
"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="ours.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_rules(str(tmp_path / name))

    return load


@pytest.mark.parametrize("name", ["milestones", "Nuggets", " CLASSIC "])
def test_a_preset_in_any_letter_case(name):
    assert load_rules(name) is PRESETS[name.strip().lower()]


def test_a_preset_loads_nothing_that_only_mistakes_need():
    script = "from voice99.store.rules_file import *; import sys; load_rules('classic')"
    loaded = subprocess.check_output([sys.executable, "-c", f"{script}; print(*sys.modules)"])
    assert b"difflib" not in loaded.split()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("milestone", "Did you mean milestones?"),
        ("maraton", "Did you mean marathon?"),
        ("poker", "milestones, nuggets, classic and actions"),
        ("", "no rules called"),
        ("x" * 5000, "no rules called"),
        ("missing.toml", "no rules file at missing.toml"),
        ("~nobody-at-all/a.toml", "no rules file"),
        (".", "a folder"),
    ],
    ids=lambda text: text[:20],
)
def test_unknown_rules(name, words):
    with pytest.raises(UserError, match=re.escape(words)):
        load_rules(name)


def test_every_key(load):
    queen = Effect((5, -5), skips=True)
    assert load(EVERYTHING) == replace(
        PRESETS["classic"],
        name="Zoë's game",
        effects={**PRESETS["classic"].effects, "QC": queen, "QS": queen},
        tokens=4,
        token_name="chip",
        hand_size=5,
        milestones=(25, 75),
        manual_draw=True,
        lowest_total=None,
        must_play=False,
        reverse_needs=3,
        learning=True,
        landing_cost=2,
        passing_cost=3,
        exact_cost=4,
        over_cost=5,
        empty_hand_cost=6,
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_what_a_file_leaves_out_comes_from_its_preset(load, preset):
    assert load(f'preset = "{preset}"') == replace(PRESETS[preset], name="ours")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_as_people_save_it(load, encoding):
    text = EVERYTHING.replace("hand_size = 5", ' Hand Size = "5" ').replace("true", "True")
    text = text.replace("black_queen", '"Black Queens"').replace("classic", "Classic")
    assert load(text.replace("\n", "\r\n"), encoding=encoding) == load(EVERYTHING)


@pytest.mark.parametrize(
    ("file_name", "name"),
    [("Classic.toml", "house Classic"), ("a[1] b.toml", "a 1 b"), ("$.toml", "house rules")],
)
def test_a_file_lends_its_name_but_never_passes_for_a_preset(load, file_name, name):
    assert load("tokens = 4", file_name).name == name


@pytest.mark.parametrize(
    ("written", "name"), [("Gran's rules! \U0001f0cf", "Gran's rules"), ("", "ours"), ("नियम",) * 2]
)
def test_a_name_loses_only_what_cannot_be_spoken(load, written, name):
    assert load(f'name = "{written}"').name == name


@pytest.mark.parametrize(
    ("preset", "lines", "card", "effect"),
    [
        ("milestones", "9 = 9", "9H", Effect((9,))),
        ("milestones", "10 = -10", "TH", Effect((-10,))),
        ("milestones", "A = [1, 14]", "AH", Effect((1, 14))),
        ("milestones", "two = 2", "2H", Effect((2,))),
        ("milestones", "jack = 5", "JH", Effect((5,), skips=True)),
        ("milestones", "jack = { skips = false }", "JH", Effect((10,))),
        ("milestones", "eights.reverses = true", "8H", Effect((8,), reverses=True)),
        ("milestones", "ace = { sets = 0 }", "AH", Effect(sets=0)),
        ("classic", "two = { halves_from = 40 }", "2H", Effect(halves_from=40)),
        ("nuggets", "king = 13", "KS", Effect((13,))),
        ("nuggets", "king = { skips = true }", "KS", Effect(sets=99, skips=True)),
        ("nuggets", "red_king = 1", "KS", Effect(sets=99)),
        ("classic", "red_king = 1\nking = 2", "KD", Effect((1,))),
        ("classic", "red_king = 1\nking = 2", "KC", Effect((2,))),
        ("classic", "KH = 3\nred_king = 1\nking = 2", "KH", Effect((3,))),
        ("classic", "KH = 3\nred_king = 1\nking = 2", "KD", Effect((1,))),
        ("classic", "two = { doubles = true }", "2H", Effect(halves_from=99)),
        ("milestones", "jack = { plays_again = true }", "JH", Effect((10,), plays_again=True)),
    ],
)
def test_card_effects(load, preset, lines, card, effect):
    assert load(f'preset = "{preset}"\n[cards]\n{lines}').effect(Card(card)) == effect


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no rules"),
        ("version = 2\nnew_key = 1", "needs a newer voice99"),
        ("hand_sise = 4", "'hand_sise'. Did you mean hand_size?"),
        ('base = "classic"', "Did you mean preset?"),
        ('deck = "actions"', "Did you mean preset?"),
        ("zzz = 1", "The choices are version, preset"),
        ('preset = "clasic"', "Did you mean classic?"),
        ("hand_size = 27", "hand_size must be a whole number from 1 to 26."),
        ("hand_size = 26\nreshuffle = true", "hand_size must be 25 or less"),
        ("limit = 201", "limit must be a whole number from 20 to 200"),
        ("limit = 60", "milestones, 33 and 66. Add a line such as: milestones = [20, 40]"),
        ("limit = 60\nmilestones = [60]", "milestones must be up to 9 whole numbers from 1 to 59"),
        (
            "limit = 98\n[cards]\nking = { sets = 99 }",
            "cards.king.sets must be a whole number from 0 to 98",
        ),
        ("reaching_loses = true\n[penalties]\nexact = 1", "penalties.exact must be 0"),
        ("reaching_loses = 99", "reaching_loses must be true or false"),
        ("target = 98", "Did you mean limit?"),
        ("play_on = true\n[penalties]\nover = 0", "penalties.over is 0, so play goes on"),
        ("[cards]\nking = { twice = true }", "Did you mean next_plays_twice?"),
        ("[cards]\nking = { plays_again = true, skips = true }", "both plays_again and skips"),
        ("[cards]\nking = { doubles = true, adds = 1 }", "both adds and doubles"),
        ("[cards]\nQS = 1\nqueen_of_spades = 2", "already listed"),
        ("[cards]\nqueen_of_spaeds = 4", "Did you mean queen_of_spades?"),
        ("queen_of_spades = 4", "under the heading [cards]"),
        ("tokens = 2.5", "tokens must be a whole number"),
        ("tokens = nan", "tokens must be a whole number"),
        ("manual_draw = 3", "manual_draw must be true or false"),
        ("below_zero = []", "below_zero must be true or false"),
        ('token_name = "a\\u001b[2J"', "token_name must be 1 to 40 letters"),
        ("name = [1]", "name must be text"),
        ("milestones = [33, 120]", "milestones must be up to 9 whole numbers from 1 to 98"),
        ("over = 1", "under the heading [penalties]"),
        ("king = 1", "under the heading [cards]"),
        ("cards = 4", "cards must be a heading"),
        ("[penalties]\novr = 1", "'penalties.ovr'. Did you mean over?"),
        ("[penalties]\nover = -1", "penalties.over must be"),
        ("[cards]\nhand_size = 4", "above the first heading"),
        ("[cards]\nqeen = 4", "'cards.qeen'. Did you mean queen?"),
        ("[cards]\nblak_king = 4", "Did you mean black_king?"),
        ("[cards]\n9s = 4", "could be every nine or one card. Write nine or nine_of_spades"),
        ("[cards]\nK = 4\nking = 5", "cards.king is a card that is already listed"),
        ('[cards]\nking = "big"', "cards.king must be one or two whole numbers"),
        ("[cards]\nking = { set = 99 }", "'cards.king.set'. Did you mean sets?"),
        ("[cards]\nking = { sets = 100 }", "cards.king.sets must be"),
        ("[cards]\nking = { sets = 9, adds = 1 }", "cards.king has both adds and sets"),
        ("[cards\n", "line 1"),
        ('preset = "classic"\n[penalties]\nover = 0', "penalties.over is 0, so rounds can end"),
        ("manual_draw = true\n[penalties]\nempty_hand = 0", "penalties.empty_hand is 0"),
    ],
)
def test_a_mistake_is_named_in_one_line(load, text, words):
    with pytest.raises(UserError, match=re.escape(words)) as raised:
        load(text)
    assert "ours.toml" in str(raised.value)
    assert str(raised.value).isprintable()


@pytest.mark.parametrize(
    "key",
    [
        *("queen_of_spades", "Queen of Spades", "queen-of-spade", "the queen of spades", "QS"),
        *("queen_spades", "spade_queen", "Q_of_S", '"Q♠"', '"♠\ufe0f Q"'),
    ],
)
def test_one_card_however_it_is_written(load, key):
    rules, usual = load(f"[cards]\n{key} = 13"), PRESETS["milestones"]
    assert [card for card in DECK if rules.effect(card) != usual.effect(card)] == ["QS"]


@pytest.mark.parametrize(
    ("lines", "card", "effect"),
    [
        ('preset = "classic"\nlimit = 98', "KH", Effect(sets=98)),
        ('preset = "nuggets"\nlimit = 20\nreaching_loses = yes', "KS", Effect(sets=19)),
        ("limit = 150", "2H", Effect(halves_from=76)),
        ("limit = 150\n[cards]\nking = { sets = 150 }", "KH", Effect(sets=150)),
        ("limit = 200\n[cards]\nking = { doubles = true }", "KH", Effect(halves_from=201)),
    ],
)
def test_cards_follow_the_limit(load, lines, card, effect):
    assert load(lines).effect(Card(card)) == effect


@pytest.mark.parametrize("key", ["reaching_loses", "reshuffle", "play_on", "turn_up"])
def test_a_switch(load, key):
    assert load(f'preset = "classic"\n{key} = true\n[cards]\nking = 10') == replace(
        load('preset = "classic"\n[cards]\nking = 10'), **{key: True}
    )


@pytest.mark.parametrize("name", examples())
def test_an_example_loads_by_name_and_is_in_the_manual(name):
    assert load_rules(name) == load_rules(name.upper().replace("-", " "))
    assert f"`{name}`" in MANUAL.read_text(encoding="utf-8")


def test_a_players_own_file_wins_over_an_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_rules("marathon").play_on
    Path("marathon").write_text("tokens = 4")
    assert not load_rules("marathon").play_on


def test_the_manuals_examples_load(load):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert len({load(example).name for example in examples}) == len(examples) > 1
