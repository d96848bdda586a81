"""One hand of a record: writing it, and playing it again with checks."""

import re
from collections.abc import Iterator

from bowers._core.arguments import clip, quote
from bowers._core.cards import CARDS, spell
from bowers._core.errors import EuchreError, RecordError
from bowers._engine.deal import Deck
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY, player_or_none
from bowers._formats.documents import CHECKED_VERSION, Node
from bowers._formats.effects import effect_of
from bowers._game.flow import attempt
from bowers._game.refusals import not_legal
from bowers._game.transcript import moves_of


def write_deck(deck: Deck) -> str:
    """Describe a deck."""
    return spell([CARDS[number] for number in deck])


def write_hand(hand: Position, version: int) -> dict[str, object]:
    """Describe a hand, given its latest position."""
    written: dict[str, object] = {
        "deck": write_deck(hand.deal.deck),
        "moves": [str(move) for move in moves_of(hand)],
    }
    if hand.is_scored():
        written["scores_after"] = [hand.ledger.score0, hand.ledger.score1]
    if version >= CHECKED_VERSION:
        line = hand.line()
        written["movers"] = "".join(str(position.turn) for position in line[:-1])
        written["effects"] = " ".join(map(effect_of, line))
        if not hand.is_scored():
            written |= {"turn": hand.turn, "phase": hand.phase_name()}
        elif hand.ledger.winner != NOBODY:
            written["winner"] = hand.ledger.winner
    return written


def read_hands(node: Node, version: int) -> Iterator[dict[str, Node]]:
    """Yield the fields of each hand."""
    required, optional = ["deck", "moves"], ["scores_after"]
    if version >= CHECKED_VERSION:
        required += ["movers", "effects"]
        optional += ["turn", "phase", "winner"]
    for hand in node.items("hand"):
        yield hand.fields(*required, optional=optional)


def replay_hand(position: Position, hand: dict[str, Node], deck: Deck, is_last: bool) -> Position:
    """Play one hand's moves, and return the position that follows."""
    if position.turn == NOBODY:
        raise hand["deck"].fault("the game was over before this hand")
    if position.deal.deck != deck:
        raise hand["deck"].fault("this is not the deck that the record's seed deals")
    account = _Account(hand, position) if "effects" in hand else None
    before = position.ledger
    for node in hand["moves"].items("move"):
        if position.ledger is not before:
            raise node.fault("the hand had already ended")
        if account:
            account.check_mover(node, position)
        position = _play(position, node)
        if account:
            account.check_effect(node, position)
    if account:
        account.check_end()
    claimed = hand["scores_after"].or_none(Node.pair)
    scores = position.ledger.score0, position.ledger.score1
    if position.ledger is before and (claimed is not None or not is_last):
        raise hand["moves"].fault("these stop before the hand's end")
    if claimed not in (None, scores):
        raise hand["scores_after"].fault(f"the moves give {list(scores)} under these rules")
    return position


def _play(position: Position, node: Node) -> Position:
    move = node.parsed(position.deal.plan.read_move)
    try:
        after = attempt(position, move)
    except EuchreError as error:
        raise node.fault(str(error)) from None
    except Exception as error:
        reason = clip(f"{type(error).__name__}: {error}", 200)
        raise node.fault(f"the rules raised {reason}") from error
    if after is None:
        raise node.fault(str(not_legal(position, move)))
    return after


class _Account:
    """What a record says of how a hand was played, to which a replay is held move by move."""

    def __init__(self, hand: dict[str, Node], dealt: Position) -> None:
        self._hand = hand
        self._movers = "".join(hand["movers"].text().split())
        self._effects = hand["effects"].text().lower().split()
        moves = sum(1 for _ in hand["moves"].items("move"))
        if not re.fullmatch("[01]*", self._movers):
            raise hand["movers"].fault("expected only the digits 0 and 1")
        if not self._effects or not all(re.fullmatch("[0-9a-f]{8}", e) for e in self._effects):
            raise hand["effects"].fault("expected checksums of eight hexadecimal digits")
        if len(self._movers) != moves:
            raise hand["movers"].fault(f"there are {len(self._movers)} for {moves} moves")
        if len(self._effects) != moves + 1:
            found = len(self._effects)
            raise hand["effects"].fault(f"there are {found} for the deal and {moves} moves")
        # How far the replay has got.
        self._played, self._node, self._position = 0, hand["deck"], dealt
        if effect_of(dealt) != self._effects[0]:
            raise self._changed("the deal, before move 1, is not as it was")

    def check_mover(self, node: Node, before: Position) -> None:
        """Check who is about to make a move."""
        self._node, mover = node, int(self._movers[self._played])
        if before.turn != mover:
            raise self._changed(
                f"player {mover} made this move, but now it is {before.turn}'s turn"
            )

    def check_effect(self, node: Node, after: Position) -> None:
        """Check what that move did."""
        self._played += 1
        # The last move of a hand leads straight to the next deal.
        self._position = after if after.parent else after.deal.previous or after
        if effect_of(self._position) != self._effects[self._played]:
            raise self._changed(
                f"{quote(node.value)} now has another effect on the cards, the maker, trump, "
                "the tricks or the hand's end"
            )

    def check_end(self) -> None:
        """Check how the game stood after the hand's last move."""
        hand, position = self._hand, self._position
        then = hand["turn"].or_none(Node.player), hand["phase"].or_none(Node.text)
        now = (None, None) if position.is_scored() else (position.turn, position.phase_name())
        if then != now:
            raise self._changed(f"next came {_what_follows(*then)}, but now {_what_follows(*now)}")
        scores = hand["scores_after"].or_none(Node.pair)
        actual = position.ledger.score0, position.ledger.score1
        if position.is_scored() and scores is not None and scores != actual:
            raise self._changed(f"this made the scores {list(scores)}, but now {list(actual)}")
        winner = hand["winner"].or_none(Node.player)
        wins = player_or_none(position.ledger.winner)
        if winner != wins:
            raise self._changed(f"{_who(winner)} had won after this, but now {_who(wins)} has")

    def _changed(self, what: str) -> RecordError:
        return self._node.fault(f"{what}: have the rules been edited since this game was saved?")


def _what_follows(turn: int | None, phase: str | None) -> str:
    if turn is None and phase is None:
        return "the end of the hand"
    return f"a move by {_who(turn)} in the phase {quote(phase)}"


def _who(player: int | None) -> str:
    return "nobody" if player is None else f"player {player}"
