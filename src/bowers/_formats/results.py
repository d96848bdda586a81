"""The results of earlier hands in JSON.

Their moves are not stored, so they cannot be replayed. Each is checked as far as its own
facts allow, and never so far that a true one is refused.
"""

import json
from collections.abc import Iterable
from typing import Any

from bowers._core.arguments import clip, listing, quote
from bowers._core.cards import Card
from bowers._core.errors import RulesetError
from bowers._engine.ledger import PASSED_OUT, PLAYED_OUT, REVOKED, THROWN_IN, Ledger
from bowers._engine.slots import NOBODY
from bowers._formats.documents import Node
from bowers._game.results import HandResult, Results, Trick
from bowers._rules.outcome import Outcome, moves_asked
from bowers._rules.planning import plays_every_trick
from bowers._rules.ruleset import MAX_SCORE, Ruleset
from bowers._rules.scoring import penalty_of, points_of
from bowers._rules.supposing import winner_at


def write_cards(cards: Iterable[Card]) -> list[str]:
    """Describe some cards."""
    return [str(card) for card in cards]


def write_text(value: object) -> str | None:
    """Describe a card, suit or move that may be absent."""
    return None if value is None else str(value)


def write_trick(trick: Trick) -> dict[str, object]:
    """Describe a trick."""
    return {"leader": trick.leader, "cards": write_cards(trick.cards), "winner": trick.winner}


def write_result(result: HandResult) -> dict[str, object]:
    """Describe a finished hand."""
    return {
        "ending": result.ending,
        "points": list(result.points),
        "tricks_won": list(result.tricks_won),
        "dealer": result.dealer,
        "maker": result.maker,
        "trump": write_text(result.trump),
        "last_trick": result.last_trick and write_trick(result.last_trick),
    }


def results_as_json(ledger: Ledger) -> str:
    """Return a game's results as a JSON list. Each is written once, since views repeat them."""
    texts = []
    line = ledger
    while line.previous is not None:
        line.as_json = line.as_json or json.dumps(write_result(Results(line)[-1]))
        texts.append(line.as_json)
        line = line.previous
    return "[" + ", ".join(reversed(texts)) + "]"


def read_results(
    node: Node, rules: Ruleset, version: int, scores: tuple[int, int], next_dealer: int | None
) -> tuple[HandResult, ...]:
    """Read the hands that led up to some scores and the next hand's dealer, if known."""
    plan = rules._plan
    items: list[Node] = []
    results: list[HandResult] = []
    for item in node.items("result"):
        result = _read_result(item, rules, version)
        if results:
            _check_next_dealer(items[-1], results[-1], result.dealer)
        items.append(item)
        results.append(result)
    if results and next_dealer is not None:
        _check_next_dealer(items[-1], results[-1], next_dealer)
    for item, result in zip(reversed(items), reversed(results), strict=True):
        scores = scores[0] - result.points[0], scores[1] - result.points[1]
        if winner_at(rules, plan, *scores) != NOBODY:
            raise item.fault("the game was already won before this hand")
    if min(scores) < 0:
        raise node.fault("the scores are lower than these results allow")
    if max(scores) > MAX_SCORE:
        raise node.fault(f"no game starts with a score above {MAX_SCORE:,}")
    return tuple(results)


def _check_next_dealer(node: Node, result: HandResult, next_dealer: int) -> None:
    if result.ending == THROWN_IN:
        if result.dealer != next_dealer:
            raise node.fault("the dealer of a thrown-in hand must deal again")
    elif result.dealer == next_dealer:
        raise node.fault("the deal must alternate")


def _read_result(node: Node, rules: Ruleset, version: int) -> HandResult:
    fields = node.fields("ending", "points", "tricks_won", "dealer", "maker", "trump", "last_trick")
    ending: Any = fields["ending"].text()
    endings = (PLAYED_OUT, PASSED_OUT, REVOKED, *([THROWN_IN] if version > 1 else []))
    if ending not in endings:
        raise fields["ending"].fault(f"expected {listing(endings)}, not {quote(ending)}")
    result = HandResult(
        ending=ending,
        points=fields["points"].pair(),
        tricks_won=fields["tricks_won"].pair(0, rules.tricks),
        dealer=fields["dealer"].player(),
        maker=fields["maker"].or_none(Node.player),
        trump=fields["trump"].or_none(Node.suit),
        last_trick=fields["last_trick"].or_none(_read_trick),
    )
    with node.blamed():
        _check_result(result, rules)
    return result


def _read_trick(node: Node) -> Trick:
    fields = node.fields("leader", "cards", "winner")
    cards = fields["cards"].cards()
    if len(cards) not in (1, 2) or len(set(cards)) < len(cards):
        raise fields["cards"].fault("a trick has one card, or two different ones")
    return Trick(fields["leader"].player(), cards, fields["winner"].or_none(Node.player))


def _check_result(result: HandResult, rules: Ruleset) -> None:
    """Raise RulesetError if no hand under these rules has this result."""
    _check_last_trick(result, rules)
    if result.ending == REVOKED and not rules.illegal_play_penalty:
        raise RulesetError("a hand cannot end in a revoke while the penalty is off")
    points = (0, 0) if result.ending in (PASSED_OUT, THROWN_IN) else _points(result, rules)
    if points is not None and points != result.points:
        raise RulesetError(f"this hand scores {list(points)}, not {list(result.points)}")


def _points(result: HandResult, rules: Ruleset) -> tuple[int, int] | None:
    """Score a hand again, unless that depends on its moves."""
    if result.maker is None:
        raise RulesetError("a hand that is scored has a maker")
    hand = Outcome(None, result.dealer, result.maker, result.trump, result.tricks_won)
    try:
        if result.ending == REVOKED and (trick := result.last_trick):
            points = penalty_of(rules, hand, (trick.leader + len(trick.cards) - 1) % 2)
        else:
            points = points_of(rules, hand)
    except Exception as error:
        if not moves_asked(hand):
            raise RulesetError(f"this hand cannot be scored: {clip(str(error), 200)}") from error
    return None if moves_asked(hand) else points


def _check_last_trick(result: HandResult, rules: Ruleset) -> None:
    trick, taken = result.last_trick, sum(result.tricks_won)
    is_short = result.ending == PLAYED_OUT and taken < rules.tricks
    if taken > rules.tricks or (is_short and plays_every_trick(rules._plan)):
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
