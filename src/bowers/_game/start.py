"""Starting a game, dealing to it, resigning it, and reading its moves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex

from bowers._core.arguments import player_number, quote, whole_number, without_numpy
from bowers._core.cards import Card
from bowers._core.errors import IllegalMoveError, NotationError, RulesetError
from bowers._core.moves import Move
from bowers._core.notation import in_order, stock_vocabulary
from bowers._engine.deal import Deck, Shoe
from bowers._engine.score import ScoreLine
from bowers._engine.slots import NOBODY
from bowers._game.decks import choose_seed, read_deck
from bowers._game.flow import deal_next, start
from bowers._game.state import State, position_of
from bowers._game.transcript import after_resigning
from bowers._rules.ruleset import MAX_SCORE, Ruleset, check_rules, own_endings
from bowers._rules.scoring import winner_at


def new_game(
    rules: Ruleset,
    *,
    seed: int | None = None,
    decks: Iterable[str | Iterable[Card | str]] | None = None,
    dealer: int = 1,
    scores: tuple[int, int] = (0, 0),
) -> State:
    """Start a game and deal its first hand.

    >>> state = new_game(Tableau(), seed=7)
    >>> state.phase, state.turn
    ('call', 0)

    Args:
        rules: The variant and its settings.
        seed: Fixes every hand's deck, on every platform and in every release. A player
            can work out a small seed from their own cards, so a server should leave it
            out and get a secret one of 128 bits.
        decks: Deal exactly these, each from the top. When they run out, the game awaits
            :func:`deal`. :func:`stack_deck` builds one from who holds what.
        dealer: Who deals first. The other player bids first.
        scores: The points that each player starts with.

    Raises:
        RulesetError: If both ``seed`` and ``decks`` are given, a deck is not the
            ruleset's, or ``scores`` have already won.
        NotationError: If a deck has text that is not a card.
    """
    check_rules(rules)
    if decks is None:
        shoe = Shoe(rules, rules._plan, (), choose_seed(seed), 0)
    elif seed is None:
        shoe = Shoe(rules, rules._plan, _read_decks(rules, decks), None, 0)
    else:
        raise RulesetError("give either seed or decks, not both")
    return State(start(shoe, player_number(dealer, "dealer"), _opening_ledger(shoe, scores)))


def deal(state: State, deck: str | Iterable[Card | str]) -> State:
    """Deal one more hand to a game that awaits a deck.

    >>> state = new_game(FiveCard(), decks=[])
    >>> state.awaiting_deck, deal(state, FiveCard.deck).awaiting_deck
    (True, False)

    Raises:
        RulesetError: If the game awaits no deck, or the deck is not the ruleset's.
        NotationError: If the deck has text that is not a card.
    """
    position = position_of(state)
    if not state.awaiting_deck:
        why = "it is over" if state.is_over else "a hand is in progress"
        raise RulesetError(f"the game does not await a deck: {why}")
    return State(deal_next(position, read_deck(state.rules, deck)))


def resign(state: State, player: SupportsIndex) -> State:
    """Return the finished game after a player gives it up, whether in turn or not.

    The opponent wins and the scores stand. The hand in progress is not scored, and its
    hidden cards stay hidden. Resigning is not a move, but :func:`undo` takes it back.

    >>> over = resign(new_game(FiveCard()), 1)
    >>> over.resigned, over.winner, over.scores
    (1, 0, (0, 0))

    Raises:
        IllegalMoveError: If the game is over.
        RulesetError: If ``player`` is not 0 or 1.
    """
    position, number = position_of(state), player_number(player)
    if state.is_over:
        raise IllegalMoveError("the game is over, so nobody can resign")
    return State(after_resigning(position, number))


def parse_move(text: str, *, rules: Ruleset | None = None) -> Move:
    """Read a move, in any case and spacing. A plug-in's own moves need its ``rules``.

    >>> print(parse_move("Pick it up"), parse_move("play 10♠"), sep=", ")
    order-up, play TS

    Raises:
        NotationError: If the text is not a move.
    """
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a move, not {quote(text)}")
    if rules is None:
        return stock_vocabulary().read(text)
    return check_rules(rules)._plan.read_move(text)


def _read_decks(rules: Ruleset, decks: Iterable[str | Iterable[Card | str]]) -> tuple[Deck, ...]:
    if isinstance(decks, str | bytes) or not isinstance(decks, Iterable):
        raise TypeError(f"decks must be a list of decks, as in decks=[deck], not {quote(decks)}")
    packed = []
    for number, deck in enumerate(in_order(decks, "decks"), 1):
        try:
            packed.append(read_deck(rules, deck))
        except (NotationError, RulesetError, TypeError) as error:
            raise type(error)(f"deck {number} of decks: {error}") from None
    return tuple(packed)


def _opening_ledger(shoe: Shoe, given: object) -> ScoreLine:
    rules = shoe.rules
    scores = given if type(given) is tuple else without_numpy(given)
    if not isinstance(scores, tuple | list):
        raise TypeError(f"scores must be a pair of integers, not {quote(scores)}")
    if len(scores) != 2:
        raise RulesetError(f"scores must be a pair of integers, not {len(scores)} of them")
    first, second = whole_number(scores[0], "a score"), whole_number(scores[1], "a score")
    if not (0 <= first <= MAX_SCORE and 0 <= second <= MAX_SCORE):
        raise RulesetError(
            f"scores must be from 0 to {MAX_SCORE:,}, not {quote(first)} and {quote(second)}"
        )
    if winner_at(rules, shoe.plan, first, second) != NOBODY:
        advice = f": start below the target of {rules.target}, or level" * (not own_endings(rules))
        raise RulesetError(f"scores of {first}-{second} have already won{advice}")
    return ScoreLine(None, first, second, NOBODY)
