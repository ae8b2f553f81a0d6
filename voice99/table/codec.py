"""Turns values into JSON and back, for stored data and for the wire.

A dataclass, a Struct or a named tuple becomes an object with its fields' names. Where a value may
be one of several classes, "type" holds the class's name in snake case. Unknown keys are ignored
and a missing key takes its default, so fields can be added within a format. Nothing is coerced.

msgspec does the JSON and checks the types. This module adds two things that the game's public
types need, and msgspec lacks: named tuples as objects, and unions of dataclasses.
"""

import re
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, partial
from types import NoneType
from typing import Any, TypedDict, TypeVar, cast, get_args, get_origin, get_type_hints, overload

import msgspec

FORMAT = 1

T = TypeVar("T")
_Conversion = Callable[[Any], Any]

# Cards are the only type that msgspec needs a hook for. They are a subclass of `str`.
_write_json = msgspec.json.Encoder(enc_hook=str.__str__).encode


class MalformedError(ValueError):
    """The data is not what it should be."""


class NewerFormatError(MalformedError):
    """The data comes from a later release."""


def encode(value: object, kind: object = None) -> bytes:
    """`value` as UTF-8 JSON. Give `kind` when it will be decoded as a union."""
    return _write_json(_writer(kind or type(value))(value))


@overload
def decode(data: bytes | str, kind: type[T]) -> T: ...
@overload
def decode(data: bytes | str, kind: object) -> Any: ...
def decode(data: bytes | str, kind: object) -> Any:
    """The `kind` of value that `data` holds. Its types are checked, but not its meaning."""
    return _read(_parse(data), kind)


def pack(value: object, *, version: int = FORMAT) -> bytes:
    """`value` as JSON that also gives the version of its format, for storing."""
    return _write_json({"format": version, "value": msgspec.Raw(encode(value))})


def unpack(data: bytes | str, kind: type[T], *, newest: int = FORMAT) -> T:
    """The value that `pack` stored, in any format up to `newest`."""
    match _parse(data):
        case {"format": int(version)} if version > newest:
            raise NewerFormatError(f"format {version} is newer than format {newest}")
        case {"format": int(version), "value": value} if version >= FORMAT:
            return cast(T, _read(value, kind))
    raise MalformedError("no format version")


def tag(cls: type) -> str:
    """The name under "type" that stands for this class in a union."""
    return re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()


def _parse(data: bytes | str) -> object:
    try:
        return msgspec.json.decode(data)
    except (ValueError, RecursionError) as error:
        raise MalformedError("not JSON") from error


def _read(plain: object, kind: Any) -> Any:
    try:
        return _reader(kind)(plain)
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        raise MalformedError(f"not a valid {getattr(kind, '__name__', 'message')}") from error


def _checker(kind: Any) -> _Conversion:
    """The function that has msgspec alone make a `kind` of value from parsed JSON."""
    return partial(msgspec.convert, type=kind, dec_hook=_card)


@cache
def _card(kind: type[str], code: str) -> str:
    return kind(code)


@cache
def _needs_help(kind: Any) -> bool:
    """Whether `kind` is or holds a named tuple, or a union of classes."""
    parts = get_type_hints(kind).values() if _is_record(kind) else get_args(kind)
    is_choice = sum(map(_is_record, get_args(kind))) > 1
    return hasattr(kind, "_fields") or is_choice or any(map(_needs_help, parts))


def _is_record(kind: Any) -> bool:
    return isinstance(kind, msgspec.StructMeta) or is_dataclass(kind)


@cache
def _reader(kind: Any) -> _Conversion:
    """The function that makes a `kind` of value from parsed JSON."""
    if not _needs_help(kind):
        return _checker(kind)
    if get_origin(kind) is tuple:
        read_item = _reader(get_args(kind)[0])
        return lambda plain: tuple(map(read_item, msgspec.convert(plain, list)))
    if members := get_args(kind):
        readers = {tag(each): _reader(each) for each in members if each is not NoneType}
        return partial(_read_union, readers, NoneType in members)
    hints = get_type_hints(kind)
    readers = {name: _reader(hint) for name, hint in hints.items() if _needs_help(hint)}
    # msgspec checks all the other fields in one call.
    shape = TypedDict("shape", hints | dict.fromkeys(readers, Any), total=False)  # type: ignore[misc]
    check = _checker(shape)

    def read(plain: object) -> object:
        fields = check(plain)
        for name, read_field in readers.items():
            if name in fields:
                fields[name] = read_field(fields[name])
        return kind(**fields)

    return read


def _read_union(readers: dict[str, _Conversion], optional: bool, plain: Any) -> object:
    """In a union that includes None, a "type" that is not known here is read as None."""
    if optional and plain is None:
        return None
    name = plain["type"] if len(readers) > 1 else next(iter(readers))
    return None if optional and name not in readers else readers[name](plain)


@cache
def _writer(kind: Any, tagged: bool = False) -> _Conversion:
    """The function that turns a `kind` of value into one that msgspec writes as described above."""
    if not tagged and not _needs_help(kind):
        return lambda value: value
    if get_origin(kind) is tuple:
        write_item = _writer(get_args(kind)[0])
        return lambda value: list(map(write_item, value))
    if members := set(get_args(kind)) - {NoneType}:
        by_class = {each: _writer(each, tagged=len(members) > 1) for each in members}
        return lambda value: None if value is None else by_class[type(value)](value)
    hints, label = get_type_hints(kind), {"type": tag(kind)} if tagged else {}
    writers = {name: _writer(hint) for name, hint in hints.items() if _needs_help(hint)}

    def write(value: object) -> object:
        fields: dict[str, object] = {**label}
        for name in hints:
            field = getattr(value, name)
            fields[name] = writers[name](field) if name in writers else field
        return fields

    return write
