import threading
import time

from voice99.audio.loopback import RATE, Loopback

WRAP = 800 * RATE  # a whole number of times round the ring


def test_samples_are_read_by_position_across_the_rings_end():
    loopback = Loopback()
    loopback.write(WRAP - 2, b"aabbccdd")
    assert Loopback(loopback.address).read(WRAP - 3, 6) == b"\0\0aabbccdd\0\0"


def test_old_sound_never_returns_in_a_later_silence():
    loopback = Loopback()
    loopback.write(WRAP, b"aa" * 8 * RATE)
    loopback.write(WRAP + 9 * RATE, b"bb")
    assert loopback.read(WRAP + 8 * RATE, 2 * RATE).strip(b"\0") == b"bb"
    assert not any(loopback.read(WRAP, RATE))
    loopback.write(2 * WRAP, b"cc")
    assert loopback.read(2 * WRAP - 4 * RATE, 8 * RATE).strip(b"\0") == b"cc"


def test_sound_that_is_written_late_is_not_taken_for_silence():
    loopback = Loopback()
    loopback.mixer_talks_until(time.perf_counter() + 60)
    loopback.write(WRAP, b"aa")
    threading.Timer(0.1, loopback.write, (WRAP + 1, b"bb")).start()
    assert loopback.read(WRAP, 2) == b"aabb"


def test_a_speaker_that_has_stopped_or_a_screen_reader_is_not_waited_for():
    loopback = Loopback()
    loopback.mixer_talks_until(time.perf_counter())
    loopback.reader_talks_for(3600)
    loopback.write(WRAP, b"aa")
    assert loopback.read(WRAP, 2) == b"aa\0\0"


def test_talking_covers_the_mixer_the_screen_reader_and_a_tail():
    loopback = Loopback()
    loopback.mixer_talks_until(time.perf_counter() - 1)
    assert (loopback.talking(), loopback.talking(tail=60), loopback.reader_talking()) == (
        False,
        True,
        False,
    )
    loopback.reader_talks_for(60)
    assert (loopback.talking(), loopback.reader_talking()) == (True, True)
