"""A table as lines of plain text."""

from collections.abc import Callable, Iterator

from bowers._core.arguments import printable
from bowers._display.narration import ended_early
from bowers._display.shape import SceneCard, ScenePile, SceneTrick, Tabletop
from bowers._game.results import HandResult
from bowers._rules.ruleset import Ruleset
from bowers._views.view import View

TRUMP_MARK = "*"


def table_text(table: Tabletop, view: View) -> str:
    """Describe a view's table in text that is safe to print, whatever a plug-in's names hold."""
    facts = [*_facts(table, view), *_zone_rows(table), *_play_rows(table, view)]
    facts += [("key", ", ".join(notes))] if (notes := legend(table)) else []
    rows = [(printable(label), printable(text)) for label, text in facts]
    width = max(len(label) for label, _ in rows) + 2
    return "\n".join([title(table), *(f"{label:{width}}{text}" for label, text in rows)])


def title(table: Tabletop) -> str:
    """Name the ruleset, and whose table this is."""
    whose = "all cards showing" if table["player"] is None else f"seen by player {table['player']}"
    return f"{table['rules']}, {whose}"


def holdings(
    table: Tabletop, owner: int | None, spell: Callable[[SceneCard], str]
) -> Iterator[tuple[str, str]]:
    """Yield a label and a text for each of a player's zones and their piles, or the middle's."""
    for zone in table["zones"] if owner is None else table["seats"][owner]["zones"]:
        yield zone["label"], " ".join(map(spell, zone["cards"])) or f"{zone['unseen']} unseen"
    if owner is not None and (piles := table["seats"][owner]["piles"]):
        yield "piles", " ".join(_pile(pile, spell) for pile in piles)


def legend(table: Tabletop) -> list[str]:
    """Explain the marks that a table in text is using."""
    piles = [pile for seat in table["seats"] for pile in seat["piles"]]
    beneath = "/" if table["player"] is None else "/??"
    notes = {
        f"{TRUMP_MARK} a trump": table["trump"] and table["trump"]["suit"],
        f"{beneath} a face-down card beneath": any(pile["covered"] for pile in piles),
        "-- no face-up card": any(pile["top"] is None for pile in piles),
    }
    return [note for note, is_used in notes.items() if is_used]


def _pile(pile: ScenePile, spell: Callable[[SceneCard], str]) -> str:
    beneath = f"/{spell(pile['under']) if pile['under'] else '??'}" if pile["covered"] else ""
    return (spell(pile["top"]) if pile["top"] else "--") + beneath


def _result(result: HandResult, rules: Ruleset) -> str:
    (tricks0, tricks1), (points0, points1) = result.tricks_won, result.points
    usual = "euchred" if result.euchred else "march" if result.march else result.ending
    ending = "ended early" if ended_early(result, rules) else usual
    return f"{ending}, tricks {tricks0}-{tricks1}, points {points0}-{points1}"


def _facts(table: Tabletop, view: View) -> Iterator[tuple[str, str]]:
    scores = "-".join(str(seat["score"]) for seat in table["seats"])
    yield "scores", ", ".join(filter(None, [scores, table["goal"].lower()]))
    if view.results:
        yield "last hand", _result(view.results[-1], view.rules)
    yield "dealer", f"player {view.dealer}"
    if view.maker is not None:
        yield "maker", f"player {view.maker}"
    if trump := table["trump"]:
        yield "trump", trump["name"]


def _zone_rows(table: Tabletop) -> Iterator[tuple[str, str]]:
    for owner in (0, 1, None):
        for label, text in holdings(table, owner, lambda c: c["text"] + TRUMP_MARK * c["trump"]):
            yield label if owner is None else f"{label}:{owner}", text


def _play_rows(table: Tabletop, view: View) -> Iterator[tuple[str, str]]:
    if view.bids:
        yield "bids", ", ".join(f"{player}: {move}" for player, move in view.bids)
    for number, trick in enumerate(filter(None, [*table["tricks"], table["trick"]]), 1):
        yield f"trick {number}", _trick(trick)
    if view.turn is not None:
        yield "to move", f"player {view.turn}, in the {view.phase} phase"
    elif view.resigned is not None:
        yield "game", f"won by player {view.winner}, as player {view.resigned} resigned"
    else:
        yield "game", "awaits a deck" if view.winner is None else f"won by player {view.winner}"
    if table["moves"]:
        yield "legal", ", ".join(move["text"] for move in table["moves"])


def _trick(trick: SceneTrick) -> str:
    text = f"{' '.join(card['text'] for card in trick['cards'])}, led by {trick['leader']}"
    return text if trick["winner"] is None else f"{text}, won by {trick['winner']}"
