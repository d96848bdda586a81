"""Why a trick was won, and why a hand scored what it did."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from bowers._core.cards import JOKER, Card, Suit
from bowers._core.english import counted, in_words, plural, suit_in_words
from bowers._game.results import HandResult
from bowers._rules.ruleset import Ruleset
from bowers._views.narration_words import Person, bower_title


def why_won(rules: Ruleset, trump: Suit | None, winning: Card, losing: Card) -> str:
    """Return the words that follow "takes the trick". A plain higher card needs none."""
    suit, other = rules.suit_of(winning, trump), rules.suit_of(losing, trump)
    one_of_suit = suit_in_words(suit).removesuffix("s")
    if winning == JOKER and rules.ranking(trump)[suit][0] == JOKER:
        return f" with the joker, the highest {'trump' if suit is trump else one_of_suit}"
    if title := bower_title(rules, winning, trump):
        aside = "" if winning.suit is suit else f", which counts as a {one_of_suit}"
        return f" with the {title}{aside}"
    if suit is trump:
        return " with the higher trump" if other is trump else " with a trump"
    return "" if other is suit else f", since {suit_in_words(suit)} were led"


def ended_early(result: HandResult, rules: Ruleset) -> bool:
    """Tell whether a hand was scored with tricks unplayed, as when a rule lets a player fold."""
    return result.ending == "played" and sum(result.tricks_won) < rules.tricks


def verdict(
    result: HandResult,
    rules: Ruleset,
    people: tuple[Person, Person],
    loners: Collection[int | None] = (),
) -> str:
    """Tell how a hand ended and what it scored. ``loners`` are the players who went alone."""
    if result.ending == "thrown-in":
        again = people[result.dealer]
        return f"The hand is thrown in: nobody scores, and {again} {again.verb('deal')} again."
    if result.ending == "passed-out":
        return "The hand is passed out, and nobody scores."
    if result.ending == "revoked" or result.maker is None:
        return " ".join(["The revoke ends the hand.", *_points(result, people, ("", ""))])
    maker, defender = result.maker, 1 - result.maker
    taken, total = result.tricks_won[maker], sum(result.tricks_won)
    share = f"{in_words(taken) if taken else 'none'} of the {counted(total, 'trick')}"
    reasons = ["", ""]
    if ended_early(result, rules):
        when = f"after {counted(total, 'trick')}" if total else "before any trick is taken"
        summary = f"The hand ends {when}."
    elif result.euchred:
        share = f"only {share}" if taken else share
        summary = people[maker].does(f"take {share} as the maker", "are euchred")
        reasons[defender] = " for the euchre" + ", defending alone" * (defender in loners)
        reasons[defender] += "" if taken else ", having taken every trick"
    elif result.march:
        summary = people[maker].does("take every trick as the maker, which is a march")
        reasons[maker] = " for the march" + ", having gone alone" * (maker in loners)
    else:
        alone = ", going alone" * (maker in loners)
        summary = people[maker].does(f"take {share} as the maker{alone}")
    return " ".join([summary, *_points(result, people, (reasons[0], reasons[1]))])


def standing(scores: tuple[int, int], winner: int | None, people: tuple[Person, Person]) -> str:
    """Tell who leads the game, or has won it."""
    high, low = max(scores), min(scores)
    if winner is not None:
        return people[winner].does(f"win the game, {high} to {low}")
    if high == low:
        return f"The score is {high} each."
    return people[scores.index(high)].does(f"are ahead, {high} to {low}")


def _points(
    result: HandResult, people: tuple[Person, Person], reasons: tuple[str, str]
) -> Iterator[str]:
    if not any(result.points):
        yield "Nobody scores."
    for player in (1, 0) if result.maker else (0, 1):
        if points := result.points[player]:
            verb, size = "score" if points > 0 else "lose", abs(points)
            yield people[player].does(f"{verb} {size} {plural(size, 'point')}{reasons[player]}")
