"""One player's knowledge of a hand. This is the only place where the log is redacted."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import NO_CARD, Numbered, bit, lowest
from bowers._core.moves import Concealed, Move
from bowers._core.native import i64, mypyc_attr
from bowers._engine.deal import Deal
from bowers._engine.ledger import Ledger
from bowers._engine.log import Movement, SeenMove
from bowers._engine.plan import Plan, Ranking
from bowers._engine.position import Position
from bowers._engine.slots import (
    BOTH_PLAYERS,
    DECK_SLOT,
    FACE_UP_SLOT,
    NOBODY,
    PLAYED_SLOT,
    UPCARD_SLOT,
)
from bowers._rules.ruleset import Ruleset

# A digest times the spread stays within 63 bits, so compiled arithmetic cannot overflow.
_PRIME: Final = (1 << 41) - 21
_SPREAD: Final = 1_000_003
_HASHES: Final = (1 << 61) - 1
_MAX_DEPTH: Final = 16

# Onlookers, who stand where a player's number would. Their sights are never handed out.
SPECTATOR: Final = 2  # Sees what both players have seen.
ALL_SEEING: Final = 3  # Sees every card that moves.


@mypyc_attr(free_list_len=1)
class Sight:
    """What a view holds. Nothing here may lead to a position, a deal or a shoe."""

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
        last: SeenMove | None,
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

    def steps(self) -> list[SeenMove]:
        """Return the hand's steps, from the deal on."""
        steps: list[SeenMove] = []
        step = self.last
        while step is not None:
            steps.append(step)
            step = step.previous
        steps.reverse()
        return steps

    def cards_in(self, slot: i64) -> i64:
        """Return the cards in a slot that this player sees."""
        cards: i64 = 0
        step = self.last
        while step is not None:
            for movement in step.movements:
                if movement.source == slot:
                    cards ^= movement.cards
                if movement.target == slot:
                    cards ^= movement.cards
            step = step.previous
        return cards

    def sees(self, seers: i64) -> bool:
        """Tell whether this sight has the cards of a slot that some players see."""
        return seers >> self.player & 1 != 0 if self.player < SPECTATOR else seers == BOTH_PLAYERS

    def upcard(self) -> i64:
        """Return the card that was dealt as the upcard, or ``NO_CARD``."""
        deal = self.last
        while deal is not None and deal.previous is not None:
            deal = deal.previous
        return NO_CARD if deal is None else upcard_in(deal)

    def digest(self) -> int:
        """Return a hash. Each step remembers that of the log so far, so a new one costs little."""
        last, ledger = self.last, self.ledger
        log: int = 0 if last is None else last.digest or _digest(last)
        seats: int = self.player * 2 + self.dealer
        return ((log << 2) + seats + (ledger.score0 << 30) + (ledger.score1 << 10)) % _HASHES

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
    """Return what a player or an onlooker knows at a position."""
    deal = position.deal
    last: SeenMove | None = None
    if len(deal.deck):
        last = last_step(position, player, 0) if player < SPECTATOR else _watch(position, player)
    return Sight(
        deal.shoe.rules,
        deal.plan,
        player,
        deal.dealer,
        position.ledger,
        last,
        position.phase_name(),
        position.turn,
        position.maker,
        position.ranking,
        position.led,
        position.tricks0,
        position.tricks1,
        position.legal if position.turn == player or player == ALL_SEEING else (),
    )


def upcard_in(deal: SeenMove) -> i64:
    """Return the upcard that a hand's first step shows, or ``NO_CARD``."""
    for movement in deal.movements:
        if movement.source == DECK_SLOT and movement.target == UPCARD_SLOT:
            return lowest(movement.cards)
    return NO_CARD


def last_step(position: Position, player: i64, depth: i64) -> SeenMove:
    """Redact the moves that this player has not yet been shown, and remember them."""
    step = _shown(position, player)
    if step is not None:
        return step
    parent = position.parent
    if parent is not None:
        if depth == _MAX_DEPTH:
            _catch_up(parent, player)
        step = last_step(parent, player, depth + 1)
    return _remember(position, player, redact(position, player, step))


def _remember(position: Position, player: i64, step: SeenMove) -> SeenMove:
    if player:
        position.seen1 = step
    else:
        position.seen0 = step
    return step


def _watch(position: Position, onlooker: i64) -> SeenMove | None:
    """Redact a hand for an onlooker. Few games have one, so positions keep no room for it."""
    step: SeenMove | None = None
    for link in position.line():
        step = redact(link, onlooker, step)
    return step


def _catch_up(position: Position, player: i64) -> None:
    """Redact a long run of moves from its start, since recursing would fill the stack."""
    unshown: list[Position] = []
    link: Position | None = position
    while link is not None and _shown(link, player) is None:
        unshown.append(link)
        link = link.parent
    for link in reversed(unshown):
        last_step(link, player, 0)


def _shown(position: Position, player: i64) -> SeenMove | None:
    return position.seen1 if player else position.seen0


def redact(position: Position, player: i64, previous: SeenMove | None) -> SeenMove:
    """Return what a player saw of the move that led to a position, or of its deal."""
    movements = position.movements
    parent, move = position.parent, position.move
    if parent is None or move is None:
        movements = _dealing(position.deal) + movements
        return SeenMove(None, NOBODY, None, as_seen(movements, player), 0)
    if parent.turn != player and player != ALL_SEEING:
        move = position.deal.plan.conceal(move)
    return SeenMove(previous, parent.turn, move, as_seen(movements, player), position.lacks)


def as_seen(movements: tuple[Movement, ...], player: i64) -> tuple[Movement, ...]:
    """Blank the cards of each movement that a player did not see."""
    if player >= SPECTATOR:
        return movements if player == ALL_SEEING else as_seen(as_seen(movements, 0), 1)
    for movement in movements:
        if not movement.seers >> player & 1:
            return tuple([_blanked(each, player) for each in movements])
    return movements


def _blanked(full: Movement, player: i64) -> Movement:
    if full.seers >> player & 1:
        return full
    return Movement(full.source, full.target, full.count, 0, full.places, 0)


def _dealing(deal: Deal) -> tuple[Movement, ...]:
    """Describe the deal of every card that somebody sees."""
    movements: list[Movement] = []
    for slot in deal.plan.dealt_slots:
        places = slot.places[deal.dealer]
        if FACE_UP_SLOT <= slot.number < PLAYED_SLOT:
            # These go one by one, since everybody sees which pile each tops.
            for place in places:
                card = bit(deal.deck[place])
                movements.append(Movement(DECK_SLOT, slot.number, 1, card, bit(place), slot.seers))
        else:
            cards, mask = deal.dealt_to(slot.number), slot.place_mask(deal.dealer)
            movements.append(Movement(DECK_SLOT, slot.number, len(places), cards, mask, slot.seers))
    return tuple(movements)


def _digest(last: SeenMove) -> i64:
    unhashed: list[SeenMove] = []
    step: SeenMove | None = last
    while step is not None and not step.digest:
        unhashed.append(step)
        step = step.previous
    digest: i64 = 0 if step is None else step.digest
    for step in reversed(unhashed):
        digest = (digest * _SPREAD + _move_word(step.move) * 2 + step.player + 1) % _PRIME
        for movement in step.movements:
            digest = (digest * _SPREAD + movement.cards * 64 + movement.target) % _PRIME
        step.digest = digest
    return digest


def _move_word(move: object) -> i64:
    """Hash a move, avoiding its own slow ``__hash__`` where something else tells it apart."""
    if isinstance(move, Numbered):
        return move._number
    kind = type(move)
    word: i64 = hash(kind)
    if kind is not Concealed and getattr(kind, "__attrs_attrs__", None):
        word ^= hash(move)
    return word % _PRIME


def _same_steps(mine: SeenMove | None, theirs: SeenMove | None) -> bool:
    while mine is not theirs:
        if mine is None or theirs is None:
            return False
        if mine.player != theirs.player or mine.lacks != theirs.lacks:
            return False
        if mine.move is not theirs.move and mine.move != theirs.move:
            return False
        if not _same_movements(mine.movements, theirs.movements):
            return False
        mine, theirs = mine.previous, theirs.previous
    return True


def _same_movements(mine: tuple[Movement, ...], theirs: tuple[Movement, ...]) -> bool:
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
