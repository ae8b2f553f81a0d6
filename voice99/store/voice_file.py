"""Keeps each player's learned voice in a file of its own."""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from voice99 import paths
from voice99.errors import UserError
from voice99.player.names import player_key
from voice99.player.voiceprint import FRAME_WIDTH, MOST_FRAMES, MOST_SURPRISE, Voiceprint
from voice99.store.text_file import MEGABYTE, read_text, reason, replace_bytes

FORMAT = 1
SIZE_LIMIT = 2 * MEGABYTE


class _Header(msgspec.Struct):
    format: int


class _File(_Header):
    player: str
    checksum: int
    imprints: Voiceprint


def path(player: str, suffix: str = ".json") -> Path:
    """The player's file. It is named by a digest, since a name may hold any character."""
    digest = hashlib.sha256(player_key(player).encode(errors="replace")).hexdigest()
    return paths.data_dir() / "voiceprints" / f"{digest[:16]}{suffix}"


def load(player: str) -> Voiceprint:
    """The player's learned voice, which is empty if none was learned. Raises `UserError`."""
    fault = "is damaged"
    with suppress(UserError, OSError, msgspec.DecodeError, RecursionError):
        if not path(player).exists():
            return ()
        text = read_text(path(player), "voice file", SIZE_LIMIT)
        if msgspec.json.decode(text, type=_Header).format != FORMAT:
            fault = "is for another version of voice99"
        elif _is_intact(kept := msgspec.json.decode(text, type=_File)):
            return kept.imprints
    raise UserError(f'Your voice file {fault}, so I listen without it: say "learn my voice" again.')


def save(player: str, voiceprint: Voiceprint) -> None:
    kept = _File(FORMAT, player, _checksum(voiceprint), voiceprint)
    try:
        path(player).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_bytes(path(player), msgspec.json.encode(kept))
    except OSError as error:
        raise UserError(
            f"I know your voice only until you quit, because it can't be saved: {reason(error)}."
        ) from None


def forget(player: str) -> bool:
    """Delete the player's learned voice, and say whether there was one."""
    try:
        path(player).unlink()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise UserError(
            f"Your voice file {path(player)} can't be deleted: {reason(error)}."
        ) from None
    return True


def was_offered(player: str) -> bool:
    """Whether the game has ever offered to learn this player's voice."""
    return os.access(path(player, ".offered"), os.F_OK)


def note_offer(player: str) -> None:
    with suppress(OSError):  # at worst, the lesson is offered once more
        path(player).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path(player, ".offered").touch()


def _checksum(voiceprint: Voiceprint) -> int:
    return zlib.crc32(b"".join(each.word.encode() + each.frames for each in voiceprint))


def _is_intact(kept: _File) -> bool:
    sizes = range(FRAME_WIDTH, (MOST_FRAMES + 1) * FRAME_WIDTH, FRAME_WIDTH)
    is_whole = all(
        len(each.frames) in sizes and 0 <= each.surprise <= MOST_SURPRISE for each in kept.imprints
    )
    return is_whole and kept.checksum == _checksum(kept.imprints)
