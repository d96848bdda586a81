"""The immutable game state, and the two functions that play on it."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import SupportsIndex, final

from bowers._core.arguments import printable, quote, whole_number
from bowers._core.cards import Suit
from bowers._core.errors import IllegalMoveError, NotationError
from bowers._core.given import Given
from bowers._core.moves import CardMove, Move
from bowers._core.native import i64, mypyc_attr
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY, PLAYED_SLOT, player_or_none
from bowers._game.flow import advance, attempt
from bowers._game.refusals import for_either_seat, not_legal, out_of_turn
from bowers._game.results import HandResult, Results
from bowers._game.shorthand import read_move
from bowers._game.transcript import Transcript, moves_of, same_game, transcribe
from bowers._rules.ruleset import Ruleset


@final
@mypyc_attr(free_list_len=1)
class State:
    """A whole game at one moment: immutable, hashable, picklable and equal by value.

    Get one from :func:`new_game`, :func:`apply`, :func:`loads` or :func:`sample`. It
    knows every card, so give players a :func:`view` instead. Its ``repr`` shows no card.

    Pairs are indexed by player. When the game is over or awaits a deck, the facts about
    a hand describe the one that just ended, or that a resignation cut short.

    >>> new_game(FiveCard(), seed=7)
    <State five-card: hand 1, order, player 0 to move, scores 0-0>
    """

    __slots__ = ("_position",)

    def __init__(self, position: Position) -> None:
        self._position = position

    @property
    def rules(self) -> Ruleset:
        """The ruleset being played."""
        return self._position.deal.shoe.rules

    @property
    def turn(self) -> int | None:
        """The player to move; ``None`` if the game is over or awaits a deck."""
        return player_or_none(self._position.turn)

    @property
    def dealer(self) -> int:
        """The player who dealt this hand."""
        return self._position.deal.dealer

    @property
    def phase(self) -> str:
        """The name of the phase, or ``"over"`` or ``"awaiting-deck"``.

        The built-in phases are ``"order"``, ``"call"``, ``"discard"`` and ``"play"``. Each
        variant's class names any others.
        """
        return self._position.phase_name()

    @property
    def trump(self) -> Suit | None:
        """The trump suit, once it is made."""
        return self._position.ranking.trump

    @property
    def maker(self) -> int | None:
        """The player who made trump, once one has."""
        return player_or_none(self._position.maker)

    @property
    def tricks_won(self) -> tuple[int, int]:
        """The tricks that each player has taken in this hand."""
        return self._position.tricks0, self._position.tricks1

    @property
    def scores(self) -> tuple[int, int]:
        """Each player's points in the game."""
        return self._position.ledger.score0, self._position.ledger.score1

    @property
    def results(self) -> Sequence[HandResult]:
        """The finished hands, oldest first. It equals a tuple of the same results."""
        return Results(self._position.ledger)

    @property
    def is_over(self) -> bool:
        """Whether somebody has won."""
        return self._position.ledger.winner != NOBODY

    @property
    def winner(self) -> int | None:
        """The player who has won, if one has."""
        return player_or_none(self._position.ledger.winner)

    @property
    def resigned(self) -> int | None:
        """The player who gave the game up through :func:`resign`, if one did."""
        return player_or_none(self._position.ledger.resigned)

    @property
    def awaiting_deck(self) -> bool:
        """Whether the stated decks have run out, so that the game needs :func:`deal`."""
        return self._position.turn == NOBODY and self._position.ledger.winner == NOBODY

    @property
    def position_key(self) -> Hashable:
        """An opaque key for transposition tables, which is as secret as the state.

        It covers the rules, scores, bids, turn, tricks taken and where every card lies.
        It leaves out the order of earlier plays and discards, earlier hands and future
        decks. Do not store it.
        """
        return _position_key(self._position)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return same_game(self._position, other._position)

    def __hash__(self) -> int:
        deal = self._position.deal
        moves = tuple(moves_of(self._position))
        return hash((deal.deck, deal.dealer, deal.ledger.hands, self.scores, moves))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (transcribe(self._position),)

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __repr__(self) -> str:
        if self.turn is not None:
            now = f"hand {len(self.results) + 1}, {self.phase}, player {self.turn} to move"
        elif self.resigned is not None:
            now = f"player {self.resigned} resigned"
        else:
            now = "awaiting a deck" if self.winner is None else f"player {self.winner} won"
        scores = f"scores {self.scores[0]}-{self.scores[1]}"
        return printable(f"<State {self.rules.name}: {now}, {scores}>")


def position_of(state: object) -> Position:
    """Return the position inside an argument that must be a state."""
    if isinstance(state, State):
        return state._position
    raise TypeError(f"expected a State, not {quote(state)}")


def legal_moves(state: Given[State]) -> tuple[Move, ...]:
    """Return what the player to move may do, in a stable order. No revoke is listed.

    >>> print(*legal_moves(new_game(FiveCard())))
    pass order-up
    """
    return (state._position if isinstance(state, State) else position_of(state)).legal


def apply(state: Given[State], move: Move | str, *, player: SupportsIndex | None = None) -> State:
    """Return the state after a move. After a hand's last move, the next hand is dealt.

    >>> apply(new_game(FiveCard(), seed=7), "order up")
    <State five-card: hand 1, discard, player 1 to move, scores 0-0>

    Args:
        state: The game, which is left as it is.
        move: A move or its text. Where the state makes the meaning plain, the text may be
            a bare suit (``"s"``), a bare card, or name a bower (``"play right bower"``).
        player: Who is asking. Pass this for any move that comes from a person. A move out
            of turn is then refused, and any other refusal gives its full reason. Without
            it the asker may be either player, so a refusal says only what both know.

    Raises:
        IllegalMoveError: If the move is not legal. For a revoke it is a
            :class:`RevokeError`, unless the ruleset penalises revokes instead.
        NotationError: If the text is not a move.
    """
    position = state._position if isinstance(state, State) else position_of(state)
    if player is not None:
        mover = whole_number(player, "player")
        turn: int = position.turn
        if mover != turn:
            raise out_of_turn(position, move, mover)
    for legal in position.legal:
        if legal is move:
            return State(advance(position, legal))
    if player is not None or position.turn == NOBODY:
        return State(_apply_any(position, move))
    try:
        return State(_apply_any(position, move))
    except (IllegalMoveError, NotationError) as error:
        discreet = for_either_seat(position, move, error)
    raise discreet  # Raised out here, it does not carry the full reason as its context.


def _apply_any(position: Position, move: object) -> Position:
    """Apply a move that did not come straight from ``legal_moves``."""
    if position.turn == NOBODY:
        raise out_of_turn(position, move, NOBODY)
    if isinstance(move, str):
        move = read_move(position, move)
    if not isinstance(move, Move):
        raise TypeError(f"move must be a Move or its text, not {quote(move)}")
    after = attempt(position, move)
    if after is None:
        raise not_legal(position, move)
    return after


def _restore(transcript: Transcript) -> State:
    return State(transcript.ending())


def _position_key(position: Position) -> Hashable:
    deal = position.deal
    key: list[object] = [
        deal.shoe.rules, deal.dealer, position.ledger.score0, position.ledger.score1,
        position.phase_index, position.moves_in_phase, position.turn, position.maker,
        position.ranking.number, position.led, position.tricks0, position.tricks1,
        position.ledger.resigned,
    ]  # fmt: skip
    if not deal.deck:
        return tuple(key)
    if deal.plan.upcard_place >= 0:
        key.append(deal.deck[deal.plan.upcard_place])
    for slot in deal.plan.slots:
        if slot.seers:
            key.append(position.cards_in(slot) if slot.number != PLAYED_SLOT else 0)
            continue
        for number in slot.places[deal.dealer]:
            place: i64 = number
            if not position.drawn >> place & 1:
                key.append((place, deal.deck[place]))
    key += position.covered_cards()
    key += [move for move in moves_of(position) if not isinstance(move, CardMove)]
    return tuple(key)
