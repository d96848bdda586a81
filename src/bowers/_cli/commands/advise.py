"""``bowers advise``: following a game at a real table, from one seat."""

import contextlib
from argparse import Namespace

import bowers
from bowers._cli.advising import question
from bowers._cli.advising.adviser import Adviser
from bowers._cli.advising.journal_file import read_journal, write_journal
from bowers._cli.display import Display
from bowers._cli.keeping import Keeper, as_argument, check_resumable, own_rules
from bowers._cli.loading import choose_rules
from bowers._cli.saving import SaveFile, say_command
from bowers._cli.terminal import CommandError, Terminal, interrupts
from bowers._real_table.journal import OPPONENT, PERSON, Journal


def run(options: Namespace) -> int:
    """Answer one question, or follow a game, and return the exit status."""
    display = Display(Terminal(ascii_only=options.ascii), ("you", "your opponent"), PERSON)
    if not question.is_asked(options):
        _follow(options, display)
    elif options.save or options.resume:
        raise CommandError("one question has no game to --save or --resume: leave out its cards")
    else:
        question.answer(choose_rules(options), options, display)
    return 0


def _follow(options: Namespace, display: Display) -> None:
    journal, file = _resume(options) if options.resume else (_start(options), SaveFile())
    keeper = Keeper(file, options.save, "bowers-advice")
    adviser = Adviser(
        journal,
        keeper,
        display,
        effort=options.effort,
        asks_dealer=options.dealer is None,
        knows_dealer=bool(options.dealer or options.resume),
    )
    try:
        with contextlib.suppress(EOFError):
            adviser.run()
    finally:
        with interrupts(wait=True):
            _leave(adviser.journal, keeper, options)


def _start(options: Namespace) -> Journal:
    dealer = PERSON if options.dealer == "you" else OPPONENT
    rules, scores = choose_rules(options), options.score or (0, 0)
    bowers.new_game(rules, decks=[], scores=scores)  # It refuses a finished game's scores.
    return Journal(rules, dealer, scores)


def _resume(options: Namespace) -> tuple[Journal, SaveFile]:
    check_resumable(options, "dealer", "score")
    journal, contents = read_journal(options.resume, options)
    return journal, SaveFile(options.resume, contents)


def _leave(journal: Journal, keeper: Keeper, options: Namespace) -> None:
    """Save a game that can go on, and print the command that resumes it."""
    if not journal.entries or (journal.view is not None and journal.view.is_over):
        keeper.discard()
        return
    path = keeper.write(write_journal(journal))
    words = ["bowers", "advise", *own_rules(options), "--resume", as_argument(path)]
    if options.effort is not None:
        words += ["--effort", str(options.effort)]
    say_command("Saved. To go on", words)
