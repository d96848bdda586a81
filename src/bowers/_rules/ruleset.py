"""The value that describes a variant."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, ClassVar, TypeVar, cast

import attrs

from bowers._core.arguments import quote, score_pair
from bowers._core.cards import SUITS, Card, Rank, Suit
from bowers._core.errors import RulesetError
from bowers._core.moves import Move
from bowers._core.notation import parse_cards
from bowers._engine.plan import Plan, Ranking
from bowers._engine.zones import Layout
from bowers._rules.edition import Edition
from bowers._rules.house_rule import HouseRule, overriding, read_house_rules
from bowers._rules.outcome import Outcome
from bowers._rules.overlay import OverlaidProperty
from bowers._rules.phase import Phase
from bowers._rules.points import Points
from bowers._rules.preparation import Prepared, prepare, put_in_force
from bowers._rules.settings import check_settings, prepare_subclass, settings_of

MAX_SCORE = 10**9

T = TypeVar("T")
# While the library makes a ruleset again: its edition, and whether it is a copy of another.
_REMAKING: ContextVar[tuple[Edition | None, bool]] = ContextVar("remaking", default=(None, False))


@attrs.frozen(kw_only=True, slots=False)
class Ruleset:
    """A variant and its settings, as a frozen, hashable value.

    Settings are keyword arguments. Anything else is changed by subclassing. A
    subclass is a ruleset of its own: its records carry its name, and not its parent's.

    >>> class BigMarch(FiveCard):
    ...     scoring = {5: Points(maker=3), 3: Points(maker=1), 0: Points(defender=2)}
    >>> BigMarch(target=5)
    BigMarch(stick_the_dealer=True, illegal_play_penalty=False, target=5, house_rules=())

    Attributes:
        stick_the_dealer: Whether the dealer must make the last call. If not, a hand
            that nobody bids on scores nothing.
        illegal_play_penalty: Whether a revoke ends the hand and scores for the
            opponent. If not, it is refused.
        target: The points that win the game. ``1`` plays a single scored hand.
        house_rules: Any :class:`~bowers.rules.HouseRule` values, or their names, in any order.
            ``deck`` and the methods that a subclass may override then obey them.
        name: What records call the ruleset. It defaults to the class's name.
        deck: The cards in use.
        layout: The deal, from the top of the deck, as ``(zone, count)`` pairs. A pair
            of zones is dealt to the nondealer and then the dealer. The rest is the stock.
        tricks: The number of tricks in a hand.
        scoring: The points, by the maker's tricks. Each row holds from its number of tricks
            up to the next row's.
        revoke_points: What a penalised revoke gives the opponent.

    Raises:
        RulesetError: If a setting is wrong, or the rules cannot be played.
    """

    name: ClassVar[str] = "Ruleset"
    deck: ClassVar[tuple[Card, ...]] = ()
    layout: ClassVar[Layout] = ()
    tricks: ClassVar[int] = 5
    scoring: ClassVar[Mapping[int, Points]] = {}
    revoke_points: ClassVar[int] = 2
    _edition: ClassVar[Edition | None] = None

    stick_the_dealer: bool = True
    illegal_play_penalty: bool = False
    target: int = 10
    house_rules: tuple[HouseRule, ...] = attrs.field(default=(), converter=read_house_rules)

    def phases(self) -> Sequence[Phase]:
        """Return the phases of a hand, in order. The hand is scored after the last."""
        return ()

    def ranking(self, trump: Suit | None) -> Mapping[Suit, Sequence[Card]]:
        """Return the cards that follow each suit, from best to worst."""
        return rank_cards(self.deck, trump)

    def score(self, hand: Outcome) -> Points:
        """Score a hand that was played out. By default this reads ``scoring``."""
        scoring, tricks = self.scoring, hand.maker_tricks
        while tricks > 0 and tricks not in scoring:
            tricks -= 1
        return scoring[tricks]

    def penalty(self, hand: Outcome, offender: int) -> int:
        """Return what a revoke gives the opponent. By default, ``revoke_points``."""
        return self.revoke_points

    def game_winner(self, scores: tuple[int, int]) -> int | None:
        """Return who has won at some scores, or ``None`` if play goes on.

        By default that is whoever is ahead, once they have reached ``target``. An override
        may depend on the scores and the settings, and on nothing else.

        >>> [FiveCard().game_winner(scores) for scores in [(9, 8), (9, 10), (10, 10)]]
        [None, 1, None]
        """
        first, second = score_pair(scores)
        if first > second:
            return 0 if first >= self.target else None
        return 1 if second > first and second >= self.target else None

    @property
    def all_moves(self) -> tuple[Move, ...]:
        """Every move that can be legal at some point, in a stable order."""
        return self._plan.moves

    def suit_of(self, card: Card, trump: Suit | None) -> Suit:
        """Return the suit that a card follows.

        >>> FiveCard().suit_of(parse_card("JD"), trump=Suit.HEARTS)
        Suit.HEARTS
        """
        return self._ranking_of(trump, card).suit_of[card._number]

    def beats(self, answer: Card, led: Card, trump: Suit | None) -> bool:
        """Tell whether a card wins the trick when it answers a lead.

        >>> FiveCard().beats(parse_card("JD"), parse_card("AH"), trump=Suit.HEARTS)
        True
        """
        ranking = self._ranking_of(trump, answer, led)
        return bool(ranking.beaten_by[led._number] >> answer._number & 1)

    def sort(self, cards: str | Iterable[Card | str], trump: Suit | None) -> tuple[Card, ...]:
        """Return cards as a player holds them: trumps first, and each suit from its best.

        >>> print(*FiveCard().sort("9H AS JD KC JH", trump=Suit.HEARTS))
        JH JD 9H KC AS
        """
        held = parse_cards(cards)
        places = self._ranking_of(trump, *held).place_in_hand
        return tuple(sorted(held, key=lambda card: places[card._number]))

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        prepare_subclass(cls)
        if isinstance(deck := inspect.getattr_static(cls, "deck"), property):
            cls.deck = cast("Any", OverlaidProperty(deck))

    def __attrs_post_init__(self) -> None:
        # A subclass that gives this setting a default replaces its converter too.
        object.__setattr__(self, "house_rules", read_house_rules(self.house_rules))
        check_settings(self)
        if type(self.target) is not int or not 1 <= self.target <= MAX_SCORE:
            raise RulesetError(f"target must be from 1 to {MAX_SCORE:,}, not {quote(self.target)}")
        edition, is_copy = _REMAKING.get()
        if edition is not None:
            object.__setattr__(self, "_edition", edition)
        with remaking(None):  # A hook may make rulesets of its own.
            prepare(self, is_copy=is_copy)

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuild, (type(self), settings_of(self), self._edition)

    @property
    def _plan(self) -> Plan:
        """The rules as the engine reads them. They are planned again if a class was edited."""
        prepared: Prepared | None = self.__dict__.get("_prepared")
        if prepared is None:  # A subclass's __attrs_post_init__ has not called ours.
            prepared = prepare(self)
        elif not prepared.snapshot.is_current():
            # Games may be in progress, so this value changes only once the new one is whole.
            prepared = _made_again(self, self._edition).__dict__["_prepared"]
            put_in_force(self, prepared)
        return prepared.plan

    def _ranking_of(self, trump: Suit | None, *cards: Card) -> Ranking:
        ranking = self._plan.ranking(trump)
        for card in cards:
            if not isinstance(card, Card):
                raise TypeError(f"expected a Card, not {quote(card)}")
            if not ranking.follows[card._number]:
                raise RulesetError(f"{card} is not in the deck of {self.name}")
        return ranking


def for_new_game(rules: object) -> tuple[Ruleset, Plan]:
    """Return an argument that must be a ruleset, and its plan, unless no game of it may start."""
    ruleset = rules if isinstance(rules, Ruleset) else check_rules(rules)
    if ruleset._edition is not None:
        ruleset = played_as(ruleset, None)
    plan = ruleset._plan
    if objections := ruleset.__dict__["_prepared"].objections:
        raise RulesetError("; ".join(objections))
    return ruleset, plan


@contextlib.contextmanager
def remaking(edition: Edition | None, *, is_copy: bool = False) -> Iterator[None]:
    """Give an edition to any ruleset that is made in the block."""
    token = _REMAKING.set((edition, is_copy))
    try:
        yield
    finally:
        _REMAKING.reset(token)


def played_as(rules: Ruleset, edition: Edition | None) -> Ruleset:
    """Return an equal ruleset that plays as an earlier release did, or for ``None`` as today."""
    return rules if rules._edition == edition else _made_again(rules, edition)


def _made_again(rules: Ruleset, edition: Edition | None) -> Ruleset:
    with remaking(edition):
        remade = type(rules)(**settings_of(rules))
    if remade != rules:
        raise RulesetError(f"{rules.name} cannot be copied from its settings: make it again")
    remade._plan  # noqa: B018 - as for any ruleset whose constructor did not prepare it
    return remade


def _rebuild(cls: type[Ruleset], settings: dict[str, Any], edition: Edition | None) -> Ruleset:
    with remaking(edition, is_copy=True):
        return cls(**settings)


def remembered(function: Callable[[Ruleset], T]) -> Callable[[Ruleset], T]:
    """Cache a function of a ruleset on its plan."""

    @functools.wraps(function)
    def recall(rules: Ruleset) -> T:
        known = rules._plan.derived(_memory)
        if function not in known:
            known[function] = function(rules)
        return cast("T", known[function])

    return recall


def _memory(plan: Plan) -> dict[object, object]:
    return {}


def own_endings(rules: Ruleset) -> list[Ruleset | HouseRule]:
    """Return the ruleset if it says for itself who wins, and each house rule that does."""
    endings: list[Ruleset | HouseRule] = []
    if type(rules).game_winner is not Ruleset.game_winner:
        endings.append(rules)
    return endings + list(overriding(rules.house_rules, "game_winner"))


def check_rules(rules: object) -> Ruleset:
    """Return an argument that must be a ruleset."""
    if isinstance(rules, Ruleset):
        return rules
    if isinstance(rules, type) and issubclass(rules, Ruleset):
        raise TypeError(f"rules must be a Ruleset value: write {rules.__name__}()")
    raise TypeError(f"rules must be a Ruleset, such as FiveCard(), not {quote(rules)}")


def rank_cards(
    deck: Iterable[Card], trump: Suit | None, *, with_bowers: bool = True
) -> dict[Suit, tuple[Card, ...]]:
    """Sort a deck into the suits that its cards follow, each from best to worst.

    >>> print(*rank_cards(FiveCard.deck, Suit.HEARTS)[Suit.HEARTS])
    JH JD AH KH QH TH 9H
    """
    if trump is not None and not isinstance(trump, Suit):
        raise TypeError(f"trump must be a Suit or None, not {quote(trump)}")
    cards = sorted(deck, reverse=True)
    bowers = []
    if trump is not None and with_bowers:
        jacks = Card(Rank.JACK, trump), Card(Rank.JACK, trump.same_colour)
        bowers = [jack for jack in jacks if jack in cards]
    plain = [card for card in cards if card not in bowers]
    return {
        suit: (*(bowers if suit is trump else ()), *(c for c in plain if c.suit is suit))
        for suit in SUITS
    }
