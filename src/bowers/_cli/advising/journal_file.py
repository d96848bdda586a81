"""The file in which ``bowers advise`` keeps a game.

Its ``start`` is the record of a game with no deal yet, which holds the rules, the first
dealer and the scores. Its ``entries`` are the deals and moves, which are replayed on loading.
The last move of a hand has the ``scores_after`` it, so that a change to the rules is noticed.
"""

import itertools
import json
from argparse import Namespace
from pathlib import Path

import bowers
from bowers import RecordError, View
from bowers._cli.keeping import open_own
from bowers._cli.loading import recorded_rules
from bowers._cli.saving import read_file
from bowers._cli.terminal import CommandError
from bowers._core.cards import spell
from bowers._formats.documents import Node
from bowers._real_table.following import read_report
from bowers._real_table.journal import Entry, Journal

_FORMAT = "bowers-advice"


def write_journal(journal: Journal) -> str:
    """Return the text of the file, with one entry a line."""
    start = bowers.new_game(journal.rules, decks=[], dealer=journal.dealer, scores=journal.scores)
    written = itertools.starmap(_write_entry, itertools.zip_longest(journal.entries, journal.views))
    entries = ",".join(f"\n    {json.dumps(entry)}" for entry in written)
    return (
        f'{{\n  "format": "{_FORMAT}",\n  "version": 1,\n'
        f'  "start": {json.dumps(json.loads(bowers.dumps(start)))},\n'
        f'  "entries": [{entries}\n  ]\n}}\n'
    )


def read_journal(path: Path, options: Namespace) -> tuple[Journal, bytes]:
    """Return the game in a file, and the file's bytes."""
    data = read_file(path)
    try:
        fields = open_own(data, _FORMAT, "start", "entries")
        journal = _read_start(fields["start"], options)
        entries = list(fields["entries"].items("entry"))
        for node in entries:
            entry = _read_entry(node, journal)
            with node.blamed():
                journal = journal.add(entry, is_whole=node is not entries[-1])
            _check_scores(node, journal)
    except RecordError as error:
        raise CommandError(f"cannot load {path}: {error}") from None
    return journal, data


def _write_entry(entry: Entry, after: View | None) -> dict[str, object]:
    if entry.report is None:
        return {"deal": spell(entry.cards)}
    written: dict[str, object] = {"move": str(entry.report)}
    if entry.cards:
        written["saw"] = spell(entry.cards)
    if entry.is_joined:
        written["joined"] = True
    if after is not None and after.turn is None:
        written["scores_after"] = after.scores
    return written


def _read_start(node: Node, options: Namespace) -> Journal:
    record = json.dumps(node.mapping()).encode()
    with node.blamed():
        start = bowers.loads(record, rules=recorded_rules(record, options))
    if not start.awaiting_deck or start.results:
        raise node.fault("expected a game that is still to be dealt")
    return Journal(start.rules, start.dealer, start.scores)


def _read_entry(node: Node, journal: Journal) -> Entry:
    if "deal" in node.mapping():
        return Entry(cards=node.fields("deal")["deal"].parsed(bowers.parse_cards))
    fields = node.fields("move", optional=["saw", "joined", "scores_after"])
    view = journal.view
    if view is None or view.turn is None:
        raise node.fault("expected a deal, since no hand is in progress")
    report = fields["move"].parsed(lambda text: read_report(view, text))
    cards = fields["saw"].or_none(lambda saw: saw.parsed(bowers.parse_cards))
    return Entry(report, cards or (), is_joined=bool(fields["joined"].or_none(Node.flag)))


def _check_scores(entry: Node, journal: Journal) -> None:
    node = Node(entry.mapping().get("scores_after"), f"{entry.path}, scores_after")
    stated = node.or_none(Node.pair)
    if stated is not None and journal.view is not None and stated != journal.view.scores:
        raise node.fault(f"the file has {stated}, but these rules now give {journal.view.scores}")
