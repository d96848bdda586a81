import bowers
from tests.cli.helpers import RESUME, example, keep
from tests.helpers import each_variant


@each_variant
def test_rules_prints_the_description_under_its_headings(variant, command):
    status, out, _ = command(f"rules {variant.name} --target 7 --rule joker")
    title, *sections = out.strip().split("\n\n")
    assert (status, title) == (0, f"{variant.name.capitalize()} to 7 with joker")
    described = bowers.describe(variant(target=7, house_rules=["joker"]))
    assert sections == [f"{heading}\n  {text}" for heading, text in described]


def test_rules_can_be_asked_for_during_a_game(command):
    keep(example(target=4))
    assert command("rules --target 4").out in command(RESUME, "rules").out
