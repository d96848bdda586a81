"""A game of a batch that steps on the graph of the bidding, and then plays tricks on masks."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import NO_CARD, lowest, size
from bowers._core.native import i64
from bowers._engine.deal import NO_DECK, Deck
from bowers._engine.position import Position
from bowers._engine.slots import FACE_UP_SLOT, HAND_SLOT, NOBODY
from bowers._game.flow import start, winner_in
from bowers._game.state import State
from bowers._game.transcript import hands_of, replay_move
from bowers._graph.graph import root_of
from bowers._graph.nodes import cards_at
from bowers._rules.outcome import outcome_of, read_plays
from bowers._rules.scoring import points_of
from bowers.adapters._encoding.numbering import NOT_A_CARD
from bowers.adapters._vector.lane import FIRST_DEALER, MAX_IDLE_MOVES, Lane, Progress, Setting
from bowers.adapters._vector.rows import Rows
from bowers.adapters._vector.stencils import Stencil
from bowers.adapters._vector.stops import Stop

_USUAL_MOVES: Final = 32


class GraphLane(Lane):
    """Holds a node, a deck and a few sets of cards. It makes no position unless asked for one."""

    def __init__(
        self, setting: Setting, seed: int, number: i64, roots: dict[int, Stop], rows: Rows
    ) -> None:
        super().__init__(setting, seed)
        self._roots: Final = roots
        self._rows: Final = rows
        self._seat0: Final = 2 * number
        # The episode.
        self._shoe = self._hands
        self._earlier: Position | None = None  # The game when it was last asked for, if it was.
        self._actions = bytearray(_USUAL_MOVES)  # Those taken since, with room to spare.
        self._moves: i64 = 0
        self._hand = 0
        self._dealer: i64 = FIRST_DEALER
        self._score0 = 0
        self._score1 = 0
        # The hand.
        self._deck: Deck = NO_DECK
        self._stop = next(iter(roots.values()))
        self._turn: i64 = NOBODY
        self._in_reach: i64 = 0  # Of either player.
        self._player0s: i64 = 0  # Which of those are player 0's.
        self._face_up: i64 = 0
        self._covers: i64 = 0
        self._discarded: i64 = 0
        self._shown0: Stencil | None = None  # What each player's row was last drawn from.
        self._shown1: Stencil | None = None
        # Its tricks.
        self._is_playing = False
        self._ranking = self._stop.node.ranking
        self._played: i64 = 0
        self._tricks0: i64 = 0
        self._led: i64 = NO_CARD
        self._suit_led: i64 = 0

    def restart(self) -> None:
        by_hand = self._setting.by_hand
        self._earlier, self._moves = None, 0
        # Single hands need no shoe each, since they are dealt as the hands of one game would be.
        self._shoe = self._hands if by_hand else self._shoe_of(self._episodes)
        self._hand = self._episodes if by_hand else 0
        self._episodes += 1
        self._dealer, self._idle_moves, self.done = FIRST_DEALER, 0, False
        if not by_hand:
            self._set_scores(0, 0)
        self._deal()

    def play(self, action: i64, offered: bool) -> None:
        if self._moves == len(self._actions):
            self._actions += bytes(self._moves)
        self._actions[self._moves] = action
        self._moves += 1
        self._idle_moves += 1
        card: i64 = self._naming.cards[action]
        if not offered:
            self._end_hand_by_engine()
        elif self._led != NO_CARD:
            self._answer(card, action)
        elif self._is_playing:
            self._lead(card, action)
        elif card == NOT_A_CARD:
            self._arrive(self._stop.after_bid(action))
        else:
            self._discard(card, action)
        if self._idle_moves == MAX_IDLE_MOVES and not self.done:
            self._end_episode(0, 0, NOBODY)

    def present(self, masks: bytearray, start: i64) -> i64:
        turn = self._turn
        reach = self._reach(turn)
        if self._is_playing:
            _offer(reach & self._suit_led or reach, self._naming.plays, masks, start)
            return turn
        self._draw(turn)
        bids = self._stop.bids
        count: i64 = len(bids)
        for index in range(count):
            bid: i64 = bids[index]
            masks[start + bid] = 1
        if self._stop.may_discard:
            _offer(reach & ~self._face_up, self._naming.discards, masks, start)
        return turn

    def state(self) -> State:
        setting, position = self._setting, self._earlier
        if not self._episodes:
            return State(setting.undealt)
        if position is None:
            position = start(self._shoe_of(self._episodes - 1), FIRST_DEALER, setting.opening)
        for action in self._actions[: self._moves]:
            position = replay_move(position, self._naming_at(position).moves[action])
        self._earlier, self._moves = position, 0
        return State(position)

    def resume(self, progress: Progress) -> None:
        if not progress.episodes:
            return
        self._episodes = progress.episodes - 1
        self.restart()
        for hand in hands_of(progress.state._position):
            for position in hand.line():
                before, move = position.parent, position.move
                if before is not None and move is not None:
                    self.play(self._naming.action(move), move in before.legal)

    def _set_scores(self, score0: int, score1: int) -> None:
        self._score0, self._score1 = score0, score1
        self._rows.show_scores(self._seat0, score0, score1)

    def _deal(self) -> None:
        plan = self._setting.plan
        deck = self._deck = self._shoe.deck_for(self._hand)
        self._in_reach = self._discarded = self._face_up = self._covers = 0
        self._is_playing, self._led = False, NO_CARD
        self._shown0 = self._shown1 = None
        stop = self._roots[root_of(plan, deck, self._dealer)]
        if plan.deals_face_up:
            self._face_up = cards_at(stop.face_up, deck)
            self._covers = cards_at(stop.covers, deck)
        self._arrive(stop)

    def _arrive(self, stop: Stop) -> None:
        if stop.turn == NOBODY:
            self._end_hand(0, 0)
            return
        self._stop, self._naming, self._turn = stop, stop.naming, stop.turn
        if stop.changes_hands:
            reach0 = stop.node.reach_on_arrival(0, self._reach(0), self._face_up, self._deck)
            reach1 = stop.node.reach_on_arrival(1, self._reach(1), self._face_up, self._deck)
            self._in_reach, self._player0s = reach0 | reach1, reach0
        if stop.is_first_lead:
            self._is_playing, self._ranking = True, stop.node.ranking
            self._played = self._tricks0 = self._suit_led = 0
            self._draw(0)
            self._draw(1)

    def _draw(self, viewer: i64) -> None:
        """Bring a player's row up to the present node."""
        seat, stencil = self._seat0 + viewer, self._stop.stencil(viewer)
        if viewer:
            shown, self._shown1 = self._shown1, stencil
        else:
            shown, self._shown0 = self._shown0, stencil
        patch = None if shown is None else stencil.patch_from(shown)
        if patch is None:
            self._rows.draw(seat, stencil, self._deck, self._reach(viewer), self._discarded)
        else:
            self._rows.patch(seat, patch, self._deck, self._naming.columns)

    def _reach(self, player: i64) -> i64:
        # Negating the player gives all bits or none, where a branch would be mispredicted.
        return self._in_reach & (self._player0s ^ -player)

    def _discard(self, card: i64, action: i64) -> None:
        self._in_reach ^= 1 << card
        self._discarded |= 1 << card
        self._rows.discard(self._seat0 + self._turn, self._naming.columns[card], action)
        self._arrive(self._stop.after_discard())

    def _lead(self, card: i64, action: i64) -> None:
        self._play_card(card, action)
        self._turn, self._led, self._suit_led = 1 - self._turn, card, self._ranking.follows[card]
        self._rows.show_led(self._seat0 + self._turn, self._naming.columns[card], 1)

    def _answer(self, card: i64, action: i64) -> None:
        mover, led, rows, columns = self._turn, self._led, self._rows, self._naming.columns
        better: i64 = self._ranking.beaten_by[led]
        winner = mover if better >> card & 1 else 1 - mover
        self._tricks0 += 1 - winner
        tricks = self._played + 1 >> 1
        if tricks == self._setting.plan.tricks:
            self._score()
            return
        self._play_card(card, action)
        rows.show_led(self._seat0 + mover, columns[led], 0)
        rows.show_tricks(self._seat0 + winner, tricks - self._tricks0 if winner else self._tricks0)
        if not self._suit_led >> card & 1:
            rows.show_void(self._seat0 + mover, self._suit_led, columns)
        if self._covers >> led & 1:
            self._turn_up(1 - mover, led)
        if self._covers >> card & 1:
            self._turn_up(mover, card)
        self._turn, self._led, self._suit_led = winner, NO_CARD, 0

    def _play_card(self, card: i64, action: i64) -> None:
        self._in_reach ^= 1 << card
        self._played += 1
        source: i64 = FACE_UP_SLOT if self._face_up >> card & 1 else HAND_SLOT
        alike = self._face_up if source == FACE_UP_SLOT else ~self._face_up
        left, column = size(self._reach(self._turn) & alike), self._naming.columns[card]
        self._rows.play(self._seat0 + self._turn, column, action, source, left, self._played)

    def _turn_up(self, owner: i64, cover: i64) -> None:
        deck, columns, stop = self._deck, self._naming.columns, self._stop
        pile: i64 = 0
        while deck[stop.covers[pile]] != int(cover):
            pile += 1
        card: i64 = deck[stop.covered[pile]]
        self._in_reach |= 1 << card
        self._player0s |= 1 - owner << card
        self._face_up |= 1 << card
        reach = self._reach(owner)
        covered, face_up = size(reach & self._covers), size(reach & self._face_up)
        self._rows.turn_up(self._seat0 + owner, columns[cover], columns[card], covered, face_up)

    def _score(self) -> None:
        """End a hand that was played out."""
        setting, tricks0 = self._setting, self._tricks0
        if not setting.plan.has_users_code:
            points0, points1 = self._stop.node.points[tricks0]
            self._end_hand(points0, points1)
            return
        # Scoring can tell this hand from the node's specimen only by looking for its plays.
        outcome = outcome_of(self._stop.specimen, tricks0, setting.plan.tricks - tricks0)
        try:
            points0, points1 = points_of(setting.rules, outcome)
        except Exception:
            if not read_plays(outcome):
                raise
        if read_plays(outcome):
            self._end_hand_by_engine()
        else:
            self._end_hand(points0, points1)

    def _end_hand_by_engine(self) -> None:
        points0, points1 = self.state().results[-1].points
        self._end_hand(points0, points1)

    def _end_hand(self, points0: int, points1: int) -> None:
        setting = self._setting
        if setting.by_hand:
            self._end_episode(points0, points1, NOBODY)
            return
        score0, score1 = self._score0 + points0, self._score1 + points1
        winner = winner_in(self._shoe, score0, score1)
        if winner != NOBODY:
            self._end_episode(score0, score1, winner)
            return
        if points0 or points1:
            self._idle_moves = 0
            self._set_scores(score0, score1)
        self._hand += 1
        self._dealer = 1 - self._dealer
        self._deal()


def _offer(cards: i64, actions: bytes, masks: bytearray, start: i64) -> None:
    """Mark the action of each of some cards in a mask."""
    while cards:
        action: i64 = actions[lowest(cards)]
        masks[start + action] = 1
        cards &= cards - 1
