import copy
import pickle

import attrs
import pytest

import bowers
from bowers import Call, Concealed, Discard, Play, Suit, parse_card, parse_move

MOVES = {
    "pass": bowers.Pass(),
    "order-up": bowers.OrderUp(),
    "call H": Call(Suit.HEARTS),
    "call S": Call(Suit.SPADES),
    "discard QS": Discard(parse_card("QS")),
    "alone": bowers.Alone(),
    "take-dummy": bowers.TakeDummy(),
    "play QS": Play(parse_card("QS")),
    "play JH": Play(parse_card("JH")),
    "keep": bowers.Keep(),
    "swap": bowers.Swap(),
    "draw": bowers.DrawCards(),
    "take QS": bowers.Take(parse_card("QS")),
}
each_move = pytest.mark.parametrize(("text", "move"), MOVES.items(), ids=list(MOVES))


@each_move
def test_a_move_reads_back_from_its_text(text, move):
    assert str(move) == text
    assert parse_move(text) == move


@each_move
def test_a_move_equals_no_other(text, move):
    assert [name for name, other in MOVES.items() if other == move] == [text]


@each_move
def test_a_move_survives_pickling_and_copying(text, move):
    assert {move, pickle.loads(pickle.dumps(move)), copy.deepcopy(move)} == {MOVES[text]}


@each_move
def test_a_move_is_frozen(text, move):
    with pytest.raises(AttributeError):
        move.card = parse_card("9C")


def test_a_copied_move_can_be_played():
    state = bowers.apply(bowers.new_game(bowers.Tableau(), seed=1), "call H")
    move = bowers.legal_moves(state)[-1]
    assert bowers.apply(state, pickle.loads(pickle.dumps(move))) == bowers.apply(state, move)


def test_moves_work_in_match_statements():
    def describe(move):
        match move:
            case bowers.Pass():
                return "nothing"
            case Call(Suit.HEARTS):
                return "hearts"
            case Play(card):
                return card
        return None

    texts = ["pass", "order-up", "call H", "call S", "play JH", "discard QS"]
    expected = ["nothing", None, "hearts", None, parse_card("JH"), None]
    assert [describe(MOVES[text]) for text in texts] == expected


@pytest.mark.parametrize("kind", [Call, Play, Discard, bowers.Take])
def test_a_move_is_not_built_from_text(kind):
    with pytest.raises(TypeError, match="parse_move reads text"):
        kind("JH")


def test_a_concealed_move_shows_only_its_verb():
    assert str(Concealed(Discard)) == "discard ??"


def test_moves_sort_by_verb_and_then_by_their_fields():
    @attrs.frozen
    class Bid(bowers.Move):
        verb = "bid"
        tricks: int | None

    texts = ["call C", "call S", "order-up", "pass", "play 9C", "play TC", "play AC", "play 9D"]
    moves = [Bid(7), Bid(10), Bid(None), *map(bowers.parse_move, texts)]
    assert sorted(set(moves)) == sorted(moves[3:] + moves[:3]) == moves
    assert Bid(7) <= Bid(7) < bowers.Pass()
    with pytest.raises(TypeError):
        sorted([bowers.Pass(), "pass"])
