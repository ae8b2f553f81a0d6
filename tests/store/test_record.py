import json
import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.store import games
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.game.events import seen_by
from voice99.store.record import RecordedGame, Recorder, game_lines
from voice99.store.record_reader import read_record

RULES = PRESETS["milestones"]
NAMES = ("You", "Zoë")
STEPS = list(games.steps(RULES, 2, seed=3))
HISTORY = games.history(RULES, 2, seed=3)
STOPPED = {"event": "end", "winner": None}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def game_after(steps):
    """The game whose history is the first few of `STEPS`."""
    return RecordedGame(RULES, NAMES, 3, games.joined(STEPS[:steps]))


def record(path):
    with closing(Recorder(path)) as recorder:
        for steps in range(len(STEPS) + 1):
            recorder.follow(game_after(steps))


def so_far(steps, table_id="ours"):
    """The record of `game_after`. With no id, it is as earlier releases wrote it."""
    text = game_lines(RULES, NAMES, 3, games.joined(STEPS[:steps]))
    if table_id is None:
        return text
    return text.replace('"tokens": 3}', f'"tokens": 3, "id": "{table_id}"}}', 1)


def test_each_event_is_on_disk_at_once_in_the_published_shape(path):
    (began, *dealt), (play, drew) = STEPS[:2]
    with closing(Recorder(path)) as recorder:
        recorder.follow(game_after(1))
        recorder.follow(game_after(2))
        game, deal, played = lines(path)
    assert game == {
        "event": "game",
        "format": 1,
        "rules": "milestones",
        "players": [*NAMES],
        "tokens": 3,
    }
    assert deal == {
        "event": "deal",
        "hands": [[*d.hand] for d in dealt],
        "total": 0,
        "first": began.first,
    }
    assert played == {
        "event": "play",
        "seat": 0,
        "card": play.move.card,
        "choice": play.move.choice,
        "drew": drew.card,
        "total": play.outcome.total,
        "tokens": [3, 3],
    }
    assert lines(path)[3:] == [STOPPED]


def test_steps_and_a_whole_history_give_the_same_lines(path):
    record(path)
    assert path.read_text() == game_lines(RULES, NAMES, 3, HISTORY)
    assert [line for line in lines(path) if line["event"] == "end"] == [
        {"event": "end", "winner": HISTORY[-1].seat}
    ]


def test_one_seats_view_holds_no_other_cards():
    history = games.history(RULES, 6, seed=2)
    seen = list(map(json.loads, game_lines(RULES, "abcdef", 3, seen_by(1, history)).splitlines()))
    others = [hand for line in seen for hand in line.get("hands", [])[2:]]
    assert {json.dumps(hand) for hand in others} == {"null", "[]"}
    assert {line["seat"] for line in seen if line.get("drew")} == {1}


def test_an_offline_game_is_followed_play_by_play_until_the_next_begins(path):
    with closing(Recorder(path)) as recorder:
        for steps in range(1, 5):
            recorder.follow(game_after(steps), "ours")
            assert lines(path) == list(map(json.loads, so_far(steps).splitlines()[:-1]))
        recorder.follow(game_after(2), "next")
    assert path.read_text() == so_far(4) + so_far(2, "next")


@pytest.mark.parametrize("kept", [3, len(STEPS) - 1], ids=["in mid-game", "after the end"])
def test_an_undo_leaves_no_trace(path, kept):
    record(path)
    with closing(Recorder(path)) as recorder:
        recorder.follow(game_after(kept + 1), "ours")
        recorder.follow(game_after(kept), "ours")
    assert path.read_text() == game_lines(RULES, NAMES, 3, HISTORY) + so_far(kept)


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs /dev/fd")
def test_an_undo_on_a_pipe_stops_the_game_and_sends_it_again():
    reading, writing = os.pipe()
    with closing(Recorder(Path(f"/dev/fd/{writing}"))) as recorder:
        recorder.follow(game_after(2), "ours")
        recorder.follow(game_after(1), "ours")
    os.close(writing)
    with os.fdopen(reading) as pipe:
        assert pipe.read() == so_far(2) + so_far(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("cut", [0, 1, 9], ids=["whole", "no last line end", "cut line"])
def test_a_record_is_added_to_however_it_was_saved(path, encoding, cut):
    text = game_lines(RULES, NAMES, 3, STEPS[0])
    before = text[: len(text) - cut].encode(encoding)
    path.write_bytes(before)
    record(path)
    assert path.read_bytes().startswith(before)
    assert [game.events for game in read_record(path)] == [tuple(STEPS[0]), HISTORY]


def resume(path, steps):
    with closing(Recorder(path)) as recorder:
        recorder.follow(game_after(steps), "ours", resumed=True)
        recorder.follow(game_after(len(STEPS)), "ours")


WHOLE = so_far(len(STEPS))
OTHER = game_lines(RULES, NAMES, 3, games.joined(list(games.steps(RULES, 2, seed=4))[:2]))
with_and_without_ids = pytest.mark.parametrize("table_id", ["ours", None])


@with_and_without_ids
@pytest.mark.parametrize("since", ["", OTHER], ids=["last", "others since"])
@pytest.mark.parametrize("cut", [0, 1, 20, 33, 34, 50], ids="cut {}".format)
@pytest.mark.parametrize("saved", [3, 4, 5, 9])
def test_a_resumed_game_stands_once_at_whatever_step_the_record_is(
    path, since, cut, saved, table_id
):
    earlier, text = so_far(len(STEPS), None), so_far(4, table_id)[: -cut or None]
    if since and not text.endswith("\n"):
        text += "\n"
    path.write_text(earlier + text + since, newline="\n")
    resume(path, saved)
    assert path.read_text() == earlier + since + WHOLE


@pytest.mark.parametrize("own", ["", so_far(2)], ids=["not recorded", "recorded"])
def test_another_game_from_the_same_seed_is_not_taken_for_the_resumed_one(path, own):
    path.write_text(own + so_far(4, "twin"), newline="\n")
    resume(path, 4)
    assert path.read_text() == so_far(4, "twin") + WHOLE


@with_and_without_ids
@pytest.mark.parametrize(
    ("steps", "old", "new"),
    [
        (1, STEPS[0][1].hand[0], "XX"),
        (len(STEPS), "", ""),
        (9, "", ""),
        (4, '{"event": "end"', '# mine\n{"event": "end"'),
    ],
    ids=["another deal", "the same deal played out", "plays that were not saved", "a note"],
)
def test_a_resumed_game_replaces_nothing_that_would_be_lost(path, table_id, steps, old, new):
    text = so_far(steps, table_id).replace(old, new)
    path.write_text(text, newline="\n")
    resume(path, 4)
    assert path.read_text() == text + WHOLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_resumed_game_is_found_however_the_record_was_saved(path, encoding):
    path.write_text(so_far(4) + OTHER + "# Zoë\n", encoding=encoding, newline="\r\n")
    resume(path, 4)
    expected = (OTHER + "# Zoë\n").replace("\n", "\r\n") + WHOLE
    assert path.read_bytes() == expected.encode(encoding)


def test_a_record_that_was_rewritten_is_still_this_copys_alone(path):
    path.write_text(so_far(4) + OTHER)
    with closing(Recorder(path)) as recorder:
        recorder.follow(game_after(4), "ours", resumed=True)
        with pytest.raises(UserError, match="Another copy"):
            Recorder(path)


@pytest.mark.parametrize(
    "left",
    [WHOLE + "\0" * 500, WHOLE + "\x1a", WHOLE[:30], WHOLE + WHOLE[:150] + "\n" + WHOLE[:30]],
    ids=["zeros", "DOS", "a cut first line", "two cut lines"],
)
def test_what_is_added_after_a_power_cut_can_be_read(path, left):
    path.write_text(left)
    record(path)
    assert list(read_record(path))[-1].events == HISTORY


@pytest.mark.parametrize("data", [b"my novel\n", b'{"event": "click"}\n', b"\x89PNG\0"])
def test_any_other_file_is_left_alone(path, data):
    path.write_bytes(data)
    with pytest.raises(UserError, match="not a game record"):
        Recorder(path)
    assert path.read_bytes() == data


def test_an_unwritable_place_is_refused_at_the_start(path):
    with pytest.raises(UserError, match="its folder does not exist"):
        Recorder(path / "deeper")
    with pytest.raises(UserError, match="can't be written"):
        Recorder(path.parent)


def test_two_copies_do_not_share_a_record(path):
    with closing(Recorder(path)), pytest.raises(UserError, match="Another copy"):
        Recorder(path)
    Recorder(path).close()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported_once():
    with closing(Recorder(Path("/dev/full"))) as recorder:
        with pytest.raises(UserError, match="no space left"):
            recorder.follow(game_after(0))
        recorder.follow(game_after(2), "ours")
        recorder.follow(game_after(1), "ours")
