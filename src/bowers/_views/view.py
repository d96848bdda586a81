"""What one player may know."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex, final

from bowers._core.arguments import player_number, printable
from bowers._core.bits import NO_CARD
from bowers._core.cards import CARDS, Card, Suit
from bowers._core.given import Given
from bowers._core.masks import cards_of
from bowers._core.moves import CardMove, Concealed, Move
from bowers._core.native import mypyc_attr
from bowers._engine.slots import FACE_UP_SLOT, HAND_SLOT, NOBODY, player_or_none
from bowers._engine.zones import Zone
from bowers._game.results import HandResult, Results, Trick
from bowers._game.state import State, position_of
from bowers._rules.house_rule import HouseRule
from bowers._rules.ruleset import Ruleset
from bowers._views.events import Contents, Event, Pile, events_of, piles_of, tricks_of, zones_of
from bowers._views.information_set import flatten, unflatten
from bowers._views.sight import Sight, observe


@final
@mypyc_attr(free_list_len=1)
class View:
    """All that one player has seen in this hand, and the public outcome of earlier hands.

    It holds no reference to anything else, so it is safe to give to a bot, to pickle, or
    to send as JSON. It is immutable, hashable and equal by value. ``print`` shows it as
    text, and a notebook draws it. Get one from :func:`view`.

    Pairs are indexed by player. The facts that :class:`State` also has mean the same here.
    """

    __slots__ = ("_sight",)

    def __init__(self, sight: Sight) -> None:
        self._sight = sight

    @property
    def player(self) -> int:
        """Whose view this is."""
        return self._sight.player

    @property
    def rules(self) -> Ruleset:
        """The ruleset being played."""
        return self._sight.rules

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What this player may do now; empty out of turn."""
        return self._sight.legal

    @property
    def hand(self) -> tuple[Card, ...]:
        """This player's hand, sorted."""
        return cards_of(self._sight.cards_in(HAND_SLOT + self._sight.player))

    @property
    def face_up(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Each player's unplayed face-up cards, sorted."""
        sight = self._sight
        return cards_of(sight.cards_in(FACE_UP_SLOT)), cards_of(sight.cards_in(FACE_UP_SLOT + 1))

    @property
    def piles(self) -> tuple[tuple[Pile, ...], tuple[Pile, ...]]:
        """Each player's piles, which keep their positions all hand."""
        return piles_of(self._sight, FACE_UP_SLOT), piles_of(self._sight, FACE_UP_SLOT + 1)

    @property
    def upcard(self) -> Card | None:
        """The card that was dealt as the upcard, wherever it is now."""
        card = self._sight.upcard()
        return None if card == NO_CARD else CARDS[card]

    @property
    def led(self) -> Card | None:
        """The card that awaits an answer."""
        return None if self._sight.led == NO_CARD else CARDS[self._sight.led]

    @property
    def zones(self) -> Mapping[Zone, Contents]:
        """The number of cards in every zone, and the cards where this player sees them."""
        return zones_of(self._sight)

    @property
    def bids(self) -> tuple[tuple[int, Move], ...]:
        """The hand's moves that name no card, as ``(player, move)`` pairs."""
        bids: list[tuple[int, Move]] = []
        for step in self._sight.steps():
            if step.move is not None and not isinstance(step.move, (CardMove, Concealed)):
                bids.append((step.player, step.move))
        return tuple(bids)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The hand's tricks so far. The last may be unfinished."""
        return tricks_of(self._sight)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that this player has seen in this hand, in order."""
        return events_of(self._sight)

    @property
    def turn(self) -> int | None:
        """The player to move; ``None`` if the game is over or awaits a deck."""
        return player_or_none(self._sight.turn)

    @property
    def dealer(self) -> int:
        """The player who dealt this hand."""
        return self._sight.dealer

    @property
    def phase(self) -> str:
        """The name of the phase, or ``"over"`` or ``"awaiting-deck"``."""
        return self._sight.phase

    @property
    def trump(self) -> Suit | None:
        """The trump suit, once it is made."""
        return self._sight.ranking.trump

    @property
    def maker(self) -> int | None:
        """The player who made trump, once one has."""
        return player_or_none(self._sight.maker)

    @property
    def tricks_won(self) -> tuple[int, int]:
        """The tricks that each player has taken in this hand."""
        return self._sight.tricks0, self._sight.tricks1

    @property
    def scores(self) -> tuple[int, int]:
        """Each player's points in the game."""
        return self._sight.ledger.score0, self._sight.ledger.score1

    @property
    def results(self) -> Sequence[HandResult]:
        """The finished hands, oldest first. The last has the trick that just ended a hand."""
        return Results(self._sight.ledger)

    @property
    def is_over(self) -> bool:
        """Whether somebody has won."""
        return self._sight.ledger.winner != NOBODY

    @property
    def winner(self) -> int | None:
        """The player who has won, if one has."""
        return player_or_none(self._sight.ledger.winner)

    @property
    def resigned(self) -> int | None:
        """The player who gave the game up, if one did."""
        return player_or_none(self._sight.ledger.resigned)

    @property
    def awaiting_deck(self) -> bool:
        """Whether the game needs a deck before it can go on."""
        return self._sight.turn == NOBODY and self._sight.ledger.winner == NOBODY

    # What follows is built on this class, in higher layers. `_view_methods` leads to them.

    @staticmethod
    def from_deal(
        rules: Given[Ruleset],
        *,
        player: SupportsIndex,
        hand: Given[str | Iterable[Card | str]],
        upcard: Given[Card | str | None] = None,
        face_up: Given[Sequence[str | Iterable[Card | str]] | None] = None,
        dealer: Given[int] = 1,
        scores: Given[tuple[int, int]] = (0, 0),
        saw: Given[Card | str | Iterable[Card | str]] = (),
    ) -> View:
        """Return what one seat sees of a fresh deal, without knowing the hidden cards.

        It equals that player's view of ``new_game`` with the same deal, dealer and scores.

        >>> View.from_deal(FiveCard(), player=0, hand="JH JD AH 9S TC", upcard="KH")
        <View five-card: player 0, order, holding TC JD JH AH 9S>

        Args:
            rules: The variant and its settings.
            player: Whose seat it is.
            hand: The cards dealt to that player's hand.
            upcard: The upcard, if the variant has one.
            face_up: Each player's face-up cards in dealing order, if the variant has any.
            dealer: Who dealt.
            scores: Each player's points before this hand.
            saw: Any other cards that the deal shows. No built-in variant has any.

        Raises:
            RulesetError: If cards are missing, spare, repeated or not in the deck.
            NotationError: If some text is not a card.
        """
        from bowers._view_methods import accepted, first_view

        return accepted(first_view(rules, player, hand, upcard, face_up, dealer, scores, saw))

    def after(
        self, move: Given[Move | str], *, saw: Given[Card | str | Iterable[Card | str]] = ()
    ) -> View:
        """Return the view after the next move, whichever player's turn it is.

        When the move ends the hand, the new view awaits a deck, or the game is over.

        >>> seen = View.from_deal(FiveCard(), player=0, hand="JH JD AH 9S TC", upcard="KH")
        >>> seen.after("order up").after("discard ??").after("play right bower").led
        <Card JH>

        Args:
            move: The move, or any text that ``apply`` takes. The opponent's face-down
                card is written ``??``. If revokes are penalised, one of theirs that this
                view cannot tell from a void is written as in ``revoke 9C``.
            saw: The other cards that the move brought into sight: a dummy, a draw, a
                market, or the flips after a trick, with the leader's first.

        Raises:
            IllegalMoveError: If the report cannot be true, or ``saw`` has too few cards
                or too many. The message says what is needed.
            NotationError: If some text is not a move or a card.
        """
        from bowers._view_methods import accepted, next_view

        return accepted(next_view(self, move, saw))

    def to_json(self) -> str:
        """Return the view as JSON text that is safe to send to its player."""
        from bowers._view_methods import write_view

        return write_view(self)

    @staticmethod
    def from_json(
        text: Given[str | bytes | bytearray],
        *,
        rules: Given[Ruleset | None] = None,
        known: Given[Iterable[type[Ruleset | HouseRule]]] = (),
    ) -> View:
        """Rebuild a view from its JSON, checking that a game could have produced it.

        >>> seen = view(new_game(FiveCard()), 0)
        >>> View.from_json(seen.to_json()) == seen
        True

        Args:
            text: What :meth:`to_json` wrote.
            rules: The ruleset, if it is neither built in nor installed.
            known: Your own ruleset and house rule classes, as for :func:`loads`.

        Raises:
            RecordError: If the text is damaged, too large or too new, its ruleset is
                missing or differs from ``rules``, or no game gives such a view.
        """
        from bowers._view_methods import read_view

        return read_view(text, rules, known)

    def to_text(self, names: Given[Sequence[str] | None] = None) -> str:
        """Return the table from this player's seat as plain text, as the terminal draws it.

        Show it in a fixed-width font. ``names`` are as for :func:`narrate`.

        >>> seen = View.from_deal(FiveCard(), player=0, hand="JH JD AH 9S TC", upcard="KH")
        >>> print(seen.to_text(names=["you", "Robin"]))
        Score: You 0, Robin 0 (to 10)   Dealer: Robin
        Robin  hand 5 unseen
        Table  upcard KH   stock 13 unseen
        You    hand TC JD AH JH 9S
        Your turn: pass or order up hearts.
        """
        from bowers._view_methods import plain_text

        return plain_text(self, names)

    def to_svg(self, *, names: Given[Sequence[str] | None] = None) -> str:
        """Draw the table from this player's seat, as a self-contained SVG document.

        It shows only what the view holds, and is safe to put in a web page. ``names`` are
        as for :func:`narrate`.

        >>> view(new_game(Tableau()), 0).to_svg()
        '<svg ...</svg>'
        """
        from bowers._view_methods import picture

        return picture(self, names)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        from bowers._view_methods import full_text

        return full_text(self)

    def __repr__(self) -> str:
        hand = " ".join([str(card) for card in self.hand]) or "nothing"
        name, phase = printable(self.rules.name), printable(self.phase)
        return f"<View {name}: player {self.player}, {phase}, holding {hand}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._sight.same_as(other._sight)

    def __hash__(self) -> int:
        return self._sight.digest()

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (flatten(self._sight),)

    def __copy__(self) -> View:
        return self

    def __deepcopy__(self, memo: object) -> View:
        return self


def view(state: Given[State], player: SupportsIndex) -> View:
    """Return what a player may know of a game.

    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH 9S TC")
    >>> view(new_game(FiveCard(), decks=[deck]), 0)
    <View five-card: player 0, order, holding TC JD JH AH 9S>
    """
    number = player if type(player) is int and 0 <= player <= 1 else player_number(player)
    return View(observe(position_of(state), number))


def last_hand(state: Given[State], player: SupportsIndex) -> View | None:
    """Return a player's final view of the hand that ended last, or ``None`` before any has.

    A hand's last move deals the next hand at once, so ``view`` never shows that move.
    This view has it among its ``events``. Nobody is to move in it: it awaits a deck, or
    the game is over. A state from ``sample`` has no hand before its own. A hand that
    a resignation cut short does not count as ended, and ``view`` shows it.

    >>> state = new_game(FiveCard(stick_the_dealer=False))
    >>> for _ in range(4):
    ...     state = apply(state, "pass")
    >>> len(view(state, 0).bids), len(last_hand(state, 0).bids)
    (0, 4)
    """
    position, number = position_of(state), player_number(player)
    ended = position if position.is_scored() else position.deal.previous
    return None if ended is None else View(observe(ended, number))


def _restore(data: dict[str, object]) -> View:
    return View(unflatten(data))
