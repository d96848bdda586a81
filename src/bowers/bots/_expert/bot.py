"""The strongest bot."""

import contextlib
import functools
import math
import numbers
import time
from collections import Counter
from collections.abc import Callable
from random import Random

import attrs

from bowers._beliefs.sampler import Sampler
from bowers._beliefs.weighting import imagine
from bowers._core.arguments import check_rng, quote, true_or_false, whole_number
from bowers._core.dice import RandomDice
from bowers._core.errors import SamplingError
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move, Play
from bowers._engine.position import Position
from bowers._game.state import State
from bowers._solver.endings import Ending, Endings
from bowers._solver.survey import survey
from bowers._views.view import View
from bowers.bots._basic import moves_to_choose
from bowers.bots._expert.finishing import Finisher, OutOfTimeError
from bowers.bots._expert.lookahead import Lookahead
from bowers.bots._expert.policy import EquilibriumHabits, habits_for
from bowers.bots._expert.review import Mistake, verdicts
from bowers.bots._expert.win_chance import Stakes
from bowers.bots._heuristic import HeuristicBot

MOST_EFFORT = 100_000
_SHORT_ENDING = 5  # With this few tricks left, deals are cheap enough to search more of.
_DRAWN_FOR_EACH = 3  # The most deals drawn for each one searched, when they are weighted.
_PLANS = 24  # About how many ways each deal is played out.
_POSITIONS = 600  # For each unit of effort, where the tricks are searched through the engine.
_FEWEST_DEALS = 12  # Such a search is kept shallow enough for about so many.
_SET_UP_SHARE = 0.2  # With a time limit, it stops learning the scoring after this share,
_SAMPLING_SHARE = 0.5  # and stops drawing deals after this one.
_TIE_BREAK = 1e-4


@attrs.frozen(kw_only=True)
class Analysis:
    """What :meth:`ExpertBot.analyse` expects of one move.

    Attributes:
        points: The player's expected points for this hand, less the opponent's.
        win_chance: The chance that the player wins the game, from 0 to 1.
        error: The standard error of the gap in ``points`` between this move and the best.
            A gap of less than about twice this may be mere noise. It is 0 for the best
            move, and infinite for the others if only one deal was searched.
        win_error: The same for the gap in ``win_chance``.
        tricks: The tricks that the player can expect in this hand, with those already won.
        euchred: The chance that the player makes trump in this hand and is euchred.
    """

    points: float
    win_chance: float
    error: float
    win_error: float
    tricks: float
    euchred: float


def _effort(value: int) -> int:
    effort = whole_number(value, "effort")
    if effort < 1:
        raise ValueError(f"effort must be at least 1, not {quote(effort)}")
    if effort > MOST_EFFORT:
        raise ValueError(f"effort must be at most {MOST_EFFORT:,}, not {quote(effort)}")
    return effort


def _positive_seconds(value: float | None) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"seconds must be a number or None, not {quote(value)}")
    if not value > 0:
        raise ValueError(f"seconds must be more than 0, not {quote(value)}")
    try:
        return float(value)
    except OverflowError:
        raise ValueError("seconds is too large: for no limit on time, give None") from None


def _weighting(value: bool) -> bool:
    return true_or_false(value, "weighting")


def _score_aware(value: bool) -> bool:
    return true_or_false(value, "score_aware")


@attrs.frozen(kw_only=True)
class ExpertBot:
    """Imagines the hidden cards many times, and searches every move in each deal.

    Bids, discards and going alone are searched too: it plans its own later moves on what
    it would know by then, expects sensible ones of the opponent, and solves the tricks. Under
    rules that change the tricks or what they are worth, it searches as many deals, and as
    deeply, as its ``effort`` allows.

    Attributes:
        effort: How many deals it searches for a move, or half as many again when five
            tricks or fewer remain. It searches more before the tricks of a game in which cards
            are drawn. Time grows in proportion. The most is 100,000.
        weighting: Whether it favours deals in which the opponent's moves make sense.
        score_aware: Whether it plays to win the game, rather than for points alone.
        seconds: If given, it stops searching after about so long, even if ``effort`` is not
            spent. Its moves then depend on the machine's speed, as well as on ``rng``.
    """

    effort: int = attrs.field(default=100, converter=_effort)
    weighting: bool = attrs.field(default=True, converter=_weighting)
    score_aware: bool = attrs.field(default=True, converter=_score_aware)
    seconds: float | None = attrs.field(default=None, converter=_positive_seconds)

    def __call__(self, view: View, rng: Random | NumPyGenerator) -> Move:
        """Choose the move with the best estimate."""
        moves, rng = moves_to_choose(view), check_rng(rng)
        if len(moves) == 1:
            return moves[0]
        try:
            return _Trials(self, view, rng, may_give_up=True).ranked[0]
        except SamplingError:
            return HeuristicBot()(view, rng)

    def review(
        self, state: State, rng: Random | NumPyGenerator, *, player: int | None = None
    ) -> list[Mistake]:
        """Find the clear mistakes of the game that led to a state, in the order of play.

        Each move is judged from what its player could see. With ``player``, only that
        player's moves are. Under ``seconds``, a busy machine may find fewer mistakes.

        >>> import random
        >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH KH QH", upcard="9S")
        >>> state = apply(new_game(FiveCard(), decks=[deck]), "order-up")
        >>> [mistake.better for mistake in ExpertBot().review(state, random.Random(1))]
        [Pass()]
        """
        return [mistake for _, mistake in verdicts(self, state, rng, player) if mistake]

    def estimates(self, view: View, rng: Random | NumPyGenerator) -> dict[Move, float]:
        """Estimate each legal move's worth to the player, best first.

        An estimate is the hand's expected points less the opponent's. If the bot is
        ``score_aware``, points count by how they change the chance of winning the game,
        in units of an ordinary point at this score.

        >>> import random
        >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH KH AS", upcard="9H")
        >>> seen = view(new_game(FiveCard(), decks=[deck]), 0)
        >>> print(*ExpertBot().estimates(seen, random.Random(1)))
        order-up pass

        Raises:
            ~bowers.IllegalMoveError: If it is not the player's turn.
        """
        trials = _Trials(self, view, rng)
        return {move: trials.estimate(move) for move in trials.ranked}

    def analyse(self, view: View, rng: Random | NumPyGenerator) -> dict[Move, Analysis]:
        """Give each legal move's ``Analysis``, best first.

        The best is the move that the bot makes with the same ``rng``: the one with the
        highest ``win_chance`` or, if the bot is not ``score_aware``, the most ``points``.

        >>> import random
        >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH KH QH", upcard="9H")
        >>> seen = view(new_game(FiveCard(), decks=[deck], scores=(8, 9)), 0)
        >>> best = ExpertBot().analyse(seen, random.Random(1))[OrderUp()]
        >>> best.points, best.win_chance, best.tricks, best.euchred
        (2.0, 1.0, 5.0, 0.0)

        Raises:
            ~bowers.IllegalMoveError: If it is not the player's turn.
        """
        trials = _Trials(self, view, rng)
        return {
            move: Analysis(
                points=trials.mean(move, _margin),
                win_chance=trials.mean(move, trials.chance),
                error=trials.error(move, _margin),
                win_error=trials.error(move, trials.chance),
                tricks=trials.mean(move, _tricks),
                euchred=trials.mean(move, lambda ending: ending.euchred),
            )
            for move in trials.ranked
        }


class _Trials:
    """How each legal move ended in each of the deals that a bot imagined.

    With ``may_give_up``, it raises ``SamplingError`` if the time runs out before any deal is
    found. Otherwise it waits for one.
    """

    def __init__(
        self, bot: ExpertBot, view: View, rng: Random | NumPyGenerator, *, may_give_up: bool = False
    ) -> None:
        moves, rng = moves_to_choose(view), check_rng(rng)
        self._bot, self._view = bot, view
        self._start, self._seconds = time.monotonic(), bot.seconds or math.inf
        self._habits = habits_for(view.rules)
        self._stakes = Stakes(view, lambda: self._is_past(_SET_UP_SHARE))
        # Cards that are yet to be drawn add so much luck that more deals help more than plans do.
        draws_ahead = view._sight.plan.draws > 0 and not any(isinstance(m, Play) for m in moves)
        deals = self._imagine(rng, 1.5 if draws_ahead else 1, may_give_up)
        self._greed = 1 if self._habits.wants_tricks(deals[0][0]) else -1
        by_move = self._search(deals, draws_ahead)
        self._times = [times for _, times in deals[: len(by_move[0])]]
        self._count = sum(self._times)
        self._endings = dict(zip(moves, by_move, strict=True))
        self._tallies = {move: self._tally(move) for move in moves}
        # Only an exact tie goes to more points, then to tricks, and then to habit.
        measures = (
            [self.chance, _margin, self._spare] if bot.score_aware else [_margin, self._spare]
        )
        self._merits = {
            move: [*(self.mean(move, measure) for measure in measures), appeal]
            for move, appeal in zip(moves, self._habits.appeals(deals[0][0]), strict=True)
        }
        self.ranked = sorted(moves, key=self._merits.__getitem__, reverse=True)

    def estimate(self, move: Move) -> float:
        best, worst = self._merits[self.ranked[0]][0], self._merits[self.ranked[-1]][0]
        if not self._bot.score_aware or (best == worst and self._stakes.point <= 0):
            return self.mean(move, _margin)  # The score is ignored, or as good as decided.
        return self._stakes.in_points(self.mean(move, self.chance))

    def mean(self, move: Move, measure: Callable[[Ending], float]) -> float:
        tally = self._tallies[move].items()
        return math.fsum(times * measure(ending) for ending, times in tally) / self._count

    def chance(self, ending: Ending) -> float:
        return self._stakes.chance(ending.mine, ending.theirs, ending.redeal)

    def error(self, move: Move, measure: Callable[[Ending], float]) -> float:
        """Return the standard error of a move's gap to the best, deal against deal."""
        best, deals = self.ranked[0], len(self._times)
        if move is best or deals == 1:
            return 0.0 if move is best else math.inf
        gap = self.mean(best, measure) - self.mean(move, measure)
        rows = zip(self._times, self._endings[best], self._endings[move], strict=True)
        measure = functools.cache(functools.partial(_expected, measure))
        squares = math.fsum((times * (measure(a) - measure(b) - gap)) ** 2 for times, a, b in rows)
        return math.sqrt(squares * deals / (deals - 1)) / self._count

    def _is_past(self, share: float) -> bool:
        return time.monotonic() - self._start > share * self._seconds

    def _imagine(self, rng: Random, times: float, may_give_up: bool) -> list[tuple[Position, int]]:
        view, effort = self._view, self._bot.effort
        short = view.rules.tricks - sum(view.tricks_won) <= _SHORT_ENDING
        count = effort * 3 // 2 if short else effort
        # These dice call Python code every few deals, which lets Ctrl-C into compiled loops.
        sampler = Sampler(view._sight, RandomDice(rng), None)
        if may_give_up:
            sampler.deadline = self._start + self._seconds

        def is_enough() -> bool:
            sampler.deadline = self._start + self._seconds  # It has a deal by now.
            return sampler.has_struggled(count) or self._is_past(_SAMPLING_SHARE)

        model = self._habits.chances if self._bot.weighting else None
        if isinstance(self._habits, EquilibriumHabits):
            # A strategy is slow to ask, so draw few deals, except to explain a dealer's rare pass.
            limit = count * 5 if view.phase == "call" else count * 5 // 3
            return imagine(sampler, count, model, limit, is_enough, light=1.0)
        return imagine(sampler, int(times * count), model, _DRAWN_FOR_EACH * count, is_enough)

    def _search(self, deals: list[tuple[Position, int]], draws_ahead: bool) -> list[list[Ending]]:
        """Search all the deals, or ever more of them until time or effort runs out."""
        began, deadline = time.monotonic(), self._start + self._seconds
        plans = _PLANS // 3 if draws_ahead else _PLANS
        budget = _POSITIONS * self._bot.effort
        endings = Endings(self._view.player, self._worth)
        for_each_move = budget // _FEWEST_DEALS // len(self._view.legal_moves)
        finisher = Finisher(endings, for_each_move, lambda: time.monotonic() > deadline)
        lookahead = Lookahead(deals, self._habits, finisher)
        is_cheap = self._bot.seconds is None and survey(self._view.rules).is_ordinary
        found, count = None, len(deals) if is_cheap else 1
        with contextlib.suppress(OutOfTimeError):
            found = lookahead.endings(count, plans, draws_ahead)
            while count < len(deals) and finisher.positions < budget:
                now = time.monotonic()
                by_time = (deadline - now) / (now - began + 1e-6) / 2
                by_effort = (budget - finisher.positions) / (finisher.positions + 1) / 2
                growth = min(by_time, max(by_effort, 0.2), 3)
                count = min(count + max(int(count * growth), 1), len(deals))
                found = lookahead.endings(count, plans, draws_ahead)
        if found is None:
            hurried = Lookahead(deals, self._habits, Finisher(endings, 0, None))
            found = hurried.endings(1, plans, draws_ahead)
        return found

    def _worth(self, ending: Ending) -> float:
        """Value an ending in points, for the choice of a later move."""
        worth = _margin(ending)
        if self._bot.score_aware and self._stakes.point > 0:
            worth = self._stakes.in_points(self.chance(ending))
        return worth + _TIE_BREAK * (_margin(ending) + _TIE_BREAK * self._spare(ending))

    def _spare(self, ending: Ending) -> float:
        """Count tricks as a margin of safety: more of them, or fewer if they hurt."""
        return self._greed * ending.tricks

    def _tally(self, move: Move) -> dict[Ending, float]:
        deals: Counter[Ending] = Counter()
        for ending, times in zip(self._endings[move], self._times, strict=True):
            deals[ending] += times
        tally: dict[Ending, float] = {}
        for ending, times in deals.items():
            for part, chance in ending.parts or [(ending, 1)]:
                tally[part] = tally.get(part, 0) + times * chance
        return tally


def _expected(measure: Callable[[Ending], float], ending: Ending) -> float:
    return math.fsum(chance * measure(part) for part, chance in ending.parts or [(ending, 1)])


def _margin(ending: Ending) -> float:
    return ending.mine - ending.theirs


def _tricks(ending: Ending) -> float:
    return ending.tricks
