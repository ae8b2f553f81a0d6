"""Commands that change a setting, made from its declaration. A name is read by `free_text`."""

from collections.abc import Callable, Iterator

from voice99.language.commands import Adjust, Command
from voice99.language.grammar.templates import Numbers, Templates
from voice99.player.setting_kinds import Kind, Scale, Way
from voice99.player.settings import KINDS, Settings

_SET = "[/(set|change|turn) [the]]"
_TURN = "[/(turn|switch) [the]]"
_MOST = "(max|maximum/full/highest/top)"
_LEAST = "(minimum/min/lowest)"
# How any setting is changed by what it is called.
_BY_NAME: dict[object, str] = {
    "up": _SET + " {0} up / (turn up|increase|raise) [the] {0}",
    "down": _SET + " {0} down / (turn down|decrease|lower|reduce) [the] {0}",
    True: _TURN + " {0} on / (turn on|switch on|enable) [the] {0}",
    False: _TURN + " {0} off / (turn off|switch off|disable) [the] {0} / no {0}",
}


def ways() -> dict[Adjust, Way]:
    """Every change that has words of its own."""
    return {change: way for key in KINDS for change, way, _ in _ways_of(key, KINDS[key])}


def _ways_of(key: str, kind: Kind) -> Iterator[tuple[Adjust, Way, object]]:
    if kind.up and kind.down:
        yield Adjust(key, 1), kind.up, "up"
        yield Adjust(key, -1), kind.down, "down"
    for mode, way in kind.modes.items():
        yield Adjust(key, value=mode), way, mode


def _meanings(key: str, kind: Kind) -> Iterator[tuple[str, Command | Callable[..., Command]]]:
    for change, way, direction in _ways_of(key, kind):
        by_name = _BY_NAME[direction].format(kind.names) if kind.names else ""
        yield f"{way.typed} | {way.phrases} | {by_name}", change
    if isinstance(kind, Scale):
        template = f"{_SET} {kind.names} [/to/up to/down to] <value:{key}> [/({kind.unit})]"
        yield template, lambda value: Adjust(key, value=value)
        for towards, step in (("up", 1), ("down", -1)):
            verbs = "(increase|raise)" if step > 0 else "(decrease|lower|reduce)"
            yield (
                f"{kind.typed} {towards} by <by>"
                f" / {_SET} {kind.names} {towards} [by] <by> [{kind.unit}]"
                f" / (turn {towards}|{verbs}) [the] {kind.names} [by] <by> [{kind.unit}]",
                lambda by, step=step: Adjust(key, step, by=by),
            )
        for ends, value in ((_MOST, kind.allowed[-1]), (_LEAST, kind.by_command[0])):
            yield (
                f"{ends} {kind.typed} / {ends} {kind.names}"
                f" / {_SET} {kind.names} [[up|down] to|at] [the] {ends}",
                Adjust(key, value=value),
            )
        default = Adjust(key, value=getattr(Settings(), key))
        yield f"/ (normal|default|usual) {kind.names}", default


ADJUSTMENTS = Templates[Command](
    {
        **{each: meaning for key in KINDS for each, meaning in _meanings(key, KINDS[key])},
        "/ turn it up [by] <by> / louder by <by>": lambda by: Adjust("speech_volume", 1, by=by),
        "/ turn it down [by] <by> / quieter by <by>": lambda by: Adjust("speech_volume", -1, by=by),
        "/ turn it all the way up": Adjust("speech_volume", value=100),
        "/ half volume": Adjust("speech_volume", value=50),
        "/ <value:rate> words (a|per) minute": lambda value: Adjust("rate", value=value),
    },
    by=Numbers((5, 10, 20)),
    **{key: Numbers(kind.listened_for) for key, kind in KINDS.items() if isinstance(kind, Scale)},
)
