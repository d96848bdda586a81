"""One player's knowledge of a hand. This is the only place where the log is redacted."""

from __future__ import annotations

from typing import Final

from bowers._core.bits import bit
from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.deal import Deal
from bowers._engine.ledger import Ledger
from bowers._engine.log import Step, Transfer
from bowers._engine.plan import DECK_AREA, FACE_UP_AREA, NOBODY, PLAYED_AREA, Plan, Ranking
from bowers._engine.position import Position
from bowers._engine.ruleset import Ruleset


class Sight:
    """What a view holds. Nothing here may lead to a position, a deal or a setup."""

    __slots__ = (
        "dealer", "last", "led", "ledger", "legal", "maker", "phase", "plan", "player",
        "ranking", "rules", "tricks0", "tricks1", "turn",
    )  # fmt: skip

    def __init__(
        self,
        rules: Ruleset,
        plan: Plan,
        player: i64,
        dealer: i64,
        ledger: Ledger,
        last: Step | None,
        phase: str,
        turn: i64,
        maker: i64,
        ranking: Ranking,
        led: i64,
        tricks0: i64,
        tricks1: i64,
        legal: tuple[Move, ...],
    ) -> None:
        self.rules: Final = rules
        self.plan: Final = plan
        self.player: Final = player
        self.dealer: Final = dealer
        self.ledger: Final = ledger
        self.last: Final = last  # None before a game's first deck.
        self.phase: Final = phase
        self.turn: Final = turn
        self.maker: Final = maker
        self.ranking: Final = ranking
        self.led: Final = led
        self.tricks0: Final = tricks0
        self.tricks1: Final = tricks1
        self.legal: Final = legal

    def steps(self) -> list[Step]:
        """Return the hand's steps, from the deal on."""
        steps: list[Step] = []
        step = self.last
        while step is not None:
            steps.append(step)
            step = step.previous
        steps.reverse()
        return steps

    def cards_in(self, area: i64) -> i64:
        """Return the cards in an area that this player sees."""
        cards: i64 = 0
        step = self.last
        while step is not None:
            for transfer in step.transfers:
                if transfer.source == area:
                    cards ^= transfer.cards
                if transfer.target == area:
                    cards ^= transfer.cards
            step = step.previous
        return cards

    def same_as(self, other: Sight) -> bool:
        """Tell whether two sights hold the same knowledge."""
        return (
            self.player == other.player
            and self.dealer == other.dealer
            and self.turn == other.turn
            and self.maker == other.maker
            and self.ranking.number == other.ranking.number
            and self.led == other.led
            and self.tricks0 == other.tricks0
            and self.tricks1 == other.tricks1
            and self.phase == other.phase
            and _same_steps(self.last, other.last)
            and self.legal == other.legal
            and (self.rules is other.rules or self.rules == other.rules)
            and self.ledger.same_as(other.ledger)
        )


def observe(position: Position, player: i64) -> Sight:
    """Return what a player knows at a position."""
    deal = position.deal
    return Sight(
        deal.setup.rules,
        deal.plan,
        player,
        deal.dealer,
        position.ledger,
        _last_step(position, player) if deal.deck else None,
        position.phase_name(),
        position.turn,
        position.maker,
        position.ranking,
        position.led,
        position.tricks0,
        position.tricks1,
        position.legal if position.turn == player else (),
    )


def _last_step(position: Position, player: i64) -> Step | None:
    """Redact the moves that this player has not yet been shown, and remember them."""
    unshown: list[Position] = []
    step: Step | None = None
    link: Position | None = position
    while link is not None:
        step = link.seen1 if player else link.seen0
        if step is not None:
            break
        unshown.append(link)
        link = link.parent
    for link in reversed(unshown):
        step = _redact(link, player, step)
        if player:
            link.seen1 = step
        else:
            link.seen0 = step
    return step


def _redact(position: Position, player: i64, previous: Step | None) -> Step:
    transfers = position.transfers
    parent, move = position.parent, position.move
    if parent is None or move is None:
        transfers = _dealing(position.deal) + transfers
        return Step(None, NOBODY, None, _as_seen(transfers, player), 0)
    if parent.turn != player:
        move = position.deal.plan.conceal(move)
    return Step(previous, parent.turn, move, _as_seen(transfers, player), position.lacks)


def _as_seen(transfers: tuple[Transfer, ...], player: i64) -> tuple[Transfer, ...]:
    for transfer in transfers:
        if not transfer.seers >> player & 1:
            return tuple([_blanked(each, player) for each in transfers])
    return transfers


def _blanked(full: Transfer, player: i64) -> Transfer:
    if full.seers >> player & 1:
        return full
    return Transfer(full.source, full.target, full.count, 0, full.places, 0)


def _dealing(deal: Deal) -> tuple[Transfer, ...]:
    """Describe the deal of every card that somebody sees."""
    transfers: list[Transfer] = []
    for area in deal.plan.dealt_areas:
        places = area.places[deal.dealer]
        if FACE_UP_AREA <= area.number < PLAYED_AREA:
            # These go one by one, since everybody sees which pile each tops.
            for place in places:
                card = bit(deal.deck[place])
                transfers.append(Transfer(DECK_AREA, area.number, 1, card, bit(place), area.seers))
        else:
            cards, mask = deal.dealt_to(area.number), area.place_mask(deal.dealer)
            transfers.append(Transfer(DECK_AREA, area.number, len(places), cards, mask, area.seers))
    return tuple(transfers)


def _same_steps(mine: Step | None, theirs: Step | None) -> bool:
    while mine is not theirs:
        if mine is None or theirs is None:
            return False
        if mine.player != theirs.player or mine.lacks != theirs.lacks:
            return False
        if mine.move is not theirs.move and mine.move != theirs.move:
            return False
        if not _same_transfers(mine.transfers, theirs.transfers):
            return False
        mine, theirs = mine.previous, theirs.previous
    return True


def _same_transfers(mine: tuple[Transfer, ...], theirs: tuple[Transfer, ...]) -> bool:
    if mine is theirs:
        return True
    if len(mine) != len(theirs):
        return False
    for a, b in zip(mine, theirs):  # noqa: B905 - mypyc inlines only the plain form
        if a.source != b.source or a.target != b.target or a.count != b.count:
            return False
        if a.cards != b.cards or a.places != b.places:
            return False
    return True
