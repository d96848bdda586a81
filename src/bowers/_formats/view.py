"""A view's JSON form.

Reading trusts nothing: it looks for a game that gives the view, and then compares every
field with what that game's view says.
"""

import contextlib
import json
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from bowers._beliefs.sampler import Sampler
from bowers._core.arguments import listing, quote
from bowers._core.bits import NO_CARD
from bowers._core.dice import SeededDice
from bowers._core.errors import EuchreError, RecordError
from bowers._core.masks import mask_of
from bowers._core.moves import Concealed, Move, as_heard
from bowers._core.notation import parse_card, parse_suit
from bowers._engine.plan import Plan
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._formats.documents import Node, as_integer, open_document, version_for
from bowers._formats.migrations import open_as_played, write_edition
from bowers._formats.results import (
    read_results,
    results_as_json,
    write_cards,
    write_text,
    write_trick,
)
from bowers._formats.rules import Named, read_rules, write_rules
from bowers._rules.ruleset import Ruleset
from bowers._rules.supposing import winner_at
from bowers._views.events import Event
from bowers._views.information_set import FlatMovement, FlatStep, unflatten
from bowers._views.sight import Sight, observe
from bowers._views.view import View

_FORMAT = "bowers-view"
# Every try at finding a game walks the whole log, so these bound the cost of a false view.
MAX_EVENTS = 200
MAX_TRANSFERS = 200

_FACTS = (
    "format", "version", "rules", "player", "dealer", "turn", "phase", "maker", "trump", "led",
    "tricks_won", "scores", "legal_moves", "events", "results",
)  # fmt: skip
_DERIVED = (
    "is_over", "winner", "awaiting_deck", "hand", "face_up", "piles", "upcard", "zones", "bids",
    "tricks",
)  # fmt: skip


def write_view(view: View) -> str:
    """Return a view's JSON text."""
    document = {
        "format": _FORMAT,
        "version": version_for(view.rules, view._sight.ledger),
        "rules": write_rules(view.rules),
        **write_edition(view.rules),
        "player": view.player,
        "dealer": view.dealer,
        "turn": view.turn,
        "phase": view.phase,
        "maker": view.maker,
        "trump": write_text(view.trump),
        "led": write_text(view.led),
        "tricks_won": view.tricks_won,
        "scores": view.scores,
        "legal_moves": [str(move) for move in view.legal_moves],
        **_derived(view),
        "events": [_write_event(event) for event in view.events],
    }
    fields = [json.dumps(document)[1:-1], f'"results": {results_as_json(view._sight.ledger)}']
    if view.resigned is not None:
        fields.append(f'"resigned": {view.resigned}')
    return "{" + ", ".join(fields) + "}"


def read_view(text: object, rules: Ruleset | None, known: Iterable[type[Named]] = ()) -> View:
    """Rebuild a view from JSON text, or raise RecordError."""
    fields = open_document(text, _FORMAT, *_FACTS, *_DERIVED)
    rules = read_rules(fields["rules"], fields["version"].integer(), rules, known)
    return open_as_played(fields, rules, partial(_rebuild, fields))


def _rebuild(fields: dict[str, Node], rules: Ruleset) -> View:
    claimed = _read_sight(fields, rules, fields["version"].integer())
    try:
        witness = find_witness(claimed)
    except EuchreError as error:
        raise RecordError(f"no game could give this view: {error}") from None
    view = View(observe(witness, claimed.player))
    for key, expected in _derived(view).items():
        if not _agrees(fields[key].value, expected, claimed.plan):
            raise fields[key].fault("this does not follow from the view's events")
    return view


def find_witness(sight: Sight) -> Position:
    """Search for a game that gives a view. The search is the same every time."""
    return Sampler(sight, SeededDice(b"", 0), seed=0).draw()


def _derived(view: View) -> dict[str, object]:
    """Return the fields that save a client from working through the events."""
    return {
        "is_over": view.is_over,
        "winner": view.winner,
        "awaiting_deck": view.awaiting_deck,
        "hand": write_cards(view.hand),
        "face_up": [write_cards(cards) for cards in view.face_up],
        "piles": [
            [{"top": write_text(pile.top), "covered": pile.covered} for pile in piles]
            for piles in view.piles
        ],
        "upcard": write_text(view.upcard),
        "zones": {
            str(zone): {"count": contents.count, "cards": write_cards(contents.cards)}
            for zone, contents in view.zones.items()
            if contents.count
        },
        "bids": [{"player": player, "move": str(move)} for player, move in view.bids],
        "tricks": [write_trick(trick) for trick in view.tricks],
    }


def _agrees(found: Any, expected: object, plan: Plan) -> bool:
    """Compare JSON values, allowing other spellings of cards and moves."""
    if type(as_integer(found)) is not type(expected):  # True is not 1 here.
        return False
    if isinstance(expected, dict):
        return found.keys() == expected.keys() and all(
            _agrees(found[key], value, plan) for key, value in expected.items()
        )
    if isinstance(expected, list):
        return len(found) == len(expected) and all(
            _agrees(item, value, plan) for item, value in zip(found, expected, strict=True)
        )
    if found != expected and isinstance(expected, str):
        for parse in (parse_card, parse_suit, plan.read_move):
            with contextlib.suppress(EuchreError):
                if str(parse(found)) == expected:
                    return True
    return bool(found == expected)


def _write_event(event: Event) -> dict[str, object]:
    return {
        "player": event.player,
        "move": write_text(event.move),
        "transfers": [
            {
                "source": str(transfer.source),
                "target": str(transfer.target),
                "count": transfer.count,
                "cards": write_cards(transfer.cards),
                "positions": transfer.positions,
            }
            for transfer in event.transfers
        ],
        "lacks": write_cards(event.lacks),
    }


def _read_sight(fields: dict[str, Node], rules: Ruleset, version: int) -> Sight:
    reader = _EventReader(rules._plan)
    steps = [reader.step(node) for node in fields["events"].items("event", MAX_EVENTS)]
    dealer, turn = fields["dealer"].player(), _player_or_nobody(fields["turn"])
    scores, tricks = fields["scores"].pair(), fields["tricks_won"].pair(0, rules.tricks)
    resigned = _player_or_nobody(fields["resigned"])
    hand_is_over = turn == NOBODY and bool(steps) and resigned == NOBODY
    next_dealer = None if hand_is_over else dealer
    results = read_results(fields["results"], rules, version, scores, next_dealer)
    if hand_is_over and results and results[-1].dealer != dealer:
        raise fields["dealer"].fault("this is not the dealer of the last result")
    if not hand_is_over and winner_at(rules, rules._plan, *scores) != NOBODY:
        raise fields["scores"].fault("these have already won, yet no hand has ended the game")
    phase, phases = fields["phase"].text(), [*rules._plan.phase_names, "over", "awaiting-deck"]
    if phase not in phases:
        raise fields["phase"].fault(
            f"expected {listing(dict.fromkeys(phases))}, not {quote(phase)}"
        )
    led = fields["led"].or_none(Node.card)
    legal = fields["legal_moves"].items("legal move", len(rules.all_moves))
    return unflatten(
        {
            "rules": rules,
            "player": fields["player"].player(),
            "dealer": dealer,
            "phase": phase,
            "turn": turn,
            "maker": _player_or_nobody(fields["maker"]),
            "led": NO_CARD if led is None else led._number,
            "tricks0": tricks[0],
            "tricks1": tricks[1],
            "legal": _InAnyOrder(reader.move(node) for node in legal),
            "resigned": resigned,
            "results": results,
            "scores": scores,
            "steps": steps,
            "trump": fields["trump"].or_none(Node.suit),
        }
    )


def _player_or_nobody(node: Node) -> int:
    return NOBODY if node.value is None else node.player()


class _InAnyOrder(tuple[Move, ...]):
    """The legal moves that a view claims. Until 1.3, a plug-in's set of them had no fixed order."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and Counter(self) == Counter(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))


class _EventReader:
    """Reads events in the terms of one ruleset."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._transfers = 0
        self._slots = {str(slot.zone): slot.number for slot in plan.slots}
        heard = map(as_heard, plan.moves)
        self._concealed = {str(m).lower(): m for m in heard if isinstance(m, Concealed)}

    def move(self, node: Node) -> Move:
        words = " ".join(node.text().lower().split())
        return self._concealed.get(words) or node.parsed(self._plan.read_move)

    def step(self, node: Node) -> FlatStep:
        fields = node.fields("player", "move", "transfers", "lacks")
        player, move = _player_or_nobody(fields["player"]), fields["move"].or_none(self.move)
        lacks = mask_of(fields["lacks"].cards())
        if player == NOBODY and (move or lacks):
            raise node.fault("a move needs a player")
        transfers = tuple(map(self._transfer, fields["transfers"].items("transfer")))
        return player, move, transfers, lacks

    def _transfer(self, node: Node) -> FlatMovement:
        self._transfers += 1
        if self._transfers > MAX_TRANSFERS:
            raise node.fault(f"a view has at most {MAX_TRANSFERS} transfers in all")
        fields = node.fields("source", "target", "count", "cards", "positions")
        deck_size = len(self._plan.deck)
        count, cards = fields["count"].integer(1, deck_size), fields["cards"].cards()
        if cards and not count == len(cards) == len(set(cards)):
            raise fields["cards"].fault(f"expected {count} different cards, or none")
        positions = fields["positions"].items("position", deck_size)
        places = sum({1 << item.integer(0, deck_size - 1) for item in positions})
        source, target = self._slot(fields["source"]), self._slot(fields["target"])
        return source, target, count, mask_of(cards), places

    def _slot(self, node: Node) -> int:
        if node.text() not in self._slots:
            raise node.fault(f"{quote(node.value)} is not a zone: expected {listing(self._slots)}")
        return self._slots[node.text()]
