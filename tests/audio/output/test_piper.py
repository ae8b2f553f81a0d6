"""The Piper voice. Its model is large, so a tone stands in for it unless one is named."""

import io
import os
from pathlib import Path

import pytest
import soundfile

from tests.audio.output.listening import seconds_of_sound, strongest_pitch
from tests.support.sound_card import wait_until
from voice99.audio import models
from voice99.cli.doctor import output_findings

TONE = 1234
STAND_IN = f"""
    import os, types
    import numpy as np

    PiperConfig = types.SimpleNamespace(from_dict=lambda config: types.SimpleNamespace(**config))
    SynthesisConfig = dict

    class PiperVoice:
        def __init__(self, session, config):
            self.config = config

        def synthesize(self, text, settings):
            with open(os.environ["VOICE99_HOME"] + "/made", "a") as log:
                print(text, file=log)
            tone = np.sin(np.arange(8000, dtype=np.float32) * 2 * np.pi * {TONE} / 22050) / 2
            yield types.SimpleNamespace(audio_float_array=tone)
"""
RUNTIME = """
    class SessionOptions:
        add_session_config_entry = print
    InferenceSession = print
"""


@pytest.fixture
def model(plant):
    plant("piper", STAND_IN)
    plant("onnxruntime", RUNTIME)
    model = models.download_folder() / "en_US-tone-medium.onnx"
    model.parent.mkdir(parents=True)
    model.touch()
    Path(f"{model}.json").write_text('{"sample_rate": 22050}')
    return model


def test_prepared_sentences_are_made_once_for_good_and_chat_is_not_kept(card, model, start, home):
    def made():
        return (home / "made").read_text().splitlines()

    rig, recording = start(voice="piper tone"), card.record()
    assert strongest_pitch(rig.hear(recording, "Welcome.")) == pytest.approx(TONE, rel=0.03)
    assert "Piper tone" in rig.speaker.voices()
    rig.speaker.prepare(["Five makes 5. Your turn."])
    wait_until(lambda: "Your turn." in made())
    rig.say("Five makes 5. Your turn. A secret.")
    assert made() == ["Ready.", "Welcome.", "Five makes 5.", "Your turn.", "A secret."]
    rig.speaker.close()

    (home / "made").unlink()
    start(voice="piper tone").say("Welcome. Five makes 5. A secret.")
    assert made() == ["Ready.", "A secret."]
    assert rig.notices == []


def test_a_voice_of_another_language_is_not_described_so_that_no_wish_chooses_it(model, start):
    model.with_name("de_DE-female-medium.onnx").touch()
    voices = start().speaker.voices()
    assert (voices["Piper female"], voices["Piper tone"]) == ("", model.name)


def test_code_that_lies_beside_somebody_elses_voice_is_not_run(card, model, start, tmp_path):
    (tmp_path / "planted" / "piper.py").unlink()
    model.with_name("piper.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    rig = start(voice="piper tone")
    rig.wait_for_notice("The Piper voice doesn't work")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("damage", ["package", "model"])
def test_the_system_voice_stands_in_for_a_broken_piper(card, model, plant, start, damage):
    if damage == "package":
        plant("piper", "raise ImportError")
    else:
        Path(f"{model}.json").write_text('{"sample_')
    rig = start(voice="piper tone")
    assert seconds_of_sound(rig.hear(card.record(), "Your turn at ten.")) > 0.2
    [notice] = rig.notices
    assert {"package": "piper-tts", "model": "voice99 models"}[damage] in notice
    assert [f.detail for f in output_findings(rig.settings) if not f.works and not f.optional] == [
        notice
    ]


@pytest.mark.skipif("VOICE99_TEST_PIPER" not in os.environ, reason="names no Piper .onnx file")
def test_a_real_model_speaks_at_the_rate_asked():
    from voice99.audio.output.voice_child import PiperEngine

    engine = PiperEngine(Path(os.environ["VOICE99_TEST_PIPER"]))
    text = "Ada plays a seven and that makes twelve so now it is your turn again."
    for rate in (100, 190, 450):
        seconds = soundfile.info(io.BytesIO(engine.render(text, "", rate))).duration
        assert rate < len(text.split()) / seconds * 60 < rate * 1.6
