"""Draw the manual's card tables. Run this after changing how the library draws one."""

from pathlib import Path
from random import Random

import bowers

FOLDER = Path(__file__).parent / "pictures"


def variant(rules):
    """Draw a table at a moment that shows what is special about a variant."""
    state, rng, bot = bowers.new_game(rules, seed=12), Random(0), bowers.bots.HeuristicBot()
    usual_phases = ("order", "call", "discard", "play")
    while state.phase in usual_phases and sum(state.tricks_won) < 1:
        state = bowers.apply(state, bot(bowers.view(state, state.turn), rng))
    if state.phase == "play":
        state = bowers.apply(state, bot(bowers.view(state, state.turn), rng))
    return bowers.view(state, state.turn).to_svg()


def worked_hand():
    """Draw three moments of the hand that rules.md walks through."""
    rules = bowers.FiveCard()
    deck = bowers.stack_deck(
        rules, nondealer="JH AH KH AS 9D", dealer="JD KS 9S AC QC", upcard="TH", seed=0
    )
    state = bowers.new_game(rules, decks=[deck])
    for name, player, moves in [
        ("deal", 0, []),
        ("left-bower", 1, ["order up", "discard 9S", "AS", "KS", "AH"]),
        ("trumping", 0, ["JD", "AC"]),
    ]:
        for move in moves:
            state = bowers.apply(state, move)
        names = ("the maker", "the dealer") if player else None  # The page's "you" is player 0.
        yield f"hand-{name}.svg", bowers.view(state, player).to_svg(names=names)


def pictures():
    """Return each picture by its file's name."""
    built_in = [bowers.FiveCard, bowers.Tableau, bowers.Dummy]
    built_in += [getattr(bowers.variants, name) for name in bowers.variants.__all__]
    return {f"{cls.name}.svg": variant(cls()) for cls in built_in} | dict(worked_hand())


if __name__ == "__main__":
    for name, svg in pictures().items():
        (FOLDER / name).write_text(svg, encoding="utf-8", newline="\n")
