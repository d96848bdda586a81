"""A view holds all that its player has seen, and nothing else."""

import gc
import itertools
import pickle
import random
import re
import types

import pytest

import bowers
from bowers.bots import EquilibriumBot, ExpertBot, HeuristicBot
from bowers.rules import DISCARDS
from tests.helpers import dealt, each_variant, play
from tests.views.eyewitness import cards_seen, observations
from tests.views.games import penalty_on_and_off, playout, shuffled


def turns_of(state):
    """List who moved and how, calling a revoke by that name."""
    return [
        (step.player, str(step.move))
        if step.move in bowers.legal_moves(step.before)
        else (step.player, f"revoke {step.move.card}")
        for step in bowers.history(state)
    ]


def replayed(rules, deck, dealer, turns):
    """Play the same turns on another deck, or return None if they do not fit it."""
    state = bowers.new_game(rules, decks=[deck], dealer=dealer)
    for _, text in turns:
        move = bowers.parse_move(text.replace("revoke", "play"))
        if (move in bowers.legal_moves(state)) == text.startswith("revoke"):
            return None
        try:
            state = bowers.apply(state, move)
        except bowers.IllegalMoveError:
            return None
    return state


def every_form(seen):
    return seen, hash(seen), seen.to_json(), repr(seen), str(seen), pickle.dumps(seen)


def refusals(state, player, moves):
    answers = []
    for move in moves:
        try:
            bowers.apply(state, move, player=player)
        except bowers.IllegalMoveError as error:
            answers.append((move, type(error), error.args, vars(error)))
    return answers


@each_variant
@penalty_on_and_off
def test_swapping_unseen_cards_changes_nothing_that_a_player_is_given(variant, penalty):
    rules, rng = variant(illegal_play_penalty=penalty), random.Random(variant.name)
    compared = noticed = 0
    for dealer in (0, 1, 0):
        deck = shuffled(rules, rng)
        states = playout(bowers.new_game(rules, decks=[deck], dealer=dealer), rng)
        all_turns = turns_of(states[-1])
        for length, player in itertools.product(range(len(states)), (0, 1)):
            state, turns = states[length], all_turns[:length]
            log = observations(rules.name, deck, dealer, turns, player)
            unseen = sorted(set(deck) - cards_seen(log))
            if len(unseen) < 2:
                continue
            one, other = rng.sample(unseen, 2)
            swap = {one: other, other: one}
            swapped = [(p, " ".join(swap.get(w, w) for w in move.split())) for p, move in turns]
            twin = replayed(rules, [swap.get(card, card) for card in deck], dealer, swapped)
            if twin is None:
                continue
            assert every_form(bowers.view(twin, player)) == every_form(bowers.view(state, player))
            tries = [f"{verb} {card}" for verb in ("play", "discard") for card in swap]
            assert refusals(twin, player, tries) == refusals(state, player, tries)
            compared += 1
            noticed += bowers.view(twin, 1 - player) != bowers.view(state, 1 - player)
    assert compared >= 20
    assert noticed >= 5


@each_variant
@penalty_on_and_off
def test_views_are_equal_exactly_when_the_player_saw_the_same(variant, penalty):
    rules, rng = variant(illegal_play_penalty=penalty), random.Random(1)
    deck = shuffled(rules, rng)
    pairs = set()
    for _ in range(25):
        near = deck.copy()  # Nearly the same deal and choices, so that histories differ little.
        i, j = rng.sample(range(len(deck)), 2)
        near[i], near[j] = near[j], near[i]
        states = playout(bowers.new_game(rules, decks=[near]), random.Random(rng.randrange(3)))
        for player in (0, 1):
            log = observations(rules.name, near, 1, turns_of(states[-1]), player)
            for length, state in enumerate(states, 1):
                pairs.add(((player, *log[:length]), bowers.view(state, player)))
    assert len({log for log, _ in pairs}) == len({seen for _, seen in pairs}) == len(pairs) > 100


@each_variant
@penalty_on_and_off
def test_a_view_shows_exactly_the_cards_that_its_player_has_seen(variant, penalty):
    rules, rng = variant(illegal_play_penalty=penalty), random.Random(2)
    for dealer in (0, 1, 0, 1):
        deck = shuffled(rules, rng)
        states = playout(bowers.new_game(rules, decks=[deck], dealer=dealer), rng)
        for player in (0, 1):
            log = observations(rules.name, deck, dealer, turns_of(states[-1]), player)
            for length, state in enumerate(states, 1):
                seen, expected = bowers.view(state, player), cards_seen(log[:length])
                moved = [t.cards for event in seen.events for t in event.transfers]
                assert {str(card) for cards in moved for card in cards} == expected
                assert set(re.findall(r"\b[7-9TJQKA][CDHS]\b", f"{seen} {seen!r}")) <= expected


def reachable(root):
    """Walk all the data that an object refers to, leaving out code."""
    found, waiting = {}, [root]
    while waiting:
        item = waiting.pop()
        if id(item) in found or isinstance(item, type | types.ModuleType | types.FunctionType):
            continue
        found[id(item)] = item
        waiting += gc.get_referents(item)
    return found.values()


def secrets_in(root, seed):
    """Name the kinds of secret that an object leads to."""
    kinds = set()
    for item in reachable(root):
        if type(item).__name__ in ("State", "Position", "Deal", "Shoe"):
            kinds.add("state")
        elif type(item) in (int, str, bytes) and str(seed) in repr(item):
            kinds.add("seed")
        elif type(item) in (tuple, list) and len(item) == len(root.rules.deck):
            is_pack = all(type(x) is int and x < 32 for x in item) and len(set(item)) == len(item)
            if is_pack and list(item) != sorted(item):
                kinds.add("deck")
    return kinds


@each_variant
@penalty_on_and_off
def test_no_reference_leads_from_a_view_to_a_state_deck_or_seed(variant, penalty):
    seed = 2**127 + 12345
    game = bowers.new_game(variant(illegal_play_penalty=penalty), seed=seed)
    state = playout(game, random.Random(3), hands=2)[-2]
    assert secrets_in(state, seed) == {"state", "deck", "seed"}
    for player in (0, 1):
        seen = bowers.view(state, player)
        assert secrets_in(seen, seed) == set()
        assert secrets_in(pickle.loads(pickle.dumps(seen)), seed) == set()


def test_nothing_that_bots_and_environments_remember_about_a_ruleset_is_a_state():
    pytest.importorskip("pyspiel")
    from bowers.adapters import openspiel, vector

    rules, seed = bowers.FiveCard(target=1), 2**127 + 12345
    bowers.play_game(rules, (ExpertBot(effort=2), EquilibriumBot()), seed=seed)
    vector.VectorEnv(rules, 2, seed=seed, opponent=HeuristicBot()).reset()
    openspiel.load_game(rules).new_initial_state()
    assert secrets_in(bowers.view(bowers.new_game(rules, seed=seed), 0), seed) == set()


@each_variant
def test_a_view_is_the_same_whatever_the_later_decks(variant):
    seeded = bowers.new_game(variant(), seed=5)
    guess = bowers.sample(bowers.view(seeded, 0), random.Random(0))
    assert guess != seeded
    assert every_form(bowers.view(guess, 0)) == every_form(bowers.view(seeded, 0))


def test_only_the_dealer_knows_and_remembers_their_discard():
    start = dealt(bowers.FiveCard(), nondealer="AS KS QS JS TS", dealer="9C TC 9S AH KH")
    nine, ten = (play(start, f"order-up, discard {card}, play AS") for card in ("9C", "TC"))
    assert bowers.view(nine, 0) == bowers.view(ten, 0)
    assert bowers.view(nine, 1) != bowers.view(ten, 1)
    assert str(bowers.view(nine, 0).events[2].move) == "discard ??"
    assert str(bowers.view(nine, 1).events[2].move) == "discard 9C"
    assert bowers.view(ten, 1).zones[DISCARDS[1]].cards == bowers.parse_cards("TC")


def test_the_order_in_which_a_hand_was_dealt_does_not_show():
    rest = {"dealer": "9C TC 9S AH KH", "upcard": "9D"}
    one = dealt(bowers.FiveCard(), nondealer="AS KS QS JS TS", **rest)
    other = dealt(bowers.FiveCard(), nondealer="TS QS AS JS KS", **rest)
    assert every_form(bowers.view(one, 0)) == every_form(bowers.view(other, 0))


def test_an_earlier_hands_hidden_cards_stay_hidden():
    rules = bowers.FiveCard(stick_the_dealer=False)
    first, second = (
        bowers.new_game(rules, decks=[bowers.stack_deck(rules, seed=seed), rules.deck])
        for seed in (1, 2)
    )
    passes = "pass, pass, pass, pass"
    views = [bowers.view(play(state, passes), 0) for state in (first, second)]
    assert every_form(views[0]) == every_form(views[1])


@pytest.mark.parametrize("player", [0, 1])
def test_nobody_sees_under_a_lead_until_the_trick_is_complete(player):
    holdings = {"nondealer_face_up": "AS", "dealer_face_up": "9S"}
    led = play(dealt(bowers.Tableau(), nondealer_covered="KD", **holdings), "call H, play AS")
    assert "KD" not in bowers.view(led, player).to_json()
    assert bowers.view(led, player).piles[0][0] == bowers.Pile(None, covered=True)
    answered = bowers.view(play(led, "play 9S"), player)
    assert answered.piles[0][0] == bowers.Pile(bowers.parse_card("KD"), covered=False)
