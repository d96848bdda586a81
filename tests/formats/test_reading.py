"""Records and views are read alike: loosely in form, and strictly in substance."""

import json
import re
import tracemalloc

import pytest

import bowers
from bowers import RecordError
from tests.formats.documents import MISSING, edited, stored, stored_text
from tests.helpers import each_variant

LOADERS = {"record": bowers.loads, "view": bowers.View.from_json}
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
NAMES = dict(zip("CDHS", ["clubs", "Diamonds", "HEARTS", "spade"], strict=True))
both_kinds = pytest.mark.parametrize("kind", LOADERS)


def respelled(text):
    """Write cards, suits and moves as a person might."""
    text = re.sub(
        r"\b([7-9TJQKA])([CDHS])\b", lambda m: m[1].replace("T", "10") + SYMBOLS[m[2]], text
    )
    text = re.sub(r'\b([CDHS])"', lambda m: NAMES[m[1]] + '"', text)
    for old, new in [("order-up", "Pick it up"), ("play ", " PLAY  "), ("discard ", "Discard  ")]:
        text = text.replace(f'"{old}', f'"{new}')
    return text


@both_kinds
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_document_loads_as_editors_save_it(kind, encoding):
    load, document = LOADERS[kind], stored("five-card", kind)
    saved = respelled(json.dumps(document, indent="\t", sort_keys=True)).replace("\n", "\r\n")
    assert load(saved.encode(encoding)) == load("\ufeff" + saved) == load(json.dumps(document))


@both_kinds
@each_variant
def test_other_spellings_of_cards_and_moves_load_the_same(kind, variant):
    text = stored_text(variant.name, kind)
    assert "♠" in respelled(text)
    assert LOADERS[kind](respelled(text)) == LOADERS[kind](text)


@both_kinds
def test_whole_numbers_may_have_a_point(kind):
    load, text = LOADERS[kind], stored_text("dummy", kind)
    pointed = json.dumps(json.loads(text, parse_int=float))
    assert load(pointed) == load(pointed, rules=bowers.Dummy()) == load(text)


@both_kinds
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "the text is empty"),
        (b"", "the text is empty"),
        ('{"format": ', "not valid JSON.*line 1 column 12"),
        ("{} {}", "not valid JSON"),
        ("[]", "names no format"),
        ('{"format": "pgn"}', "its format is 'pgn'"),
        ('{"seed": 1, "seed": 2}', "'seed' appears twice"),
        (b'{"format": "\xe9"}', "byte 12 is not valid UTF-8"),
        pytest.param("9" * 5000, "not valid JSON", id="endless number"),
        pytest.param("[" * 16 + "]" * 16, "names no format", id="deepest"),
        pytest.param("[" * 17 + "]" * 17, "the limit is 16 levels", id="too deep"),
        pytest.param('{"a":' * 100_000, "the limit is 16 levels", id="endless objects"),
        pytest.param(r'["\\", ' + "[" * 100_000, "the limit is 16 levels", id="after a backslash"),
        pytest.param(r'["\"' + "[" * 20 + '"]', "names no format", id="brackets in text"),
    ],
)
def test_text_that_is_no_document_is_refused(kind, text, message):
    with pytest.raises(RecordError, match=message):
        LOADERS[kind](text)


@both_kinds
def test_text_over_the_size_limit_is_refused_unread(kind):
    with pytest.raises(RecordError, match="the limit is 64 MiB"):
        LOADERS[kind](bytes(64 * 2**20 + 1))


def test_memory_stays_in_proportion_to_the_text():
    text = '["' + r"\n" * 200_000 + '"]'
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match="names no format"):
            bowers.loads(text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(text)


@both_kinds
def test_a_newer_version_asks_for_an_upgrade_whatever_else_it_holds(kind):
    newer = edited(stored("dummy", kind), {"version": 5, "rules": MISSING, "clocks": [60, 60]})
    with pytest.raises(RecordError, match=r"version 5 .* newer .* upgrade bowers"):
        LOADERS[kind](newer)


@both_kinds
@pytest.mark.parametrize("version", [0, "1", 1.5, True, None])
def test_a_version_is_a_positive_integer(kind, version):
    with pytest.raises(RecordError, match=r"^version: expected an integer"):
        LOADERS[kind](edited(stored("dummy", kind), {"version": version}))


def test_a_view_and_a_record_are_not_taken_for_each_other():
    with pytest.raises(RecordError, match="its format is 'bowers-view'"):
        bowers.loads(stored_text("dummy", "view"))
    with pytest.raises(RecordError, match="its format is 'bowers-record'"):
        bowers.View.from_json(stored_text("dummy", "record"))


@both_kinds
def test_text_bytes_and_a_bytearray_load_alike(kind):
    load, text = LOADERS[kind], stored_text("dummy", kind)
    assert load(text) == load(text.encode()) == load(bytearray(text.encode()))


@both_kinds
def test_a_parsed_document_is_not_text(kind):
    with pytest.raises(TypeError, match=r"str.* bytes"):
        LOADERS[kind](stored("dummy", kind))
