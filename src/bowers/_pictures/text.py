"""A table as lines of plain text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from bowers._core.cards import spell
from bowers._engine.results import HandResult, Trick
from bowers._engine.zones import COVERED, FACE_UP, PLAYED, Zone
from bowers._views.events import Contents, Pile
from bowers._views.view import View


def table_text(view: View, revealed: Mapping[Zone, Contents] | None = None) -> str:
    """Describe a player's table, or the whole table if every zone is ``revealed``."""
    whose = "all cards showing" if revealed else f"seen by player {view.player}"
    rows = [*_facts(view), *_zone_rows(view, revealed or view.zones), *_play_rows(view)]
    width = max(len(label) for label, _ in rows) + 2
    return "\n".join([f"{view.rules.name}, {whose}", *(f"{a:{width}}{b}" for a, b in rows)])


def _facts(view: View) -> Iterator[tuple[str, str]]:
    yield "scores", f"{view.scores[0]}-{view.scores[1]}, playing to {view.rules.target}"
    if view.results:
        yield "last hand", _result(view.results[-1])
    yield "dealer", f"player {view.dealer}"
    if view.maker is not None:
        yield "maker", f"player {view.maker}"
    if view.trump is not None:
        yield "trump", view.trump.name.lower()


def _zone_rows(view: View, zones: Mapping[Zone, Contents]) -> Iterator[tuple[str, str]]:
    for owner in (0, 1, None):
        for zone, contents in zones.items():
            if zone.owner != owner or not contents.count or zone == PLAYED:
                continue
            if owner is not None and zone == FACE_UP[owner] and view.piles[owner]:
                yield f"piles:{owner}", " ".join(map(_pile, view.piles[owner]))
                tops = {pile.top for pile in view.piles[owner]}
                if tops.issuperset(contents.cards):
                    continue
            if contents.cards or zone not in COVERED or not zones[FACE_UP[owner or 0]].count:
                yield str(zone), spell(contents.cards) or f"{contents.count} unseen"


def _play_rows(view: View) -> Iterator[tuple[str, str]]:
    if view.bids:
        yield "bids", ", ".join(f"{player}: {move}" for player, move in view.bids)
    for number, trick in enumerate(view.tricks, 1):
        yield f"trick {number}", _trick(trick)
    if view.turn is not None:
        yield "to move", f"player {view.turn}, in the {view.phase} phase"
    else:
        yield "game", "awaits a deck" if view.winner is None else f"won by player {view.winner}"
    if view.legal_moves:
        yield "legal", ", ".join(map(str, view.legal_moves))


def _pile(pile: Pile) -> str:
    return f"{pile.top or '--'}{'/??' if pile.covered else ''}"


def _trick(trick: Trick) -> str:
    text = f"{spell(trick.cards)}, led by {trick.leader}"
    return text if trick.winner is None else f"{text}, won by {trick.winner}"


def _result(result: HandResult) -> str:
    (tricks0, tricks1), (points0, points1) = result.tricks_won, result.points
    return f"{result.ending}, tricks {tricks0}-{tricks1}, points {points0}-{points1}"
