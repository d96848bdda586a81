"""Two habits of the equilibrium bot that look foolish, and what the other choice would score.

The bot plays both seats. At each such decision, the same deal is finished both ways.
"""

import math
import random
import statistics
from collections import defaultdict

import bowers
from bowers import Call, Pass, Rank, Suit

HANDS = 100_000
RULES, BOT = bowers.FiveCard(target=1), bowers.bots.EquilibriumBot()


def margin(state, move, rng):
    """Return the mover's points less the opponent's, if the bot goes on after a move."""
    me, state = state.turn, bowers.apply(state, move)
    while state.turn is not None:
        state = bowers.apply(state, BOT(bowers.view(state, state.turn), rng))
    return state.scores[me] - state.scores[1 - me]


def trumps(seen, suit):
    return sum(RULES.suit_of(card, suit) is suit for card in seen.hand)


def aces_to_keep(seen):
    """Return the side aces and the other cards, if the player cannot follow suit or win."""
    if seen.led is None or any(RULES.beats(card, seen.led, seen.trump) for card in seen.hand):
        return [], []
    suit = RULES.suit_of(seen.led, seen.trump)
    side = [
        m for m in seen.legal_moves if RULES.suit_of(m.card, seen.trump) not in (suit, seen.trump)
    ]
    aces = [move for move in side if move.card.rank is Rank.ACE]
    return aces, [move for move in side if move not in aces]


def mean(values):
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):+.3f} ± {error:.3f}"


def main():
    rng, found = random.Random(2026), defaultdict(list)
    for seed in range(HANDS):
        state = bowers.new_game(RULES, seed=seed)
        while state.turn is not None:
            seen = bowers.view(state, state.turn)
            move = BOT(seen, rng)
            if seen.phase == "call" and Pass() in seen.legal_moves:
                suits = [suit for suit in Suit if Call(suit) in seen.legal_moves]
                best = max(suits, key=lambda suit: trumps(seen, suit))
                most = min(trumps(seen, best), 3)
                found[f"{most} trumps: share of calls"].append(move != Pass())
                kind = "passes" if move == Pass() else "calls"
                found[f"{most} trumps: its {kind}"].append(margin(state, move, rng))
                other = Call(best) if move == Pass() else Pass()
                found[f"{most} trumps: its {kind}, reversed"].append(margin(state, other, rng))
            aces, others = aces_to_keep(seen)
            if aces and others:
                found["side aces: share thrown"].append(move in aces)
                if move in aces:
                    lowest = min(others, key=lambda other: other.card.rank)
                    gain = margin(state, lowest, rng) - margin(state, move, rng)
                    found["side aces: gain from keeping it"].append(gain)
                    found["side aces: share where it matters"].append(gain != 0)
            state = bowers.apply(state, move)
    for name, values in sorted(found.items()):
        print(f"{name:36}{mean(values):>18} of {len(values):,}")


if __name__ == "__main__":
    main()
