"""A ruleset worked out into the tables that the engine reads. It holds no secret."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Final

from bowers._core.bits import bit, mask_of
from bowers._core.cards import CARDS, SUITS, Card, Suit
from bowers._core.errors import RulesetError, clip, quote
from bowers._core.moves import Move, as_heard
from bowers._core.native import i64
from bowers._core.notation import Vocabulary
from bowers._engine.log import Transfer
from bowers._engine.zones import Zone

if TYPE_CHECKING:
    from bowers._engine.phase import Phase

NOBODY: Final = -1
NO_CARD: Final = -1
NO_TRUMP: Final = 4
BOTH_PLAYERS: Final = 0b11

# Numbers of the standard zones. Add a player to those that come in pairs.
HAND_AREA: Final = 0
FACE_UP_AREA: Final = 2
PLAYED_AREA: Final = 4
DECK_AREA: Final = 5
COVERED_AREA: Final = 6
DISCARDS_AREA: Final = 8
UPCARD_AREA: Final = 10
TURNED_DOWN_AREA: Final = 11
STOCK_AREA: Final = 12

# Stock phases that the engine knows exactly, and so can run without their methods.
NO_SHORTCUT: Final = 0
TRICK_PLAY: Final = 1
DISCARD_DOWN: Final = 2
DISCARD_ONE: Final = 3


class Area:
    """A zone, with its number in the ruleset and the deck positions dealt to it."""

    def __init__(self, zone: Zone, number: i64, places: list[list[int]]) -> None:
        self.zone: Final = zone
        self.number: Final = number
        self.places: Final = places  # By dealer.
        self.seers: i64 = 0  # A mask of players.
        if zone.seen_by == "everyone":
            self.seers = BOTH_PLAYERS
        elif zone.seen_by == "owner":
            self.seers = bit(zone.owner or 0)

    def place_mask(self, dealer: i64) -> i64:
        """Return the set of deck positions dealt here."""
        mask: i64 = 0
        for place in self.places[dealer]:
            mask |= bit(place)
        return mask


class Pile:
    """The deck positions of a covered card and of its cover."""

    def __init__(self, owner: i64, place: i64, cover: i64) -> None:
        self.owner: Final = owner
        self.place: Final = place
        self.bit: Final = bit(place)
        self.cover: Final = cover
        self.flips: Final[list[tuple[Transfer, ...]]] = []  # By the card that is turned up.
        for card in range(32):
            source, target = COVERED_AREA + owner, FACE_UP_AREA + owner
            self.flips.append((Transfer(source, target, 1, bit(card), self.bit, BOTH_PLAYERS),))


class Ranking:
    """How cards follow and beat each other under one trump."""

    def __init__(self, trump: Suit | None, suits: Mapping[Suit, Sequence[Card]]) -> None:
        self.trump: Final = trump
        self.number: Final = NO_TRUMP if trump is None else SUITS.index(trump)
        self.suits: Final = {suit: tuple(suits.get(suit, ())) for suit in SUITS}
        self.suit_of: Final = [card.suit for card in CARDS]
        self.follows: Final = [0] * len(CARDS)
        self.beaten_by: Final = [0] * len(CARDS)
        trumps = 0 if trump is None else mask_of(self.suits[trump])
        for suit, cards in self.suits.items():
            whole_suit = mask_of(cards)
            better = 0 if suit is trump else trumps
            for card in cards:
                self.suit_of[card._number] = suit
                self.follows[card._number] = whole_suit
                self.beaten_by[card._number] = better
                better |= bit(card._number)
        # For the solver, each suit as a run of bits from worst to best, then a spare bit.
        self.order: Final = [0] * len(CARDS)
        self.runs: Final[list[int]] = []
        first = 0
        for cards in self.suits.values():
            for place, card in enumerate(reversed(cards)):
                self.order[card._number] = first + place
            self.runs.append((1 << len(cards)) - 1 << first)
            first += len(cards) + 1


class Plan:
    """Everything about a ruleset that is the same in every game."""

    def __init__(
        self,
        deck: list[int],
        areas: list[Area],
        phases: list[Phase],
        phase_names: list[str],
        moves: tuple[Move, ...],
        rankings: list[Ranking],
        tricks: i64,
        draws: i64,
    ) -> None:
        self.deck: Final = deck
        self.deck_mask: Final[i64] = mask_of([CARDS[number] for number in deck])
        self.areas: Final = areas
        self.dealt_areas: Final = [area for area in areas if area.seers and area.places[0]]
        self.phases: Final = phases
        self.phase_names: Final = phase_names
        self.shortcuts: Final = [phase._shortcut() for phase in phases]
        self.ends_in_plain_tricks: Final = self.shortcuts[-1] == TRICK_PLAY
        self.moves: Final = moves
        self.rankings: Final = rankings
        self.tricks: Final = tricks
        self.draws: Final = draws
        self.move_numbers: Final = {move: number for number, move in enumerate(moves)}
        self.deals_face_up: Final = len(areas[FACE_UP_AREA].places[0]) > 0
        self.piles: Final = [_piles(areas, 0), _piles(areas, 1)]  # By dealer.
        # The points of hands whose scoring did not depend on their moves.
        self.known_points: Final[dict[int, tuple[int, int]]] = {}
        self._areas: Final = {area.zone: area for area in areas}
        upcards = areas[UPCARD_AREA].places[0]
        self.upcard_place: Final[i64] = upcards[0] if upcards else NO_CARD
        self._concealed: Final[dict[type[Move], Move | None]] = {
            type(move): None if as_heard(move) is move else as_heard(move) for move in moves
        }
        self._vocabulary: Vocabulary | None = None

    def area(self, zone: object) -> Area:
        """Look up a zone that a phase names."""
        found = self._areas.get(zone)  # type: ignore[call-overload]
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
        if self._vocabulary is None:
            self._vocabulary = Vocabulary(self.moves)
        return self._vocabulary.read(text)


def _unknown_zone(zone: object) -> Exception:
    if not isinstance(zone, Zone):
        return TypeError(f"expected one Zone, such as STOCK or HAND[player], not {quote(zone)}")
    return RulesetError(
        f"{clip(str(zone))} is not one of this ruleset's zones: deal to it, or list it in "
        "the phase's `zones`"
    )


def _piles(areas: list[Area], dealer: int) -> list[Pile]:
    piles: list[Pile] = []
    for player in range(2):
        covered, face_up = areas[COVERED_AREA + player], areas[FACE_UP_AREA + player]
        for place, cover in zip(covered.places[dealer], face_up.places[dealer], strict=False):
            piles.append(Pile(player, place, cover))
    return piles
