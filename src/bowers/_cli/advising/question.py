"""One question, whose cards and moves are all on the command line."""

import re
from argparse import Namespace

import bowers
from bowers import Card, EuchreError, Move, Ruleset, View
from bowers._cli.advising.reports import choices, enter, foregone, split_saw, verb_of
from bowers._cli.display import Display
from bowers._cli.terminal import CommandError
from bowers._core.english import counted
from bowers._real_table.following import Report
from bowers._real_table.journal import OPPONENT, PERSON, Entry, Journal, parts_of_deal

_DEAL_OPTIONS = ("hand", "upcard", "face_up", "their_face_up")  # As in `parts_of_deal`.


def is_asked(options: Namespace) -> bool:
    """Tell whether the command line holds a question."""
    has_cards = any(getattr(options, name) is not None for name in _DEAL_OPTIONS)
    return has_cards or bool(options.moves)


def answer(rules: Ruleset, options: Namespace, display: Display) -> None:
    """Print the advice, or how the hand ended."""
    view = _described(rules, options)
    if view.turn == OPPONENT:
        raise CommandError("it is your opponent's turn: add their move to --moves")
    if view.turn is None:
        display.show_event(view)
    else:
        display.show_table(view)
        display.show_advice(view, options.effort)


def _described(rules: Ruleset, options: Namespace) -> View:
    dealer = PERSON if options.dealer == "you" else OPPONENT
    journal = Journal(rules, dealer, options.score or (0, 0))
    journal = journal.add(Entry(cards=_dealt(rules, options)), is_whole=True)
    texts = [text.strip() for text in re.split("[,;\n]", ",".join(options.moves))]
    for number, text in enumerate(filter(None, texts), 1):
        try:
            journal = _with_foregone_moves(journal, until=text)
            if (view := journal.views[-1]).turn is None:
                raise CommandError("the hand is already over")
            journal = enter(journal, text, choices(view), may_ask=False)
        except (CommandError, EuchreError) as error:
            raise CommandError(f"move {number} of --moves: {error}") from None
    return _with_foregone_moves(journal).views[-1]


def _dealt(rules: Ruleset, options: Namespace) -> tuple[Card, ...]:
    dealt: list[Card] = []
    for name, part in zip(_DEAL_OPTIONS, parts_of_deal(rules), strict=True):
        cards = bowers.parse_cards(getattr(options, name) or "")
        if len(cards) != part.count:
            raise CommandError(
                f"--{name.replace('_', '-')} needs {counted(part.count, 'card')} in "
                f"{rules.name}, and has {counted(len(cards), 'card')}"
            )
        dealt += cards
    return tuple(dealt)


def _with_foregone_moves(journal: Journal, until: str = "") -> Journal:
    """Make the moves that go without saying, up to one that the next text does say."""
    while (move := foregone(journal.views[-1])) and not _says(until, move, journal):
        journal = journal.add(Entry(Report(move)), is_whole=True)
    return journal


def _says(text: str, move: Move, journal: Journal) -> bool:
    """Tell whether some text is about a move that goes without saying, and not the next."""
    words, verb = split_saw(text)[0].lower(), verb_of(move)
    if not words.startswith(verb):
        return False
    if re.fullmatch(r"[ ?]*[0-9]?", words.removeprefix(verb)):  # It names no card.
        return True
    after = journal.add(Entry(Report(move)))
    if after.wanted:
        return True
    own_moves = after.views[-1].legal_moves
    return bool(own_moves) and all(each.verb != verb for each in own_moves)
