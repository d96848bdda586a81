"""``bowers advise``: following a game at a real table, from one seat."""

import contextlib
import functools
import random
import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import bowers
from bowers import Card, Concealed, Discard, DrawCards, EuchreError, Move, Ruleset, View
from bowers._cli.answers import is_formality, prompt, read_moves
from bowers._cli.commands.rules import dealt_counts, explain, title
from bowers._cli.display import Display
from bowers._cli.loading import choose_rules
from bowers._cli.saving import rule_options, say_command
from bowers._cli.terminal import CommandError, Terminal
from bowers._core.arguments import printable
from bowers._core.english import counted, in_words
from bowers._core.moves import as_heard
from bowers._display.tabletop import menu
from bowers._game.phrases import find_exchange
from bowers._real_table.following import accepted, first_view, next_view
from bowers._real_table.refusals import Miscount, Wanted, why_not_in_deck
from bowers.rules import FACE_UP, HAND, UPCARD, CardMove

PERSON, OPPONENT = 0, 1
# Each part of a deal: its option, where its cards go, and how to ask for them.
_DEAL = [
    ("hand", HAND[0], "in your hand"),
    ("upcard", UPCARD, "turned up as the upcard"),
    ("face_up", FACE_UP[0], "face up on your piles, in order"),
    ("their_face_up", FACE_UP[0], "face up on the opponent's piles, in order"),
]
_YES_OR_NO = ("y", "yes", "n", "no")
_HELP = """\
Type each move as it is made, yours and your opponent's: its number, the move
(pass, order up, call hearts), or a bare card or suit (9c, 10 of spades, hearts).
For an opponent who exchanges cards unseen, give the number: draw 2.
Both cards turned up after a trick may go on one line, the leader's first.
  undo          take back the last thing that you typed
  table         show the table again
  tricks        show this hand's tricks
  rules         explain this variant
  quit          leave; so does Ctrl-C"""
Report: TypeAlias = Callable[[Sequence[Card]], View | Miscount]  # Given the cards that were seen.
After: TypeAlias = Callable[[View, Move | str], View]
_HIDDEN = Concealed(Discard)


class _Undo(Exception):  # noqa: N818 - it is a request, not an error
    """The person wants to go back, from whichever question they are being asked."""


def run(options: Namespace) -> int:
    """Answer one question, or follow a game, and return the exit status."""
    rules = choose_rules(options)
    display = Display(Terminal(ascii_only=options.ascii), ("you", "your opponent"), PERSON)
    if options.moves or any(getattr(options, name) is not None for name, *_ in _DEAL):
        _answer(_described(rules, options), display, options.effort)
    else:
        bowers.new_game(rules, decks=[], scores=options.score)  # It refuses a finished game's.
        adviser = Adviser(rules, display, options)
        try:
            with contextlib.suppress(EOFError):
                adviser.run()
        finally:
            adviser.leave()
    return 0


def _answer(view: View, display: Display, effort: int | None) -> None:
    if view.turn == OPPONENT:
        raise CommandError("it is your opponent's turn: add their move to --moves")
    if view.turn is None:
        display.show_event(view)
    else:
        display.show_table(view)
        display.show_advice(view, effort)


def _described(rules: Ruleset, options: Namespace) -> View:
    """Return the view that the options describe."""
    counts, cards = dealt_counts(rules), []
    for name, zone, _ in _DEAL:
        cards.append(bowers.parse_cards(getattr(options, name) or ""))
        if len(cards[-1]) != counts[zone]:
            raise CommandError(
                f"--{name.replace('_', '-')} needs {counted(counts[zone], 'card')} in "
                f"{rules.name}, and has {counted(len(cards[-1]), 'card')}"
            )
    dealer = PERSON if options.dealer == "you" else OPPONENT
    hand, upcard, *tops = cards
    view = accepted(first_view(rules, PERSON, hand, upcard, tops, dealer, options.score, ()))
    reports = filter(None, map(str.strip, re.split("[,;\n]", ",".join(options.moves))))
    for number, text in enumerate(reports, 1):
        try:
            # A move that goes without saying may be given, or left out.
            while (move := foregone(view)) and not _reports(text, view, move):
                view = view.after(move)
            if view.turn is None:
                raise CommandError("the hand is already over")
            *_, view = follow(view, text, View.after)
        except (CommandError, EuchreError) as error:
            raise CommandError(f"move {number} of --moves: {error}") from None
    while move := foregone(view):
        view = view.after(move)
    return view


def _reports(text: str, view: View, move: Move) -> bool:
    """Tell whether some text is about a move that goes without saying, and not the next."""
    verb = _bare(move)
    if _bare(text) == verb or not text.lower().startswith(verb):
        return _bare(text) == verb
    next_moves = view.after(move).legal_moves
    return bool(next_moves) and not any(each.verb == verb for each in next_moves)


def _bare(move: Move | str) -> str:
    """Return a move's text without the marks or the count that stand for hidden cards."""
    return re.sub(r"( *\?+| +[0-9])$", "", str(move).lower())


class Adviser:
    """Asks for each deal and move of a real game, and advises on the person's turns."""

    def __init__(self, rules: Ruleset, display: Display, options: Namespace) -> None:
        self._rules = rules
        self._display = display
        self._terminal = display.terminal
        self._options = options
        self._views: list[View] = []  # One for each deal and report, which `undo` takes back.
        self._is_midway = False  # Whether a deal or a report is partly answered.

    def run(self) -> None:
        """Follow the game until it is over. Leaving raises EOFError."""
        self._terminal.say_text(f"Advising on {title(self._rules)}. Type help for help.")
        while True:
            view = self._views[-1] if self._views else None
            self._is_midway = False
            try:
                if view is not None and view.is_over:
                    self._ask("Press Enter to leave, or type undo> ", may_be_blank=True)
                    return
                if view is None or view.turn is None:
                    self._views.append(self._ask_deal())
                else:
                    self._views.append(self._ask_move(view))
            except _Undo:
                self._undo()

    def leave(self) -> None:
        """Print the command that takes up an unfinished game, from the start of a hand."""
        if not self._views or (view := self._views[-1]).is_over:
            return
        options, is_ended = self._options, view.turn is None
        dealer = _next_dealer(view) if is_ended else view.dealer
        words = ["bowers", "advise", *filter(None, [options.variant]), *rule_options(options)]
        words += ["--score", "{}-{}".format(*view.scores)]
        words += ["--dealer", "you" if dealer == PERSON else "opponent"]
        words += ["--effort", str(options.effort)] if options.effort else []
        say_command(f"To go on from the deal of {'the next' if is_ended else 'this'} hand", words)

    def _undo(self) -> None:
        if self._is_midway:
            self._terminal.say("Starting that again.")
        elif self._views:
            self._terminal.say_text(f"Taken back: {self._last_answer()}.")
            self._views.pop()
        else:
            self._terminal.warn("there is nothing to undo")

    def _last_answer(self) -> str:
        """Describe the latest deal or report, with the moves that followed without saying."""
        view, earlier = self._views[-1], self._views[:-1]
        if not earlier or earlier[-1].turn is None:
            return "the deal"
        return ", ".join(
            f"{'your' if event.player == PERSON else 'their'} {self._display.move(move, view)}"
            for event in view.events[len(earlier[-1].events) :]
            if (move := event.move)
        )

    def _ask_deal(self) -> View:
        ended = [view for view in self._views if view.turn is None]
        scores = ended[-1].scores if ended else self._options.score
        dealer = _next_dealer(ended[-1]) if ended else self._ask_dealer()
        self._display.show_heading(len(ended) + 1, dealer)
        counts = dealt_counts(self._rules)
        while True:
            cards: list[Sequence[Card]] = []
            for _, zone, what in _DEAL:
                taken = [card for part in cards for card in part]
                cards.append(self._ask_cards(Wanted(counts[zone], what), taken))
            hand, upcard, *tops = cards
            deal = self._rules, PERSON, hand, upcard, tops, dealer, scores
            try:
                return self._tell([], self._ask_seen(functools.partial(first_view, *deal)))
            except EuchreError as error:
                self._terminal.warn(error)

    def _ask_dealer(self) -> int:
        if self._options.dealer:
            return PERSON if self._options.dealer == "you" else OPPONENT
        while (text := self._ask("Are you the dealer? (y/n)> ").lower()) not in _YES_OR_NO:
            self._terminal.warn("type y or n")
        self._is_midway = True
        return PERSON if text.startswith("y") else OPPONENT

    def _ask_move(self, view: View) -> View:
        ranked = None
        if view.turn == PERSON:
            self._display.show_table(view)
            ranked = self._display.show_advice(view, self._options.effort)
            question = prompt(view, self._terminal)
        else:
            offered = choices(view)
            verbs = dict.fromkeys(_bare(move).partition(" ")[0] for move in offered)
            question = self._terminal.choice(verbs, "Your opponent's move: ")
            if spoken := numbered(offered):
                self._display.show_menu(spoken, view)
        while True:
            self._is_midway = False
            text = self._ask(question)
            self._is_midway = True
            try:
                views = list(follow(view, text, self._after, ranked))
                return self._tell(views, views[-1])
            except (CommandError, EuchreError) as error:
                self._terminal.warn(error)

    def _tell(self, views: list[View], view: View) -> View:
        """Add the moves that go without saying, tell them all, and return the last view."""
        while move := foregone(view):
            view = self._after(view, move)
            views.append(view)
        for each in views:
            self._display.show_event(each)
        return view

    def _after(self, view: View, move: Move | str) -> View:
        return self._ask_seen(functools.partial(next_view, view, move))

    def _ask_seen(self, report: Report) -> View:
        """Return the view after a deal or a move, asking for any cards that it shows."""
        found = report(())
        if isinstance(found, View):
            return found
        total = sum(each.count for each in found.wanted)
        # Ask until the cards fit. Were the move dropped, a corrected card would be read as one.
        while True:
            cards: list[Card] = []
            for each in found.wanted:
                if len(cards) < total:
                    cards += self._ask_cards(each, or_count=total - len(cards))
            try:
                return accepted(report(cards))
            except EuchreError as error:
                self._terminal.warn(f"{error}; try again, or type undo")

    def _ask_cards(
        self, wanted: Wanted, taken: Sequence[Card] = (), or_count: int = 0
    ) -> Sequence[Card]:
        """Ask for some cards. ``or_count`` of them answer the questions that follow, too."""
        noun = "The card" if wanted.count == 1 else f"The {wanted.count} cards"
        while wanted.count:
            text = self._ask(f"{noun} {printable(wanted.what)}> ")
            try:
                cards = bowers.parse_cards(text)
                # A slip is refused at once, so that only one answer has to be typed again.
                if fault := why_not_in_deck(self._rules, [*taken, *cards]):
                    raise CommandError(fault)
                if len(cards) not in (wanted.count, or_count or wanted.count):
                    given = counted(len(cards), "card")
                    raise CommandError(f"that is {given}: give {in_words(wanted.count)}")
            except (CommandError, EuchreError) as error:
                self._terminal.warn(error)
            else:
                self._is_midway = True
                return cards
        return ()

    def _ask(self, question: str, *, may_be_blank: bool = False) -> str:
        """Return the first answer that is not a command, and carry out those that are."""
        view = self._views[-1] if self._views else None
        while True:
            text = self._terminal.ask(question)
            match text.lower():
                case "quit" | "exit" | "q":
                    raise EOFError
                case "undo" | "u":
                    raise _Undo
                case "help" | "?":
                    self._terminal.say(_HELP)
                case "rules":
                    explain(self._rules, self._terminal)
                case "table" | "tricks" if view is None:
                    self._terminal.warn("no cards have been dealt yet")
                case "table" if view:
                    self._display.show_table(view)
                case "tricks" if view:
                    self._display.show_tricks(view)
                case _ if text or may_be_blank:
                    return text


def _next_dealer(ended: View) -> int:
    return ended.dealer if ended.results[-1].ending == "thrown-in" else 1 - ended.dealer


def choices(view: View) -> list[Move]:
    """Return what the player to move may do, as far as this seat can tell."""
    if view.turn == view.player:
        return menu(view)
    rules = view.rules
    kinds = {type(move) for move in bowers.legal_moves(bowers.sample(view, random.Random(0)))}
    phases = [phase for phase in rules._plan.phases if phase.name == view.phase]
    moves = dict.fromkeys(move for phase in phases for move in phase.all_moves(rules.deck))
    spoken = [move for move in moves if not isinstance(move, CardMove) and _is_possible(view, move)]
    with_card = (
        as_heard(move) for move in moves if isinstance(move, CardMove) and type(move) in kinds
    )
    return [*spoken, *dict.fromkeys(with_card)]


def numbered(offered: Sequence[Move]) -> list[Move]:
    """Return the opponent's choices that their menu shows: those that name no card."""
    return [move for move in offered if not isinstance(move, CardMove)]


def foregone(view: View) -> Move | None:
    """Return the next move if nothing could be learnt by asking for it."""
    if view.turn is None:
        return None
    if view.turn == view.player:
        return view.legal_moves[0] if is_formality(view) else None
    only, *others = choices(view)
    return only if not others and (isinstance(only, Concealed) or only == bowers.Keep()) else None


def follow(
    view: View, text: str, after: After, ranked: Sequence[Move] | None = None
) -> Iterator[View]:
    """Yield the view after each move in a report, such as ``9c`` or ``draw saw AH KD``.

    ``after`` makes a move whose report lists no cards, and may ask for those that it shows.
    ``ranked`` holds the moves as the advice numbered them, if any was given.
    """
    words, saw = re.split(r"(?i)\s+saw\b", text, maxsplit=1), None
    if len(words) == 2:
        saw = bowers.parse_cards(words[1])
    moves = _read(view, words[0].strip(), ranked or choices(view))
    player, phase = view.turn, view.phase
    for number, move in enumerate(moves, 1):
        if (view.turn, view.phase) != (player, phase):
            raise CommandError(f"that is too many: discard only {number - 1}")
        is_last = number == len(moves)
        view = view.after(move, saw=saw) if is_last and saw is not None else after(view, move)
        yield view


def _read(view: View, text: str, offered: Sequence[Move]) -> Sequence[Move | str]:
    if view.turn != view.player:
        exchange = find_exchange(" ".join(text.lower().split()))
        if exchange and _HIDDEN in offered:
            return _exchange(view, *exchange)
        if re.fullmatch(r"(?i)revoke .*|.*\?", text):
            return [text]
        if re.fullmatch(r"[0-9][0-9 ,)]*", text):
            offered = numbered(offered)
            if not offered:
                raise CommandError("give the card with its suit, as in 9c")
    return read_moves(text, view, offered)


def _exchange(view: View, verb: str, count: int) -> list[Move]:
    """Return the moves by which the opponent discards, or draws, so many cards."""
    if verb == Discard.verb:
        if not count:
            raise CommandError("to report that nothing was discarded, give the next move")
        return [_HIDDEN] * count
    gone = view.rules.tricks - view.zones[HAND[1 - view.player]].count
    if count < gone:
        raise CommandError(f"your opponent has already discarded {gone}")
    return [*[_HIDDEN] * (count - gone), DrawCards()]


def _is_possible(view: View, move: Move) -> bool:
    try:
        next_view(view, move, ())
    except bowers.IllegalMoveError:
        return False
    return True
