import dataclasses
import json
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.game.positions import wild_tables
from tests.store import games
from voice99.cli import main
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.game.events import Played, RoundBegan, Stuck, Won, seen_by
from voice99.game.moves import Cause
from voice99.store.record import RecordedGame, Recorder, game_lines
from voice99.store.record_reader import read_record

FIXTURES = Path(__file__).parent / "fixtures"
HOUSE = dataclasses.replace(PRESETS["milestones"], name="ours", manual_draw=True, hand_size=2)
FOREIGN = """\
{"players": ["Al", "Bo\\u001b[2J"], "event": "game", "rules": "Milestones", "tokens": 2, "by": "x"}
{"event": "deal", "hands": [["5H", "AS", "TD"], ["9C", "JH", "2S"]], "total": 28, "first": 0}
{"event": "chat", "seat": "anything"}
{"Event": "PLAY", "seat": 0, "card": "5h", "drew": "7C", "total": 33, "tokens": [2, 1]}
# a note
{"event": "play", "seat": 1, "card": "JH", "choice": null, "total": 43.0, "tokens": [2, 1]}
{"event": "stuck", "seat": 1, "tokens": [2, 0]}
{"event": "end", "winner": 0}
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "game.jsonl"
        path.write_text(text, encoding="utf-8")
        return list(read_record(path))

    return read


@pytest.mark.parametrize("rules", [*PRESETS.values(), HOUSE], ids=lambda rules: rules.name)
def test_the_engines_own_events_come_back(read, rules):
    expected = []
    for seed in range(15):
        names = tuple("abcdef"[: 2 + seed % 5])
        history = games.history(rules, len(names), seed, leavers=True)
        expected.append(RecordedGame(rules, names, 3, history))
    text = "".join(game_lines(rules, game.names, 3, game.events) for game in expected)
    assert read(text) == expected


@pytest.mark.parametrize("seat", [1, None], ids=["a player", "a spectator"])
def test_one_seats_view_comes_back(read, seat):
    seen = seen_by(seat, games.history(PRESETS["milestones"], 4, seed=2))
    assert read(game_lines(PRESETS["milestones"], "abcd", 3, seen))[0].events == seen


def test_wild_rules_come_back_whole_and_from_one_seat(read):
    written = [
        RecordedGame(
            rules,
            tuple("abcdef"[:players]),
            2,
            games.history(rules, players, 1, leavers=True, tokens=2),
        )
        for rules, players in wild_tables(12, seed=3)
    ]
    written += [game._replace(events=seen_by(1, game.events)) for game in written]
    text = "".join(game_lines(game.rules, game.names, 2, game.events) for game in written)
    assert read(text) == written
    assert all(f'"{key}": ' in text for key in ("again", "twice", "reshuffled", "turned_up"))


@pytest.mark.parametrize(("rules", "version"), [(PRESETS["classic"], 1), (HOUSE, 2)])
def test_only_house_rules_are_written_in_format_2(rules, version):
    line = game_lines(rules, "ab", 3, ()).splitlines()[0]
    assert json.loads(line)["format"] == version


def test_format_2():
    [game] = read_record(FIXTURES / "record-2.jsonl")
    plays = [event for event in game.events if isinstance(event, Played)]
    assert (game.rules.limit, game.rules.hand_size, game.rules.play_on) == (30, 24, True)
    assert isinstance(game.events[0], RoundBegan)
    assert game.events[0].turned_up
    assert any(play.again for play in plays)
    assert any(play.twice is not None for play in plays)
    assert any(play.reshuffled for play in plays)
    assert any(play.outcome.resumes_at for play in plays)


def test_a_view_with_a_gap_keeps_each_plays_sum(read):
    steps = list(games.steps(PRESETS["milestones"], 3, seed=2))
    seen = seen_by(0, games.joined(steps[2:5] + steps[20:]))
    [game] = read(game_lines(PRESETS["milestones"], "abc", 3, seen))

    def sums(events):
        return [(e.move, e.before, e.outcome, e.tokens) for e in events if isinstance(e, Played)]

    assert sums(game.events) == sums(seen)


def test_another_programs_record(read):
    [game] = read(FOREIGN)
    five, jack = (event for event in game.events if isinstance(event, Played))
    assert game.names == ("Al", "Bo")
    assert (five.before, five.outcome.cause, five.lost) == (28, Cause.LANDED, (0, 1))
    assert jack.skipped == 0
    assert game.events[-2:] == (Stuck(1, 43, True, (0, 1), (2, 0)), Won(0))


def test_house_rules_survive_a_tool_that_writes_every_number_with_a_point(read):
    line = json.loads(game_lines(HOUSE, "ab", 3, ()).splitlines()[0], parse_int=float)
    assert read(json.dumps(line))[0].rules == HOUSE


def test_a_record_cut_anywhere_gives_what_it_holds(read):
    [whole] = read(FOREIGN)
    for length in range(FOREIGN.index("\n"), len(FOREIGN), 3):
        [game] = read(FOREIGN[:length])
        assert game.events == whole.events[: len(game.events)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"total": 33', '"total": 34', "Line 4 .* 5H on 28 makes 33, not 34"),
        ('"5h"', '"6h"', "Line 4 .* seat 0 does not hold 6H"),
        ('"5h"', '"five"', "Line 4 .* 'five' is not a card"),
        ('"5h"', '"AS"', 'Line 4 .* "choice" for AS must be 1 or 11'),
        ('33, "tokens": [2, 1]', '33, "tokens": [2, 2]', r"Line 4 .* should be \[2, 1\]"),
        ('"seat": 0', '"seat": 2', 'Line 4 .* "seat" must be a whole number from 0 to 1'),
        ('"winner": 0', '"winner": 1', "Line 8 .* seat 1 is out"),
        ('"winner": 0}', '"winner" 0}', "Line 8 .* not one JSON object"),
        ('"anything"}', '"any', "Line 3 .* not one JSON object"),
        ('"anything"', "[" * 9000, "Line 3 .* not one JSON object"),
        ('"anything"', "1" * 70000, "Line 3 .* longer than"),
        ("Milestones", "poker", "Line 1 .* 'poker' are not one of"),
        ('"by": "x"', '"format": 4', "Line 1 .* newer format"),
        ('"by": "x"', '"house_rules": {}', "Line 1 .* house rules"),
        ('"event": "game"', '"event": "hello"', 'Line 2 .* before any "game"'),
        (FOREIGN, "\n", "holds no game"),
    ],
    ids=range(16),
)
def test_nonsense_is_named_with_its_line(read, old, new, message):
    with pytest.raises(UserError, match=message):
        read(FOREIGN.replace(old, new))


SCALARS = st.none() | st.booleans() | st.integers(-2, 3) | st.floats() | st.text(max_size=2)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data(), SCALARS | st.lists(SCALARS | st.lists(SCALARS), max_size=2))
def test_any_value_anywhere_gives_a_game_or_one_line(read, data, value):
    lines = [json.loads(line) for line in FOREIGN.splitlines() if line.startswith("{")]
    line = data.draw(st.sampled_from(lines))
    line[data.draw(st.sampled_from(sorted(line)))] = value
    try:
        outcome = len(read("\n".join(map(json.dumps, lines))))
    except UserError as error:
        outcome = len(str(error).splitlines())
    assert outcome == 1


def test_a_teams_game_is_replayed_as_won_together(tmp_path, capsys):
    game = RecordedGame(PRESETS["nuggets"], ("Mia", "Leo", "Ada"), 3, (Won(0),), team=2)
    with closing(Recorder(tmp_path / "game.jsonl")) as recorder:
        recorder.follow(game)
    assert main(["replay", str(tmp_path / "game.jsonl"), "--silent"]) == 0
    assert "You both win!" in capsys.readouterr().out
