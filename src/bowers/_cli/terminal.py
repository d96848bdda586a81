"""Output, input and Ctrl-C, on whatever the command is connected to."""

import contextlib
import importlib
import io
import os
import re
import shutil
import signal
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator

from bowers import JOKER, Card, Suit
from bowers._core.arguments import listing, printable
from bowers._core.english import capitalised, suit_in_words

_STYLES = {"bold": "1", "dim": "2", "reverse": "7", "red": "1;31", "purple": "1;35", "yellow": "33"}
_STYLE_CODE = re.compile("(\x1b\\[[0-9;]*m)")
_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class CommandError(Exception):
    """A mistake of the user's, which one line explains."""


def visible_width(text: str) -> int:
    """Count the columns that styled text takes."""
    return len(_STYLE_CODE.sub("", text))


class Terminal:
    """Standard input and output, with colour and suit symbols where they will show."""

    def __init__(self, *, ascii_only: bool = False) -> None:
        self._on_screen = on_screen = sys.stdout.isatty()
        self.interactive = on_screen and sys.stdin is not None and sys.stdin.isatty()
        self._colour = on_screen and not os.environ.get("NO_COLOR") and _has_colour()
        self._symbols = on_screen and not ascii_only and sys.stdout.encoding == "utf-8"
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        if self.interactive:
            with contextlib.suppress(ImportError):  # It gives input() arrow keys and history.
                importlib.import_module("readline")

    def style(self, text: str, style: str) -> str:
        """Return text in a style, if the terminal has styles."""
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour else text

    def suit(self, suit: Suit) -> str:
        """Return a suit's name."""
        return self._paint(suit_in_words(suit), suit)

    def card(self, card: Card) -> str:
        """Return a card as it can be typed back."""
        text = self.spell(card)
        return self.style(text, "purple") if card == JOKER else self._paint(text, card.suit)

    def spell(self, card: Card) -> str:
        """Return a card without colour, as a prompt needs it."""
        if not self._symbols:
            return str(card)
        # The joker's own symbol is too small to read, and terminals disagree about its width.
        return card.name.capitalize() if card == JOKER else card.symbol

    def choice(self, verbs: Iterable[str], lead: str = "") -> str:
        """Return a prompt that offers some kinds of move."""
        offered = listing(printable(verb).replace("-", " ") for verb in verbs)
        return capitalised(f"{lead}{offered}> ")

    def say(self, *lines: str) -> None:
        """Print lines at once, so that they show before a bot starts to think."""
        print(*lines, sep="\n", flush=True)

    def warn(self, message: object) -> None:
        """Print a refusal."""
        text = printable(message)
        columns = shutil.get_terminal_size().columns if self.interactive else len(text) + 1
        for line in textwrap.wrap(text, columns, break_on_hyphens=False):
            self.say(self.style(line, "yellow"))

    @contextlib.contextmanager
    def busy(self, notice: str) -> Iterator[None]:
        """Show a notice on the screen for as long as something takes."""
        if self.interactive:
            print(self.style(notice, "dim"), end="\r", flush=True)
        try:
            yield
        finally:
            if self.interactive:
                print("\r" + " " * len(notice), end="\r", flush=True)

    def say_text(self, text: str, indent: str = "") -> None:
        """Print prose after an indent or a label. On a screen, break lines between words."""
        self.say_items(indent, text.split(" ") if self._on_screen else [text], gap=" ")

    def say_items(self, lead: str, items: Iterable[str], gap: str = "   ") -> None:
        """Print items after a lead, breaking lines only between items."""
        columns = shutil.get_terminal_size().columns
        line, empty = lead, True
        for item in items:
            if not empty and visible_width(line + gap + item) >= columns:
                self.say(line)
                line, empty = " " * visible_width(lead), True
            line += item if empty else gap + item
            empty = False
        self.say(line)

    def ask(self, prompt: str) -> str:
        """Read a line, or raise EOFError."""
        if sys.stdin is None:
            raise EOFError
        answer = input(prompt)
        if not self.interactive:  # Nothing has echoed it.
            self.say(printable(answer))
        return answer.strip()

    def _paint(self, text: str, suit: Suit) -> str:
        # Black suits keep the terminal's own colour, which shows on any background.
        return self.style(text, "red" if suit.is_red else "bold")


@contextlib.contextmanager
def interrupts(*, wait: bool = False, notify: Callable[[], None] | None = None) -> Iterator[None]:
    """Have Ctrl-C and its kin raise KeyboardInterrupt in a block, wherever that can do no harm.

    With ``wait``, the error comes at the block's end.
    """
    caught = False

    def handle(number: int, frame: object) -> None:
        nonlocal caught
        caught, error = True, sys.exception()
        while error is not None and not isinstance(error, KeyboardInterrupt):
            error = error.__context__
        if notify is not None:
            notify()
        if not wait and error is None:  # Another would break the tidying up after the first.
            raise KeyboardInterrupt

    usual = {number: signal.signal(number, handle) for number in _SIGNALS}
    try:
        yield
    finally:
        for number, handler in usual.items():
            # After a signal here or in an inner block, the command is ending, and one more
            # would only print a traceback.
            ending = caught or signal.getsignal(number) is signal.SIG_IGN
            signal.signal(number, signal.SIG_IGN if ending else handler)
        if caught:
            raise KeyboardInterrupt


def _has_colour() -> bool:
    # The old Windows console sets neither variable, and would print the codes.
    return os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
