import importlib
import pickle

import pytest

import bowers
from bowers._core.errors import needing_extra

HUGE = ["x" * 2000, 1 << 5000, ("x",) * 999, type("N" * 999, (), {})()]
KINDS = ["IllegalMoveError", "RevokeError", "NotationError", "RecordError", "RulesetError"]


@pytest.mark.parametrize("name", KINDS)
def test_every_error_is_a_euchre_error_and_a_value_error(name):
    error = pickle.loads(pickle.dumps(getattr(bowers, name)("why")))
    assert isinstance(error, bowers.EuchreError)
    assert isinstance(error, ValueError)
    assert (type(error).__name__, str(error)) == (name, "why")


def test_a_revoke_is_an_illegal_move():
    assert issubclass(bowers.RevokeError, bowers.IllegalMoveError)


@pytest.mark.parametrize("value", HUGE, ids=["text", "number", "tuple", "class"])
def test_input_is_quoted_at_a_bounded_length(value):
    with pytest.raises((TypeError, ValueError)) as caught:
        bowers.FiveCard(target=value)
    assert len(str(caught.value)) < 120


def test_a_missing_extra_says_what_to_install():
    with needing_extra("jars"):
        assert importlib.import_module("pickle") is pickle
    with pytest.raises(ImportError, match=r"bowers\[jars\]"), needing_extra("jars"):
        importlib.import_module("bowers_absent_module")
