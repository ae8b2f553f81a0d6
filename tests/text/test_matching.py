import pytest

from voice99.text.english import best_name

NAMES = ["Speakers (USB Audio Device)", "USB Audio", "HDMI 0"]


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (" usb  AUDIO ", "USB Audio"),
        ("usb speakers", NAMES[0]),
        ("hdmi", "HDMI 0"),
        ("usb hdmi", None),
        (" ", None),
    ],
)
def test_a_device_is_found_by_its_whole_name_first_and_then_by_its_words(wanted, found):
    assert best_name(wanted, NAMES) == found
