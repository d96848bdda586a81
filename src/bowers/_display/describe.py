"""A ruleset's rules in English, for someone who has never played euchre.

They are worked out from the ruleset itself. Where a plug-in could make a sentence false, the
sentence is left out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bowers._core.arguments import printable
from bowers._core.cards import JOKER, Card, Rank, Suit
from bowers._core.english import capitalised, card_in_words, counted, in_words, joined, plural
from bowers._display import paragraphs, stakes
from bowers._display.narration import bower_title
from bowers._display.outline import Stage, is_built_in, stages_of, summary
from bowers._engine.plan import Ranking
from bowers._engine.zones import COVERED, FACE_UP, HAND, STOCK, UPCARD, Zone
from bowers._rules.house_rule import overriding
from bowers._rules.points import Points
from bowers._rules.ruleset import Ruleset, check_rules
from bowers._rules.settings import settings_of
from bowers._rules.standard_phases import CallRound, OrderRound, TrickPlay
from bowers._variants.extra_hand import EXTRA

_UNDESCRIBED = "Its author has not described it."
_UNSETTLED = "the points may depend on more than the tricks"
_MOST_ALTERNATIVES = 8
_PLACES = {
    HAND[0].name: "in hand",
    FACE_UP[0].name: "face up",
    COVERED[0].name: "face down",
    EXTRA[0].name: "face down as the extra hand",
}


def describe(rules: Ruleset) -> tuple[tuple[str, str], ...]:
    """Return the rules of this very ruleset in English, as ``(heading, text)`` pairs.

    They start with what a trick, trump and the bowers are, and follow the settings and house
    rules. A plug-in's class is described by the first paragraph of its docstring, and any
    sentence that its code could make false is left out. The texts are plain, and their
    wording may change from one release to the next.

    >>> sections = describe(FiveCard(target=5))
    >>> [heading for heading, text in sections[:4]]
    ['Tricks', 'Trump', 'The bowers', 'The deal']
    >>> dict(sections)["Winning"]
    'Whoever is ahead with a score of 5 or more wins the game.'
    """
    check_rules(rules)
    about = "" if is_built_in(type(rules)) else summary(type(rules))
    sections = [
        ("Tricks", _tricks(rules)),
        ("Trump", _trump(rules)),
        ("The bowers", _bowers(rules)),
        ("This variant", about),
        ("The deal", _deal(rules)),
        *_phases(rules),
        ("Scoring", _scoring(rules)),
        ("Revokes", _revokes(rules)),
        ("Winning", _winning(rules)),
        *_house_rules(rules),
        ("Settings", _settings(rules)),
    ]
    return tuple(_numbered([(printable(key), printable(text)) for key, text in sections if text]))


def _numbered(sections: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Tell repeated headings apart, so that ``dict`` loses none."""
    seen: Counter[str] = Counter()
    for heading, text in sections:
        seen[heading] += 1
        yield heading if seen[heading] == 1 else f"{heading} ({seen[heading]})", text


def _rankings(rules: Ruleset) -> list[Ranking]:
    return [rules._plan.ranking(trump) for trump in Suit]


def _tricks(rules: Ruleset) -> str:
    return (
        "Two players play a series of hands. In a trick, one player leads a card and the other "
        "answers with one. The higher card of the suit led takes the trick, unless the answer is "
        f"a trump played on another suit. A card that is neither of the suit led nor a trump "
        f"loses, however high. A full hand has {counted(rules.tricks, 'trick')}. "
        + _order_of_ranks(rules)
    ).strip()


def _order_of_ranks(rules: Ruleset) -> str:
    """Give the order within a plain suit, if it is the same for all."""
    suits = [
        [card.rank for card in cards if card != JOKER]
        for ranking in rules._plan.rankings
        for suit, cards in ranking.suits.items()
        if suit is not ranking.trump
    ]
    longest = max(suits, key=len)
    if not longest or any(ranks != [rank for rank in longest if rank in ranks] for ranks in suits):
        return ""
    names = ", ".join(rank.name.lower() for rank in longest)
    return f"From high to low, the cards of a suit that is not trump are {names}."


def _trump(rules: Ruleset) -> str:
    text = "When a suit is trump, its cards are the trumps, and beat every card of any other suit."
    # Any other code that is given the table may name the maker in its own way.
    stages = stages_of(rules)
    has_bidding = any(stage.kind in (OrderRound, CallRound) for stage in stages)
    acting = overriding(rules.house_rules, "begin", "apply")
    if has_bidding and all(s.kind for s in stages) and all(is_built_in(type(r)) for r in acting):
        return (
            f"{text} In each hand the players bid for it: they take turns to make a suit trump, "
            "or to pass. Whoever makes trump is the maker, and the other player is the defender."
        )
    return f"{text} A hand is scored for one player as the maker, and the other as the defender."


def _bowers(rules: Ruleset) -> str:
    rankings = _rankings(rules)
    if all(map(_has_both_bowers, rankings)):
        apart = " after the joker" if _is_joker_best(rankings) else ""
        text = (
            f"The jack of the trump suit is the right bower, and the highest trump{apart}. The "
            "other jack of its colour is the left bower, and the next highest. The left bower "
            "counts as a trump, and not as a card of its printed suit. "
        )
    elif all(map(_keeps_jacks_in_place, rankings)):
        text = "This game has no bowers: a jack stays in its suit, below the queen. "
    else:
        text = ""
    hearts = rules._plan.ranking(Suit.HEARTS)
    if not (trumps := hearts.suits[Suit.HEARTS]):
        return f"{text}With hearts as trump, no card is a trump."
    cards = joined([_titled(card, hearts) for card in trumps])
    return f"{text}With hearts as trump, the trumps from high to low are {cards}."


def _titled(card: Card, ranking: Ranking) -> str:
    title = bower_title(card, ranking)
    return f"{card_in_words(card)} ({title})" if title else card_in_words(card)


def _trumps(ranking: Ranking) -> Sequence[Card]:
    return () if ranking.trump is None else ranking.suits[ranking.trump]


def _is_joker_best(rankings: list[Ranking]) -> bool:
    return all(JOKER in _trumps(ranking)[:1] for ranking in rankings)


def _has_both_bowers(ranking: Ranking) -> bool:
    trumps = _trumps(ranking)
    best = trumps[1:3] if JOKER in trumps[:1] else trumps[:2]
    return [bower_title(card, ranking) for card in best] == ["right bower", "left bower"]


def _keeps_jacks_in_place(ranking: Ranking) -> bool:
    for suit, cards in ranking.suits.items():
        plain = [card for card in cards if card != JOKER]
        if plain != sorted(plain, reverse=True) or any(card.suit is not suit for card in plain):
            return False
    return not any(bower_title(card, ranking) for card in _trumps(ranking))


def _deal(rules: Ruleset) -> str:
    slots = rules._plan.slots
    counts = [{slot.zone: len(slot.places[dealer]) for slot in slots} for dealer in (0, 1)]
    shares = [_share(each, owner) for each in counts for owner in (0, 1)]
    sentences = [f"There are {_deck(rules)}, and the players take turns to deal."]
    if all(share == shares[0] for share in shares):
        sentences.append(f"Each player gets {joined(shares[0]) or 'no cards'}.")
    if counts[0][COVERED[0]] or counts[0][COVERED[1]]:
        sentences.append(
            "Both players see the face-up cards, which their owner may play. A face-down card "
            "lies under a face-up one, and is turned up after the trick that uncovers it."
        )
    if counts[0][UPCARD] == 1:
        sentences.append("One more card, the upcard, is turned face up.")
    if left := counts[0][STOCK]:
        are = "is" if left == 1 else "are"
        use = "" if rules._plan.draws else ", which takes no part in the hand"
        sentences.append(f"The {counted(left, 'card')} left over {are} the face-down stock{use}.")
    return " ".join(sentences)


def _share(counts: dict[Zone, int], owner: int) -> list[str]:
    return [
        f"{counted(count, 'card')} {_place(zone)}"
        for zone, count in counts.items()
        if count and zone.owner == owner
    ]


def _place(zone: Zone) -> str:
    if zone.name in _PLACES:
        return _PLACES[zone.name]
    return f"{'face down ' if zone.seen_by == 'nobody' else ''}as the {zone.name}"


def _deck(rules: Ruleset) -> str:
    ranks = sorted(card.rank for card in rules.deck if card != JOKER)
    size = f"{len(rules.deck)} cards"
    if len(ranks) < len(Suit) * sum(ranks[0] <= rank <= ranks[-1] for rank in Rank):
        return size
    span = f"{ranks[0].name.lower()} to {ranks[-1].name.lower()} in each suit"
    return f"{size}, {span} and a joker" if JOKER in rules.deck else f"{size}, {span}"


def _phases(rules: Ruleset) -> Iterator[tuple[str, str]]:
    """Give one section to each run of phases that are alike, such as the market's turns."""
    for _, run in groupby(stages_of(rules), lambda stage: (stage.phase.name, stage.kind)):
        stages = list(run)
        heading = paragraphs.HEADINGS.get(stages[0].kind) or capitalised(str(stages[0].phase.name))
        texts = dict.fromkeys(text for stage in stages for text in _phase(rules, stage))
        yield heading, " ".join(filter(None, texts)) or _UNDESCRIBED


def _phase(rules: Ruleset, stage: Stage) -> Iterator[str]:
    """Describe a phase, as far as its description holds under the house rules that amend it."""
    leading = overriding(stage.house_rules, "begin")
    if leading:
        yield f"{leading[0].name} says who begins."
    if stage.kind is not None:
        yield paragraphs.phase_text(rules, stage, says_who_begins=not leading)
    elif not leading:
        yield summary(type(stage.phase))
    if stage.must_follow_suit:
        yield "A player who has a card of the suit led must play one, which is following suit."
        if stage.is_plain:
            yield "A player who has none may play any card, and need not play a trump."
    yield stage.caveat()


def _scoring(rules: Ruleset) -> str:
    worths = [_worth(verdicts) for verdicts in stakes.verdicts_by_tricks(rules)]
    sentences = ["A hand that is played out is scored by the maker's tricks."]
    if needed := stakes.tricks_needed(rules):
        sentences.append(
            f"The maker needs {in_words(needed)}. Taking fewer is being euchred, and taking "
            "every trick is a march."
        )
    if set(worths) == {_UNSETTLED}:
        return f"{capitalised(_UNSETTLED)}, by this game's own scoring."
    for worth, run in groupby(range(rules.tricks + 1), worths.__getitem__):
        least, *more = run
        taken = f"{least} to {more[-1]} tricks" if more else f"{least} {plural(least, 'trick')}"
        sentences.append(f"With {taken}, {worth}.")
    return " ".join(sentences)


def _worth(verdicts: stakes.Verdicts) -> str:
    """Say what some tricks score, and which bids change that, if a few words can."""
    told: stakes.Verdicts = {}
    for bids in sorted(verdicts, key=len):
        # A list of bids goes untold if the shorter lists within it already give its points.
        causes = [fewer for fewer in told if fewer and set(fewer) <= set(bids)] or [()]
        if any(told.get(cause) != verdicts[bids] for cause in causes):
            told[bids] = verdicts[bids]
        if len(told) > _MOST_ALTERNATIVES:
            return _UNSETTLED
    alternatives = [_points(told.pop(()))] if () in told else []
    for points in dict.fromkeys(told.values()):
        causes_in_words = [_bids(bids) for bids in told if told[bids] == points]
        alternatives.append(f"{_points(points)} after {joined(causes_in_words, 'or')}")
    return ", but ".join(alternatives) or _UNSETTLED


def _points(points: Points) -> str:
    changes = [
        f"the {role} {'scores' if amount > 0 else 'loses'} {abs(amount)}"
        for role, amount in points._asdict().items()
        if amount
    ]
    return joined(changes) or "nobody scores"


def _bids(bids: tuple[stakes.BidMade, ...]) -> str:
    return joined([f'the {role}\'s "{move}"' if role else f'"{move}"' for role, move in bids])


def _revokes(rules: Ruleset) -> str:
    following = [stage for stage in stages_of(rules) if stage.must_follow_suit]
    if not following or any(type(s.phase).is_revoke is not TrickPlay.is_revoke for s in following):
        return ""
    text = "Failing to follow suit when one could is a revoke."
    if not rules.illegal_play_penalty:
        return f"{text} Such a card is refused, and its player chooses again."
    amounts = stakes.revoke_penalties(rules)
    if not 0 < len(amounts) <= _MOST_ALTERNATIVES or amounts[0] <= 0:
        return f"{text} It ends the hand with a penalty."
    varies = ", depending on the bids and the tricks so far" if len(amounts) > 1 else ""
    penalty = joined([str(amount) for amount in amounts], "or")
    return f"{text} It ends the hand, and the other player scores {penalty}{varies}."


def _winning(rules: Ruleset) -> str:
    if stakes.fixed_goal(rules):
        lead = (
            "at least two points ahead" if overriding(rules.house_rules, "game_winner") else "ahead"
        )
        return f"Whoever is {lead} with a score of {rules.target} or more wins the game."
    text = f"{stakes.who_decides(rules)}."
    if score := stakes.shared_winning_score(stakes.next_ends(rules)((0, 0)) or []):
        text += f" Against an opponent with no points, a score of {score} wins."
    return text


def _house_rules(rules: Ruleset) -> Iterator[tuple[str, str]]:
    for rule in rules.house_rules:
        text = paragraphs.house_rule_text(rule) or summary(type(rule)) or _UNDESCRIBED
        yield f"House rule: {rule.name}", text


def _settings(rules: Ruleset) -> str:
    sentences = []
    for settings in (settings_of(rules), *map(settings_of, rules.house_rules)):
        for key, value in settings.items():
            if key != "house_rules":
                shown = ("on" if value else "off") if isinstance(value, bool) else value
                sentences.append(f"{capitalised(key.replace('_', ' '))}: {shown}.")
    return " ".join(sentences)
