"""A sentence with slots is a constant for `str.format`, whose names the type checker can't see."""

import ast
from importlib import import_module
from pathlib import Path
from string import Formatter

import voice99

SOURCES = sorted(Path(voice99.__file__).parent.rglob("*.py"))
PHRASING = "voice99.language.phrasing"


def uses_of_sentences():
    """Each use of a phrasing constant: its place, its text, and the names that it is given."""
    for file in SOURCES:
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        modules = {
            each.asname or each.name: import_module(f"{PHRASING}.{each.name}")
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.module == PHRASING
            for each in node.names
        }
        given = {
            node.func.value: {keyword.arg for keyword in node.keywords}
            for node in nodes
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format"
        }
        own = import_module(f"{PHRASING}.{file.stem}") if file.parent.name == "phrasing" else None
        for node in nodes:
            match node:
                case ast.Attribute(ast.Name(module), name) if module in modules:
                    text = getattr(modules[module], name, None)
                case ast.Name(name, ast.Load()):
                    text = getattr(own, name, None)
                case _:
                    continue
            if isinstance(text, str):
                yield f"{file.name}:{node.lineno}", text, given.get(node, set())


def test_every_sentence_is_given_exactly_its_slots():
    uses = list(uses_of_sentences())
    assert any(names for _, _, names in uses)
    for place, text, names in uses:
        slots = {slot for _, slot, _, _ in Formatter().parse(text) if slot is not None}
        assert names == slots, place
