"""Lists, installs and removes the models of `models/manifest.toml`.

Every file is checked against its size and checksum, and a model's folder appears whole or not
at all.
"""

import hashlib
import http.client
import os
import secrets
import shutil
import ssl
import stat
import subprocess
import sys
import time
import tomllib
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path, PureWindowsPath
from typing import Literal

import certifi
from msgspec import Struct, convert, field

from voice99 import __version__, paths
from voice99.audio.models import PIPER_NEEDS_PYTHON, Kind, download_folder, installed
from voice99.errors import UserError

STALL_SECONDS = 30.0
GROWTH_LIMIT = 10  # an archive may unpack to this many times its size
MEMBER_LIMIT = 1000

_SCRATCH_PREFIX = ".unfinished-"
_ABANDONED_SECONDS = 24 * 3600
_PIP_OPTIONS = ("--no-deps", "--only-binary=:all:", "--no-user")
_CHUNK = 64 * 1024


class Source(Struct, frozen=True):
    """One file to fetch. A zip archive is unpacked."""

    url: str
    size: int
    sha256: str


class Library(Struct, frozen=True):
    """The Python package that runs a model."""

    requirement: str
    size: int


class Model(Struct, frozen=True):
    name: str
    kind: Kind
    description: str
    licence: str
    sources: tuple[Source, ...] = field(name="file")
    library: Library | None = None

    @property
    def folder(self) -> Path:
        return download_folder() / self.name

    @property
    def needed(self) -> list[Source | Library]:
        """The model's files, and its library unless Python has that already."""
        library = [self.library] if self.library and not find_spec(self.kind) else []
        return [*self.sources, *library]

    @property
    def megabytes(self) -> int:
        return round(sum(source.size for source in self.needed) / 1e6)

    def copies(self) -> list[Path]:
        """Each place where this model is installed."""
        return [path for path in installed(self.kind) if self.name in (path.name, path.stem)]


class _Manifest(Struct):
    version: Literal[1]
    model: list[Model]


def catalogue() -> list[Model]:
    path = paths.bundled("models") / "manifest.toml"
    try:
        return convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), _Manifest).model
    except (OSError, ValueError):
        raise UserError(f"The list of models {path} can't be read. Reinstall the game.") from None


def find(name: str) -> Model:
    """The model called `name` or, if that is a kind such as "vosk", the first of that kind."""
    models = catalogue()
    for model in models:
        if name.strip().casefold() in (model.name.casefold(), model.kind):
            return model
    kinds = " or ".join(dict.fromkeys(model.kind for model in models))
    raise UserError(f"There is no model called {name!r}. Choose {kinds}.")


def usable(name: str) -> Model:
    """Like `find`, but refuse a model that could not run here."""
    model = find(name)
    if model.kind == "piper" and paths.is_packaged():
        raise UserError(PIPER_NEEDS_PYTHON)
    if not find_spec(runtime := "onnxruntime" if model.kind == "piper" else model.kind):
        raise UserError(f"That needs a library first. To get it, run: pip install {runtime}.")
    return model


def _refused(reason: str) -> UserError:
    return UserError(f"Nothing was installed: {reason}.")


def install(model: Model, progress: Callable[[int], None]) -> Path:
    """Fetch `model`, replacing any earlier copy. After each chunk, `progress` gets a percentage.

    That goes up by quarters, as every change is read aloud. To cancel, `progress` can raise.
    """
    target, sources = model.folder, model.needed
    done, total = 0, sum(source.size for source in sources)
    try:
        with _scratch(target.parent) as scratch:
            content = scratch / "new"
            content.mkdir()
            for source in sources:
                with closing(_fetch(source, content)) as sizes:
                    for size in sizes:
                        done += size
                        progress(25 * (4 * done // total))
            for archive in list(content.glob("*.zip")):
                _unpack(archive.replace(scratch / archive.name), content)
            if (content / model.name).is_dir():
                content /= model.name
            with suppress(FileNotFoundError):
                target.rename(scratch / "old")
            content.rename(target)
    except OSError as error:
        raise _refused(f"{target.parent} can't be written. {error.strerror}") from None
    return target


def remove(model: Model) -> list[Path]:
    """Delete every copy of `model`, and return where they were."""
    places = [copy for copy in model.copies() if not copy.is_relative_to(model.folder)]
    places += [Path(f"{place}.json") for place in places if place.suffix == ".onnx"]
    removed = []
    for place in (*places, model.folder):
        try:
            if place.exists():
                with _scratch(place.parent) as scratch:
                    place.rename(scratch / "old")
                removed.append(place)
        except OSError as error:
            raise UserError(f"{place} can't be removed. {error.strerror}.") from None
    return removed


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """A hidden folder inside `folder`, so that moving in or out of it is one atomic step."""
    folder.mkdir(parents=True, exist_ok=True)
    for leftover in folder.glob(_SCRATCH_PREFIX + "*"):  # left by a kill or a power cut
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(leftover)
    # mkdtemp's folder is private, and on Windows a model would stay private after moving out.
    scratch = folder / (_SCRATCH_PREFIX + secrets.token_hex(4))
    try:
        scratch.mkdir()
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _fetch(source: Source | Library, folder: Path) -> Generator[int, None, None]:
    """Put `source` in `folder`, and yield the size of each chunk."""
    if isinstance(source, Library):
        yield from _pip_install(source, folder)
        return
    with (folder / source.url.rpartition("/")[2]).open("w+b") as file:
        for chunk in _chunks(source.url):
            if file.tell() + len(chunk) > source.size:
                raise _refused("the download is larger than it should be. Try again later")
            yield file.write(chunk)
        if file.tell() < source.size:
            raise _refused("the download was cut short. Try again")
        file.flush()
        os.fsync(file.fileno())
        file.seek(0)
        if hashlib.file_digest(file, "sha256").hexdigest() != source.sha256:
            raise _refused("the download has the wrong checksum. Try again later")


def _pip_install(library: Library, folder: Path) -> Iterator[int]:
    """Yield 0 while pip works, which lets the caller cancel, and at last the library's size."""
    command = [sys.executable, "-P", "-m", "pip", "install", *_PIP_OPTIONS, "--target", str(folder)]
    null = subprocess.DEVNULL
    with subprocess.Popen(
        [*command, library.requirement], stdin=null, stdout=null, stderr=null
    ) as pip:
        try:
            while pip.poll() is None:
                time.sleep(0.1)
                yield 0
        finally:
            pip.kill()
    if pip.returncode:
        raise _refused(f"pip could not fetch its library. Run: pip install {library.requirement}")
    yield library.size


def _chunks(url: str) -> Iterator[bytes]:
    request = urllib.request.Request(url, headers={"User-Agent": f"voice99/{__version__}"})
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS comes with no certificates
    try:
        with urllib.request.urlopen(request, timeout=STALL_SECONDS, context=context) as response:
            while chunk := response.read1(_CHUNK):
                yield chunk
    except urllib.error.HTTPError as error:
        error.close()
        raise _refused(f"{request.host} gave error {error.code}. Try again later") from None
    except urllib.error.URLError as error:
        if isinstance(error.reason, ssl.SSLCertVerificationError):
            advice = "has a certificate that is not trusted. Check your clock and your network"
        else:
            advice = "can't be reached. Check your connection"
        raise _refused(f"{request.host} {advice}") from None
    except (OSError, http.client.HTTPException):
        raise _refused("the download stalled or was cut short. Try again") from None


def _unpack(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            _check_members(archive.infolist(), GROWTH_LIMIT * path.stat().st_size)
            archive.extractall(folder)  # it never writes more than a member's stated size
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise _refused("the archive is damaged") from None


def _check_members(members: list[zipfile.ZipInfo], size_limit: int) -> None:
    if len(members) > MEMBER_LIMIT or sum(member.file_size for member in members) > size_limit:
        raise _refused("the archive unpacks to far more than a model needs")
    for member in members:
        name = PureWindowsPath(member.filename)  # this understands both slashes, and drives
        if name.anchor or ".." in name.parts:
            raise _refused("the archive holds a path outside its folder")
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise _refused("the archive holds a link or a device")
