"""``bowers play``: a person against a bot."""

import contextlib
import random
from argparse import Namespace
from pathlib import Path

import bowers
from bowers import EuchreError, Move, State
from bowers._cli.answers import is_formality, prompt, read_moves
from bowers._cli.commands.rules import explain, title
from bowers._cli.display import Display, written
from bowers._cli.keeping import Keeper, as_argument, check_resumable, own_rules
from bowers._cli.loading import choose_bot, choose_rules
from bowers._cli.opponent import Opponent, forget, note, recall
from bowers._cli.saving import SaveFile, read_record, say_command
from bowers._cli.terminal import CommandError, Terminal, interrupts
from bowers._core.arguments import printable
from bowers._display.tabletop import menu
from bowers._game.refusals import reason_against
from bowers._game.state import position_of
from bowers._matches.game import where_raised

PERSON, BOT = 0, 1
_HELP = """\
Type a move's number, or the move: pass, order up, call hearts, play JH.
A bare card or suit will do (9c, 10 of spades, hearts). Give several cards
to discard them together.
  hint          what the expert would do; it numbers the moves again, best first
  undo          take back your last move, and the bot's since
  table         show the table again
  tricks        show this hand's tricks
  rules         explain the game
  save [FILE]   save, and play on
  resign        give the game to the bot; its record is kept
  quit          save, and leave; so does Ctrl-C"""


class _Undone(Exception):  # noqa: N818 - it is news, not an error
    """The game has gone back, perhaps into an earlier hand."""


def run(options: Namespace) -> int:
    """Play until the game ends or the person leaves, and return the exit status."""
    state, file = _resume(options) if options.resume else (_start(options), SaveFile())
    keeper = Keeper(file, options.save, "bowers-game")
    Sitting(state, keeper, _choose_opponent(options), options).run()
    return 0


def _start(options: Namespace) -> State:
    dealer = PERSON if options.dealer == "you" else BOT
    return bowers.new_game(choose_rules(options), seed=options.seed, dealer=dealer)


def _resume(options: Namespace) -> tuple[State, SaveFile]:
    check_resumable(options, "dealer", "seed")
    state, contents = read_record(options.resume, options)
    if state.is_over and not _is_lost_in_play(state):
        raise CommandError(f"the game in {options.resume} is over; 'bowers replay' shows it")
    return state, SaveFile(options.resume, contents)


def _choose_opponent(options: Namespace) -> Opponent:
    if options.bot is not None:
        return Opponent(options.bot, options.effort)
    usual = recall(options.resume) if options.resume else Opponent()
    return Opponent(usual.bot, options.effort or usual.effort)


def _is_lost_in_play(state: State) -> bool:
    """Tell whether the game has ended in a way that the person may want to undo."""
    return state.winner == BOT and state.resigned is None


class Sitting:
    """One stay at the table. However it ends, the game is saved."""

    def __init__(
        self, state: State, keeper: Keeper, opponent: Opponent, options: Namespace
    ) -> None:
        self._state = state
        self._keeper = keeper
        self._opponent = opponent
        self._options = options
        self._bot = choose_bot(opponent.bot, state.rules, opponent.effort)
        self._rng = random.Random(None if options.seed is None else f"bot {options.seed}")
        self._terminal = Terminal(ascii_only=options.ascii)
        self._display = Display(self._terminal, ("you", "the bot"), PERSON)
        self._menu: list[Move] = []  # The person's moves, as they are numbered in this turn.
        self._noted: Path | None = None  # The record beside which the opponent is noted.

    def run(self) -> None:
        """Play, and then save."""
        try:
            with contextlib.suppress(EOFError):
                self._play()
        finally:
            with interrupts(wait=True):
                self._leave()

    def _play(self) -> None:
        self._terminal.say_text(
            f"Playing {title(self._state.rules)} against {printable(self._opponent.bot)}. "
            "Type help, or rules to learn the game."
        )
        if self._state.is_over:
            self._display.show_move(self._state)
        while True:
            with contextlib.suppress(_Undone):
                while not self._state.is_over:
                    self._play_hand()
                    if self._terminal.interactive and not self._state.is_over:
                        self._pause("Press Enter for the next hand. ")
                if _is_lost_in_play(self._state):
                    self._pause("Press Enter to leave, or type undo> ")
                return

    def _leave(self) -> None:
        """Save for the last time, and print the command that opens the file."""
        path = self._keeper.write(bowers.dumps(self._state))
        file = as_argument(path)
        self._note_opponent()
        if self._state.is_over:
            if not _is_lost_in_play(self._state):  # It cannot be resumed.
                forget(path)
            rules = own_rules(self._options, variant_option=True)
            say_command("Saved. To look back", ["bowers", "replay", file, *rules])
        else:
            words = ["bowers", "play", *own_rules(self._options), "--resume", file]
            say_command("Saved. To play on", [*words, *self._opponent.as_options()])

    def _play_hand(self) -> None:
        if self._state.awaiting_deck:  # A record of stated decks has run out of them.
            deck = self._state.rules.deck
            self._state = bowers.deal(self._state, random.SystemRandom().sample(deck, len(deck)))
        finished = len(self._state.results)
        self._display.show_heading(finished + 1, self._state.dealer)
        self._keep_up()
        self._recap()
        while len(self._state.results) == finished:
            for state in self._ask_person() if self._state.turn == PERSON else [self._ask_bot()]:
                self._state = state
                self._keep_up()
                self._display.show_move(state)

    def _keep_up(self) -> None:
        if news := self._keeper.keep_up(bowers.dumps(self._state)):
            self._terminal.warn(news)
        self._note_opponent()

    def _note_opponent(self) -> None:
        """Keep the note of the opponent beside the record, wherever that is now."""
        path, earlier = self._keeper.path, self._noted
        if path is None or path == earlier:
            return
        self._noted = path
        if earlier is not None and not earlier.exists():
            forget(earlier)
        try:
            note(path, self._opponent)
        except CommandError as error:
            self._terminal.warn(f"the opponent will not be remembered: {error}")

    def _recap(self) -> None:
        """Retell a hand that was left in the middle."""
        if len(bowers.view(self._state, PERSON).events) > 1:
            for decision in bowers.history(self._state):
                if len(decision.before.results) == len(self._state.results):
                    self._display.show_move(decision.after)

    def _pause(self, question: str) -> None:
        """Wait after a hand, for anything but a command."""
        while text := self._terminal.ask(question):
            try:
                if not self._obey(text, between_hands=True):
                    return
            except CommandError as error:
                self._terminal.warn(error)

    def _ask_bot(self) -> State:
        state, name = self._state, self._opponent.bot
        with self._terminal.busy("The bot is thinking..."):
            try:
                move = self._bot(bowers.view(state, BOT), self._rng)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                # The error's own text might name the bot's cards, and the game can be resumed.
                fault = f"raised {type(error).__name__}{where_raised(error)}"
                raise CommandError(f"the bot {name} {fault}") from None
        if isinstance(move, Move | str):
            with contextlib.suppress(bowers.IllegalMoveError, bowers.NotationError):
                return bowers.apply(state, move, player=BOT)
        raise CommandError(f"the bot {name} chose a move that is not legal")

    def _ask_person(self) -> list[State]:
        view = bowers.view(self._state, PERSON)
        if is_formality(view):
            return self._decide(list(view.legal_moves))
        self._menu = menu(view)
        self._show_choices()
        while True:
            text = self._terminal.ask(prompt(view, self._terminal))
            try:
                if not text:
                    self._show_menu()
                elif not self._obey(text):
                    return self._decide(read_moves(text, view, self._menu))
            except (CommandError, EuchreError) as error:
                self._terminal.warn(error)

    def _decide(self, moves: list[Move]) -> list[State]:
        """Return the state after each of the person's moves, or raise and make none."""
        state = self._state
        states: list[State] = []
        for move in moves:
            if (state.turn, state.phase) != (PERSON, self._state.phase):
                raise CommandError(f"that is too many: discard only {len(states)}")
            try:
                state = bowers.apply(state, move, player=PERSON)
            except bowers.IllegalMoveError:  # Say the same, but with cards as the table shows them.
                spell = self._terminal.spell
                reason = reason_against(position_of(state), move, spell)
                raise CommandError(f"cannot {written(move, spell)}: {reason}") from None
            states.append(state)
        return states

    def _obey(self, text: str, *, between_hands: bool = False) -> bool:
        """Carry out a command, and tell whether the text was one."""
        word, _, rest = text.partition(" ")
        match word.lower(), rest.strip():
            case "quit" | "exit" | "q", "":
                raise EOFError
            case "help" | "?", "":
                self._terminal.say(_HELP)
                if not between_hands:
                    self._display.show_help(bowers.view(self._state, PERSON))
            case "rules", "":
                explain(self._state.rules, self._terminal)
            case "save", name:
                path = self._keeper.save(bowers.dumps(self._state), name)
                self._note_opponent()
                self._terminal.say(f"Saved to {printable(path)}.")
            case "undo" | "u", "":
                self._undo()
            case "resign", "" if not self._state.is_over:
                self._state = bowers.resign(self._state, PERSON)
                self._display.show_resignation(PERSON)
                raise EOFError
            case _ if between_hands:
                return False
            case "hint", "":
                view = bowers.view(self._state, PERSON)
                self._menu = self._display.show_advice(view, self._opponent.effort)
            case "table", "":
                self._show_choices()
            case "tricks", "":
                self._display.show_tricks(bowers.view(self._state, PERSON))
            case _:
                return False
        return True

    def _undo(self) -> None:
        """Go back to the last move that the person was asked for."""
        for decision in reversed(list(bowers.history(self._state))):
            if decision.player == PERSON and not is_formality(bowers.view(decision.before, PERSON)):
                self._state = decision.before
                move = self._display.move(decision.move, bowers.view(self._state, PERSON))
                self._terminal.say(f"Taken back: {move}.")
                raise _Undone
        raise CommandError("there is nothing to undo")

    def _show_choices(self) -> None:
        self._display.show_state(self._state)
        self._show_menu()

    def _show_menu(self) -> None:
        self._display.show_menu(self._menu, bowers.view(self._state, PERSON))
