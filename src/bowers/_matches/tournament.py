"""Round robins, and Elo ratings: the most likely strengths under the Bradley-Terry model."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations

import attrs

from bowers._core.arguments import printable, quote
from bowers._matches.compare import MatchResult, match_results
from bowers._matches.game import Bot, Entrant, check_bot
from bowers._matches.schedule import Schedule
from bowers._rules.ruleset import Ruleset

_ELO_PER_LOG_ODDS = 400 / math.log(10)
_TOLERANCE = 1e-9


@attrs.frozen(kw_only=True)
class TournamentResult:
    """How several bots did against each other. ``print`` shows the standings.

    Attributes:
        matches: One :class:`MatchResult` for every two bots, in the order of their entry.
        ratings: Each bot's Elo rating by name, best first. The mean is 0, and a lead of
            400 stands for odds of ten to one in a game.
        seed: Give this to :func:`tournament` to play the same games again.
    """

    matches: tuple[MatchResult, ...]
    ratings: dict[str, float] = attrs.field(hash=False)
    seed: int

    def __str__(self) -> str:
        rates = {}
        for match in self.matches:
            rates[match.names] = f"{match.win_rate:.1%}"
            rates[match.names[1], match.names[0]] = f"{1 - match.win_rate:.1%}"
        games = sum(match.games for match in self.matches)
        width = max(len(printable(name)) for name in self.ratings)
        places = "".join(f"{f'v {place}':>8}" for place in range(1, len(self.ratings) + 1))
        lines = [
            f"{len(self.ratings)} bots: {games:,} games, seed {self.seed}",
            f"{'':{width + 4}}{'Elo':>7}{places}",
        ]
        for place, (name, rating) in enumerate(self.ratings.items(), 1):
            cells = "".join(f"{rates.get((name, other), '-'):>8}" for other in self.ratings)
            lines.append(f"{place:2}  {printable(name):{width}}{round(rating):+7}{cells}")
        return "\n".join(lines)


def tournament(
    rules: Ruleset,
    bots: Mapping[str, Bot],
    *,
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> TournamentResult:
    """Play a match between every two bots, and rate them all.

    Each match is the one that :func:`compare` plays with the same ``games`` and ``seed``,
    so every bot meets the same deals.

    >>> from bowers.bots import HeuristicBot, RandomBot
    >>> bots = {"random": RandomBot(), "heuristic": HeuristicBot()}
    >>> list(tournament(FiveCard(), bots, games=10, seed=1).ratings)
    ['heuristic', 'random']

    Args:
        rules: The variant and its settings.
        bots: Two or more bots, by name.
        games: The games in each match: an even number, at least 4.
        seed: Fixes the deals and the bots' ``rng``. By default, a random one.
        executor: Plays batches of games, as in :func:`compare`.
        progress: Whether to show one progress bar for all the games.

    Raises:
        BotError: As :func:`play_game` does, with the bot's name from ``bots``.
        KeyboardInterrupt: On Ctrl-C. As in :func:`compare`, an error that stops the play
            has a ``result``: a :class:`TournamentResult` of the finished games, or ``None``.
    """
    if not isinstance(bots, Mapping):
        raise TypeError(f"bots must be a mapping of names to bots, not {quote(bots)}")
    for name, bot in bots.items():
        if not isinstance(name, str):
            raise TypeError(f"a bot's name must be text, not {quote(name)}")
        check_bot(bot)
    if len(bots) < 2:
        raise ValueError(f"a tournament needs at least 2 bots, not {len(bots)}")
    pairings = list(combinations((Entrant(name, bot) for name, bot in bots.items()), 2))
    return Schedule(rules, pairings, games, seed).play(_standings, executor, progress)


def _standings(schedule: Schedule) -> TournamentResult:
    matches = tuple(match_results(schedule))
    wins = {}
    for match in matches:
        first, second = match.names
        wins[first, second] = round(match.win_rate * match.games)
        wins[second, first] = match.games - wins[first, second]
    names = list(dict.fromkeys(name for match in matches for name in match.names))
    ratings = elo_ratings([[wins.get((a, b), 0) for b in names] for a in names])
    ranked = sorted(zip(names, ratings, strict=True), key=lambda entry: -round(entry[1], 6))
    return TournamentResult(matches=matches, ratings=dict(ranked), seed=schedule.seed)


def elo_ratings(wins: Sequence[Sequence[int]]) -> list[float]:
    """Rate players by ``wins[a][b]``, the games that a won against b. The mean is 0.

    Each is credited with one more win against every other, so that a sweep stays finite.
    """
    strengths = [0.0] * len(wins)
    # Rating one player at a time would crawl between groups that sweep each other.
    for _ in range(200):
        step = _newton_step(wins, strengths)
        longest = max(map(abs, step))
        if longest < _TOLERANCE:
            break
        # Far from the answer, a whole step can overshoot.
        strengths = [
            old + change / max(longest, 1) for old, change in zip(strengths, step, strict=True)
        ]
    mean = sum(strengths) / len(strengths)
    return [(strength - mean) * _ELO_PER_LOG_ODDS for strength in strengths]


def _newton_step(wins: Sequence[Sequence[int]], strengths: list[float]) -> list[float]:
    """Return the changes that would bring each player's expected wins to their real ones."""
    count = len(wins)
    equations = [[0.0] * (count + 1) for _ in wins]
    for a, equation in enumerate(equations):
        for b in range(count):
            if a != b:
                games = wins[a][b] + wins[b][a] + 2
                chance = 1 / (1 + math.exp(strengths[b] - strengths[a]))
                equation[b] = -games * chance * (1 - chance)
                equation[a] -= equation[b]
                equation[-1] += wins[a][b] + 1 - games * chance
    equations[0][0] *= 2  # Only differences matter, and this holds the first player still.
    return _solve(equations)


def _solve(equations: list[list[float]]) -> list[float]:
    """Solve a positive definite linear system, each row of which ends with its right side."""
    for column, pivot in enumerate(equations):
        for row in equations:
            if row is not pivot:
                factor = row[column] / pivot[column]
                row[:] = [mine - factor * its for mine, its in zip(row, pivot, strict=True)]
    return [row[-1] / row[column] for column, row in enumerate(equations)]
