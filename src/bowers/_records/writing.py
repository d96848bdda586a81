"""Writing a game as a record."""

from __future__ import annotations

import json
from importlib import resources
from typing import Any

from bowers._core.cards import CARDS, spell
from bowers._engine.deal import Deck
from bowers._engine.plan import NOBODY
from bowers._engine.position import Position
from bowers._engine.results import Results
from bowers._engine.state import State, position_of
from bowers._engine.transcript import hands_of, moves_of
from bowers._formats.results_json import write_result
from bowers._formats.rules_json import write_rules

FORMAT = "bowers-record"
VERSION = 1


def dumps(state: State, *, finished_only: bool = False) -> str:
    """Return a JSON record of a whole game, from which :func:`loads` resumes it exactly.

    The record holds every secret, including the seed and so the future decks.

    >>> state = apply(new_game(FiveCard()), "pass")
    >>> loads(dumps(state)) == state
    True

    Args:
        state: The game.
        finished_only: Leave out the hand in progress, the seed and any decks to come.
            What remains is safe to share during the game, though it shows every card of
            the finished hands. It loads as a game that is over or awaits a deck.
    """
    position = position_of(state)
    setup, hands = position.deal.setup, hands_of(position)
    first = hands[0].deal
    seed = None if finished_only else setup.seed
    to_come = () if finished_only else setup.decks_after(position.deal.ledger.hands)
    if not position.deal.deck or (finished_only and position.turn != NOBODY):
        hands.pop()
    start = {
        "dealer": first.dealer,
        "scores": [first.ledger.score0, first.ledger.score1],
        "results": [write_result(result) for result in Results(first.ledger)],
        "sampled": seed is not None and bool(setup.decks),
    }
    return _lay_out(
        {
            "format": FORMAT,
            "version": VERSION,
            "rules": write_rules(setup.rules),
            "start": start,
            "seed": None if seed is None else str(seed),
            "hands": [_write_hand(hand) for hand in hands],
            "next_decks": [_write_deck(deck) for deck in to_come],
        }
    )


def record_schema() -> dict[str, Any]:
    """Return the JSON Schema of a record. It checks the shape; :func:`loads` checks the play.

    >>> record_schema()["title"]
    'bowers game record'
    """
    text = resources.files(__package__).joinpath("record.schema.json").read_bytes()
    return dict(json.loads(text))


def _write_deck(deck: Deck) -> str:
    return spell([CARDS[number] for number in deck])


def _write_hand(hand: Position) -> dict[str, object]:
    moves = [str(move) for move in moves_of(hand)]
    ended = (
        {"scores_after": [hand.ledger.score0, hand.ledger.score1]} if hand.turn == NOBODY else {}
    )
    return {"deck": _write_deck(hand.deal.deck), "moves": moves, **ended}


def _lay_out(document: dict[str, object]) -> str:
    """Give each key a line, and each hand or deck too, so that records read and diff well."""
    lines = []
    for key, value in document.items():
        if isinstance(value, list) and value:
            rows = ",\n".join(f"    {json.dumps(item)}" for item in value)
            lines.append(f'  "{key}": [\n{rows}\n  ]')
        else:
            lines.append(f'  "{key}": {json.dumps(value)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"
