import copy
import pickle

import attrs
import pytest

import bowers
from bowers import FiveCard, Keep, Move, RulesetError, Suit, parse_card
from bowers.rules import (
    COVERED,
    FACE_UP,
    HAND,
    PLAYED,
    UPCARD,
    CallRound,
    Phase,
    Points,
    TrickPlay,
    Zone,
)
from tests.game.deals import five_card, rigged
from tests.helpers import FURTHER, MAIN, each_variant, play


@each_variant
def test_a_ruleset_is_a_frozen_value(variant):
    rules = variant(target=3, illegal_play_penalty=True)
    twins = [variant(target=3, illegal_play_penalty=True), pickle.loads(pickle.dumps(rules))]
    assert {rules, copy.deepcopy(rules), *twins} == {rules}
    assert attrs.evolve(rules, target=4) == variant(target=4, illegal_play_penalty=True) != rules
    for name in "target", "tricks":
        with pytest.raises(AttributeError):
            setattr(rules, name, 4)


def test_no_two_variants_are_equal():
    assert len({variant(target=5, stick_the_dealer=True) for variant in MAIN + FURTHER}) == 8


def test_all_moves_lists_each_move_once_in_the_order_of_the_phases():
    texts = [str(move) for move in FiveCard().all_moves]
    assert texts[:7] == ["pass", "order-up", "call C", "call D", "call H", "call S", "discard 9C"]
    assert len(set(texts)) == len(texts) == 2 + 4 + 24 + 24


def test_a_card_outside_the_deck_has_no_rank():
    with pytest.raises(RulesetError, match="7H is not in the deck of five-card"):
        FiveCard().beats(parse_card("7H"), parse_card("9C"), Suit.HEARTS)


@each_variant
@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("target", 0, "from 1 to"),
        ("target", 10.0, "an integer, not 10.0"),
        ("target", True, "an integer, not True"),
        ("target", None, "an integer, not None"),
        ("stick_the_dealer", "no", "True or False, not 'no'"),
        ("illegal_play_penalty", 12, "True or False, not 12"),
    ],
)
def test_a_wrong_setting_is_told_what_would_be_right(variant, setting, value, message):
    with pytest.raises(RulesetError, match=f"{setting} must be {message}"):
        variant(**{setting: value})


def test_settings_are_known_keywords():
    with pytest.raises(TypeError):
        FiveCard(False)
    with pytest.raises(TypeError, match="with_bowers"):
        FiveCard(with_bowers=False)


def test_settings_must_be_hashable():
    @attrs.frozen(kw_only=True)
    class Listed(FiveCard):
        extras: object = None

    with pytest.raises(RulesetError, match="must be hashable"):
        Listed(extras=[])


def test_a_default_that_attrs_would_ignore_is_refused():
    class Annotated(FiveCard):
        target: int = 5

    with pytest.raises(RulesetError, match=r"default target.*@attrs\.frozen"):
        Annotated()
    with pytest.raises(RulesetError, match=r"default target.*@attrs\.frozen"):
        type("Bare", (FiveCard,), {"target": 5})


def house(**changes):
    return type("House", (FiveCard,), changes)()


def with_phase(*moves, **members):
    phase = type("Extra", (Phase,), {"name": "extra", "all_moves": lambda *_: moves} | members)
    return {"phases": lambda rules: [phase(), *FiveCard.phases(rules)]}


def dealing(*more):
    return {"layout": [(HAND, 5), (UPCARD, 1), *more]}


IMPOSSIBLE = [
    ({"name": 3}, "`name` must be some text"),
    ({"deck": ()}, "`deck` must be cards"),
    ({"deck": 24}, "`deck` must be cards"),
    ({"deck": ["JH"]}, "`deck` must be cards"),
    ({"deck": (*FiveCard.deck, parse_card("JH"))}, "deck repeats JH"),
    ({"layout": None}, "`layout` must be a list"),
    ({"layout": [(HAND[0], 5)]}, "each entry of `layout`"),
    ({"layout": [(HAND, 0)]}, "each entry of `layout`"),
    ({"layout": [(HAND, 13)]}, "more than the 24 cards"),
    ({"layout": [(HAND, 4), (UPCARD, 1)]}, "5 tricks take 10 cards, but only 8"),
    ({"layout": [(HAND, 5)]}, "OrderRound needs an upcard"),
    (dealing((UPCARD, 1)), "more than one upcard"),
    (dealing((COVERED, 2), (FACE_UP, 1)), "more covered cards than face-up"),
    (dealing((PLAYED, 1)), "only the engine fills"),
    (dealing((Zone(3), 1)), "some text as its `name`"),
    (dealing((Zone("pot", "anyone"), 1)), "pot must be seen by"),
    (dealing((Zone("pot", "owner"), 1)), "pot needs player 0 or 1"),
    (dealing((Zone("stock", "everyone"), 1)), "two different zones are both written 'stock'"),
    ({"tricks": 0}, "`tricks` must be at least 1"),
    ({"tricks": "5"}, "`tricks` must be at least 1"),
    ({"scoring": {3: Points(1)}}, "a row for 0"),
    ({"scoring": {0: (0, 2)}}, "`scoring` must map"),
    ({"scoring": {0: Points(0.5)}}, "`scoring` must map"),
    ({"scoring": {0: Points(), "5": Points(2)}}, "`scoring` must map"),
    ({"scoring": None}, "`scoring` must map"),
    ({"revoke_points": "2"}, "revoke_points must be an integer"),
    ({"ranking": lambda *_: None}, "`ranking` must map"),
    ({"ranking": lambda *_: {Suit.HEARTS: ["JH", parse_card("JD")]}}, "each card of the deck once"),
    ({"phases": bowers.Ruleset.phases}, "no phases"),
    ({"phases": lambda _: TrickPlay()}, "a sequence of phases"),
    ({"phases": lambda _: [TrickPlay]}, "Phase instances, not the class TrickPlay"),
    (with_phase(name=""), "Extra needs a `name`"),
    (with_phase(name="over"), "Extra needs a `name`"),
    (with_phase(draws=14), "draw 14 cards from a stock of 13"),
    (with_phase(zones=(HAND,)), "a flat tuple of Zone"),
    (with_phase("keep"), "must give Move instances"),
    (with_phase(Move()), "needs a `verb`"),
    (with_phase(type("Skip", (Keep,), {"verb": "Pass"})()), "moves are both written 'pass'"),
]


@pytest.mark.parametrize(("changes", "message"), IMPOSSIBLE, ids=[why for _, why in IMPOSSIBLE])
def test_an_impossible_ruleset_fails_when_it_is_made(changes, message):
    with pytest.raises(RulesetError, match=message):
        house(**changes)


def test_a_subclass_has_its_own_name_and_scoring():
    rules = house(scoring={5: Points(maker=7), 0: Points(1, 3)})
    assert rules.name == "House"
    assert rigged(rules, [0] * 5, "order-up, discard TH").scores == (7, 0)
    assert rigged(rules, [0, 0, 0, 0, 1], "order-up, discard TH").scores == (1, 3)


def test_scoring_sees_the_public_facts_and_no_discard():
    seen = []

    def score(rules, hand):
        facts = hand.dealer, hand.maker, hand.trump, hand.maker_tricks, hand.defender_tricks
        latest = hand.last(bowers.Play), hand.last(bowers.OrderUp, player=0)
        seen.extend([facts, latest, [f"{player} {move}" for player, move in hand.moves[:4]]])
        return Points()

    rigged(house(score=score), [0, 1, 1, 1, 1], "pass, order-up, discard TH")
    assert seen == [
        (1, 1, Suit.HEARTS, 4, 1),
        (bowers.parse_move("play KD"), None),
        ["0 pass", "1 order-up", "1 discard ??", "0 play AC"],
    ]


def test_scoring_that_reads_the_moves_is_asked_every_time():
    rules = house(score=lambda _, hand: Points(maker=hand.last(bowers.Play).card.rank.value))
    assert rigged(rules, [0, 0, 0, 1, 0], "order-up, discard TH").scores == (14, 0)
    assert rigged(rules, [0, 0, 0, 0, 1], "order-up, discard TH").scores == (14, 0)
    assert rigged(rules, [1, 0, 0, 0, 0], "order-up, discard TH").scores == (13, 0)


@pytest.mark.parametrize("points", [None, 2, (1, 2, 3), Points(1.5)])
def test_a_score_must_be_two_integers(points):
    with pytest.raises(RulesetError, match="`score` must return Points"):
        rigged(house(score=lambda *_: points), [0] * 5, "order-up, discard TH")


def test_a_penalty_must_be_an_integer():
    rules = attrs.evolve(house(penalty=lambda *_: None), illegal_play_penalty=True)
    with pytest.raises(RulesetError, match="`penalty` must return an integer"):
        play(five_card(rules), "order-up, discard 9H, play AS, play 9C")


def test_a_hand_cannot_be_scored_without_a_maker():
    rules = house(phases=lambda _: [TrickPlay()], tricks=1)
    with pytest.raises(RulesetError, match="without a maker"):
        play(five_card(rules), "play AS, play 9S")


def test_running_out_of_cards_is_the_rulesets_fault():
    rules = house(
        layout=[(HAND, 1), (Zone("pot"), 2)], tricks=2, phases=lambda _: [CallRound(), TrickPlay()]
    )
    state = bowers.new_game(rules, decks=[FiveCard.deck])
    with pytest.raises(RulesetError, match="'play' left its player no legal move"):
        play(state, "call H, play 9C, play TC")


@pytest.mark.parametrize("rules", [FiveCard(), FiveCard(house_rules=["win-by-two"])], ids=repr)
@pytest.mark.parametrize(
    ("scores", "error"), [([1], RulesetError), (None, TypeError), (("1", "2"), TypeError)]
)
def test_who_has_won_is_asked_of_two_integers(rules, scores, error):
    with pytest.raises(error, match=r"must be (a pair of|an) integer"):
        rules.game_winner(scores)
