"""A ruleset worked out into the form that the engine reads. It holds no secret."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeVar

from bowers._core.arguments import clip, quote
from bowers._core.bits import CARD_COUNT, NO_CARD, bit
from bowers._core.cards import CARDS, SUITS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.masks import mask_of
from bowers._core.moves import Move, as_heard
from bowers._core.native import i64
from bowers._core.notation import Vocabulary
from bowers._engine.log import Movement
from bowers._engine.slots import BOTH_PLAYERS, COVERED_SLOT, FACE_UP_SLOT, UPCARD_SLOT, ZoneSlot
from bowers._engine.zones import STANDARD_ZONES, Zone

if TYPE_CHECKING:
    from bowers._rules.phase import Phase

NO_TRUMP: Final = 4
T = TypeVar("T")

# Built-in phases that the engine knows exactly, and so can run without their methods.
NO_SHORTCUT: Final = 0
TRICK_PLAY: Final = 1
DISCARD_DOWN: Final = 2
DISCARD_ONE: Final = 3


class Ranking:
    """How cards follow and beat each other under one trump."""

    def __init__(self, trump: Suit | None, suits: Mapping[Suit, Sequence[Card]]) -> None:
        self.trump: Final = trump
        self.number: Final = NO_TRUMP if trump is None else SUITS.index(trump)
        self.suits: Final = {suit: tuple(suits.get(suit, ())) for suit in SUITS}
        trumps_first = sorted(SUITS, key=lambda suit: suit is not trump)
        as_held = [card._number for suit in trumps_first for card in self.suits[suit]]
        self.place_in_hand: Final = {card: place for place, card in enumerate(as_held)}
        self.suit_of: Final = [card.suit for card in CARDS]
        self.follows: Final = [0] * CARD_COUNT
        self.beaten_by: Final = [0] * CARD_COUNT
        trumps = 0 if trump is None else mask_of(self.suits[trump])
        for suit, cards in self.suits.items():
            whole_suit = mask_of(cards)
            better = 0 if suit is trump else trumps
            for card in cards:
                self.suit_of[card._number] = suit
                self.follows[card._number] = whole_suit
                self.beaten_by[card._number] = better
                better |= bit(card._number)


class Cover:
    """The deck positions of a covered card and of its cover."""

    def __init__(self, owner: i64, place: i64, cover: i64) -> None:
        self.owner: Final = owner
        self.place: Final = place
        self.bit: Final = bit(place)
        self.cover: Final = cover
        self.flips: Final[list[tuple[Movement, ...]]] = []  # By the card that is turned up.
        for card in range(CARD_COUNT):
            source, target = COVERED_SLOT + owner, FACE_UP_SLOT + owner
            self.flips.append((Movement(source, target, 1, bit(card), self.bit, BOTH_PLAYERS),))


class Plan:
    """Everything about a ruleset that is the same in every game."""

    def __init__(
        self,
        deck: list[int],
        slots: list[ZoneSlot],
        phases: list[Phase],
        runners: list[Phase],
        shortcuts: list[int],
        moves: tuple[Move, ...],
        rankings: list[Ranking],
        tricks: i64,
    ) -> None:
        self.deck: Final = deck
        self.deck_mask: Final[i64] = mask_of([CARDS[number] for number in deck])
        self.slots: Final = slots
        self.dealt_slots: Final = [slot for slot in slots if slot.seers and slot.places[0]]
        self.phases: Final = phases
        self.runners: Final = runners  # What the engine calls for each phase.
        self.phase_names: Final = [str(phase.name) for phase in phases]
        self.shortcuts: Final = shortcuts
        self.ends_in_plain_tricks: Final = shortcuts[-1] == TRICK_PLAY
        # Users' code may read anything, so it is called for every real hand. The library's own
        # gives the same answers until a class is edited, so they may come from memory.
        self.has_users_code = True
        self.moves: Final = moves
        self.rankings: Final = rankings
        self.tricks: Final = tricks
        self.draws: Final[i64] = sum([phase.draws for phase in phases])
        self.move_numbers: Final = {move: number for number, move in enumerate(moves)}
        self.deals_face_up: Final = len(slots[FACE_UP_SLOT].places[0]) > 0
        self.covers: Final = [_covers(slots, 0), _covers(slots, 1)]  # By dealer.
        # The points of hands whose scoring did not depend on their moves.
        self.known_points: Final[dict[int, tuple[int, int]]] = {}
        # Those of other hands, each with the bids that scoring looked for and what it found.
        self.known_cases: Final[dict[int, list[tuple[list[Any], tuple[int, int]]]]] = {}
        self.known_winners: Final[dict[int, int]] = {}  # At the scores that games often reach.
        self._slots: Final = {slot.zone: slot for slot in slots}
        # Phases mostly name a hand, the stock or a zone of their own.
        self._likeliest: Final = slots[:FACE_UP_SLOT] + slots[len(STANDARD_ZONES) - 1 :] + slots
        upcards = slots[UPCARD_SLOT].places[0]
        self.upcard_place: Final[i64] = upcards[0] if upcards else NO_CARD
        self._concealed: Final[dict[type[Move], Move | None]] = {
            type(move): None if as_heard(move) is move else as_heard(move) for move in moves
        }
        self._derived: Final[dict[object, Any]] = {}

    def derived(self, build: Callable[[Plan], T]) -> T:
        """Return what a higher layer works out from this plan, which is done only once."""
        found = self._derived.get(build)
        if found is None:
            found = self._derived[build] = build(self)
        return found

    def slot(self, zone: object) -> ZoneSlot:
        """Look up a zone that a phase names."""
        for slot in self._likeliest:  # Zones are constants, and this is quicker than hashing one.
            if slot.key is zone:
                return slot
        found = self._slots.get(zone)  # type: ignore[call-overload]
        if found is None:
            raise _unknown_zone(zone)
        return found  # type: ignore[no-any-return]

    def ranking(self, trump: object) -> Ranking:
        """Return the ranking for a trump suit, or for none."""
        for ranking in self.rankings:
            if ranking.trump is trump:
                return ranking
        raise TypeError(f"trump must be a Suit or None, not {quote(trump)}")

    def conceal(self, move: Move) -> Move:
        """Return a move as the opponent perceives it."""
        concealed = self._concealed.get(type(move), move)
        if concealed is move:  # A kind of move that its phase did not declare.
            return as_heard(move)
        return move if concealed is None else concealed

    def read_move(self, text: str) -> Move:
        """Parse a move, which may be one of the ruleset's own."""
        return self.derived(_vocabulary).read(text)


def _vocabulary(plan: Plan) -> Vocabulary:
    return Vocabulary(plan.moves)


def _unknown_zone(zone: object) -> Exception:
    if not isinstance(zone, Zone):
        return TypeError(f"expected one Zone, such as STOCK or HAND[player], not {quote(zone)}")
    return RulesetError(
        f"{clip(str(zone))} is not one of this ruleset's zones: deal to it, or list it in "
        "the phase's `zones`"
    )


def _covers(slots: list[ZoneSlot], dealer: int) -> list[Cover]:
    covers: list[Cover] = []
    for player in range(2):
        covered, face_up = slots[COVERED_SLOT + player], slots[FACE_UP_SLOT + player]
        for place, cover in zip(covered.places[dealer], face_up.places[dealer], strict=False):
            covers.append(Cover(player, place, cover))
    return covers
