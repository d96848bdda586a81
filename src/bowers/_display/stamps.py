"""Stamps: short names for the states of one watcher's log.

A stamp is the log's length and a hash of its entries. It is made from the watcher's redacted
steps, so it depends on nothing hidden. The hash is chained from hand to hand, and each deal
keeps that of the hands before it, so a stamp costs the same however long the game is.
"""

import re
from hashlib import blake2b

from bowers._core.moves import Discard, Play
from bowers._engine.deal import Deal
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._views.sight import ALL_SEEING, Sight, observe

_DIGEST_BYTES = 8
_STAMP = re.compile("([0-9]{1,12})-[0-9a-f]+")


class HandLog:
    """One hand of a watcher's log, as the text that its stamps are hashed from."""

    def __init__(self, position: Position, sight: Sight) -> None:
        self._position, self._watcher = position, sight.player
        self._before = _digest_before(position.deal, sight.player)
        self._lines = _lines(position, sight)

    def stamp(self) -> str:
        """Return the stamp of the whole game so far."""
        return self._stamp_at(self._position.deal.entries + len(self._lines))

    def length_at(self, stamp: str) -> int | None:
        """Return how long the log was when it had a stamp, or ``None`` if it never did."""
        if (parts := _STAMP.fullmatch(stamp)) is None:
            return None
        length, position = int(parts[1]), self._position
        while position.deal.entries > length and position.deal.previous is not None:
            position = position.deal.previous
        is_this_hand = position is self._position
        hand = self if is_this_hand else HandLog(position, observe(position, self._watcher))
        is_reached = length <= position.deal.entries + len(hand._lines)
        return length if is_reached and hand._stamp_at(length) == stamp else None

    def _stamp_at(self, length: int) -> str:
        lines = self._lines[: length - self._position.deal.entries]
        return f"{length}-{_extended(self._before, lines).hex()}"


def _digest_before(deal: Deal, watcher: int) -> bytes:
    """Return the hash of the hands before a deal, and leave it on each deal that lacked it."""
    unhashed: list[tuple[Deal, Position]] = []
    while watcher not in (deal.stamps or ()) and deal.previous is not None:
        unhashed.append((deal, deal.previous))
        deal = deal.previous.deal
    digest = (deal.stamps or {}).get(watcher, bytes(_DIGEST_BYTES))
    for deal, ended in reversed(unhashed):
        digest = _extended(digest, _lines(ended, observe(ended, watcher)))
        deal.stamps = {**(deal.stamps or {}), watcher: digest}
    return digest


def _extended(digest: bytes, lines: list[str]) -> bytes:
    if not lines:
        return digest
    text = "\n".join(lines).encode(errors="backslashreplace")
    return blake2b(digest + text, digest_size=_DIGEST_BYTES).digest()


def _lines(position: Position, sight: Sight) -> list[str]:
    """Write down all that each of a hand's entries is made from."""
    deal, lines = position.deal, []
    # An undealt hand has a position, but no step.
    for then, step in zip(position.line(), sight.steps(), strict=False):
        move = step.move
        if move is None:
            ledger, deck = deal.ledger, deal.deck if sight.player == ALL_SEEING else ()
            said = f"{deal.shoe.rules.name} {ledger.hands} {ledger.score0} {ledger.score1} {deck}"
            line = f"{deal.dealer} {said}"
        elif type(move) is Play or type(move) is Discard:  # Quicker than their text.
            line = f"{step.player} {move.verb} {move._number}"
        else:
            line = f"{step.player} {move!s}"
        line += f" {then.maker} {then.ranking.number}"
        for moved in step.movements:
            line += f" {moved.source} {moved.target} {moved.count} {moved.cards}"
        lines.append(line)
    ledger = position.ledger
    if position.is_scored():
        lines[-1] += f" {ledger.ending} {ledger.score0} {ledger.score1} {ledger.winner}"
    if ledger.resigned != NOBODY:
        lines.append(f"{ledger.resigned} resigns")
    return lines
