"""The command line."""

import argparse
import re
from argparse import ArgumentParser
from pathlib import Path
from typing import NoReturn

import bowers
from bowers._core.arguments import printable
from bowers._variants.registry import house_rule_names

_BOTS = "random, heuristic, expert, equilibrium, level-1 to level-5, or module:name"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see '{self.prog} --help')\n")


def make_parser() -> ArgumentParser:
    """Return the parser of every command. ``command`` names the module that runs it."""
    parser = _Parser(prog="bowers", description="Two-handed euchre in the terminal.")
    build = "compiled" if bowers.COMPILED else "pure Python"
    parser.add_argument(
        "--version", action="version", version=f"bowers {bowers.__version__} ({build})"
    )
    commands = parser.add_subparsers(dest="command", required=True)
    variants, house_rules = _choices(bowers.ruleset_names()), _choices(house_rule_names())

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")

    play = command("play", "play against a bot")
    advise = command("advise", "get advice on a game at a real table")
    match = command("match", "compare two bots on duplicate deals")
    replay = command("replay", "step through a saved game")
    rules = command("rules", "explain a variant and its house rules")

    for each in (play, advise, rules):
        each.add_argument("variant", nargs="?", help=f"{variants} (default: five-card)")
    match.add_argument("variant", help=variants)
    _add_play_options(play)
    _add_advise_options(advise)
    _add_match_options(match)
    _add_replay_options(replay)
    for each in (play, advise):
        each.add_argument("--save", type=Path, metavar="FILE", help="keep the game in a new file")
        each.add_argument("--resume", type=Path, metavar="FILE", help="go on from a saved game")
    for each in (play, advise, match, replay, rules):
        _add_rule_options(each, house_rules)
    for each in (play, match):
        each.add_argument("--seed", type=int, metavar="N", help="repeat the same deals")
    for each in (play, advise, match, replay):
        each.add_argument("--effort", type=_effort, metavar="N", help="how hard the expert thinks")
    for each in (play, advise, replay, rules):
        each.add_argument("--ascii", action="store_true", help="write suits as letters")
    return parser


def _add_play_options(play: ArgumentParser) -> None:
    opponent = play.add_mutually_exclusive_group()
    opponent.add_argument("--bot", help=f"{_BOTS} (default: expert)")
    opponent.add_argument(
        "--level", dest="bot", type=_level, metavar="N", help="an opponent from 1 (easy) to 5"
    )
    play.add_argument("--dealer", choices=["you", "bot"], help="who deals first (default: bot)")


def _add_advise_options(advise: ArgumentParser) -> None:
    advise.add_argument("--dealer", choices=["you", "opponent"], help="who deals the first hand")
    advise.add_argument("--score", type=_score, metavar="N-N", help="the score so far, yours first")
    question = advise.add_argument_group(
        "one question",
        "Give the cards to get one answer and no prompt. By default the opponent deals.",
    )
    question.add_argument("--hand", metavar="CARDS", help="the cards that you were dealt")
    question.add_argument("--upcard", metavar="CARD", help="the upcard, if the variant has one")
    question.add_argument("--face-up", metavar="CARDS", help="the tops of your piles, as dealt")
    question.add_argument("--their-face-up", metavar="CARDS", help="the tops of your opponent's")
    question.add_argument(
        "--moves",
        action="append",
        default=[],
        metavar="MOVES",
        help="both players' moves so far, as in 'pass, pass, hearts, take dummy saw AH KD TS'",
    )


def _add_match_options(match: ArgumentParser) -> None:
    match.add_argument("bot_a", help=f"the bot whose results are given: {_BOTS}")
    match.add_argument("bot_b", help="its opponent")
    match.add_argument(
        "--games", type=_count, default=100, metavar="N", help="an even number (default: 100)"
    )
    match.add_argument(
        "--workers", type=_count, default=1, metavar="N", help="processes to use (default: 1)"
    )
    match.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a progress bar (default: on a terminal)",
    )
    match.add_argument("--save", type=Path, metavar="FOLDER", help="keep every game in this folder")
    match.add_argument("--json", action="store_true", help="print the result as JSON")


def _add_replay_options(replay: ArgumentParser) -> None:
    replay.add_argument("record", type=Path, help="a file from 'bowers play' or bowers.dumps")
    replay.add_argument("--player", type=int, choices=[0, 1], help="show only what they saw")
    replay.add_argument(
        "--expert", action="store_true", help="mark moves that the expert finds clearly worse"
    )
    replay.add_argument("--mistakes", action="store_true", help="show only those moves")
    replay.add_argument("--all", action="store_true", help="do not wait between moves")
    replay.add_argument(
        "--variant", metavar="MODULE:NAME", help="the game's ruleset, if that is not installed"
    )


def _add_rule_options(parser: ArgumentParser, house_rules: str) -> None:
    parser.add_argument(
        "--rule",
        dest="house_rules",
        action="extend",
        type=lambda names: [name.strip() for name in names.split(",")],
        default=[],
        metavar="NAME",
        help=f"add a house rule: {house_rules}; may be repeated",
    )
    parser.add_argument(
        "--set",
        dest="settings",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a setting of the variant or of a house rule, as in "
        "--set stick_the_dealer=off; may be repeated",
    )
    parser.add_argument(
        "--target",
        dest="settings",
        action="append",
        type="target={}".format,
        metavar="N",
        help="the points that win a game",
    )


def _choices(names: tuple[str, ...]) -> str:
    return printable(f"{', '.join(names)} or module:name").replace("%", "%%")


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _effort(text: str) -> int:
    from bowers.bots import ExpertBot  # Slow to import, and needed only to check its limit.

    effort = _count(text)
    try:
        ExpertBot(effort=effort)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return effort


def _level(text: str) -> str:
    if not re.fullmatch("[1-5]", text):
        raise argparse.ArgumentTypeError(f"expected a level from 1 to 5, not {text!r}")
    return f"level-{text}"


def _score(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r" *(-?[0-9]{1,9}) *[-\u2013,: ] *(-?[0-9]{1,9}) *", text)):
        raise argparse.ArgumentTypeError(f"expected two numbers, as in 3-5, not {text!r}")
    return int(found[1]), int(found[2])
