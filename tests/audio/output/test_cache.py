import os

import pytest

from voice99.audio.output import parts
from voice99.audio.output.messages import RenderText
from voice99.audio.output.parts import DiskCache

WAV = b"RIFF" + (92).to_bytes(4, "little") + bytes(92)


def key(text):
    return RenderText(text, "voice", 190)


def test_the_disk_stays_within_its_limit_across_games(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "_DISK_BYTES", 1000)
    for game in range(5):
        cache = DiskCache(tmp_path)
        for sentence in range(7):
            for file in tmp_path.iterdir():
                os.utime(file, (0, file.stat().st_mtime - 1))
            cache.put(key(f"{game} {sentence}"), WAV)
            assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 1000
    assert (cache.get(key("0 0")), cache.get(key("4 0"))) == (None, WAV)


@pytest.mark.parametrize("damaged", [b"", WAV[:50], bytes(100)])
def test_a_damaged_file_is_not_used(tmp_path, damaged):
    cache = DiskCache(tmp_path)
    cache.put(key("a"), WAV)
    next(tmp_path.iterdir()).write_bytes(damaged)
    assert cache.get(key("a")) is None


def test_a_folder_that_cannot_be_written_only_forgets(tmp_path):
    (tmp_path / "file").touch()
    cache = DiskCache(tmp_path / "file" / "cache")
    cache.put(key("a"), WAV)
    assert cache.get(key("a")) is None
