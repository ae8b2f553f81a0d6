"""Gathers the licence of everything that went into the folder. One that is missing is an error."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).resolve().parent
_KEPT = _HERE / "licences"  # a folder for each part whose package leaves some notice out
_NOTICE = re.compile(r"licen[cs]e|notice|copying|authors", re.IGNORECASE)
_LINKS = ("source", "repo", "github", "home")  # labels of a package's links, the best first
_CODE = (".py", ".pyc", ".pyi")


class Part(NamedTuple):
    name: str
    version: str
    source: str
    notices: dict[Path, Path]  # each notice's file, by its path in the part's folder


def gather(taken: set[Path], folder: Path) -> None:
    """Copy into `folder` the notices for the files in `taken`, which are those that were packed."""
    index = [(_KEPT / "README.txt").read_text(encoding="utf-8")]
    for part in sorted([*_packages(taken), *_python(taken)], key=lambda part: part.name):
        notices = part.notices | _files_in(_KEPT / part.name)
        if not notices:
            raise SystemExit(f"{part.name} has no licence file. Put one in {_KEPT / part.name}.")
        for place, notice in notices.items():
            (folder / part.name / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(notice, folder / part.name / place)
        index.append(f"{part.name} {part.version} {part.source}".rstrip())
    shutil.copyfile(_HERE.parent / "models" / "README.md", folder / "voice99" / "models.txt")
    (folder / "README.txt").write_text("\n".join([*index, ""]), encoding="utf-8")


def _packages(taken: set[Path]) -> Iterator[Part]:
    for package in metadata.distributions():
        files = {Path(file): Path(str(file.locate())) for file in package.files or ()}
        packed = [place for place, file in files.items() if file in taken]
        if package.name == "voice99" or any("-info" not in place.parts[0] for place in packed):
            notices = {
                Path(*(each for each in place.parts[1:] if each != "licenses")): file
                for place, file in files.items()
                if _NOTICE.search(str(place)) and place.suffix not in _CODE
            }
            name = package.name.lower().replace("_", "-")
            yield Part(name, package.version, _source_of(package), notices)


def _source_of(package: metadata.Distribution) -> str:
    links = [f"home {link}" for link in package.metadata.get_all("Home-page", [])]
    links += package.metadata.get_all("Project-URL", [])
    found = (link for label in _LINKS for link in links if link.lower().startswith(label))
    return next(found, "").rpartition(" ")[2]


def _python(taken: set[Path]) -> Iterator[Part]:
    """python.org's build has one file for itself and its libraries. Conda's keeps them apart."""
    home = Path(sys.base_prefix)
    notices = {Path(file.name): file for file in home.glob("LICENSE*")}
    yield Part("python", sys.version.split()[0], "https://www.python.org", notices)
    for record in home.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] != "python" and taken & {home / file for file in package["files"]}:
            notices = _files_in(Path(package["extracted_package_dir"], "info", "licenses"))
            yield Part(package["name"], package["version"], "", notices)


def _files_in(folder: Path) -> dict[Path, Path]:
    return {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
