from pathlib import Path

import pytest

from tests.cli.helpers import RESUME, example, keep
from tests.helpers import each_variant

PLUG_IN = """
import attrs
from bowers import FiveCard, Move, Play, Rank
from bowers.rules import HAND, HouseRule, OrderRound, Phase, Points, TrickPlay

class MakerLeads(HouseRule):
    amends = (TrickPlay,)

    def begin(self, table):
        return table.maker

class DealerBidsFirst(HouseRule):
    amends = (OrderRound,)

    def begin(self, table):
        return table.dealer

class DealerDoubles(HouseRule):
    def score(self, hand, points):
        return Points(2 * points.maker, 0) if hand.maker == hand.dealer else points

class NoQueens(HouseRule):
    def deck(self, cards):
        return [card for card in cards if card.rank is not Rank.QUEEN]

class AnyCard(TrickPlay):
    def legal_moves(self, table):
        return table.card_moves(Play, HAND[table.turn])

    def apply(self, table, move):
        turn = table.play(move.card)
        return None if sum(table.tricks_won) == 5 else turn

class Lax(FiveCard):
    def phases(self):
        return *super().phases()[:-1], AnyCard()

@attrs.frozen
class Bid(Move):
    verb = "bid"
    points: int

    def __str__(self):
        return f"bid {self.points}"

class Bidding(Phase):
    name = "auction"

    def all_moves(self, deck):
        return [Bid(points) for points in range(1, 43)]

class Auction(FiveCard):
    def phases(self):
        return Bidding(), TrickPlay()

    def score(self, hand):
        bid = hand.last(Bid).points
        return Points(maker=bid) if hand.maker_tricks > 2 else Points(defender=bid)

@attrs.frozen(kw_only=True)
class Low(HouseRule):
    bonus: int = 1

@attrs.frozen(kw_only=True)
class High(HouseRule):
    bonus: int = 2
"""


@each_variant
def test_every_variant_is_explained_in_a_few_plain_lines(variant, command):
    status, out, _ = command(f"rules {variant.name} --target 7")
    assert (status, out.splitlines()[0]) == (0, f"{variant.name.capitalize()} to 7")
    assert 6 <= len(out.splitlines()) <= 12
    assert "`" not in out
    assert "not described" not in out


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("", "0 to 2: defender +2. 3 to 4: maker +1. 5: maker +2.\n"),
        ("", "JH (right bower) JD (left bower) AH KH QH TH 9H."),
        ("dummy", "20 cards, ten to ace. Each player gets 5 in hand and 3 as the dummy."),
        ("dummy", "5: maker +2, or maker +4 after"),
        ("tableau", "0 to 6: defender +12. 7: maker +7 and defender +5."),
        ("tableau --set with_bowers=off", "best first: AH KH QH JH TH 9H."),
    ],
)
def test_explanation_follows_the_rules_in_force(line, told, command):
    assert told in command(f"rules {line}").out


@pytest.mark.parametrize(
    ("line", "untrue", "told"),
    [
        ("--rule plug_in:MakerLeads", "nondealer leads", "MakerLeads says who begins. A player"),
        ("--rule plug_in:DealerBidsFirst", "may order up", "DealerBidsFirst says who begins."),
        ("--rule must-hold-trump", "upcard.\n", "upcard. This is changed by must-hold-trump."),
        ("--rule plug_in:DealerDoubles", ", or ", "0 to 5: that alone may not settle it."),
        ("--rule plug_in:NoQueens", "nine to ace", "There are 20 cards. Each"),
        ("--rule plug_in:Low --rule plug_in:High", "10, bonus=1", "bonus=2, bonus=1"),
        ("plug_in:Lax", "follow the suit", "has not described it"),
        ("plug_in:Auction", '"bid ', "0 to 5: that alone may not settle it."),
        ("plug_in:Auction", "Whoever makes trump", "With hearts as trump"),
    ],
)
def test_explanation_says_less_rather_than_something_false(line, untrue, told, command):
    Path("plug_in.py").write_text(PLUG_IN)
    out = command(f"rules {line}").out
    assert untrue not in out
    assert told in out


def test_rules_can_be_asked_for_during_a_game(command):
    keep(example(target=4))
    assert command("rules --target 4").out in command(RESUME, "rules").out
