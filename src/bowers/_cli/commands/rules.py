"""``bowers rules``: how to play a ruleset."""

from argparse import Namespace

from bowers import Ruleset, describe
from bowers._cli.loading import choose_rules
from bowers._cli.terminal import Terminal
from bowers._core.arguments import printable
from bowers._core.english import capitalised, joined
from bowers._display.stakes import fixed_goal


def run(options: Namespace) -> int:
    """Explain the ruleset that the command line names, and return the exit status."""
    explain(choose_rules(options), Terminal(ascii_only=options.ascii))
    return 0


def title(rules: Ruleset) -> str:
    """Name a game, as in "five-card to 10 with joker"."""
    words = [rules.name]
    if fixed_goal(rules):
        words.append(f"to {rules.target}")  # Win-by-two is named among the house rules.
    if rules.house_rules:
        words.append(f"with {joined([rule.name for rule in rules.house_rules])}")
    return printable(" ".join(words))


def explain(rules: Ruleset, terminal: Terminal) -> None:
    """Print a ruleset's name, and its rules under their headings."""
    terminal.say(terminal.style(capitalised(title(rules)), "bold"))
    for heading, text in describe(rules):
        terminal.say("", terminal.style(heading, "bold"))
        terminal.say_text(text, indent="  ")
