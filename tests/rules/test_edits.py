"""Classes that change while a program runs, as they do in a notebook."""

import copy
import subprocess
import sys
import textwrap
import types

import attrs
import pytest

import bowers
from bowers import FiveCard, IllegalMoveError, Keep, Rank, RulesetError, Tableau
from bowers.rules import HAND, CardMove, HouseRule, Phase, Points, deck_from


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


@pytest.mark.parametrize(
    ("member", "instead"), [("beats", "ranking"), ("suit_of", "ranking"), ("all_moves", "phases")]
)
def test_an_override_that_play_would_ignore_is_refused(member, instead):
    override = {member: lambda *_: None}
    mixin = type("Mixin", (), override)
    for kind in type("Own", (FiveCard,), override), type("Mixed", (mixin, Tableau), {}):
        with pytest.raises(RulesetError, match=f"`{member}`: override `{instead}`"):
            kind()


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


def test_equal_rulesets_of_an_unchanged_class_share_their_plan():
    class Mine(FiveCard):
        def score(self, hand):
            return Points(1)

    plan = Mine()._plan
    copy.copy(Mine())
    assert Mine()._plan is plan


def bonus_script(body):
    """Run a script whose ruleset scores by `body`, and return it with a package that it uses."""
    config = types.ModuleType("config")
    config.stakes = types.ModuleType("config.stakes")
    exec("STAKE = 1\ndef helper(): return STAKE", vars(config.stakes))
    config.score = config.BONUS = 0
    script = {"__name__": "__main__", "FiveCard": FiveCard, "Points": Points, "config": config}
    script |= {"score": 0, "maker": 0, "BONUS": 0}
    source = "class Bonus(FiveCard):\n    def score(self, hand):\n"
    exec(source + textwrap.indent(body, " " * 8), script)
    return script, config


def test_a_variable_that_only_shares_an_attributes_name_is_no_edit():
    script, config = bonus_script("return Points(super().score(hand).maker + config.BONUS)")
    rules = script["Bonus"]()
    plan = rules._plan
    script["score"] = script["maker"] = script["BONUS"] = config.score = 1
    assert rules._plan is plan


@pytest.mark.parametrize(
    "body",
    [
        "return Points(config.stakes.helper())",
        "return Points(sum(config.stakes.STAKE for _ in 'x'))",
        "mine = config.stakes\nreturn Points(mine.helper())",
        "class Local:\n    stake = config.stakes.STAKE\nreturn Points(Local.stake)",
        "if hand is None:\n"
        + "".join(f"    hand.a{n}\n" for n in range(300))
        + "return Points(config.stakes.STAKE)",
    ],
    ids=["helper", "generator", "alias", "class", "long"],
)
def test_an_edit_in_a_users_package_takes_effect(body):
    script, config = bonus_script(body)
    rules = script["Bonus"]()
    assert first_points(rules) == 1
    config.stakes.STAKE = 7
    assert first_points(rules) == 7
