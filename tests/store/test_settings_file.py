import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import fields, replace

from voice99.errors import UserError
from voice99.player.setting_kinds import KINDS
from voice99.player.settings import Listening, Settings, Talk
from voice99.store import settings_file
from voice99.store.settings_file import load, save


@pytest.fixture
def file(home):
    home.mkdir()
    return settings_file.path()


def test_every_setting_has_a_kind():
    assert list(KINDS) == [field.name for field in fields(Settings)]


def test_loading_with_no_file_makes_nothing(home):
    assert load() == (Settings(), [])
    assert not home.exists()


def test_the_first_save_writes_a_commented_versioned_file():
    changes = {"rate": 300, "talk": Talk.BRIEF, "name": 'Zoë "Z" \\', "talk_over": False}
    save(changes)
    assert load() == (replace(Settings(), **changes), [])
    text = settings_file.path().read_text(encoding="utf-8")
    assert "\nversion = 1\n" in text
    assert "# Words a minute: a whole number from 80 to 450.\nrate = 300" in text


def test_a_name_may_hold_joined_emoji():
    name = "Zo \U0001f469\u200d\U0001f680"
    save({"name": name})
    assert load() == (Settings(name=name), [])


def test_saving_keeps_comments_spellings_and_unknown_keys(file):
    file.write_text("# mine\nSpeech-Volume = 50  # for night\nfuture = 1\n[more]\nx = 2\n")
    save({"speech_volume": 70, "rate": 100})
    text = file.read_text()
    assert text.startswith("# mine\nSpeech-Volume = 70  # for night\nfuture = 1\nrate = 100\n")
    assert text.endswith("[more]\nx = 2\n")


def test_a_file_from_notepad_is_read_and_can_be_changed(file):
    text = 'Listening = Push-To-Talk\r\nsound volume = "40%"\r\nREAD_CHAT = off\r\n'
    file.write_bytes(text.encode("utf-16"))
    expected = Settings(listening=Listening.PUSH_TO_TALK, sound_volume=40, read_chat=False)
    assert load() == (expected, [])
    save({"rate": 250})
    assert load() == (replace(expected, rate=250), [])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("rate = 9000", "rate must be a whole number from 80 to 450"),
        ("rate = true", "rate must be"),
        ("rate = nan", "rate must be"),
        ("rate = " + "9" * 400, "rate must be"),
        ("rate = [200]", "rate must be"),
        ('talk = "loud"', 'talk must be "brief", "normal" or "full"'),
        ("talk_over = 7", "true or false"),
        ('name = "\\u001b[2J"', "plain text"),
        ("rat = 200", "Perhaps you meant rate"),
        ("[settings]\nrate = 200", "Remove the heading"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_count(file, line, problem):
    file.write_text(f"sound_volume = 5\n{line}\n")
    settings, [said] = load()
    assert settings == Settings(sound_volume=5)
    assert problem in said


@pytest.mark.parametrize(
    ("data", "rate", "problem"),
    [
        (b'talk = "bri\nrate = 300\n', 300, "line 1"),
        (b"version = 2\nrate = 300\nnew = 1\n", 300, "another version"),
        (b"\0\1\2\3 rate", 190, "not text"),
        (b"#" * 70000, 190, "too large"),
    ],
    ids=["damaged", "newer", "binary", "huge"],
)
def test_a_damaged_or_newer_file_is_never_overwritten(file, data, rate, problem):
    file.write_bytes(data)
    settings, [said] = load()
    assert settings == Settings(rate=rate)
    assert problem in said
    assert "\n" not in said
    with pytest.raises(UserError, match=problem):
        save({"rate": 100})
    assert file.read_bytes() == data


def test_copies_saving_at_once_keep_each_others_changes():
    changes = {"rate": 99, "speech_volume": 1, "sound_volume": 2, "voice": "v", "name": "n"}
    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(lambda key: save({key: changes[key]}), changes))
    assert load() == (Settings(**changes), [])


def test_a_home_that_is_a_file_does_not_stop_play(home):
    home.write_text("in the way")
    assert load()[0] == Settings()
    with pytest.raises(UserError, match="not saved"):
        save({"rate": 100})


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_linked_file_stays_linked_and_private(file, tmp_path):
    real = tmp_path / "dotfile"
    real.write_text("rate = 100\n")
    real.chmod(0o600)
    file.symlink_to(real)
    save({"rate": 120})
    assert file.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("rate = 120\n", 0o600)
