"""One hand as OpenSpiel plays it: dealt card by card, and changed in place."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import Final

from bowers._beliefs.sampler import Sampler
from bowers._core.arguments import listing
from bowers._core.dice import Dice
from bowers._core.errors import IllegalMoveError, RecordError
from bowers._engine.deal import Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._engine.zones import STOCK
from bowers._formats.migrations import as_played_in, write_edition
from bowers._game.flow import advance, deal_next, start
from bowers._game.refusals import not_legal
from bowers._game.transcript import moves_of
from bowers._rules.ruleset import Ruleset, remembered
from bowers._views.information_set import Memory, remember, status
from bowers._views.sight import observe
from bowers.adapters._limits import max_margin, max_moves
from bowers.adapters.encoding import Encoding

# OpenSpiel's numbers for who is to move when neither player is.
CHANCE: Final = -1
TERMINAL: Final = -4

_NOTHING_SEEN: Final = (Memory(), Memory())


class Terms:
    """What all hands of one ruleset have in common. Views lead here, so it holds no position."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.encoding = Encoding(rules)
        self.action = self.encoding._numbering.plain.action
        self.max_moves = max_moves(rules)
        self.max_margin = max_margin(rules)
        plan = rules._plan
        self.deck = plan.deck
        self.outcomes = {card: outcome for outcome, card in enumerate(plan.deck)}
        # Chance never deals the part of the stock that no phase draws, nor a last card.
        idle = plan.slot(STOCK).places[1][plan.draws :]
        places = range(len(plan.deck))
        self.places = [place for place in places if place not in idle][: len(places) - 1]
        # What a loaded game has told OpenSpiel, and so cannot change.
        sizes = self.encoding.size, len(self.places)
        self.limits = plan.deck, plan.moves, sizes, self.max_moves, self.max_margin


@remembered
def terms_of(rules: Ruleset) -> Terms:
    """Return the terms that every game of a ruleset shares."""
    return Terms(rules)


class Hand:
    """The cards that chance has dealt, and then the position that moves have reached."""

    __slots__ = ("actions", "dealt", "memories", "moves", "player", "position", "terms")

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        # Not by `new_game`, which refuses some rules that a stored hand may have.
        shoe = Shoe(terms.rules, terms.rules._plan, (), None, 0)
        self.position = start(shoe, 1, Ledger(None, 0, 0, NOBODY))
        self.player = CHANCE
        self.dealt: tuple[int, ...] = ()  # Chance's actions.
        self.moves: tuple[int, ...] = ()  # The players' actions.
        self.actions: list[int] = []  # The id of each of `position.legal`.
        self.memories = _NOTHING_SEEN

    def legal_actions(self) -> list[int]:
        """Return what chance or the player to move may do, in ascending order."""
        if self.player == CHANCE:
            return [outcome for outcome in range(len(self.terms.deck)) if outcome not in self.dealt]
        return sorted(self.actions)

    def apply(self, action: int) -> None:
        """Deal a card or make a move. A revoke is refused, whatever the ruleset's penalty."""
        if action in self.actions:
            before = self.position
            position = advance(before, before.legal[self.actions.index(action)])
            self._arrive(position, (*self.moves, action))
        elif self.player == CHANCE and action in self.legal_actions():
            self._deal((*self.dealt, action))
        else:
            raise self._refusal(action)

    def margin(self) -> int:
        """Return player 0's points less player 1's."""
        ledger = self.position.ledger
        return ledger.score0 - ledger.score1

    def recall(self, player: int) -> str:
        """Return all that a player has seen, as text."""
        sight = observe(self.position, player)
        memory = self.memories[player]
        if memory.step is not sight.last:
            memory = remember(sight, memory)
            self._keep(player, memory)
        return memory.text + status(sight)

    def resample(self, player: int, dice: Dice) -> Hand:
        """Draw a hand that a player cannot tell from this one."""
        terms = self.terms
        twin = Hand(terms)
        if self.player == CHANCE:  # Nobody looks until the deal is complete.
            outcomes = list(range(len(terms.deck)))
            dice.shuffle(outcomes)
            twin.dealt = tuple(outcomes[: len(self.dealt)])
            return twin
        sight = observe(self.position, player)
        position = Sampler(sight, dice, None).draw_trusting()
        deck, outcome_of = position.deal.deck, terms.outcomes
        twin.dealt = tuple([outcome_of[deck[place]] for place in terms.places])
        moves = moves_of(position)
        twin._arrive(position, tuple(map(terms.action, moves)))
        memory = self.memories[player]
        if memory.step is sight.last:
            twin._keep(player, Memory(observe(position, player).last, memory.text))
        return twin

    def __deepcopy__(self, memo: object) -> Hand:
        # Every field is replaced and never changed, so the copy can share them all.
        twin = Hand.__new__(Hand)
        twin.terms, twin.position, twin.player = self.terms, self.position, self.player
        twin.dealt, twin.moves, twin.actions = self.dealt, self.moves, self.actions
        twin.memories = self.memories
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's text has the history beside this pickle, and `replay` needs little else.
        # The text is stored, so the pickle must name nothing of ours.
        return str, (write_edition(self.terms.rules).get("played_as", ""),)

    def _deal(self, dealt: tuple[int, ...]) -> None:
        terms = self.terms
        if len(dealt) == len(terms.places):
            chosen = {place: terms.deck[n] for place, n in zip(terms.places, dealt, strict=True)}
            rest = (card for card in terms.deck if card not in chosen.values())
            places = range(len(terms.deck))
            deck = tuple([chosen[place] if place in chosen else next(rest) for place in places])
            self._arrive(deal_next(self.position, deck), ())
        self.dealt = dealt

    def _arrive(self, position: Position, moves: tuple[int, ...]) -> None:
        terms = self.terms
        if position.turn == NOBODY or len(moves) == terms.max_moves:
            self.actions, self.player = [], TERMINAL
        else:
            self.actions, self.player = [*map(terms.action, position.legal)], position.turn
        self.position, self.moves = position, moves

    def _keep(self, player: int, memory: Memory) -> None:
        self.memories = (self.memories[0], memory) if player else (memory, self.memories[1])

    def _refusal(self, action: int) -> IllegalMoveError:
        if self.player == TERMINAL:
            return IllegalMoveError(f"cannot take action {action}: the hand is over")
        if self.player == CHANCE:
            left = listing(self.legal_actions())
            return IllegalMoveError(f"cannot deal card {action}: chance may deal {left}")
        return not_legal(self.position, self.terms.encoding.move(action))


def replay(rules: Ruleset, history: Sequence[tuple[int, int]], release: str) -> Hand:
    """Make a stored hand again from its players and actions, as a ``release`` played it if any."""
    if release:
        # This fails only if the user has changed their rules since, perhaps to suit this release.
        with contextlib.suppress(Exception):
            return replay(as_played_in(release, rules), history, "")
    hand = Hand(terms_of(rules))
    for number, (player, action) in enumerate(history, 1):
        fault = f"these rules no longer play the stored hand: at action {number}"
        if player != hand.player:
            raise RecordError(f"{fault}, it is not the turn of the player who moved")
        try:
            hand.apply(action)
        except IllegalMoveError as error:
            raise RecordError(f"{fault}, {error}") from None
    return hand
