"""Writing a game as a record, and loading one by replaying it with checks."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import partial
from importlib import resources
from typing import Any

from bowers._core.arguments import quote
from bowers._core.errors import RulesetError
from bowers._engine.deal import Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.slots import NOBODY
from bowers._formats.documents import CHECKED_VERSION, Node, open_document, version_for
from bowers._formats.hands import read_hands, replay_hand, write_deck, write_hand
from bowers._formats.migrations import open_as_played, rules_to_play_on, write_edition
from bowers._formats.results import read_results, write_result
from bowers._formats.rules import (
    IN_PYTHON,
    Named,
    Wording,
    has_users_classes,
    read_rules,
    write_rules,
)
from bowers._game.flow import start
from bowers._game.results import Results, ledger_of
from bowers._game.start import choose_seed, read_deck, resign
from bowers._game.state import State, position_of
from bowers._game.transcript import before_resigning, hands_of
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
    elif state.resigned is not None:
        hands[-1] = before_resigning(position)
    version = version_for(shoe.rules, position.ledger)
    if has_users_classes(shoe.rules):
        version = CHECKED_VERSION
    start = {
        "dealer": first.dealer,
        "scores": [first.ledger.score0, first.ledger.score1],
        "results": [write_result(result) for result in Results(first.ledger)],
        "sampled": seed is not None and bool(shoe.decks),
    }
    return _lay_out(
        {
            "format": _FORMAT,
            "version": version,
            "rules": write_rules(shoe.rules),
            **write_edition(shoe.rules),
            "start": start,
            "seed": None if seed is None else str(seed),
            "hands": [write_hand(hand, version) for hand in hands],
            "next_decks": [write_deck(deck) for deck in to_come],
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
            ruleset is missing or differs from ``rules``, or your own rules no longer play it
            as it was played. The message says where.
    """
    fields = open_document(text, _FORMAT, *_KEYS)
    version = fields["version"].integer()
    rules = read_rules(fields["rules"], version, rules, known)
    state = open_as_played(fields, rules, partial(_replay, fields))
    lasting = rules_to_play_on(state.rules, version)
    return state if lasting is state.rules else _replay(fields, lasting)


def _replay(fields: dict[str, Node], rules: Ruleset) -> State:
    version = fields["version"].integer()
    opening = fields["start"].fields("dealer", "scores", "results", "sampled")
    dealer = opening["dealer"].player()
    ledger = _read_ledger(opening, rules, version, dealer)
    seed = fields["seed"].or_none(lambda node: node.parsed(_read_seed))
    sampled = opening["sampled"].flag()
    parse_deck = partial(read_deck, rules)
    decks = [hand["deck"].parsed(parse_deck) for hand in read_hands(fields["hands"], version)]
    played = len(decks)
    for node in fields["next_decks"].items("next deck"):
        if seed is not None:
            raise fields["next_decks"].fault("a record has a seed or further decks, not both")
        decks.append(node.parsed(parse_deck))
    stated = decks if seed is None else decks[: int(sampled)]

    shoe = Shoe(rules, rules._plan, tuple(stated), seed, ledger.hands)
    with Node(None, "hand 1, deck").blamed():
        position = start(shoe, dealer, ledger)
    hands = read_hands(fields["hands"], version)
    for number, (hand, deck) in enumerate(zip(hands, decks, strict=False), 1):
        position = replay_hand(position, hand, deck, is_last=number == played)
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
