"""No game starts if it has code that looks meant for the engine, and that play would ignore."""

import functools
import pickle

import attrs
import pytest

import bowers
from bowers import FiveCard, RulesetError, Tableau
from bowers.rules import CallRound, CardMove, HouseRule, Phase, Points, TrickPlay, deck_from
from tests.helpers import play


def keep(self, *arguments):
    return arguments[-1]


def helper(self, *arguments):
    return None


def with_rule(**members):
    return Tableau(house_rules=[type("Mine", (HouseRule,), {"penalty": keep} | members)()])


def with_phase(base, **members):
    phase = type("Mine", (base,), members)()
    return type("Own", (Tableau,), {"phases": lambda _: [CallRound(), phase]})()


def refused(rules, match):
    with pytest.raises(RulesetError, match=match):
        bowers.new_game(rules)


@pytest.mark.parametrize(
    ("name", "member", "advice"),
    [
        ("target", 5, "set it on the ruleset.*`game_winner`"),
        ("scoring", {0: Points(defender=4)}, "set it on the ruleset.*`score`"),
        ("revoke_points", 4, "set it on the ruleset.*`penalty`"),
        ("with_bowers", False, "set it on the ruleset"),
        ("beats", helper, "`ranking`"),
        ("scores", helper, "`score`"),
        ("socre", helper, "`score`"),
        ("get_score", helper, "`score`"),
        ("penalties", helper, "`penalty`"),
        ("winner", helper, "`game_winner`"),
        ("filter_moves", helper, "`narrow`"),
        ("legal_moves", helper, "`narrow` or `offer`"),
        ("restrict", lambda self, table, moves: moves, "`offer` or `narrow`"),
        ("amend", (TrickPlay,), "`amends`"),
        ("follow_suit", False, "a subclass of TrickPlay"),
    ],
)
def test_a_house_rules_stray_member_is_refused_with_the_hook_that_was_meant(name, member, advice):
    refused(with_rule(**{name: member}), f"`{name}` of Mine: .*{advice}")


@pytest.mark.parametrize(
    ("name", "member", "advice"),
    [
        ("scores", {0: Points(1)}, "`score`"),
        ("revoke_point", 4, "`revoke_points`"),
        ("target_score", 5, "`target`"),
        ("hand_size", 7, "`layout`"),
        ("num_tricks", 4, "`tricks`"),
        ("winner", helper, "`game_winner`"),
        ("legal_moves", helper, "a subclass of Phase"),
        ("beats", helper, "override `ranking`"),
        ("suit_of", helper, "override `ranking`"),
        ("all_moves", helper, "override `phases`"),
    ],
)
def test_a_rulesets_stray_member_is_refused_even_in_a_mixin(name, member, advice):
    mixin = type("Mixin", (), {name: member})
    for kind in type("Own", (FiveCard,), {name: member}), type("Own", (mixin, Tableau), {}):
        refused(kind(), f"`{name}` of Own: .*{advice}")


def test_a_phases_stray_member_is_refused():
    refused(with_phase(TrickPlay, follow_suits=False), "`follow_suits` of Mine: .*`follow_suit`")
    refused(with_phase(TrickPlay, narrow=helper), "`narrow` of Mine: .*`legal_moves`")

    def set_it(self):
        self.follow_suits = False

    set_it.__name__ = "__init__"
    refused(with_phase(TrickPlay, __init__=set_it), "`follow_suits` of Mine")


def test_a_moves_stray_member_is_refused():
    show = type("Show", (CardMove,), {"verb": "show", "faceup": True})
    rules = with_phase(Phase, name="show", all_moves=lambda _, deck: map(show, deck))
    refused(rules, "`faceup` of Show: .*`face_up`")


def test_a_rule_that_overrides_no_hook_is_refused():
    refused(FiveCard(house_rules=[type("Idle", (HouseRule,), {})()]), "Idle overrides no hook")


def test_an_explanation_of_nothing_is_refused():
    refused(with_rule(amends=(TrickPlay,), explain=helper), "`explain` of Mine")


@pytest.mark.parametrize("answer", [False, "it needs a joker", RulesetError("no")], ids=str)
def test_a_check_that_returns_its_refusal_is_heeded(answer):
    refused(with_rule(check=lambda *_: answer), "`check` of Mine returned .*must raise")
    refused(with_phase(TrickPlay, check=lambda *_: answer), "`check` of Mine returned")


def test_a_setting_that_no_hook_reads_is_refused():
    @attrs.frozen(kw_only=True)
    class Short(HouseRule):
        target: int = 5

        def game_winner(self, scores, target, winner):
            return 0 if scores[0] >= target else winner

    refused(FiveCard(house_rules=[Short()]), "`target` of Short")


def test_reading_the_engines_member_of_the_same_name_is_no_use_of_it():
    class Late(HouseRule):
        amends = (TrickPlay,)
        target = 5

        def begin(self, table):
            return table.maker if max(table.scores) < table.rules.target else None

        def scores(self, hand, points):
            return points

    refused(FiveCard(house_rules=[Late()]), "`scores` of Late.*`target` of Late")


def bonus_of(rule):
    return rule.revoke_points


class Scorer:
    def points(self, rule):
        return rule.scoring


@attrs.frozen(kw_only=True)
class Tidy(HouseRule):
    target: int = 4
    scoring = Points(1)
    revoke_points = 3
    description = "Only the app reads this."

    def game_winner(self, scores, target, winner):
        return self.winner(scores)

    def winner(self, scores):
        return next((player for player in (0, 1) if scores[player] >= self.target), None)

    def score(self, hand, points):
        return self.scores()

    @functools.cache  # noqa: B019
    def scores(self):
        return Scorer().points(self)

    def penalties(self, hand, offender, points):
        return bonus_of(self)

    penalty = penalties

    def summary(self):
        return "Nor is this meant for the engine."


@attrs.frozen(kw_only=True)
class Club(FiveCard):
    TARGET = 7
    DECK = deck_from(bowers.Rank.EIGHT)
    target: int = TARGET
    deck = DECK


@pytest.mark.parametrize("rules", [FiveCard(house_rules=[Tidy()]), Club()], ids=["rule", "ruleset"])
def test_helpers_and_constants_that_hooks_use_are_allowed(rules):
    assert bowers.play_game(rules, [bowers.bots.RandomBot()] * 2, seed=1).is_over


class Misspelt(HouseRule):
    def scores(self, hand, points):
        return Points(7)


def test_a_stored_game_of_such_a_class_loads_and_plays_on():
    saved = bowers.dumps(
        play(bowers.new_game(FiveCard(house_rules=["win-by-two"]), seed=1), "pass")
    )
    rules = FiveCard(house_rules=[Misspelt()])
    state = bowers.loads(saved.replace("win-by-two", "Misspelt"), rules=rules)
    assert pickle.loads(pickle.dumps(play(state, "order-up"))).phase == "discard"
    refused(state.rules, "`scores` of Misspelt")


def test_a_mixin_that_comes_too_late_is_refused():
    mixin = type("Mixin", (), {"score": helper})
    refused(type("Own", (FiveCard, mixin), {})(), "`score` of Mixin: put Mixin first")


@attrs.frozen(kw_only=True)
class Indirect(HouseRule):
    size: int = attrs.field(default=1)
    points: int = 3

    @size.validator
    def check_n(self, field, value):
        assert value > 0

    @functools.cached_property
    def bonus(self):
        return Points(self.points)

    def march(self, hand, points):
        return self.bonus

    by_tricks = {5: march}

    def score_0(self, hand, points):
        return points

    def score(self, hand, points):
        if hand.maker_tricks in self.by_tricks:
            return self.by_tricks[hand.maker_tricks](self, hand, points)
        return getattr(self, f"score_{hand.maker_tricks}", self.show)(hand, points)

    @functools.singledispatchmethod
    def show(self, hand, points):
        return points


class ForAnApp(FiveCard):
    @staticmethod
    def get_deck():
        return deck_from(bowers.Rank.EIGHT)

    deck = get_deck()

    def winner(self, state):
        return self.game_winner(state.scores)


def test_members_that_are_reached_indirectly_or_serve_an_app_are_allowed():
    rules = ForAnApp(house_rules=[Indirect()])
    assert bowers.play_game(rules, [bowers.bots.RandomBot()] * 2, seed=1).is_over
