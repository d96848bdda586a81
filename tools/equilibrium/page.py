"""Writes docs/five-card.md, from the template beside this file and the strategy's self-play."""

from pathlib import Path

import numpy as np

from bowers.bots._equilibrium.model import CALL, ORDER, PICK_UP, STUCK
from tools.equilibrium.chance import deal, fraction, scramble
from tools.equilibrium.shared import kernel, model, size
from tools.equilibrium.strategy import GUESS, write_policy

DEALS = 1_000_000
SEED = 7
_FEWEST = 50  # A chart leaves out what came up less often than this.

_BOWERS = 0x60
_SIDE_ACES = 0x20202000
BIDDER = np.dtype([(name, "i1") for name in ("asked", "bid", "trumps", "bower", "aces", "suit")])
"""One turn to bid: whether it came, whether they bid, and their hand for their best suit."""
HAND = np.dtype([("margin", "i1"), ("trump", "i1")])
"""The dealer's margin, and the suit that was made."""


@kernel
def _note_bidder(bidder, public, hand: int) -> None:
    """Describe a hand for the upcard's suit or, once that is down, for its longest other suit."""
    best = -1
    for suit in range(1) if public.stage <= model.PICK_UP else range(1, 4):
        cards = model.promote(hand, suit)
        trumps = cards & model.TRUMPS
        strength = size(trumps) << 8 | trumps
        if strength > best:
            best, bidder.suit, bidder.trumps = strength, suit, size(trumps)
            bidder.bower, bidder.aces = trumps & _BOWERS != 0, size(cards & _SIDE_ACES)
    bidder.asked = True


@kernel
def _play(strategy, seed: int, hands: np.ndarray, bidders: np.ndarray, choices: np.ndarray) -> None:
    for number in range(len(hands)):
        upcard, nondealer, dealer, roll = deal(seed, number)
        public = model.opening(upcard)
        while not model.margin(public, 1):
            holding, roll = dealer if public.turn else nondealer, scramble(roll)
            left, move = fraction(roll), 0
            for index in range(write_policy(strategy, public, holding, choices, 0)):
                if left >= 0:
                    left, move = left - choices[index].chance, choices[index].move
            if public.stage <= model.STUCK:
                bidder = bidders[public.stage - 1, number]
                _note_bidder(bidder, public, holding)
                bidder.bid = move != model.PASS
            nondealer = model.holding_after(public, 0, nondealer, move)
            dealer = model.holding_after(public, 1, dealer, move)
            public = model.public_after(public, move)
        hands[number].margin, hands[number].trump = model.margin(public, 1), public.trump


def self_play(strategy: np.ndarray, seed: int, deals: int) -> tuple[np.ndarray, dict]:
    """Play a strategy against itself. Return the hands, and each stage's bidders by hand."""
    hands, bidders = np.zeros(deals, HAND), np.zeros((STUCK, deals), BIDDER)
    _play(strategy, seed, hands, bidders, np.zeros(6, GUESS))
    return hands, dict(zip((ORDER, PICK_UP, CALL, STUCK), bidders, strict=True))


def _grid(heads: list[str], rows: list[list[str]]) -> str:
    rule = "|---|" + "--:|" * (len(heads) - 1)
    return "\n".join([f"| {' | '.join(heads)} |", rule, *(f"| {' | '.join(r)} |" for r in rows)])


def chart(bidders: np.ndarray) -> str:
    """Tabulate how often a seat bids, by its trumps and its side aces."""
    bidders = bidders[bidders["asked"] == 1]
    trumps, aces = np.minimum(bidders["trumps"], 4), np.minimum(bidders["aces"], 2)
    kinds = [("None", trumps == 0)]
    for count in (1, 2, 3):
        for bower, words in enumerate(("no bower", "with a bower")):
            kinds.append((f"{count}, {words}", (trumps == count) & (bidders["bower"] == bower)))
    kinds.append(("4 or 5", trumps == 4))
    rows = []
    for name, kind in kinds:
        cells = [bidders["bid"][kind & (aces == count)] for count in range(3)]
        if any(len(cell) >= _FEWEST for cell in cells):
            rows.append([name, *(f"{c.mean():.0%}" if len(c) >= _FEWEST else "-" for c in cells)])
    return _grid(["Trumps held", "No side ace", "One", "Two or more"], rows)


def _contracts(hands: np.ndarray, bidders: dict) -> str:
    rows = []
    for stage, name, sign in (
        (ORDER, "The nondealer orders up", -1),
        (PICK_UP, "The dealer picks up", 1),
        (CALL, "The nondealer calls", -1),
        (STUCK, "The dealer is stuck", 1),
    ):
        made = bidders[stage]["bid"] == 1
        margins = sign * hands["margin"][made]
        shares = (made.mean(), (margins == 2).mean(), (margins == -2).mean())
        rows.append([name, *(f"{share:.0%}" for share in shares), f"{margins.mean():+.2f}"])
    return _grid(
        ["How trump is made", "Share of hands", "Marches", "Euchres", "Maker's margin"], rows
    )


def page(strategy: np.ndarray) -> str:
    """Return the text of the page."""
    hands, bidders = self_play(strategy, SEED, DEALS)
    called, stuck = bidders[CALL]["bid"] == 1, bidders[STUCK]["bid"] == 1
    template = Path(__file__).with_name("five-card.template.md").read_text(encoding="utf-8")
    return template.format(
        deals=DEALS,
        fewest=_FEWEST,
        advantage=hands["margin"].mean(),
        error=1.96 * hands["margin"].std() / DEALS**0.5,
        dealer_scores=(hands["margin"] > 0).mean(),
        contracts=_contracts(hands, bidders),
        order=chart(bidders[ORDER]),
        pick_up=chart(bidders[PICK_UP]),
        call=chart(bidders[CALL]),
        calls_next=(hands["trump"][called] == 3).mean(),
        stuck_best=(hands["trump"] == bidders[STUCK]["suit"])[stuck].mean(),
    )
