"""The questions by which a real game is followed, and the commands that work at each."""

from collections.abc import Callable, Sequence

import bowers
from bowers import Card, EuchreError, Move, View
from bowers._cli.advising.journal_file import write_journal
from bowers._cli.advising.reports import choices, enter, foregone, verb_of, without_cards
from bowers._cli.answers import prompt
from bowers._cli.commands.rules import explain, title
from bowers._cli.display import Display
from bowers._cli.keeping import Keeper
from bowers._cli.terminal import CommandError
from bowers._core.arguments import listing, printable
from bowers._core.english import counted, in_words
from bowers._real_table.following import Report
from bowers._real_table.journal import OPPONENT, PERSON, ContradictionError, Entry, Journal

_DEALERS = {"y": PERSON, "yes": PERSON, "n": OPPONENT, "no": OPPONENT}
_HELP = """\
Type each move as it is made, yours and your opponent's: its number, the move
(pass, order up, call hearts), or a bare card or suit (9c, 10 of spades, hearts).
For an opponent who exchanges cards unseen, give the number: draw 2.
Both cards turned up after a trick may go on one line, the leader's first.
  undo          take back the last deal or move
  fix OLD NEW   correct a mistyped card of this hand, as in: fix 9c 9s
  table         show the table again
  tricks        show this hand's tricks
  rules         explain the game
  save [FILE]   save, and go on
  quit          save, and leave; so does Ctrl-C"""


class Adviser:
    """Asks for each deal and move of a real game, and advises on the person's turns.

    Attributes:
        journal: All that has been entered. It is saved whenever it changes.
    """

    def __init__(
        self,
        journal: Journal,
        keeper: Keeper,
        display: Display,
        *,
        effort: int | None,
        asks_dealer: bool,
        knows_dealer: bool,
    ) -> None:
        self.journal = journal
        self._keeper = keeper
        self._display = display
        self._terminal = display.terminal
        self._effort = effort
        self._asks_dealer = asks_dealer  # If so, undoing the first deal asks again.
        self._knows_dealer = knows_dealer

    def run(self) -> None:
        """Follow the game until the person leaves, which raises EOFError."""
        self._terminal.say_text(f"Advising on {title(self.journal.rules)}. Type help for help.")
        self._keep(self.journal)
        if self.journal.entries:
            self._recap()
        while True:
            self._next_question()

    def _recap(self) -> None:
        """Retell the latest hand of a game that has been resumed."""
        journal = self.journal
        views = journal.views[journal.hand_start :]
        dealer = views[0].dealer if views else journal.current_dealer
        self._display.show_heading(journal.hands, dealer)
        for view in views:
            self._display.show_event(view)

    def _next_question(self) -> None:
        journal, view = self.journal, self.journal.view
        if not self._knows_dealer:
            self._ask("Are you the dealer? (y/n)> ", self._take_dealer)
        elif journal.wanted:
            self._ask_cards(journal)
        elif view is not None and view.is_over:
            self._ask("Press Enter to leave, or type undo> ", _leave, may_be_blank=True)
        elif view is None or view.turn is None:
            self._display.show_heading(journal.hands + 1, journal.current_dealer)
            self._ask_cards(journal.add(Entry()))
        elif move := foregone(view):
            self._go_on(journal.add(Entry(Report(move), is_joined=True)))
        else:
            self._ask_move(view)

    def _take_dealer(self, text: str) -> None:
        if text.lower() not in _DEALERS:
            raise CommandError("type y or n")
        self._knows_dealer = True
        self._keep(Journal(self.journal.rules, _DEALERS[text.lower()], self.journal.scores))

    def _ask_cards(self, journal: Journal) -> None:
        """Ask for the next cards that a journal's last entry lacks."""
        if not journal.wanted:  # A plug-in's deal may show nothing.
            self._go_on(journal)
            return
        wanted = journal.wanted[0]
        counts = {wanted.count}
        if journal.entries[-1].report is not None:  # All that a move shows may go on one line.
            counts.add(sum(part.count for part in journal.wanted))

        def take(text: str) -> None:
            cards = bowers.parse_cards(text)
            if len(cards) not in counts:
                given = counted(len(cards), "card")
                raise CommandError(f"that is {given}: give {in_words(wanted.count)}")
            self._go_on(journal.add_cards(cards))

        noun = "The card" if wanted.count == 1 else f"The {wanted.count} cards"
        self._ask(f"{noun} {printable(wanted.what)}> ", take)

    def _ask_move(self, view: View) -> None:
        if view.turn == PERSON:
            self._display.show_table(view)
            offered = self._display.show_advice(view, self._effort)
            question = prompt(view, self._terminal)
        else:
            offered = choices(view)
            if numbered := without_cards(offered):
                self._display.show_menu(numbered, view)
            verbs = dict.fromkeys(map(verb_of, offered))
            question = self._terminal.choice(verbs, "Your opponent's move: ")

        def take(text: str) -> None:
            self._go_on(enter(self.journal, text, offered, may_ask=True))

        self._ask(question, take)

    def _go_on(self, journal: Journal) -> None:
        """Take a journal that has grown, and tell its new moves."""
        told = len(self.journal.views)
        self._keep(journal)
        for entry, view in zip(journal.entries[told:], journal.views[told:], strict=False):
            if entry.report is not None:
                self._display.show_event(view)

    def _keep(self, journal: Journal) -> None:
        self.journal = journal
        if not journal.entries and self._keeper.path is None:
            return  # An empty game needs no new file.
        if news := self._keeper.keep_up(write_journal(journal)):
            self._terminal.warn(news)

    def _ask(
        self, question: str, take: Callable[[str], None], *, may_be_blank: bool = False
    ) -> None:
        """Ask until ``take`` accepts an answer, or a command changes what is to be asked."""
        while True:
            text = self._terminal.ask(question)
            word, _, rest = text.partition(" ")
            try:
                match word.lower(), rest.strip():
                    case "undo" | "u", "":
                        return self._undo()
                    case "fix", cards:
                        return self._fix(bowers.parse_cards(cards.lower().replace(" to ", " ")))
                    case "", "" if not may_be_blank:
                        pass
                    case command, argument if not self._obey(command, argument):
                        return take(text)
            except (CommandError, EuchreError) as error:
                self._terminal.warn(error)

    def _obey(self, command: str, argument: str) -> bool:
        """Carry out a command that leaves the game as it is, and tell whether this was one."""
        view = self.journal.view
        match command, argument:
            case "quit" | "exit" | "q", "":
                raise EOFError
            case "help" | "?", "":
                self._terminal.say(_HELP)
                if view is not None and view.turn == PERSON and not self.journal.wanted:
                    self._display.show_help(view)
            case "rules", "":
                explain(self.journal.rules, self._terminal)
            case "save", name:
                path = self._keeper.save(write_journal(self.journal), name)
                self._terminal.say(f"Saved to {printable(path)}.")
            case "table" | "tricks", "" if view is None:
                raise CommandError("no cards have been dealt yet")
            case "table", "" if view:
                self._display.show_table(view)
            case "tricks", "" if view:
                self._display.show_tricks(view)
            case _:
                return False
        return True

    def _undo(self) -> None:
        journal, earlier = self.journal, self.journal.undo()
        if not journal.entries and not (self._asks_dealer and self._knows_dealer):
            raise CommandError("there is nothing to undo")
        self._keep(earlier)
        self._knows_dealer = bool(earlier.entries) or not self._asks_dealer
        if journal.wanted or not journal.entries:
            self._terminal.say("Starting that again.")
        else:
            gone = range(len(earlier.entries), len(journal.entries))
            names = ", ".join(_name(journal, index, self._display.move) for index in gone)
            self._terminal.say_text(f"Taken back: {names}.")

    def _fix(self, cards: Sequence[Card]) -> None:
        if len(cards) != 2 or cards[0] == cards[1]:
            raise CommandError("give the card that you typed and then the true one: fix 9c 9s")
        index, fixed = _only_correction(self.journal, *cards)
        old, new = map(self._terminal.card, cards)
        entry = _name(self.journal, index, self._display.move)
        self._keep(fixed)
        self._terminal.say_text(f"Fixed: {new} in place of {old}, in {entry}.")
        if not fixed.wanted and fixed.views[-1].turn is None:  # The score may have changed.
            self._display.show_event(fixed.views[-1])


def _only_correction(journal: Journal, old: Card, new: Card) -> tuple[int, Journal]:
    """Return the index of the entry that ``fix`` must mean, and the journal once it is fixed."""
    try:
        found = journal.corrections(old, new)
    except ContradictionError as error:
        entry = _numbered(journal, error.index)
        raise CommandError(
            f"nothing is changed, since {new} in place of {old} contradicts {entry}: {error}"
        ) from None
    if not found:
        raise CommandError(f"you have not entered {old} in this hand")
    if len(found) > 1:
        entries = listing(_numbered(journal, index) for index in found)
        raise CommandError(
            f"nothing is changed, since the slip could be in {entries}: undo the later one first"
        )
    return found.popitem()


def _name(journal: Journal, index: int, write: Callable[[Move, View], str]) -> str:
    """Name an entry, as in "the deal" or "their order-up"."""
    report = journal.entries[index].report
    if report is None:
        return "the deal"
    before = journal.views[index - 1]
    return f"{'your' if before.turn == PERSON else 'their'} {write(report.move, before)}"


def _numbered(journal: Journal, index: int) -> str:
    """Name an entry of the latest hand for a refusal, as in "move 4 (their play 9C)"."""
    name = _name(journal, index, lambda move, _: str(move))
    number = index - journal.hand_start
    return f"move {number} ({name})" if number else name


def _leave(text: str) -> None:
    raise EOFError
