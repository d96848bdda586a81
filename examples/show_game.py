"""Show a game between two bots as the person in one seat would see it."""

import random
import textwrap

import bowers
from bowers.bots import HeuristicBot

SEAT = 0
NAMES = ("you", "Robin")


def hand_of(seen: bowers.View) -> str:
    """Write the cards as a player holds them, with a star on each trump."""
    rules, trump = seen.rules, seen.trump
    return " ".join(
        card.symbol + ("*" if rules.suit_of(card, trump) is trump else "")
        for card in rules.sort(seen.hand, trump)
    )


def tell_latest(seen: bowers.View) -> None:
    print(textwrap.fill(bowers.narrate(seen, names=NAMES)[-1], 80))


def main() -> None:
    state = bowers.new_game(bowers.FiveCard(target=3), seed=1)
    bot, rng = HeuristicBot(), random.Random(1)
    while state.turn is not None:
        seen = bowers.view(state, SEAT)
        if len(seen.events) == 1:
            print(f"\nHand {len(seen.results) + 1}")
            tell_latest(seen)
        if seen.legal_moves:
            print(f"    Your cards: {hand_of(seen)}")
        state = bowers.apply(state, bot(bowers.view(state, state.turn), rng), player=state.turn)
        # A hand's last move deals the next hand at once, so only `last_hand` shows that move.
        ended = bowers.last_hand(state, SEAT) if len(state.results) > len(seen.results) else None
        tell_latest(ended or bowers.view(state, SEAT))
    marches = sum(result.march for result in state.results)
    euchres = sum(result.euchred for result in state.results)
    print(f"\nHands: {len(state.results)}. Marches: {marches}. Euchres: {euchres}.")


if __name__ == "__main__":
    main()
