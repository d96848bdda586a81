"""A plug-in's hooks and values behave alike whether or not the library is compiled."""

import copy
import pickle

import attrs
import numpy as np
import pytest

import bowers
from bowers import FiveCard, IllegalMoveError, Pass, Ruleset, RulesetError
from bowers.rules import (
    COVERED,
    FACE_UP,
    HAND,
    STOCK,
    UPCARD,
    CallRound,
    DealerDiscard,
    DiscardDown,
    OrderRound,
    Phase,
    Points,
    TrickPlay,
)
from tests.helpers import dealt, legal, play

PHASES = [Phase, OrderRound, CallRound, DealerDiscard, DiscardDown, TrickPlay]
COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


def with_phases(*phases, **members):
    return type("House", (FiveCard,), {"phases": lambda _: phases, **members})()


def opening(**hooks):
    """Start a game whose first phase offers a pass, and has the given hooks."""
    usual = {"name": "first", "draws": 1, "legal_moves": lambda *_: [Pass()]}
    return dealt(with_phases(type("First", (Phase,), usual | hooks)(), *FiveCard().phases()))


class Tuned(TrickPlay):
    def __init__(self, follow_suit):
        self.follow_suit = follow_suit


class Slotted(CallRound):
    __slots__ = ("level",)


@attrs.frozen
class Valued(Phase):
    level: int


@pytest.mark.parametrize("again", COPIES)
def test_a_phase_keeps_its_attributes_when_copied(again):
    slotted = Slotted()
    slotted.level = 3
    assert again(Tuned(follow_suit=False)).follow_suit is False
    assert again(slotted).level == again(Valued(3)).level == 3
    assert [type(again(kind())) for kind in PHASES] == PHASES


@pytest.mark.parametrize("kind", [*PHASES, type("Mine", (TrickPlay,), {})])
def test_a_phase_refuses_arguments_that_it_would_ignore(kind):
    with pytest.raises(TypeError, match="takes no arguments"):
        kind(follow_suit=False)
    with pytest.raises(TypeError, match="takes no arguments"):
        kind(1)


def test_a_phase_leaves_arguments_to_a_mixin():
    class Level:
        def __init__(self, level):
            self.level = level

    assert type("Mixed", (TrickPlay, Level), {})(level=2).level == 2


def test_an_instance_may_clear_follow_suit():
    rules = with_phases(CallRound(), Tuned(follow_suit=False))
    state = dealt(rules, nondealer="AH", dealer="9H 9C TC QC KC", upcard="9D")
    assert len(legal(play(state, "call S, play AH"))) == 5


@pytest.mark.parametrize("answer", [None, 0, "", np.False_])
def test_any_false_answer_means_no_revoke(answer):
    state = opening(is_revoke=lambda *_: answer, explain=lambda *_: answer)
    with pytest.raises(IllegalMoveError, match="you may pass") as caught:
        bowers.apply(state, bowers.Play(bowers.view(state, 0).hand[0]), player=0)
    assert type(caught.value) is IllegalMoveError


def test_an_explanation_need_not_be_a_str():
    with pytest.raises(IllegalMoveError, match=r"cannot order-up: H$"):
        play(opening(explain=lambda *_: bowers.Suit.HEARTS), "order-up")


@pytest.mark.parametrize("one", [1, True, np.int64(1), np.True_, 1.0])
def test_a_player_may_be_any_kind_of_one(one):
    state = opening(begin=lambda *_: one, apply=lambda *_: one)
    assert [repr(each.turn) for each in (state, play(state, "pass"))] == ["1", "1"]


def test_the_table_takes_numpys_values():
    def begin(self, table):
        table.draw(STOCK, HAND[0], np.int64(1), shown=np.True_)
        table.set_maker(np.int8(1))
        return None if table.last(Pass, np.int64(0)) else 0

    state = opening(begin=begin)
    assert (state.maker, len(bowers.view(state, 1).events[0].transfers[-1].cards)) == (1, 1)


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"begin": lambda *_: "0"}, "must return player 0, player 1 or None, not '0'"),
        ({"legal_moves": lambda *_: None}, "`legal_moves` must return some moves, not None"),
        ({"all_moves": lambda *_: None}, "`all_moves` must return some moves, not None"),
        ({"begin": lambda _, t: t.count("hand")}, "expected one Zone"),
        ({"begin": lambda _, t: t.cards(HAND)}, "expected one Zone"),
        ({"begin": lambda _, t: t.draw(STOCK, HAND[0], "1")}, "count must be an integer"),
        ({"begin": lambda _, t: t.move_all(UPCARD, HAND[0], shown=1)}, "shown must be True or"),
        ({"begin": lambda _, t: t.discard("9C")}, "expected a Card"),
        ({"begin": lambda _, t: t.show_void(["9C"])}, "expected a Card"),
        ({"begin": lambda _, t: t.last(Pass())}, "expected a class of move"),
        ({"begin": lambda _, t: t.last(Pass, "0")}, "player must be an integer"),
        ({"begin": lambda _, t: t.card_moves(Pass, HAND[0])}, "expected a kind of CardMove"),
        ({"begin": lambda _, t: t.set_trump("H")}, "trump must be a Suit"),
        ({"begin": lambda _, t: copy.copy(t)}, "cannot be copied"),
    ],
)
def test_a_wrong_type_in_a_hook_gets_our_own_words(hooks, message):
    with pytest.raises(TypeError, match=message):
        opening(**hooks)


@pytest.mark.parametrize("call", [bowers.legal_moves, lambda state: bowers.apply(state, "pass")])
def test_a_wrong_state_gets_our_own_words(call):
    with pytest.raises(TypeError, match=r"^expected a State, not 3$"):
        call(3)


def test_points_may_be_numpys_integers():
    rules = with_phases(CallRound(), TrickPlay(), score=lambda *_: (np.int64(3), np.int64(0)))
    state = play(dealt(rules, upcard="9D"), "call S")
    while state.turn is not None:
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    assert repr(state.scores) == "(3, 0)"


def public_values():
    state = bowers.play_game(bowers.Tableau(target=1), [bowers.bots.RandomBot()] * 2, seed=1)
    seen, leading = bowers.view(state, 0), play(dealt(bowers.Tableau()), "call H")
    return [
        state, seen, state.rules, state.results[0], seen.events, seen.tricks, seen.piles,
        dict(seen.zones), tuple(bowers.history(state)), bowers.solve(leading), leading.position_key,
        bowers.JOKER, bowers.JOKER.rank, bowers.Concealed(bowers.Discard), Points(1, 2), HAND,
        bowers.house_rules.FarmersHand(ace_no_face=True), FiveCard(house_rules="joker"),
    ]  # fmt: skip


@pytest.mark.parametrize("again", COPIES)
def test_every_public_value_copies_and_pickles(again):
    values = public_values()
    assert [again(value) for value in values] == values


def test_discarding_down_counts_covered_cards():
    class TakeUp(Phase):
        name = "take-up"

        def begin(self, table):
            table.move_all(UPCARD, HAND[table.dealer])

    class ThreePiles(Ruleset):
        deck, scoring, tricks = FiveCard.deck, FiveCard.scoring, 11
        layout = [(COVERED, 3), (FACE_UP, 3), (HAND, 5), (UPCARD, 1)]

        def phases(self):
            return OrderRound(), CallRound(), TakeUp(), DiscardDown(), TrickPlay()

    state = play(dealt(ThreePiles()), "order-up")
    assert (state.phase, state.turn, len(legal(state))) == ("discard", 1, 6)
    assert play(state, legal(state)[0]).phase == "play"


def test_a_draw_counts_face_up_and_covered_cards():
    class OnePile(bowers.variants.Draw):
        layout = [(COVERED, 1), (FACE_UP, 1), (HAND, 3), (UPCARD, 1)]

    state = play(
        dealt(OnePile(), nondealer="9C", upcard="9D"), "pass, pass, call S, discard 9C, draw"
    )
    assert len(bowers.view(state, 0).hand) == 3


def test_a_phase_must_say_how_many_cards_it_draws():
    with pytest.raises(RulesetError, match="`draws` as a number"):
        opening(draws="1")
