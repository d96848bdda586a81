"""Whether a hand could have ended as its result says.

An earlier hand's moves are not stored, so it cannot be replayed. Its result is checked
as far as its own facts allow, and never so far that a true one is refused.
"""

from __future__ import annotations

from bowers._core.errors import RulesetError, clip, listing
from bowers._core.moves import CardMove
from bowers._engine.deal import NO_DECK, Deal, Setup
from bowers._engine.flow import points_of
from bowers._engine.ledger import PASSED_OUT, PLAYED_OUT, REVOKED, Ledger
from bowers._engine.outcome import Outcome
from bowers._engine.position import Position
from bowers._engine.results import HandResult
from bowers._engine.ruleset import Ruleset
from bowers._formats.registry import BUILT_IN


def check_result(result: HandResult, rules: Ruleset) -> None:
    """Raise RulesetError if no hand under these rules has this result."""
    _check_last_trick(result, rules)
    if result.ending == REVOKED and not rules.illegal_play_penalty:
        raise RulesetError("a hand cannot end in a revoke while the penalty is off")
    if result.ending != PASSED_OUT and result.maker is None:
        raise RulesetError("a hand that is scored has a maker")
    if _is_built_in(rules):
        _check_stock_play(result, rules)
    allowed = _possible_points(result, rules)
    if allowed is not None and result.points not in allowed:
        expected = listing(list(points) for points in sorted(allowed))
        raise RulesetError(f"this hand scores {expected}, not {list(result.points)}")


def _is_built_in(rules: Ruleset) -> bool:
    return BUILT_IN.get(rules.name) is type(rules)


def _check_last_trick(result: HandResult, rules: Ruleset) -> None:
    trick, taken = result.last_trick, sum(result.tricks_won)
    plain = rules._plan.ends_in_plain_tricks  # Other phases may end the play early.
    if taken > rules.tricks or (plain and result.ending == PLAYED_OUT and taken < rules.tricks):
        raise RulesetError(f"a hand has {rules.tricks} tricks, not {taken}")
    if trick is None:
        if taken or result.ending == REVOKED:
            raise RulesetError("the last trick is missing")
        return
    led, answer = trick.cards[0], trick.cards[-1]
    winner = 1 - trick.leader if rules.beats(answer, led, result.trump) else trick.leader
    if len(trick.cards) == 1 or result.ending == REVOKED:
        fits = trick.winner is None and taken < rules.tricks
    else:
        fits = trick.winner == winner and result.tricks_won[winner] > 0
    if not fits:
        raise RulesetError("the last trick has the wrong winner")


def _check_stock_play(result: HandResult, rules: Ruleset) -> None:
    """Check what holds in every built-in variant, but which a plug-in may change."""
    trick = result.last_trick
    if result.ending == PASSED_OUT:
        if rules.stick_the_dealer:
            raise RulesetError("a hand cannot be passed out while the dealer is stuck")
        if (result.maker, result.trump, trick) != (None, None, None):
            raise RulesetError("a hand that is passed out has no maker, trump or tricks")
        return
    if result.trump is None or trick is None or len(trick.cards) != 2:
        raise RulesetError("a hand that is scored has a trump, and two cards in its last trick")
    earlier = [won - (player == trick.winner) for player, won in enumerate(result.tricks_won)]
    if not (earlier[trick.leader] if any(earlier) else trick.leader != result.dealer):
        raise RulesetError(f"player {trick.leader} cannot have led the last trick")
    if result.ending == REVOKED:
        followed = len({rules.suit_of(card, result.trump) for card in trick.cards}) == 1
        if followed or sum(earlier) == rules.tricks - 1:  # A last card leaves no choice.
            raise RulesetError(f"{trick.cards[1]} cannot have been a revoke")


def _possible_points(result: HandResult, rules: Ruleset) -> set[tuple[int, int]] | None:
    """Return what the hand may have scored, or ``None`` if there is no telling."""
    if result.ending == PASSED_OUT:
        return {(0, 0)}
    outcome = _outcome(result, None)
    try:
        points = _points(result, rules, outcome)
    except Exception as error:  # A plug-in's scoring need not expect what no game produces.
        if outcome._read_moves:  # It looked for a bid, and this outcome has none.
            return None
        raise RulesetError(f"this hand cannot be scored: {clip(str(error), 200)}") from error
    if not outcome._read_moves:
        return {points}
    if not _is_built_in(rules):
        return None
    # A built-in variant's scoring looks for one bid at most, so try each in turn.
    ledger = Ledger(None, 0, 0, rules.target)
    deal = Deal(Setup(rules, (), None, 0), NO_DECK, result.dealer, ledger, None)
    bids = [Position(deal, None, m) for m in rules.all_moves if not isinstance(m, CardMove)]
    return {_points(result, rules, _outcome(result, bid)) for bid in bids}


def _outcome(result: HandResult, position: Position | None) -> Outcome:
    assert result.maker is not None
    return Outcome(position, result.dealer, result.maker, result.trump, result.tricks_won)


def _points(result: HandResult, rules: Ruleset, outcome: Outcome) -> tuple[int, int]:
    if result.ending == PLAYED_OUT:
        return points_of(rules, outcome)
    trick = result.last_trick
    assert trick is not None
    offender = (trick.leader + len(trick.cards) - 1) % 2
    penalty = rules.penalty(outcome, offender)
    return (penalty, 0) if offender else (0, penalty)
