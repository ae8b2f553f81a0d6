"""The Moonshine recogniser: the game's own ear, made from Moonshine's encoder, and its decoder.

`recogniser` joins the parts. Its imports can fail, so it is imported only here, inside `load`.
"""

from pathlib import Path

from voice99.audio import libraries
from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import Phrases, Recogniser


def load(model: Path | None, phrases: Phrases) -> Recogniser:
    try:
        from voice99.audio.recognisers.moonshine.recogniser import best_available
    except ImportError as error:
        raise UnusableError(
            f"Moonshine's library won't load, so {libraries.mend_onnxruntime(error)}, "
            "or fetch Vosk with: voice99 models download vosk"
        ) from error
    return best_available(model, phrases)
