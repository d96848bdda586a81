"""The example server and client, as real processes talking HTTP on loopback."""

import contextlib
import json
import random
import signal
import socket
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait

import httpx
import pytest

import bowers
from tests.examples.serving import (
    EXAMPLE,
    eventually,
    first_worker_paused,
    from_release_1_2,
    importing_from,
    is_alive,
    replace,
    running,
    serving,
    stored,
    with_plug_ins,
)
from tests.helpers import FURTHER, MAIN


def client(http, *arguments):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return running("client.py", http.base_url, *arguments, "--pause", 0.01, **streams)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "games.sqlite"


@pytest.fixture(scope="module")
def http(database):
    with serving(database) as http:
        yield http


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def seated_game(http, **settings):
    """Start a game, and return its id and each player's headers."""
    game = http.post("/games", json=settings).json()["game"]
    seats = [http.post(f"/games/{game}/seats").json() for _ in range(2)]
    assert [seat["player"] for seat in seats] == [0, 1]
    return game, [bearer(seat["token"]) for seat in seats]


def send(http, game, seat, move, **more):
    return http.post(f"/games/{game}/moves", json={"move": str(move), **more}, headers=seat)


def bot_game(http, **settings):
    """Start a game against a bot, and return its id and the person's headers."""
    game = http.post("/games", json=settings).json()["game"]
    return game, bearer(http.post(f"/games/{game}/seats").json()["token"])


def scenes(http, path, seat=None, **query):
    return http.get(f"{path}/scenes", params=query, headers=seat).json()["scenes"]


def watch_path(http, game):
    return "/watch/" + http.get(f"/games/{game}").json()["watch"]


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


def test_a_watch_key_takes_no_seat_and_an_invitation_shows_no_card(http):
    game = http.post("/games", json={}).json()["game"]
    invitation = http.get(f"/games/{game}").json()
    key = invitation["watch"]
    assert set(invitation) == {"rules", "names", "bot", "watch", "scores", "winner"}
    assert game not in http.get(f"/watch/{key}/scenes").text
    assert http.post(f"/games/{key}/seats").status_code == 404
    assert http.get(f"/watch/{game}/scenes").status_code == 404
    assert http.get(f"/games/{game}/scenes").status_code == 401
    assert http.get(f"/games/{game}/scenes", headers=bearer(key)).status_code == 403
    assert http.post(f"/watch/{key}/resignation").status_code == 404


def test_a_move_chosen_from_an_old_scene_is_refused_though_it_is_legal(http, database):
    game, seats = seated_game(http)
    assert send(http, game, seats[0], "pass", cursor=1).is_success
    assert send(http, game, seats[1], "pass", cursor=2).is_success
    before = stored(database, game)
    assert "moved on" in send(http, game, seats[0], "pass", cursor=1).json()["detail"]
    assert stored(database, game) == before
    assert send(http, game, seats[0], "pass", cursor=3).is_success


def sit(http, game, **body):
    # JSON's escapes carry even text that is not valid Unicode.
    headers = {"Content-Type": "application/json"}
    return http.post(f"/games/{game}/seats", content=json.dumps(body), headers=headers)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("\x1f", "U+001F"),
        ("Bo\x1f", "U+001F"),
        ("B\no", "U+000A"),
        ("\u202eoB", "U+202E"),
        ("\u200b", "U+200B"),
        ("\ud800", "name"),
        ("   ", "blank"),
        ("\u3164", "blank"),
        ("\u200d\ufe0f", "blank"),
        ("Bo  Peep", "one ordinary space"),
        ("x" * 25, "at most 24"),
        (" You", "its own player"),
        ("Y\u200dou", "its own player"),
        ("Zoë", "the other seat"),
        ("ZOE\u0308", "the other seat"),
        ("Z\u043eë\ufe0f", "the other seat"),
        ("player 1", "the other seat"),
    ],
    ids=ascii,
)
def test_a_name_that_would_mislead_is_refused_with_the_reason(http, name, reason):
    game = http.post("/games", json={}).json()["game"]
    assert sit(http, game, name="Zoë").is_success
    refusal = sit(http, game, name=name)
    assert refusal.status_code == 422
    assert reason in refusal.json()["detail"]
    assert http.get(f"/games/{game}").json()["names"] == ["Zoë", None]


@pytest.mark.parametrize(
    "name", ["<b>Zoë", "ßeta", "de la Cruz", "JD", "李", "कुमार", "a\\x07", "👩\u200d🚀"], ids=ascii
)
def test_a_name_is_shown_as_it_was_typed(http, name):
    game = http.post("/games", json={}).json()["game"]
    send(http, game, bearer(sit(http, game, name=f"{name} ").json()["token"]), "pass")
    (shown,) = scenes(http, watch_path(http, game))
    assert shown["seats"][0]["name"] == name
    assert shown["log"][1]["text"] == f"{name} passes."


def test_nobody_takes_the_name_of_a_bot_or_of_an_opponent_who_may_give_none(http):
    game = http.post("/games", json={"bot": 5}).json()["game"]
    assert sit(http, game, name="Expert bot").status_code == 422
    game = http.post("/games", json={}).json()["game"]
    assert sit(http, game, name="Player 2").status_code == 422


def test_asking_for_a_seat_again_with_the_same_token_gives_the_same_seat(http):
    game = http.post("/games", json={}).json()["game"]
    assert sit(http, game, token="short").status_code == 422
    for player, token in enumerate(["a" * 32, "b" * 32]):
        answers = [sit(http, game, name=token[0], token=token).json() for _ in range(2)]
        assert answers == [{"player": player, "token": token}] * 2
    assert send(http, game, bearer("a" * 32), "pass").is_success
    assert sit(http, game, token="c" * 32).status_code == 409


def test_a_resigned_game_gives_out_no_seat(http):
    game = http.post("/games", json={}).json()["game"]
    http.post(f"/games/{game}/resignation", headers=bearer(sit(http, game).json()["token"]))
    refusal = sit(http, game)
    assert (refusal.status_code, refusal.json()["detail"]) == (409, "this game is over")


def test_its_host_can_cancel_a_game_only_until_it_is_joined(http):
    game = http.post("/games", json={}).json()["game"]
    host, watch = bearer(sit(http, game).json()["token"]), watch_path(http, game)
    assert http.delete(f"/games/{game}").status_code == 401
    assert http.delete(f"/games/{game}", headers=host).status_code == 204
    assert sit(http, game).status_code == http.get(f"{watch}/scenes").status_code == 404
    game, seats = seated_game(http)
    assert http.delete(f"/games/{game}", headers=seats[0]).status_code == 409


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


def test_a_poll_is_held_until_someone_sits_down_or_moves(http):
    game = http.post("/games", json={}).json()["game"]
    seat, path = bearer(sit(http, game).json()["token"]), f"{watch_path(http, game)}/scenes"

    def news_of(change):
        before = http.get(path).json()
        query = {"stamp": before["scenes"][0]["stamp"], "wait": before["version"]}
        with ThreadPoolExecutor(1) as pool:
            poll = pool.submit(http.get, path, params=query, timeout=15)
            assert not wait([poll], 0.3).done
            change()
            late = http.get(path, params=query, timeout=15)  # This one has news waiting for it.
            assert poll.result().json() == late.json()
        return late.json()

    assert news_of(lambda: sit(http, game, name="Bo"))["names"] == ["Player 1", "Bo"]
    (step,) = news_of(lambda: send(http, game, seat, "pass"))["scenes"]
    assert [entry["text"] for entry in step["log"]] == ["Player 1 passes."]


@pytest.mark.posix
def test_ctrl_c_answers_the_held_polls_and_stops_the_server_quietly(tmp_path):
    with serving(tmp_path / "games.sqlite") as http, ThreadPoolExecutor(1) as pool:
        path = f"{watch_path(http, seated_game(http)[0])}/scenes"
        query = {"wait": http.get(path).json()["version"]}
        poll = pool.submit(http.get, path, params=query, timeout=15)
        assert not wait([poll], 0.5).done
        http.server.send_signal(signal.SIGINT)
        assert poll.result().is_success
        assert "Traceback" not in http.log.read()


def test_memory_holds_only_the_games_that_were_used_last(tmp_path):
    script = """
import gc, pathlib, bowers, store
games = store.Store(pathlib.Path("games.sqlite"), most_hands=3)
ids = [games.add(bowers.new_game(bowers.FiveCard()), None, None) for _ in range(9)]
for game in ids:
    games.move(games.game(game), 0, "pass")
print(sum(isinstance(thing, store.Game) for thing in gc.get_objects()))
print(games.game(ids[-1]) is games.game(ids[-1]), games.game(ids[0]).state.turn)
"""
    options = {"cwd": tmp_path, "env": importing_from(EXAMPLE), "text": True}
    printed = subprocess.check_output([sys.executable, "-c", script], **options)
    assert printed.split() == ["3", "True", "1"]


def test_killing_the_server_loses_no_move_that_it_has_confirmed(tmp_path):
    database, confirmed = tmp_path / "games.sqlite", {}

    def play(http, game, seats):
        view = http.get(f"/games/{game}/view", headers=seats[0]).json()
        moves = confirmed[game]
        state = stored(database, game)
        kept = [step.move for step in bowers.history(state)]
        assert view == json.loads(bowers.view(state, 0).to_json())
        assert kept[: len(moves)] == moves
        assert len(kept) <= len(moves) + 1  # One more may have been saved and not yet confirmed.
        moves[:] = kept
        with contextlib.suppress(httpx.TransportError):
            for _ in range(1000):
                move = bowers.legal_moves(state)[-1]
                assert send(http, game, seats[state.turn], move).is_success
                moves.append(move)
                state = bowers.apply(state, move)

    with serving(database) as http:
        games = [seated_game(http, target=1000) for _ in range(3)]
        confirmed.update({game: [] for game, _ in games})
    for enough in (15, 30, 35):
        with serving(database) as http, ThreadPoolExecutor(len(games)) as pool:
            players = [pool.submit(play, http, *game) for game in games]
            while min(map(len, confirmed.values())) < enough and not wait(players, 0.01).done:
                pass
            http.server.kill()
            for player in players:
                player.result()
    for game, moves in confirmed.items():
        assert len(moves) >= 35
        assert [step.move for step in bowers.history(stored(database, game))][: len(moves)] == moves


def test_shorthand_and_a_revoke_are_kept_as_the_moves_that_they_made(http, database):
    rules = bowers.FiveCard(illegal_play_penalty=True)
    deal = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC QC KC TH", "upcard": "9H"}
    decks = [bowers.stack_deck(rules, **deal)] * 2
    game, seats = seated_game(http)
    replace(database, game, state := bowers.new_game(rules, decks=decks))
    for move in ("order up", "9c", "right bower", "play TC"):
        assert send(http, game, seats[state.turn], move).is_success
        state = bowers.apply(state, move)
    assert len(state.results) == 1
    assert stored(database, game) == state


@pytest.mark.posix
def test_only_its_owner_can_read_the_database_even_an_old_one(http, database, tmp_path):
    from_release_1_2(old := tmp_path / "games.sqlite")
    old.chmod(0o644)
    with serving(old):
        assert [stat.S_IMODE(file.stat().st_mode) for file in (database, old)] == [0o600] * 2


def test_a_large_body_is_refused_before_it_is_sent(http):
    with socket.create_connection((http.base_url.host, http.base_url.port), timeout=30) as line:
        line.sendall(b"POST /games HTTP/1.1\r\nHost: x\r\nContent-Length: 100000000\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_body_can_have_4096_bytes_and_no_more(http, in_chunks):
    def post(size):
        body = b"{}".ljust(size)
        content = iter([body[:3000], body[3000:]]) if in_chunks else body
        return http.post("/games", content=content, headers={"Content-Type": "application/json"})

    assert post(4096).status_code == 201
    assert post(4097).status_code == 413
    assert "4096 bytes" in post(4097).json()["detail"]


def test_the_pages_files_have_their_types_whatever_the_system_says(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\nfor end in '.js', '.css': mimetypes.add_type('text/plain', end)"
    )
    with serving(tmp_path / "games.sqlite", env=importing_from(tmp_path)) as http:
        for file, kind in [("main.js", "text/javascript"), ("page.css", "text/css")]:
            assert http.get(f"/page/{file}").headers["Content-Type"].startswith(kind)


def test_an_installed_house_rule_is_offered_and_a_broken_plug_in_stops_nothing(tmp_path):
    with serving(tmp_path / "games.sqlite", env=with_plug_ins(tmp_path)) as http:
        first, *others = http.get("/choices").json()["variants"]
        assert {"name": "club", "title": "Club", "about": "As we play it."} in first["house_rules"]
        assert "broken" not in [variant["name"] for variant in others]
        game, seats = seated_game(http, house_rules=["club"])
        assert send(http, game, seats[0], "pass").is_success


@pytest.mark.parametrize("level", [4, 5])
def test_a_bot_holds_back_a_forced_move_for_its_full_time(http, database, level):
    """A busy machine can only lengthen this. benchmarks/server.py compares it with other moves."""
    rules = bowers.FiveCard()
    deal = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC QC KC AC", "upcard": "9H"}
    state = bowers.new_game(rules, decks=[bowers.stack_deck(rules, **deal)])
    game, seat = bot_game(http, bot=level)
    replace(database, game, bowers.apply(bowers.apply(state, "order-up"), "discard 9C"))
    start = time.monotonic()
    send(http, game, seat, "play JH")
    eventually(lambda: scenes(http, f"/games/{game}", seat)[0]["moves"])
    assert time.monotonic() - start >= 0.8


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


@pytest.mark.posix
def test_a_thinking_bot_ends_with_the_server_begins_again_and_holds_up_no_other_game(tmp_path):
    database = tmp_path / "games.sqlite"

    def has_answered(game, seat):
        return scenes(http, f"/games/{game}", seat)[0]["cursor"] > 2

    with serving(database) as http:
        first, second = bot_game(http, bot=3), bot_game(http, bot=3)
        send(http, *first, "pass")
        with first_worker_paused(http.server):
            children = http.server.children()
            http.server.kill()
    eventually(lambda: not any(map(is_alive, children)))
    with serving(database) as http:
        assert not has_answered(*first)
        with first_worker_paused(http.server):
            send(http, *second, "pass")
            eventually(lambda: has_answered(*second))
        eventually(lambda: has_answered(*first))


def test_a_database_from_release_1_2_opens_with_its_games_and_seats(tmp_path):
    games = from_release_1_2(database := tmp_path / "games.sqlite")
    names = {
        "friends": ["Ann", "Zoë"],
        "bot": ["Player 1", "Casual bot"],
        "unjoined": ["Cy", None],
        "resigned": ["Di", "Ed"],
        "twins": ["Flo", "Player 2"],
        "unprintable": ["Player 1", "Player 2"],
    }
    with serving(database) as http:
        for label, old in games.items():
            path = f"/games/{old['game']}"
            about = http.get(path).json()
            assert about["names"] == names[label]
            assert about["watch"] == old.get("watch", about["watch"])
            for token, seen in zip(old["tokens"], old["views"], strict=True):
                view = http.get(f"{path}/view", headers=bearer(token)).json()
                assert {key: view[key] for key in seen} == seen
            assert scenes(http, f"/watch/{about['watch']}")
        resigned = games["resigned"]
        found = http.get(f"/watch/{resigned['watch']}/corrections").json()
        assert found == {"corrections": resigned["corrections"]}
    with serving(database) as http:
        assert sit(http, games["unjoined"]["game"]).json()["player"] == 1
        for old in (games["friends"], games["bot"]):
            turn = old["views"][0]["turn"]
            move = old["views"][turn]["legal_moves"][0]
            assert send(http, old["game"], bearer(old["tokens"][turn]), move).is_success
        eventually(lambda: scenes(http, f"/watch/{games['bot']['watch']}")[0]["log"][-1]["player"])
