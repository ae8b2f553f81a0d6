"""What is said of the settings. The reply to choosing a mode is in `player.settings`."""

from collections.abc import Sequence

from voice99.player.setting_kinds import KINDS, Scale
from voice99.player.settings import Settings
from voice99.text.english import listed

MOST_LISTED = 12  # names that are read out, since a system can have a hundred voices


def describe(settings: Settings) -> str:
    modes = (KINDS[key].modes[getattr(settings, key)].reply for key in ("talk", "listening"))
    return (
        f"The rate is {settings.rate}, the volume {settings.speech_volume},"
        f" and the sound volume {settings.sound_volume}."
        f" The voice is {settings.voice or 'the default'}. {' '.join(modes)}"
        " To browse them all, press Down. Left and Right change one, and Escape closes them."
    )


def entry(key: str, settings: Settings) -> tuple[str, str]:
    """A setting's label and value, for the list that Up and Down go through."""
    kind, value = KINDS[key], getattr(settings, key)
    label = kind.spoken if isinstance(kind, Scale) else key.replace("_", " ").capitalize()
    if isinstance(value, bool):
        return label, "on" if value else "off"
    return label, "the default" if value == "" else str(value)


def on_scale(scale: Scale, value: int, allowed: range) -> str:
    if value not in allowed:
        return f"{scale.spoken} goes from {allowed[0]} to {allowed[-1]}."
    limit = {allowed[0]: ", the lowest", allowed[-1]: ", the highest"}.get(value, "")
    return f"{scale.spoken} {value}{limit}."


def chosen(setting: str, name: str) -> str:
    return f"{setting.capitalize()}: {name or 'the default'}."


def names(setting: str, known: Sequence[str], *, after_a_miss: bool = False) -> str:
    if not known:
        return f"There is no {setting} to choose from."
    more = [f"{len(known) - MOST_LISTED} more"] if len(known) > MOST_LISTED else []
    return f"There is no {setting} of that name. " * after_a_miss + (
        f"{setting.capitalize()}s: {listed([*known[:MOST_LISTED], *more])}."
        f' Say "next {setting}", or type "{setting}" and a name.'
    )


def hello(name: str, *, keeps_statistics: bool) -> str:
    return f"Hello, {name}." + " Your games now count under that name." * keeps_statistics
