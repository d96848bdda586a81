"""What becomes of a ruleset's cards and moves when its suits are renamed."""

from typing import Any

import attrs

from bowers._core.arguments import clip
from bowers._core.cards import CARDS, SUITS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.moves import Move
from bowers._engine.plan import Plan, Ranking


class Renaming:
    """Makes one suit the first and its colour-mate the second. The others keep their order.

    A card whose rank is not in every suit of the deck, as a joker's is not, keeps its name.
    """

    def __init__(self, plan: Plan, first: Suit) -> None:
        order = dict.fromkeys([first, first.same_colour, *SUITS])
        self._suits = dict(zip(order, SUITS, strict=True))
        deck = {(CARDS[number].rank, CARDS[number].suit): CARDS[number] for number in plan.deck}
        self._cards = {
            card: deck[rank, self._suits[suit]]
            for (rank, suit), card in deck.items()
            if all((rank, other) in deck for other in SUITS)
        }

    def of(self, value: Any) -> Any:
        """Rename a suit or a card, or those within a move."""
        if isinstance(value, Suit):
            return self._suits[value]
        if isinstance(value, Card):
            return self._cards.get(value, value)
        if isinstance(value, Move):
            fields = [field for field in attrs.fields(type(value)) if field.init]
            return type(value)(**{f.alias: self.of(getattr(value, f.name)) for f in fields})
        if type(value) in (tuple, frozenset):
            return type(value)(map(self.of, value))
        return value

    def of_ranking(self, ranking: Ranking) -> dict[Suit, tuple[Card, ...]]:
        """Rename the cards that follow each suit, and the suit."""
        return {self.of(suit): self.of(cards) for suit, cards in ranking.suits.items()}


def check_symmetry(plan: Plan) -> None:
    """Refuse a ruleset whose players would lose knowledge if the suits were renamed."""
    renamings = [Renaming(plan, suit) for suit in SUITS]
    usual = renamings[0].of_ranking(plan.ranking(SUITS[0]))
    for suit, renaming in zip(SUITS, renamings, strict=True):
        if renaming.of_ranking(plan.ranking(suit)) != usual:
            name = suit.name.lower()
            raise _lopsided(f"its cards with {name} as trump do not match those with clubs")
        for move in plan.moves:
            if renaming.of(move) not in plan.move_numbers:
                twin = clip(str(renaming.of(move)))
                raise _lopsided(f"it has the move '{clip(str(move))}' but not '{twin}'")


def suits_are_alike_in(plan: Plan, ranking: Ranking) -> bool:
    """Tell whether every renaming leaves a ranking the same."""
    return len({frozenset(Renaming(plan, s).of_ranking(ranking).items()) for s in SUITS}) == 1


def _lopsided(reason: str) -> RulesetError:
    return RulesetError(f"canonical_suits needs a ruleset whose suits are alike, but {reason}")
