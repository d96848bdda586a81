"""Finished hands as the rows of a data frame."""

from typing import TypeAlias

from bowers._core.cards import CARDS, spell
from bowers._core.moves import CardMove
from bowers._engine.position import Position
from bowers._engine.zones import UPCARD, Zone
from bowers._game.state import State, position_of
from bowers._game.transcript import hands_of, moves_of

Row: TypeAlias = dict[str, int | str | None]

_DEALT = {"owner": "dealt", "everyone": "face_up", "nobody": "face_down"}  # By who sees them.
_CARD_COLUMNS = (*(f"{kind}_{player}" for kind in _DEALT.values() for player in (0, 1)), "upcard")


def hand_rows(state: State) -> list[Row]:
    """Return a flat dict for each finished hand, ready for pandas, Polars or ``csv``.

    Every ruleset gives the same keys, and a key that ends in ``_0`` or ``_1`` is that
    player's. Cards and moves are text, which is empty if there are none. Like a record,
    the rows show every card of those hands.

    >>> from bowers.bots import HeuristicBot
    >>> end = play_game(FiveCard(), (HeuristicBot(), HeuristicBot()), seed=1)
    >>> rows = hand_rows(end)
    >>> sum(row["points_0"] for row in rows) == end.scores[0]
    True
    """
    position = position_of(state)
    ends = {hand.ledger.hands: hand for hand in hands_of(position) if hand.is_scored()}
    rows: list[Row] = []
    for number, result in enumerate(state.results, 1):
        end = ends.get(number)  # A sample knows only the results of the hands before its own.
        line = position.ledger.after(number)
        rows.append(
            {
                "hand": number,
                "dealer": result.dealer,
                **dict.fromkeys(_CARD_COLUMNS, ""),
                **(_dealt(end) if end else {}),
                "bids": _bids(end) if end else "",
                "maker": result.maker,
                "trump": None if result.trump is None else str(result.trump),
                "ending": result.ending,
                "tricks_0": result.tricks_won[0],
                "tricks_1": result.tricks_won[1],
                "points_0": result.points[0],
                "points_1": result.points[1],
                "score_0": line.score0,
                "score_1": line.score1,
                "deck": spell([CARDS[card] for card in end.deal.deck]) if end else "",
                "moves": ", ".join(map(str, moves_of(end))) if end else "",
            }
        )
    return rows


def _dealt(end: Position) -> dict[str, str]:
    """Return the cards that each column's zones began with, in dealing order."""
    deal = end.deal
    places: dict[str, list[int]] = {}
    for slot in deal.plan.slots:
        if column := _column(slot.zone):
            places.setdefault(column, []).extend(slot.places[deal.dealer])
    return {
        column: spell([CARDS[deal.deck[place]] for place in sorted(each)])
        for column, each in places.items()
    }


def _column(zone: Zone) -> str | None:
    if zone.owner is None:
        return "upcard" if zone == UPCARD else None
    return f"{_DEALT[zone.seen_by]}_{zone.owner}"


def _bids(end: Position) -> str:
    return ", ".join(
        f"{link.parent.turn}: {link.move}"
        for link in end.line()
        if link.parent is not None and not isinstance(link.move, CardMove)
    )
