"""The promises about play itself: cards, moves, memory, scoring and who has won."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Collection
from random import Random

from bowers import Move, Ruleset, State, apply, deal, legal_moves, reveal, view
from bowers._core.arguments import listing
from bowers._engine.deal import Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.slots import NOBODY
from bowers._game.flow import start
from bowers._game.state import position_of
from bowers._rules.outcome import outcome_of
from bowers._rules.scoring import checked_winner, points_of
from bowers._rules.supposing import telling_scores
from bowers.testing._promises import PlayedHand, Promise, checked_apply, refusal

_RACES, _HANDS = 20, 50
_REPEATS = (*range(1, 64), *(2**power for power in range(6, 31)))


def check_cards(hand: PlayedHand) -> None:
    """Check that each card of the deck always lies in exactly one zone."""
    deck = Counter(hand.deck)
    for state in hand.states:
        found = Counter(card for zone in reveal(state).zones.values() for card in zone.cards)
        if found != deck:
            astray = sorted((found - deck) + (deck - found))
            counts = (f"{card} is on the table {found[card]} times" for card in astray)
            raise Promise.CARDS.broken(state, listing(counts, "and"))


def check_memory(hand: PlayedHand) -> None:
    """Check that a step repeats exactly, whatever else has been played since.

    Going backwards, with detours, exposes even a phase that resets itself in ``begin``.
    """
    _check_score(hand.states[-1])
    for before, move, after in reversed(list(hand.steps())):
        _check_repeat(before, move, after)
        for other in legal_moves(before):
            with contextlib.suppress(Exception):  # check_moves reports these.
                apply(before, other)
            _check_score(hand.states[-1])
        _check_repeat(before, move, after)
    with Promise.MEMORY.at_stake(hand.states[0], "dealing this deck again"):
        again = deal(hand.undealt, hand.deck)
    if _appearance(again) != _appearance(hand.states[0]):
        raise Promise.MEMORY.broken(again, "dealing this deck twice gave two different deals")


def check_moves(hand: PlayedHand) -> None:
    """Check that every legal move is accepted, and every other refused or penalised."""
    for state in hand.states[:-1]:
        legal = frozenset(legal_moves(state))
        for move in state.rules.all_moves:
            if move in legal:
                checked_apply(state, move)
            elif refusal(state, move) is None and not _is_penalised(state, move):
                raise Promise.MOVES.broken(state, f"'{move}' is not legal, yet it is accepted")


def _is_penalised(state: State, move: Move) -> bool:
    ended = apply(state, move).results[len(state.results) :]
    return state.rules.illegal_play_penalty and [each.ending for each in ended] == ["revoked"]


def _check_repeat(before: State, move: Move, after: State) -> None:
    with Promise.MEMORY.at_stake(before, f"applying '{move}' here a second time"):
        again = apply(before, move)
    if _appearance(again) != _appearance(after):
        raise Promise.MEMORY.broken(
            before,
            f"applying '{move}' here twice gave two different results. "
            "Read what has happened from the table, and use no randomness",
        )


def _check_score(end: State) -> None:
    result = end.results[-1]
    if result.ending != "played":
        return
    with Promise.SCORING.at_stake(end, "scoring the last hand again"):
        points = points_of(end.rules, outcome_of(position_of(end), *result.tricks_won))
    if points != result.points:
        raise Promise.SCORING.broken(
            end, f"the last hand scored {result.points} once and {points} another time"
        )


def _appearance(state: State) -> tuple[object, ...]:
    """Return what came of a game's moves. States themselves compare by the moves alone."""
    return view(state, 0), view(state, 1)


class Endings:
    """Checks that a ruleset's own ``game_winner`` names a player, steadily, and in the end."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        shoe = Shoe(rules, rules._plan, (), None, 0)  # new_game would ask before we could.
        self._state = State(start(shoe, 1, Ledger(None, 0, 0, NOBODY)))
        self._answers: dict[tuple[int, int], int | None] = {}

    def check_answers(self) -> None:
        """Check that some scores get an answer, and the same one however they are reached."""
        telling = telling_scores(self._rules.target)
        for scores in (*telling, *reversed(telling)):
            self._winner(scores)

    def check_races(self, hands: Collection[tuple[int, int]], rng: Random) -> None:
        """Check that hands with these points can end a game from any score that they lead to."""
        steps = sorted({(0, 0), *hands, *((second, first) for first, second in hands)})
        runs = sorted({(a + c, b + d) for (a, b), (c, d) in itertools.product(steps, steps)})
        for _ in range(_RACES):
            first = second = 0
            for gain, other_gain in rng.choices(steps, k=_HANDS):
                if self._winner((first, second)) is not None:
                    break
                later = ((first + a * n, second + b * n) for a, b in runs for n in _REPEATS)
                if all(self._winner(scores) is None for scores in later):
                    fault = (
                        f"`game_winner` names nobody however long it goes on from {first}-{second}"
                    )
                    raise Promise.WINNER.broken(self._state, fault)
                first, second = first + gain, second + other_gain

    def _winner(self, scores: tuple[int, int]) -> int | None:
        with Promise.WINNER.at_stake(self._state, f"asking who has won at {scores}"):
            winner = checked_winner(self._rules.game_winner(scores))
        if (earlier := self._answers.setdefault(scores, winner)) != winner:
            fault = f"at {scores}, `game_winner` said {earlier} once and {winner} another time"
            raise Promise.WINNER.broken(self._state, fault)
        return winner
