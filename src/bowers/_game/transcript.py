"""A game as flat data, for comparing, pickling and records.

A game can be 100,000 moves long, so nothing here recurses along its history.
"""

from typing import NamedTuple

from bowers._core.errors import RulesetError
from bowers._core.moves import Move
from bowers._engine.deal import NO_DECK, Deck, Shoe
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import attempt, concede, deal_next, open_hand, start
from bowers._game.results import HandResult, Results, ledger_of
from bowers._rules.ruleset import Ruleset


class Transcript(NamedTuple):
    """All that is needed to play a game again."""

    rules: Ruleset
    dealer: int
    scores: tuple[int, int]
    earlier: tuple[HandResult, ...]  # Hands before a sample's history begins.
    decks: tuple[Deck, ...]  # The stated ones, whether dealt yet or not.
    seed: int | None
    moves: tuple[Move, ...]
    resigned: int

    def opening(self) -> Position:
        """Return the game before its first move."""
        ledger = ledger_of(self.earlier, self.scores, self.rules)
        shoe = Shoe(self.rules, self.rules._plan, self.decks, self.seed, ledger.hands)
        return start(shoe, self.dealer, ledger)

    def ending(self) -> Position:
        """Return the game after its last move, and any resignation."""
        position = self.opening()
        for move in self.moves:
            position = replay_move(position, move)
        return position if self.resigned == NOBODY else after_resigning(position, self.resigned)


def replay_move(position: Position, move: Move) -> Position:
    """Make a move again that was accepted once."""
    after = attempt(position, move)
    if after is None:
        raise RulesetError(f"the ruleset now refuses '{move}', which it accepted before")
    return after


def after_resigning(position: Position, player: int) -> Position:
    """Return a game that a player has given up, in a hand that is unfinished or undealt."""
    undealt = position.turn == NOBODY
    return concede(deal_next(position, NO_DECK) if undealt else _afresh(position), player)


def before_resigning(position: Position) -> Position:
    """Return a resigned game as it stood."""
    if not position.deal.deck and position.deal.previous is not None:
        return position.deal.previous
    return _afresh(position)


def _afresh(position: Position) -> Position:
    if position.parent is None or position.move is None:
        return open_hand(position.deal)
    return replay_move(position.parent, position.move)


def hands_of(position: Position) -> list[Position]:
    """Return the latest position of each hand, first hand first."""
    hands = [position]
    while (earlier := hands[-1].deal.previous) is not None:
        hands.append(earlier)
    return hands[::-1]


def moves_of(position: Position) -> list[Move]:
    """Return the moves of one hand."""
    return [link.move for link in position.line() if link.move is not None]


def transcribe(position: Position) -> Transcript:
    """Flatten a game."""
    hands = hands_of(position)
    first, shoe = hands[0].deal, position.deal.shoe
    handed_in = []
    if shoe.seed is None:
        handed_in = [hand.deal.deck for hand in hands[len(shoe.decks) :] if hand.deal.deck]
    return Transcript(
        shoe.rules,
        first.dealer,
        (first.ledger.score0, first.ledger.score1),
        tuple(Results(first.ledger)),
        (*shoe.decks, *handed_in),
        shoe.seed,
        tuple(move for hand in hands for move in moves_of(hand)),
        position.ledger.resigned,
    )


def same_game(one: Position, other: Position) -> bool:
    """Tell whether rules, start, decks, moves and future decks are all equal."""
    if _future(one) != _future(other):
        return False
    while one is not other:
        if one.move != other.move or one.deal.deck != other.deal.deck:
            return False
        before, other_before = one.parent or one.deal.previous, other.parent or other.deal.previous
        if before is None or other_before is None:
            same_start = one.deal.dealer == other.deal.dealer and one.ledger.same_as(other.ledger)
            return before is other_before and same_start
        one, other = before, other_before
    return True


def _future(position: Position) -> tuple[object, ...]:
    shoe, hand = position.deal.shoe, position.deal.ledger.hands
    # Equal rulesets can differ in these, if one plays a stored game as an earlier release did.
    now = position.turn, position.ledger.score0, position.ledger.score1
    return shoe.rules, shoe.seed, position.ledger.resigned, hand, shoe.decks_after(hand), now
