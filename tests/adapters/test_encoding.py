import pickle
import random

import numpy as np
import pytest

import bowers
from bowers import variants
from bowers.adapters.encoding import Encoding
from bowers.rules import PLAYED, Points
from tests.adapters.rulesets import Stake, Wager, each_ruleset, hand_with_twin
from tests.helpers import dealt, play, random_hand


def each_card(verb, ranks="9TJQKA"):
    return [f"{verb} {rank}{suit}" for suit in "CDHS" for rank in ranks]


CALLS = ["call C", "call D", "call H", "call S"]
BIDS = ["pass", "order-up", *CALLS]
DISCARDS, PLAYS = each_card("discard"), each_card("play")
ACTIONS = {
    "five-card": [*BIDS, *DISCARDS, *PLAYS],
    "tableau": ["pass", *CALLS, *PLAYS],
    "dummy": [
        *BIDS, *each_card("discard", "TJQKA"), "alone", "take-dummy", *each_card("play", "TJQKA"),
    ],
    "historical": [*BIDS, *each_card("discard", "789TJQKA"), *each_card("play", "789TJQKA")],
    "reduced-deck": [*BIDS, *each_card("discard", "JQKA"), *each_card("play", "JQKA")],
    "extra-hand": [*BIDS, *DISCARDS, "keep", "swap", *PLAYS],
    "draw": [*BIDS, *DISCARDS, "draw", *PLAYS],
    "market": [*BIDS, *DISCARDS, *each_card("take"), *PLAYS],
}  # fmt: skip
ZONES = (
    "hand:0 hand:1 face-up:0 face-up:1 played covered:0 covered:1 discards:0 discards:1 "
    "upcard turned-down stock"
)
LAYOUTS = {  # The cards, the further zones, the phases and the size.
    "five-card": (24, "", "order call discard play", 570),
    "tableau": (24, "", "call play", 518),
    "dummy": (20, "dummy:0 dummy:1", "order call discard alone play", 529),
    "historical": (32, "", "order call discard play", 746),
    "reduced-deck": (16, "", "order call discard play", 394),
    "extra-hand": (24, "extra:0 extra:1", "order call discard swap play", 625),
    "draw": (24, "", "order call discard draw play", 573),
    "market": (24, "market", "order call discard market play", 644),
}


@pytest.mark.parametrize("name", ACTIONS)
def test_action_ids_are_permanent(name):
    encoding = Encoding(bowers.find_ruleset(name)())
    assert [str(move) for move in encoding.rules.all_moves] == ACTIONS[name]
    for action, text in enumerate(ACTIONS[name]):
        assert (encoding.action(text), str(encoding.move(np.int64(action)))) == (action, text)


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_layout_is_permanent(name):
    encoding = Encoding(bowers.find_ruleset(name)())
    cards, further, phases, size = LAYOUTS[name]
    zones = f"{ZONES} {further}".split()
    assert [str(zone) for zone in encoding.zones] == zones
    assert [f"play {card}" for card in encoding.cards] == ACTIONS[name][-cards:]
    assert (list(encoding.phases), encoding.size) == (phases.split(), size)
    assert list(encoding.shapes.items()) == [
        ("dealer", (2,)),
        ("turn", (2,)),
        ("maker", (2,)),
        ("trump", (4,)),
        ("phase", (len(phases.split()),)),
        ("scores", (2,)),
        ("tricks_won", (2,)),
        ("upcard", (cards,)),
        ("led", (cards,)),
        ("counts", (len(zones),)),
        ("seen", (len(zones), cards)),
        ("covers", (cards,)),
        ("lacks", (2, cards)),
        ("play_order", (cards,)),
        ("moves", (2, len(ACTIONS[name]))),
    ]


def test_settings_do_not_change_the_encoding():
    usual = Encoding(bowers.Tableau())
    other = Encoding(bowers.Tableau(target=1, stick_the_dealer=False, with_bowers=False))
    assert (other.shapes, other.rules.all_moves) == (usual.shapes, usual.rules.all_moves)


def as_documented(encoding, view):
    """Follow the manual's table, using only a view's public interface."""
    rules, cards, sides = view.rules, encoding.cards, (view.player, 1 - view.player)
    zones = list(view.zones)
    if view.player == 1:
        twins = [zone._replace(owner={0: 1, 1: 0}.get(zone.owner)) for zone in zones]
        zones = [twin if twin in zones else zone for zone, twin in zip(zones, twins, strict=True)]
    moved = [(card, t.target) for event in view.events for t in event.transfers for card in t.cards]
    last_seen, plays = dict(moved), [card for card, zone in moved if zone == PLAYED]
    lacks = {(event.player, card) for event in view.events for card in event.lacks}
    moves = {(event.player, event.move) for event in view.events}
    deal = view.events[0].transfers
    tops = [[t.cards[0] for t in deal if str(t.target) == f"face-up:{p}"] for p in (0, 1)]
    covers = {
        top
        for p in (0, 1)
        for top, pile in zip(tops[p], view.piles[p], strict=True)
        if pile.covered
    }
    parts = [
        [view.dealer == side for side in sides],
        [view.turn == side for side in sides],
        [view.maker == side for side in sides],
        [str(view.trump) == suit for suit in "CDHS"],
        [view.phase == phase for phase in encoding.phases],
        [min(view.scores[side] / rules.target, 1) for side in sides],
        [view.tricks_won[side] / rules.tricks for side in sides],
        [card == view.upcard for card in cards],
        [card == view.led for card in cards],
        [view.zones[zone].count / len(cards) for zone in zones],
        [last_seen.get(card) == zone for zone in zones for card in cards],
        [card in covers for card in cards],
        [(side, card) in lacks for side in sides for card in cards],
        [(plays.index(card) + 1) / len(cards) if card in plays else 0 for card in cards],
        [(side, move) in moves for side in sides for move in rules.all_moves],
    ]
    return np.concatenate(parts, dtype=np.float32)


@each_ruleset
def test_an_observation_is_as_the_manual_says(variant):
    rules, rng = variant(target=4), random.Random(1)
    encoding = Encoding(rules)
    for dealer in (0, 1):
        deck = rng.sample(rules.deck, len(rules.deck))
        start = bowers.new_game(rules, decks=[deck], dealer=dealer, scores=(1, 3))
        for state in random_hand(start, rng):
            for view in (bowers.view(state, 0), bowers.view(state, 1)):
                assert encoding.observe(view).tolist() == as_documented(encoding, view).tolist()
                legal = [move in view.legal_moves for move in rules.all_moves]
                assert encoding.mask(view).tolist() == legal


def test_a_taken_upcard_stays_where_it_was_last_seen():
    rules = bowers.FiveCard()
    encoding = Encoding(rules)
    start = dealt(rules, nondealer="JH JD AH 9S TC", dealer="9C QC KC AC AS", upcard="9H")
    state = play(start, "order-up, discard 9H")

    def row(player, zone):
        seen = encoding.split(encoding.observe(bowers.view(state, player)))["seen"]
        marks = seen[[str(each) for each in encoding.zones].index(zone)]
        return " ".join(str(encoding.cards[index]) for index in marks.nonzero()[0])

    assert (row(0, "hand:0"), row(0, "hand:1"), row(0, "discards:1")) == (
        "TC JD JH AH 9S",
        "9H",
        "",
    )
    assert (row(1, "hand:0"), row(1, "hand:1"), row(1, "discards:0")) == (
        "9C QC KC AC AS",
        "",
        "9H",
    )


@each_ruleset
def test_an_observation_does_not_depend_on_unseen_cards(variant):
    encoding, told_apart = Encoding(variant()), 0
    for player, *states in hand_with_twin(variant(), random.Random(2)):
        mine, twin = (encoding.observe(bowers.view(state, player)) for state in states)
        assert np.array_equal(mine, twin)
        theirs, twin = (encoding.observe(bowers.view(state, 1 - player)) for state in states)
        told_apart += not np.array_equal(theirs, twin)
    assert told_apart


def test_scores_are_clipped_at_the_target_either_way():
    class Costly(bowers.FiveCard):
        scoring = {0: Points(maker=-30, defender=30)}

    rules = Costly()
    *_, end = random_hand(bowers.new_game(rules, seed=0), random.Random(0))
    encoding = Encoding(rules)
    scores = encoding.split(encoding.observe(bowers.view(end, end.maker)))["scores"]
    assert scores.tolist() == [-1, 1]


def test_a_game_that_has_no_deck_yet_shows_only_its_dealer():
    encoding = Encoding(variants.Market())
    observation = encoding.observe(bowers.view(bowers.new_game(encoding.rules, decks=[]), 0))
    assert observation.nonzero()[0].tolist() == [1]


def test_a_plug_in_numbers_its_moves_as_it_declares_them():
    encoding = pickle.loads(pickle.dumps(Encoding(Wager())))
    assert [encoding.action(move) for move in (Stake(9), "stake 1", Stake(3))] == [30, 31, 32]
    assert repr(encoding) == f"Encoding({Wager()!r})"


TABLEAU_VIEW = bowers.view(bowers.new_game(bowers.Tableau(), seed=0), 0)


@pytest.mark.parametrize(
    ("method", "argument", "error", "message"),
    [
        ("move", 54, bowers.IllegalMoveError, "no action 54.*from 0 to 53"),
        ("move", -1, bowers.IllegalMoveError, "no action -1"),
        ("move", 1.0, TypeError, "must be an integer"),
        ("action", bowers.Alone(), bowers.RulesetError, "'alone' has no action id"),
        ("action", "play 7C", bowers.RulesetError, "'play 7C' has no action id"),
        ("action", 3, TypeError, "a Move or its text"),
        ("observe", bowers.new_game(bowers.FiveCard(), seed=0), TypeError, "expected a View"),
        ("mask", TABLEAU_VIEW, bowers.RulesetError, "the view is of Tableau"),
        ("split", np.zeros(3), ValueError, r"\(570,\), not \(3,\)"),
    ],
)
def test_bad_input_is_named(method, argument, error, message):
    with pytest.raises(error, match=message):
        getattr(Encoding(bowers.FiveCard()), method)(argument)
