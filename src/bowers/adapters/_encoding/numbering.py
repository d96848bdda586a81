"""The index of each move, card, zone and part. Trained models rely on every one."""

# Compiled by mypyc.
from __future__ import annotations

import math
from typing import Final

from bowers._core.bits import CARD_COUNT, NO_CARD, Numbered, printed_suit
from bowers._core.cards import CARDS, SUITS, Suit
from bowers._core.errors import RulesetError
from bowers._core.moves import CardMove, Discard, Move, Play, as_heard
from bowers._core.native import i64
from bowers._engine.plan import NO_TRUMP, Plan
from bowers._engine.slots import NOBODY
from bowers._engine.zones import DECK, Zone
from bowers._views.sight import Sight
from bowers.adapters._encoding.suits import Renaming, check_symmetry, suits_are_alike_in

NO_ACTION: Final = -1
NOT_A_CARD: Final = 255
_MAX_MET: Final = 1024
# Compiled code looks an imported class up by name each time, but not a constant.
_PLAY: Final[object] = Play
_DISCARD: Final[object] = Discard


class Naming:
    """Where each suit, card and move goes, under the real names of the suits or under others."""

    def __init__(self, plan: Plan, first: Suit | None) -> None:
        cards, suits, moves = [CARDS[number] for number in plan.deck], SUITS, plan.moves
        if first is not None:
            rename = Renaming(plan, first).of
            cards, suits, moves = [rename(card) for card in cards], rename(suits), rename(moves)
        self.suits: Final = bytes([SUITS.index(suit) for suit in suits])
        columns = [0] * CARD_COUNT
        for number, card in zip(plan.deck, cards, strict=True):
            columns[number] = plan.deck.index(card._number)
        self.columns: Final = bytes(columns)  # By card number.
        self._ids: Final = {
            real: plan.move_numbers[move] for real, move in zip(plan.moves, moves, strict=True)
        }
        self.moves: Final = sorted(plan.moves, key=self._ids.__getitem__)  # By action id.
        self.cards: Final = bytes([_card_named(move) for move in self.moves])  # Likewise.
        # Hashing a move is slow, so plays and discards go by their card, and others by identity.
        self._plays: Final = [self._ids.get(Play(card), NO_ACTION) for card in CARDS]
        self._discards: Final = [self._ids.get(Discard(card), NO_ACTION) for card in CARDS]
        # The same as bytes, for the graph: its rulesets have fewer than 256 moves.
        self.plays: Final = bytes([action & 255 for action in self._plays])
        self.discards: Final = bytes([action & 255 for action in self._discards])
        self._met: Final[dict[int, tuple[Move, int]]] = {}

    def action(self, move: Move) -> i64:
        """Return the id of a move."""
        kind: object = type(move)
        if kind is _PLAY or kind is _DISCARD:
            card: Numbered = move  # type: ignore[assignment]
            action: i64 = (self._plays if kind is _PLAY else self._discards)[card._number]
        else:
            met = self._met.get(id(move))
            if met is None:
                if len(self._met) >= _MAX_MET:  # A plug-in may make its moves afresh each time.
                    self._met.clear()
                met = self._met[id(move)] = move, self._ids.get(move, NO_ACTION)
            action = met[1]
        if action == NO_ACTION:
            raise RulesetError(
                f"'{move}' has no action id: no phase of the ruleset lists it in `all_moves`"
            )
        return action

    def offer(self, legal: tuple[Move, ...], masks: bytearray, start: i64) -> None:
        """Mark some moves in the blank mask that begins at an index."""
        for move in legal:
            masks[start + self.action(move)] = 1


class Numbering:
    """The layout of one ruleset's observations."""

    def __init__(self, plan: Plan, canonical: bool) -> None:
        if canonical:
            check_symmetry(plan)
        self.plan: Final = plan
        self.zones: Final = tuple([slot.zone for slot in plan.slots if slot.zone != DECK])
        self.phases: Final = tuple(dict.fromkeys(plan.phase_names))
        cards, zones = len(plan.deck), len(self.zones)
        self.shapes: Final[dict[str, tuple[int, ...]]] = {
            "dealer": (2,),
            "turn": (2,),
            "maker": (2,),
            "trump": (4,),
            "phase": (len(self.phases),),
            "scores": (2,),
            "tricks_won": (2,),
            "upcard": (cards,),
            "led": (cards,),
            "counts": (zones,),
            "seen": (zones, cards),
            "covers": (cards,),
            "lacks": (2, cards),
            "play_order": (cards,),
            "moves": (2, len(plan.moves)),
        }
        starts: dict[str, int] = {}
        size = 0
        for name, shape in self.shapes.items():
            starts[name] = size
            size += math.prod(shape)
        self.starts: Final = starts
        self.size: Final[i64] = size
        self.width: Final[i64] = cards
        self.actions: Final[i64] = len(plan.moves)
        self.blank: Final = bytearray(size)  # A bytearray is copied from one of its kind quickest.
        # The same starts again, since an attribute is much quicker to read than a key.
        self.dealer: Final[i64] = starts["dealer"]
        self.turn: Final[i64] = starts["turn"]
        self.maker: Final[i64] = starts["maker"]
        self.trump: Final[i64] = starts["trump"]
        self.scores: Final[i64] = starts["scores"]
        self.tricks_won: Final[i64] = starts["tricks_won"]
        self.upcard: Final[i64] = starts["upcard"]
        self.led: Final[i64] = starts["led"]
        self.counts: Final[i64] = starts["counts"]
        self.seen: Final[i64] = starts["seen"]
        self.covers: Final[i64] = starts["covers"]
        self.lacks: Final[i64] = starts["lacks"]
        self.play_order: Final[i64] = starts["play_order"]
        self.moves: Final[i64] = starts["moves"]
        self.phase_at: Final = [starts["phase"] + self.phases.index(n) for n in plan.phase_names]
        # A row with every bit set, except in the parts that describe only one moment.
        self.lasting: Final = bytearray(b"\xff" * size)
        for name in ("turn", "maker", "trump", "phase", "led"):
            start, length = starts[name], math.prod(self.shapes[name])
            self.lasting[start : start + length] = bytes(length)
        # By action id, whether the opponent hears which move it was.
        self.is_heard: Final = bytes([as_heard(move) is move for move in plan.moves])
        # By viewer and slot.
        self.zone_indices: Final = [
            bytes([_index(self.zones, slot.zone, viewer) for slot in plan.slots])
            for viewer in (0, 1)
        ]
        self.plain: Final = Naming(plan, None)
        self._renamed: Final = [Naming(plan, suit) for suit in SUITS] if canonical else []
        self._no_trump_is_alike: Final = canonical and suits_are_alike_in(plan, plan.ranking(None))

    def naming(self, trump: i64, maker: i64, upcard: i64) -> Naming:
        """Return the names that are used at a point in a hand. ``upcard`` may be ``NO_CARD``."""
        if not self._renamed:
            return self.plain
        if trump != NO_TRUMP:
            return self._renamed[trump]
        # Without trump a joker follows spades, so the players must know which suit that is.
        if upcard != NO_CARD and (maker == NOBODY or self._no_trump_is_alike):
            return self._renamed[printed_suit(upcard)]
        return self.plain

    def naming_in(self, sight: Sight) -> Naming:
        """Return the names that go with a view."""
        return self.naming(sight.ranking.number, sight.maker, sight.upcard())

    def matches(self, other: Numbering) -> bool:
        """Tell whether every index means the same in both."""
        mine, theirs = self.plan, other.plan
        return (
            self.zones == other.zones
            and self.phases == other.phases
            and mine.deck == theirs.deck
            and mine.moves == theirs.moves
            and mine.tricks == theirs.tricks
        )


def numbering_of(plan: Plan, canonical: bool) -> Numbering:
    """Return the numbering that all games of a plan share."""
    return plan.derived(_canonical if canonical else _plain)


def _plain(plan: Plan) -> Numbering:
    return Numbering(plan, False)


def _canonical(plan: Plan) -> Numbering:
    return Numbering(plan, True)


def _card_named(move: Move) -> int:
    return move.card._number if isinstance(move, CardMove) else NOT_A_CARD


def _index(zones: tuple[Zone, ...], zone: Zone, viewer: int) -> int:
    """Find a zone's index for a viewer, whose own zones take the place of player 0's."""
    if zone == DECK:  # It has none, and cards only ever leave it.
        return 0
    twin = zone if zone.owner is None else Zone(zone.name, zone.seen_by, zone.owner ^ viewer)
    return zones.index(twin if twin in zones else zone)
