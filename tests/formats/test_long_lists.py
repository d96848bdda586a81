"""A list is refused at its first wrong item, however long it goes on."""

import gc
import sys

import pytest

import bowers
from tests.formats.documents import edited, stored

LOADERS = {"record": bowers.loads, "view": bowers.View.from_json}


def lists_in(value, path=()):
    """Yield the path to each list, going into only the first item of any."""
    if isinstance(value, list):
        yield ".".join(path)
        value = dict(enumerate(value[:1]))
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from lists_in(inner, (*path, str(key)))


def calls_to_refuse(kind, text, **options):
    """Count the calls of functions, Python's and C's, that it takes to refuse a document."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    usual = sys.getprofile()
    gc.disable()  # Hypothesis has the collector call back, which would be counted.
    sys.setprofile(count)
    try:
        with pytest.raises(bowers.RecordError):
            LOADERS[kind](text, **options)
    finally:
        sys.setprofile(usual)
        gc.enable()
    return calls


PLACES = [
    (name, kind, path)
    for name, kind in [("dummy", "record"), ("draw", "record"), ("tableau", "view")]
    for path in [*lists_in(stored(name, kind)), "rules.settings.target", "rules.settings.other"]
]


@pytest.mark.parametrize(("name", "kind", "path"), PLACES)
def test_the_work_does_not_grow_with_a_list_of_zeros(name, kind, path):
    short, long = (edited(stored(name, kind), {path: [0] * size}) for size in (300, 30_000))
    for options in ({}, {"rules": bowers.find_ruleset(name)()}):
        usual = calls_to_refuse(kind, short, **options)
        assert calls_to_refuse(kind, long, **options) < usual + 300


@pytest.mark.parametrize("kind", LOADERS)
@pytest.mark.parametrize("item", [0, {"name": "joker", "settings": {}}])
def test_house_rules_are_read_no_further_than_a_wrong_or_repeated_one(kind, item):
    text = edited(stored("dummy", kind, 2), {"rules.house_rules": [item] * 1000})
    with pytest.raises(bowers.RecordError, match=r"house rule (1: expected|2: 'joker' is given)"):
        LOADERS[kind](text)


@pytest.mark.parametrize("item", [[], [[0]], "", None])
def test_nor_does_it_grow_with_a_list_of_other_things(item):
    record = stored("draw", "record")
    short, long = (
        calls_to_refuse("record", edited(record, {"next_decks": [item] * size}))
        for size in (300, 30_000)
    )
    assert long < short + 300


@pytest.mark.parametrize(
    ("path", "items"),
    [
        ("hands", [{"deck": "", "moves": []}]),
        ("next_decks", [""]),
        ("start.results", stored("dummy", "record")["start"]["results"][:1]),
    ],
)
def test_items_of_the_right_shape_are_not_read_past_a_wrong_one(path, items):
    def calls_after_parsing(size):
        changes = {path: items * size, "seed": None}
        text = edited(stored("dummy", "record"), changes)
        with pytest.raises(bowers.RecordError, match=r"(hand|deck|result) 1\b"):
            bowers.loads(text)
        only_parsed = edited(stored("dummy", "record"), changes | {"version": 0})
        return calls_to_refuse("record", text) - calls_to_refuse("record", only_parsed)

    assert calls_after_parsing(1000) < calls_after_parsing(10) + 300
