import itertools
import json
import random

import pytest

import bowers
from bowers import FiveCard, Tableau, View
from bowers.adapters import gymnasium, vector
from bowers.bots import HeuristicBot, RandomBot
from bowers.rules import HouseRule
from bowers.testing import BrokenPromiseError, check_ruleset
from tests.formats.documents import edited
from tests.helpers import play, vectors

BY_TWO = FiveCard(house_rules=["win-by-two"])


def leader_by(lead, scores):
    return None if abs(scores[0] - scores[1]) < lead else int(scores[1] > scores[0])


class LeadByFive(FiveCard):
    def game_winner(self, scores):
        return leader_by(5, scores)


class Mercy(HouseRule):
    def game_winner(self, scores, target, winner):
        return leader_by(5, scores) if winner is None else winner


class LowestWins(HouseRule):
    def game_winner(self, scores, target, winner):
        return None if winner is None else 1 - winner


class NoShutOut(HouseRule):
    def game_winner(self, scores, target, winner):
        return winner if min(scores) else None


def hands_in_the_vectors(name):
    """Yield each hand with its dealer, and the points that it gives."""
    for game in vectors("games"):
        if game["variant"] == name and game.get("with_bowers", True):
            before = [0, 0]
            for number, hand in enumerate(game["hands"]):
                after = hand["scores_after"]
                yield hand, 1 - number % 2, (after[0] - before[0], after[1] - before[1])
                before = after


def after_a_hand(rules, scores, points):
    hand, dealer, _ = next(each for each in hands_in_the_vectors(rules.name) if each[2] == points)
    state = bowers.new_game(rules, decks=[hand["deck"]], dealer=dealer, scores=scores)
    return play(state, ",".join(hand["moves"]))


@pytest.mark.parametrize(
    ("before", "points", "usually", "by_two"),
    [
        ((9, 9), (1, 0), 0, None),
        ((9, 9), (2, 0), 0, 0),
        ((9, 9), (0, 2), 1, 1),
        ((10, 10), (2, 0), 0, 0),
        ((10, 10), (1, 0), 0, None),
        ((7, 0), (2, 0), None, None),
    ],
    ids=["10-9", "11-9", "9-11", "12-10", "11-10", "9-0"],
)
def test_win_by_two_needs_the_target_and_a_lead_of_two(before, points, usually, by_two):
    assert after_a_hand(FiveCard(), before, points).winner == usually
    state = after_a_hand(BY_TWO, before, points)
    assert (state.winner, state.awaiting_deck) == (by_two, by_two is None)
    assert bowers.loads(bowers.dumps(state)) == state
    assert View.from_json(bowers.view(state, 0).to_json()) == bowers.view(state, 0)


@pytest.mark.parametrize(
    ("before", "usually", "by_two"),
    [((28, 30), None, None), ((29, 30), 0, None), ((30, 30), 0, 0), ((27, 30), 1, None)],
    ids=["35-35", "36-35", "37-35", "34-35"],
)
def test_when_both_pass_the_target_in_tableau_the_lead_decides(before, usually, by_two):
    for house_rules, winner in (([], usually), (["win-by-two"], by_two)):
        state = after_a_hand(Tableau(house_rules=house_rules), before, (7, 5))
        assert min(state.scores) > 31
        assert state.winner == winner


def test_a_game_starts_from_any_scores_that_have_not_won():
    assert bowers.new_game(BY_TWO, scores=(10, 9)).turn == 0
    assert bowers.new_game(LeadByFive(), scores=(400, 396)).turn == 0
    for rules, scores in ((BY_TWO, (11, 9)), (LeadByFive(), (0, 5))):
        with pytest.raises(bowers.RulesetError, match=r"have already won$"):
            bowers.new_game(rules, scores=scores)


@pytest.mark.parametrize("seed", range(6))
def test_a_users_rule_ends_the_game_at_the_first_lead_of_five(seed):
    rules = LeadByFive()
    end = bowers.play_game(rules, (HeuristicBot(), HeuristicBot()), seed=seed)
    leads = list(itertools.accumulate(r.points[0] - r.points[1] for r in end.results))
    assert [abs(lead) >= 5 for lead in leads] == [False] * (len(leads) - 1) + [True]
    assert end.winner == (leads[-1] < 0)
    assert bowers.loads(bowers.dumps(end), rules=rules) == end
    for seen in (bowers.view(end, 0), bowers.view(bowers.undo(end), 0)):
        assert View.from_json(seen.to_json(), rules=rules) == seen
        assert "to 10" not in str(seen) + seen.to_svg()


def test_the_formats_refuse_scores_that_a_users_rule_has_ended():
    rules = LeadByFive()
    state = bowers.new_game(rules, seed=0)
    with pytest.raises(bowers.RecordError, match="already won"):
        bowers.loads(edited(json.loads(bowers.dumps(state)), {"start.scores": [5, 0]}), rules=rules)
    document = json.loads(bowers.view(state, 0).to_json())
    with pytest.raises(bowers.RecordError, match="already won"):
        View.from_json(edited(document, {"scores": [5, 0]}), rules=rules)


def test_the_narration_gives_the_winners_score_first_even_if_it_is_lower():
    state = after_a_hand(FiveCard(house_rules=[LowestWins()]), (9, 3), (1, 0))
    assert bowers.narrate(bowers.view(state, 1))[-1].endswith("You win the game, 3 to 10.")


def test_the_environments_pay_whoever_the_rule_names():
    """The same deals and moves, so the only difference is who has won."""

    def rewards(rules):
        batched = vector.VectorEnv(rules, 1, seed=0)
        batch = batched.reset()
        while not (batch := batched.step(batch.masks.argmax(axis=1))).done[0]:
            pass
        single = gymnasium.env(rules, opponent=RandomBot())
        single.reset(seed=0)
        while not (step := single.step(single.action_masks().argmax()))[2]:
            pass
        pettingzoo = pytest.importorskip("bowers.adapters.pettingzoo")
        turns = pettingzoo.env(rules)
        turns.reset(seed=0)
        while not (last := turns.last())[2]:
            turns.step(last[0]["action_mask"].argmax())
        return [batch.rewards[0][0], step[1], last[1]]

    usual = rewards(FiveCard())
    assert all(usual)
    assert rewards(FiveCard(house_rules=[LowestWins()])) == [-reward for reward in usual]


@pytest.mark.parametrize("rule", [Mercy(), LowestWins()], ids=lambda rule: rule.name)
def test_rules_that_disagree_about_the_winner_clash(rule):
    with pytest.raises(bowers.RulesetError, match="clash: they disagree about who has won at"):
        FiveCard(house_rules=[rule, "win-by-two"])


def test_rules_that_only_hold_a_win_back_combine():
    rules = FiveCard(house_rules=[NoShutOut(), "win-by-two"])
    assert [rules.game_winner(s) for s in [(10, 0), (10, 9), (10, 1)]] == [None, None, 0]


def test_a_clash_far_from_the_target_is_caught_at_that_score():
    class Sudden(HouseRule):
        def game_winner(self, scores, target, winner):
            return leader_by(1, scores) if max(scores) >= 30 else winner

    rules = FiveCard(house_rules=[Sudden(), "win-by-two"])
    with pytest.raises(bowers.RulesetError, match="who has won at 30-29"):
        after_a_hand(rules, (29, 29), (1, 0))


def test_an_edit_to_game_winner_is_followed():
    class Edited(FiveCard):
        def game_winner(self, scores):
            return None

    rules = Edited()
    assert bowers.new_game(rules, scores=(5, 0)).turn == 0
    Edited.game_winner = LeadByFive.game_winner
    with pytest.raises(bowers.RulesetError, match="have already won"):
        bowers.new_game(rules, scores=(5, 0))


def ending_by(function):
    return type("Odd", (FiveCard,), {"game_winner": lambda self, scores: function(scores)})()


@pytest.mark.parametrize("answer", [2, -1, "0", False, 0.0])
def test_a_winner_who_is_no_player_is_refused_in_play(answer):
    rules = ending_by(lambda scores: answer if any(scores) else None)
    with pytest.raises(bowers.RulesetError, match="must return player 0, player 1 or None"):
        bowers.play_game(rules, (RandomBot(), RandomBot()), seed=0)


def fickle(rng):
    return lambda scores: rng.randrange(2) if max(scores) >= 10 else None


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda scores: 2, "must return player 0, player 1 or None, not 2"),
        (lambda scores: max(scores) if max(scores) >= 10 else None, "or None, not 10"),
        (fickle(random.Random(0)), "once and . another time"),
        (lambda scores: None, "names nobody however long it goes on from 0-0"),
        (lambda scores: scores.index(10) if 10 in scores else None, "names nobody .* from 1"),
    ],
    ids=["always", "late", "fickle", "never", "overshot"],
)
def test_check_ruleset_catches_a_bad_game_winner(function, fault):
    with pytest.raises(BrokenPromiseError, match=fault) as caught:
        check_ruleset(ending_by(function), games=2)
    assert caught.value.promise == "games end with a winner"


@pytest.mark.parametrize(
    "rules",
    [BY_TWO, LeadByFive(), FiveCard(target=10**9, house_rules=["win-by-two", NoShutOut()])],
    ids=["by two", "lead by five", "far off"],
)
def test_check_ruleset_passes_a_sound_game_winner(rules):
    check_ruleset(rules, games=3)
