import importlib
import pickle

import pytest

import bowers
from bowers._core.arguments import listing, quote
from bowers._core.errors import needing_extra

KINDS = ["IllegalMoveError", "RevokeError", "NotationError", "RecordError", "RulesetError"]


@pytest.mark.parametrize("name", KINDS)
def test_every_error_is_a_euchre_error_and_a_value_error(name):
    error = pickle.loads(pickle.dumps(getattr(bowers, name)("why")))
    assert isinstance(error, bowers.EuchreError)
    assert isinstance(error, ValueError)
    assert (type(error).__name__, str(error)) == (name, "why")


def test_a_revoke_is_an_illegal_move():
    assert issubclass(bowers.RevokeError, bowers.IllegalMoveError)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("JH", "'JH'"),
        ("x" * 41, f"'{'x' * 40}'..."),
        (None, "None"),
        (1.5, "1.5"),
        (1 << 64, "a huge number"),
        (["secret"], "a value of type list"),
        (bowers.Pass, "the class Pass"),
        (type("N" * 99, (), {})(), f"a value of type {'N' * 40}..."),
    ],
)
def test_input_is_quoted_at_a_bounded_length(value, text):
    assert quote(value) == text


def test_a_listing_reads_as_prose_and_stops_at_twelve():
    assert [listing(range(n)) for n in range(4)] == ["nothing", "0", "0 or 1", "0, 1 or 2"]
    assert listing(range(20), "and").endswith("10, 11 and 8 more")


def test_a_missing_extra_says_what_to_install():
    with needing_extra("jars"):
        assert importlib.import_module("pickle") is pickle
    with pytest.raises(ImportError, match=r"bowers\[jars\]"), needing_extra("jars"):
        importlib.import_module("bowers_absent_module")
