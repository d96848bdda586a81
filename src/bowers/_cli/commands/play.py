"""``bowers play``: a person against a bot."""

import contextlib
import random
from argparse import Namespace

import bowers
from bowers import EuchreError, Move, State
from bowers._cli.answers import is_formality, prompt, read_moves
from bowers._cli.commands.rules import explain, title
from bowers._cli.display import Display
from bowers._cli.loading import choose_bot, choose_rules, names_own_code
from bowers._cli.saving import Keeper, SaveFile, read_record
from bowers._cli.terminal import CommandError, Terminal
from bowers._core.arguments import printable
from bowers._display.tabletop import menu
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
  rules         explain this variant
  save [FILE]   save, and play on
  resign        give the game to the bot; its record is kept
  quit          save, and leave; so does Ctrl-C"""


class _Undone(Exception):  # noqa: N818 - it is news, not an error
    """The game has gone back, perhaps into an earlier hand."""


def run(options: Namespace) -> int:
    """Play until the game ends or the person leaves, and return the exit status."""
    state, file = _resume(options) if options.resume else (_start(options), SaveFile())
    if options.save:
        file.check(options.save)
        file = file if options.save.exists() else SaveFile(options.save)
    return Sitting(state, file, options).run()


def _start(options: Namespace) -> State:
    dealer = PERSON if options.dealer == "you" else BOT
    return bowers.new_game(choose_rules(options), seed=options.seed, dealer=dealer)


def _resume(options: Namespace) -> tuple[State, SaveFile]:
    has_rules = options.variant or options.settings or options.house_rules
    if (has_rules and not names_own_code(options)) or options.dealer or options.seed is not None:
        raise CommandError(
            "a resumed game keeps its rules and deals, so give no dealer or seed, "
            "and no rules unless they come from a module:name"
        )
    state, contents = read_record(options.resume, options)
    if state.is_over:
        raise CommandError(f"the game in {options.resume} is over; 'bowers replay' shows it")
    return state, SaveFile(options.resume, contents)


class Sitting:
    """One stay at the table. However it ends, the game is saved."""

    def __init__(self, state: State, file: SaveFile, options: Namespace) -> None:
        self._state = state
        self._keeper = Keeper(file, options)
        self._options = options
        self._bot = choose_bot(options.bot, state.rules, options.effort)
        self._rng = random.Random(None if options.seed is None else f"bot {options.seed}")
        self._terminal = Terminal(ascii_only=options.ascii)
        self._display = Display(self._terminal, ("you", "the bot"), PERSON)
        self._menu: list[Move] = []  # The person's moves, as they are numbered in this turn.

    def run(self) -> int:
        """Play, save, and return the exit status."""
        try:
            self._play()
        finally:
            self._keeper.leave(self._state)
        return 0

    def _play(self) -> None:
        self._terminal.say_text(
            f"Playing {title(self._state.rules)} against "
            f"{printable(self._options.bot)}. Type help for help."
        )
        with contextlib.suppress(EOFError):
            while not self._state.is_over:
                with contextlib.suppress(_Undone):
                    self._play_hand()
                    if self._terminal.interactive and not self._state.is_over:
                        self._pause()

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
        if trouble := self._keeper.keep_up(self._state):
            self._terminal.warn(trouble)

    def _recap(self) -> None:
        """Retell a hand that was left in the middle."""
        if len(bowers.view(self._state, PERSON).events) > 1:
            for decision in bowers.history(self._state):
                if len(decision.before.results) == len(self._state.results):
                    self._display.show_move(decision.after)

    def _pause(self) -> None:
        while text := self._terminal.ask("Press Enter for the next hand. "):
            try:
                if not self._obey(text, between_hands=True):
                    return
            except CommandError as error:
                self._terminal.warn(error)

    def _ask_bot(self) -> State:
        state, name = self._state, self._options.bot
        with self._terminal.busy("The bot is thinking..."):
            try:
                move = self._bot(bowers.view(state, BOT), self._rng)
            except (Exception, SystemExit) as error:
                # The error's own text might name the bot's cards, and the game can be resumed.
                fault = f"raised {type(error).__name__}{where_raised(error)}"
                raise CommandError(f"the bot {name} {fault}") from None
        if isinstance(move, Move | str):
            with contextlib.suppress(bowers.IllegalMoveError, bowers.NotationError):
                return bowers.apply(state, move)
        raise CommandError(f"the bot {name} chose a move that is not legal")

    def _ask_person(self) -> list[State]:
        view = bowers.view(self._state, PERSON)
        if is_formality(view):
            return _decide(self._state, list(view.legal_moves))
        self._menu = menu(view)
        self._show_choices()
        while True:
            text = self._terminal.ask(prompt(view, self._terminal))
            try:
                if not text:
                    self._show_menu()
                elif not self._obey(text):
                    return _decide(self._state, read_moves(text, view, self._menu))
            except (CommandError, EuchreError) as error:
                self._terminal.warn(error)

    def _obey(self, text: str, *, between_hands: bool = False) -> bool:
        """Carry out a command, and tell whether the text was one."""
        word, _, rest = text.partition(" ")
        match word.lower(), rest.strip():
            case "quit" | "exit" | "q", "":
                raise EOFError
            case "help" | "?", "":
                self._terminal.say(_HELP)
                if not between_hands:
                    self._display.show_trumps(bowers.view(self._state, PERSON))
            case "rules", "":
                explain(self._state.rules, self._terminal)
            case "save", name:
                self._terminal.say(f"Saved to {printable(self._keeper.save(self._state, name))}.")
            case "undo", "":
                self._undo()
            case "resign", "":
                self._state = bowers.resign(self._state, PERSON)
                self._display.show_resignation(PERSON)
                raise EOFError
            case _ if between_hands:
                return False
            case "hint", "":
                view = bowers.view(self._state, PERSON)
                self._menu = self._display.show_advice(view, self._options.effort)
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


def _decide(state: State, moves: list[Move]) -> list[State]:
    """Return the state after each of a player's moves, or raise and make none."""
    states: list[State] = []
    player, phase = state.turn, state.phase
    for move in moves:
        if (state.turn, state.phase) != (player, phase):
            raise CommandError(f"that is too many: discard only {len(states)}")
        state = bowers.apply(state, move)
        states.append(state)
    return states
