"""Follows what a player has seen in the model, and finds the chance of each move."""

# Compiled by mypyc.
import functools
from typing import Final

from bowers._core.bits import members, size
from bowers._core.cards import SUITS
from bowers._core.moves import Call, CardMove, Move, OrderUp
from bowers._core.native import i64
from bowers._engine.slots import HAND_SLOT
from bowers._views.sight import Sight
from bowers.bots._equilibrium.mixes import PARTS, parts_of, rule_of_thumb
from bowers.bots._equilibrium.model import (
    BID,
    DISCARD,
    PASS,
    Public,
    holding_after,
    opening,
    promote_card,
    public_after,
)
from bowers.bots._equilibrium.situation import count_options, option_moves, situation
from bowers.bots._equilibrium.strategy import shipped_mixes

_NINE: Final = 2  # The engine's ranks count from the seven.

# The expert asks about the same moves in hundreds of deals.
_opening: Final = functools.cache(opening)
_public_after: Final = functools.lru_cache(256)(public_after)


def chances(sight: Sight) -> list[float]:
    """Return the chance of each legal move of a game of five-card, in order."""
    if len(sight.legal) == 1:
        return [1.0]
    steps = sight.steps()
    dealt: i64 = 0
    upcard = sight.upcard()
    for movement in steps[0].movements:
        if movement.target == HAND_SLOT + sight.player:
            dealt |= movement.cards

    turned = upcard >> 3
    seat: i64 = int(sight.player == sight.dealer)
    public = _opening(_model_card(upcard, turned))
    holding: i64 = 0
    for card in members(dealt):
        holding |= 1 << _model_card(card, turned)
    for step in steps[1:]:
        # The dealer's discard is hidden from the nondealer, whose model never looks at it.
        hidden = public.stage == DISCARD and seat == 0
        move = 0 if hidden else _model_move(step.move, public, turned)
        public, holding = _public_after(public, move), holding_after(public, seat, holding, move)

    outline, detail, options = situation(public, holding)
    mix: i64 = PARTS
    if count_options(options) > 1:
        # Trust the most exact key that the strategy has.
        mix_of = shipped_mixes()
        mix = mix_of(detail) or mix_of(outline) or rule_of_thumb(public, holding, options)
    return [_chance(public, options, mix, _model_move(m, public, turned)) for m in sight.legal]


def _chance(public: Public, options: i64, mix: i64, move: i64) -> float:
    """Return a move's share of the chance of its option."""
    for index in range(count_options(options)):
        moves = option_moves(public, options, index)
        if moves >> move & 1:
            return float(parts_of(mix, index)) / float(PARTS * size(moves))
    return 0.0


def _model_card(card: i64, turned: i64) -> i64:
    """Renumber a card for the bidding. Suits of one colour differ by 3 in both numberings."""
    return (card ^ turned << 3) - _NINE


def _model_move(move: Move | None, public: Public, turned: i64) -> i64:
    if isinstance(move, CardMove):
        return promote_card(_model_card(move._number, turned), public.trump)
    if isinstance(move, Call):
        return 8 * (SUITS.index(move.suit) ^ turned) + BID
    return BID if isinstance(move, OrderUp) else PASS
