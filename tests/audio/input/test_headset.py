"""A Bluetooth headset, over a stand-in for PortAudio with Windows' lists of devices."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from voice99.audio import portaudio
from voice99.audio.input.microphone import Microphone
from voice99.audio.libraries import UnusableError

CALL = "Headset (Bose QuietComfort 35 Series II Hands-Free AG Audio)"
STEREO = "Headphones (Bose QuietComfort 35 Series II Stereo)"
BUILT_IN, SPEAKERS = "Microphone Array (Realtek Audio)", "Speakers (Realtek Audio)"
MIX = "Stereo Mix (Realtek Audio)"


@pytest.fixture(params=[0, 1], ids=["the mapper is the default", "a device is"])
def windows(monkeypatch, request):
    """The first of each list is the default. MME cuts the names, and DirectSound does not."""

    def with_devices(inputs, outputs):
        devices, defaults = [], {}
        for system, length in enumerate([31, None]):
            for way, names in (("input", inputs), ("output", outputs)):
                defaults.setdefault(way, len(devices) + request.param)
                for name in [f"Microsoft Sound Mapper - {way.title()}", *names]:
                    facts = {"name": name[:length], "index": len(devices), "hostapi": system}
                    facts |= {"max_input_channels": 0, "max_output_channels": 0}
                    devices.append(facts | {f"max_{way}_channels": 2, "default_samplerate": 48e3})

        def query(device=None, way=None):
            return (
                devices[defaults[way] if device is None else device] if way or device else devices
            )

        library = MagicMock(query_devices=query, PortAudioError=OSError)
        library.default.hostapi = 0
        monkeypatch.setattr(portaudio, "load", lambda: library)
        monkeypatch.setattr(portaudio, "sys", SimpleNamespace(platform="win32"))
        return library

    return with_devices


@pytest.mark.parametrize("chosen", ["", "bose", "a missing one"])
def test_another_microphone_is_used_if_the_headsets_would_silence_it(windows, chosen):
    library = windows([CALL, MIX, BUILT_IN], [STEREO, CALL, SPEAKERS])
    assert Microphone(chosen).spares_headset
    [opened] = library.RawInputStream.call_args_list
    assert library.query_devices(opened.kwargs["device"])["name"] == BUILT_IN[:31]


def test_with_no_other_microphone_none_is_opened_and_the_way_out_is_told(windows):
    library = windows([CALL, MIX], [STEREO, CALL])
    with pytest.raises(UnusableError, match="Hands-Free the speaker"):
        Microphone("")
    library.RawInputStream.assert_not_called()


@pytest.mark.parametrize(
    ("inputs", "outputs"),
    [
        ([CALL, BUILT_IN], [CALL, STEREO]),
        ([CALL, BUILT_IN], [SPEAKERS, STEREO, CALL]),
        (["Headset (AirPods)", BUILT_IN], ["Headphones (AirPods)"]),  # Windows 11 has one output
    ],
)
def test_a_headsets_microphone_that_silences_nothing_is_used(windows, inputs, outputs):
    library = windows(inputs, outputs)
    assert not Microphone("").spares_headset
    assert library.RawInputStream.call_args.kwargs["device"] is None
