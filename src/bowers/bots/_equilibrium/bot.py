"""The bot itself."""

from random import Random

import attrs

from bowers._core.arguments import check_rng, clip
from bowers._core.errors import RulesetError
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move
from bowers._rules.ruleset import Ruleset, remembered
from bowers._variants.five_card import FiveCard
from bowers._views.view import View
from bowers.bots._basic import moves_to_choose
from bowers.bots._equilibrium.reading import chances


@attrs.frozen
class EquilibriumBot:
    """Plays five-card from a strategy, at once, and is measurably hard to beat.

    The strategy was learnt by self-play, and is close to an equilibrium: an opponent who knew
    it all could gain very little. It is not an exact solution. The bot plays for points in
    each hand, whatever the score, and does not adapt to its opponent's mistakes.

    It plays ``FiveCard`` with stick-the-dealer, to any target, with or without the penalty
    for a revoke. For any other rules, subclasses and house rules too, it raises
    ``RulesetError``. The strategy is read when it is first needed, and a damaged one raises
    ``EuchreError``.
    """

    def __call__(self, view: View, rng: Random | NumPyGenerator) -> Move:
        """Draw a move by the chances of ``policy``."""
        policy = _weigh(view)
        return check_rng(rng).choices(view.legal_moves, policy)[0]

    def policy(self, view: View) -> dict[Move, float]:
        """Return every legal move, in order, with the chance that the bot makes it.

        >>> deck = stack_deck(FiveCard(), dealer="JH JD AH 9S TC", upcard="KH")
        >>> state = apply(new_game(FiveCard(), decks=[deck]), "pass")
        >>> EquilibriumBot().policy(view(state, 1))
        {Pass(): 0.0, OrderUp(): 1.0}

        Raises:
            IllegalMoveError: If it is not the turn of the view's player.
            RulesetError: If the bot cannot play the view's rules.
        """
        policy = _weigh(view)
        return dict(zip(view.legal_moves, policy, strict=True))


@remembered
def can_play(rules: Ruleset) -> bool:
    """Tell whether a hand of these rules is the game that the strategy was trained on."""
    return rules == FiveCard(target=rules.target, illegal_play_penalty=rules.illegal_play_penalty)


def _weigh(view: View) -> list[float]:
    moves_to_choose(view)
    if not can_play(view.rules):
        raise RulesetError(
            "EquilibriumBot plays only FiveCard itself, with stick-the-dealer and no house rules, "
            f"not {clip(repr(view.rules), 200)}; ExpertBot plays any rules"
        )
    return chances(view._sight)
