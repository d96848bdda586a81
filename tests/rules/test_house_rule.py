"""The interface on which people write their own house rules."""

import dataclasses
import functools
import pickle

import attrs
import pytest

import bowers
from bowers import JOKER, Discard, FiveCard, Pass, Rank, RulesetError, Suit, Tableau, variants
from bowers.house_rules import FarmersHand, Joker, NoTrump
from bowers.rules import (
    CallRound,
    DealerDiscard,
    DiscardDown,
    HouseRule,
    OrderRound,
    Points,
    TrickPlay,
    deck_from,
)
from bowers.testing import check_ruleset
from tests.helpers import dealt, legal, play


class MakerLeads(HouseRule):
    amends = (TrickPlay,)

    def begin(self, table):
        return table.maker


class KeepUpcard(HouseRule):
    amends = (DealerDiscard,)

    def narrow(self, table, moves):
        return [move for move in moves if move != Discard(table.upcard)]


def rule(name, **members):
    return type(name, (HouseRule,), members)()


def test_order_and_spelling_never_matter():
    rules = Tableau(house_rules=[Joker(), NoTrump()])
    for spelt in (["no-trump", "joker"], "No Trump, JOKER", {"no_trump", Joker()}):
        assert Tableau(house_rules=spelt) == rules
    assert FiveCard(house_rules="farmer's hand").house_rules == (FarmersHand(),)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        (["jokers"], "'jokers' is neither built in nor installed; there are joker, no-trump"),
        (["joker", Joker()], "joker is given twice"),
        ([FarmersHand(), FarmersHand(ace_no_face=True)], "farmers-hand is given twice"),
        ([Joker], r"write Joker\(\)"),
        ([3], "HouseRule or its name, not 3"),
    ],
)
def test_a_wrong_list_of_rules_is_refused(given, why):
    with pytest.raises(RulesetError, match=why):
        FiveCard(house_rules=given)


def test_a_rules_setting_is_checked():
    with pytest.raises(RulesetError, match="ace_no_face must be True or False"):
        FarmersHand(ace_no_face="no")


def test_a_rule_may_say_who_begins_and_the_solver_still_works():
    state = play(dealt(Tableau(house_rules=[MakerLeads()])), "pass, call H")
    assert state.turn == 1
    assert sum(bowers.solve(state).tricks_won) == 12


@pytest.mark.parametrize("variant", [FiveCard, variants.Draw, variants.Market, bowers.Dummy])
def test_a_rule_finds_its_phase_wherever_that_stands(variant):
    rules = variant(house_rules=[KeepUpcard()])
    state = play(dealt(rules, upcard="AH"), "order-up")
    assert len(legal(state)) == 5
    with pytest.raises(bowers.IllegalMoveError, match="the house rule KeepUpcard forbids it"):
        play(state, "discard AH")


def test_own_rules_keep_the_engines_promises():
    check_ruleset(FiveCard(house_rules=[KeepUpcard(), MakerLeads()], target=2), games=1)


def test_a_rule_with_nothing_to_amend_is_refused():
    with pytest.raises(RulesetError, match="tableau cannot take KeepUpcard: it amends DealerDisc"):
        Tableau(house_rules=[KeepUpcard()])


def test_two_rules_that_narrow_one_phase_both_hold():
    no_nines = rule(
        "NoNines",
        amends=(Discard,),
        narrow=lambda _, table, moves: [m for m in moves if m.card.rank is not Rank.NINE],
    )
    rules = FiveCard(house_rules=[no_nines, KeepUpcard()])
    state = play(dealt(rules, dealer="9C 9D 9S TC TD", upcard="AH"), "order-up")
    assert legal(state) == ["discard TC", "discard TD"]


def test_a_move_that_the_phase_knows_is_left_to_the_phase():
    unstuck = rule("Unstuck", amends=(CallRound,), offer=lambda _, table, moves: [Pass()])
    state = play(dealt(FiveCard(house_rules=[unstuck])), "pass, pass, pass, pass")
    assert state.results[0].ending == "passed-out"


def test_a_new_card_ranks_last_in_its_suit():
    eights = rule("Eights", deck=lambda _, cards: {*cards, *deck_from(Rank.EIGHT)})
    hearts = FiveCard(house_rules=[eights, "joker"]).ranking(Suit.HEARTS)[Suit.HEARTS]
    assert hearts == bowers.parse_cards("JK JH JD AH KH QH TH 9H 8H")


def nine_first(_, trump, suits):
    return {suit: sorted(cards, key=lambda c: c.rank != Rank.NINE) for suit, cards in suits.items()}


def new_calls(_, phases):
    return [CallRound() if isinstance(phase, CallRound) else phase for phase in phases]


@pytest.mark.parametrize(
    ("members", "other", "why"),
    [
        ({"amends": (TrickPlay,), "begin": lambda *_: 0}, MakerLeads(), "who begins the play"),
        ({"amends": (CallRound,), "all_moves": NoTrump.all_moves}, NoTrump(), "adds the move"),
        ({"ranking": nine_first}, Joker(), "order of the cards"),
        ({"deck": lambda *_: deck_from(Rank.EIGHT)}, Joker(), "the deck"),
        ({"phases": new_calls}, rule("Other", phases=new_calls), "its own call phase"),
        ({"phases": lambda *_: FiveCard().phases()}, FarmersHand(), "its own throw-in phase"),
        ({"score": lambda _, h, p: (2 * p[0], 2 * p[1])}, "super-euchre", "some hands score"),
        ({"penalty": lambda *_: 3}, "super-euchre", "some revokes cost"),
    ],
)
def test_rules_that_cannot_both_hold_are_refused_by_name(members, other, why):
    names = f"{getattr(other, 'name', other)} and zany"
    with pytest.raises(RulesetError, match=f"{names} clash: .*{why}"):
        FiveCard(house_rules=[rule("zany", **members), other])


def test_rules_that_score_different_hands_combine():
    big_march = rule("Big", score=lambda _, hand, p: p if hand.defender_tricks else Points(5))
    rules = FiveCard(house_rules=[big_march, "super-euchre"])
    for bids, scores in [("call C", (5, 0)), ("pass, call C", (4, 0))]:
        state = play(dealt(rules, nondealer="JC JS AC KC QC", upcard="9H"), f"pass, pass, {bids}")
        while state.turn is not None:
            state = bowers.apply(state, bowers.legal_moves(state)[0])
        assert state.scores == scores


@pytest.mark.parametrize(
    ("members", "why"),
    [
        ({"begin": lambda *_: 0}, "has `begin`, so it must name its phases in `amends`"),
        ({"amends": TrickPlay}, "must be a tuple"),
        ({"amends": (TrickPlay,), "apply": lambda *_: 0}, "must list its moves"),
        ({"deck": lambda *_: None}, "`deck` of Odd must give"),
        ({"phases": lambda *_: [TrickPlay]}, "`phases` of Odd must give"),
        ({"ranking": lambda *_: None}, "`ranking` of Odd must map"),
    ],
)
def test_a_hook_that_would_be_ignored_or_gives_nonsense_is_refused(members, why):
    with pytest.raises(RulesetError, match=why):
        FiveCard(house_rules=[rule("Odd", **members)])


@pytest.mark.parametrize(("moves", "why"), [([], "allowed by Odd"), ([Pass()], "use `offer`")])
def test_narrowing_may_neither_add_a_move_nor_leave_none(moves, why):
    odd = rule("Odd", amends=(Discard,), narrow=lambda *_: moves)
    with pytest.raises(RulesetError, match=why):
        play(dealt(FiveCard(house_rules=[odd])), "order-up")


class AcesLow:
    """A mixin as one was written for 1.0, which has never heard of a joker."""

    def ranking(self, trump):
        order = "KQJT9A"
        cards = sorted(self.deck, key=lambda card: order.index(str(card.rank)))
        return {suit: [card for card in cards if card.suit is suit] for suit in Suit}


@attrs.frozen(kw_only=True)
class Sized(AcesLow, FiveCard):
    lowest: Rank = Rank.NINE

    @property
    def deck(self):
        return deck_from(self.lowest)

    def score(self, hand):
        return Points(*(3 * points for points in super().score(hand)))


@attrs.frozen(kw_only=True)
class Cached(FiveCard):
    @functools.cached_property
    def deck(self):
        return deck_from(Rank.TEN)


def test_subclasses_and_mixins_of_the_first_release_take_house_rules():
    rules = Sized(lowest=Rank.TEN, house_rules=["joker"])
    assert rules.ranking(Suit.CLUBS)[Suit.CLUBS] == bowers.parse_cards("JK KC QC JC TC AC")
    assert rules.deck == Cached(house_rules=["joker"]).deck == (*deck_from(Rank.TEN), JOKER)
    assert pickle.loads(pickle.dumps(rules)) == rules
    state = play(dealt(rules, nondealer="JK KC QC JC TC", upcard="AH"), "pass, pass, call C")
    assert bowers.solve(state).points == (6, 0)


def test_the_other_player_answers_whoever_begins_a_round_of_bidding():
    first = rule("DealerFirst", amends=(OrderRound, CallRound), begin=lambda _, table: table.dealer)
    states = [bowers.new_game(FiveCard(house_rules=[first]), dealer=1, seed=1)]
    for _ in range(3):
        states.append(play(states[-1], "pass"))
    assert [state.turn for state in states] == [1, 0, 1, 0]
    with pytest.raises(bowers.IllegalMoveError, match="the nondealer is stuck"):
        play(states[-1], "pass")


@pytest.mark.parametrize(
    ("variant", "kind"),
    [
        (variants.ExtraHand, bowers.Swap),
        (variants.Draw, bowers.DrawCards),
        (bowers.Dummy, DiscardDown),
        (FiveCard, DealerDiscard),
    ],
)
def test_a_phase_with_its_own_order_of_turns_cannot_be_begun_by_the_other(variant, kind):
    def begin(self, table):
        return table.nondealer if kind is DealerDiscard else table.dealer

    rules = variant(house_rules=[rule("Other", amends=(kind,), begin=begin)])
    with pytest.raises(RulesetError, match="Other cannot change who begins the"):
        bowers.play_game(rules, (bowers.bots.RandomBot(),) * 2, seed=1)


def test_a_dataclass_is_refused_since_a_record_would_lose_its_settings():
    @dataclasses.dataclass(frozen=True)
    class Stakes(HouseRule):
        times: int = 2

    with pytest.raises(RulesetError, match=r"Stakes is a dataclass: .* @attrs\.frozen"):
        FiveCard(house_rules=[Stakes(3)])


def test_a_rule_explains_why_its_own_move_is_not_offered():
    class Never(NoTrump):
        def offer(self, table, moves):
            return []

        def explain(self, table, move):
            return "not today"

    with pytest.raises(bowers.IllegalMoveError, match="cannot no-trump: not today"):
        play(dealt(Tableau(house_rules=[Never()])), "no-trump")


def test_moves_that_come_as_a_set_are_sorted():
    class Unordered(CallRound):
        def all_moves(self, deck):
            return set(super().all_moves(deck))

        def legal_moves(self, table):
            return frozenset(super().legal_moves(table))

    class Own(Tableau):
        def phases(self):
            return Unordered(), TrickPlay()

    loose = rule("Loose", amends=(CallRound,), narrow=lambda _, table, moves: set(moves))
    texts = ["call C", "call D", "call H", "call S", "pass"]
    for rules in Own(), Own(house_rules=[loose]):
        assert legal(dealt(rules)) == [str(move) for move in rules.all_moves[:5]] == texts
