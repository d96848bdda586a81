"""The course of a game: from phase to phase, and from hand to hand."""

# Compiled by mypyc.
from typing import cast

from bowers._core.bits import NO_CARD, Numbered, bit
from bowers._core.errors import RulesetError
from bowers._core.moves import Move, Play
from bowers._core.native import i64
from bowers._engine.deal import Deal, Deck, Shoe
from bowers._engine.ledger import PLAYED_OUT, REVOKED, THROWN_IN, Ledger
from bowers._engine.plan import DISCARD_DOWN, NO_SHORTCUT, TRICK_PLAY
from bowers._engine.play import discard_card, legal_discards, next_to_discard, play_card
from bowers._engine.position import Position
from bowers._engine.slots import FACE_UP_SLOT, HAND_SLOT, NOBODY, PLAYED_SLOT
from bowers._rules.outcome import outcome_of
from bowers._rules.scoring import penalty_of, points_of, winner_of
from bowers._rules.supposing import points_for, winner_at
from bowers._rules.table import Table


def start(shoe: Shoe, dealer: i64, ledger: Ledger) -> Position:
    """Deal a game's first hand, if there is a deck for it."""
    return open_hand(Deal(shoe, shoe.deck_for(ledger.hands), dealer, ledger, None))


def deal_next(ended: Position, deck: Deck) -> Position:
    """Deal a deck to a game that awaits one."""
    last = ended.deal
    if not len(last.deck):
        return open_hand(Deal(last.shoe, deck, last.dealer, last.ledger, None))
    dealer = last.dealer if ended.ledger.ending == THROWN_IN else 1 - last.dealer
    return open_hand(Deal(last.shoe, deck, dealer, ended.ledger, ended))


def open_hand(deal: Deal) -> Position:
    """Lay out a deal and begin its first phase."""
    position = Position(deal, None, None)
    if not len(deal.deck):
        return position
    position.turn = deal.dealer
    table = Table(position, True)
    return _settle(position, table, deal.plan.runners[0].begin(table))


def advance(position: Position, move: Move) -> Position:
    """Apply a move that is known to be legal.

    The built-in phases that take most of the moves are done here, without a ``Table``.
    """
    deal = position.deal
    after = Position(deal, position, move)
    plan = deal.plan
    shortcut = plan.shortcuts[after.phase_index]
    if shortcut == NO_SHORTCUT:
        table = Table(after, True)
        answer = plan.runners[after.phase_index].apply(table, move)
        after.moves_in_phase += 1
        return _settle(after, table, answer)
    after.moves_in_phase += 1
    card: Numbered = move  # type: ignore[assignment]
    if shortcut == TRICK_PLAY:
        turn = play_card(after, card._number, True)
        if after.tricks0 + after.tricks1 == plan.tricks:
            return _end_phase(after)
        after.turn = turn
    else:
        discard_card(after, card._number)
        turn = next_to_discard(after) if shortcut == DISCARD_DOWN else NOBODY
        if turn == NOBODY:
            return _end_phase(after)
        after.turn = turn
        after.legal = legal_discards(after)
    if not len(after.legal):  # Compiled, `len` is quicker than a test of truth.
        raise _dead_end(after)
    return after


def attempt(position: Position, move: Move) -> Position | None:
    """Apply a legal move or a penalised revoke; return ``None`` for anything else."""
    for legal in position.legal:
        if legal is move:
            return advance(position, move)
    for legal in position.legal:
        if type(legal) is type(move) and legal == move:
            return advance(position, legal)
    if position.deal.shoe.rules.illegal_play_penalty and is_revoke(position, move):
        return _revoke(position, cast("Play", move))
    return None


def is_revoke(position: Position, move: Move) -> bool:
    """Tell whether a move that is not legal is a revoke."""
    if position.turn == NOBODY or not isinstance(move, Play):
        return False
    card: i64 = move.card._number
    if not position.reach(position.turn) >> card & 1:
        return False
    return position.deal.plan.runners[position.phase_index].is_revoke(Table(position, False), move)


def concede(position: Position, player: i64) -> Position:
    """End a game by resignation, on a position that nobody shares. Its log stays as it is."""
    position.ledger = position.ledger.resigned_by(player)
    position.turn = NOBODY
    position.legal = ()
    return position


def _revoke(position: Position, move: Play) -> Position:
    """End a hand with the offending card on the table, and the trick unsettled."""
    after = Position(position.deal, position, move)
    slots, card = after.deal.plan.slots, bit(move._number)
    source = FACE_UP_SLOT if after.face_up & card else HAND_SLOT
    after.move_cards(card, slots[source + after.turn], slots[PLAYED_SLOT], 0, 0)
    return _end_hand(after, REVOKED)


def _end_phase(position: Position) -> Position:
    """Go on from a shortcut's last move."""
    if position.phase_index + 1 == len(position.deal.plan.phases):
        return _end_hand(position, PLAYED_OUT)
    return _settle(position, Table(position, True), None)


def _settle(position: Position, table: Table, turn: int | None) -> Position:
    """Run on until somebody has a decision to make."""
    phases = position.deal.plan.runners
    while turn is None or table._ending is not None:
        if table._ending is not None or position.phase_index + 1 == len(phases):
            table._open = False
            return _end_hand(position, table._ending or PLAYED_OUT)
        position.phase_index += 1
        position.moves_in_phase = 0
        turn = phases[position.phase_index].begin(table)
    table._open = False
    position.turn = turn
    position.legal = tuple(phases[position.phase_index].legal_moves(table))
    if not len(position.legal):
        raise _dead_end(position)
    return position


def _dead_end(position: Position) -> RulesetError:
    return RulesetError(f"the phase {position.phase_name()!r} left its player no legal move")


def _end_hand(position: Position, ending: str) -> Position:
    """Score the hand, and deal the next if the game goes on and has a deck."""
    if position.parent is None:
        raise RulesetError("a hand ended before anybody could move")
    shoe = position.deal.shoe
    points = _points(position, ending)
    before = position.ledger
    score0, score1 = before.score0 + points[0], before.score1 + points[1]
    line = Ledger(before, score0, score1, winner_in(shoe, score0, score1))
    line.ending = ending
    line.is_folded = ending == PLAYED_OUT and position.tricks0 + position.tricks1 < shoe.plan.tricks
    line.dealer = position.deal.dealer
    line.maker = position.maker
    line.trump = position.ranking.number
    line.tricks0 = position.tricks0
    line.tricks1 = position.tricks1
    _note_last_trick(position, line)
    position.ledger = line
    position.turn = NOBODY
    position.legal = ()
    if line.winner != NOBODY:
        return position
    deck = shoe.deck_for(line.hands)
    return deal_next(position, deck) if len(deck) else position


def winner_in(shoe: Shoe, score0: int, score1: int) -> i64:
    """Return who has won a game at some scores, or ``NOBODY``."""
    if shoe.plan.has_users_code:
        return winner_of(shoe.rules, score0, score1)
    return winner_at(shoe.rules, shoe.plan, score0, score1)


def _points(position: Position, ending: str) -> tuple[int, int]:
    if ending not in (PLAYED_OUT, REVOKED):
        return 0, 0
    if ending == PLAYED_OUT and not position.deal.plan.has_users_code:
        return points_for(position, position.tricks0, position.tricks1)
    rules = position.deal.shoe.rules
    outcome = outcome_of(position, position.tricks0, position.tricks1)
    if ending == REVOKED:
        return penalty_of(rules, outcome, position.turn)
    return points_of(rules, outcome)


def _note_last_trick(position: Position, line: Ledger) -> None:
    """Read the last trick back from the log."""
    link = position
    while link.parent is not None:
        for movement in link.movements:
            if movement.target != PLAYED_SLOT:
                continue
            single: int = movement.cards
            card = single.bit_length() - 1
            if link.parent.led == NO_CARD:
                line.leader = link.parent.turn
                line.led = card
                return
            line.answer = card
            if link.led == NO_CARD:  # Else it was a revoke, which nobody takes.
                line.taker = link.tricks1 - link.parent.tricks1
        link = link.parent
