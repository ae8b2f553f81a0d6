"""What a player hears under the rules that people add at home."""

import dataclasses
from itertools import islice

import pytest
from msgspec.structs import replace

from tests.dialogue.outcomes import mentions, open_question
from tests.dialogue.rig import Rig
from tests.game.positions import (
    CLASSIC,
    EXTRA_TURNS,
    MILESTONES,
    NUGGETS,
    cards,
    move,
    position,
    random_game,
    wild_tables,
)
from tests.table.test_room import Table
from voice99.bots.coach import explain
from voice99.cli import main
from voice99.game import Effect, apply, view_of
from voice99.game.presets import with_limit
from voice99.language.phrasing import coaching, manual
from voice99.language.phrasing.narration import narrate
from voice99.language.phrasing.words import Audience
from voice99.player.settings import Talk
from voice99.store.rules_file import load_rules
from voice99.table.room_messages import Start

REACHING = with_limit(CLASSIC, 99, reaching_loses=True)
NAMES = ("You", "Ada", "Ben", "Cleo", "Dev", "Eva")


def told(state, play, talk=Talk.NORMAL):
    to = Audience(state.rules, NAMES[: len(state.tokens)], 0, talk)
    return " ".join(sentence.text for sentence in narrate(to, apply(state, move(play))[1]))


@pytest.mark.parametrize(
    "preset", [CLASSIC, NUGGETS, dataclasses.replace(MILESTONES, milestones=(10,))]
)
def test_under_another_limit_no_help_speaks_of_99(preset):
    rules = with_limit(preset, 20)
    texts = [manual.summary(rules), manual.how_to_play(rules, says_totals=True)]
    for text in (*texts, " ".join(text for _, text in manual.guide(rules))):
        assert "over 20" in text
        assert "99" not in text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("play-twice", ["turned up"]),
        ("play-twice", ["reach 99 or more", "1 token"]),
        ("play-twice", ["ace adds 1", "another turn"]),
        ("play-twice", ["a four or a king", "pass that on"]),
        ("marathon", ["discards", "shuffled"]),
        ("marathon", ["1 token", "does not count", "same total"]),
        ("one-hundred", ["two of spades doubles"]),
    ],
)
def test_the_rules_explain_themselves(name, words):
    assert mentions(Rig.playing(rules=load_rules(name)).type("rules"), *words)


def test_one_card_is_told_apart_from_the_rest_of_its_rank():
    rules = dataclasses.replace(CLASSIC, effects={**CLASSIC.effects, "QS": Effect(sets=0)})
    queens, hearts = (manual.explain(rules, "Q", suit) for suit in ("", "H"))
    assert mentions(queens, "but spades", "adds 10", "queen of spades", "sets", 0)
    assert mentions(hearts, "queen of hearts", "adds 10")
    assert not mentions(hearts, "spades")


@pytest.mark.parametrize(
    ("state", "play", "words"),
    [
        (position("QH", 5, rules=EXTRA_TURNS), "QH", ["keeps 5", "Ada", "twice"]),
        (position("AH", 5, rules=EXTRA_TURNS), "AH", [6, "you", "again"]),
        (position("5H", 5, rules=EXTRA_TURNS, plays_twice=True), "5H", [10, "you", "again"]),
        (position("4H", 5, rules=EXTRA_TURNS, plays_twice=True), "4H", ["reverse", "Ben", "twice"]),
        (position("5H", 94, rules=REACHING), "5H", [99, "limit", "you lose a token"]),
        (
            position("5H", 97, rules=dataclasses.replace(CLASSIC, play_on=True)),
            "5H",
            [102, "goes on", 97],
        ),
        (
            position("KS 9H", 5, "5C", rules=dataclasses.replace(NUGGETS, play_on=True)),
            "KS",
            ["Ada", "no safe card", "a nugget", "goes on", 99],
        ),
        (
            position(
                "5H",
                rules=dataclasses.replace(CLASSIC, reshuffle=True),
                draw_pile=(),
                played=cards("8C"),
            ),
            "5H",
            ["shuffled", "drew eight"],
        ),
    ],
)
def test_narration(state, play, words):
    assert mentions(told(state, play), *words)


def test_play_is_not_said_to_go_on_when_the_game_is_over():
    state = position("5H", 97, rules=dataclasses.replace(CLASSIC, play_on=True), tokens=(1, 3))
    assert mentions(told(state, "5H"), "out", "Ada wins")
    assert not mentions(told(state, "5H"), "goes on")


def test_the_first_card_is_told_before_the_first_turn():
    rig = Rig.playing(rules=dataclasses.replace(CLASSIC, turn_up=True))
    assert mentions(rig.since(0), "turned up", rig.table.game.total, "your turn")


def test_previews_know_whether_the_turn_stays():
    rig = Rig.playing("QH AH 5H", 10, rules=EXTRA_TURNS)
    previews = rig.type("cards")
    assert mentions(previews, "queen", 10, "next player", "twice", "ace", 11, "again", "five", 15)
    assert not mentions(previews, "five", "again")
    rig.table = replace(rig.table, game=rig.table.game._replace(plays_twice=True))
    assert mentions(rig.type("ace"), "you", "twice more")
    assert mentions(rig.type("what if five"), 16, "again")


def test_reaching_the_limit_is_warned_of_and_confirmed():
    rig = Rig.playing("5H 9H 3H", 94, rules=REACHING)
    assert mentions(rig.since(0), "warning", "five reaches 99")
    assert mentions(rig.type("five"), 99, "limit", "a token")
    assert open_question(rig) == "confirm 5"
    rig.type("yes")
    assert "because you reached 99" in rig.type("why")


def test_the_hint_names_playing_twice():
    view = view_of(position("QH 9H", 99, rules=EXTRA_TURNS), 0)
    hint = coaching.hint(Audience(EXTRA_TURNS, NAMES[:3], 0), view, explain(view, move("QH")))
    assert mentions(hint, "queen", 99, "next player", "twice")


def test_a_table_too_large_for_the_deck_is_refused_wherever_it_is_set(tmp_path, capsys):
    rules, path = dataclasses.replace(CLASSIC, hand_size=20), tmp_path / "big.toml"
    rig = Rig.playing(rules=rules, bots=1)
    assert "enough for 2 players, not 4" in rig.type("set up", "yes", "back", "three opponents")
    assert Table("Ann", "Bob", "Cy", rules=rules).ask("Ann", Start()) == "too many players"
    path.write_text("hand_size = 20")
    assert main(["--rules", str(path)]) != 0
    assert "enough for 2 players, not 3" in capsys.readouterr().err


def test_wild_rules_are_put_into_whole_sentences():
    for seed, (rules, players) in enumerate(wild_tables(15, seed=5)):
        to = Audience(rules, NAMES[:players], 0, list(Talk)[seed % len(Talk)])
        steps = islice(random_game(rules, players, seed), 40)
        texts = [each.text for *_, events in steps for each in narrate(to, events)]
        for text in (*texts, *(text for _, text in manual.guide(rules))):
            assert text[0].isupper()
            assert text[-1] in ".!"
            assert not any(slip in text for slip in ("None", "  ", " ."))
