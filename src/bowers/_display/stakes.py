"""What a hand is worth and what wins the game, found by asking the ruleset's own code."""

import bisect
import functools
from collections import defaultdict
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from bowers._core.arguments import printable
from bowers._core.english import Person, joined
from bowers._core.moves import CardMove, Move
from bowers._engine.slots import NOBODY
from bowers._rules.outcome import Outcome, moves_asked
from bowers._rules.points import Points
from bowers._rules.ruleset import MAX_SCORE, Ruleset, own_endings, remembered
from bowers._rules.supposing import supposed_verdicts, winner_at
from bowers._variants.house.win_by_two import WinByTwo

Role: TypeAlias = Literal["maker", "defender"]

_SCORES_TRIED_ONE_BY_ONE = 200


class BidMade(NamedTuple):
    """A move that scoring looked for and found. With no role, either player's would do."""

    role: Role | None
    move: Move


Verdicts: TypeAlias = dict[tuple[BidMade, ...], Points]  # The points after each list of bids.


@remembered
def verdicts_by_tricks(rules: Ruleset) -> list[Verdicts]:
    """Score each number of the maker's tricks. One is empty if seats, trump or play may matter."""
    return [_verdicts(rules, taken) for taken in range(rules.tricks + 1)]


def _verdicts(rules: Ruleset, taken: int) -> Verdicts:
    cases: defaultdict[object, Verdicts] = defaultdict(dict)

    def judge(hand: Outcome) -> None:
        points = Points(*rules.score(hand))
        roles: dict[int | None, Role] = {hand.maker: "maker", 1 - hand.maker: "defender"}
        bids = [BidMade(roles.get(player), move) for player, move in moves_asked(hand) if move]
        cases[hand.dealer, hand.maker, hand.trump][tuple(bids)] = points

    try:
        if not supposed_verdicts(rules._plan, judge, (taken, rules.tricks - taken)):
            return {}
    except Exception:  # Perhaps no real hand is like the supposed one that it could not score.
        return {}
    first, *others = cases.values()
    if any(isinstance(bid.move, CardMove) for bids in first for bid in bids):
        return {}  # Scoring sees only the last of several such moves, which a bid's words miss.
    return first if all(other == first for other in others) else {}


@remembered
def tricks_needed(rules: Ruleset) -> int | None:
    """Return the fewest tricks with which the maker outscores the defender.

    There is no such number unless it holds whatever the bids, any more tricks do so too, and
    any fewer are a euchre.
    """
    rows = [verdicts.values() for verdicts in verdicts_by_tricks(rules)]
    euchres = [bool(row) and all(each.maker < each.defender for each in row) for row in rows]
    successes = [bool(row) and all(each.maker > each.defender for each in row) for row in rows]
    needed = euchres.count(True)
    is_clear = all(euchres[:needed]) and all(successes[needed:])
    return needed if is_clear and 0 < needed <= rules.tricks else None


@remembered
def euchre_points(rules: Ruleset) -> int | None:
    """Return what the defender scores for a euchre, if it is always the same."""
    return sure_points(rules, "defender", range(tricks_needed(rules) or 0))


def sure_points(rules: Ruleset, role: Role, taken: range, bid: BidMade | None = None) -> int | None:
    """Return what a role scores, perhaps after a bid, if it is fixed over some maker's tricks."""
    found = [
        [getattr(points, role) for bids, points in row.items() if bid is None or bid in bids]
        for row in verdicts_by_tricks(rules)[taken.start : taken.stop]
    ]
    amounts: set[int] = {amount for row in found for amount in row}
    return amounts.pop() if all(found) and len(amounts) == 1 else None


def revoke_penalties(rules: Ruleset) -> list[int]:
    """List what a revoke may give the opponent, or nothing if supposed hands cannot tell."""

    def judge(hand: Outcome) -> tuple[int, int]:
        return rules.penalty(hand, 0), rules.penalty(hand, 1)

    amounts: set[int] = set()
    for first in range(rules.tricks):
        for second in range(rules.tricks - first):
            try:
                pairs = supposed_verdicts(rules._plan, judge, (first, second))
            except Exception:  # As in `_verdicts`.
                return []
            if not pairs:
                return []
            amounts.update(*pairs)
    return sorted(amounts)


@remembered
def fixed_goal(rules: Ruleset) -> str:
    """Return words such as "to 10", or none if a plug-in has its own way to win."""
    endings = own_endings(rules)
    if any(type(each) is not WinByTwo for each in endings):
        return ""
    return f"to {rules.target}, win by two" if endings else f"to {rules.target}"


def goal(rules: Ruleset, scores: tuple[int, int], people: tuple[Person, Person]) -> str:
    """Say what wins the game. Under a plug-in's rule, that holds for the present scores."""
    if words := fixed_goal(rules):
        return f"Playing {words}"
    ends = next_ends(rules)(scores)
    if ends is None:
        return f"The game ended at {max(scores)} to {min(scores)}"
    if not ends:
        return who_decides(rules)
    if shared := shared_winning_score(ends):
        return f"As the scores stand, a score of {shared} wins"
    clauses = []
    for end in ends:
        person = people[end.player]
        clauses.append(f"{person} {person.verb('win' if end.is_win else 'lose')} at {end.score}")
    return f"As the scores stand, {joined(clauses)}"


def who_decides(rules: Ruleset) -> str:
    """Name the plug-ins that say who wins."""
    return printable(f"Who wins is decided by {joined([e.name for e in own_endings(rules)])}")


class GameEnd(NamedTuple):
    """A score that would end the game, if one player reached it while the other stood still."""

    player: int
    score: int
    is_win: bool


def shared_winning_score(ends: list[GameEnd]) -> int | None:
    """Return the score at which either player would win, if it is the same for both."""
    wins = [end.score for end in ends if end.is_win]
    return wins[0] if len(wins) == 2 and wins[0] == wins[1] else None


@remembered
def next_ends(rules: Ruleset) -> Callable[[tuple[int, int]], list[GameEnd] | None]:
    """Return a function that finds each player's nearest end, or ``None`` if the game is over."""

    @functools.lru_cache(maxsize=256)
    def search(scores: tuple[int, int]) -> list[GameEnd] | None:
        if _winner(rules, scores) != NOBODY:
            return None
        return [end for player in (0, 1) if (end := _next_end(rules, scores, player))]

    return search


def _next_end(rules: Ruleset, scores: tuple[int, int], player: int) -> GameEnd | None:
    def winner_with(score: int) -> int:
        return _winner(rules, (scores[0], score) if player else (score, scores[1]))

    def ends(score: int) -> bool:
        return winner_with(score) != NOBODY

    # A rule may ask for an exact score, so the near ones are all tried, and so is the target.
    near = range(scores[player] + 1, scores[player] + _SCORES_TRIED_ONE_BY_ONE)
    score = next(filter(ends, near), None)
    if score is None:
        limit = rules.target if rules.target >= near.stop and ends(rules.target) else MAX_SCORE
        far = range(near.stop, limit + 1)
        score = far.start + bisect.bisect_left(far, True, key=ends)
    winner = winner_with(score)
    return None if winner == NOBODY else GameEnd(player, score, winner == player)


def _winner(rules: Ruleset, scores: tuple[int, int]) -> int:
    try:
        return winner_at(rules, rules._plan, *scores)
    except Exception:  # The rules may have no answer for scores that no game reaches.
        return NOBODY
