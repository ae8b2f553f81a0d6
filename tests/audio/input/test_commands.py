"""`voice99 hear` and `voice99 measure`."""

import io
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.audio.input.conftest import VOICE
from tests.support.sound_card import synthesize
from voice99.audio.recognisers import Driver, driver
from voice99.audio.recordings import speaker_of
from voice99.cli import main
from voice99.store import voice_file


@pytest.fixture(autouse=True)
def _one_moonshine(moonshine, monkeypatch):
    """Load the model once, since each run of a command would otherwise load it again."""
    load, plain = Driver.load, driver("moonshine")
    monkeypatch.setattr(
        Driver, "load", lambda each, phrases: moonshine if each == plain else load(each, phrases)
    )


def record(file, *parts, rate=16_000, channels=1, **options):
    sounds = [
        synthesize(part, VOICE, rate=rate) if isinstance(part, str) else np.zeros(int(part * rate))
        for part in parts
    ]
    file.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(file, np.tile(np.concatenate(sounds), (channels, 1)).T, rate, **options)
    return str(file)


def test_hear_prints_a_line_for_each_file_of_any_kind(tmp_path, capsys):
    wanted = {
        record(tmp_path / "phone.wav", "five", rate=8_000, subtype="ULAW"): "act\tplay 5",
        record(tmp_path / "sí.flac", "yes", rate=44_100, channels=2): "act\tyes",
        record(tmp_path / "studio.wav", "status", rate=96_000, subtype="FLOAT"): "act\tstatus",
        record(tmp_path / "mended.wav", "five", 0.6, "no, six"): "act\tplay 6",
        record(tmp_path / "talk.ogg", "I had a five earlier"): "ignore\t",
        record(tmp_path / "empty.wav", 0): "ignore\t",
    }
    assert main(["hear", *wanted]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == [f"{file}\t{result}" for file, result in wanted.items()]
    assert err == ""


@pytest.mark.parametrize(
    ("options", "meant"),
    [([], "skip"), (["--rules", "actions"], "play skip"), (["--hand", "5 skip"], "play skip")],
)
def test_hear_knows_the_action_deck(tmp_path, capsys, options, meant):
    assert main(["hear", record(tmp_path / "skip.wav", "skip"), *options]) == 0
    assert capsys.readouterr().out.endswith(f"\tact\t{meant}\n")


def test_a_bad_file_gets_a_clear_line_and_the_rest_go_on(tmp_path, capsys):
    (tmp_path / "notes.wav").write_text("not sound")
    soundfile.write(tmp_path / "nan.wav", np.full(8000, np.nan), 16_000, subtype="FLOAT")
    bad = [str(tmp_path / "gone.wav"), str(tmp_path / "notes.wav"), str(tmp_path)]
    good = [str(tmp_path / "nan.wav"), record(tmp_path / "five.wav", "five")]
    assert main(["hear", *bad, *good]) == 2
    out, err = capsys.readouterr()
    assert out.splitlines() == [f"{good[0]}\tignore\t", f"{good[1]}\tact\tplay 5"]
    assert [line.split()[0] for line in err.splitlines()] == bad


def test_hear_falls_back_but_measure_does_not(tmp_path, cut_model, capsys):
    file = record(tmp_path / "commands/five/ann_1.wav", "five")
    assert main(["hear", file, "--model", str(cut_model)]) == 0
    out, err = capsys.readouterr()
    assert out == f"{file}\tact\tplay 5\n"
    assert err.startswith("Listening with Moonshine, because the Vosk model is damaged")
    assert main(["measure", str(tmp_path), "--recogniser", "Vosk"]) == 2
    assert "voice99 models download vosk" in capsys.readouterr().err


def test_measure_counts_what_went_right_and_wrong(tmp_path, capsys):
    record(tmp_path / "commands/five/known_1.wav", "five")
    mislabelled = record(tmp_path / "commands/five/unseen_1.wav", "seven")
    record(tmp_path / "commands/banana/unseen_1.wav", "seven")
    record(tmp_path / "other-words/seven/ann_1.wav", "seven")
    record(tmp_path / "talk/order.wav", "a large coffee with milk and a little sugar")
    assert main(["measure", str(tmp_path), "--misses"]) == 0
    out, err = capsys.readouterr()
    assert (
        "commands: 2 clips\n"
        "  right at once: 50.0% (1)\n"
        "  right at once or named in the question: 50.0% (1)\n"
        "  wrong command acted on: 50.0% (1)\n"
    ) in out
    assert "played a card or confirmed: 100.0% (1)" in out
    assert "commands with chatter: 2 clips" in out
    assert f"{mislabelled}\tact\tplay 7" in out
    assert "banana is not named for a command" in err
    assert main(["measure", str(tmp_path), "--held-out"]) == 0
    assert "commands: 1 clips\n  right at once: 0.0% (0)" in capsys.readouterr().out


def test_hear_takes_the_hand_and_the_sum(tmp_path, capsys):
    file = record(tmp_path / "five.wav", "five")
    for options in (["--hand", "5h, 10D K"], ["--hand", "9H 2C 3C"], ["--sum", "9"]):
        assert main(["hear", file, *options]) == 0
    assert [line.split("\t")[1:] for line in capsys.readouterr().out.splitlines()] == [
        ["act", "play 5"],
        ["act", "play 5"],
        ["act", "5"],
    ]


def test_hear_says_so_if_the_recogniser_cannot_use_a_learned_voice(
    tmp_path, moonshine, monkeypatch, capsys
):
    monkeypatch.setattr(voice_file, "load", lambda name: ("an imprint",))
    monkeypatch.setattr(moonshine, "know", lambda voiceprint: None)
    monkeypatch.setattr(moonshine, "learns", False)
    assert main(["hear", record(tmp_path / "five.wav", "five"), "--name", "Ann"]) == 0
    assert "can't use a learned voice" in capsys.readouterr().err


@pytest.mark.parametrize("hand", ["", "5H banana", "1H"])
def test_a_hand_that_is_no_hand_is_refused(hand, capsys):
    assert main(["hear", "any.wav", "--hand", hand]) == 2
    assert "is not a card" in capsys.readouterr().err


def test_measure_counts_a_held_card_played_for_one_that_was_not(tmp_path, capsys):
    record(tmp_path / "commands/five/ann_1.wav", "seven")
    record(tmp_path / "totals/thirty/ann_1.wav", "thirty one")
    assert main(["measure", str(tmp_path), "--hand", "7H 2C 3C"]) == 0
    out = capsys.readouterr().out
    assert "a card that is not held played a held one: 100.0%" in out
    assert "as a wrong answer, heard as the right one: 16.7%" in out


def test_measure_refuses_an_empty_folder(tmp_path, capsys):
    assert main(["measure", str(tmp_path)]) == 2
    assert "no recordings" in capsys.readouterr().err


@pytest.mark.parametrize("speaker", ["0cb74144", "0cb74145", "theo", "george"])
def test_a_speaker_is_on_one_side_of_the_split_however_the_file_is_named(speaker):
    names = (f"{speaker}_nohash_0", f"five_{speaker}_nohash_2", f"5_{speaker}_17", f"{speaker}_3")
    assert {speaker_of(Path(f"{name}.wav")) for name in names} == {speaker}


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_hear_takes_a_typed_sentence_a_line(encoding, end, tmp_path, capsys):
    wanted = {
        "Play #5": "act\tplay 5",
        "hold on, the king": "ask\tplay king",
        "You\N{RIGHT SINGLE QUOTATION MARK}re talking too fast.": "act\tslower",
        "that's enough for tonight": "ask\tquit",
        "pass the salt": "ignore\t",
    }
    (file := tmp_path / "said.txt").write_bytes(end.join([*wanted, " ", "a\tb"]).encode(encoding))
    assert main(["hear", "--typed", str(tmp_path / "gone.txt"), str(file)]) == 2
    out, err = capsys.readouterr()
    assert out.splitlines() == [*(f"{a}\t{b}" for a, b in wanted.items()), "a b\tignore\t"]
    assert "gone.txt" in err


@pytest.mark.parametrize(
    ("line", "hand", "outcome"),
    [
        ("play ate", "8H AS KD", "ask\tplay 8"),
        ("play ate", "8H 5S KD", "act\tplay 8"),
        ("no 8", "8H 5S KD", "ask\tplay 8"),
        ("no I meant the 8", "8H 5S KD", "act\tplay 8"),
    ],
)
def test_hear_asks_about_a_typed_card_as_the_game_does(tmp_path, capsys, line, hand, outcome):
    (file := tmp_path / "said.txt").write_text(line)
    assert main(["hear", "--typed", str(file), "--hand", hand]) == 0
    assert capsys.readouterr().out == f"{line}\t{outcome}\n"


def test_a_spoken_remark_is_not_heard_as_the_nearest_order(tmp_path, capsys):
    remarks = ("would you play the king?", "wait the king", "hold on, the king", "ace is eleven")
    files = [record(tmp_path / f"{at}.wav", remark) for at, remark in enumerate(remarks)]
    assert main(["hear", *files, "--hand", "5H KS AD"]) == 0
    outcomes = [line.partition("\t")[2] for line in capsys.readouterr().out.splitlines()]
    assert outcomes[0] == "act\twhat if i play king"
    assert [each for each in outcomes if each.startswith("act\tplay")] == []


def test_hear_prints_where_the_output_lacks_a_letter(tmp_path, monkeypatch):
    (file := tmp_path / "said.txt").write_text("my name is Zoë", encoding="utf-8")
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(output := io.BytesIO(), "ascii"))
    assert main(["hear", "--typed", str(file)]) == 0
    assert output.getvalue().split(b"\t")[:2] == [b"my name is Zoe", b"act"]
