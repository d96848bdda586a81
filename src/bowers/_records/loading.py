"""Loading a record, by replaying it with checks."""

from __future__ import annotations

import re
from functools import partial

from bowers._core.errors import RulesetError, quote
from bowers._engine.deal import Deck, Setup
from bowers._engine.decks import choose_seed, read_deck
from bowers._engine.flow import attempt, start
from bowers._engine.ledger import Ledger
from bowers._engine.plan import NOBODY
from bowers._engine.position import Position
from bowers._engine.refusals import not_legal
from bowers._engine.results import ledger_of
from bowers._engine.ruleset import Ruleset
from bowers._engine.state import State
from bowers._formats.reading import Node, open_document
from bowers._formats.results_json import read_results
from bowers._formats.rules_json import read_rules
from bowers._records.writing import FORMAT, VERSION


def loads(text: str | bytes, *, rules: Ruleset | None = None) -> State:
    """Resume a game from its record, checking every move.

    Args:
        text: What :func:`dumps` wrote. Bytes may be UTF-8, UTF-16 or UTF-32.
        rules: The ruleset, if it is neither built in nor installed. It must match the
            record's name and settings.

    Raises:
        RecordError: If the record is damaged, illegal, too large or too new, or its
            ruleset is missing or differs from ``rules``. The message says where.
    """
    fields = open_document(text, FORMAT, VERSION).fields(
        "format", "version", "rules", "start", "seed", "hands", "next_decks"
    )
    rules = read_rules(fields["rules"], rules)
    opening = fields["start"].fields("dealer", "scores", "results", "sampled")
    dealer = opening["dealer"].player()
    ledger = _read_ledger(opening, rules, dealer)
    hands = [
        node.fields("deck", "moves", optional=["scores_after"])
        for node in fields["hands"].items("hand")
    ]
    deck_nodes = [hand["deck"] for hand in hands] + list(fields["next_decks"].items("next deck"))
    decks = tuple(node.parsed(partial(read_deck, rules)) for node in deck_nodes)
    seed = fields["seed"].or_none(lambda node: node.parsed(_read_seed))
    sampled = opening["sampled"].flag()
    if seed is not None and len(decks) > len(hands):
        raise fields["next_decks"].fault("a record has a seed or further decks, not both")
    stated = decks if seed is None else decks[: int(sampled)]

    position = start(Setup(rules, stated, seed, ledger.hands), dealer, ledger)
    for number, (hand, deck) in enumerate(zip(hands, decks, strict=False), 1):
        position = _replay_hand(position, hand, deck, is_last=number == len(hands))
    return State(position)


def _read_ledger(opening: dict[str, Node], rules: Ruleset, dealer: int) -> Ledger:
    scores = opening["scores"].pair()
    ledger = ledger_of(
        read_results(opening["results"], rules, scores, dealer), scores, rules.target
    )
    if ledger.winner != NOBODY:
        raise opening["scores"].fault("these have already won")
    return ledger


def _read_seed(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,200}", text.strip()):
        raise RulesetError(f"expected the digits of an integer, not {quote(text)}")
    return choose_seed(int(text))


def _replay_hand(position: Position, hand: dict[str, Node], deck: Deck, is_last: bool) -> Position:
    """Play one hand's moves, and return the position that follows."""
    if position.turn == NOBODY:
        raise hand["deck"].fault("the game was over before this hand")
    if position.deal.deck != deck:
        raise hand["deck"].fault("this is not the deck that the record's seed deals")
    before = position.ledger
    for node in hand["moves"].items("move"):
        if position.ledger is not before:
            raise node.fault("the hand had already ended")
        move = node.parsed(position.deal.plan.read_move)
        after = attempt(position, move)
        if after is None:
            raise node.fault(str(not_legal(position, move)))
        position = after
    claimed = hand["scores_after"].or_none(Node.pair)
    scores = position.ledger.score0, position.ledger.score1
    if position.ledger is before and (claimed is not None or not is_last):
        raise hand["moves"].fault("these stop before the hand's end")
    if claimed not in (None, scores):
        raise hand["scores_after"].fault(f"the moves give {list(scores)} under these rules")
    return position
