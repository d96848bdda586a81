"""``bowers rules``: a ruleset in a few lines, worked out from the ruleset itself.

Where a plug-in could make a sentence false, the sentence is left out.
"""

import inspect
import re
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from bowers import JOKER, Rank, Ruleset, Suit
from bowers._cli.loading import choose_rules
from bowers._cli.terminal import Terminal
from bowers._core.arguments import printable
from bowers._core.english import capitalised, joined
from bowers._display.narration import bower_title, goal
from bowers._rules.amendment import Amendment
from bowers._rules.house_rule import overriding
from bowers._rules.ruleset import own_endings
from bowers._rules.scoring import moves_asked, supposed_verdicts
from bowers._rules.settings import settings_of
from bowers.rules import COVERED, FACE_UP, HAND, UPCARD, Outcome, Phase, Points, TrickPlay, Zone

_Verdicts = dict[tuple[str, ...], Points]  # The points after each list of bids.

_UNDESCRIBED = "Its author has not described it."
_UNSETTLED = "that alone may not settle it"
_MOST_ALTERNATIVES = 4
_PLACES = {HAND[0]: "in hand", FACE_UP[0]: "face up", COVERED[0]: "face down"}


def run(options: Namespace) -> int:
    """Explain the ruleset that the command line names, and return the exit status."""
    explain(choose_rules(options), Terminal(ascii_only=options.ascii))
    return 0


def title(rules: Ruleset) -> str:
    """Name a game, as in "five-card to 10 with joker"."""
    extras = joined([rule.name for rule in rules.house_rules])
    aim = f" to {rules.target}" if goal(rules) else ""  # Win-by-two is named among the extras.
    return printable(rules.name + aim + f" with {extras}" * bool(extras))


def explain(rules: Ruleset, terminal: Terminal) -> None:
    """Print a ruleset's deal, phases, ranking, scoring, house rules and settings."""
    terminal.say(terminal.style(capitalised(title(rules)), "bold"))
    # The built-in docstrings give default settings, and say nothing that the rest does not.
    about = "" if _is_built_in(rules) else _summary(type(rules))
    rows = [("About", about)] if about else []
    rows += [("Deal", _deal(rules)), *_phases(rules)]
    rows += [("Trumps", _trumps(rules, terminal)), ("Points", _scoring(rules))]
    rows += [("Winning", _winning(rules))]
    rows += [
        (printable(rule.name), _summary(type(rule)) or _UNDESCRIBED) for rule in rules.house_rules
    ]
    rows += [("Settings", _settings(rules))]
    width = max(len(label) for label, _ in rows) + 2
    for label, text in rows:
        terminal.say_text(text, indent=f"  {capitalised(label):{width}}")


def _summary(kind: type) -> str:
    """Return the first paragraph of a class's own docstring, without its markup."""
    text = " ".join(inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[0].split())
    text = re.sub(r'^\w+ ``"[^"]*"`` phase: ', "", text)
    return printable(capitalised(text.replace("`", "")))


def _is_built_in(part: object) -> bool:
    return type(part).__module__.startswith("bowers.")


def dealt_counts(rules: Ruleset) -> Counter[Zone]:
    """Count the cards that the deal gives each zone. Player 0's zones stand for both players'."""
    counts: Counter[Zone] = Counter()
    for zones, count in rules.layout:
        counts[zones if isinstance(zones, Zone) else zones[0]] += count
    return counts


def _deal(rules: Ruleset) -> str:
    counts = dealt_counts(rules)
    places = {zone: _PLACES.get(zone, f"as the {printable(zone.name)}") for zone in counts}
    each = [f"{count} {places[zone]}" for zone, count in counts.items() if zone.owner is not None]
    text = f"There are {_deck(rules)}. Each player gets {joined(each) or 'none'}."
    if COVERED[0] in counts:
        text += " A face-down card is turned up after the trick that uncovers it."
    return text + " One card, the upcard, is turned face up." * (UPCARD in counts)


def _deck(rules: Ruleset) -> str:
    ranks = sorted(card.rank for card in rules.deck if card != JOKER)
    if len(ranks) < len(Suit) * sum(ranks[0] <= rank <= ranks[-1] for rank in Rank):
        return f"{len(rules.deck)} cards"
    span = f"{ranks[0].name} to {ranks[-1].name}".lower()
    return f"{len(rules.deck)} cards, {span}" + " and a joker" * (JOKER in rules.deck)


def _phases(rules: Ruleset) -> Iterator[tuple[str, str]]:
    for name, run in groupby(rules._plan.phases, lambda phase: phase.name):
        texts = dict.fromkeys(text for phase in run for text in _phase(rules, phase._origin()))
        yield printable(name), printable(" ".join(filter(None, texts))) or _UNDESCRIBED


def _phase(rules: Ruleset, phase: Phase) -> Iterator[str]:
    """Describe a phase, as far as its description holds under the house rules that amend it."""
    amending = [rule for rule in rules.house_rules if Amendment(rules).touches(rule, phase)]
    leading = overriding(amending, "begin")
    yield f"{leading[0].name} says who begins." if leading else _summary(type(phase))
    if isinstance(phase, TrickPlay) and phase.follow_suit and type(phase).apply is TrickPlay.apply:
        yield "A player who can follow the suit led must do so."
    if changing := overriding(amending, "all_moves", "offer", "narrow"):
        yield f"This is changed by {joined([rule.name for rule in changing])}."


def _trumps(rules: Ruleset, terminal: Terminal) -> str:
    ranking = rules._plan.ranking(Suit.HEARTS)
    cards = [
        terminal.card(card) + (f" ({role})" if (role := bower_title(card, ranking)) else "")
        for card in ranking.suits[Suit.HEARTS]
    ]
    text = f"With hearts as trump, these beat every other card, best first: {' '.join(cards)}."
    text = text if cards else "With hearts as trump, no card is a trump."
    phases = [phase._origin() for phase in rules._plan.phases]
    # Any other code that is given the table may name the maker in its own way.
    if all(map(_is_built_in, [*phases, *overriding(rules.house_rules, "begin", "apply")])):
        return f"Whoever makes trump is the maker, and the other is the defender. {text}"
    return text


def _scoring(rules: Ruleset) -> str:
    rows = []
    for worth, run in groupby(range(rules.tricks + 1), lambda taken: _worth(rules, taken)):
        least, *more = run
        rows.append(f"{least} to {more[-1]}: {worth}." if more else f"{least}: {worth}.")
    return f"By the maker's tricks, out of {rules.tricks} played. {' '.join(rows)}"


def _worth(rules: Ruleset, taken: int) -> str:
    """Say what so many tricks score, and which bids change that, if a few words can."""
    verdicts = _verdicts(rules, taken)
    told: _Verdicts = {}
    for bids in sorted(verdicts, key=len):
        causes = [fewer for fewer in told if fewer and set(fewer) <= set(bids)] or [()]
        if any(told.get(cause) != verdicts[bids] for cause in causes):
            told[bids] = verdicts[bids]
        if len(told) > _MOST_ALTERNATIVES:
            return _UNSETTLED
    alternatives = [
        (joined([f"{who} {n:+}" for who, n in points._asdict().items() if n]) or "nothing")
        + f" after {joined(bids)}" * bool(bids)
        for bids, points in told.items()
    ]
    return ", or ".join(alternatives) or _UNSETTLED


def _verdicts(rules: Ruleset, taken: int) -> _Verdicts:
    """Score so many tricks after any bids. Return nothing if seats, trump or play may matter."""
    cases: defaultdict[object, _Verdicts] = defaultdict(dict)

    def judge(hand: Outcome) -> None:
        points = Points(*rules.score(hand))
        whose = {hand.maker: "the maker's ", 1 - hand.maker: "the defender's ", None: ""}
        asked = moves_asked(hand)
        bids = tuple(f'{whose[player]}"{printable(move)}"' for player, move in asked if move)
        cases[hand.dealer, hand.maker, hand.trump][bids] = points

    if not supposed_verdicts(rules._plan, judge, (taken, rules.tricks - taken)):
        return {}
    first, *others = cases.values()
    return first if all(other == first for other in others) else {}


def _winning(rules: Ruleset) -> str:
    if deciding := own_endings(rules):
        return printable(f"Who wins is decided by {joined([each.name for each in deciding])}.")
    return f"Whoever is ahead with a score of {rules.target} or more wins the game."


def _settings(rules: Ruleset) -> str:
    each = [settings_of(rules), *map(settings_of, rules.house_rules)]
    return ", ".join(
        printable(f"{key}={('off', 'on')[value] if isinstance(value, bool) else value}")
        for settings in each
        for key, value in settings.items()
        if key != "house_rules"
    )
