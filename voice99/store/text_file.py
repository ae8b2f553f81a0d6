"""Reads people's text files, however their editor saved them, and replaces them safely."""

import codecs
import json
import os
import re
import stat
from pathlib import Path

from voice99.errors import UserError
from voice99.text.english import amount

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE

PADDING = "\0\x1a"  # what a power cut, or an old DOS editor, can leave at the end of a file

_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # comes along with text copied from a chat


def read_text(path: Path, what: str, limit: int) -> str:
    """The text of `path`, with plain line ends. `what` names it in errors: "rules file"."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            kind = "a folder" if path.is_dir() else "not an ordinary file"
            raise UserError(f"The {what} {path} is {kind}. Give the name of a text file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UserError(f"There is no {what} at {path}. Check the name.") from None
    except OSError as error:
        raise UserError(f"The {what} {path} can't be read: {reason(error)}.") from None
    if len(data) > limit:
        unit, size = ("megabyte", MEGABYTE) if limit >= MEGABYTE else ("kilobyte", KILOBYTE)
        most = amount(limit // size, unit)
        raise UserError(f"The {what} {path} is too large. The limit is {most}.")
    text = _decode(data)
    if "\0" in text.rstrip(PADDING) or (data and not data.strip(b"\0")):
        raise UserError(f"The {what} {path} is not text. Save it as plain text, in UTF-8.")
    # A file that was joined from several can have a byte order mark in the middle.
    text = text.rstrip(PADDING).replace("\N{BYTE ORDER MARK}", "")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _CODE_FENCE.sub("", text) if "```" in text else text


def replace_bytes(target: Path, data: bytes) -> None:
    """Write `target` so that a crash at any moment leaves it wholly old or wholly new."""
    draft = target.with_name(target.name + ".new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if not os.access(target, os.W_OK):
                raise PermissionError("the file is read-only")
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def reason(error: OSError) -> str:
    """What the system said, as a clause: "no space left on device"."""
    if isinstance(error, FileExistsError | NotADirectoryError):  # "file exists" explains nothing
        return "a file is in the place of its folder"
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:].rstrip(".")


def _decode(data: bytes) -> str:
    """Any form of Unicode, or else Windows-1252.

    A statistical detector would not do: it takes some short files in UTF-8 for Windows-1252.
    """
    encoding = json.detect_encoding(data)
    try:
        # A last letter that is cut short must not make a whole UTF-8 file count as Windows-1252.
        decoder = codecs.getincrementaldecoder(encoding)()
        return decoder.decode(data, final=not encoding.startswith("utf-8"))
    except UnicodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
