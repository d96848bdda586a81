"""Choosing what to play, and which hands and states get the costly checks."""

import itertools
import warnings
from collections.abc import Iterable, Iterator
from random import Random
from typing import TypeAlias

from bowers import Card, Move, Ruleset, State, legal_moves, new_game
from bowers._core.arguments import listing, quote, whole_number
from bowers._core.cards import CARDS
from bowers._engine.deal import Deck
from bowers._game.state import position_of
from bowers._rules.ruleset import check_rules, own_endings
from bowers.testing._copies import check_copies, check_name, check_samples
from bowers.testing._play import Endings, check_cards, check_memory, check_moves
from bowers.testing._promises import STYLES, PlayedHand, Style, play_hand
from bowers.testing._secrecy import check_secrecy

MAX_HANDS = 10  # With a high target or negative points, a whole game may never end.

_Series: TypeAlias = Iterator[tuple[PlayedHand, bool]]  # Hands, and whether each must be checked.


def check_ruleset(
    rules: Ruleset,
    *,
    games: int = 5,
    seed: int = 0,
    decks: Iterable[str | Iterable[Card | str]] = (),
) -> None:
    """Play a ruleset at random, and check that it keeps the engine's promises.

    Cards are conserved, hands end, ``legal_moves`` and ``apply`` agree, phases keep no
    memory, scoring depends only on the outcome, views do not leak, samples fit and vary,
    and records, view JSON and pickles round-trip. A ``game_winner`` names only real players,
    never changes its answer, and lets a game end. Only the given settings are tried.

    Every kind of move that a deal offers is played at least once. If the ruleset has a kind
    that no deal offered, a ``UserWarning`` names it: state a deck that does offer it.

    >>> class Quick(FiveCard):
    ...     scoring = {3: Points(maker=5), 0: Points(defender=5)}
    >>> check_ruleset(Quick(), games=1)

    Args:
        rules: The ruleset. If its class or a house rule's is defined where pickle cannot
            import it, as in a function, pickles are checked as they would be if it could.
        games: How many games to play, each of up to ten hands. More find rarer faults.
        seed: Chooses the games. The same arguments always give the same verdict.
        decks: Decks to play a hand from as well, such as :func:`stack_deck` builds, for
            rules that a shuffle seldom brings into play.

    Raises:
        BrokenPromiseError: An ``AssertionError`` that names the first promise found
            broken, with a record that reproduces the fault.
    """
    check_rules(rules)
    if whole_number(games, "games") < 1:
        raise ValueError(f"games must be at least 1, not {quote(games)}")
    rng = Random(whole_number(seed, "seed"))
    endings = Endings(rules)
    endings.check_answers()
    stated = position_of(new_game(rules, decks=decks)).deal.shoe.decks
    styles = itertools.cycle(STYLES)
    shuffled = (
        hand
        for game in range(games)
        for hand in _play_game(_opening(rules, game, rng), styles, rng)
    )
    series = [shuffled, *(_play_deck(rules, deck, rng) for deck in stated)]
    covered: set[object] = set()
    tried: set[type[Move]] = set()
    points: set[tuple[int, int]] = set()
    for hands in series:
        for hand, is_due in _with_moves_passed_over(hands, rng):
            tried.update(map(type, hand.moves))
            points.add(hand.states[-1].results[-1].points)
            features = _features(hand)
            if is_due or not features <= covered:
                _check_hand(hand, rng)
                covered |= features
    if own_endings(rules):
        endings.check_races(points, rng)
        endings.check_answers()
    _warn_of_untried(rules, tried)


def _opening(rules: Ruleset, game: int, rng: Random) -> State:
    """Start some games part-way, since phases may read the scores."""
    scores = (rng.randrange(rules.target), rng.randrange(rules.target)) if game % 3 else (0, 0)
    scores = scores if rules.game_winner(scores) is None else (0, 0)
    return new_game(rules, decks=[], dealer=1 - game % 2, scores=scores)


def _play_game(state: State, styles: Iterator[Style], rng: Random) -> _Series:
    for number in range(1, MAX_HANDS + 1):
        deck = tuple(rng.sample(sorted(state.rules.deck), len(state.rules.deck)))
        hand = play_hand(state, deck, next(styles), rng)
        state = hand.states[-1]
        yield hand, state.is_over or number == MAX_HANDS
        if state.is_over:
            return


def _play_deck(rules: Ruleset, deck: Deck, rng: Random) -> _Series:
    cards = tuple(CARDS[number] for number in deck)
    yield play_hand(new_game(rules, decks=[]), cards, STYLES[0], rng), True


def _with_moves_passed_over(hands: _Series, rng: Random) -> _Series:
    """Yield some hands, and then more until each kind of move that was offered has been made."""
    offered: dict[object, tuple[PlayedHand, list[Move]]] = {}
    made: set[object] = set()

    def note(hand: PlayedHand) -> PlayedHand:
        for number, (before, chosen, _) in enumerate(hand.steps()):
            turn = before.phase, before.turn == before.dealer
            made.add((turn, type(chosen)))
            for move in legal_moves(before):
                offered.setdefault((turn, type(move)), (hand, [*hand.moves[:number], move]))
        return hand

    for hand, is_due in hands:
        yield note(hand), is_due
    while missed := [way for kind, way in offered.items() if kind not in made]:
        hand, opening = missed[0]
        yield note(play_hand(hand.undealt, hand.deck, STYLES[0], rng, opening)), False


def _warn_of_untried(rules: Ruleset, tried: set[type[Move]]) -> None:
    examples = {type(move): move for move in reversed(rules.all_moves)}
    if untried := [f"{k.__name__} ('{move}')" for k, move in examples.items() if k not in tried]:
        warnings.warn(
            f"no deal of {rules.name} offered a move of the kind {listing(sorted(untried))}, so "
            "that went unchecked. Pass decks=[stack_deck(rules, ...)] with a deal that offers it",
            stacklevel=3,
        )


def _features(hand: PlayedHand) -> set[object]:
    """Return the kinds of thing that happened in a hand."""
    turns = {(before.phase, type(move), after.phase) for before, move, after in hand.steps()}
    return {*turns, hand.states[-1].results[-1].ending}


def _check_hand(hand: PlayedHand, rng: Random) -> None:
    # One fault upsets many checks, so those that name a root cause come first.
    check_cards(hand)
    check_memory(hand)
    check_moves(hand)
    check_secrecy(hand, rng)
    for _, in_phase in itertools.groupby(hand.states, lambda state: state.phase):
        state, player = rng.choice(list(in_phase)), rng.randrange(2)
        guess = check_samples(state, player, rng)
        check_copies(state, player)
    check_copies(guess, 1 - player)
    check_name(hand.states[0])
