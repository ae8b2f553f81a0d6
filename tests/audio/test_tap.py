import time

from voice99.audio.tap import RATE, Tap

WRAP = 800 * RATE  # a whole number of times round the ring


def test_samples_are_read_by_position_across_the_rings_end():
    tap = Tap()
    tap.write(WRAP - 2, b"aabbccdd")
    assert Tap(tap.address).read(WRAP - 3, 6) == b"\0\0aabbccdd\0\0"


def test_old_sound_never_returns_in_a_later_silence():
    tap = Tap()
    tap.write(WRAP, b"aa" * 8 * RATE)
    tap.write(WRAP + 9 * RATE, b"bb")
    assert tap.read(WRAP + 8 * RATE, 2 * RATE).strip(b"\0") == b"bb"
    assert not any(tap.read(WRAP, RATE))
    tap.write(2 * WRAP, b"cc")
    assert tap.read(2 * WRAP - 4 * RATE, 8 * RATE).strip(b"\0") == b"cc"


def test_talking_covers_the_mixer_the_screen_reader_and_a_tail():
    tap = Tap()
    tap.mixer_talks_until(time.perf_counter() - 1)
    assert (tap.talking(), tap.talking(tail=60), tap.reader_talking()) == (False, True, False)
    tap.reader_talks_until(time.perf_counter() + 60)
    assert (tap.talking(), tap.reader_talking()) == (True, True)
