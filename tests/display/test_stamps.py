"""A stamp names one state of one watcher's log."""

import json
import random
import subprocess
import sys

import pytest

import bowers
from bowers import Dummy, FiveCard, scene
from tests.helpers import dealt, each_variant, play
from tests.views.games import playout, random_move

WATCHERS = (0, 1, None)
each_watcher = pytest.mark.parametrize("watcher", WATCHERS)
LAX = FiveCard(stick_the_dealer=False)


def stamp(state, watcher):
    return scene(state, watcher)["stamp"]


def ordered_up(**more):
    cards = {"nondealer": "AH KS QS TS 9S", "dealer": "JD 9C TC QC AD", "upcard": "9H"}
    deck = bowers.stack_deck(FiveCard(), seed=0, **cards)
    return play(bowers.new_game(FiveCard(), decks=[deck, FiveCard.deck], **more), "order-up")


@each_variant
@each_watcher
def test_stamps_are_equal_exactly_when_logs_are(variant, watcher):
    rng = random.Random(variant.name)
    rules = variant(stick_the_dealer=False, illegal_play_penalty=True)
    state, pairs = bowers.new_game(rules, seed=1), set()
    for _ in range(70):
        if state.is_over or (state.results and rng.random() < 0.4):
            state = bowers.undo(state)
        elif rng.random() < 0.05:
            state = bowers.resign(state, rng.randrange(2))
        else:
            state = bowers.apply(state, random_move(state, rng))
        shown = scene(state, watcher, since=0)
        pairs.add((shown["stamp"], json.dumps(shown["log"])))
    stamps, logs = zip(*pairs, strict=True)
    assert len(set(stamps)) == len(set(logs)) == len(pairs) > 5


def test_stamp_changes_when_the_cursor_returns_to_an_old_number():
    start = dealt(FiveCard(), upcard="9H")
    stale, fresh = (scene(play(start, move), 1) for move in ("order-up", "pass"))
    assert stale["cursor"] == fresh["cursor"]
    assert stale["stamp"] != fresh["stamp"]


def test_a_discard_in_an_earlier_hand_changes_the_stamp_of_its_player_alone():
    tricks = "AH, JD, AD, 9S, 9H, TS, QC, QS"
    one = play(ordered_up(), f"discard 9C, {tricks}")
    other = play(ordered_up(), f"discard TC, {tricks}")
    assert [stamp(one, w) == stamp(other, w) for w in WATCHERS] == [True, False, True]
    # These hands end alike, with a last card that nobody has to show.
    rules = FiveCard(illegal_play_penalty=True)
    deck = bowers.stack_deck(
        rules, nondealer="AH KS QS TS 9S", dealer="JD 9C TC QC AD", upcard="9H"
    )
    start = bowers.new_game(rules, decks=[deck, rules.deck])
    one, other = (play(start, f"order-up, discard {c}, AH, AD, pass") for c in ("9C", "TC"))
    assert bowers.view(one, 1) == bowers.view(other, 1)
    assert [stamp(one, w) == stamp(other, w) for w in WATCHERS] == [True, False, True]


def test_unseen_cards_of_earlier_and_later_hands_never_change_a_stamp():
    decks = [
        bowers.stack_deck(LAX, nondealer="AH KS QS TS 9S", upcard="9H", seed=n) for n in (1, 2)
    ]
    one, other = (
        play(bowers.new_game(LAX, decks=[deck, LAX.deck, deck]), "pass, pass, pass, pass, pass")
        for deck in decks
    )
    assert [scene(one, w) == scene(other, w) for w in WATCHERS] == [True, False, True]


@each_watcher
def test_polling_by_stamp_gives_the_log_of_asking_once(watcher):
    rng = random.Random(0)
    states = playout(bowers.new_game(Dummy(), seed=0), rng, hands=4)
    states.append(bowers.resign(states[-1], 0))
    for chance in (1, 0.2, 0.02):
        shown = scene(states[0], watcher)
        log = shown["log"]
        for state in [state for state in states if rng.random() < chance] + states[-1:]:
            shown = scene(state, watcher, since=shown["stamp"])
            log += shown["log"]
        assert log == scene(states[-1], watcher, since=0)["log"]


def test_stamps_of_a_game_that_waits_for_decks_lead_on():
    empty = bowers.new_game(LAX, decks=[])
    waiting = play(bowers.deal(empty, LAX.deck), "pass, pass, pass, pass")
    last = bowers.deal(waiting, LAX.deck)
    assert len(scene(last, 0, since=stamp(empty, 0))["log"]) == 6
    assert [entry["kind"] for entry in scene(last, 0, since=stamp(waiting, 0))["log"]] == ["deal"]
    given_up = scene(bowers.resign(waiting, 0), 0, since=stamp(waiting, 0))
    assert [entry["kind"] for entry in given_up["log"]] == ["resignation"]


def test_stamp_that_the_game_never_passed_through_gives_the_whole_hand():
    second = play(bowers.new_game(LAX, seed=0), "pass, pass, pass, pass")
    state = play(second, "pass")
    undone = [play(second, "order-up"), play(state, "pass"), bowers.resign(state, 0)]
    undone.append(play(bowers.new_game(LAX, seed=0), "order-up"))
    for since in [
        *(stamp(each, 0) for each in undone),
        stamp(state, 1),
        "",
        "x",
        "9" * 5000 + "-a",
    ]:
        assert scene(state, 0, since=since) == scene(state, 0)


def test_stamp_survives_saving_in_another_process_and_ignores_names():
    state = playout(bowers.new_game(Dummy(), seed=0), random.Random(0), hands=3)[-4]
    code = "import bowers; s = bowers.loads(input()); print(bowers.scene(s, 1)['stamp'])"
    told = subprocess.check_output(
        [sys.executable, "-c", code], input=json.dumps(json.loads(bowers.dumps(state))), text=True
    )
    assert told.strip() == stamp(state, 1) == scene(state, 1, names=["Ann", "Bo"])["stamp"]
    assert len(told) < 32
