"""The handle through which a phase reads and changes a hand."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Final, SupportsIndex, TypeVar, cast

from bowers._core.arguments import player_number, quote, true_or_false, whole_number
from bowers._core.bits import CARD_COUNT, NO_CARD, Numbered, bit, lowest, size
from bowers._core.cards import CARDS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.given import Given
from bowers._core.masks import cards_of, menu_of
from bowers._core.moves import CardMove, Move
from bowers._core.native import i64, mypyc_attr
from bowers._engine.ledger import PASSED_OUT, THROWN_IN
from bowers._engine.play import discard_card, play_card
from bowers._engine.position import Position
from bowers._engine.slots import (
    BOTH_PLAYERS,
    NOBODY,
    PLAYED_SLOT,
    STOCK_SLOT,
    ZoneSlot,
    player_or_none,
)
from bowers._engine.zones import Zone
from bowers._rules.outcome import asked_player, last_move, public_moves

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

M = TypeVar("M", bound=Move)
C = TypeVar("C", bound=CardMove)
_CARDS: Final = CARDS  # Compiled, a constant is quicker to find than an imported name.
_CARD: Final[object] = Card


@mypyc_attr(free_list_len=1)
class Table:
    """The hand in progress, as a :class:`Phase` sees it.

    A phase may change the table in ``begin`` and ``apply``, and only read it elsewhere.
    The engine notes who sees each card that moves: whoever sees the zone that it leaves
    or the zone that it enters. Views and sampling follow from those notes.
    """

    __slots__ = ("_ending", "_open", "_position", "_spell")

    def __init__(self, position: Position, is_open: bool) -> None:
        self._position = position
        self._open = is_open
        self._ending: str | None = None
        self._spell: Callable[[Card], str] | None = None  # How a refusal names cards, if not as JH.

    @property
    def rules(self) -> Ruleset:
        """The ruleset, with its settings."""
        return self._position.deal.shoe.rules

    @property
    def turn(self) -> int:
        """The player who is moving. In ``begin``, whoever moved last, or else the dealer."""
        return self._position.turn

    @property
    def dealer(self) -> int:
        """The player who dealt."""
        return self._position.deal.dealer

    @property
    def nondealer(self) -> int:
        """The other player."""
        return 1 - self._position.deal.dealer

    @property
    def scores(self) -> tuple[int, int]:
        """Each player's points before this hand."""
        return self._position.deal.ledger.score0, self._position.deal.ledger.score1

    @property
    def maker(self) -> int | None:
        """The maker, or ``None`` until there is one."""
        return player_or_none(self._position.maker)

    @property
    def defender(self) -> int | None:
        """The maker's opponent, or ``None`` until there is a maker."""
        return None if self._position.maker == NOBODY else 1 - self._position.maker

    @property
    def trump(self) -> Suit | None:
        """The trump suit, once there is one."""
        return self._position.ranking.trump

    @property
    def upcard(self) -> Card | None:
        """The card that was dealt as the upcard, wherever it is now; ``None`` if none was."""
        deal = self._position.deal
        place = deal.plan.upcard_place
        return None if place == NO_CARD else _CARDS[deal.deck[place]]

    @property
    def led(self) -> Card | None:
        """The card that awaits an answer."""
        return None if self._position.led == NO_CARD else _CARDS[self._position.led]

    @property
    def tricks_won(self) -> tuple[int, int]:
        """The tricks that each player has taken."""
        return self._position.tricks0, self._position.tricks1

    @property
    def step(self) -> int:
        """How many moves this phase has had, not counting one being applied.

        A house rule's moves count too, so this does not tell whose turn it is.
        """
        return self._position.moves_in_phase

    @property
    def moves(self) -> tuple[tuple[int, Move], ...]:
        """The hand's ``(player, move)`` pairs, with face-down cards concealed.

        A move that is being applied is already the last of them.
        """
        return public_moves(self._position)

    def last(self, kind: type[M], player: Given[int | None] = None) -> M | None:
        """Return the latest move of a class in the hand, or by one player, or ``None``."""
        return last_move(self._position, kind, asked_player(kind, player))

    def count(self, zone: Given[Zone]) -> int:
        """Return how many cards lie in a zone."""
        return size(self._position.cards_in(self._position.deal.plan.slot(zone)))

    def cards(self, zone: Given[Zone]) -> tuple[Card, ...]:
        """Return the cards in a zone, sorted. Not even a phase may read a face-down one."""
        return cards_of(self._position.cards_in(self._seen_slot(zone)))

    def card_moves(self, kind: type[C], zone: Given[Zone]) -> tuple[C, ...]:
        """Return a move of one kind, such as ``Discard``, for each card in a zone."""
        cards = self._position.cards_in(self._seen_slot(zone))
        return cast("tuple[C, ...]", menu_of(cast("Any", kind)).moves(cards))

    def move(
        self, card: Card, source: Given[Zone], target: Given[Zone], *, shown: Given[bool] = False
    ) -> None:
        """Move a chosen card. With ``shown``, both players see it wherever it goes."""
        position = self._changing()
        slot = self._seen_slot(source)
        single = _bit_of(card)
        if slot.number == PLAYED_SLOT:
            raise RulesetError("played cards cannot be moved")
        if not position.cards_in(slot) & single:
            raise RulesetError(f"a phase moved a card from {source} that is not there")
        seers = 0 if shown is False else _showing(shown)
        position.move_cards(single, slot, self._target_slot(target), seers, 0)

    def discard(self, card: Card) -> None:
        """Move a card from the mover's hand to their discards."""
        position = self._changing()
        single = _bit_of(card)
        if not position.reach(position.turn) & ~position.face_up & single:
            raise RulesetError("a phase discarded a card that is not in the mover's hand")
        discard_card(position, lowest(single))

    def move_all(
        self, source: Given[Zone], target: Given[Zone], *, shown: Given[bool] = False
    ) -> int:
        """Move every card of a zone, face down or not, and return how many there were."""
        position = self._changing()
        slot = position.deal.plan.slot(source)
        if slot.number == PLAYED_SLOT:
            raise RulesetError("played cards cannot be moved")
        seers: i64 = 0 if shown is False else _showing(shown)
        if not slot.seers:
            return self._draw(slot, target, CARD_COUNT, seers)
        cards = position.cards_in(slot)
        if cards:
            position.move_cards(cards, slot, self._target_slot(target), seers, 0)
        return size(cards)

    def draw(
        self,
        source: Given[Zone],
        target: Given[Zone],
        count: Given[int] = 1,
        *,
        shown: Given[bool] = False,
    ) -> None:
        """Move the top cards of a face-down zone."""
        position = self._changing()
        slot = position.deal.plan.slot(source)
        if slot.seers:
            raise RulesetError(f"cannot draw from {source}: only a face-down zone has a top")
        wanted = whole_number(count, "count")
        if not 0 <= wanted <= CARD_COUNT:
            raise RulesetError(f"count must be from 0 to {CARD_COUNT}, not {quote(wanted)}")
        seers = 0 if shown is False else _showing(shown)
        drawn = self._draw(slot, target, wanted, seers)
        if drawn < wanted:
            raise RulesetError(f"cannot draw {wanted} from {source}: it has only {drawn}")

    def play(self, card: Card) -> int:
        """Play one of the mover's cards to the trick, and return who plays next.

        An answer settles the trick by the ruleset's ranking, and turns up any card that
        the trick uncovered.
        """
        position = self._changing()
        single = _bit_of(card)
        if not position.reach(position.turn) & single:
            raise RulesetError("a phase played a card that is not within the mover's reach")
        return play_card(position, card._number, False)

    def show_void(self, cards: Iterable[Card]) -> None:
        """Tell both players that the mover had none of some cards in reach before this move.

        Use it when the move itself proves as much. Sampling is right without it, but may
        need many more tries.
        """
        position = self._changing()
        lacks: i64 = 0
        for card in cards:
            lacks |= _bit_of(card)
        if position.parent is None or position.parent.reach(position.turn) & lacks:
            raise RulesetError("a phase showed a void that the mover does not have")
        position.lacks |= lacks

    def set_maker(self, player: SupportsIndex) -> None:
        """Name the maker. Every hand that is scored needs one."""
        self._changing().maker = player_number(player, "the maker")

    def set_trump(self, suit: Suit | None) -> None:
        """Name trump, before the first lead. ``None`` plays without."""
        position = self._changing()
        if position.led != NO_CARD or position.tricks0 or position.tricks1:
            raise RulesetError("trump cannot change after the first lead")
        position.ranking = position.deal.plan.ranking(suit)

    def pass_out(self) -> None:
        """End the hand, with no score, once the current call to the phase returns."""
        self._changing()
        self._ending = PASSED_OUT

    def throw_in(self) -> None:
        """End the hand as :meth:`pass_out` does, but have the same dealer deal again."""
        self._changing()
        self._ending = THROWN_IN

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError("a Table lasts for one call to a phase, so it cannot be copied or pickled")

    def _draw(self, source: ZoneSlot, target: Given[Zone], wanted: i64, seers: i64) -> i64:
        position = self._position
        count = position.draw(source, self._target_slot(target), wanted, seers)
        declared = position.deal.plan.draws
        if source.number == STOCK_SLOT and (
            size(position.drawn & source.place_mask(position.deal.dealer)) > declared
        ):
            raise RulesetError(
                f"this hand takes more than {declared} cards from the stock: raise the "
                "phase's `draws`"
            )
        return count

    def _changing(self) -> Position:
        if not self._open:
            raise RulesetError("a phase may change the table only in `begin` and `apply`")
        return self._position

    def _seen_slot(self, zone: Given[Zone]) -> ZoneSlot:
        slot = self._position.deal.plan.slot(zone)
        if not slot.seers:
            raise RulesetError(f"nobody may look at {zone}: draw from it instead")
        return slot

    def _target_slot(self, zone: Given[Zone]) -> ZoneSlot:
        slot = self._position.deal.plan.slot(zone)
        if not slot.seers:
            raise RulesetError(f"only the deal fills {zone}: use a zone that its owner sees")
        if slot.number == PLAYED_SLOT:
            raise RulesetError("cards reach PLAYED only through `play`")
        return slot


def _bit_of(card: Any) -> i64:
    if type(card) is not _CARD and not isinstance(card, Card):
        raise TypeError(f"expected a Card, not {quote(card)}")
    numbered: Numbered = card
    return bit(numbered._number)


def _showing(shown: object) -> i64:
    """Return who sees a card because it is shown."""
    return BOTH_PLAYERS if true_or_false(shown, "shown") else 0
