"""Train, measure and describe the strategy of EquilibriumBot. Run this from the repository root."""

import argparse
import math
import statistics
from pathlib import Path

from tqdm import tqdm

from bowers import EuchreError
from bowers.bots._equilibrium.strategy import read_strategy
from tools.equilibrium.packing import file_of, strategy_of
from tools.equilibrium.page import page
from tools.equilibrium.response import gains
from tools.equilibrium.strategy import hashed
from tools.equilibrium.training import Training

ROOT = Path(__file__).parents[2]
STRATEGY = ROOT / "src/bowers/bots/_equilibrium/five-card.strategy"
PAGE = ROOT / "docs/five-card.md"

MILLION = 1_000_000
SAVED_EVERY = 8  # Million deals.


def train(args: argparse.Namespace) -> None:
    """Learn a strategy by self-play, and write it to a file."""
    resumed = args.checkpoint and args.checkpoint.exists()
    run = Training.load(args.checkpoint) if resumed else Training(args.seed)
    total = args.millions * MILLION
    if run.seed != args.seed or run.deals > total:
        raise ValueError(f"{args.checkpoint} is {run.deals:,} deals into seed {run.seed}")
    for path in filter(None, (args.strategy, args.checkpoint)):
        path.parent.mkdir(parents=True, exist_ok=True)
    with tqdm(total=total, initial=run.deals, unit=" deals", unit_scale=True) as bar:
        while run.deals < total:
            run.learn(MILLION - run.deals % MILLION)
            bar.update(run.deals - bar.n)
            if args.checkpoint and (run.deals == total or run.deals // MILLION % SAVED_EVERY == 0):
                run.save(args.checkpoint)
    strategy = strategy_of(run)
    size = args.strategy.write_bytes(file_of(strategy))
    print(f"{args.strategy}: {len(strategy.keys):,} entries in {size:,} bytes")


def measure(args: argparse.Namespace) -> None:
    """Find what a best response gains against a strategy."""
    if args.hands < 2:
        raise ValueError("an interval needs at least 2 hands")
    strategy = hashed(read_strategy(args.strategy))
    found = list(tqdm(gains(strategy, args.seed, args.hands), total=args.hands, unit=" hands"))
    mean = statistics.fmean(found)
    error = 1.96 * statistics.stdev(found) / math.sqrt(args.hands)
    print(
        f"exploitable by {mean:.4f} points a hand (95%: {mean - error:.4f} to {mean + error:.4f}), "
        f"over {args.hands} hands a seat from seed {args.seed}"
    )


def describe(args: argparse.Namespace) -> None:
    """Write docs/five-card.md from a strategy."""
    PAGE.write_text(page(hashed(read_strategy(args.strategy))), encoding="utf-8", newline="\n")


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 10**9:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 999,999,999")
    return int(text)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. The defaults are those that made and measured the shipped strategy."""
    parser = argparse.ArgumentParser("python -m tools.equilibrium", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(run, **counts: int) -> argparse.ArgumentParser:
        sub = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        sub.set_defaults(run=run)
        sub.add_argument("--strategy", type=Path, default=STRATEGY, help="default: the package's")
        for name, default in counts.items():
            sub.add_argument(f"--{name}", type=_count, default=default, help=f"default: {default}")
        return sub

    command(train, seed=1, millions=130).add_argument(
        "--checkpoint", type=Path, help="save the run here as it goes, and resume from it"
    )
    command(measure, seed=2026, hands=300)
    command(describe)
    args = parser.parse_args(arguments)
    try:
        args.run(args)
    except (EuchreError, MemoryError, OSError, ValueError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
