"""The example server and client, as real processes talking HTTP on loopback."""

import json
import random
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import bowers
from tests.examples.serving import (
    EXAMPLE,
    bearer,
    bot_game,
    eventually,
    replace,
    running,
    scenes,
    seated_game,
    send,
    serving,
    stored,
    watch_path,
    with_plug_ins,
)
from tests.helpers import FURTHER, MAIN


def client(http, *arguments):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return running("client.py", http.base_url, *arguments, "--pause", 0.01, **streams)


def test_a_whole_game_survives_a_restart_and_each_player_gets_only_their_view(tmp_path):
    database, rng = tmp_path / "games.sqlite", random.Random(0)

    def play_until(http, state, done):
        while not done(state):
            player, move = state.turn, rng.choice(bowers.legal_moves(state))
            state = bowers.apply(state, move)
            answer = send(http, game, seats[player], move)
            assert answer.text == bowers.view(state, player).to_json()
            other = http.get(f"/games/{game}/view", headers=seats[1 - player])
            assert other.text == bowers.view(state, 1 - player).to_json()
        return state

    with serving(database) as http:
        game, seats = seated_game(http, variant="dummy", target=3)
        state = stored(database, game)
        state = play_until(http, state, lambda state: sum(state.tricks_won) == 2)
    with serving(database) as http:
        state = play_until(http, state, lambda state: state.is_over)
        late = send(http, game, seats[0], "pass")
    assert (late.status_code, late.json()["detail"]) == (
        409,
        "the game is over, so nobody can move",
    )
    assert state.rules == bowers.Dummy(target=3)
    assert stored(database, game) == state


def test_each_player_is_told_this_hand_and_the_last_from_their_own_seat(http):
    game, seats = seated_game(http, stick_the_dealer=False)
    url = f"/games/{game}/narration"
    assert http.get(url, headers=seats[0]).json()["last_hand"] == []
    for player in (0, 1, 0, 1, 1):
        send(http, game, seats[player], "pass")
    told = [http.get(url, headers=seat).json() for seat in seats]
    assert [each["hand"][1:] for each in told] == [["Your opponent passes."], ["You pass."]]
    assert told[1]["last_hand"][-1].startswith("You pass. The hand is passed out")
    assert http.get(url).is_client_error


def test_two_example_clients_play_each_other(http, database):
    with client(http, "--variant", "tableau", "--target", 1) as first:
        _, game, token = first.stdout.readline().split()
        with client(http, game) as second:
            endings = [p.communicate(timeout=120)[0].splitlines()[-1] for p in (first, second)]
    state = stored(database, game)
    assert state.rules == bowers.Tableau(target=1)
    scores = "{}-{}".format(*state.scores)
    assert endings[state.winner] == f"player {state.winner} won; the scores are {scores}"
    assert " lost; " in endings[1 - state.winner]
    with client(http, game, token) as back, client(http, game) as third:
        assert back.communicate(timeout=120)[0].splitlines()[-1] == endings[0]
        assert "409" in third.communicate(timeout=120)[0]
        assert (back.returncode, third.returncode) == (0, 1)


def test_of_moves_sent_at_once_exactly_one_is_made(http, database):
    game, seats = seated_game(http, variant="tableau")
    moves = ["pass", "call C", "call D", "call H", "call S"]
    assert send(http, game, seats[0], moves.pop(0)).is_success
    moves *= 3
    together = threading.Barrier(len(moves))

    def call(move):
        together.wait()
        return send(http, game, seats[1], move).status_code

    with ThreadPoolExecutor(len(moves)) as pool:
        statuses = list(pool.map(call, moves))
    assert sorted(statuses) == [200] + [409] * 11
    made = [str(step.move) for step in bowers.history(stored(database, game))]
    assert made == ["pass", moves[statuses.index(200)]]


@pytest.mark.parametrize(
    ("player", "move", "status", "detail"),
    [
        (1, "pass", 409, "it is Player 1's turn"),
        (1, "nonsense", 409, "it is Player 1's turn"),
        (0, "play JH", 409, "you may pass or order-up"),
        (0, "nonsense", 422, "'nonsense' is not a move"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(http, database, player, move, status, detail):
    game, seats = seated_game(http)
    before = stored(database, game)
    response = send(http, game, seats[player], move)
    assert response.status_code == status
    assert detail in response.json()["detail"]
    assert stored(database, game) == before


def test_a_view_or_a_move_takes_a_token_for_that_game(http, database):
    (game, seats), (_, strangers) = seated_game(http), seated_game(http)
    for headers, status in [({}, 401), (bearer("guess"), 403), (strangers[0], 403)]:
        assert http.get(f"/games/{game}/view", headers=headers).status_code == status
        assert send(http, game, headers, "pass").status_code == status
    assert http.get("/games/none/view", headers=seats[0]).status_code == 404
    assert http.post("/games/none/seats").status_code == 404
    assert seats[0]["Authorization"].split()[1].encode() not in database.read_bytes()


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"seed": 1}, "seed"),
        ({"variant": "poker"}, "neither built in nor installed"),
        ({"target": 0}, "target must be from 1"),
        ({"target": "ten"}, "valid integer"),
        ({"house_rules": ["defend-alone"]}, "five-card cannot take defend-alone"),
        ({"house_rules": ["wild-twos"]}, "neither built in nor installed"),
        ({"bot": 6}, "less than or equal to 5"),
    ],
)
def test_a_client_chooses_real_rules_and_never_the_seed(http, body, detail):
    response = http.post("/games", json=body)
    assert response.status_code == 422
    assert detail in response.text


def test_a_body_that_is_not_unicode_is_refused(http):
    headers = {"Content-Type": "application/json"}
    for body in (rb'{"seed": "\ud800"}', b"\xff"):
        assert http.post("/games", content=body, headers=headers).is_client_error


def test_each_game_has_a_long_secret_seed(http, database):
    games = [seated_game(http)[0] for _ in range(2)]
    seeds = {int(json.loads(bowers.dumps(stored(database, game)))["seed"]) for game in games}
    assert len(seeds) == 2
    assert min(seeds) > 2**64


def test_the_choices_are_every_variant_with_the_house_rules_that_it_can_take(http):
    choices = http.get("/choices").json()
    offered = {v["name"]: {rule["name"] for rule in v["house_rules"]} for v in choices["variants"]}
    assert set(offered) >= {variant.name for variant in MAIN + FURTHER}
    assert {"joker", "defend-alone"} <= offered["dummy"]
    assert "defend-alone" not in offered["five-card"]
    assert [level["level"] for level in choices["levels"]] == [1, 2, 3, 4, 5]


def test_the_page_names_no_variant_and_no_other_site(http):
    files = [path for path in (EXAMPLE / "page").iterdir() if path.suffix != ".svg"]
    text = "".join(http.get(f"/page/{path.name}").text for path in files)
    assert http.get("/").text in text
    assert "function beatsOf" in text
    # "draw" is also what the page does to a table.
    names = {*bowers.ruleset_names(), "joker", "upcard", "left bower", "://"} - {"draw"}
    assert [name for name in names if name in text.lower()] == []


def test_each_screen_gets_its_own_scene_of_every_step_however_seldom_it_asks(http, database):
    game, seats = seated_game(http, variant="market", house_rules=["joker"])
    states = [stored(database, game)]
    while not states[-1].results:
        move = bowers.legal_moves(states[-1])[-1]
        assert send(http, game, seats[states[-1].turn], move).is_success
        states.append(bowers.apply(states[-1], move))
    for player, path, seat, names in [
        (0, f"/games/{game}", seats[0], ["you", "Player 2"]),
        (1, f"/games/{game}", seats[1], ["Player 1", "you"]),
        (None, watch_path(http, game), None, ["Player 1", "Player 2"]),
    ]:
        each = [bowers.scene(s, player, names=names, since=n) for n, s in enumerate(states)]
        assert scenes(http, path, seat, since=0) == each
        assert scenes(http, path, seat, since=3) == each[3:]
        assert scenes(http, path, seat, since=each[-1]["cursor"]) == []
        assert scenes(http, path, seat) == [bowers.scene(states[-1], player, names=names, since=0)]
        for since in (-1, 1000):
            assert http.get(f"{path}/scenes?since={since}", headers=seat).status_code == 422


def test_a_move_chosen_from_an_old_scene_is_refused_though_it_is_legal(http, database):
    game, seats = seated_game(http)
    assert send(http, game, seats[0], "pass", cursor=1).is_success
    assert send(http, game, seats[1], "pass", cursor=2).is_success
    before = stored(database, game)
    assert "moved on" in send(http, game, seats[0], "pass", cursor=1).json()["detail"]
    assert stored(database, game) == before
    assert send(http, game, seats[0], "pass", cursor=3).is_success


def test_the_rules_are_described_before_a_game_and_during_it(http):
    settings = {"variant": "dummy", "target": 7, "house_rules": ["joker"]}
    sections = bowers.describe(bowers.Dummy(target=7, house_rules=["joker"]))
    game, seats = seated_game(http, **settings)
    for answer in (
        http.post("/rules", json=settings),
        http.get(f"/games/{game}/rules", headers=seats[1]),
        http.get(f"{watch_path(http, game)}/rules"),
    ):
        assert answer.json() == {"sections": list(map(list, sections))}


def test_a_hint_gives_the_experts_move_and_its_reason(http, database):
    rules = bowers.FiveCard()
    deck = bowers.stack_deck(rules, nondealer="JH JD AH KH QH", upcard="9H")
    game, seat = bot_game(http, bot=1)
    replace(database, game, bowers.new_game(rules, decks=[deck]))
    hint = http.get(f"/games/{game}/hint", headers=seat).json()
    assert hint["move"] == "order-up"
    assert "5.0 tricks, +2.0 points" in hint["reason"]  # The five best trumps make a march.


def test_a_move_is_taken_back_with_the_bots_reply_and_old_stamps_are_refused(http, database):
    game, seat = bot_game(http, bot=1)
    path, start = f"/games/{game}", stored(database, game)
    assert http.post(f"{path}/undo", headers=seat).status_code == 409
    send(http, game, seat, "order-up")
    (old,) = eventually(lambda: [s for s in scenes(http, path, seat) if s["moves"]])
    assert http.post(f"{path}/undo", headers=seat).is_success
    assert stored(database, game) == start

    send(http, game, seat, "pass")
    (new,) = eventually(lambda: [s for s in scenes(http, path, seat) if s["moves"]])
    assert send(http, game, seat, new["moves"][0]["text"], stamp=old["stamp"]).status_code == 409
    assert http.post(f"{path}/undo", json={"stamp": old["stamp"]}, headers=seat).status_code == 409
    news = http.get(f"{path}/scenes", params={"stamp": old["stamp"]}, headers=seat).json()
    assert (news["afresh"], news["scenes"]) == (True, [new])


def test_a_person_cannot_be_played_with_hints_or_undo(http):
    game, seats = seated_game(http)
    send(http, game, seats[0], "pass")
    assert http.post(f"/games/{game}/undo", headers=seats[0]).status_code == 409
    assert http.get(f"/games/{game}/hint", headers=seats[1]).status_code == 409


def test_an_installed_house_rule_is_offered_and_a_broken_plug_in_stops_nothing(tmp_path):
    with serving(tmp_path / "games.sqlite", env=with_plug_ins(tmp_path)) as http:
        first, *others = http.get("/choices").json()["variants"]
        assert {"name": "club", "title": "Club", "about": "As we play it."} in first["house_rules"]
        assert "broken" not in [variant["name"] for variant in others]
        game, seat = bot_game(http, house_rules=["club"], bot=1)
        assert send(http, game, seat, "pass").is_success
        eventually(lambda: scenes(http, f"/games/{game}", seat)[0]["moves"])


def test_every_card_and_the_corrections_are_shown_only_once_the_game_is_over(http, database):
    rules = bowers.FiveCard()
    deck = bowers.stack_deck(rules, nondealer="JH JD AH KH QH", upcard="9S")
    game, seats = seated_game(http)
    replace(database, game, bowers.new_game(rules, decks=[deck]))
    assert send(http, game, seats[0], "order-up").is_success
    watch = watch_path(http, game)
    for route in ("review", "corrections"):
        assert http.get(f"/games/{game}/{route}", headers=seats[0]).status_code == 409
        assert http.get(f"{watch}/{route}").status_code == 409

    assert http.post(f"/games/{game}/resignation", headers=seats[1]).is_success
    assert http.post(f"/games/{game}/resignation", headers=seats[0]).status_code == 409
    steps = http.get(f"{watch}/review").json()["scenes"]
    assert [[e["kind"] for e in step["log"]] for step in steps] == [
        ["deal"],
        ["move"],
        ["resignation"],
    ]
    last = steps[-1]["log"][-1]
    assert (steps[-1]["winner"], last["kind"], last["player"]) == (0, "resignation", 1)
    held = {card["text"] for card in steps[0]["seats"][0]["zones"][0]["cards"]}
    assert held == {"JH", "JD", "AH", "KH", "QH"}
    (found,) = eventually(lambda: http.get(f"{watch}/corrections").json()["corrections"])
    assert (found["cursor"], found["made"], found["better"]) == (1, "order-up", "pass")


def test_a_bot_plays_the_example_client_and_nobody_can_take_its_seat(http, database):
    game = http.post("/games", json={"bot": 1, "target": 1}).json()["game"]
    with client(http, game) as person:
        assert "player 0 " in person.communicate(timeout=120)[0].splitlines()[-1]
    assert stored(database, game).is_over
    assert http.post(f"/games/{game}/seats").status_code == 409
