"""Classes that change while a program runs, as they do in a notebook."""

import copy
import functools
import random
import subprocess
import sys
import textwrap
import types

import attrs
import pytest

import bowers
from bowers import FiveCard, IllegalMoveError, Keep, Rank, RulesetError, Suit, Tableau
from bowers.rules import HAND, CardMove, HouseRule, Phase, Points, deck_from, rank_cards
from tests.helpers import dealt, play


def first_points(rules):
    state = bowers.new_game(rules, seed=1)
    while not state.results:
        state = bowers.apply(state, bowers.legal_moves(state)[-1])
    return max(state.scores)


@pytest.mark.parametrize("house_rules", [[], ["joker"]])
def test_an_edited_class_takes_effect_in_old_and_new_instances(house_rules):
    class Flat(FiveCard):
        scoring = {0: Points(maker=1)}

    old = Flat(house_rules=house_rules)
    assert first_points(old) == 1
    Flat.scoring = {0: Points(maker=7)}
    assert first_points(old) == first_points(Flat(house_rules=house_rules)) == 7
    Flat.scoring[0] = Points(maker=8)
    assert first_points(old) == 8
    Flat.deck = deck_from(Rank.EIGHT)
    assert "play 8C" in map(str, old.all_moves)


def test_a_method_whose_code_is_swapped_takes_effect():
    class Flat(HouseRule):
        def score(self, hand, points):
            return Points(maker=1)

    rules = FiveCard(house_rules=[Flat()])
    assert first_points(rules) == 1
    Flat.score.__code__ = (lambda self, hand, points: Points(maker=7)).__code__
    assert first_points(rules) == 7


def test_autoreload_reaches_the_scoring(tmp_path):
    pytest.importorskip("IPython")
    (tmp_path / "mine.py").write_text(
        "import bowers\nclass Flat(bowers.FiveCard):\n    scoring = {0: bowers.rules.Points(1)}\n"
    )
    session = """
        import os, pathlib, sys
        from IPython.core.interactiveshell import InteractiveShell
        sys.path.insert(0, ".")
        run = InteractiveShell.instance().run_cell
        run("%load_ext autoreload\\n%autoreload 2")
        run("import bowers; from mine import Flat; old = Flat(target=1)")
        run("bots = [bowers.bots.RandomBot()] * 2")
        show = "print(*(max(bowers.play_game(r, bots).scores) for r in (old, Flat(target=1))))"
        run(show)
        path = pathlib.Path("mine.py")
        path.write_text(path.read_text().replace("(1)", "(7)"))
        os.utime(path, (path.stat().st_mtime + 5,) * 2)
        run(show)
    """
    command = [sys.executable, "-c", textwrap.dedent(session)]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["1", "1", "7", "7"]


def cell():
    class Bury(CardMove):
        verb = "bury"

    class Burying(Phase):
        name = "bury"

        def all_moves(self, deck):
            return Keep(), *map(Bury, deck)

        def legal_moves(self, table):
            return Keep(), *table.card_moves(Bury, HAND[table.turn])

    class Burial(FiveCard):
        def phases(self):
            return Burying(), *super().phases()

    return Burial, Bury


def test_a_move_of_a_redefined_class_is_refused_as_that():
    state = bowers.new_game(cell()[0](), seed=1)
    with pytest.raises(IllegalMoveError, match="the class Bury was redefined"):
        bowers.apply(state, cell()[1](bowers.view(state, 0).hand[0]))


@attrs.frozen(kw_only=True)
class Bonus:
    bonus: int = 5

    def score(self, hand):
        return Points(maker=self.bonus)


@attrs.frozen(kw_only=True)
class BonusRuleset(bowers.Ruleset):
    bonus: int = 5
    score = Bonus.score


@pytest.mark.parametrize("variant", [Tableau, bowers.variants.Historical, FiveCard])
@pytest.mark.parametrize("mixin", [Bonus, BonusRuleset])
@pytest.mark.parametrize("decorate", [attrs.frozen(kw_only=True), lambda cls: cls])
def test_a_mixin_with_a_setting_combines_with_any_variant(variant, mixin, decorate):
    mixed = decorate(type("Mixed", (mixin, variant), {}))
    assert mixed().target == variant().target
    assert first_points(mixed(bonus=3, target=4)) == 3
    assert mixed(bonus=3) != mixed(bonus=4)
    assert "bonus=5" in repr(mixed())


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from 3.14")
def test_a_forward_annotation_is_not_evaluated():
    @attrs.frozen(kw_only=True)
    class Early(FiveCard):
        target: int = 5
        partner: Later | None = None  # noqa: F821

    class Later:
        pass

    assert Early().target == 5


def test_a_changed_global_takes_effect_even_through_a_helper_or_a_module():
    config = types.ModuleType("config")
    config.BONUS = 0
    notebook = {"__name__": "__main__", "bowers": bowers, "config": config, "STAKE": 1}
    cell = """
        def stake():
            return STAKE + config.BONUS

        class Flat(bowers.FiveCard):
            def score(self, hand):
                return bowers.rules.Points(stake())
    """
    exec(textwrap.dedent(cell), notebook)
    assert first_points(notebook["Flat"]()) == 1
    notebook["STAKE"] = 7
    assert first_points(notebook["Flat"]()) == 7
    config.BONUS = 1
    assert first_points(notebook["Flat"]()) == 8


CLUB = {"march": 2}


class ClubMarch(HouseRule):
    def score(self, hand, points):
        return points if hand.defender_tricks else Points(CLUB["march"])


class ClubGame(FiveCard):
    def score(self, hand):
        return super().score(hand) if hand.defender_tricks else Points(CLUB["march"])


def about_to_march(rules):
    state = dealt(rules, nondealer="JH JD AH KH QH", dealer="9C TC JC QC KC", upcard="9S")
    return play(state, "pass, pass, call H")


def played_out(state):
    while state.turn is not None:
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    return state.scores


@pytest.mark.parametrize(
    "make", [ClubGame, lambda: FiveCard(house_rules=[ClubMarch()])], ids=["ruleset", "rule"]
)
@pytest.mark.parametrize("again", [lambda rules: rules, copy.deepcopy], ids=["made", "copied"])
def test_a_ruleset_made_again_obeys_a_changed_global_everywhere(make, again, monkeypatch):
    for march in 2, 8:
        monkeypatch.setitem(CLUB, "march", march)
        state = about_to_march(again(make()))
        advice = bowers.bots.ExpertBot(effort=5).analyse(bowers.view(state, 0), random.Random(1))
        assert played_out(state) == bowers.solve(state).points == (march, 0)
        assert [outlook.points for outlook in advice.values()] == pytest.approx([march] * 5)


def test_a_real_hand_is_never_scored_from_memory(monkeypatch):
    state = about_to_march(ClubGame())
    assert played_out(state) == bowers.solve(state).points == (2, 0)
    monkeypatch.setitem(CLUB, "march", 8)
    assert played_out(state) == (8, 0)


def test_a_ruleset_made_again_sorts_by_a_changed_global(monkeypatch):
    class Sorted(FiveCard):
        def ranking(self, trump):
            return rank_cards(self.deck, trump, with_bowers=CLUB["march"] == 2)

    assert Sorted().sort("AH JH", Suit.HEARTS) == bowers.parse_cards("JH AH")
    monkeypatch.setitem(CLUB, "march", 8)
    assert Sorted().sort("AH JH", Suit.HEARTS) == bowers.parse_cards("AH JH")


def test_a_patched_built_in_variant_is_obeyed_everywhere(monkeypatch):
    assert bowers.solve(about_to_march(FiveCard())).points == (2, 0)
    monkeypatch.setitem(FiveCard.scoring, 5, Points(8))
    state = about_to_march(FiveCard())
    assert played_out(state) == bowers.solve(state).points == (8, 0)


def test_new_games_and_copies_do_not_work_the_rules_out_again():
    calls = []

    class Mine(FiveCard):
        def phases(self):
            calls.append(self)
            return super().phases()

    rules = Mine(house_rules=["joker"])
    for each in rules, copy.copy(rules), rules:
        bowers.new_game(each)
    assert len(calls) == 1


def test_an_edit_that_breaks_a_class_is_reported_until_it_is_mended():
    class Mine(FiveCard):
        tricks = 5

    rules = Mine(house_rules=["joker"])
    Mine.tricks = 20
    for _ in range(2):
        with pytest.raises(RulesetError, match="20 tricks take 40 cards"):
            bowers.new_game(rules)
    Mine.tricks = 4
    assert bowers.JOKER in bowers.new_game(rules).rules.deck


def test_a_hook_may_be_added_or_deleted():
    class Mine(HouseRule):
        def penalty(self, hand, offender, points):
            return 1

    rules = FiveCard(house_rules=[Mine()])
    Mine.score = lambda self, hand, points: Points(7)
    assert first_points(rules) == 7
    del Mine.score
    assert first_points(rules) == first_points(FiveCard())


def test_a_bad_edit_leaves_a_game_in_progress_its_house_rules():
    class Mine(FiveCard):
        tricks = 5

    class Seven(HouseRule):
        def score(self, hand, points):
            return Points(7)

    state = about_to_march(Mine(house_rules=[Seven()]))
    Mine.tricks = 0
    with pytest.raises(RulesetError):
        bowers.new_game(state.rules)
    Mine.tricks = 5
    assert played_out(state) == (7, 0)


def test_a_ruleset_keeps_its_house_rules_while_an_edit_is_worked_out():
    """Another thread may be playing by it."""
    seen = []

    class Mine(FiveCard):
        def phases(self):
            seen.extend(bowers.JOKER in each.deck for each in made)
            return super().phases()

    made = []
    made.append(Mine(house_rules=["joker"]))
    Mine.note = "edited"
    bowers.new_game(made[0])
    assert seen == [True]


def test_a_built_in_method_that_is_wrapped_is_users_code(monkeypatch):
    usual = bowers.Dummy.score

    @functools.wraps(usual)
    def score(self, hand):
        return Points(CLUB["march"])

    monkeypatch.setattr(bowers.Dummy, "score", score)
    assert first_points(bowers.Dummy()) == 2
    monkeypatch.setitem(CLUB, "march", 8)
    assert first_points(bowers.Dummy()) == 8
