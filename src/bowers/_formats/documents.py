"""What records and views share as JSON documents: their versions, and how they are read.

Nothing is trusted, and every fault becomes a RecordError that says where it is.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate
from typing import TypeVar

import attrs

from bowers._core.arguments import clip, listing, quote
from bowers._core.bits import CARD_COUNT
from bowers._core.cards import JOKER, Card, Suit
from bowers._core.errors import EuchreError, RecordError
from bowers._core.notation import parse_card, parse_suit
from bowers._engine.ledger import THROWN_IN, Ledger
from bowers._engine.slots import NOBODY
from bowers._rules.ruleset import Ruleset

CHECKED_VERSION = 4  # From here on, a document says how its game was played.
LATEST_VERSION = 4
MAX_SIZE = 64 * 2**20
MAX_DEPTH = 16
MAX_NUMBER = 10**15

T = TypeVar("T")

_ADDED_IN = {"resigned": 3, "played_as": 4}
_DEPTH_CHANGE = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_NOT_BRACKETS = bytes(byte for byte in range(128) if byte not in _DEPTH_CHANGE)


@attrs.define
class Node:
    """A JSON value, and the path to it for error messages."""

    value: object
    path: str

    def fault(self, message: str) -> RecordError:
        """Make an error about this value."""
        return RecordError(f"{self.path}: {message}" if self.path else message)

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Report the library's other errors as faults of this value."""
        try:
            yield
        except EuchreError as error:
            raise self.fault(str(error)) from None

    def mapping(self) -> dict[str, object]:
        """Read an object with any keys."""
        return self._expect(dict, "an object")

    def fields(self, *required: str, optional: Collection[str] = ()) -> dict[str, Node]:
        """Read an object with known keys. A missing optional one reads as null."""
        found = self.mapping()
        known = (*required, *optional)
        for key in required:
            if key not in found:
                raise self.fault(f"the key {key!r} is missing")
        for key in found:
            if key not in known:
                raise self.fault(f"unknown key {quote(key)}; expected {listing(known)}")
        prefix = f"{self.path}, " if self.path else ""
        return {key: Node(found.get(key), prefix + key) for key in known}

    def items(self, each: str, most: int | None = None) -> Iterator[Node]:
        """Read a list. Its items' paths end like ``hand 1``."""
        found = self._expect(list, "a list")
        if most is not None and len(found) > most:
            raise self.fault(f"expected at most {most:,} items, not {len(found):,}")
        prefix = "".join(self.path.rpartition(", ")[:2])
        return (Node(item, f"{prefix}{each} {number}") for number, item in enumerate(found, 1))

    def text(self) -> str:
        """Read a string."""
        return self._expect(str, "text")

    def flag(self) -> bool:
        """Read true or false."""
        return self._expect(bool, "true or false")

    def integer(self, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
        """Read a whole number in a range."""
        number = Node(as_integer(self.value), self.path)._expect(int, "an integer")
        if not least <= number <= most:
            raise self.fault(f"expected an integer from {least} to {most}, not {quote(number)}")
        return number

    def player(self) -> int:
        """Read 0 or 1."""
        return self.integer(0, 1)

    def pair(self, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> tuple[int, int]:
        """Read a number for each player."""
        found = self._expect(list, "a pair of integers")
        if len(found) != 2:
            raise self.fault(f"expected a pair of integers, not {len(found)} items")
        first, second = (Node(item, self.path).integer(least, most) for item in found)
        return first, second

    def parsed(self, parse: Callable[[str], T]) -> T:
        """Read a string, and parse it."""
        text = self.text()
        try:
            return parse(text)
        except EuchreError as error:
            raise self.fault(str(error)) from None

    def card(self) -> Card:
        """Read a card."""
        return self.parsed(parse_card)

    def cards(self) -> tuple[Card, ...]:
        """Read a list of cards."""
        return tuple(item.card() for item in self.items("card", most=CARD_COUNT))

    def suit(self) -> Suit:
        """Read a suit."""
        return self.parsed(parse_suit)

    def or_none(self, read: Callable[[Node], T]) -> T | None:
        """Read a value that may be null."""
        return None if self.value is None else read(self)

    def _expect(self, kind: type[T], description: str) -> T:
        if type(self.value) is not kind:
            names: dict[type, str] = {list: "a list", dict: "an object", type(None): "null"}
            found = names.get(type(self.value)) or quote(self.value)
            raise self.fault(f"expected {description}, not {found}")
        return self.value


def as_integer(value: object) -> object:
    """Turn a number such as ``10.0`` into an ``int``, since JSON does not tell them apart."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def version_for(rules: Ruleset, ledger: Ledger) -> int:
    """Return the earliest version that can hold a game, so that the most readers take it."""
    if rules._edition is not None:
        return CHECKED_VERSION
    if ledger.resigned != NOBODY:
        return 3
    line: Ledger | None = ledger
    while line is not None and line.ending != THROWN_IN:
        line = line.previous
    # A plug-in can use the joker, or throw a hand in, without any house rule.
    return 2 if rules.house_rules or JOKER in rules.deck or line is not None else 1


def open_document(data: object, name: str, *keys: str) -> dict[str, Node]:
    """Return the fields of some JSON, if it is of a format and version that this release reads."""
    root = Node(_parse(_decode(data)), "")
    found = root.value.get("format") if isinstance(root.value, dict) else None
    if found != name:
        detail = "it names no format" if found is None else f"its format is {quote(found)}"
        raise RecordError(f"this is not a {name} document: {detail}")
    written = Node(root.mapping().get("version"), "version").integer(1)
    if written > LATEST_VERSION:
        raise RecordError(
            f"this is version {written} of the {name} format, which is newer than this "
            f"release reads (version {LATEST_VERSION}): upgrade bowers"
        )
    added = [key for key, version in _ADDED_IN.items() if written >= version]
    return {key: Node(None, key) for key in _ADDED_IN} | root.fields(*keys, optional=added)


def _decode(data: object) -> str:
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"expected JSON as str or bytes, not {quote(data)}")
    if len(data) > MAX_SIZE:
        raise RecordError(f"the text is too large: the limit is {MAX_SIZE // 2**20} MiB")
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise RecordError(f"byte {error.start} is not valid UTF-8, UTF-16 or UTF-32") from None


def _parse(text: str) -> object:
    if not text.strip():
        raise RecordError("the text is empty")
    if _depth(text) > MAX_DEPTH:
        raise RecordError(f"the JSON is nested too deeply: the limit is {MAX_DEPTH} levels")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(f"this is not valid JSON: {clip(str(error), 120)}") from None


def _depth(text: str) -> int:
    """Return how deeply brackets nest outside strings, without a Python step for each."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    outside = "".join(unescaped.split('"')[::2])
    brackets = outside.encode("ascii", "ignore").translate(None, _NOT_BRACKETS)
    return max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)), default=0)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(f"the key {quote(key)} appears twice in one object")
        found[key] = value
    return found
