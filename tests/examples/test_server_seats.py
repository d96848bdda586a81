"""Seats and names at the example server."""

import pytest

from tests.examples.serving import (
    bearer,
    scenes,
    seated_game,
    send,
    sit,
    watch_path,
)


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
