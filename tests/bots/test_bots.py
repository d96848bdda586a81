import pickle
from random import Random

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, variants
from bowers.bots import ExpertBot, GradedBot, HeuristicBot, RandomBot
from bowers.rules import Phase, Points
from tests.helpers import dealt, each_main_variant, each_variant, play, random_hand
from tests.plugins.stretching import STRETCHING
from tests.solver.test_solve import LastCardBonus, Misere

BOTS = [RandomBot(), HeuristicBot(), ExpertBot(effort=1), GradedBot(1)]
each_bot = pytest.mark.parametrize("bot", BOTS, ids=lambda bot: type(bot).__name__)
each_thinker = pytest.mark.parametrize("bot", [HeuristicBot(), ExpertBot(effort=20)], ids=type)


def choice(bot, state):
    return str(bot(bowers.view(state, state.turn), Random(1)))


def assert_plays_legally_and_repeatably(bot, rules):
    for state in random_hand(bowers.new_game(rules, seed=3), Random(3)):
        if not state.is_over:
            seen = bowers.view(state, state.turn)
            move = bot(seen, Random(5))
            assert move in seen.legal_moves
            assert pickle.loads(pickle.dumps(bot))(seen, Random(5)) == move


@each_bot
@each_variant
def test_bots_play_every_variant(bot, variant):
    assert_plays_legally_and_repeatably(bot, variant())


@each_bot
@pytest.mark.parametrize("plugin", [*STRETCHING, Misere, LastCardBonus])
def test_bots_play_plug_ins(bot, plugin):
    assert_plays_legally_and_repeatably(bot, plugin())


@each_bot
def test_a_bot_needs_a_view_with_a_decision(bot):
    state = bowers.new_game(FiveCard())
    with pytest.raises(bowers.IllegalMoveError, match="not player 1's turn"):
        bot(bowers.view(state, 1), Random())
    with pytest.raises(TypeError, match=r"use view\(state, state.turn\)"):
        bot(state, Random())


@each_thinker
@pytest.mark.parametrize(
    ("hand", "bid"), [("JH JD AH KH AS", "order-up"), ("9C TC 9S TS 9D", "pass")]
)
def test_a_good_hand_bids_and_a_bad_one_passes(bot, hand, bid):
    assert choice(bot, dealt(FiveCard(), nondealer=hand, upcard="9H")) == bid


@each_thinker
def test_the_dealer_discards_the_only_loser(bot):
    state = dealt(FiveCard(), dealer="JH JD AH KH 9C", upcard="QH")
    assert choice(bot, play(state, "pass, order-up")) == "discard 9C"


@each_thinker
def test_five_top_trumps_go_alone(bot):
    state = dealt(Dummy(), dealer="JH JD AH KH TC", upcard="QH")
    assert choice(bot, play(state, "pass, order-up, discard TC")) == "alone"


@each_thinker
def test_a_worthless_hand_is_swapped(bot):
    state = dealt(variants.ExtraHand(), nondealer="9C TC 9S TS 9D", dealer="QC", upcard="9H")
    assert choice(bot, play(state, "pass, order-up, discard QC")) == "swap"


@each_thinker
def test_a_trick_is_won_as_cheaply_as_possible(bot):
    state = dealt(FiveCard(), nondealer="AC", dealer="JH TH 9S TS 9D", upcard="QD")
    assert choice(bot, play(state, "pass, pass, call H, play AC")) == "play TH"


def test_the_heuristic_does_not_lead_under_a_higher_card_in_sight():
    state = dealt(
        Tableau(),
        nondealer="KC 9S TS 9C",
        nondealer_face_up="QD TC QS 9H",
        dealer_face_up="AC AS 9D AH",
    )
    assert choice(HeuristicBot(), play(state, "call H")) == "play QD"


@each_main_variant
def test_the_heuristic_beats_random_play(variant):
    result = bowers.compare(variant(), HeuristicBot(), RandomBot(), games=20, seed=1)
    assert result.points_per_hand_interval[0] > 0


def test_estimates_cover_every_move_best_first_and_a_sure_march_is_two_points():
    state = dealt(FiveCard(), dealer="JH JD AH KH 9C", upcard="QH")
    seen = bowers.view(play(state, "pass, order-up"), 1)
    estimates = ExpertBot(effort=10, score_aware=False).estimates(seen, Random(1))
    assert set(estimates) == set(seen.legal_moves)
    assert list(estimates.values()) == sorted(estimates.values(), reverse=True)
    assert estimates[bowers.parse_move("discard 9C")] == pytest.approx(2, abs=0.06)


def test_at_nine_all_a_march_is_worth_hardly_more_than_a_point():
    deck = bowers.stack_deck(FiveCard(), dealer="JH JD AH KH 9C", upcard="QH", seed=0)
    state = play(bowers.new_game(FiveCard(), decks=[deck], scores=(9, 9)), "pass, order-up")
    estimates = ExpertBot(effort=10).estimates(bowers.view(state, 1), Random(1))
    # Every discard leaves three sure tricks, and so wins the game.
    assert all(1 <= value <= 1.15 for value in estimates.values())


def test_weighting_expects_a_maker_to_hold_good_cards():
    state = dealt(FiveCard(), nondealer="9H TH AC KS QD", dealer="9C", upcard="QH")
    seen = bowers.view(play(state, "pass, order-up, discard 9C"), 0)
    weighted, uniform = (
        max(ExpertBot(effort=100, weighting=weighting).estimates(seen, Random(1)).values())
        for weighting in (True, False)
    )
    assert weighted < uniform - 0.3


def test_the_expert_still_moves_when_no_sample_is_found(monkeypatch):
    def fail(*_, **__):
        raise bowers.SamplingError

    monkeypatch.setattr("bowers.bots._expert.bot.imagine", fail)
    state = dealt(FiveCard(), nondealer="JH JD AH KH AS", upcard="9H")
    assert choice(ExpertBot(), state) == "order-up"


@pytest.mark.parametrize("effort", [0, -1, 1.5, True, "9"])
def test_effort_is_a_positive_count(effort):
    with pytest.raises(ValueError if type(effort) is int else TypeError, match="effort must be"):
        ExpertBot(effort=effort)


def test_the_expert_checks_its_other_arguments():
    with pytest.raises(TypeError, match="weighting"):
        ExpertBot(weighting="no")
    with pytest.raises(TypeError, match=r"rng must be a random\.Random"):
        ExpertBot()(bowers.view(bowers.new_game(FiveCard()), 0), None)


class Contract(Phase):
    """The maker may say `swap` to play for no tricks at all."""

    name = "contract"

    def __init__(self, moves):
        self.moves = moves

    def all_moves(self, deck):
        return self.moves

    legal_moves = all_moves


@pytest.mark.parametrize("step", [1, -1])
def test_a_bid_that_reverses_the_scoring_is_valued_alike_in_any_order(step):
    def estimates(moves):
        class Nil(FiveCard):
            def phases(self):
                *bidding, tricks = super().phases()
                return *bidding, Contract(moves), tricks

            def score(self, hand):
                if hand.last(bowers.Swap):
                    return Points(defender=3) if hand.maker_tricks else Points(maker=3)
                return super().score(hand)

        state = dealt(Nil(), nondealer="9C TC JC 9S QS", dealer="AC", upcard="AH")
        seen = bowers.view(play(state, "order-up, discard AC"), 0)
        return ExpertBot(effort=20, score_aware=False).estimates(seen, Random(1))

    both = estimates([bowers.Keep(), bowers.Swap()][::step])
    assert both == pytest.approx(estimates([bowers.Keep()]) | estimates([bowers.Swap()]))
