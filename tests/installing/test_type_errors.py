"""Compiled code refuses an argument of the wrong class, and says what it expected."""

from fractions import Fraction

import pytest

import bowers

pytestmark = pytest.mark.skipif(not bowers.COMPILED, reason="plain Python has no such checks")


@pytest.mark.parametrize("given", [3, bowers.Pass(), Fraction(1, 2)])
def test_a_wrong_argument_is_a_type_error_that_names_both_classes(given):
    with pytest.raises(TypeError, match=rf"Table object expected; got .*{type(given).__name__}$"):
        bowers.rules.CallRound().legal_moves(given)
