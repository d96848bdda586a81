"""A table as lines of plain text."""

from __future__ import annotations

from collections.abc import Iterator

from bowers._core.arguments import printable
from bowers._core.cards import Card, spell
from bowers._core.english import suit_in_words
from bowers._display.narration import ended_early
from bowers._display.scene import (
    TRUMP_MARK,
    Scene,
    is_no_trump,
    is_trump,
    legend,
    outcome,
    playing_to,
)
from bowers._game.results import HandResult, Trick
from bowers._rules.ruleset import Ruleset
from bowers._views.view import View


def table_text(scene: Scene) -> str:
    """Describe a scene in text that is safe to print, whatever a plug-in's names hold."""
    facts = [*_facts(scene.view), *_zone_rows(scene), *_play_rows(scene.view)]
    facts += [("key", ", ".join(notes))] if (notes := legend(scene)) else []
    rows = [(printable(label), printable(text)) for label, text in facts]
    width = max(len(label) for label, _ in rows) + 2
    return "\n".join([printable(scene.title), *(f"{label:{width}}{text}" for label, text in rows)])


def _result(result: HandResult, rules: Ruleset) -> str:
    (tricks0, tricks1), (points0, points1) = result.tricks_won, result.points
    usual = "euchred" if result.euchred else "march" if result.march else result.ending
    ending = "ended early" if ended_early(result, rules) else usual
    return f"{ending}, tricks {tricks0}-{tricks1}, points {points0}-{points1}"


def _facts(view: View) -> Iterator[tuple[str, str]]:
    yield "scores", f"{view.scores[0]}-{view.scores[1]}{playing_to(view)}"
    if view.results:
        yield "last hand", _result(view.results[-1], view.rules)
    yield "dealer", f"player {view.dealer}"
    if view.maker is not None:
        yield "maker", f"player {view.maker}"
    if view.trump is not None:
        yield "trump", suit_in_words(view.trump)
    elif is_no_trump(view):
        yield "trump", "no trump"


def _zone_rows(scene: Scene) -> Iterator[tuple[str, str]]:
    def marked(card: Card) -> str:
        return f"{card}{TRUMP_MARK * is_trump(scene.view, card)}"

    for owner in (0, 1, None):
        for zone, contents in scene.zones(owner):
            yield str(zone), " ".join(map(marked, contents.cards)) or f"{contents.count} unseen"
        if owner is not None and (piles := scene.piles(owner)):
            yield f"piles:{owner}", " ".join(pile.text(marked) for pile in piles)


def _play_rows(view: View) -> Iterator[tuple[str, str]]:
    if view.bids:
        yield "bids", ", ".join(f"{player}: {move}" for player, move in view.bids)
    for number, trick in enumerate(view.tricks, 1):
        yield f"trick {number}", _trick(trick)
    if view.turn is not None:
        yield "to move", f"player {view.turn}, in the {view.phase} phase"
    else:
        yield "game", outcome(view)
    if view.legal_moves:
        yield "legal", ", ".join(map(str, view.legal_moves))


def _trick(trick: Trick) -> str:
    text = f"{spell(trick.cards)}, led by {trick.leader}"
    return text if trick.winner is None else f"{text}, won by {trick.winner}"
