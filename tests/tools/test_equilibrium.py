from random import Random

import numpy as np
import pytest

import bowers
from bowers import Call, FiveCard, OrderUp, Pass, Rank, Suit
from bowers.bots import EquilibriumBot
from bowers.bots._equilibrium import strategy as stored
from bowers.bots._equilibrium.strategy import SHIPPED, Strategy, read_strategy
from tests.helpers import dealt
from tools.equilibrium.__main__ import PAGE, main
from tools.equilibrium.chance import deal
from tools.equilibrium.packing import file_of, share_out, strategy_of
from tools.equilibrium.page import page
from tools.equilibrium.response import worth_of
from tools.equilibrium.shared import mixes, model, situations
from tools.equilibrium.strategy import GUESS, hashed, write_policy
from tools.equilibrium.training import Training

RULES = FiveCard(target=1)


@pytest.fixture(scope="module")
def shipped():
    return hashed(read_strategy(SHIPPED))


def suit_number(suit, upcard):
    return list(Suit).index(suit) ^ list(Suit).index(upcard.suit)


def number(card, upcard, trump=None):
    """Number a card as the model's docstring says, taking its rank as a trump from the engine."""
    if trump is None:
        return 8 * suit_number(card.suit, upcard) + card.rank.value - Rank.NINE.value
    if RULES.suit_of(card, trump) is trump:
        return 6 - RULES.ranking(trump)[trump].index(card)
    return 8 * (list(Suit).index(card.suit) ^ list(Suit).index(trump)) + card.rank.value - 9


def mask(cards, upcard, trump=None):
    return sum(1 << number(card, upcard, trump) for card in cards)


def move_number(move, seen):
    match move:
        case Pass():
            return model.PASS
        case OrderUp():
            return model.BID
        case Call(suit):
            return 8 * suit_number(suit, seen.upcard) + model.BID
    return number(move.card, seen.upcard, seen.trump)


def side_by_side(seed):
    """Play a random hand in the engine and in the model. Player 0 is the nondealer in both."""
    state, rng = bowers.new_game(RULES, seed=seed), Random(seed)
    views = [bowers.view(state, seat) for seat in (0, 1)]
    public = model.opening(number(views[0].upcard, views[0].upcard))
    holdings = [mask(seen.hand, seen.upcard) for seen in views]
    while not state.is_over:
        yield state, public, holdings
        move = rng.choice(bowers.legal_moves(state))
        same = move_number(move, bowers.view(state, state.turn))
        holdings = [model.holding_after(public, seat, holdings[seat], same) for seat in (0, 1)]
        state, public = bowers.apply(state, move), model.public_after(public, same)
    yield state, public, holdings


def test_the_model_agrees_with_the_engine_on_turns_hands_moves_and_points():
    margins = set()
    for seed in range(200):
        *steps, (end, last, _) = side_by_side(seed)
        margin = end.scores[0] - end.scores[1]
        assert (model.margin(last, 0), model.margin(last, 1)) == (margin, -margin)
        margins.add(margin)
        for state, public, holdings in steps:
            seen, holding = bowers.view(state, state.turn), holdings[state.turn]
            assert public.turn == state.turn
            assert holding & model.HAND_BITS == mask(seen.hand, seen.upcard, seen.trump)
            moves = sum(1 << move_number(move, seen) for move in seen.legal_moves)
            assert model.legal(public, holding) == moves
            assert model.margin(public, 0) in (0, margin)  # The model stops once it is settled.
    assert margins == {-2, -1, 1, 2}


def test_deals_are_fair():
    deals = np.array([deal(1, index)[:3] for index in range(6000)])
    upcards, hands = deals[:, 0], deals[:, 1:]
    assert not (hands[:, 0] & hands[:, 1] | hands.sum(1) & 1 << upcards).any()
    assert np.bincount(upcards) == pytest.approx([1000] * 6, rel=0.1)
    held = hands[:, :, None] >> np.arange(32) & 1
    assert (held.sum(2) == 5).all()
    # A card of the upcard's suit is the upcard one time in six.
    expected = [5 / 23 * 5 / 6] * 6 + [0, 0] + ([5 / 23] * 6 + [0, 0]) * 3
    assert held.mean(0) == pytest.approx(np.array([expected] * 2), abs=0.02)


@pytest.mark.parametrize("step", [1, 3], ids=["shipped", "with gaps"])
def test_the_tools_see_the_policy_that_the_bot_plays(step, shipped, tmp_path, monkeypatch):
    """The tools always compile the plain source, so this also holds both builds to one policy."""
    strategy, out = shipped, np.zeros(6, GUESS)
    if step > 1:
        thinned = Strategy(*(numbers[::step] for numbers in read_strategy(SHIPPED)))
        strategy = hashed(thinned)
        monkeypatch.setattr(stored, "SHIPPED", tmp_path / "thinned.strategy")
        stored.SHIPPED.write_bytes(file_of(thinned))
    for seed in range(200):
        for state, public, holdings in list(side_by_side(seed))[:-1]:
            seen = bowers.view(state, state.turn)
            policy = EquilibriumBot().policy(seen).items()
            end = write_policy(strategy, public, holdings[state.turn], out, 0)
            theirs = dict(out[:end][["move", "chance"]].tolist())
            assert theirs == {move_number(move, seen): chance for move, chance in policy if chance}


def rival_hands(upcard, hand, count):
    rng, unseen = Random(0), [c for c in RULES.deck if c != upcard and c not in hand]
    return [rng.sample(unseen, 5) for _ in range(count)]


def engine_worth(weighted, seat, best):
    """Sum a seat's margin over weighted states, by the engine and the bot's public policy alone."""
    first = weighted[0][0]
    if first.is_over:
        return sum(w * (state.scores[seat] - state.scores[1 - seat]) for state, w in weighted)
    if first.turn == seat:
        worths = [
            engine_worth([(bowers.apply(state, move), w) for state, w in weighted], seat, best)
            * (1 if best else chance)
            for move, chance in EquilibriumBot().policy(bowers.view(first, seat)).items()
            if best or chance
        ]
        return max(worths) if best else sum(worths)
    alike = {}
    for state, weight in weighted:
        for move, chance in EquilibriumBot().policy(bowers.view(state, 1 - seat)).items():
            if chance:
                heard = "discard" if isinstance(move, bowers.Discard) else move
                alike.setdefault(heard, []).append((bowers.apply(state, move), weight * chance))
    return sum(engine_worth(group, seat, best) for group in alike.values())


@pytest.mark.parametrize("seat", [0, 1])
def test_the_best_response_equals_one_found_through_the_engine(seat, shipped):
    upcard, *hand = bowers.parse_cards("QH JD 9H AS TS KC")
    rivals = rival_hands(upcard, hand, 4)
    roles = ("dealer", "nondealer") if seat else ("nondealer", "dealer")
    weighted = [
        (dealt(RULES, upcard=upcard, **dict(zip(roles, (hand, rival), strict=True))), 1 / 4)
        for rival in rivals
    ]
    masks = [mask(rival, upcard) for rival in rivals]
    worth = worth_of(shipped, number(upcard, upcard), seat, mask(hand, upcard), masks)
    assert worth.best == pytest.approx(engine_worth(weighted, seat, best=True))
    assert worth.own == pytest.approx(engine_worth(weighted, seat, best=False))


def test_the_best_response_finds_a_planted_weakness(shipped):
    """A nondealer who orders up every hand is euchred whenever the dealer has the top trumps."""
    upcard, *hand = bowers.parse_cards("9H JH JD AH 9S TC")
    rivals = [mask(rival, upcard) for rival in rival_hands(upcard, hand, 60)]
    entries = dict(zip(*read_strategy(SHIPPED), strict=True))
    for rival in rivals:
        _, detail, options = situations.situation(model.opening(0), rival)
        assert situations.option_moves(model.opening(0), options, 1) == 1 << model.BID
        entries[detail] = mixes.PARTS << mixes.PART_BITS
    reckless = hashed(Strategy(list(entries), list(entries.values())))
    assert worth_of(reckless, 0, 1, mask(hand, upcard), rivals).best == pytest.approx(2)
    assert worth_of(shipped, 0, 1, mask(hand, upcard), rivals).best < 1.5


def test_a_resumed_run_gives_the_same_strategy_as_an_unbroken_one(tmp_path):
    whole, broken = Training(5, bits=16), Training(5, bits=16)
    whole.learn(16_000)
    broken.learn(6_400)
    broken.save(tmp_path / "run.npz")
    resumed = Training.load(tmp_path / "run.npz")
    resumed.learn(9_600)
    (tmp_path / "run.strategy").write_bytes(file_of(strategy_of(resumed)))
    read, expected = read_strategy(tmp_path / "run.strategy"), strategy_of(whole)
    assert (list(read.keys), list(read.mixes)) == (list(expected.keys), list(expected.mixes))
    assert whole.details["visits"].any()
    with pytest.raises(MemoryError, match="no room"):
        whole.learn(64_000)


def test_a_mix_drops_rare_options_and_rounds_the_rest_to_sixths():
    weights = np.array([[10, 2, 0], [5, 5, 5], [0, 6, 4]], np.float32)
    assert share_out(weights).tolist() == [[6, 0, 0], [2, 2, 2], [0, 4, 2]]


def test_the_command_names_a_strategy_that_it_cannot_read(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["measure", "--strategy", str(tmp_path / "absent.strategy")])
    assert "absent.strategy, is missing or damaged" in capsys.readouterr().err


def test_the_page_is_current(shipped):
    text = PAGE.read_text(encoding="utf-8")
    assert text == page(shipped), "run python -m tools.equilibrium describe"
    assert "worth 0.46 points" in text  # As a separate program found, by another method.
