"""A scene has all that a screen needs, and nothing that its watcher has not seen."""

import copy
import itertools
import json
import pickle
import random
import re
import typing
from collections import Counter

import jsonschema
import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, scene
from bowers.rules import HouseRule, Phase
from tests.helpers import FURTHER, HOUSE, MAIN, ROOT, dealt, each_variant, play
from tests.plugins.stretching import STRETCHING, before_play
from tests.views.eyewitness import cards_seen, observations
from tests.views.games import penalty_on_and_off, playout, shuffled
from tests.views.test_secrecy import replayed, turns_of

WATCHERS = (0, 1, None)
LENIENT = {"illegal_play_penalty": True, "stick_the_dealer": False}
RULESETS = [cls() for cls in MAIN + FURTHER + STRETCHING] + HOUSE + [Tableau(**LENIENT)]
each_ruleset = pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
VALIDATOR = jsonschema.Draft202012Validator(bowers.scene_schema())


def game(rules, hands=3):
    """Return the states of a few hands, the last of which is resigned unless somebody has won."""
    rng = random.Random(rules.name)
    states = playout(bowers.new_game(rules, seed=5), rng, hands)
    if not states[-1].is_over:
        states += playout(states[-1], rng)[1:-1][:3]
        states.append(bowers.resign(states[-1], 1))
    return states


def texts(cards):
    return " ".join(card["text"] for card in cards)


def opening():
    return dealt(FiveCard(), nondealer="AH KS QS TS 9S", dealer="JD 9C TC QC AD", upcard="9H")


@each_ruleset
def test_every_scene_is_plain_json_that_fits_the_schema(rules):
    states = game(rules, hands=1)
    for number, state in enumerate(states):
        shown = [scene(state, watcher, since=max(number - 1, 0)) for watcher in WATCHERS]
        shown.append(bowers.reveal(state).scene(since=number))
        assert json.loads(json.dumps(shown)) == shown
        for each in shown:
            VALIDATOR.validate(each)
    VALIDATOR.validate(scene(states[-1], 0, since=0))


def test_schema_and_type_and_manual_have_the_same_keys():
    schema = bowers.scene_schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8").split("## Scenes")[1]

    def compare(kind, node):
        node = node.get("anyOf", [node])[0]
        node = node.get("items", node)
        node = schema["$defs"][node["$ref"].split("/")[-1]] if "$ref" in node else node
        if typing.is_typeddict(kind):
            keys = typing.get_type_hints(kind)
            assert kind is getattr(bowers, kind.__name__)
            assert list(keys) == node["required"] == list(node["properties"])
            assert [key for key in keys if f"`{key}`" not in manual] == []
            return 1 + sum(compare(keys[key], node["properties"][key]) for key in keys)
        return sum(compare(inner, node) for inner in typing.get_args(kind))

    assert compare(bowers.Scene, schema) > len(schema["$defs"])


@pytest.mark.parametrize(
    "damage",
    [
        {"turn": 2},
        {"hand": 0},
        {"seats": []},
        {"stamp": 7},
        {"why_not": {"JH": None}},
        {"log": [{}]},
    ],
)
def test_schema_refuses_what_is_not_a_scene(damage):
    assert VALIDATOR.is_valid(scene(opening(), 0))
    assert not VALIDATOR.is_valid(scene(opening(), 0) | damage)


@each_variant
@penalty_on_and_off
def test_swapping_unseen_cards_never_changes_a_scene(variant, penalty):
    rules, rng = variant(illegal_play_penalty=penalty), random.Random(variant.name)
    compared = Counter()
    for dealer in (0, 1):
        deck = shuffled(rules, rng)
        states = playout(bowers.new_game(rules, decks=[deck], dealer=dealer), rng)
        all_turns = turns_of(states[-1])
        for length, watcher in itertools.product(range(len(states)), WATCHERS):
            state, turns = states[length], all_turns[:length]
            seen = [cards_seen(observations(rules.name, deck, dealer, turns, p)) for p in (0, 1)]
            known = seen[0] & seen[1] if watcher is None else seen[watcher]
            shown = scene(state, watcher)
            assert set(re.findall(r"\b[7-9TJQKA][CDHS]\b", json.dumps(shown))) == known
            unseen = sorted(set(deck) - known)
            chosen = rng.sample(unseen, min(len(unseen), rng.choice([2, 9])))
            swap = dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))
            swapped = [(p, " ".join(swap.get(w, w) for w in move.split())) for p, move in turns]
            twin = replayed(rules, [swap.get(card, card) for card in deck], dealer, swapped)
            if twin is not None and twin != state:
                assert scene(twin, watcher) == shown
                compared[watcher] += 1
    assert min(compared[watcher] for watcher in WATCHERS) >= 3


@pytest.mark.parametrize("rules", [*HOUSE, *(cls() for cls in STRETCHING)], ids=repr)
def test_games_that_look_alike_give_equal_scenes_under_house_rules_and_plug_ins(rules):
    rng, compared = random.Random(0), 0
    for state in playout(bowers.new_game(rules, seed=3), rng)[:-1:2]:
        for player in (0, 1):
            twin = bowers.sample(bowers.view(state, player), rng)
            compared += bowers.reveal(twin).zones != bowers.reveal(state).zones
            assert scene(twin, player) == scene(state, player)
            assert scene(twin, None) == scene(state, None)
    assert compared


@each_ruleset
@pytest.mark.parametrize("watcher", WATCHERS)
def test_polling_at_any_intervals_gives_the_log_of_asking_once(rules, watcher):
    states, rng = game(rules), random.Random(0)
    whole = scene(states[-1], watcher, since=0)
    for chance in (1, 0.3, 0.05):
        log, cursor = [], 0
        for state in [state for state in states if rng.random() < chance] + states[-1:]:
            shown = scene(state, watcher, since=cursor)
            log, cursor = log + shown["log"], shown["cursor"]
        assert (log, cursor) == (whole["log"], len(whole["log"]))
    moves = [entry["player"] for entry in whole["log"] if entry["kind"] == "move"]
    assert moves == [step.player for step in bowers.history(states[-1])]


@each_ruleset
def test_transfers_alone_lead_to_the_table_that_is_shown(rules):
    for state in game(rules, hands=1):
        shown, lying = bowers.reveal(state).scene(), {}
        for transfer in (each for entry in shown["log"] for each in entry["transfers"]):
            assert transfer["unseen"] == 0
            for card in transfer["cards"]:
                assert lying.get(card["text"], "deck") == transfer["source"]
                lying[card["text"]] = transfer["target"]
        zones = [*shown["zones"], *(zone for seat in shown["seats"] for zone in seat["zones"])]
        table = [(card, zone["id"]) for zone in zones for card in zone["cards"]]
        for trick in filter(None, [*shown["tricks"], shown["trick"]]):
            table += [(card, "played") for card in trick["cards"]]
        for player, seat in enumerate(shown["seats"]):
            table += [(pile["top"], f"face-up:{player}") for pile in seat["piles"]]
            table += [(pile["under"], f"covered:{player}") for pile in seat["piles"]]
        assert sorted((card["text"], place) for card, place in table if card) == sorted(
            lying.items()
        )
        assert len(lying) == len(rules.deck)


@each_ruleset
def test_each_card_in_reach_has_a_move_or_a_reason(rules):
    for state, player in itertools.product(game(rules, hands=1), (0, 1)):
        shown, seen = scene(state, player), bowers.view(state, player)
        assert sorted(m["text"] for m in shown["moves"]) == sorted(map(str, seen.legal_moves))
        reach = {str(card) for card in (*seen.hand, *seen.face_up[player])}
        assert set(shown["why_not"]) == reach - {move["card"] for move in shown["moves"]}


def test_left_bower_is_marked_and_its_holder_is_told_why_it_must_be_played():
    shown = scene(play(opening(), "order-up, discard 9H, play AH"), 1)
    hand, discards = shown["seats"][1]["zones"]
    assert (texts(hand["cards"]), hand["kind"]) == ("JD QC TC 9C AD", "hand")
    assert (texts(discards["cards"]), discards["kind"]) == ("9H", "aside")
    assert hand["cards"][0] == {
        "text": "JD",
        "name": "jack of diamonds",
        "rank": "J",
        "suit": "♦",
        "colour": "red",
        "trump": True,
        "title": "left bower",
    }
    assert (hand["cards"][2]["rank"], hand["cards"][2]["colour"]) == ("10", "black")
    assert shown["moves"] == [
        {"text": "play JD", "label": "Play the jack of diamonds", "card": "JD", "meaning": ""}
    ]
    assert shown["why_not"]["AD"] == (
        "The jack of diamonds is the left bower, a heart now, and hearts were led, so you must "
        "play the jack of diamonds."
    )
    assert shown["trump"] == {"name": "hearts", "suit": "♥", "colour": "red"}
    assert (texts(shown["trick"]["cards"]), shown["trick"]["leader"]) == ("AH", 0)
    assert [(seat["name"], seat["roles"], seat["bids"]) for seat in shown["seats"]] == [
        ("Your opponent", ["maker"], ["Order up hearts"]),
        ("You", ["dealer"], []),
    ]
    assert (shown["status"], shown["goal"]) == ("Your turn: play a card.", "Playing to 10")


def test_spectator_sees_no_hand_and_no_discard_and_has_no_move():
    shown = scene(play(opening(), "order-up, discard 9C"), None)
    zones = [zone for seat in shown["seats"] for zone in seat["zones"]]
    assert [(zone["id"], zone["cards"], zone["unseen"]) for zone in zones] == [
        ("hand:0", [], 5),
        ("hand:1", [], 5),
        ("discards:1", [], 1),
    ]
    assert [entry["text"] for entry in shown["log"]] == [
        "Player 1 deals. The upcard is the nine of hearts.",
        "Player 0 orders up hearts. Player 1 picks up the nine of hearts.",
        "Player 1 discards a card.",
    ]
    assert (shown["player"], shown["moves"], shown["why_not"]) == (None, [], {})


def test_hands_last_move_stays_in_the_log_after_the_next_deal():
    tricks = "AH, JD, AD, 9S, 9H, TS, QC, QS, TC, KS"
    ended = play(opening(), f"order-up, discard 9C, {tricks}")
    shown = scene(bowers.deal(ended, FiveCard.deck), 0, since=12)
    last, deal = shown["log"]
    assert last == scene(ended, 0)["log"][-1]
    assert (texts(last["trick"]["cards"]), last["trick"]["winner"]) == ("TC KS", 1)
    result = last["result"]
    assert (result["tricks"], result["points"], result["scores"]) == ([0, 5], [0, 2], [0, 2])
    assert last["text"].endswith(result["text"])
    assert "euchred" in result["text"]
    assert (last["hand"], deal["hand"], deal["kind"], deal["player"]) == (1, 2, "deal", 0)
    assert (scene(ended, 0)["hand"], scene(ended, 0)["status"]) == (1, "Waiting for a deck.")
    assert (shown["hand"], shown["cursor"]) == (2, 14)


def test_default_log_is_the_current_hand_as_narrate_tells_it():
    for state in game(Dummy())[:-1]:
        told = [entry["text"] for entry in scene(state, 1, names=["Ann", "Bo"])["log"]]
        assert tuple(told) == bowers.narrate(bowers.view(state, 1), names=["Ann", "Bo"])


class Overcall(Phase):
    """The maker goes alone, and the dealer then takes the hand from them."""

    name = "overcall"

    def all_moves(self, deck):
        return [bowers.Alone()]

    def legal_moves(self, table):
        return [bowers.Alone()]

    def apply(self, table, move):
        table.set_maker(table.turn)
        return None if table.step else table.dealer


def test_entry_does_not_change_when_the_maker_does():
    state = play(dealt(before_play(Overcall())(), upcard="9C"), "pass, pass, call H, alone")
    entry = scene(state, 0)["log"][4]
    assert (entry["text"], entry["bid"]) == ("You go alone.", "Go alone")
    assert scene(play(state, "alone"), 0)["log"][4] == entry


@pytest.mark.parametrize("moves", [None, "pass", "pass, pass, pass, pass"])
def test_resigning_adds_one_entry_whenever_it_happens(moves):
    rules = FiveCard(stick_the_dealer=False)
    state = play(dealt(rules), moves) if moves else bowers.new_game(rules, decks=[])
    before, after = (scene(each, 0, since=0) for each in (state, bowers.resign(state, 1)))
    *earlier, last = after["log"]
    assert (earlier, after["cursor"]) == (before["log"], before["cursor"] + 1)
    assert (last["kind"], last["player"], last["result"]) == ("resignation", 1, None)
    assert last["text"] == after["status"] == "Your opponent resigns. You win the game."
    assert (after["winner"], after["turn"]) == (0, None)
    VALIDATOR.validate(after)


def test_loaded_record_has_the_same_log_and_a_samples_begins_with_its_own_hand():
    state = game(FiveCard())[-2]
    assert scene(bowers.loads(bowers.dumps(state)), 0, since=0) == scene(state, 0, since=0)
    real = scene(state, 0)
    imagined = scene(bowers.sample(bowers.view(state, 0), random.Random(0)), 0, since=0)
    assert imagined == real | {"cursor": len(real["log"]), "stamp": imagined["stamp"]}
    assert imagined["cursor"] != real["cursor"]


def test_changing_a_scene_changes_no_other():
    shown = scene(opening(), 0)
    kept = copy.deepcopy(shown)
    shown["seats"][0]["zones"][0]["cards"][0]["name"] = "mine"
    assert shown["log"] == kept["log"]
    assert scene(opening(), 0) == kept


@pytest.mark.parametrize("name", ["You", "you", " YOU "])
def test_only_the_viewers_own_seat_is_addressed_as_you(name):
    lost, names = bowers.resign(opening(), 0), ["Ann", name]
    assert scene(lost, 1, names=names)["status"] == "Ann resigns. You win the game."
    told = f'Ann resigns. "{name.strip()}" wins the game.'
    assert scene(lost, 0, names=names)["status"] == told
    assert scene(lost, None, names=names)["status"] == told
    assert bowers.reveal(lost).scene(names=names)["status"] == told
    assert bowers.narrate(bowers.view(lost, 0), names=names)[-1].endswith(told)
    assert bowers.view(lost, 0).to_text(names=names).endswith(told)


def test_plug_ins_reason_is_shown_as_it_was_written():
    class NoAces(HouseRule):
        amends = (bowers.Play,)

        def narrow(self, table, moves):
            return [move for move in moves if move.card.rank is not bowers.Rank.ACE] or moves

        def explain(self, table, move):
            return "aces wait, AS ever"

    rules = FiveCard(house_rules=[NoAces()])
    state = play(dealt(rules, nondealer="AH KS QS TS 9S", upcard="9H"), "pass, pass, call S")
    assert scene(state, 0)["why_not"] == {"AH": "Aces wait, AS ever."}


def test_revealed_state_equals_its_copies_and_no_other():
    shown = bowers.reveal(opening())
    copies = [copy.copy(shown), copy.deepcopy(shown), pickle.loads(pickle.dumps(shown))]
    assert {shown, *copies, bowers.reveal(opening())} == {shown}
    assert shown != bowers.reveal(play(opening(), "pass"))
    assert shown != opening()


def test_names_stay_text():
    shown = scene(play(opening(), "pass"), None, names=[" <b>{0}%s\n! ", "山田"])
    assert [seat["name"] for seat in shown["seats"]] == ["<b>{0}%s\\n!", "山田"]
    assert shown["log"][-1]["text"] == "<b>{0}%s\\n! passes."


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"since": -1}, ValueError, "since must be from 0 to 1, .* not -1"),
        ({"since": 2}, ValueError, "since must be from 0 to 1, .* not 2"),
        ({"since": "1"}, TypeError, "since must be an integer or a stamp, not '1'"),
        ({"since": True}, TypeError, "since must be an integer"),
        ({"player": 2}, bowers.RulesetError, "player must be 0 or 1"),
        ({"player": 3}, bowers.RulesetError, "player must be 0 or 1"),
        ({"names": "Al"}, TypeError, "names must be a pair"),
        ({"names": ["Al", " "]}, ValueError, "not blank"),
        ({"state": bowers.view(opening(), 0)}, TypeError, "expected a State"),
    ],
)
def test_wrong_argument_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        scene(**{"state": opening(), "player": 0, **arguments})
