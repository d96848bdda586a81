"""Leaving the example server running: its file, its limits, and being stopped."""

import contextlib
import json
import signal
import socket
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import bowers
from tests.examples.serving import (
    EXAMPLE,
    bearer,
    bot_game,
    eventually,
    first_worker_paused,
    from_release_1_2,
    httpx,
    importing_from,
    is_alive,
    replace,
    scenes,
    seated_game,
    send,
    serving,
    sit,
    stored,
    watch_path,
)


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


@pytest.mark.parametrize("level", [4, 5])
def test_a_bot_holds_back_a_forced_move_for_its_full_time(http, database, level):
    """A busy machine can only lengthen this. benchmarks/server.py compares it with other moves."""
    rules = bowers.FiveCard()
    deal = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC QC KC AC", "upcard": "9H"}
    state = bowers.new_game(rules, decks=[bowers.stack_deck(rules, **deal)])
    state = bowers.apply(bowers.apply(state, "order-up"), "discard 9C")
    game, seat = bot_game(http, bot=level)
    for _ in range(2):  # The first reply may be late only because a worker has to start.
        replace(database, game, state)
        start = time.monotonic()
        assert send(http, game, seat, "play JH").is_success  # The bot's only trump is the nine.
        eventually(lambda: scenes(http, f"/games/{game}", seat)[0]["moves"])
        assert time.monotonic() - start >= 0.8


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
