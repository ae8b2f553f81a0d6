import os

import pytest

from voice99.errors import UserError
from voice99.store.text_file import read_text
from voice99.store.toml_file import TomlError, parse

TEXT = 'name = "Zoë"\nrate = 200\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file.toml"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_reads_the_same(file, encoding, ending):
    file.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(file, "file", 1024) == TEXT


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"tokens\xa0=\xa04\r\n", "tokens\xa0=\xa04\n"),
        (b"a = \x93M\xfcller\x92s\x94\n", "a = \u201cMüller\u2019s\u201d\n"),
        (b"\xef\xbb\xbfa = 'Zo\xeb'\n", "a = 'Zoë'\n"),
        ('[cards]\n"Q♠" = 0\n'.encode(), '[cards]\n"Q♠" = 0\n'),
        (TEXT.encode() + bytes(99), TEXT),
        (TEXT.encode("utf-16") + bytes(98), TEXT),
    ],
    ids=["short", "curly quotes", "the wrong mark", "a symbol", "zeros", "wide, with zeros"],
)
def test_a_file_that_is_easy_to_misjudge(file, data, text):
    file.write_bytes(data)
    assert read_text(file, "file", 1024) == text


def test_a_file_cut_inside_a_letter_keeps_its_other_letters(file):
    file.write_bytes("ëë".encode()[:-1])
    assert read_text(file, "file", 1024) == "ë"


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"x" * 1025, "limit is 1 kilobyte"), (b"PK\3\4\0\0\1", "not text"), (bytes(99), "not text")],
)
def test_what_is_not_a_small_text_file_is_refused(file, data, message):
    file.write_bytes(data)
    with pytest.raises(UserError, match=message):
        read_text(file, "file", 1024)


def test_a_missing_file_and_a_folder_are_told_apart(file):
    with pytest.raises(UserError, match="There is no rules file"):
        read_text(file, "rules file", 1024)
    with pytest.raises(UserError, match="is a folder"):
        read_text(file.parent, "rules file", 1024)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_on_it(file):
    os.mkfifo(file)
    with pytest.raises(UserError, match="not an ordinary file"):
        read_text(file, "file", 1024)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hand-Size = 4", {"hand_size": 4}),
        ("  hand  size=4  ", {"hand_size": 4}),
        ('" HAND_SIZE " = 4', {"hand_size": 4}),
        ("[Card Effects]\nKS = { Skips = True }", {"card_effects": {"ks": {"skips": True}}}),
        ("talk = \u201cbrief\u201d", {"talk": "brief"}),
        ("listening = push to talk  # mine", {"listening": "push to talk"}),
        ("```toml\nrate = 1\n```", {"rate": 1}),
        ("adds\xa0=\xa0\u221210", {"adds": -10}),
        ('a = "it\u2019s = TRUE"\nb = FALSE', {"a": "it\u2019s = TRUE", "b": False}),
        ("a = [\n  1,\n  2,\n]\nb = True", {"a": [1, 2], "b": True}),
    ],
)
def test_harmless_slips_are_forgiven(file, text, expected):
    file.write_text(text, encoding="utf-8")
    assert parse(read_text(file, "file", 1024)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a = 1\nb = "open\nc = 2', "line 2: a closing quotation mark"),
        ("a = 1\n\nb: 2", "line 3: write a name, an equals sign"),
        ("a = 1\na = 2", "line 2: this is set twice"),
        ("rate = 1\nRate = 2", "sets 'rate' twice"),
        ("a = " + "[" * 9 + "]" * 9, "limit is 8 levels"),
        ("a = " + "[" * 20000, "limit is 8 levels"),
        ("a." * 30000 + "a = 1", "limit is 8 levels"),
        ("a = " + "9" * 9000, "far too long"),
    ],
    ids=range(8),
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(TomlError, match=message):
        parse(text)
