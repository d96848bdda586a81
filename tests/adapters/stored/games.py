"""The rulesets of the stored OpenSpiel texts. Every release since 1.0 can import this module.

A custom ruleset's label depends on its class's module and name, so none may be moved or renamed.
"""

import attrs

import bowers
from bowers import rules as kit
from bowers import variants

RELEASE = tuple(map(int, bowers.__version__.split(".")[:2]))


@attrs.frozen(kw_only=True)
class Generous(bowers.FiveCard):
    """Its own scoring, and settings of several kinds."""

    scoring = {5: kit.Points(maker=5), 3: kit.Points(maker=2), 0: kit.Points(defender=3)}
    motto: str = "a (b, c)"
    odds: tuple = (1, 2.5)


class Namesake(bowers.Tableau):
    name = "tableau"


@attrs.frozen(kw_only=True)
class Installed(bowers.Dummy):
    name = "installed"
    stakes: int = 1


@attrs.frozen
class Stall(bowers.Move):
    verb = "stall"


class StallingRound(kit.CallRound):
    """A bid that keeps the turn. Until 1.2, a pass after it ended the round."""

    def all_moves(self, deck):
        return [Stall(), *super().all_moves(deck)]

    def legal_moves(self, table):
        usual = list(super().legal_moves(table))
        return usual if table.last(Stall) else [Stall(), *usual]

    def apply(self, table, move):
        return table.turn if isinstance(move, Stall) else super().apply(table, move)


class Stalling(bowers.Tableau):
    def phases(self):
        return StallingRound(), kit.TrickPlay()


class DealerFirstRound(kit.OrderRound):
    """In 1.0, the dealer then bid twice."""

    def begin(self, table):
        return table.dealer


class DealerFirst(bowers.FiveCard):
    def phases(self):
        return DealerFirstRound(), *super().phases()[1:]


class Piled(bowers.FiveCard):
    """In 1.0, the covered card did not count towards the discards."""

    layout = [(kit.COVERED, 1), (kit.FACE_UP, 1), (kit.HAND, 5)]

    def phases(self):
        return kit.CallRound(), kit.DiscardDown(), kit.TrickPlay()


class Misspelt(bowers.FiveCard):
    """Since 1.3, no new game may have code that is ignored."""

    revoke_point = 4


GAMES = {
    "five-card": bowers.FiveCard,
    "settings": lambda: bowers.Tableau(target=20, with_bowers=False, stick_the_dealer=False),
    "dummy": bowers.Dummy,
    "draw": variants.Draw,
    "market": variants.Market,
    "generous": lambda: Generous(target=3, odds=(2, 0.5)),
    "namesake": Namesake,
    "installed": lambda: Installed(stakes=3),
    "stalling": Stalling,
    "dealer-first": DealerFirst,
    "piled": Piled,
    "misspelt": Misspelt,
}

if RELEASE >= (1, 1):

    class Bonus(kit.HouseRule):
        """It clashes with super-euchre in a way that 1.1 could not see, so it went by name."""

        name = "bonus"

        def score(self, hand, points):
            is_long = len(hand.moves) > 10
            return kit.Points(defender=3) if is_long and points.defender else points

    class MakerLeads(kit.HouseRule):
        amends = (kit.TrickPlay,)

        def begin(self, table):
            return table.maker

    class OwnWinByTwo(kit.HouseRule):
        """Its name was free in 1.1, and has been a built-in rule's since."""

        name = "win-by-two"

        def score(self, hand, points):
            return kit.Points(2 * points.maker, 2 * points.defender)

    GAMES["house"] = lambda: bowers.FiveCard(house_rules=["joker", "no-trump", "farmers-hand"])
    GAMES["own-house"] = lambda: bowers.Dummy(house_rules=[MakerLeads(), "joker"])
    GAMES["taken-name"] = lambda: bowers.FiveCard(house_rules=[OwnWinByTwo()])
    GAMES["clash"] = lambda: bowers.FiveCard(house_rules=[Bonus(), "super-euchre"])


def install(site):
    """Make `Installed` a plug-in, for a process that has the folder `site` on its path."""
    folder = site / "installed-1.0.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: installed\nVersion: 1.0\n")
    entry = f"[bowers.rulesets]\ninstalled = {__name__}:Installed\n"
    (folder / "entry_points.txt").write_text(entry)


def course(state):
    """Play a copy of a state to its end, and list who could do what, and then the returns."""
    state, turns = state.clone(), []
    while not state.is_terminal():
        legal = state.legal_actions()
        turns.append(f"{state.current_player()}: {' '.join(map(str, legal))}")
        state.apply_action(legal[0])
    return [*turns, state.returns()]
