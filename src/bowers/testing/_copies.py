"""The promises that a game can be made again: from a record, view JSON, a pickle or a sample."""

import io
import pickle
from collections.abc import Callable
from random import Random
from types import FunctionType

from bowers import RecordError, State, View, dumps, loads, reveal, sample, view
from bowers._formats.view import find_witness
from bowers.testing._promises import Promise

MAX_REPEATS = 200


def check_copies(state: State, player: int) -> None:
    """Check every way of saving a state and one player's view of it."""
    rules, seen, whose = state.rules, view(state, player), f"player {player}'s view"
    is_importable = all(map(_has_importable_class, (rules, *rules.house_rules)))
    repickle = _repickle if is_importable else _repickle_in_place

    def check(promise: Promise, what: str, original: object, copy: Callable[[], object]) -> None:
        with promise.at_stake(state, f"saving and loading {what}"):
            same = copy() == original
        if not same:
            raise promise.broken(state, f"{what} came back different")

    check(Promise.RECORDS, "the game", state, lambda: loads(dumps(state), rules=rules))
    # Reading a view's JSON takes this search, and the JSON is not to blame if it fails.
    with Promise.SAMPLES.at_stake(state, f"sampling {whose}"):
        find_witness(seen._sight)
    check(Promise.VIEW_JSON, whose, seen, lambda: View.from_json(seen.to_json(), rules=rules))
    check(Promise.PICKLES, "the state", state, lambda: repickle(state))
    check(Promise.PICKLES, whose, seen, lambda: repickle(seen))


def check_name(state: State) -> None:
    """Check that a record, loaded without ``rules``, gives the same ruleset or none."""
    with Promise.RECORDS.at_stake(state, "loading the game by its ruleset's name"):
        try:
            found = loads(dumps(state)).rules
        except RecordError:
            return
    if found != state.rules:
        home = type(found).__module__
        raise Promise.RECORDS.broken(state, f"without rules=, it loads as {found!r} from {home}")


def _has_importable_class(value: object) -> bool:
    try:
        pickle.dumps(type(value))
    except (pickle.PicklingError, AttributeError):
        return False
    return True


def _repickle(value: object) -> object:
    return pickle.loads(pickle.dumps(value))


def _repickle_in_place(value: object) -> object:
    """Pickle the data but not the code, which has no name that pickle could look up."""
    code: list[object] = []

    class Pickler(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            if not isinstance(obj, type | FunctionType):
                return None
            code.append(obj)
            return len(code) - 1

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: int) -> object:
            return code[pid]

    data = io.BytesIO()
    Pickler(data).dump(value)
    return Unpickler(io.BytesIO(data.getvalue())).load()


def check_samples(state: State, player: int, rng: Random) -> State:
    """Check the samples of one view, and return one of them."""
    first = _fitting_sample(state, player, rng)
    table = reveal(first).zones
    # A view may leave no doubt. But if a sample is wrong, at least two tables fit.
    if table != reveal(state).zones and all(
        reveal(_fitting_sample(state, player, rng)).zones == table for _ in range(MAX_REPEATS)
    ):
        raise Promise.SAMPLES.broken(
            state, f"{MAX_REPEATS} samples of player {player}'s view all place the cards alike"
        )
    return first


def _fitting_sample(state: State, player: int, rng: Random) -> State:
    seen = view(state, player)
    with Promise.SAMPLES.at_stake(state, f"sampling player {player}'s view"):
        guess = sample(seen, rng)
    if view(guess, player) != seen:
        raise Promise.SAMPLES.broken(state, f"a sample does not give player {player}'s view back")
    return guess
