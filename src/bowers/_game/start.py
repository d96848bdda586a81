"""Starting a game from a seed or stated decks, dealing to it, and resigning it."""

import os
from collections import Counter
from collections.abc import Iterable
from typing import SupportsIndex

from bowers._core.arguments import listing, player_number, quote, score_pair, whole_number
from bowers._core.cards import CARDS, Card
from bowers._core.dice import SeededDice, seed_label
from bowers._core.errors import IllegalMoveError, NotationError, RulesetError
from bowers._core.notation import in_order, parse_cards
from bowers._engine.deal import Deck, Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.slots import NOBODY, ZoneSlot
from bowers._engine.zones import COVERED, FACE_UP, HAND
from bowers._game.flow import deal_next, start, winner_in
from bowers._game.state import State, position_of
from bowers._game.transcript import after_resigning
from bowers._rules.ruleset import MAX_SCORE, Ruleset, check_rules, for_new_game, own_endings

SEED_BITS = 512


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
            ruleset's, ``scores`` have already won, or the rules have code that play would
            ignore, such as a misspelt hook.
        NotationError: If a deck has text that is not a card.
    """
    rules, plan = for_new_game(rules)
    if decks is None:
        shoe = Shoe(rules, plan, (), choose_seed(seed), 0)
    elif seed is None:
        shoe = Shoe(rules, plan, _read_decks(rules, decks), None, 0)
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


def stack_deck(
    rules: Ruleset, *, seed: int | None = None, **holdings: str | Iterable[Card | str]
) -> tuple[Card, ...]:
    """Build a deck that deals the cards you name, with the rest shuffled.

    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH 9S TC", upcard="KH")
    >>> seen = view(new_game(FiveCard(), decks=[deck]), 0)
    >>> print(*seen.hand, "/", seen.upcard)
    TC JD JH AH 9S / KH

    Args:
        rules: The ruleset whose layout the deck is for.
        seed: Makes the shuffle of the other cards repeatable.
        **holdings: Some or all of the cards of a zone, in dealing order. ``nondealer``
            and ``dealer`` are the hands. A shared zone goes by its name (``upcard``,
            ``stock``), and a player's by role and name (``dealer_dummy``,
            ``nondealer_face_up``, ``dealer_covered``). A set will do, except for piles
            and the stock, where the order matters.

    Raises:
        RulesetError: If a zone is unknown or overfull, or a card is foreign or repeated.
    """
    slots = _slots_by_keyword(check_rules(rules))
    stated: dict[int, Card] = {}
    for keyword, holding in holdings.items():
        if keyword not in slots:
            raise RulesetError(f"{rules.name} deals to {listing(slots)}, not {quote(keyword)}")
        zone, places = slots[keyword].zone, slots[keyword].places[1]
        if zone in (*FACE_UP, *COVERED) or (zone.owner is None and zone.seen_by == "nobody"):
            in_order(holding, keyword)  # These lie on piles, or are drawn from the top.
        cards = (holding,) if isinstance(holding, Card) else parse_cards(holding)
        if len(cards) > len(places):
            raise RulesetError(
                f"{len(cards)} cards were given for {keyword}, which is dealt {len(places)}"
            )
        stated.update(zip(places, cards, strict=False))
    if faults := _faults(rules, stated.values()):
        raise RulesetError(f"this deal for {rules.name} {'; it '.join(faults)}")
    rest = [number for number in rules._plan.deck if CARDS[number] not in stated.values()]
    SeededDice(seed_label(choose_seed(seed)), 0).shuffle(rest)
    return tuple(stated.get(place) or CARDS[rest.pop()] for place in range(len(rules.deck)))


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


def choose_seed(seed: object) -> int:
    """Check a caller's seed, or make a secret one for ``None``."""
    if seed is None:
        return int.from_bytes(os.urandom(16))
    number = whole_number(seed, "seed")
    if number.bit_length() > SEED_BITS:
        raise RulesetError(f"seed must fit in {SEED_BITS} bits")
    return number


def read_deck(rules: Ruleset, deck: str | Iterable[Card | str]) -> Deck:
    """Check that a deck is the ruleset's cards in some order, and pack it."""
    cards = parse_cards(in_order(deck, "a deck"))
    packed = tuple(card._number for card in cards)
    if sorted(packed) != rules._plan.deck:
        faults = _faults(rules, cards)
        if missing := sorted(set(rules.deck) - set(cards)):
            faults.append(f"lacks {listing(missing, 'and')}")
        raise RulesetError(
            f"a deck for {rules.name} has each of its {len(rules.deck)} cards once, "
            f"but this one {'; it '.join(faults)}"
        )
    return packed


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


def _opening_ledger(shoe: Shoe, scores: object) -> Ledger:
    rules = shoe.rules
    first, second = score_pair(scores)
    if not (0 <= first <= MAX_SCORE and 0 <= second <= MAX_SCORE):
        raise RulesetError(
            f"scores must be from 0 to {MAX_SCORE:,}, not {quote(first)} and {quote(second)}"
        )
    if winner_in(shoe, first, second) != NOBODY:
        advice = (
            "" if own_endings(rules) else f": start below the target of {rules.target}, or level"
        )
        raise RulesetError(f"scores of {first}-{second} have already won{advice}")
    return Ledger(None, first, second, NOBODY)


def _slots_by_keyword(rules: Ruleset) -> dict[str, ZoneSlot]:
    slots = {}
    for slot in rules._plan.slots:
        zone = slot.zone
        role = {0: "nondealer_", 1: "dealer_", None: ""}[zone.owner]
        if slot.places[1]:
            keyword = role + ("" if zone in HAND else zone.name.replace("-", "_"))
            slots[keyword.rstrip("_")] = slot
    return slots


def _faults(rules: Ruleset, cards: Iterable[Card]) -> list[str]:
    counts = Counter(cards)
    faults = []
    if repeated := [card for card, count in counts.items() if count > 1]:
        faults.append(f"repeats {listing(repeated, 'and')}")
    if foreign := [card for card in counts if card not in rules.deck]:
        faults.append(f"has {listing(foreign, 'and')}, which the game does not use")
    return faults
