"""Writing a game as a record, and loading one by replaying it with checks."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib import resources
from typing import Any

from bowers._core.arguments import quote
from bowers._core.cards import CARDS, spell
from bowers._core.errors import RulesetError
from bowers._engine.deal import Deck, Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._formats.documents import Node, open_document, version_for
from bowers._formats.results import read_results, write_result
from bowers._formats.rules import IN_PYTHON, Named, Wording, read_rules, write_rules
from bowers._game.flow import attempt, start
from bowers._game.refusals import not_legal
from bowers._game.results import Results, ledger_of
from bowers._game.start import choose_seed, read_deck, resign
from bowers._game.state import State, position_of
from bowers._game.transcript import hands_of, moves_of
from bowers._rules.house_rule import HouseRule
from bowers._rules.ruleset import Ruleset

_FORMAT = "bowers-record"
_KEYS = ("format", "version", "rules", "start", "seed", "hands", "next_decks")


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
    shoe, hands = position.deal.shoe, hands_of(position)
    first = hands[0].deal
    seed = None if finished_only else shoe.seed
    to_come = () if finished_only else shoe.decks_after(position.deal.ledger.hands)
    if not position.deal.deck or (finished_only and not position.is_scored()):
        hands.pop()
    start = {
        "dealer": first.dealer,
        "scores": [first.ledger.score0, first.ledger.score1],
        "results": [write_result(result) for result in Results(first.ledger)],
        "sampled": seed is not None and bool(shoe.decks),
    }
    return _lay_out(
        {
            "format": _FORMAT,
            "version": version_for(shoe.rules, position.ledger),
            "rules": write_rules(shoe.rules),
            "start": start,
            "seed": None if seed is None else str(seed),
            "hands": [_write_hand(hand) for hand in hands],
            "next_decks": [_write_deck(deck) for deck in to_come],
            **({} if state.resigned is None else {"resigned": state.resigned}),
        }
    )


def record_schema() -> dict[str, Any]:
    """Return the JSON Schema of a record, in any version that this release reads.

    It checks the shape, and only :func:`loads` checks the play.

    >>> record_schema()["title"]
    'bowers game record'
    """
    text = resources.files(__package__).joinpath("record.schema.json").read_bytes()
    return dict(json.loads(text))


def _write_deck(deck: Deck) -> str:
    return spell([CARDS[number] for number in deck])


def _write_hand(hand: Position) -> dict[str, object]:
    moves = [str(move) for move in moves_of(hand)]
    ended = {"scores_after": [hand.ledger.score0, hand.ledger.score1]} if hand.is_scored() else {}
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


def loads(
    text: str | bytes | bytearray,
    *,
    rules: Ruleset | None = None,
    known: Iterable[type[Ruleset | HouseRule]] = (),
) -> State:
    """Resume a game from its record, checking every move.

    Args:
        text: What :func:`dumps` wrote. Bytes may be UTF-8, UTF-16 or UTF-32.
        rules: The very ruleset of the game. It must match the record's names and settings.
        known: Your own ruleset and house rule classes. Without ``rules``, the record's
            names are sought among these, and then among those that are built in or
            installed, and its settings are applied.

    Raises:
        RecordError: If the record is damaged, illegal, too large or too new, or its
            ruleset is missing or differs from ``rules``. The message says where.
    """
    fields = open_document(text, _FORMAT, *_KEYS)
    version = fields["version"].integer()
    rules = read_rules(fields["rules"], version, rules, known)
    opening = fields["start"].fields("dealer", "scores", "results", "sampled")
    dealer = opening["dealer"].player()
    ledger = _read_ledger(opening, rules, version, dealer)
    seed = fields["seed"].or_none(lambda node: node.parsed(_read_seed))
    sampled = opening["sampled"].flag()
    parse_deck = partial(read_deck, rules)
    decks = [hand["deck"].parsed(parse_deck) for hand in _hands(fields["hands"])]
    played = len(decks)
    for node in fields["next_decks"].items("next deck"):
        if seed is not None:
            raise fields["next_decks"].fault("a record has a seed or further decks, not both")
        decks.append(node.parsed(parse_deck))
    stated = decks if seed is None else decks[: int(sampled)]

    position = start(Shoe(rules, rules._plan, tuple(stated), seed, ledger.hands), dealer, ledger)
    for number, (hand, deck) in enumerate(zip(_hands(fields["hands"]), decks, strict=False), 1):
        position = _replay_hand(position, hand, deck, is_last=number == played)
    if (resigned := fields["resigned"].or_none(Node.player)) is None:
        return State(position)
    with fields["resigned"].blamed():
        return resign(State(position), resigned)


def rules_of_record(
    text: str | bytes | bytearray,
    classes: Sequence[type[Named]] = (),
    given: Ruleset | None = None,
    wording: Wording = IN_PYTHON,
) -> Ruleset:
    """Rebuild a record's ruleset with the help of classes that are not installed, or check one."""
    fields = open_document(text, _FORMAT, *_KEYS)
    return read_rules(fields["rules"], fields["version"].integer(), given, classes, wording)


def _hands(node: Node) -> Iterator[dict[str, Node]]:
    for hand in node.items("hand"):
        yield hand.fields("deck", "moves", optional=["scores_after"])


def _read_ledger(opening: dict[str, Node], rules: Ruleset, version: int, dealer: int) -> Ledger:
    scores = opening["scores"].pair()
    results = read_results(opening["results"], rules, version, scores, dealer)
    ledger = ledger_of(results, scores, rules)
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
