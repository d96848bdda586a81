"""`beliefs` gives the chances that brute force does, with and without a bot as opponent."""

import functools
import math
import pickle
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

import bowers
from bowers import Discard, FiveCard, OrderUp, Pass, Play, parse_cards
from bowers.bots import HeuristicBot, RandomBot
from bowers.rules import HAND, UPCARD, deck_from, per_player
from tests.beliefs.test_uniformity import CASES, Case, deals, groups_of, script_of
from tests.helpers import dealt, each_variant, play, random_hand
from tests.plugins.stretching import STRETCHING
from tests.solver.odd_rules import Misere
from tests.views.games import current_deck


def lowest_first(view, rng):
    """Passes if it can, and parts with its lowest card."""
    return min(view.legal_moves, key=lambda move: rank_of(move, default=0))


def rank_of(move, default):
    return move.card.rank.value if hasattr(move, "card") else default


def soft_policy(view):
    """Is three times as likely to part with a card for each step down in rank."""
    odds = {move: 3.0 ** -rank_of(move, default=11) for move in view.legal_moves}
    return {move: each / sum(odds.values()) for move, each in odds.items()}


def soft(view, rng):
    return rng.choices(*zip(*soft_policy(view).items(), strict=True))[0]


class Stated:
    def __call__(self, view, rng):
        raise AssertionError("a bot with a policy need not be asked")

    def policy(self, view):
        return soft_policy(view)


def endings(state, script, viewer, policy):
    """Yield each way to follow a script, with the chance that a policy plays so."""
    if not script:
        yield state, 1.0
        return
    (move, hidden, _), *rest = script
    to_play = {later.card for later, _, _ in rest if type(later) is Play}
    legal = bowers.legal_moves(state)
    options = [m for m in legal if type(m) is Discard and m.card not in to_play]
    chances = policy(bowers.view(state, state.turn)) if policy and state.turn != viewer else None
    for option in options if hidden else [move] * (move in legal):
        chance = 1.0 if chances is None else chances.get(option, 0.0)
        if chance:
            for end, later in endings(bowers.apply(state, option), rest, viewer, policy):
                yield end, chance * later


@functools.cache
def true_chances(name, policy):
    """Deal the unseen cards every way, and add up the chance of holding each card."""
    case = LATE[name]
    deck, script = list(parse_cards(current_deck(case.start))), script_of(case)
    groups = [(case.idle, False), *((group, group in case.theirs) for group in groups_of(case))]
    unseen = {deck[place] for places, _ in groups for place in places}
    played = {move.card for move, _, _ in script if type(move) is Play}
    held, total = Counter(), 0.0
    for cards in deals(deck, groups, unseen, played):
        start = bowers.new_game(case.start.rules, decks=[cards])
        for end, chance in endings(start, script, case.viewer, policy):
            total += chance
            held.update(dict.fromkeys(bowers.view(end, 1 - case.viewer).hand, chance))
    return {card: held[card] / total for card in case.start.rules.deck}


class SmallDummy(bowers.Dummy):
    """Few enough cards to try every order of a dealer's discards."""

    deck = deck_from(bowers.Rank.QUEEN)
    layout = [(HAND, 3), (per_player("dummy"), 2), (UPCARD, 1)]
    tricks = 3


LATE = {
    "five-card": CASES["five-card, taken upcard and void"],
    "tableau": CASES["tableau, void and covered cards"],
    "dummy": Case(
        bowers.new_game(SmallDummy(), decks=["AS KS QH QS KH AC KD QD AH AD QC KC"]),
        "order-up, discard QS, take-dummy, discard KD, discard QD, discard KH, discard AH, "
        "play AS, play AC",
        [(3, 4, 5), (8, 9)],
        (11,),
    ),
    "draw": CASES["draw"],
}
OPPONENTS = {
    "none": (None, None),
    "stated": (Stated(), soft_policy),
    "random": (soft, soft_policy),
}


def worst_gap(believed, chances):
    return max(abs(believed.holds(card) - chance) for card, chance in chances.items())


@pytest.mark.parametrize(
    ("name", "opponent"),
    [*product(LATE, ["none", "stated"]), ("dummy", "random")],
)
def test_beliefs_agree_with_exhaustive_enumeration(name, opponent):
    case, (bot, policy) = LATE[name], OPPONENTS[opponent]
    seen = bowers.view(play(case.start, case.moves), case.viewer)
    believed = bowers.beliefs(seen, Random(1), deals=600, opponent=bot)
    assert worst_gap(believed, true_chances(name, policy)) < 0.055


@pytest.mark.parametrize("name", ["five-card", "dummy"])
def test_that_check_would_notice_an_opponent_being_ignored(name):
    plain, weighed = true_chances(name, None), true_chances(name, soft_policy)
    assert max(abs(plain[card] - weighed[card]) for card in plain) > 0.11


def after_a_pass():
    return bowers.view(
        play(dealt(FiveCard(), nondealer="9H AS KC TD QS", upcard="QH"), "pass, pass"), 0
    )


def test_a_dealer_who_passed_seldom_holds_the_right_bower():
    # Of 18 unseen cards the dealer has 5. The true share among the heuristic's passes is 7%.
    seen = after_a_pass()
    assert bowers.beliefs(seen, Random(1), opponent=None).holds("JH") == pytest.approx(
        5 / 18, abs=0.04
    )
    weighed = bowers.beliefs(seen, Random(1), deals=600, opponent=HeuristicBot())
    assert weighed.holds("JH") == pytest.approx(0.07, abs=0.025)


@pytest.mark.parametrize(
    "rules", [FiveCard(), FiveCard(stick_the_dealer=False), FiveCard(house_rules=["joker"])]
)
def test_by_default_a_dealer_is_taken_to_keep_the_right_bower(rules):
    state = dealt(rules, nondealer="9H AS KC TD QS", dealer="9C", upcard="JH")
    seen = bowers.view(play(state, "pass, order-up, discard 9C"), 0)
    assert bowers.beliefs(seen, Random(1), deals=300).holds("JH") > 0.97
    uniform = bowers.beliefs(seen, Random(1), opponent=None)
    assert uniform.holds("JH") == pytest.approx(5 / 6, abs=0.04)  # Any of six cards may go.


def test_by_default_a_dealer_in_misere_is_taken_to_discard_the_right_bower():
    state = dealt(FiveCard(house_rules=[Misere()]), dealer="9C", upcard="JH")
    seen = bowers.view(play(state, "order-up, discard 9C"), 0)
    assert bowers.beliefs(seen, Random(1), deals=300).holds("JH") < 0.5


def test_a_move_that_the_opponent_would_never_make_says_nothing():
    believed = bowers.beliefs(after_a_pass(), Random(1), deals=500, opponent=lambda *_: OrderUp())
    assert believed.holds("JH") == pytest.approx(5 / 18, abs=0.06)
    assert len(set(believed.deals)) == 500


def test_its_other_moves_still_count_beside_one_that_it_would_never_make():
    def calls_with_the_ace(view, rng):
        if view.phase == "order":
            return "order up"
        return "call D" if bowers.parse_card("AD") in view.hand else "call C"

    state = play(
        dealt(FiveCard(), nondealer="9H AS KC TD QS", upcard="QH"), "pass, pass, pass, call D"
    )
    believed = bowers.beliefs(
        bowers.view(state, 0), Random(1), deals=100, opponent=calls_with_the_ace
    )
    assert believed.holds("AD") > 0.97


def test_a_discard_that_the_opponent_would_never_make_says_nothing():
    # The upcard is the last nine, so this dealer always discards it. Yet here it is played.
    state = dealt(FiveCard(), nondealer="AH 9C 9D 9S TC", dealer="TD", upcard="9H")
    seen = bowers.view(play(state, "order-up, discard TD, play AH, play 9H"), 0)
    believed = bowers.beliefs(seen, Random(1), deals=400, opponent=lowest_first)
    assert believed.holds("AS") == pytest.approx(4 / 18, abs=0.06)
    assert len(set(believed.deals)) > 300


def test_a_bots_many_hidden_discards_do_not_thin_out_the_deals():
    state, rng = bowers.new_game(bowers.Dummy(), seed=2), Random(0)
    while state.phase != "play":
        state = bowers.apply(state, lowest_first(bowers.view(state, state.turn), rng))
    believed = bowers.beliefs(bowers.view(state, 0), rng, deals=100, opponent=lowest_first)
    assert len(set(believed.deals)) > 80
    for step in bowers.history(believed.deals[0]):
        assert step.move == lowest_first(bowers.view(step.before, step.player), rng)


def assert_deals_give_the_view_back(rules):
    rng = Random(4)
    for state in list(random_hand(bowers.new_game(rules, seed=4), rng))[2::9]:
        seen = bowers.view(state, rng.randrange(2))
        believed = bowers.beliefs(seen, rng, deals=3, opponent=Stated())
        assert [bowers.view(deal, seen.player) for deal in believed.deals] == [seen] * 3
        assert bowers.loads(bowers.dumps(believed.deals[0]), rules=rules) == believed.deals[0]


@each_variant
def test_weighed_deals_give_the_view_back(variant):
    assert_deals_give_the_view_back(variant())


@pytest.mark.parametrize("plugin", STRETCHING)
def test_weighed_deals_give_the_view_back_in_plug_ins(plugin):
    assert_deals_give_the_view_back(plugin())


def test_beliefs_depend_on_the_view_and_the_generator_alone():
    def believe(dealer, rng):
        state = dealt(FiveCard(), nondealer="AS KS AH 9C TC", dealer=dealer, upcard="9D")
        seen = bowers.view(play(state, "pass, pass"), 0)
        return bowers.beliefs(seen, rng, deals=np.int64(5), opponent=RandomBot())

    assert believe("JH JD", Random(1)) == believe("9S TS", Random(1)) != believe("9S TS", Random(2))
    assert believe("JH JD", np.random.default_rng(1)) == believe("9S TS", np.random.default_rng(1))


@pytest.mark.parametrize("opponent", [None, lowest_first])
def test_each_deal_has_its_own_later_decks(opponent):
    state = play(bowers.new_game(FiveCard(stick_the_dealer=False), seed=0), "pass")
    games = bowers.beliefs(bowers.view(state, 1), Random(1), deals=10, opponent=opponent).deals
    assert len({current_deck(play(game, "pass, pass, pass")) for game in games}) == 10


def test_deals_are_the_same_however_they_are_read():
    rng = Random(1)
    deals = bowers.beliefs(after_a_pass(), rng, deals=6, opponent=None).deals
    kept = tuple(deals)
    rng.random()
    assert len(set(kept)) == len(deals) == 6
    assert deals == kept == tuple(deals[index] for index in range(-6, 0)) != deals[::-1]
    assert deals[1::2] == kept[1::2]
    assert hash(deals) == hash(kept)
    with pytest.raises(IndexError, match="there are 6"):
        deals[6]


def test_beliefs_pickle_and_show_no_card():
    believed = bowers.beliefs(after_a_pass(), Random(1), deals=20)
    assert sum(map(believed.holds, FiveCard.deck)) == pytest.approx(5)
    assert pickle.loads(pickle.dumps(believed)) == believed
    assert repr(believed) == "<Beliefs of player 0: 20 deals>"


def test_a_game_that_awaits_its_first_deck_has_no_card_in_any_hand():
    seen = bowers.view(bowers.new_game(FiveCard(), decks=[]), 0)
    assert bowers.beliefs(seen, Random(1), deals=2, opponent=RandomBot()).holds("JH") == 0


class Misstated:
    def __init__(self, answer):
        self.answer = answer

    def __call__(self, view, rng):
        return Pass()

    def policy(self, view):
        return self.answer


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"view": None}, TypeError, "expected a View, not None"),
        ({"rng": 7}, TypeError, "rng must be"),
        ({"deals": 0}, ValueError, "deals must be from 1"),
        ({"deals": 10**30}, ValueError, "deals must be from 1"),
        ({"deals": 2.0}, TypeError, "deals must be an integer"),
        ({"opponent": HeuristicBot}, TypeError, r"such as HeuristicBot\(\)"),
        ({"opponent": "heuristic"}, TypeError, "opponent must be a bot"),
        ({"opponent": lambda view, rng: None}, TypeError, "must return a Move"),
        ({"opponent": Misstated([0.5, 0.5])}, TypeError, "must map moves to chances"),
        ({"opponent": Misstated({Pass(): math.nan})}, ValueError, "chances from 0 to 1"),
    ],
)
def test_a_wrong_argument_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        bowers.beliefs(**{"view": after_a_pass(), "rng": Random(1)} | arguments)


def test_holds_refuses_a_card_that_the_game_does_not_use():
    with pytest.raises(bowers.RulesetError, match="7H is not in the deck of five-card"):
        bowers.beliefs(after_a_pass(), Random(1), deals=1).holds("7H")
