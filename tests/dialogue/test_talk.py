"""The transcript of whole games, as a listener hears it."""

import random
import re
from dataclasses import replace

import pytest

from tests.dialogue.outcomes import mentions
from tests.dialogue.rig import Rig, play_out
from voice99 import bots
from voice99.game import PRESETS, Effect
from voice99.game.events import Played, RoundBegan, Stuck, Won
from voice99.language.phrasing.narration import narrate
from voice99.language.phrasing.words import Audience
from voice99.player.settings import Talk

NUMBER = r"(\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven)"


def whole_game(seed, rules="milestones", bots_at_table=3, **settings):
    rig, rng = (
        Rig.playing(rules=rules, bots=bots_at_table, seed=seed, **settings),
        random.Random(seed),
    )
    play_out(rig, lambda view: bots.choose("careful", view, rng))
    return rig


def words(text):
    return len(text.split())


def plain_laps(talk):
    """Four-player laps with no loss, reverse, skip or warning."""
    for seed in range(200):
        rig = Rig.playing("3H 5C 9D", bots=3, seed=seed, talk=talk)
        lap = rig.type("three")
        plays = [event for event in rig.table.history if isinstance(event, Played)]
        eventful = any(any(p.lost) or p.reversed or p.skipped is not None for p in plays)
        if not eventful and "Warning" not in lap:
            yield lap


@pytest.mark.parametrize(("talk", "most"), [(Talk.NORMAL, 25), (Talk.BRIEF, 12)])
def test_a_plain_four_player_lap_is_short(talk, most):
    laps = list(plain_laps(talk))
    assert len(laps) > 10
    assert max(map(words, laps)) <= most
    assert all("drew" in lap.lower() for lap in laps)


@pytest.mark.parametrize("opponents", [2, 3, 5])
def test_whole_games_take_few_words_a_card(opponents):
    games = [whole_game(seed, bots_at_table=opponents) for seed in range(30)]
    cards = sum(isinstance(event, Played) for rig in games for event in rig.table.history)
    told = (line for rig in games for line in rig.lines if not line.startswith("The draw pile"))
    assert sum(map(words, told)) / cards <= 8.5


@pytest.mark.parametrize("talk", list(Talk))
@pytest.mark.parametrize("rules", list(PRESETS))
def test_what_must_be_said_is_said_and_no_total_runs_into_a_number(rules, talk):
    for seed in range(6):
        rig = whole_game(seed, rules, talk=talk)
        text, history = rig.since(0), rig.table.history
        for reply in rig.replies:
            assert not re.search(rf"\d\W+{NUMBER}\b", reply, re.IGNORECASE)
        plays = [event for event in history if isinstance(event, Played)]
        losses = [e for e in history if isinstance(e, Played | Stuck) and any(e.lost)]
        assert len(re.findall(r"\b(lose|loses|losing) (a|\d) ", text)) >= len(losses)
        # The card called reverse is named as it is played, even where it changes nothing.
        named = (p.move.card == "R" and (talk is not Talk.BRIEF or p.seat == 0) for p in plays)
        reverses = sum(
            play.reversed or is_named for play, is_named in zip(plays, named, strict=True)
        )
        assert len(re.findall(r"Reverse\.|plays? reverse", text)) == reverses
        assert text.count("Skips ") == sum(play.skipped is not None for play in plays)
        assert len(re.findall(r"(is|are) out\.", text)) == rig.table.game.tokens.count(0)
        rounds = sum(isinstance(event, RoundBegan) for event in history)
        assert text.count("New round") == rounds - 1


@pytest.mark.parametrize(
    ("question", "key_words"),
    [
        ("status", [28, "your turn", "5 tokens", "Ada", 5, "Ben", 5, "five", "four", "king"]),
        ("cards", ["five", 33, "everyone else", "four", 32, "reverses", "king", 38, "costs you"]),
        ("what if i play the two", ["no two", 56, "past 33", "costs you"]),
        ("direction", ["clockwise", "you", "Ada", "Ben"]),
        ("why did i lose a token", ["not lost"]),
        ("what did i miss", ["nothing", "your turn"]),
        ("what does the jack do", ["jack", "adds 10", "skips"]),
    ],
)
def test_questions_are_answered(question, key_words):
    rig = Rig.playing("5H 4C KD", 28)
    assert mentions(rig.type(question), *key_words)
    assert rig.plays == []


def test_why_names_the_play_that_cost_the_token():
    rig = Rig.playing("6H 7C KD", 28, bots=1)
    assert mentions(rig.type("six", "why"), "1 token", "passed 33", "six", 28, 34)


def test_what_did_i_miss_retells_the_lap():
    rig = Rig.playing("3H 5C 9D")
    lap = rig.type("three")
    assert rig.type("what did i miss").removesuffix(rig.type("turn")) in lap


def test_a_hint_names_the_play_and_its_reason():
    rig = Rig.playing("5H 9C KD", 28)
    hint = rig.type("hint")
    assert mentions(hint, "five", 33, "everyone else", "keep the nine")


def test_a_review_of_a_loss_tells_where_the_tokens_went_and_one_play():
    review = whole_game(3).type("review")
    assert (review.startswith("You lost 2 tokens"), review.count("In round")) == (True, 1)


def test_help_and_previews_follow_house_rules():
    base = PRESETS["milestones"]
    effects = {**base.effects, "7": Effect((-7,), skips=True)}
    rig = Rig.playing("7H 5C KD", 45, replace(base, effects=effects, milestones=(50,)))
    assert mentions(rig.type("rules"), "land on 50", "seven takes away 7 and skips")
    assert mentions(rig.type("cards"), "five", 50, "everyone else", "king")


def test_with_the_hand_on_request_no_card_is_named_unasked():
    rig = Rig.playing("KH 9C 3S", 95, hand_on_request=True)
    rig.type("status", "help", "queen", "pass", "play", "king", "no")
    assert not re.search("nine|three", rig.since(0))
    assert mentions(rig.type("three"), "drew a card")


@pytest.mark.parametrize(("winner", "sound"), [(0, "win"), (2, "defeat")])
def test_a_team_hears_a_bots_win_as_a_defeat(winner, sound):
    to = Audience(PRESETS["nuggets"], ("Mia", "Leo", "Ada"), None, team=2)
    assert narrate(to, [Won(winner)])[0].sound == sound
