import pickle
import random

import pytest

import bowers
from bowers import Dummy, FiveCard, IllegalMoveError, RevokeError, Tableau, variants
from tests.game.deals import five_card, rigged
from tests.helpers import play, random_hand

LED = "order-up, discard TD, play AH"


def refusal(state, move, **asker):
    asker.setdefault("player", state.turn)
    with pytest.raises(bowers.EuchreError) as caught:
        bowers.apply(state, move, **asker)
    return caught.value


def facts(error):
    return type(error), error.args, vars(error), error.__cause__, error.__context__


@pytest.mark.parametrize("penalty", [False, True])
@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("pass", "call S", "in the order phase you may pass or order-up"),
        ("pass", "play JD", "in the order phase you may pass or order-up"),
        ("order-up", "play 9C", "in the discard phase you may discard 9C, TC, TD, JD, 9H or 9S"),
        ("order-up", "discard AS", "you do not hold it; you may discard 9C, TC, TD, JD, 9H or 9S"),
        (LED, "pass", "in the play phase you may play JD or 9H"),
        (LED, "discard 9C", "in the play phase you may play JD or 9H"),
        (LED, "play AS", "you do not hold it; you may play JD or 9H"),
        (LED, "play AH", "you do not hold it; you may play JD or 9H"),
        (LED, "play 7H", "you do not hold it; you may play JD or 9H"),
    ],
)
def test_what_is_no_revoke_is_always_refused_with_what_would_be_right(moves, move, reason, penalty):
    state = play(five_card(FiveCard(illegal_play_penalty=penalty)), moves)
    error = refusal(state, move)
    assert (type(error), str(error)) == (IllegalMoveError, f"cannot {move}: {reason}")
    assert (str(error.move), error.legal_moves) == (move, bowers.legal_moves(state))


def test_a_revoke_is_refused_while_the_penalty_is_off():
    error = refusal(play(five_card(), LED), "play 9C")
    assert type(error) is RevokeError
    assert str(error) == (
        "cannot play 9C: JD is the left bower, a heart now, and hearts were led, "
        "so you must play JD or 9H"
    )


def test_a_revoke_is_never_listed_even_when_it_is_penalised():
    state = play(five_card(FiveCard(illegal_play_penalty=True)), LED)
    assert [str(move) for move in bowers.legal_moves(state)] == ["play JD", "play 9H"]


@pytest.mark.parametrize("move", ["play 9C", "pass", "gibberish"])
def test_an_error_survives_pickling(move):
    error = refusal(play(five_card(), LED), move)
    assert facts(pickle.loads(pickle.dumps(error))) == facts(error)


@pytest.mark.parametrize("move", ["play JD", "play 9C", "play KH", "gibberish", None, 7])
def test_a_move_out_of_turn_is_refused_unread_and_never_penalised(move):
    state = play(five_card(FiveCard(illegal_play_penalty=True)), LED)
    error = refusal(state, move, player=0)
    assert type(error) is IllegalMoveError
    assert str(error) == "it is player 1's turn, so player 0 cannot move"
    assert (error.move, error.legal_moves) == (None, ())


@pytest.mark.parametrize("player", [2, -1, 10**5000], ids=["2", "-1", "huge"])
def test_there_are_only_two_players(player):
    assert "players are 0 and 1, not" in str(refusal(five_card(), "pass", player=player))


@pytest.mark.parametrize("player", [None, 0, 1, -1])
@pytest.mark.parametrize(("target", "reason"), [(1, "is over"), (10, "awaits a deck")])
def test_nobody_moves_after_the_last_hand(target, reason, player):
    state = rigged(FiveCard(target=target), [0] * 5, "order-up, discard TH")
    error = refusal(state, bowers.Pass(), player=player)
    assert f"the game {reason}" in str(error)
    assert (type(error), error.move, error.legal_moves) == (IllegalMoveError, bowers.Pass(), ())


class Shout(bowers.Move):
    verb = "a" * 10_000


@pytest.mark.parametrize("move", [bowers.Move(), bowers.Concealed(bowers.Discard), Shout()])
def test_a_move_of_no_game_is_refused_briefly(move):
    error = refusal(play(five_card(), "order-up"), move)
    assert type(error) is IllegalMoveError
    assert len(str(error)) < 200


@pytest.mark.parametrize("penalty", [False, True])
@pytest.mark.parametrize(
    ("variant", "seen", "moves", "player"),
    [
        (FiveCard, {"dealer": "JD 9C TC 9S TD", "upcard": "9H"}, "pass, pass, pass", 1),
        (FiveCard, {"dealer": "JD 9C TC 9S TD", "upcard": "9H"}, "order-up", 1),
        (FiveCard, {"dealer": "JD 9C TC 9S TD", "upcard": "9H", "nondealer": "AH"}, LED, 1),
        (FiveCard, {"nondealer": "AH 9C TC 9S AS", "upcard": "9H", "dealer": "TD"}, LED, 0),
        (Dummy, {"nondealer": "JH JD AH AS AC", "upcard": "TH"}, "pass, pass, call S", 0),
        (
            Tableau,
            {
                "dealer": "JD KC AC QD",
                "dealer_face_up": "9S 9D TD TS",
                "nondealer_face_up": "AS KS AD KD",
            },
            "call H, play AS",
            1,
        ),
    ],
)
def test_an_error_does_not_depend_on_hidden_cards(variant, seen, moves, player, penalty):
    rules = variant(illegal_play_penalty=penalty)
    decks = [bowers.stack_deck(rules, seed=seed, **seen) for seed in range(6)]
    twins = [play(bowers.new_game(rules, decks=[deck]), moves) for deck in decks]
    assert len({bowers.view(twin, player) for twin in twins}) == 1

    def answer(state, move):
        try:
            bowers.apply(state, move, player=player)
        except IllegalMoveError as error:
            return facts(error)
        return "accepted"

    for move in rules.all_moves:
        first, *others = (answer(twin, move) for twin in twins)
        assert others == [first] * 5


def test_a_double_click_does_not_show_the_dealers_hand():
    state = play(five_card(), "order-up")
    error = refusal(state, "order-up", player=None)
    assert str(error) == (
        "cannot order-up: it is not legal for player 1 in the discard phase; "
        "pass player= to apply for the full reason"
    )
    assert (error.move, error.legal_moves) == (bowers.OrderUp(), bowers.legal_moves(state))
    assert error.__context__ is error.__cause__ is None


def test_a_revoke_by_nobody_in_particular_is_still_a_revoke():
    assert type(refusal(play(five_card(), LED), "play 9C", player=None)) is RevokeError


def test_a_typing_slip_is_explained_to_either_player():
    assert "moves look like 'pass'" in str(refusal(five_card(), "pas", player=None))


@pytest.mark.parametrize(
    "rules",
    [
        Dummy(),
        Tableau(house_rules=["must-hold-trump"]),
        variants.Market(house_rules=["farmers-hand", "must-hold-trump"]),
        variants.Draw(),
    ],
    ids=lambda rules: rules.name,
)
def test_without_a_player_an_error_is_alike_in_games_that_the_other_seat_cannot_tell_apart(rules):
    rng = random.Random(1)
    tries = [
        *rules.all_moves,
        *map(str, rules.deck),
        "h",
        "draw 2",
        "play left bower",
        "9C TC",
        "?",
    ]
    for state in list(random_hand(bowers.new_game(rules, seed=1), rng))[:-1][:14]:
        seen = bowers.view(state, 1 - state.turn)
        twins = [state, *(bowers.sample(seen, rng) for _ in range(2))]
        for move in tries:
            texts = set()
            for twin in twins:
                try:
                    bowers.apply(twin, move)
                except bowers.EuchreError as error:
                    texts.add(str(error))
            assert len(texts) <= 1


def test_a_refusal_can_name_the_players():
    error = refusal(five_card(), "pass", player=1)
    assert error.to_text(["Ann", "Bob\a"]) == "it is Ann's turn, so Bob\\x07 cannot move"
    assert (
        pickle.loads(pickle.dumps(error)).to_text(["A", "B"]) == "it is A's turn, so B cannot move"
    )
    assert error.to_text() == str(error)
    assert "not legal for Ann" in refusal(five_card(), "draw", player=None).to_text(["Ann", "Bob"])
