"""Where the Vosk and Piper models are installed. `download` fetches and removes them."""

from pathlib import Path
from typing import Literal

from voice99 import paths

Kind = Literal["vosk", "piper"]

PIPER_NEEDS_PYTHON = "voice99.exe comes without Piper. To use it, install the game with Python."


def download_folder() -> Path:
    """The folder in which `voice99 models` puts models. It may not exist yet."""
    return paths.data_dir() / "models"


def installed(kind: Kind) -> list[Path]:
    """Vosk's model folders, or Piper's .onnx files: those in `models/`, then the user's own."""
    folders = dict.fromkeys([paths.bundled("models"), download_folder()])
    entries = [entry for folder in folders for entry in _entries(folder)]
    # Windows unpacks an archive into one more folder, and a voice may have a folder or not.
    entries += [inner for entry in entries for inner in _entries(entry)]
    is_model = {"piper": lambda path: path.suffix == ".onnx", "vosk": _is_vosk_model}[kind]
    return list(filter(is_model, entries))


def _is_vosk_model(path: Path) -> bool:
    # A model that has lost files still counts, so that the player hears why it does not load.
    names = {entry.name for entry in _entries(path)}
    return path.name != "am" and bool(names & {"am", "conf", "graph", "final.mdl"})


def _entries(folder: Path) -> list[Path]:
    """What `folder` holds, leaving out hidden entries such as a download in progress."""
    try:
        return sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError:
        return []
