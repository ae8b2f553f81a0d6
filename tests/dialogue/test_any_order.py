"""Whatever the player does, in whatever order, some things always hold."""

import random
from dataclasses import replace
from unittest.mock import create_autospec

import pytest

from tests.dialogue.rig import Rig
from voice99.game import PRESETS, preview
from voice99.game.moves import safe_moves
from voice99.language import vocabulary
from voice99.language.commands import Ask, Do
from voice99.session.offline import OfflineGames
from voice99.table.messages import PlayCard
from voice99.text.numbers import spell

CARDS = [spell(number) for number in range(1, 12)] + ["ace", "jack", "queen", "king", "down", "up"]
STEERING = [*Ask, *(each for each in Do if each is not Do.QUIT), "nuggets", "classic"]
HANDLE = OfflineGames.handle
RULES = [*PRESETS.values(), replace(PRESETS["milestones"], manual_draw=True)]


def some_words(rng):
    pools = [CARDS, CARDS, ["yes", "no", "tell me"], STEERING, vocabulary.sentences()]
    words = str(rng.choice(rng.choice(pools)))
    return "status" if any(word in words for word in ("quit", "leave", "exit")) else words


def pass_time(rig, rng):
    if rig.saying:
        rig.finish()
    elif rig.timers:
        rig.fire(rng.choice(sorted(rig.timers)))


def cards_sent(rig):
    requests = (call.args[1] for call in rig.storage.games.handle.call_args_list)
    return [request for request in requests if isinstance(request, PlayCard)]


@pytest.mark.parametrize("seed", range(12))
def test_cards_are_played_only_on_a_word_and_the_game_never_sticks(seed, monkeypatch):
    rng = random.Random(seed)
    rig = Rig.playing(rules=rng.choice(RULES), bots=rng.randint(1, 3), seed=seed, speaks=True)
    monkeypatch.setattr(OfflineGames, "handle", create_autospec(HANDLE, side_effect=HANDLE))
    is_speaking = False
    for _ in range(400):
        before, sent, words = rig.table.game, len(cards_sent(rig)), some_words(rng)
        question, roll = rig.stage.questions.latest, rng.random()
        if roll < 0.3:
            rig.type(words)
        elif roll < 0.45 and is_speaking:
            is_speaking = False
            rig.end_speech({words: rng.choice([0.99, 0.3])})
        else:
            if roll < 0.55 and not is_speaking:
                is_speaking = True
                rig.begin_speech(over_game=rig.saying is not None)
            elif roll < 0.6:
                rig.key()
            else:
                pass_time(rig, rng)
            assert len(cards_sent(rig)) == sent
        assert len(cards_sent(rig)) <= sent + 1
        for play in cards_sent(rig)[sent:]:
            risky = not preview(before.rules, before.total, play.move).safe
            if play.turn_id == before.turn_id and risky:
                has_way_out = safe_moves(before.rules, before.total, before.hands[0])
                assert not has_way_out or question.text.endswith("Play it anyway?")
        rig.dialogue.board()
        if rig.exit_status is not None:
            return
    while rig.saying or rig.timers:
        pass_time(rig, rng)
    assert rig.dialogue.quiet
    assert rig.dialogue.waits_for_player
