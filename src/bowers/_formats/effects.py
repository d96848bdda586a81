"""What a deal or a move did, as a checksum, by which a changed rule is noticed.

Records keep these for good, so the text that is summed must never change. It leaves out
what a player could have done instead: a game still opens after an edit that it never met.
"""

import zlib

from bowers._core.masks import cards_of
from bowers._engine.position import Position
from bowers._engine.slots import BOTH_PLAYERS, NOBODY, STOCK_SLOT


def effect_of(position: Position) -> str:
    """Sum up the move that led to a position, or the deal if it is the first of its hand."""
    cards = _moved(position) if position.parent else _dealt(position) + _moved(position)
    facts = [
        f"maker {'none' if position.maker == NOBODY else position.maker}",
        f"trump {position.ranking.trump or 'none'}",
        f"tricks {position.tricks0} {position.tricks1}",
    ]
    if position.is_scored():
        facts.append(position.ledger.ending)
    text = "\n".join([*sorted(cards), *facts])
    return f"{zlib.crc32(text.encode()):08x}"


def _dealt(position: Position) -> list[str]:
    deal = position.deal
    return [
        f"{card} deck {slot.zone} {_seen_by(slot.seers)}"
        for slot in deal.plan.slots
        if slot.number != STOCK_SLOT
        for card in cards_of(deal.dealt_to(slot.number))
    ]


def _moved(position: Position) -> list[str]:
    slots = position.deal.plan.slots
    lines = []
    for movement in position.movements:
        source, target = slots[movement.source].zone, slots[movement.target].zone
        way = f"{source} {target} {_seen_by(movement.seers)}"
        lines += [f"{card} {way}" for card in cards_of(movement.cards)]
    return lines


def _seen_by(seers: int) -> str:
    return {0: "none", 1 << 0: "0", 1 << 1: "1", BOTH_PLAYERS: "both"}[seers]
