import pickle
import re

import attrs
import pytest

import bowers
from bowers import FiveCard
from bowers.rules import Phase, TrickPlay
from bowers.testing import BrokenPromiseError, _copies, _play, _promises, check_ruleset
from tests.plugins.stretching import before_play, played_by
from tests.testing import broken

AGREE = "legal_moves and apply agree"
MEMORY = "phases keep no memory"
LEAK = "views do not leak"
SAMPLES = "samples fit and vary"

CASES = [
    (broken.Tampers, "cards are conserved", "is on the table 2 times"),
    (broken.PlaysFromNowhere, AGREE, "(not within the mover's reach|follow_suit)"),
    (broken.Endless, "hands end", r"still in the phase 'choice' after \d+ moves"),
    (broken.CanStall, "hands end", r"still in the phase 'choice' after \d+ moves"),
    (broken.BadDeal, "hands end", "dealing '.{71}' raised TypeError"),
    (broken.DeadEnd, AGREE, "left its player no legal move"),
    (broken.Undeclared, AGREE, r"DrawCards\(\) is legal, but no phase lists it"),
    (broken.Repeated, AGREE, "'keep' is listed 2 times"),
    (broken.Unhashable, AGREE, "reading the legal moves raised TypeError"),
    (broken.Misspelt, AGREE, "is written 'bid 3.0', which does not read back"),
    (broken.Crashes, AGREE, "applying 'swap' raised AssertionError: only keep"),
    (broken.Overdraws, AGREE, "RulesetError: cannot draw 14"),
    (broken.CrashesToExplain, AGREE, "trying 'pass', which is not legal, raised AttributeError"),
    (broken.BadPenalty, AGREE, "trying 'play ..', which is not legal, raised .*(float|2.5)"),
    (broken.BadScore, AGREE, "applying 'play ..' raised KeyError"),
    (broken.CountsMoves, MEMORY, "twice gave two different results"),
    (broken.ChangingDeal, MEMORY, "dealing this deck twice"),
    (broken.Jackpot, "scoring depends only on the outcome", "once and .* another time"),
    (broken.OffersByTheOtherHand, LEAK, "they may keep.* here, but keep.* there"),
    (broken.StartsByAHand, LEAK, "`turn` is . here, but . there"),
    (broken.ExplainsTooMuch, LEAK, "beware of an ace"),
    (broken.PenalisesByTheOtherHand, LEAK, "trying 'play ..' gets .*a penalty"),
    (broken.SinksAces, LEAK, "the face-down cards move differently"),
    (broken.BetraysTheDiscard, LEAK, "player 0 can tell.*`turn`"),
    (broken.BetraysToASpectator, LEAK, "a spectator can tell.*`turn`"),
    (broken.BuriesAloud, LEAK, "hears 'bury ..', although its card moves face down"),
    (broken.IgnoresTheSuitLed, AGREE, "set `follow_suit = False`"),
    (broken.AnnouncesWithoutShowing, SAMPLES, "raised SamplingError"),
    (broken.NestsTooDeeply, "records round-trip", "nested too deeply"),
    (broken.Fidgets, "view JSON round-trips", "raised RecordError: .*transfers"),
    (broken.Unpicklable, "pickles round-trip", "raised PicklingError"),
]


def ruleset(fault, **settings):
    if issubclass(fault, Phase):
        fault = (played_by if issubclass(fault, TrickPlay) else before_play)(fault())
    return fault(**settings)


def breach(rules):
    with pytest.raises(BrokenPromiseError) as caught:
        check_ruleset(rules)
    return caught.value


@pytest.mark.parametrize(("fault", "promise", "detail"), CASES, ids=[c[0].__name__ for c in CASES])
def test_a_fault_is_caught_and_its_promise_named(fault, promise, detail):
    rules = ruleset(fault, illegal_play_penalty=True)
    error = breach(rules)
    assert error.promise == promise
    assert re.search(f'breaks the promise "{promise}": .*{detail}', str(error))
    assert str(error).endswith(error.record)
    cannot_replay = (MEMORY, "scoring depends only on the outcome", "records round-trip")
    if promise not in cannot_replay:
        assert bowers.loads(error.record, rules=rules).rules == rules


def test_the_record_and_the_move_reproduce_a_crash():
    rules = ruleset(broken.BadScore)
    error = breach(rules)
    move = re.search("applying '(.*?)'", str(error))[1]
    assert isinstance(error.__cause__, KeyError)
    with pytest.raises(KeyError):
        bowers.apply(bowers.loads(error.record, rules=rules), move)


def test_the_record_and_the_twin_reproduce_a_leak():
    rules = ruleset(broken.OffersByTheOtherHand)
    error = breach(rules)
    pattern = r"player (\d) can tell.* the deck '(.*)' and the moves '(.*)'"
    player, deck, moves = re.search(pattern, str(error)).groups()
    real = bowers.loads(error.record, rules=rules)
    twin = bowers.new_game(rules, decks=[deck], dealer=real.dealer)
    for move in moves.split(","):
        twin = bowers.apply(twin, move)
    here, there = bowers.view(real, int(player)), bowers.view(twin, int(player))
    assert here.events == there.events
    assert here.legal_moves != there.legal_moves


def test_the_error_is_an_assertion_that_can_cross_processes():
    error = breach(ruleset(broken.Repeated))
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, AssertionError)
    assert (str(copy), copy.promise, copy.record) == (str(error), error.promise, error.record)


def test_a_setting_that_does_not_equal_its_copy_is_caught_even_in_a_local_class():
    @attrs.frozen(kw_only=True)
    class Local(FiveCard):
        token: object = object()

    error = breach(Local())
    assert 'pickles round-trip": the state came back different' in str(error)


# No ruleset can cause the faults below, so these tests break the engine instead.


def test_samples_that_never_vary_are_caught(monkeypatch):
    memo = {}
    monkeypatch.setattr(
        _copies, "sample", lambda seen, rng: memo.setdefault(seen, bowers.sample(seen, rng))
    )
    assert re.search(f"{SAMPLES}.*all place the cards alike", str(breach(FiveCard())))


def test_samples_that_do_not_fit_are_caught(monkeypatch):
    monkeypatch.setattr(_copies, "sample", lambda seen, rng: bowers.new_game(seen.rules, seed=0))
    assert re.search(f"{SAMPLES}.*does not give player .'s view back", str(breach(FiveCard())))


def test_a_record_that_drops_a_move_is_caught(monkeypatch):
    monkeypatch.setattr(_copies, "dumps", lambda state: bowers.dumps(state, finished_only=True))
    assert 'records round-trip": the game came back different' in str(breach(FiveCard()))


def test_an_illegal_move_that_is_let_through_is_caught(monkeypatch):
    def lenient(state, move, player=None):
        legal = bowers.legal_moves(state)
        return bowers.apply(state, move if move in legal else legal[0])

    monkeypatch.setattr(_promises, "apply", lenient)
    monkeypatch.setattr(_play, "apply", lenient)
    assert re.search(f"{AGREE}.*is not legal, yet it is accepted", str(breach(FiveCard())))
