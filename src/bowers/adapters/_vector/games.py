"""The games of a batch, stepped in one compiled loop."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Any, Final

from bowers._core.native import i64
from bowers._graph.graph import graph_of
from bowers._matches.game import derive_seed
from bowers._rules.ruleset import Ruleset
from bowers.adapters._vector.engine_lane import EngineLane
from bowers.adapters._vector.graph_lane import GraphLane
from bowers.adapters._vector.lane import Lane, Progress, Setting
from bowers.adapters._vector.rows import Rows
from bowers.adapters._vector.stops import first_stops


class Output:
    """What a step or a reset leaves, apart from the rows.

    Attributes:
        masks: The legal actions of each game, one mask after another.
        players: Who is to move in each game.
        ended: The games whose episodes ended.
        rewards: What each of those paid player 0.
    """

    def __init__(self, games: int, actions: int) -> None:
        self.masks: Final = bytearray(games * actions)
        self.players: Final = bytearray(games)
        self.ended: Final[list[int]] = []
        self.rewards: Final[list[int]] = []


class Games:
    """Lanes that all step on the graph if it fits, and otherwise all through the engine.

    A bot needs a view, which is made from a log, so games against one go through the engine.
    """

    def __init__(
        self, rules: Ruleset, canonical: bool, by_hand: bool, opponent: Any, seed: int, count: int
    ) -> None:
        setting = Setting(rules, canonical, by_hand, opponent, count)
        self._making: Final[object] = rules, canonical, by_hand, opponent, seed, count
        self.setting: Final = setting
        self.is_on_graph: Final = opponent is None and len(graph_of(rules, setting.plan).roots) > 0
        self.lanes: Final[list[Lane]] = []
        seeds = [derive_seed(seed, "lane", number) for number in range(count)]
        if self.is_on_graph:
            roots = first_stops(rules, setting.numbering)
            rows = Rows(setting.numbering, setting.sheet, rules.target)
            self.lanes.extend([GraphLane(setting, seeds[i], i, roots, rows) for i in range(count)])
        else:
            self.lanes.extend([EngineLane(setting, seeds[i], i) for i in range(count)])

    def unoffered(self, actions: list[int], masks: bytes) -> list[int]:
        """List the games whose action is not in their mask."""
        width = self.setting.numbering.actions
        games: list[int] = []
        count: i64 = len(actions)
        for number in range(count):
            action = actions[number]
            if not (0 <= action < int(width) and masks[number * width + action]):
                games.append(number)
        return games

    def restart(self, first: i64, stop: i64, output: Output) -> None:
        """Begin a new episode in a range of the games."""
        for number in range(first, stop):
            lane = self.lanes[number]
            lane.restart()
            start = number * self.setting.numbering.actions
            output.players[number] = lane.present(output.masks, start)

    def step(self, actions: list[int], masks: bytes, first: i64, stop: i64, output: Output) -> None:
        """Take an action in a range of the games, given the masks that they were offered."""
        width = self.setting.numbering.actions
        for number in range(first, stop):
            lane = self.lanes[number]
            action: i64 = actions[number]
            lane.play(action, masks[number * width + action] == 1)
            if lane.done:
                output.ended.append(number)
                output.rewards.append(lane.reward)
                lane.restart()
            output.players[number] = lane.present(output.masks, number * width)

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self._making, [lane.progress() for lane in self.lanes])


def _restore(making: Any, progress: list[Progress]) -> Games:
    games = Games(*making)
    for lane, each in zip(games.lanes, progress, strict=True):
        lane.resume(each)
    return games
