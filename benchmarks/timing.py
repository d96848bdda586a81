"""What the benchmarks share: interleaved rounds, and ratios taken round by round."""

import platform
import statistics

import bowers
from bowers import variants

MAIN = (bowers.FiveCard(), bowers.Tableau(), bowers.Dummy())
FURTHER = tuple(getattr(variants, name)() for name in variants.__all__)
HOUSE = [
    *(
        bowers.FiveCard(house_rules=[name])
        for name in ("joker", "no-trump", "must-hold-trump", "farmers-hand", "super-euchre")
    ),
    bowers.Dummy(house_rules=["defend-alone"]),
]


def heading(title):
    build = "compiled" if bowers.COMPILED else "uncompiled"
    print(f"\n{title} ({build}, Python {platform.python_version()})")


def interleave(ours, peer, rounds):
    """Call two measurements in turn. Return each one's median, and the median ratio."""
    pairs = [(ours(), peer()) for _ in range(rounds)]
    return (
        statistics.median(mine for mine, _ in pairs),
        statistics.median(theirs for _, theirs in pairs),
        statistics.median(mine / theirs for mine, theirs in pairs),
    )
