"""Help with compiled libraries: paths that they can open, and advice when one won't load."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from voice99 import paths
from voice99.text.english import listed


class UnusableError(Exception):
    """A library, model or device can't work. The message says what to do, as a spoken clause."""


@contextlib.contextmanager
def on_failure(advice: str) -> Iterator[None]:
    """Turn whatever a library raises into an `UnusableError` with this advice."""
    try:
        yield
    except UnusableError:
        raise
    except Exception as error:  # the libraries' errors share no other base
        raise UnusableError(advice) from error


@contextlib.contextmanager
def ascii_path(folder: Path) -> Iterator[str]:
    """Give an ASCII path to `folder`, because C libraries on Windows misread other letters."""
    if str(folder).isascii():
        yield str(folder)
    else:
        with contextlib.chdir(folder):
            yield "."


def reinstall(*packages: str) -> str:
    """How to repair these packages, as a clause to be spoken."""
    if paths.is_packaged():
        return "unzip the game again"
    return f"reinstall the Python {'packages' if packages[1:] else 'package'} {listed(packages)}"


def mend_onnxruntime(error: Exception) -> str:
    """How to repair onnxruntime, which on Windows needs a C++ runtime that Python lacks."""
    # Windows doesn't name the missing file, and an outdated runtime gives the same error.
    if "DLL load failed" in str(error) and not paths.is_packaged():
        return "install the latest Microsoft Visual C++ Redistributable for x64"
    return reinstall("onnxruntime")


def cause_of(error: Exception) -> str:
    """A library's own words for what lay behind `error`, for a bug report."""
    cause = error.__cause__
    return " ".join(f"{type(cause).__name__}: {cause}".split())[:300] if cause else ""
