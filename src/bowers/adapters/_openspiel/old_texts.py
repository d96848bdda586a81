"""What is needed to open the text that OpenSpiel serialised under releases 1.0 to 1.2.

That text has the hand's whole history, as today's does. But it also has a pickle that names
a private function, and it labels a custom ruleset by another digest.
"""

import hashlib
import sys
import types
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Final

from bowers._formats.rules import write_rules
from bowers._rules.ruleset import Ruleset

# Where each release kept `_replay(label, actions)`.
_MODULES: Final = {
    "1.0": "bowers.adapters._hand",
    "1.1": "bowers.adapters._episode",
    "1.2": "bowers.adapters._openspiel.episode",
}


def provide_old_modules() -> None:
    """Let the old pickles load. Each then gives only the release that wrote it."""
    for release, name in _MODULES.items():
        module = sys.modules[name] = types.ModuleType(name)
        vars(module)["_replay"] = partial(_release_only, release)


def _release_only(release: str, _label: str, _actions: object) -> str:
    return release


def writer_of(attributes: Mapping[str, Any]) -> str:
    """Return the old release that wrote the attributes of a state, or else empty text."""
    return str(attributes.get("_hand", ""))


def old_digests(rules: Ruleset) -> Iterator[str]:
    """Yield each digest by which those releases may have labelled a custom ruleset."""
    own, *others = [(type(v).__module__, type(v).__qualname__) for v in (rules, *rules.house_rules)]
    for written in _old_entries(rules):
        facts = (
            (*own, written, *others),
            (rules.deck, rules.layout, rules.tricks, rules.scoring),
            (list(rules._plan.phase_names), [str(move) for move in rules.all_moves]),
        )
        yield hashlib.blake2b(repr(facts).encode(), digest_size=8).hexdigest()


def _old_entries(rules: Ruleset) -> Iterator[dict[str, object]]:
    """Yield a ruleset's JSON, as it is today and with any one class's mark of "custom" turned.

    The mark depends on which names were built in or installed when the text was written.
    """
    today: Any = write_rules(rules)
    entries = [today, *today.get("house_rules", [])]
    for turned in [None, *entries]:
        first, *house = [_marked(e, ("custom" in e) != (e is turned)) for e in entries]
        yield first | ({"house_rules": house} if house else {})


def _marked(entry: Mapping[str, object], is_custom: bool) -> dict[str, object]:
    mark = {"custom": True} if is_custom else {}
    return {"name": entry["name"], "settings": entry["settings"], **mark}
