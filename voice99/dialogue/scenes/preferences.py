"""Changes a setting on command: a number on a scale, one of a few modes, or a name."""

from typing import Any

from msgspec.structs import replace

from voice99.console.board import Choice, option
from voice99.dialogue.effects import ChangeSettings
from voice99.dialogue.stage import Stage
from voice99.language.commands import Adjust
from voice99.language.phrasing import general
from voice99.player.names import NAME_RULE, tidy_name
from voice99.player.setting_kinds import KINDS, Kind, Scale
from voice99.player.settings import Settings
from voice99.text.english import best_name


def adjust(stage: Stage, command: Adjust) -> None:
    kind = KINDS[command.setting]
    if isinstance(kind, Scale):
        _move_on_scale(stage, command, kind)
    elif kind.modes:
        _choose_mode(stage, command, kind)
    elif command.setting != "name":
        _choose_by_name(stage, command)
    elif name := tidy_name(str(command.value or "")):
        hello = general.greeting(name, keeps_statistics=not stage.equipment.in_browser)
        _change(stage, "name", name, hello)
    else:
        stage.say.refuse(NAME_RULE)


def list_names(stage: Stage, *settings: str) -> None:
    for setting in settings:
        stage.say.answer(general.names_to_choose(setting, _names(stage, setting)))


def options(settings: Settings) -> list[Choice]:
    """List every setting that Left and Right can change. Enter does what Right does."""
    choices = []
    for key, kind in KINDS.items():
        modes = list(kind.modes)
        if kind.up and kind.down:
            less, more = kind.down.typed, kind.up.typed
        elif modes:
            place = modes.index(getattr(settings, key))
            less, more = (kind.modes[modes[(place + way) % len(modes)]].typed for way in (-1, 1))
        else:
            continue
        label, value = general.setting_entry(key, settings)
        choices.append(Choice(label, value, f"{label}: {value}", more, less=less, more=more))
    return [*choices, option("Back")]


def _change(stage: Stage, setting: str, value: Any, confirmation: str) -> None:
    if getattr(stage.settings, setting) != value:
        stage.settings = replace(stage.settings, **{setting: value})
        stage.emit(ChangeSettings(stage.settings, {setting: value}))
    stage.say.answer(confirmation)
    stage.scene.setting_changed(setting)


def _move_on_scale(stage: Stage, command: Adjust, scale: Scale) -> None:
    allowed = scale.by_command
    now: int = getattr(stage.settings, command.setting)
    if isinstance(command.value, bool):
        wanted = (now or getattr(Settings(), command.setting)) if command.value else 0
    elif isinstance(command.value, int):
        wanted = command.value
    else:
        step = scale.step if command.by is None else command.by
        wanted = min(max(now + command.step * step, allowed[0]), allowed[-1])
    reply = general.on_scale(scale, wanted, allowed)
    if wanted in allowed:
        _change(stage, command.setting, wanted, reply)
    else:
        stage.say.refuse(reply)


def _choose_mode(stage: Stage, command: Adjust, kind: Kind) -> None:
    modes = list(kind.modes)
    start = getattr(stage.settings, command.setting) if command.value is None else command.value
    mode = modes[min(max(modes.index(start) + command.step, 0), len(modes) - 1)]
    _change(stage, command.setting, mode, kind.modes[mode].reply)


def _choose_by_name(stage: Stage, command: Adjust) -> None:
    setting, names = command.setting, _names(stage, command.setting)
    if command.value is None:
        now = best_name(getattr(stage.settings, setting), names)
        place = (names.index(now) if now else 0) + command.step
        name = names[place % len(names)] if names else None
    else:
        name = str(command.value) and best_name(str(command.value), names)
    if name is None:
        stage.say.refuse(general.names_to_choose(setting, names, after_a_miss=True))
    else:
        _change(stage, setting, name, general.name_chosen(setting, name))


def _names(stage: Stage, setting: str) -> list[str]:
    have = stage.equipment
    names = {"voice": have.voices, "speaker": have.speakers, "microphone": have.microphones}
    return list(names[setting]())
